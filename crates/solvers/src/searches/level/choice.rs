//! Picks a move as a person might: by proven results first, and with noise between close moves.

use game_core::{Bounds, Game, Guess, Player, Score};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::parameters::SAMPLE_LINES;
use crate::machinery::budget::Budget;
use crate::machinery::math::first_max;
use crate::machinery::playout::draw_move;
use crate::machinery::position::after;
use crate::machinery::score::seen_by;
use crate::vocabulary::{Report, Value};

/// Replaces the best move of `report`, which has every move's value, by the one that a level plays.
///
/// Each guess gets up to `error` points of noise, so a move that is worse by more is never chosen.
/// Without an `error`, the search's own move comes first. With `is_careful`, it also checks that
/// the opponent cannot win at once.
pub fn choose<G: Game>(
    report: &mut Report<G::Move>,
    game: &G,
    error: Option<f64>,
    is_careful: bool,
    budget: &Budget,
    rng: &mut Pcg64Mcg,
) {
    // 1. Take a win in one, which a search with a tiny budget can overlook.
    if let Some(mv) = winning_move(game, game.turn()) {
        let win = Value::new(game.turn(), Bounds::exact(Score::win_in(1)));
        return replace_move(report, mv, win);
    }

    // 2. Rank the moves by proven score, then by guess plus noise.
    let mut ranks = Vec::new();
    for (mv, value) in &report.moves {
        let points = f64::from(value.guess.unwrap_or_default().points());
        let seeming = match error {
            // The half point breaks ties where the heuristic is flat.
            Some(error) => points + (error + 0.5) * rng.random::<f64>(),
            None if report.best_move.as_ref() == Some(mv) => f64::INFINITY,
            None => points,
        };
        ranks.push(Some((proven(value, &report.value), seeming)));
    }

    // 3. Play the best that does not lose at once, or the best of all if each one does.
    let Some(favourite) = take_best(&mut ranks) else {
        return;
    };
    let mut next = Some(favourite);
    while let Some(index) = next
        && is_careful
        && loses_at_once(game, report.moves[index].0.clone())
    {
        next = take_best(&mut ranks).filter(|_| !budget.is_interrupted());
    }
    let (mv, value) = report.moves[next.unwrap_or(favourite)].clone();
    if report.best_move.as_ref() != Some(&mv) {
        replace_move(report, mv, value);
    }
}

/// The mean change of the heuristic over two random plies, in points.
///
/// A heuristic may have any scale, so errors are measured in this unit.
pub fn typical_change<G: Game>(game: &G, budget: &Budget, rng: &mut Pcg64Mcg) -> f64 {
    let before = game.heuristic().unwrap_or(Guess::EVEN);
    let mut total = 0;
    let mut samples = 0;
    for _ in 0..SAMPLE_LINES {
        if budget.is_interrupted() {
            break;
        }
        let mut line = game.clone();
        let goes_on = play_at_random(&mut line, rng) && play_at_random(&mut line, rng);
        if goes_on && let Some(later) = line.heuristic() {
            let later = seen_by(game.turn(), line.turn(), later);
            total += (later.points() - before.points()).abs();
            samples += 1;
        }
    }
    f64::from(total) / f64::from(samples.max(1))
}

/// Makes a random move in an unfinished game, and says whether the game goes on.
fn play_at_random<G: Game>(game: &mut G, rng: &mut Pcg64Mcg) -> bool {
    game.play(draw_move(game, rng));
    game.outcome().is_none()
}

/// What a move is proven to be worth, where an open result counts as a draw.
fn proven(of_move: &Value, of_position: &Value) -> Score {
    let lower = of_move.bounds.lower();
    if of_position.is_proven() {
        // A player who has seen the result plays only moves that are sure to keep it.
        lower
    } else {
        Score::DRAW.max(lower).min(of_move.bounds.upper())
    }
}

/// The index of the greatest rank, which it removes.
fn take_best(ranks: &mut [Option<(Score, f64)>]) -> Option<usize> {
    let best = first_max(0..ranks.len(), |&index| ranks[index])?;
    ranks[best].take().map(|_| best)
}

/// A move of an unfinished game that ends it with a win for `player`.
#[inline(never)]
fn winning_move<G: Game>(game: &G, player: Player) -> Option<G::Move> {
    let mut position = game.clone();
    game.moves().find(|mv| {
        let undo = position.play(mv.clone());
        let wins = position.winner() == Some(player);
        position.unplay(undo);
        wins
    })
}

/// Whether `mv` loses the game, or lets the opponent win with the reply.
fn loses_at_once<G: Game>(game: &G, mv: G::Move) -> bool {
    let opponent = game.turn().other();
    let child = after(game, mv);
    match child.outcome() {
        Some(outcome) => outcome.winner() == Some(opponent),
        None => child.turn() == opponent && winning_move(&child, opponent).is_some(),
    }
}

/// Makes `mv` the report's move. As [`Report`] requires, the lower bound is what `mv` achieves.
#[inline(never)]
fn replace_move<M: Clone>(report: &mut Report<M>, mv: M, of_move: Value) {
    let bounds = Bounds::new(of_move.bounds.lower(), report.known.upper());
    let value = Value::new(of_move.player, bounds);
    report.value = of_move.guess.map_or(value, |guess| value.with_guess(guess));
    report.line = vec![mv.clone()];
    report.best_move = Some(mv);
}
