//! A wrong hint makes a wrong proof in silence, so each is held to exhaustive search.

use std::collections::HashMap;

use connect4::game_core::{Game, Score};
use connect4::{Board, Shape, Size};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::after;

/// Scores `board` from the rules alone, and checks the hints of every position below it.
fn checked_score<const W: usize, const H: usize>(
    board: Board<W, H>,
    known: &mut HashMap<Board<W, H>, Score>,
) -> Score
where
    Size<W, H>: Shape,
{
    if let Some(outcome) = board.outcome() {
        return Score::of(outcome, board.turn());
    } else if let Some(&score) = known.get(&board) {
        return score;
    }
    let scores: Vec<_> = board
        .moves()
        .map(|column| {
            (
                column,
                -checked_score(after(&board, column), known).delayed(),
            )
        })
        .collect();
    let best = scores.iter().map(|&(_, score)| score).max().unwrap();
    assert!(
        board.bounds().contains(best),
        "{board}: {} against {best}",
        board.bounds()
    );

    let mut kept = None;
    for candidate in board.candidates() {
        let (column, score) = *scores
            .iter()
            .find(|(column, _)| column == candidate.mv())
            .unwrap();
        let ((bounds, key), child) = (candidate.preview().unwrap(), after(&board, column));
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
    known.insert(board, best);
    best
}

/// Checks at least `positions` positions, below random ones with `empty` empty cells.
fn check_sample<const W: usize, const H: usize>(empty: usize, positions: usize)
where
    Size<W, H>: Shape,
{
    let (mut rng, mut known) = (Pcg64Mcg::seed_from_u64(1), HashMap::new());
    while known.len() < positions {
        let mut board = Board::<W, H>::new();
        while board.outcome().is_none() && W * H - board.stones() as usize > empty {
            // Quiet moves lead to the full, tense boards on which the parity rules apply.
            let is_quiet = |candidate: &connect4::game_core::Candidate<usize>| {
                candidate
                    .preview()
                    .unwrap()
                    .0
                    .score()
                    .is_none_or(|score| score == Score::DRAW)
            };
            let quiet: Vec<_> = board.candidates().filter(is_quiet).collect();
            let moves = if quiet.is_empty() {
                board.candidates().collect()
            } else {
                quiet
            };
            board.play(*moves[rng.random_range(0..moves.len())].mv());
        }
        checked_score(board, &mut known);
    }
}

#[test]
fn hold_on_every_position_of_4x4() {
    assert_eq!(
        checked_score(Board::<4, 4>::new(), &mut HashMap::new()),
        Score::DRAW
    );
}

#[test]
fn hold_on_every_position_of_5x4() {
    assert_eq!(
        checked_score(Board::<5, 4>::new(), &mut HashMap::new()),
        Score::DRAW
    );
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
