//! Under any limit, a report's move achieves its value, and so does each move of its line.

use connect4::{BOOK, Connect4};
use solvers::game_core::{Bounds, Game, Key, Score};
use solvers::{AlphaBeta, Book, BookBuilder, Exact, Limits, Mcts, Request, Strategy};

use crate::faults::{every_strategy, searches};
use crate::graph::{Graph, Keys};
use crate::positions::first_positions;
use crate::random_graphs::{random_cyclic_graph, random_graph};

/// Tries fresh solvers at every node limit, until one has no more use for nodes or has had `most`.
pub fn check_every_node_limit<S: Strategy<Graph>>(game: &Graph, most: u64, solver: impl Fn() -> S) {
    for nodes in 0..most {
        let limits = Limits::new().nodes(nodes);
        game.assert_honest(&solver().search(game, &limits));
        let report = solver().run(game, Request::new(&limits).all_moves().whole_line());
        game.assert_honest(&solver().best_moves(game, 2 + nodes as usize % 2, &limits));
        game.assert_honest(&report);
        assert!(report.nodes <= nodes && report.moves.len() == game.moves().count());
        if report.nodes < nodes {
            return;
        }
    }
}

#[test]
fn the_exact_solver_keeps_it_at_every_node_limit() {
    for game in (0..300).map(random_graph) {
        // Without a table, a few of the graphs take thousands of nodes.
        let most = if game.keys == Keys::Own {
            u64::MAX
        } else {
            100
        };
        check_every_node_limit(&game, most, Exact::new);
        check_every_node_limit(&game, most, || Exact::new().outcome_only());
        let limits = Limits::new();
        let request = || Request::new(&limits).all_moves().whole_line();
        game.assert_perfect(&Exact::new().run(&game, request()));
        game.assert_keeps_outcome(&Exact::new().outcome_only().run(&game, request()));
    }
}

#[test]
fn the_exact_solver_keeps_it_with_a_book() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 1..20 {
        let start = random_graph(seed);
        let builder = BookBuilder::new(1).table_bytes(1 << 12);
        let path = folder.path().join(seed.to_string());
        let book = builder.build(&start, path, |_| {}).unwrap();
        for game in first_positions(&start, 12) {
            let solver = || Exact::new().book(book.clone());
            if game.outcome().is_none() {
                check_every_node_limit(&game, 100, solver);
                check_every_node_limit(&game, 100, || solver().outcome_only());
            }
        }
    }
}

#[test]
fn a_books_score_is_not_claimed_for_a_move_that_was_not_searched() {
    // Only the third column wins.
    let board: Connect4 = "232222123".parse().unwrap();
    let book = Book::from_bytes(&board, BOOK).unwrap();
    let search = |nodes| {
        let mut solver = Exact::new().book(book.clone());
        solver.search(&board, &Limits::new().nodes(nodes))
    };
    for report in [0, 1, 100, 10_000].map(search) {
        assert_eq!(report.known, Bounds::exact(Score::win_in(33)));
        assert!(report.best_move == Some(2) || !report.value.is_proven());
    }
    let report = search(u64::MAX);
    assert_eq!(report.best_move, Some(2));
    assert_eq!(report.value.score(), Some(Score::win_in(33)));
}

#[test]
fn alpha_beta_keeps_it_at_every_node_limit() {
    for game in (0..250).map(random_graph) {
        check_every_node_limit(&game, 150, AlphaBeta::new);
    }
}

#[test]
fn mcts_keeps_it_at_every_node_limit() {
    for game in (0..250).map(random_graph) {
        // A tree of the usual size would spend the time on clearing its first page.
        check_every_node_limit(&game, 100, || Mcts::new().tree_bytes(1 << 12).unwrap());
    }
}

#[test]
fn every_strategy_keeps_it_when_warm_and_under_any_depth() {
    for start in (0..400).map(random_graph) {
        let positions = first_positions(&start, 6);
        let mut strategies = every_strategy();
        // Threads are slow to start, so they get only some of the games.
        strategies.truncate(if start.moves().count() == 4 { 9 } else { 4 });
        for mut strategy in strategies {
            for (turn, game) in (0..16).zip(positions.iter().cycle()) {
                let limits = Limits::new().nodes(20 + 40 * u64::from(turn));
                let limits = if turn < 10 {
                    limits.depth(turn)
                } else {
                    limits
                };
                let request = Request::new(&limits).whole_line();
                let request = if turn % 3 == 0 {
                    request.all_moves()
                } else {
                    request.best_moves(turn as usize % 4)
                };
                game.assert_honest(&strategy.run(game, request));
            }
        }
    }
}

#[test]
fn every_strategy_keeps_it_where_positions_repeat() {
    for seed in 0..150 {
        let positions = first_positions(&random_cyclic_graph(seed), 8);
        let played: Vec<_> = positions.iter().filter_map(Graph::key).collect();
        for mut strategy in searches(seed).into_iter().take(3) {
            for (turn, game) in (0..).zip(&positions) {
                let limits = Limits::new().nodes(30 + 70 * u64::from(turn));
                let limits = if turn % 3 == 2 {
                    limits.depth(turn)
                } else {
                    limits
                };
                let history = &played[..played.len() * (turn as usize % 2)];
                let request = Request::new(&limits).history(history).whole_line();
                let request = request.best_moves(turn as usize % 4);
                game.assert_honest(&strategy.run(game, request));
            }
        }
    }
}

#[test]
fn alpha_beta_ends_in_perfect_play_whatever_its_hints_say() {
    for game in (0..500).map(random_graph) {
        if game.keys == Keys::Own {
            game.assert_perfect(&AlphaBeta::new().search(&game, &Limits::new().nodes(!0)));
        }
    }
}

#[test]
fn a_depth_limit_hides_no_result_within_it() {
    let mut checked = 0;
    for start in (0..1_500).map(random_graph) {
        for game in first_positions(&start, 3) {
            let Some(plies) = game.score().plies() else {
                continue;
            };
            for limits in [plies, plies + 1].map(|depth| Limits::new().depth(depth)) {
                game.assert_perfect(&Exact::new().search(&game, &limits));
                // Guesses under a hash that it cannot trust leave alpha-beta less to vouch for.
                if game.key().is_none_or(Key::is_exact) {
                    game.assert_perfect(&AlphaBeta::new().search(&game, &limits));
                }
                checked += 1;
            }
        }
    }
    assert!(checked > 5_000, "{checked}");
}
