//! The best few moves with their lines, and the order of values.

use sample_games::{Othello, Pig, PigMove};
use solvers::game_core::{Bounds, Game, Guess, MarginBounds, Player, Score};
use solvers::general::{self, Expectimax, GeneralStrategy};
use solvers::{
    AlphaBeta, Auto, Exact, Level, Limits, Mcts, MonteCarlo, Random, Strategy, Tablebase, Value,
};

use crate::graph::{Graph, Keys};
use crate::positions::after;
use crate::random_graphs::{random_cyclic_graph, random_graph};

/// The true scores of the `count` best moves.
fn best_scores(game: &Graph, count: usize) -> Vec<Option<Score>> {
    let mut scores: Vec<_> = game.moves().map(|mv| game.score_of_move(mv)).collect();
    scores.sort_unstable();
    scores.into_iter().rev().take(count).map(Some).collect()
}

#[track_caller]
fn assert_finds_best(solver: &mut dyn Strategy<Graph>, game: &Graph, count: usize) {
    let report = solver.best_moves(game, count, &Limits::new().nodes(u64::MAX));
    game.assert_honest(&report);
    let scores: Vec<_> = report.lines.iter().map(|it| it.value.score()).collect();
    assert_eq!(scores, best_scores(game, count), "{game:?}: {report:?}");
    assert!(report.moves.is_empty());
}

#[test]
fn the_best_few_moves_are_those_of_exhaustive_search() {
    for game in (0..300).map(random_graph).filter(|it| it.keys == Keys::Own) {
        for count in 1..=4 {
            assert_finds_best(&mut Exact::new(), &game, count);
            assert_finds_best(&mut AlphaBeta::new(), &game, count);
        }
        for line in Exact::new().best_moves(&game, 3, &Limits::new()).lines {
            let end = line
                .moves
                .iter()
                .fold(game.clone(), |it, mv| after(&it, mv));
            assert!(end.outcome().is_some(), "{game:?}: {line:?}");
        }
    }
    for game in (0..60).map(random_cyclic_graph) {
        if game.keys == Keys::Own && game.outcome().is_none() {
            assert_finds_best(&mut Exact::new(), &game, 3);
            assert_finds_best(&mut Tablebase::build(&game).unwrap(), &game, 3);
        }
    }
}

#[test]
fn every_strategy_gives_as_many_lines_as_were_asked_for() {
    for game in (0..40).map(random_graph) {
        let strategies: [&mut dyn Strategy<Graph>; 7] = [
            &mut Auto::new(),
            &mut Mcts::new(),
            &mut Exact::new(),
            &mut AlphaBeta::new(),
            &mut MonteCarlo::new(),
            &mut Random::new(),
            &mut Level::new(3),
        ];
        for strategy in strategies {
            for (count, nodes) in [(0, 50), (1, 0), (2, 0), (2, 50), (usize::MAX, 50)] {
                let report = strategy.best_moves(&game, count, &Limits::new().nodes(nodes));
                game.assert_honest(&report);
                assert_eq!(report.lines.len(), count.min(game.moves().count()));
                assert!(report.moves.is_empty());
            }
        }
    }
}

#[test]
fn alpha_beta_finds_the_best_few_for_less_than_every_value() {
    let mut game = Othello::new();
    for ply in 0..20 {
        let mv = game.moves().nth(ply % game.moves().count()).unwrap();
        game.play(mv);
    }
    let limits = Limits::new().depth(5);
    let mut all = AlphaBeta::new().analyze(&game, &limits);
    let few = AlphaBeta::new().best_moves(&game, 3, &limits);
    assert!(few.nodes < all.nodes, "{} {}", few.nodes, all.nodes);
    all.moves
        .sort_by_key(|&(_, value)| std::cmp::Reverse(value));
    for (line, (_, value)) in few.lines.iter().zip(&all.moves) {
        assert_eq!((line.moves.len(), line.value), (5, *value));
    }
}

#[test]
fn general_searches_rank_moves_by_the_movers_payoff() {
    let strategies: [&mut dyn GeneralStrategy<Pig>; 2] =
        [&mut Expectimax::new(), &mut general::Mcts::new()];
    for strategy in strategies {
        let limits = Limits::new().nodes(5_000);
        let report = strategy.best_moves(&Pig::new(2, 10).unwrap(), 2, &limits);
        let lines = report.unwrap().lines;
        assert_eq!(lines[0].moves, [PigMove::Roll]);
        assert_eq!(lines[1].moves, [PigMove::Hold]);
        assert!(lines[0].value[0] > lines[1].value[0]);
    }
}

#[test]
fn proofs_and_guesses_sort_together_and_give_a_number() {
    let proven = |score| Value::new(Player::First, Bounds::exact(score));
    let guessed = |bounds, points| Value::new(Player::First, bounds).with_guess(Guess::new(points));
    let by_margin = |points| Value::of_margin(Player::First, MarginBounds::exact(points));
    let rising = [
        (proven(Score::loss_in(2)), -1.0),
        (proven(Score::loss_in(8)), -1.0),
        (by_margin(-7), -1.0),
        (by_margin(-1), -1.0),
        (guessed(Bounds::UNKNOWN, -10_000), -1.0),
        (guessed(Bounds::at_most(Score::DRAW), 5_000), 0.0),
        (proven(Score::DRAW), 0.0),
        (guessed(Bounds::at_least(Score::DRAW), -5_000), 0.0),
        (guessed(Bounds::UNKNOWN, 1), 0.0001),
        (guessed(Bounds::UNKNOWN, 10_000), 1.0),
        (by_margin(1), 1.0),
        (by_margin(7), 1.0),
        (proven(Score::win_in(9)), 1.0),
        (proven(Score::win_in(1)), 1.0),
    ];
    assert!(rising.is_sorted_by(|a, b| a.0 < b.0));
    for (value, expected) in rising {
        assert_eq!(value.expected(), Some(expected));
    }
    assert_eq!(Value::new(Player::First, Bounds::UNKNOWN).expected(), None);
    assert_eq!(
        guessed(Bounds::UNKNOWN, -12).to_string(),
        "about even, at -0.0012 for the first player"
    );
}
