//! A wrong hint silently makes a wrong proof, so each is checked against exhaustive search.

use connect4::game_core::{Bounds, Candidate, Game, Score};
use connect4::{Board, Shape, Size};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use crate::after;

/// The scores found so far, by the bits of the key.
type Scores = FxHashMap<u128, Score>;

/// Scores `board` from the rules alone, and checks the hints of every position below it.
fn checked_score<const W: usize, const H: usize>(board: Board<W, H>, known: &mut Scores) -> Score
where
    Size<W, H>: Shape,
{
    let id = board.key().unwrap().bits();
    if let Some(outcome) = board.outcome() {
        return Score::of(outcome, board.turn());
    } else if let Some(&score) = known.get(&id) {
        return score;
    }
    let mut scores = [None; W];
    for column in board.moves() {
        scores[column] = Some(-checked_score(after(&board, column), known).delayed());
    }
    let best = scores.into_iter().max().flatten().unwrap();
    let bounds = board.bounds();
    assert!(bounds.contains(best), "{board}: {bounds} against {best}");
    // The goals next to the score are the ones that an error of one ply would get wrong.
    let above = Score::from_rank(best.rank() + 1);
    let any_near = Score::from_rank(Score::win_in(1).rank() - (id % 11) as i16);
    for goal in [best, above, any_near, -any_near] {
        let settled = board.settle(goal);
        let decides = settled.lower() >= goal || settled.upper() < goal;
        assert!(
            settled.contains(best) && (decides || settled == Bounds::UNKNOWN),
            "{board}, for a {goal}: {settled} against {best}"
        );
    }

    let mut kept = None;
    for candidate in board.candidates() {
        let column = *candidate.mv();
        let score = scores[column].expect("a candidate is legal");
        let (bounds, key) = candidate.preview().unwrap();
        let child = after(&board, column);
        assert!(
            bounds.contains(score),
            "{board}, column {column}: {bounds} against {score}"
        );
        assert!(
            child.outcome().is_none() || bounds.score().is_some(),
            "{board}, column {column}"
        );
        assert_eq!(key, child.symmetric_key());
        kept = kept.max(Some(score));
    }
    assert_eq!(kept, Some(best), "{board}");
    known.insert(id, best);
    best
}

/// Prefers a move with no known winner. Those lead to the full boards where the parity rules apply.
fn random_quiet_move(candidates: &[Candidate<usize>], rng: &mut Pcg64Mcg) -> usize {
    let mut moves = candidates.to_vec();
    moves.retain(|candidate| {
        let (bounds, _) = candidate.preview().unwrap();
        bounds.score().is_none_or(|score| score == Score::DRAW)
    });
    let moves = if moves.is_empty() { candidates } else { &moves };
    *moves[rng.random_range(0..moves.len())].mv()
}

/// Checks at least `positions` positions, below random ones with `empty` empty cells.
fn check_sample<const W: usize, const H: usize>(empty: usize, positions: usize)
where
    Size<W, H>: Shape,
{
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut known = Scores::default();
    while known.len() < positions {
        let mut board = Board::<W, H>::new();
        while board.outcome().is_none() && W * H - board.stones() as usize > empty {
            let candidates: Vec<_> = board.candidates().collect();
            board.play(random_quiet_move(&candidates, &mut rng));
        }
        checked_score(board, &mut known);
    }
}

#[test]
fn hold_on_every_position_of_4x4() {
    let score = checked_score(Board::<4, 4>::new(), &mut Scores::default());
    assert_eq!(score, Score::DRAW);
}

#[test]
fn hold_on_every_position_of_5x4() {
    let score = checked_score(Board::<5, 4>::new(), &mut Scores::default());
    assert_eq!(score, Score::DRAW);
}

#[test]
fn hold_on_samples_of_small_boards() {
    check_sample::<4, 6>(18, 1_000_000);
    check_sample::<4, 5>(18, 500_000);
    check_sample::<5, 5>(14, 300_000);
}

#[test]
fn hold_late_on_larger_boards() {
    check_sample::<7, 6>(14, 1_000_000);
    check_sample::<6, 6>(13, 200_000);
    check_sample::<6, 7>(13, 200_000);
    check_sample::<7, 5>(13, 200_000);
    check_sample::<8, 7>(13, 200_000);
}

#[test]
fn hold_late_on_128_bit_boards() {
    check_sample::<8, 8>(13, 200_000);
    check_sample::<9, 7>(13, 200_000);
    check_sample::<10, 6>(13, 200_000);
    check_sample::<5, 13>(13, 100_000);
}
