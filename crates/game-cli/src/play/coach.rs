//! Hints during a game, and a look back after it.
//!
//! The budgets are in nodes, so that a seed replays to the letter. The times only guard slow games.

use std::cmp::Reverse;
use std::fmt::Write;
use std::time::Duration;

use game_core::{Guess, Outcome, Score};
use solvers::{AlphaBeta, Book, Exact, Limits, Mcts, Strategy, Value};

use crate::entry::Playable;
use crate::player::exact;

const HINT_NODES: u64 = 6_000_000;
const HINT_TIME: Duration = Duration::from_millis(1_200);
const GUESS_TIME: Duration = Duration::from_millis(400);
/// Of more moves than this, a hint shows only the best.
const MOVES_SHOWN: usize = 16;
const REVIEW_NODES: u64 = 400_000;
/// After this many positions that it cannot solve, a review only glances at the earlier ones.
const REVIEW_FAILURES: u32 = 2;
const GLANCE_NODES: u64 = 200;

pub struct Coach<G> {
    book: Option<Book<G>>,
    solver: Exact<G>,
}

impl<G: Playable> Coach<G> {
    pub fn new(book: Option<&Book<G>>) -> Self {
        Self {
            book: book.cloned(),
            solver: exact(book),
        }
    }

    /// Each move's true result where that can be found at once, and a timed search's opinion elsewhere.
    pub fn hint(&mut self, game: &G) -> String {
        let mut report = self
            .solver
            .analyze(game, &Limits::new().nodes(HINT_NODES).time(HINT_TIME));
        if report.moves.iter().any(|(_, value)| !value.is_proven()) {
            let limits = Limits::new().time(GUESS_TIME);
            let guessed = match game.heuristic() {
                Some(_) => AlphaBeta::new().analyze(game, &limits),
                None => Mcts::new().analyze(game, &limits),
            };
            for ((_, value), (_, guessed)) in report.moves.iter_mut().zip(guessed.moves) {
                let proven = Value::new(value.player, value.bounds.intersect(guessed.bounds));
                *value = guessed
                    .guess
                    .map_or(proven, |guess| proven.with_guess(guess));
            }
            if report.value.score().is_none() {
                report.best_move = report
                    .moves
                    .iter()
                    .min_by_key(|(_, value)| Reverse(appeal(value)))
                    .map(|(mv, _)| mv.clone());
            }
        }
        let hidden = report.moves.len().saturating_sub(MOVES_SHOWN);
        if hidden > 0 {
            report
                .moves
                .sort_by_key(|(_, value)| Reverse(appeal(value)));
            report.moves.truncate(MOVES_SHOWN);
        }
        let mut text = format!(
            "Hint for the {} player, counting the moves of both:\n",
            game.turn()
        );
        for (mv, value) in &report.moves {
            let mark = if report.best_move.as_ref() == Some(mv) {
                "  <- best"
            } else {
                ""
            };
            let _ = writeln!(
                text,
                "{:>6}  {}{mark}",
                game.move_text(mv),
                result_of_move(value)
            );
        }
        if hidden > 0 {
            let _ = writeln!(text, "  and {hidden} more");
        }
        text
    }

    /// A line for each move that threw away a win or a draw, as far as the solver can tell quickly.
    pub fn review(&self, history: &[(G, G::Move)], ending: Outcome) -> String {
        let mut solver = exact(self.book.as_ref()).outcome_only();
        let (mut later, mut failures, mut lines) = (Some(ending), 0, Vec::new());
        for (ply, (game, mv)) in history.iter().enumerate().rev() {
            let nodes = if failures < REVIEW_FAILURES {
                REVIEW_NODES
            } else {
                GLANCE_NODES
            };
            let limits = Limits::new().nodes(nodes).time(GUESS_TIME);
            let (report, mover) = (solver.search(game, &limits), game.turn());
            let was_cut_short = report.nodes >= nodes || report.time >= GUESS_TIME;
            let now = report.value.outcome().filter(|_| !was_cut_short);
            failures += u32::from(now.is_none());
            if let (Some(now), Some(later), Some(better)) = (now, later, report.best_move)
                && Score::of(later, mover) < Score::of(now, mover)
            {
                let (played, better) = (game.move_text(mv), game.move_text(&better));
                let lost = if now == Outcome::Draw { "draw" } else { "win" };
                lines.push(format!(
                    "Move {}: the {mover} player's {played} threw away a {lost}; {better} kept it.\n",
                    ply + 1
                ));
            }
            later = now;
        }
        lines.into_iter().rev().collect()
    }
}

/// Proven wins, then guesses and the draw, then proven losses.
fn appeal(value: &Value) -> (Score, Guess) {
    let (lower, upper) = (value.bounds.lower(), value.bounds.upper());
    (
        Score::DRAW.max(lower).min(upper),
        value.guess.unwrap_or_default(),
    )
}

/// A move's value in a few words, from the mover's view.
pub fn result_of_move(value: &Value) -> String {
    let (verb, slowest) = match value.outcome() {
        Some(Outcome::Draw) => return "draw".into(),
        Some(Outcome::Win(winner)) if winner == value.player => ("wins", value.bounds.lower()),
        Some(Outcome::Win(_)) => ("loses", value.bounds.upper()),
        None => {
            return value.guess.map_or("unknown".into(), |guess| {
                format!("unproven, about {:+.2}", guess.expected())
            });
        }
    };
    let word = if value.score().is_some() {
        "in"
    } else {
        "within"
    };
    slowest
        .plies()
        .map_or(verb.into(), |plies| format!("{verb} {word} {plies}"))
}
