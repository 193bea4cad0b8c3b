//! Solves the positions of a played game, from the end back as far as the budget goes.

use std::time::Duration;

use game_core::general::{GeneralGame, Turn};
use game_core::{Bounds, Outcome, Player, Score};
use game_play::{Ai, Situation, Verdict};
use solvers::{Request, Value};
use web_time::Instant;

use super::analyst::Analyst;
use crate::erased::{AnyGame, AnyMove, AnyReport, Search, SearchOptions};
use crate::error::Error;

/// For the whole game. A position may take half of what is left.
const TIME: Duration = Duration::from_secs(3);
/// For each position of a quick review, so that it repeats.
const QUICK_NODES: u64 = 400_000;
/// Earlier positions are harder, so after this many unsolved ones the rest get [`LOOKUP_NODES`].
const MAX_UNSOLVED: u32 = 2;
/// Enough for a book or a game's hints to answer.
const LOOKUP_NODES: u64 = 200;

/// A position's worth, and a move that achieves it, if one is known.
pub type Assessment = Option<(Verdict, Option<AnyMove>)>;

/// What is proven of each of `games`, which `moves` lead through.
pub fn prove(
    games: &[&AnyGame],
    moves: &[AnyMove],
    analyst: &mut Analyst,
    is_thorough: bool,
) -> Result<Vec<Assessment>, Error> {
    // Outcomes are far quicker to find than distances. Expectimax's table is worth keeping.
    let options = SearchOptions {
        outcome_only: true,
        varies: false,
        ..analyst.options
    };
    let mut outcomes = (analyst.item.start.is_two_player())
        .then(|| analyst.item.search(Search::Exact, &options))
        .transpose()?;
    let began = Instant::now();
    let mut unsolved = 0;
    let mut assessments = vec![None; games.len()];
    for ply in (0..games.len()).rev() {
        carry_back(games, moves, &mut assessments, ply);
        if assessments[ply].is_some() {
            continue;
        }
        let limits = analyst.limits(TIME.saturating_sub(began.elapsed()) / 2);
        let limits = match unsolved {
            MAX_UNSOLVED.. => limits.nodes(LOOKUP_NODES),
            _ if is_thorough => limits,
            _ => limits.nodes(QUICK_NODES),
        };
        let prover = match &mut outcomes {
            Some(solver) => solver,
            None => analyst.prover()?,
        };
        let found = prover.think(&Situation::at(games[ply]), Request::within(&limits))?;
        assessments[ply] = proven(found);
        unsolved += u32::from(assessments[ply].is_none());
    }
    carry(games, moves, &mut assessments);
    Ok(assessments)
}

/// A book can prove an outcome before any move is known to achieve it.
fn proven(found: AnyReport) -> Assessment {
    let known = match found.value {
        Verdict::Value(value) => Verdict::Value(Value::new(value.player, found.known)),
        payoffs @ Verdict::Payoffs(_) => payoffs,
    };
    let best_move = found.best_move.filter(|_| found.value.is_proven());
    known.is_proven().then_some((known, best_move))
}

/// Spreads proofs along the game: a move from a lost position leads to a lost one, and one to a
/// won position is made from a won one.
pub fn carry(games: &[&AnyGame], moves: &[AnyMove], assessments: &mut [Assessment]) {
    for ply in 0..moves.len() {
        if let (Some(known), None) = (outcome(&assessments[ply]), outcome(&assessments[ply + 1]))
            && is_passed_on(games[ply], known, false)
        {
            assessments[ply + 1] = Some((verdict(known), None));
        }
    }
    for ply in (0..moves.len()).rev() {
        carry_back(games, moves, assessments, ply);
    }
}

fn carry_back(games: &[&AnyGame], moves: &[AnyMove], assessments: &mut [Assessment], ply: usize) {
    if let Some(known) = assessments.get(ply + 1).and_then(outcome)
        && outcome(&assessments[ply]).is_none()
        && is_passed_on(games[ply], known, true)
    {
        assessments[ply] = Some((verdict(known), Some(moves[ply].clone())));
    }
}

/// Whether `known` holds on both sides of a move in `game`: the move is forced, or `known` is the
/// mover's win or loss, as `if_mover_wins` says.
fn is_passed_on(game: &AnyGame, known: Outcome, if_mover_wins: bool) -> bool {
    let mover_wins = known
        .winner()
        .map(|it| game.turn() == Turn::Player(it.index()));
    mover_wins == Some(if_mover_wins) || game.moves().nth(1).is_none()
}

fn outcome(assessment: &Assessment) -> Option<Outcome> {
    assessment.as_ref()?.0.value()?.outcome()
}

fn verdict(outcome: Outcome) -> Verdict {
    Verdict::Value(match outcome {
        Outcome::Win(winner) => Value::new(winner, Bounds::WIN),
        Outcome::Draw => Value::new(Player::First, Bounds::exact(Score::DRAW)),
    })
}
