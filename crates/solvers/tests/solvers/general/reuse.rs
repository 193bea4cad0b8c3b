//! A solver that is used again on a variant of the game, whose positions have the same keys.

use solvers::Limits;
use solvers::general::{Expectimax, GeneralStrategy, Mcts, SearchError};

use super::graph::{Graph, Node};

#[test]
fn a_stored_result_that_is_impossible_is_an_error_and_is_forgotten() {
    let game = |root, last: f64| {
        let ends = [0.2, 0.4, last].map(|payoff| Node::over(&[payoff]));
        Graph::new(1, [&[root][..], &ends].concat())
    };
    let first = game(Node::choice(0, &[1, 2, 3]), 0.6);
    for (variant, best_move, payoff) in [
        (game(Node::choice(0, &[1, 2]), 0.6), Some(1), 0.4),
        (game(Node::choice(0, &[1, 2, 3]), 0.1), Some(1), 0.4),
        (game(Node::choice(0, &[3, 2, 1]), 0.6), Some(0), 0.6),
        (game(Node::chance(&[(1, 1), (2, 1)]), 0.6), None, 0.3),
    ] {
        let solvers: [Box<dyn GeneralStrategy<Graph>>; 2] =
            [Box::new(Expectimax::new()), Box::new(Mcts::new())];
        for mut solver in solvers {
            let mut search = |game| solver.search(game, &Limits::new());
            assert_eq!(search(&first).unwrap().best_move, Some(2));
            assert_eq!(search(&variant), Err(SearchError::KeyClash));
            let report = search(&variant).unwrap();
            assert_eq!(report.best_move, best_move);
            assert!((report.value[0] - payoff).abs() < 1e-6);
        }
    }
}
