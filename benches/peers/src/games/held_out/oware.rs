//! Oware: sowing that ends in the opponent's row takes the run of houses with two or three seeds.
//!
//! A move that would take all their seeds takes none, and an empty row must be fed. A player who
//! cannot feed it keeps what is left. Endless play is a draw here, whoever leads.

use std::cmp::Ordering;

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::lead;

#[derive(Clone, Hash, PartialEq)]
pub struct Oware {
    houses: [u8; 12],
    stores: [u8; 2],
    turn: Player,
}

impl Oware {
    pub const START: Self = Self {
        houses: [4; 12],
        stores: [0; 2],
        turn: Player::First,
    };

    fn seeds(&self, side: usize) -> u8 {
        self.houses[6 * side..][..6].iter().sum()
    }

    /// Returns the last house sown. A full lap skips the house that was emptied.
    fn sow(&mut self, from: usize) -> usize {
        let mut at = from;
        for _ in 0..std::mem::take(&mut self.houses[from]) {
            at = (at + 1) % 12;
            if at == from {
                at = (at + 1) % 12;
            }
            self.houses[at] += 1;
        }
        at
    }
}

impl Game for Oware {
    type Move = usize;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        let side = self.turn.index();
        let must_feed = self.seeds(1 - side) == 0;
        let least = move |house: usize| if must_feed { 6 - house % 6 } else { 1 };
        (6 * side..6 * side + 6).filter(move |&it| usize::from(self.houses[it]) >= least(it))
    }

    fn play(&mut self, from: usize) -> Self {
        let before = self.clone();
        let side = self.turn.index();
        let last = self.sow(from);
        if last / 6 != side {
            let backwards = self.houses[last / 6 * 6..=last].iter().rev();
            let length = backwards.take_while(|seeds| matches!(seeds, 2 | 3)).count();
            let run = last + 1 - length..last + 1;
            let taken: u8 = self.houses[run.clone()].iter().sum();
            if taken < self.seeds(1 - side) {
                self.houses[run].fill(0);
                self.stores[side] += taken;
            }
        }
        self.turn = self.turn.other();
        if self.moves().next().is_none() {
            self.stores = [0, 1].map(|side| self.stores[side] + self.seeds(side));
            self.houses = [0; 12];
        }
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        match self.stores.map(|seeds| seeds.cmp(&24)) {
            [Ordering::Greater, _] => Some(Player::First),
            [_, Ordering::Greater] => Some(Player::Second),
            _ => None,
        }
    }

    fn key(&self) -> Option<Key> {
        let counts = self.houses.iter().chain(&self.stores);
        Some(Key::exact_wide(
            counts.fold(self.turn.index() as u128, |bits, &it| {
                bits << 6 | u128::from(it)
            }),
        ))
    }

    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(lead(self.turn, |side| self.stores[side].into())))
    }
}

/// A row for each player: six houses, then the store.
impl Cells for Oware {
    fn size(&self) -> (usize, usize) {
        (7, 2)
    }

    fn states(&self) -> u8 {
        13
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        if x < 6 {
            self.houses[6 * y + x]
        } else {
            self.stores[y] / 2
        }
        .min(12)
    }
}
