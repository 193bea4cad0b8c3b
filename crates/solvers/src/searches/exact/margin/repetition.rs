//! Margins in games that repeat, where a depth-first search never comes to an end.
//!
//! Whether a margin of `t` can be forced is the outcome of another game, in which a lead of less
//! than `t` is a draw. [`Exact`] solves that with endless play as a draw too, which is a margin of
//! 0.

use game_core::{Bounds, Game, Key, MarginBounds, Outcome, Player, Score, Scored};

use crate::searches::exact::score::Exact;
use crate::vocabulary::{Report, Request, Strategy, Value};

/// `game`, where it takes a final lead of `min_lead` to win.
#[derive(Clone)]
pub struct Threshold<G> {
    game: G,
    min_lead: i32,
}

impl<G: Scored> Game for Threshold<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Player {
        self.game.turn()
    }

    fn moves(&self) -> impl Iterator<Item = G::Move> {
        let goes_on = self.game.winner().is_none();
        goes_on.then(|| self.game.moves()).into_iter().flatten()
    }

    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.game.play(mv)
    }

    fn unplay(&mut self, undo: G::Undo) {
        self.game.unplay(undo);
    }

    fn winner(&self) -> Option<Player> {
        let is_enough = |_: &Player| self.game.margin().saturating_abs() >= self.min_lead;
        self.game.winner().filter(is_enough)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()?;
        Some(self.winner().map_or(Outcome::Draw, Outcome::Win))
    }

    // Not `gain_key`: what endless play gains depends on the points already banked.
    fn key(&self) -> Option<Key> {
        self.game.key()
    }
}

/// Finds whether the mover can reach a margin of `goal`. Of winning moves it takes the quickest.
pub fn search<G: Scored>(
    mut solver: Exact<Threshold<G>>,
    game: &G,
    goal: i32,
    request: Request<'_, G::Move>,
) -> Report<G::Move> {
    let min_lead = goal.max(1 - goal);
    let game = game.clone();
    let mut report = solver.run(&Threshold { game, min_lead }, request);
    let least_margin = |bounds: Bounds| match bounds.lower() {
        Score::DRAW => 1 - min_lead,
        score if score > Score::DRAW => min_lead,
        _ => MarginBounds::UNKNOWN.lower(),
    };
    let bounds = report.value.bounds;
    let margin = MarginBounds::new(least_margin(bounds), -least_margin(-bounds));
    report.value = Value::of_margin(report.value.player, margin);
    report
}

/// The next goal within `bounds`, which have not met. Each costs a whole solve, so they double away
/// from 0 and then bisect.
pub fn next_goal(bounds: MarginBounds) -> i32 {
    let half = bounds.upper().abs_diff(bounds.lower()).div_ceil(2) as i32;
    match (bounds.lower(), bounds.upper()) {
        (lower @ 0.., _) => lower + lower.clamp(1, half),
        (_, upper @ ..=0) => upper + 1 - (-upper).clamp(1, half),
        _ => 1,
    }
}
