//! How a game went: what each position was worth, and the moves that spoilt it.

use std::time::Duration;

use game_core::general::{GeneralGame, Turn};
use solvers::Value;
use web_time::Instant;

use super::analyst::Analyst;
use super::engine::{Engine, Finding, Question};
use super::verdict::Verdict;
use crate::erased::general::AnyGeneralGame;
use crate::erased::{AnyMove, SearchOptions};
use crate::error::Error;

/// The budget is in nodes, so that a review repeats. The times only guard slow games.
const NODES: u64 = 400_000;
const TIME: Duration = Duration::from_millis(400);
const ALL_PROOFS_TIME: Duration = Duration::from_millis(2_500);
const ALL_GUESSES_TIME: Duration = Duration::from_secs(2);
const MAX_GUESS_TIME: Duration = Duration::from_millis(100);
/// Earlier positions are harder, so after this many unsolved ones the rest get [`QUICK_NODES`].
const MAX_UNSOLVED: u32 = 2;
/// Enough for a book or a game's hints to answer.
const QUICK_NODES: u64 = 200;
/// The least that a mistake costs, of a payoff of 1, where that is proven and where it is guessed.
const PROVEN_LOSS: f64 = 0.05;
const GUESSED_LOSS: f64 = 0.2;

pub struct Review {
    /// For the position after each number of plies, what it is worth, if that was found.
    pub verdicts: Vec<Option<Verdict>>,
    pub mistakes: Vec<Mistake>,
}

pub struct Mistake {
    /// How many plies came before it.
    pub ply: usize,
    pub seat: usize,
    /// The mover's payoff, had they played `better`.
    pub before: f64,
    pub after: f64,
    pub better: AnyMove,
    pub is_proven: bool,
}

/// A position's worth, and a move that achieves it, if one is known.
type Assessment = Option<(Verdict, Option<AnyMove>)>;

/// Works backwards from `end`, which `history` has led to. Only if it `guesses` does it judge the
/// positions that it cannot solve.
pub fn review(
    history: &[(AnyGeneralGame, AnyMove)],
    end: &AnyGeneralGame,
    analyst: &mut Analyst,
    guesses: bool,
) -> Result<Review, Error> {
    let games: Vec<_> = history.iter().map(|(game, _)| game).chain([end]).collect();
    let mut assessments = prove(&games, analyst)?;
    if guesses {
        guess(&games, &mut assessments, analyst)?;
    }
    let mistake = |(ply, (game, played)): (usize, &(AnyGeneralGame, AnyMove))| {
        let Turn::Player(seat) = game.turn() else {
            return None;
        };
        let (before, better) = assessments[ply].as_ref()?;
        let (after, _) = assessments[ply + 1].as_ref()?;
        let mistake = Mistake {
            ply,
            seat,
            before: before.payoff(seat)?,
            after: after.payoff(seat)?,
            better: better.clone().filter(|better| better != played)?,
            is_proven: before.is_proven() && after.is_proven(),
        };
        let least = if mistake.is_proven {
            PROVEN_LOSS
        } else {
            GUESSED_LOSS
        };
        (mistake.before - mistake.after >= least).then_some(mistake)
    };
    Ok(Review {
        mistakes: history.iter().enumerate().filter_map(mistake).collect(),
        verdicts: assessments.into_iter().map(|it| Some(it?.0)).collect(),
    })
}

fn prove(games: &[&AnyGeneralGame], analyst: &mut Analyst) -> Result<Vec<Assessment>, Error> {
    // Outcomes are far quicker to find than distances. Expectimax's table is worth keeping.
    let options = SearchOptions {
        outcome_only: true,
        varies: false,
        ..analyst.options
    };
    let is_two_player = matches!(analyst.engine, Engine::TwoPlayer(_));
    let mut outcomes = is_two_player
        .then(|| analyst.engine.exact(&options))
        .transpose()?;
    let began = Instant::now();
    let mut unsolved = 0;
    let mut assessments = Vec::new();
    for game in games.iter().rev() {
        let is_hopeful = unsolved < MAX_UNSOLVED && began.elapsed() < ALL_PROOFS_TIME;
        let limits = analyst.limits(TIME.min(ALL_PROOFS_TIME.saturating_sub(began.elapsed())));
        let question = Question::new(
            game,
            limits.nodes(if is_hopeful { NODES } else { QUICK_NODES }),
        );
        let found = match &mut outcomes {
            Some(solver) => solver.ask(&question)?,
            None => analyst.prove(&question)?,
        };
        unsolved += u32::from(!found.verdict.is_proven());
        assessments.push(proven(found));
    }
    assessments.reverse();
    Ok(assessments)
}

/// A book can prove an outcome before any move is known to achieve it.
fn proven(found: Finding) -> Assessment {
    let known = match found.verdict {
        Verdict::Value(value) => Verdict::Value(Value::new(value.player, found.known)),
        payoffs @ Verdict::Payoffs(_) => payoffs,
    };
    let best_move = found.best_move.filter(|_| found.verdict.is_proven());
    known.is_proven().then_some((known, best_move))
}

fn guess(
    games: &[&AnyGeneralGame],
    assessments: &mut [Assessment],
    analyst: &Analyst,
) -> Result<(), Error> {
    let open = assessments.iter().filter(|it| it.is_none()).count();
    let time = MAX_GUESS_TIME.min(ALL_GUESSES_TIME / open.max(1) as u32);
    let mut kept = None;
    for (game, assessment) in games.iter().zip(assessments).filter(|(_, it)| it.is_none()) {
        let question = Question::new(game, analyst.limits(time));
        let guesser = match &mut kept {
            Some(guesser) => guesser,
            none => none.insert(analyst.guesser(&question)?),
        };
        let found = guesser.ask(&question)?;
        *assessment = Some((found.verdict, found.best_move));
    }
    Ok(())
}
