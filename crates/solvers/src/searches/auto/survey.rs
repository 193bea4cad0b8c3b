//! Finds out whether random playouts can tell a game's moves apart.

use game_core::Game;
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

use super::parameters::{
    FEW_SIMULATIONS, MAX_SAMPLE_PLIES, SAMPLE_PLAYOUTS, SIGNIFICANCE, TACTICS_PLIES,
};
use crate::machinery::budget::Budget;
use crate::machinery::playout::rng_for;
use crate::machinery::position::legal_moves;
use crate::vocabulary::{PLAYOUT_PLY_LIMIT, Warning};

/// Samples a few playouts before each search. One may outlast a search's time, so it is resumed.
pub struct Survey<G> {
    pub samples: Samples,
    /// The position of the playout under way.
    position: Option<G>,
    rng: Pcg64Mcg,
}

impl<G: Game> Survey<G> {
    pub fn new() -> Self {
        Self {
            samples: Samples::default(),
            position: None,
            rng: rng_for(0, 0),
        }
    }

    /// Finishes one playout, and more if the samples are few, unless `budget` is interrupted.
    #[inline(never)]
    pub fn sample(&mut self, game: &G, budget: &Budget) {
        for _ in (0..MAX_SAMPLE_PLIES).take_while(|_| !budget.is_interrupted()) {
            let current = &mut self.samples.current;
            let position = self.position.get_or_insert_with(|| {
                current.width = legal_moves(game).len() as u32;
                game.clone()
            });
            current.is_decisive = position.winner().is_some();
            let goes_on = !current.is_decisive && current.plies < PLAYOUT_PLY_LIMIT;
            if goes_on && let Some(mv) = random_move(position, &mut self.rng) {
                position.play(mv);
                current.plies += 1;
            } else {
                self.position = None;
                if self.samples.finish_current() {
                    return;
                }
            }
        }
    }
}

fn random_move<G: Game>(game: &G, rng: &mut Pcg64Mcg) -> Option<G::Move> {
    game.random_move(rng.next_u64()).or_else(|| {
        let mut moves = legal_moves(game);
        (!moves.is_empty()).then(|| moves.swap_remove(rng.random_range(0..moves.len())))
    })
}

#[derive(Clone, Copy, Default)]
struct Playout {
    /// The legal moves at its start.
    width: u32,
    plies: u32,
    is_decisive: bool,
}

impl Playout {
    /// The simulations that it takes to tell the moves apart, if playouts are like this one.
    ///
    /// A result's variance is at most 1, and the plies share it, so a move shifts the mean by about
    /// `1 / sqrt(plies)`. Seeing that takes playouts of each move in proportion to `plies`. A
    /// playout that is no longer than the list of moves is taken to use up that list, as in a game
    /// of placing stones, and through RAVE it counts for every move in it.
    fn simulations_needed(self) -> u64 {
        let for_each_move = if self.plies > self.width {
            self.plies
        } else {
            1
        };
        SIGNIFICANCE * u64::from(self.width) * u64::from(for_each_move)
    }
}

/// The latest playouts.
#[derive(Default)]
pub struct Samples {
    /// Oldest first.
    finished: Vec<Playout>,
    current: Playout,
}

impl Samples {
    /// Returns whether there are enough.
    fn finish_current(&mut self) -> bool {
        if self.finished.len() == SAMPLE_PLAYOUTS {
            self.finished.remove(0);
        }
        self.finished.push(std::mem::take(&mut self.current));
        self.finished.len() == SAMPLE_PLAYOUTS
    }

    /// What is wrong with the playouts of a search that runs so many `simulations`.
    pub fn warning(&self, simulations: u64) -> Option<Warning> {
        let playouts = || self.finished.iter();
        let count = self.finished.len();
        let endless = playouts().filter(|it| it.plies == PLAYOUT_PLY_LIMIT && !it.is_decisive);
        // Short drawn playouts only show that a drawn game is nearly over.
        let is_long_draw = |it: &Playout| !it.is_decisive && it.plies > TACTICS_PLIES;
        if 2 * endless.count() > count {
            return Some(Warning::EndlessPlayouts);
        } else if count == SAMPLE_PLAYOUTS && playouts().all(is_long_draw) {
            return Some(Warning::DrawnPlayouts);
        }
        // The playout under way is at least as long as it has got.
        let total: u64 = playouts().map(|it| it.simulations_needed()).sum();
        let with_current = (total + self.current.simulations_needed()) / (count as u64 + 1);
        let needed = with_current.max(total / count.max(1) as u64);
        (needed > simulations.max(FEW_SIMULATIONS)).then_some(Warning::NoisyPlayouts)
    }
}
