//! The plain solvers against the truth, and the fast ones against the plain.

use solvers::game_core::{Game, Score};
use solvers::{Exact, Limits, Strategy, monte_carlo_eval, textbook};

use crate::games::Ring;
use crate::graph::Graph;
use crate::positions::{NIM, TICTACTOE, first_positions};
use crate::random_graphs::random_graph;

#[test]
fn minimax_has_the_true_score_and_agrees_with_the_exact_solver() {
    let random: Vec<_> = (0..200).map(random_graph).collect();
    // It has no table, so it gets only the graphs with few lines of play.
    let is_small = |game: &&Graph| first_positions(game, 5_000).len() < 5_000;
    let random: Vec<_> = random.iter().filter(is_small).collect();
    assert!(random.len() > 40);
    for game in TICTACTOE.iter().chain(&*NIM).chain(random) {
        let (best_move, score) = textbook::minimax(game);
        assert_eq!(score, game.score(), "{game:?}");
        let achieved = best_move.map(|mv| game.score_of_move(mv));
        assert_eq!(achieved, game.outcome().is_none().then_some(score));
        let report = Exact::new().search(game, &Limits::new());
        assert_eq!(report.value.score(), Some(score));
    }
}

#[test]
fn monte_carlo_agrees_with_the_fast_one_from_both_seats() {
    // The empty board and each first move. No reply can win at once, so the fast one only samples.
    for game in &TICTACTOE[..10] {
        let (best_move, mean) = textbook::monte_carlo(game, 10_000, 1);
        let (fast_move, fast_mean) = monte_carlo_eval(game, 10_000, 1);
        let fast_mean = fast_mean * f64::from(game.turn().sign());
        assert!(
            (mean - fast_mean).abs() < 0.04,
            "{game:?}: {mean} against {fast_mean}"
        );
        // While the centre is free it is the one best move.
        assert!(best_move == fast_move || std::ptr::eq(game, &raw const TICTACTOE[5]));
    }
}

#[test]
fn finished_and_endless_games_have_an_answer() {
    let ring = Ring::endless(false);
    let won = Ring {
        goal: Some(0),
        ..ring
    };
    assert_eq!(textbook::minimax(&won), (None, Score::loss_in(0)));
    assert_eq!(textbook::monte_carlo(&won, 5, 1), (None, -1.0));
    assert_eq!(textbook::monte_carlo(&ring, 0, 1), (Some(49), 0.0));
}
