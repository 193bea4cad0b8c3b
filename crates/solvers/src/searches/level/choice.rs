//! Picks a move as a person might: by proven results first, and with noise between close moves.

use game_core::general::AsGeneral;
use game_core::{Bounds, Game, Guess, Player, Score};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::parameters::SAMPLE_LINES;
use crate::machinery::budget::Budget;
use crate::machinery::math::first_max;
use crate::machinery::passing::is_pass;
use crate::machinery::playout::draw_move;
use crate::machinery::position::after;
use crate::machinery::score::seen_by;
use crate::vocabulary::{Report, Value};

/// How a level misjudges.
#[derive(Clone, Copy)]
pub struct Judgement {
    /// Each guess gets up to this many points of noise, so a move that is worse by more is never
    /// chosen. Without it, the search's own move comes first.
    pub error: Option<f64>,
    /// The chance that it ignores what the search has proven.
    pub oversight: f64,
    /// Whether it then still checks that the opponent cannot win at once.
    pub is_careful: bool,
}

/// Replaces the best move of `report`, which has every move's value, by the one that a level plays.
#[inline(never)]
pub fn choose<G: Game>(
    report: &mut Report<G::Move>,
    game: &G,
    judgement: Judgement,
    budget: &Budget,
    rng: &mut Pcg64Mcg,
) {
    // 1. Take a win in one, which a search with a tiny budget can overlook.
    if let Some(mv) = winning_move(game, game.turn()) {
        let win = Value::new(game.turn(), Bounds::exact(Score::win_in(1)));
        return replace_move(report, mv, win);
    }

    // 2. Rank the moves by proven score, then by guess plus noise.
    let overlooks = rng.random_bool(judgement.oversight);
    let mut ranks = ranks(report, judgement.error, overlooks, rng);

    // 3. Play the best that neither loses at once nor passes. Failing that, a pass is the better.
    let Some((favourite, least)) = take_best(&mut ranks) else {
        return;
    };
    let sees_replies = judgement.is_careful || !overlooks;
    let view = AsGeneral(game.clone());
    let (mut next, mut pass) = (Some(favourite), None);
    while let Some(index) = next {
        let mv = &report.moves[index].0;
        if !loses_at_once(game, mv.clone(), sees_replies) {
            if !is_pass(&view, mv) {
                break;
            }
            pass = pass.or(Some(index));
        }
        // A pass is right if every other move is proven to be worse, or is beyond misjudging.
        let points = |index: usize| report.moves[index].1.guess.map_or(0, Guess::points);
        let is_rival = |&(index, score): &(usize, Score)| {
            let loss = |pass| f64::from(points(pass) - points(index));
            let tolerance = judgement.error.unwrap_or(f64::INFINITY);
            pass.is_none_or(|pass| score >= least && loss(pass) <= tolerance)
        };
        next = take_best(&mut ranks)
            .filter(|it| !budget.is_interrupted() && is_rival(it))
            .map(|it| it.0);
    }
    let (mv, value) = report.moves[next.or(pass).unwrap_or(favourite)].clone();
    if report.best_move.as_ref() != Some(&mv) {
        replace_move(report, mv, value);
    }
}

/// How good each move seems. If it `overlooks` the proofs, a proven move seems as good as the mean
/// of the others.
fn ranks<M: Eq>(
    report: &Report<M>,
    error: Option<f64>,
    overlooks: bool,
    rng: &mut Pcg64Mcg,
) -> Vec<Option<(Score, f64)>> {
    let points = |value: &Value| value.guess.map(|guess| f64::from(guess.points()));
    let guesses = || report.moves.iter().filter_map(|(_, value)| points(value));
    let mean = guesses().sum::<f64>() / guesses().count().max(1) as f64;
    let mut ranks = Vec::new();
    for (mv, value) in &report.moves {
        let points = points(value).unwrap_or(if overlooks { mean } else { 0.0 });
        let seeming = match error {
            None if !overlooks && report.best_move.as_ref() == Some(mv) => f64::INFINITY,
            // The half point breaks ties where the guesses are flat.
            _ => points + (error.unwrap_or(0.0) + 0.5) * rng.random::<f64>(),
        };
        let score = if overlooks {
            Score::DRAW
        } else {
            proven(value, &report.value)
        };
        ranks.push(Some((score, seeming)));
    }
    ranks
}

/// The mean change of the evaluation over two random plies, in points.
///
/// An evaluator may have any scale, so errors are measured in this unit.
#[inline(never)]
pub fn typical_change<G: Game>(
    game: &G,
    evaluate: &mut dyn FnMut(&G) -> Guess,
    budget: &Budget,
    rng: &mut Pcg64Mcg,
) -> f64 {
    let before = evaluate(game);
    let mut total = 0;
    let mut samples = 0;
    for _ in 0..SAMPLE_LINES {
        if budget.is_interrupted() {
            break;
        }
        let mut line = game.clone();
        if play_at_random(&mut line, rng) && play_at_random(&mut line, rng) {
            let later = seen_by(game.turn(), line.turn(), evaluate(&line));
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

/// The index of the greatest rank, which it removes, and its proven score.
fn take_best(ranks: &mut [Option<(Score, f64)>]) -> Option<(usize, Score)> {
    let best = first_max(0..ranks.len(), |&index| ranks[index])?;
    ranks[best].take().map(|(score, _)| (best, score))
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

/// Whether `mv` loses the game, or if it `sees_replies`, lets the opponent win with one.
fn loses_at_once<G: Game>(game: &G, mv: G::Move, sees_replies: bool) -> bool {
    let opponent = game.turn().other();
    let child = after(game, mv);
    match child.outcome() {
        Some(outcome) => outcome.winner() == Some(opponent),
        None => {
            sees_replies && child.turn() == opponent && winning_move(&child, opponent).is_some()
        }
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
