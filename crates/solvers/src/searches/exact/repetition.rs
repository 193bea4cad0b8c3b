//! Proofs in games that repeat, where a depth-first search never comes to an end.
//!
//! The positions around the root are listed as a graph, and solved backwards. While the graph is
//! unfinished, it is solved twice: with its frontier won by each player in turn. The truth lies
//! between the two, so a proof that stays clear of the frontier needs no more of the game.

use std::fmt;

use game_core::{Bounds, Game, Player};
use game_support::pool::Workers;

use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::graph::{self, Explorer, Halt, Index, Rank, Scope, Solution, exact_id};
use crate::machinery::score::seen_by;

/// What a graph has proven. It holds no position, so a solver can keep it for later searches.
pub struct Proofs<G> {
    id: fn(&G) -> Option<u128>,
    index: Index,
    /// With the frontier won by the first player, and by the second.
    solutions: [Solution; 2],
}

impl<G: Game> Proofs<G> {
    /// The bounds of the player to move, if the graph has the position.
    pub fn get(&self, game: &G) -> Option<Bounds> {
        let number = self.index.find((self.id)(game)?)? as usize;
        let favouring = |player: Player| self.solutions[player.index()].rank(number).score();
        let mover = game.turn();
        Some(Bounds::new(favouring(mover.other()), favouring(mover)))
    }

    /// The least that `player` can get, if the graph has the position.
    pub fn least_rank(&self, game: &G, player: Player) -> Option<Rank> {
        let number = self.index.find((self.id)(game)?)? as usize;
        let rank = self.solutions[player.other().index()].rank(number);
        Some(seen_by(player, game.turn(), rank))
    }
}

impl<G> fmt::Debug for Proofs<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.index.len())
    }
}

/// The graph of one request.
pub struct Exploration<G> {
    id: fn(&G) -> Option<u128>,
    /// `None` once the graph cannot grow any more.
    explorer: Option<Explorer<G>>,
}

impl<G: Game> Exploration<G> {
    pub fn new(max_bytes: usize, trusts_hashes: bool) -> Self {
        let id = if trusts_hashes {
            |game: &G| Some(game.symmetric_key()?.bits())
        } else {
            exact_id
        };
        let scope = Scope {
            id,
            is_complete: false,
            max_bytes,
        };
        Self {
            id,
            explorer: Some(Explorer::new(scope)),
        }
    }

    pub fn can_grow(&self) -> bool {
        self.explorer.is_some()
    }

    /// Adds `game` and as many positions as `counter` allows, and solves all that there are.
    pub fn grow(&mut self, game: &G, counter: &mut NodeCounter<'_>) -> Option<Proofs<G>> {
        let mut explorer = self.explorer.take()?;
        let explored = explore(&mut explorer, game, counter);
        if matches!(explored, Err(Halt::Stopped)) {
            return None;
        }
        let proofs = Proofs {
            id: self.id,
            solutions: solve(&explorer, counter.budget()).ok()?,
            index: explorer.index.clone(),
        };
        self.explorer = explored.is_ok().then_some(explorer);
        Some(proofs)
    }
}

fn explore<G: Game>(
    explorer: &mut Explorer<G>,
    game: &G,
    counter: &mut NodeCounter<'_>,
) -> Result<(), Halt> {
    explorer.add(game, counter.budget())?;
    while let Some(range) = explorer.batches().next() {
        let batch = explorer.expand(range.clone(), counter)?;
        let is_last = batch.len() < range.len();
        explorer.absorb(batch, counter.budget())?;
        if is_last {
            break;
        }
    }
    Ok(())
}

fn solve<G: Game>(explorer: &Explorer<G>, budget: &Budget) -> Result<[Solution; 2], Halt> {
    let favouring = |winner| {
        let frontier: Vec<_> = explorer.waiting_movers().map(|it| it == winner).collect();
        let spare_bytes = explorer.spare_bytes();
        graph::solve(
            &explorer.moves,
            &frontier,
            spare_bytes,
            &Workers::CALLER_ONLY,
            budget,
            &mut |_, _| {},
        )
    };
    let first = favouring(Player::First)?;
    let second = if explorer.is_finished() {
        first.clone()
    } else {
        favouring(Player::Second)?
    };
    Ok([first, second])
}
