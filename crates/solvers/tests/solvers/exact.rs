use connect4::Connect4;
use sample_games::Nim;
use solvers::game_core::{Game, Player, Score};
use solvers::{Exact, Limits, Request, Strategy, best_move, minimax};

use crate::games::{Keys, Partial, Ring};
use crate::oracle::{
    Oracle, Small, after, connect4_endgames, every_position, kalah_endgames, on_small_games,
    random_positions, tictactoe_positions,
};

#[test]
fn minimax_has_the_value_the_move_and_the_distance_of_plain_search() {
    fn check<G: Small>(positions: &[G]) {
        let mut oracle = Oracle::new();
        for game in positions {
            let (mv, value) = minimax(game);
            assert_eq!(value, oracle.outcome(game).value(), "{game:?}");
            assert_eq!(
                mv.as_ref().map(|mv| oracle.score_of_move(game, mv)),
                game.outcome().is_none().then(|| oracle.score(game)),
                "{game:?}"
            );
            assert_eq!(best_move(game), mv);
        }
    }
    assert_eq!(tictactoe_positions().len(), 5_478);
    on_small_games!(check);
}

#[test]
fn minimax_knows_nim_theory() {
    for is_misere in [false, true] {
        for game in every_position(if is_misere {
            Nim::misere(&[1, 3, 5, 6])
        } else {
            Nim::new(&[1, 3, 5, 6])
        }) {
            let is_balanced = game.heaps().iter().fold(0, |sum, heap| sum ^ heap) == 0;
            let mover_loses =
                is_balanced != (is_misere && game.heaps().iter().all(|&heap| heap <= 1));
            assert_eq!(
                minimax(&game).1,
                if mover_loses { -1 } else { 1 } * game.turn().sign(),
                "{game:?}"
            );
        }
    }
}

#[test]
fn no_table_a_tiny_one_and_a_warm_one_agree_on_every_move_and_the_whole_line() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, limits) = (Oracle::new(), Limits::new());
        for bytes in [0, 100, 1 << 20] {
            let mut solver = Exact::new().table_bytes(bytes).unwrap();
            for game in positions {
                let report = solver.run(game, Request::new(&limits).all_moves().whole_line());
                oracle.assert_perfect(game, &report);
                assert!(
                    report
                        .moves
                        .iter()
                        .all(|(_, value)| value.score().is_some()),
                    "{game:?}: {report:?}"
                );
                let end = report.line.iter().fold(game.clone(), |game, mv| {
                    assert_eq!(oracle.score_of_move(&game, mv), oracle.score(&game));
                    after(&game, mv)
                });
                assert_eq!(end.outcome(), report.value.outcome());
            }
        }
    }
    on_small_games!(check);
}

#[test]
fn the_outcome_alone_comes_with_a_move_that_keeps_it() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, mut solver, limits) =
            (Oracle::new(), Exact::new().outcome_only(), Limits::new());
        for game in positions {
            let report = solver.run(game, Request::new(&limits).all_moves().whole_line());
            oracle.assert_keeps_outcome(game, &report);
            assert!(report.moves.iter().all(|(_, value)| value.is_proven()));
            assert_eq!(
                report
                    .line
                    .iter()
                    .fold(game.clone(), |game, mv| after(&game, mv))
                    .outcome(),
                report.value.outcome()
            );
        }
    }
    on_small_games!(check);
}

#[test]
fn any_subset_of_hints_will_do() {
    fn check<G: Small>(positions: &[G], keys: &[Keys]) {
        for (&keys, hints) in keys
            .iter()
            .flat_map(|keys| (0..4).map(move |hints| (keys, hints)))
        {
            let (mut oracle, mut solver) = (Oracle::new(), Exact::new());
            for game in positions.iter().step_by(7) {
                let game = Partial {
                    game: game.clone(),
                    keys,
                    has_bounds: hints & 1 != 0,
                    has_candidates: hints & 2 != 0,
                };
                oracle.assert_perfect(&game, &solver.search(&game, &Limits::new()));
            }
        }
    }
    check(
        &connect4_endgames(),
        &[Keys::None, Keys::Own, Keys::BadHash],
    );
    check(&kalah_endgames(), &[Keys::None, Keys::Own]);
    check(
        &tictactoe_positions(),
        &[Keys::HighBits, Keys::WideHighBits],
    );
}

#[test]
fn keys_with_poor_bits_fill_the_table_as_well_as_any() {
    let nodes = |keys| {
        Exact::new()
            .search(
                &Partial::bare(tictactoe::TicTacToe::new(), keys),
                &Limits::new(),
            )
            .nodes
    };
    for keys in [Keys::Own, Keys::HighBits, Keys::WideHighBits] {
        assert!(
            nodes(keys) < nodes(Keys::None) / 2,
            "{keys:?}: {} against {}",
            nodes(keys),
            nodes(Keys::None)
        );
    }
    assert_eq!(nodes(Keys::BadHash), nodes(Keys::None));
}

#[test]
fn a_stop_at_any_node_poisons_nothing() {
    fn check<G: Small>(game: &G) {
        let mut oracle = Oracle::new();
        for nodes in 0..=Exact::new().search(game, &Limits::new()).nodes {
            let mut solver = Exact::new();
            let stopped = solver.analyze(game, &Limits::new().nodes(nodes));
            assert!(stopped.nodes <= nodes);
            oracle.assert_honest(game, &stopped);
            oracle.assert_perfect(game, &solver.search(game, &Limits::new()));
        }
    }
    check(&tictactoe::TicTacToe::new());
    kalah_endgames().iter().take(10).for_each(check);
    connect4_endgames().iter().take(10).for_each(check);
}

#[test]
fn threads_find_the_same_scores_and_good_moves() {
    let (mut alone, mut together) = (
        Exact::new(),
        Exact::new().table_bytes(1 << 14).unwrap().threads(4),
    );
    for board in random_positions(&Connect4::new(), 60, |board| board.stones() == 14) {
        let report = together.search(&board, &Limits::new());
        assert_eq!(
            report.value,
            alone.search(&board, &Limits::new()).value,
            "{board}"
        );
        let child = alone.search(&after(&board, &report.best_move.unwrap()), &Limits::new());
        assert_eq!(
            -child.value.bounds.delayed(),
            report.value.bounds,
            "{board}"
        );
    }
    let game = sample_games::OthelloBoard::<4>::new();
    Oracle::new().assert_perfect(
        &game,
        &Exact::new().threads(3).analyze(&game, &Limits::new()),
    );
}

#[test]
fn a_depth_limit_finds_only_what_lies_within_it() {
    let board: Connect4 = "226744515337".parse().unwrap();
    let within = |depth| {
        Exact::new()
            .search(&board, &Limits::new().depth(depth))
            .value
            .score()
    };
    assert_eq!([within(8), within(17)], [None, Some(Score::win_in(17))]);
}

#[test]
fn an_endless_game_has_value_0_unless_a_win_is_near() {
    for has_key in [false, true] {
        let ring = Ring {
            plies: 0,
            cell: 0,
            goal: None,
            has_key,
        };
        assert!(matches!(minimax(&ring), (Some(_), 0)));
        assert_eq!(
            minimax(&Ring {
                goal: Some(1),
                ..ring
            }),
            (Some(1), Player::First.sign())
        );
        // Stepping next to the goal would lose.
        assert_eq!(
            minimax(&Ring {
                goal: Some(48),
                ..ring
            }),
            (Some(1), 0)
        );
    }
}

#[test]
fn a_table_that_cannot_be_allocated_is_an_error() {
    for bytes in [usize::MAX, 1 << 60] {
        assert_eq!(
            Exact::<Connect4>::new()
                .table_bytes(bytes)
                .unwrap_err()
                .bytes,
            bytes
        );
    }
}
