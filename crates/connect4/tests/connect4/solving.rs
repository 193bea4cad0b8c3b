use connect4::game_core::{Game, Score};
use connect4::{Board, Connect4};
use solvers::{Exact, Limits, Strategy};

use crate::after;

/// Solves `game`, and its best move's child afresh.
fn score<G: Game<Move = usize> + Send>(game: &G) -> Score {
    let mut solver = Exact::new().threads(2);
    let report = solver.search(game, &Limits::new());
    let child = after(game, report.best_move.unwrap());
    let score = report.value.score().unwrap();
    assert_eq!(
        -solver
            .search(&child, &Limits::new())
            .value
            .score()
            .unwrap()
            .delayed(),
        score
    );
    score
}

#[test]
fn small_empty_boards_have_their_published_results() {
    assert_eq!(score(&Board::<4, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<7, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<6, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 6>::new()), Score::DRAW);
    assert_eq!(score(&Board::<6, 4>::new()), Score::loss_in(24));
}

#[test]
#[ignore = "takes minutes"]
fn large_empty_boards_have_their_published_results() {
    assert_eq!(score(&Board::<7, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<8, 4>::new()), Score::loss_in(32));
    assert_eq!(score(&Board::<6, 6>::new()), Score::loss_in(36));
    assert_eq!(score(&Board::<7, 6>::new()), Score::win_in(41));
    assert_eq!(score(&Board::<6, 7>::new()), Score::win_in(41));
    assert_eq!(score(&Board::<8, 5>::new()), Score::win_in(39));
}

#[test]
fn known_positions_have_their_published_scores() {
    for (moves, plies) in [("4455", 3), ("226744515337", 17), ("475772722323", 23)] {
        assert_eq!(
            score(&moves.parse::<Connect4>().unwrap()),
            Score::win_in(plies)
        );
    }
    assert_eq!(
        score(&"44455554221".parse::<Connect4>().unwrap()),
        Score::loss_in(2)
    );
}

/// One thread repeats exactly, so any change in these counts is a change in the search or a hint.
#[test]
fn search_effort_does_not_grow() {
    fn nodes<G: Game>(game: &G) -> u64 {
        Exact::new().search(game, &Limits::new()).nodes
    }
    let on_7x6 = ["3457611443", "44443521", "43351277", "2266441"]
        .map(|moves| nodes(&moves.parse::<Connect4>().unwrap()));
    let found = [&on_7x6[..], &[nodes(&Board::<6, 5>::new())]].concat();
    let recorded: [u64; 5] = [131_935, 417_952, 444_037, 794_653, 288_210];
    assert!(
        found
            .iter()
            .zip(recorded)
            .all(|(&found, recorded)| found <= recorded + recorded / 20),
        "{found:?} against {recorded:?}"
    );
}
