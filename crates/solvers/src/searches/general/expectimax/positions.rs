//! The stack of positions that the exact solver has yet to look at. It alone knows the game, so the
//! solver is not compiled again for each.

use game_core::general::{GeneralGame, Turn};

use super::unfinished::Unfinished;
use crate::machinery::budget::Budget;
use crate::machinery::memory::heap_bytes;
use crate::searches::general::rules::{self, PayoffVector};
use crate::vocabulary::SearchError;

/// A position on the stack, and the move that leads to it.
#[derive(Clone, Copy)]
pub struct Child {
    pub key: Option<[u64; 2]>,
    pub turn: Turn,
    pub move_index: u32,
    pub weight: u32,
}

impl Child {
    #[inline]
    pub fn key(&self) -> Option<u128> {
        self.key
            .map(|[low, high]| u128::from(high) << 64 | u128::from(low))
    }
}

pub trait Positions {
    /// Pushes the children of the position at `parent` after the first `children.len()` positions,
    /// and describes each in `children`. Returns their total weight; `None` if the stack would hold
    /// over `most`.
    fn expand(
        &mut self,
        parent: usize,
        children: &mut Vec<Child>,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<u64>, Unfinished>;

    /// Makes room for `count` positions in all; `None` if the system refuses.
    fn reserve(&mut self, count: usize) -> Option<()>;

    /// The payoffs of the finished game at `place`.
    fn payoffs(&self, place: usize) -> Result<PayoffVector, SearchError>;

    fn bytes_each(&self) -> usize;
}

pub struct Stack<G> {
    games: Vec<G>,
    players: usize,
    trusts_hashes: bool,
}

impl<G: GeneralGame> Stack<G> {
    /// A stack that holds `root`, and its description.
    pub fn new(
        root: &G,
        players: usize,
        trusts_hashes: bool,
    ) -> Result<(Self, Child), SearchError> {
        let stack = Self {
            games: vec![root.clone()],
            players,
            trusts_hashes,
        };
        let child = stack.describe(root, 0, 1)?;
        Ok((stack, child))
    }

    #[inline(always)]
    fn describe(&self, game: &G, move_index: u32, weight: u32) -> Result<Child, SearchError> {
        let turn = rules::turn(game, self.players)?;
        let key = match turn {
            Turn::Over => None,
            _ => rules::key(game, self.trusts_hashes),
        };
        Ok(Child {
            key: key.map(|key| [key as u64, (key >> 64) as u64]),
            turn,
            move_index,
            weight,
        })
    }
}

impl<G: GeneralGame> Positions for Stack<G> {
    fn expand(
        &mut self,
        parent: usize,
        children: &mut Vec<Child>,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<u64>, Unfinished> {
        let first = children.len();
        let turn = children[parent].turn;
        self.games.truncate(first);
        let game = self.games[parent].clone();
        let mut count = 0;
        let mut total = 0;
        for mv in game.moves() {
            // Chance may have more outcomes than could ever be listed.
            budget.poll(count as usize)?;
            if children.len() >= most {
                return Ok(None);
            }
            let weight = rules::weight(&game, turn, &mv);
            count += 1;
            total += u64::from(weight);
            if weight == 0 {
                continue;
            }
            let next = game.after(mv);
            let child = self.describe(&next, count - 1, weight)?;

            // Nothing beats a win at once. This also ends games that let a winner play on for ever.
            let is_win = matches!((turn, child.turn), (Turn::Player(mover), Turn::Over)
                if next.payoff(mover) >= 1.0);
            if is_win {
                children.truncate(first);
                self.games.truncate(first);
            }
            children.push(child);
            self.games.push(next);
            if is_win {
                break;
            }
        }
        rules::check_moves(count as usize, total)?;
        Ok(Some(total))
    }

    fn reserve(&mut self, count: usize) -> Option<()> {
        self.games.try_reserve_exact(count - self.games.len()).ok()
    }

    fn payoffs(&self, place: usize) -> Result<PayoffVector, SearchError> {
        rules::payoffs(&self.games[place], self.players)
    }

    fn bytes_each(&self) -> usize {
        size_of::<G>() + size_of::<Child>() + heap_bytes::<G>()
    }
}
