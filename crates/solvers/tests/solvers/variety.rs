//! With a seed, the exact solver chooses among the best moves, and among no others.

use std::collections::BTreeSet;

use solvers::game_core::Game;
use solvers::{Exact, Limits, Request, Strategy};

use crate::graph::Keys;
use crate::random_graphs::random_graph;

#[test]
fn seeds_reach_every_best_move_and_no_other() {
    let limits = Limits::new();
    let mut with_a_choice = 0;
    for game in (0..200).map(random_graph) {
        if game.keys != Keys::Own {
            continue;
        }
        let mut played = BTreeSet::new();
        for seed in 0..10 * game.moves().count() as u64 {
            let request = || Request::new(&limits).all_moves().whole_line();
            let report = Exact::new().seed(seed).run(&game, request());
            game.assert_perfect(&report);
            played.extend(report.best_move);
            let mut quick = Exact::new().outcome_only().seed(seed);
            game.assert_keeps_outcome(&quick.run(&game, request()));
        }
        let is_best = |&mv: &usize| game.score_of_move(mv) == game.score();
        assert_eq!(played, game.moves().filter(is_best).collect(), "{game:?}");
        with_a_choice += usize::from(played.len() > 1);
    }
    assert!(with_a_choice > 20, "{with_a_choice}");
}

#[test]
fn a_seed_keeps_the_law_of_reports_at_any_node_limit() {
    for seed in 0..100 {
        let game = random_graph(seed);
        for nodes in 0..60 {
            let limits = Limits::new().nodes(nodes);
            let report = Exact::new().seed(seed).search(&game, &limits);
            game.assert_honest(&report);
            assert!(report.nodes <= nodes);
        }
    }
}
