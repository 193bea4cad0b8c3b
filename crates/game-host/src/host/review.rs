//! How a game went: what each position was worth, and the moves that spoilt it.

use std::time::Duration;

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use game_play::general::GameInProgress;
use game_play::{Ai, Ending, Situation, Stage};
use solvers::Request;

use super::analyst::{Analyst, endless};
use super::proofs::{Assessment, carry, prove};
use crate::erased::{AnyAi, AnyGame, AnyMove};
use crate::error::Error;

/// For the estimates of all positions, and of one.
const ALL_GUESSES_TIME: Duration = Duration::from_millis(1_500);
const MAX_GUESS_TIME: Duration = Duration::from_millis(100);
/// This many of the largest drops between estimates get a search of all moves, for this long each.
const MAX_SUSPECTS: usize = 4;
const SUSPECT_TIME: Duration = Duration::from_millis(250);
/// The least drop in payoff that counts as a mistake: if it is proven, and if it is estimated.
/// With points, it is this share of the range of the player's prospects over the game.
const PROVEN_LOSS: f64 = 0.05;
const GUESSED_LOSS: f64 = 0.2;

/// How a game went.
#[derive(Default)]
pub struct Review {
    /// For the position after each number of plies, what it is worth, if that was found.
    pub prospects: Vec<Option<Prospects>>,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// The ply of a move from an unsolved position to one that is proven lost for its player. The
    /// game may have been lost before it.
    pub lost_by: Option<usize>,
}

/// What one position of a game is worth.
pub struct Prospects {
    /// Each seat's points so far, plus what it can expect from here on.
    pub totals: Vec<f64>,
    /// Whether that is so under perfect play.
    pub is_proven: bool,
}

/// A move that was much worse than another of its position.
pub struct Mistake {
    /// How many plies came before it.
    pub ply: usize,
    /// Who made it.
    pub seat: usize,
    /// Whether both moves' results are proven. Otherwise one search has estimated both.
    pub is_proven: bool,
    /// A book may prove that there was a better move without naming it.
    pub(super) better: Option<String>,
    /// The mover's payoff after the better move, and after the one that was played.
    pub(super) before: f64,
    pub(super) after: f64,
}

/// A review that `is_thorough` takes seconds, and estimates the positions that it cannot solve.
///
/// A game with hidden information has no review: a move is not wrong for what its player could not see.
pub fn review(
    game: &GameInProgress<AnyGame>,
    analyst: &mut Analyst,
    is_thorough: bool,
) -> Result<Review, Error> {
    if game.position().is_hidden() {
        return Ok(Review::default());
    }
    let earlier = game.history().map(|(position, _)| position);
    let games: Vec<_> = earlier.chain([game.position()]).collect();
    let mut assessments = prove(&games, game.moves(), analyst, is_thorough)?;
    let has_gaps = is_thorough && assessments.iter().any(Option::is_none);
    let mut guesser = has_gaps.then(|| analyst.guesser()).transpose()?;
    if let Some(guesser) = &mut guesser {
        guess(&games, &mut assessments, guesser, analyst)?;
        carry(&games, game.moves(), &mut assessments);
    }
    // That draw is due to the game's history, so it says nothing of earlier positions.
    if game.stage()? == Stage::Over(Ending::Repetition) {
        assessments[games.len() - 1] = Some((endless(game.position(), 0), None));
    }
    let mut review = Review {
        prospects: prospects(game, &assessments),
        ..Review::default()
    };

    let mut suspects = Vec::new();
    for (ply, (position, played)) in game.history().enumerate() {
        let (Turn::Player(seat), Some(after)) = (position.turn(), &review.prospects[ply + 1])
        else {
            continue;
        };
        let before = review.prospects[ply].as_ref();
        // Where a guess meets a proof, the change may be the guess's error.
        let Some(before) = before.filter(|it| it.is_proven == after.is_proven) else {
            if after.is_proven && position.is_two_player() && after.totals[seat] <= 0.0 {
                review.lost_by = Some(ply);
            }
            continue;
        };
        let better = assessments[ply].as_ref().and_then(|it| it.1.as_ref());
        let mistake = Mistake {
            ply,
            seat,
            is_proven: after.is_proven,
            better: better.map(|it| position.move_text(it)),
            before: before.totals[seat],
            after: after.totals[seat],
        };
        if review.is_grave(&mistake, game) && !mistake.is_proven {
            suspects.push(mistake);
        } else if review.is_grave(&mistake, game) && better != Some(played) {
            review.mistakes.push(mistake);
        }
    }
    for _ in 0..MAX_SUSPECTS.min(suspects.len()) {
        let drop = |&place: &usize| (suspects[place].before - suspects[place].after).to_bits();
        let suspect = suspects.remove((0..suspects.len()).max_by_key(drop).unwrap_or(0));
        let guesser = guesser.as_mut().expect("it has made the estimates");
        let compared = compare(&suspect, game, guesser, analyst)?;
        if let Some(mistake) = compared.filter(|it| review.is_grave(it, game)) {
            let place = review.mistakes.partition_point(|it| it.ply < mistake.ply);
            review.mistakes.insert(place, mistake);
        }
    }
    Ok(review)
}

impl Review {
    fn is_grave(&self, mistake: &Mistake, game: &GameInProgress<AnyGame>) -> bool {
        let totals = || (self.prospects.iter().flatten()).map(|it| it.totals[mistake.seat]);
        let unit = if game.counts_points() {
            totals().fold(f64::MIN, f64::max) - totals().fold(f64::MAX, f64::min)
        } else {
            1.0
        };
        let least = if mistake.is_proven {
            PROVEN_LOSS
        } else {
            GUESSED_LOSS
        };
        mistake.before > mistake.after && mistake.before - mistake.after >= least * unit
    }
}

/// Judges a move against the best of its position, by one search of them all.
fn compare(
    suspect: &Mistake,
    game: &GameInProgress<AnyGame>,
    guesser: &mut AnyAi,
    analyst: &Analyst,
) -> Result<Option<Mistake>, Error> {
    let Mistake { ply, seat, .. } = *suspect;
    let (position, played) = game.history().nth(ply).expect("the game has that move");
    let teams = game.teams();
    let reward = |(before, mv): (&AnyGame, _)| teams.share(seat, |it| before.reward(mv, it));
    let scored: f64 = game.history().take(ply).map(reward).sum();
    let limits = analyst.limits(SUSPECT_TIME);
    let request = Request::within(&limits).all_moves();
    let found = guesser.think(&Situation::at(position), request)?;
    let verdict = |mv: &AnyMove| found.moves.iter().find(|it| it.0 == *mv).map(|it| it.1);
    let judge = || {
        let better = found.best_move.as_ref()?;
        let [best, own] = [verdict(better)?, verdict(played)?];
        (best.is_proven() == own.is_proven()).then_some(Mistake {
            better: Some(position.move_text(better)),
            is_proven: own.is_proven(),
            before: scored + best.payoff(seat)?,
            after: scored + own.payoff(seat)?,
            ply,
            seat,
        })
    };
    Ok(judge())
}

fn prospects(game: &GameInProgress<AnyGame>, assessments: &[Assessment]) -> Vec<Option<Prospects>> {
    let teams = game.teams();
    let mut points = vec![0.0; teams.players()];
    let mut history = game.history();
    let of_position = |assessment: &Assessment| {
        let prospects = assessment.as_ref().and_then(|(verdict, _)| {
            let totals = points
                .iter()
                .enumerate()
                .map(|(seat, points)| Some(points + verdict.payoff(seat)?));
            Some(Prospects {
                totals: totals.collect::<Option<_>>()?,
                is_proven: verdict.is_proven(),
            })
        });
        if let Some((before, mv)) = history.next() {
            for (seat, points) in points.iter_mut().enumerate() {
                *points += teams.share(seat, |it| before.reward(mv, it));
            }
        }
        prospects
    };
    assessments.iter().map(of_position).collect()
}

/// Estimates the unsolved positions, from the last, so that each search helps the next.
fn guess(
    games: &[&AnyGame],
    assessments: &mut [Assessment],
    guesser: &mut AnyAi,
    analyst: &Analyst,
) -> Result<(), Error> {
    let open = assessments.iter().filter(|it| it.is_none()).count();
    let limits = analyst.limits(MAX_GUESS_TIME.min(ALL_GUESSES_TIME / open as u32));
    for (game, assessment) in games.iter().zip(assessments).rev() {
        if assessment.is_none() {
            let found = guesser.think(&Situation::at(*game), Request::within(&limits))?;
            *assessment = Some((found.value, found.best_move));
        }
    }
    Ok(())
}
