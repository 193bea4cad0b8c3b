//! Each move's true result where that is found quickly, and a timed search's opinion elsewhere.

use std::time::Duration;

use game_core::{Bounds, Guess, Score};
use game_play::general::GameInProgress;
use game_play::{Ai, Verdict};
use solvers::{Request, Value};

use super::analyst::{Analyst, endless};
use crate::erased::{AnyGame, AnyMove, AnyReport};
use crate::error::Error;

/// The budget for proofs is in nodes, so that a hint repeats. The time only guards slow games.
const PROOF_NODES: u64 = 6_000_000;
const PROOF_TIME: Duration = Duration::from_millis(1_200);
const GUESS_TIME: Duration = Duration::from_millis(400);

/// Greater is better.
type Rank = (bool, Option<i32>, Score, Guess, Score);

/// What each move leads to.
pub struct Hint {
    /// Every legal move, in the game's order.
    pub moves: Vec<HintedMove>,
    /// The expected play, which begins with a best move.
    pub line: Vec<AnyMove>,
}

/// One move of a [`Hint`].
pub struct HintedMove {
    /// The move.
    pub mv: AnyMove,
    /// What it leads to.
    pub verdict: Verdict,
    /// Whether no move is proven to be better, or seems so.
    pub is_best: bool,
    rank: Rank,
}

impl Hint {
    fn new(found: AnyReport, mover: usize) -> Self {
        let hinted = |(mv, verdict)| HintedMove {
            mv,
            rank: rank(&verdict, mover, found.known),
            verdict,
            is_best: false,
        };
        let mut moves: Vec<_> = found.moves.into_iter().map(hinted).collect();
        let best = moves.iter().map(|it| it.rank).max();
        for it in &mut moves {
            it.is_best = Some(it.rank) == best;
        }
        let best_moves = || moves.iter().filter(|it| it.is_best).map(|it| &it.mv);
        let mut line = found.line;
        if !best_moves().any(|mv| Some(mv) == line.first()) {
            line = best_moves().take(1).cloned().collect();
        }
        Self { moves, line }
    }

    /// If there are more than `count` moves, keeps only the best, in order of merit.
    pub fn keep_best(&mut self, count: usize) {
        if self.moves.len() <= count {
            return;
        }
        // A selection sort: few moves are kept, and the library's sort is slow to compile.
        let mut kept = Vec::new();
        while kept.len() < count {
            let places = (0..self.moves.len()).rev();
            let best = places.max_by_key(|&place| self.moves[place].rank);
            kept.push(self.moves.remove(best.unwrap_or_default()));
        }
        self.moves = kept;
    }
}

/// A proof yields only a short principal variation, so `is_line_shown` costs a second search.
pub fn find(
    game: &GameInProgress<AnyGame>,
    mover: usize,
    is_line_shown: bool,
    analyst: &mut Analyst,
) -> Result<Hint, Error> {
    let position = game.position();
    let within = |limits| Request::within(limits).history(game.keys());
    let for_proof = analyst.limits(PROOF_TIME).nodes(PROOF_NODES);
    let for_guess = analyst.limits(GUESS_TIME);
    let prover = analyst.prover()?;
    let mut found = prover.think(position, within(&for_proof).all_moves())?;
    if is_line_shown && found.value.is_proven() {
        found.line = prover
            .think(position, within(&for_guess).whole_line())?
            .line;
    }
    if found.moves.iter().any(|(_, verdict)| !verdict.is_proven()) {
        let mut guesser = analyst.guesser(position)?;
        let guessed = guesser.think(position, within(&for_guess).all_moves())?;
        for ((_, verdict), (_, guess)) in found.moves.iter_mut().zip(&guessed.moves) {
            *verdict = combined(*verdict, *guess);
        }
        if !found.value.is_proven() {
            found.line = guessed.line;
        }
    } else if analyst.item.has_margins() {
        // In a game won on points, the margin matters more than the distance to the win.
        let mut request = within(&for_proof).all_moves();
        if is_line_shown {
            request = request.whole_line();
        }
        let mut solver = analyst.item.exact_margin(&analyst.options)?;
        let for_points = solver.think(position, request)?;
        if for_points.moves.iter().all(|(_, it)| margin(it).is_some()) {
            found = for_points;
        }
    }
    for (mv, verdict) in &mut found.moves {
        if game.draws_by_repetition(mv) {
            *verdict = endless(position, mover);
        }
    }
    Ok(Hint::new(found, mover))
}

fn combined(proven: Verdict, guessed: Verdict) -> Verdict {
    match (proven, guessed) {
        (Verdict::Value(proven), Verdict::Value(guessed)) => {
            let value = Value::new(proven.player, proven.bounds.intersect(guessed.bounds));
            Verdict::Value(guessed.guess.map_or(value, |guess| value.with_guess(guess)))
        }
        _ if proven.is_proven() => proven,
        _ => guessed,
    }
}

fn margin(verdict: &Verdict) -> Option<i32> {
    verdict.value()?.margin?.margin()
}

/// Orders the moves of a position of which `known` is proven.
///
/// A move that is proven to fall short of `known` comes last. The others go by their margins, if
/// they have any. Then proven wins come first, then guesses and draws, then proven losses. The
/// proven lower bound breaks ties. Payoffs count as margins.
fn rank(verdict: &Verdict, mover: usize, known: Bounds) -> Rank {
    let Verdict::Value(value) = verdict else {
        let payoff = verdict.payoff(mover).map(|it| (1e9 * it).round() as i32);
        return (true, payoff, Score::DRAW, Guess::EVEN, Score::DRAW);
    };
    let lower = value.bounds.lower();
    let upper = value.bounds.upper();
    let may_be_best = upper >= known.lower();
    let nearest_to_draw = Score::DRAW.max(lower).min(upper);
    (
        may_be_best,
        margin(verdict),
        nearest_to_draw,
        value.guess.unwrap_or_default(),
        lower,
    )
}

#[cfg(test)]
mod tests {
    use game_core::Player;

    use super::*;

    /// The hint from a search that was cut short while it held move 0.
    fn hint(known: Bounds, moves: &[Bounds]) -> Hint {
        let value = |bounds| Value::new(Player::First, bounds);
        let mut report = solvers::Report::new(Some(0_usize), value(Bounds::UNKNOWN));
        report.known = known;
        report.moves = moves.iter().map(|&it| value(it)).enumerate().collect();
        let found = report.map(|&mv| AnyMove::new(mv), |&it| it.into());
        Hint::new(found, 0)
    }

    #[test]
    fn a_move_that_falls_short_of_the_known_result_is_not_called_best() {
        let draw = Bounds::exact(Score::DRAW);
        for moves in [[draw, Bounds::UNKNOWN], [Bounds::LOSS, Bounds::WIN]] {
            let hint = hint(Bounds::WIN, &moves);
            assert!(hint.moves.iter().map(|it| it.is_best).eq([false, true]));
            assert_eq!(hint.line, [AnyMove::new(1_usize)]);
        }
    }

    #[test]
    fn a_long_list_keeps_its_best_moves() {
        let mut hint = hint(
            Bounds::UNKNOWN,
            &[Bounds::LOSS, Bounds::UNKNOWN, Bounds::WIN],
        );
        hint.keep_best(2);
        let kept: Vec<usize> = hint.moves.iter().map(|it| *it.mv.downcast()).collect();
        assert_eq!(kept, [2, 1]);
    }
}
