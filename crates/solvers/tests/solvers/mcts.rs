use connect4::Connect4;
use sample_games::Othello;
use solvers::game_core::{Game, Guess};
use solvers::{Evaluator, Limits, Mcts, Playouts, Strategy};

use crate::games::{Keys, Partial};
use crate::oracle::{Oracle, Small, after, on_small_games};

#[test]
fn it_proves_small_games_and_every_proof_is_true() {
    fn check<G: Small>(positions: &[G]) {
        let mut oracle = Oracle::new();
        let mut solvers = [Mcts::new(), Mcts::new().threads(3)];
        for (index, game) in positions.iter().enumerate() {
            let solver = &mut solvers[usize::from(index % 10 == 0)];
            oracle.assert_honest(
                game,
                &solver.analyze(game, &Limits::new().nodes(index as u64 % 200)),
            );
            oracle.assert_keeps_outcome(
                game,
                &solver.analyze(game, &Limits::new().nodes(20_000_000)),
            );
        }
    }
    on_small_games!(check);
}

#[test]
fn proofs_stay_true_as_a_small_tree_is_kept_and_compacted() {
    let mut oracle = Oracle::new();
    for seed in 0..30 {
        let (mut game, mut solver) = (
            sample_games::OthelloBoard::<4>::new(),
            Mcts::new().seed(seed).tree_bytes(20_000).unwrap(),
        );
        while game.outcome().is_none() {
            let report = solver.analyze(&game, &Limits::new().nodes(2_000));
            oracle.assert_honest(&game, &report);
            game.play(report.best_move.unwrap());
        }
    }
}

#[test]
fn the_tree_is_kept_between_moves_only_under_keys_that_it_trusts() {
    for (keys, is_kept) in [
        (Keys::Own, true),
        (Keys::None, false),
        (Keys::BadHash, false),
    ] {
        let (game, mut solver) = (Partial::bare(Connect4::new(), keys), Mcts::new());
        let line = solver.search(&game, &Limits::new().nodes(50_000)).line;
        let later = solver.search(
            &after(&after(&game, &line[0]), &line[1]),
            &Limits::new().nodes(0),
        );
        assert_eq!(later.line == line[2..], is_kept, "{keys:?}");
    }
}

#[test]
fn the_cap_holds_over_many_games_and_the_search_goes_on() {
    let mut solver = Mcts::new().tree_bytes(30_000).unwrap();
    for _ in 0..3 {
        let mut game = Othello::new();
        while game.outcome().is_none() {
            let report = solver.search(&game, &Limits::new().nodes(1_500));
            assert!(
                solver.bytes_in_use() <= 30_000
                    && (report.nodes == 1_500 || report.value.is_proven())
            );
            game.play(report.best_move.unwrap());
        }
    }
    assert!(
        Mcts::new()
            .tree_bytes(0)
            .unwrap()
            .search(&Connect4::new(), &Limits::new())
            .best_move
            .is_some()
    );
    assert!(Mcts::<Connect4>::new().tree_bytes(usize::MAX).is_err());
}

#[test]
fn a_search_that_stops_within_a_streak_loses_no_result() {
    // The one move that blocks stays a leaf, so its mean is that of every evaluation.
    let board: Connect4 = "12121".parse().unwrap();
    for nodes in [100, 250, 500, 1_000, 2_000] {
        let mut calls = 0;
        let only_the_last = |_: &Connect4| {
            calls += 1;
            if calls == nodes {
                -Guess::MAX
            } else {
                Guess::EVEN
            }
        };
        let report = Mcts::with_evaluator(only_the_last)
            .search(&board, &Limits::new().nodes(nodes).depth(1));
        assert_eq!(
            report.value.guess,
            Some(Guess::from_expected(1.0 / nodes as f64))
        );
    }
}

#[test]
fn priors_steer_the_search() {
    struct Fond(usize);
    impl Evaluator<Connect4> for Fond {
        fn evaluate(&mut self, _: &Connect4) -> Guess {
            Guess::EVEN
        }
        fn priors(&mut self, _: &Connect4, moves: &[usize], weights: &mut Vec<f32>) {
            weights.extend(moves.iter().map(|&column| {
                if column == self.0 {
                    9.0
                } else {
                    [1.0, f32::NAN, -1.0][column % 3]
                }
            }));
        }
    }
    for column in [0, 5] {
        assert_eq!(
            Mcts::with_evaluator(Fond(column))
                .search(&Connect4::new(), &Limits::new().nodes(100))
                .best_move,
            Some(column)
        );
    }
}

#[test]
fn it_nearly_always_opens_in_the_centre() {
    for games in [1, 16] {
        let first_move = |seed| {
            let mut solver = Mcts::with_evaluator(Playouts::new(games)).seed(seed);
            solver
                .search(&Connect4::new(), &Limits::new().nodes(10_000))
                .best_move
        };
        assert!((0..20).filter(|&seed| first_move(seed) == Some(3)).count() >= 17);
    }
}
