//! The levels: lawful, varied, repeatable, and never blind to the next move.

use std::collections::BTreeSet;

use solvers::game_core::{Game, Outcome, Player, Score};
use solvers::{Level, Limits, MAX_LEVEL, Request, Strategy};
use tictactoe::TicTacToe;

use crate::graph::{Graph, Keys};
use crate::positions::{after, small_positions};
use crate::random_graphs::random_graph;

/// Games with a heuristic and without, so that both searches are used.
fn games() -> Vec<Graph> {
    let mut games: Vec<_> = (0..150).map(random_graph).collect();
    for (index, game) in small_positions() {
        if index % 40 == 0 && index < 2_000 && game.outcome().is_none() {
            games.push(game.bare(Keys::Own));
        }
    }
    assert!(games.iter().any(|game| game.heuristic().is_none()));
    games
}

/// The moves and the result of a game of tic-tac-toe.
fn play(start: &Graph, levels: [u32; 2], seed: u64) -> (Vec<usize>, Outcome) {
    let mut players = levels.map(|level| Level::new(level).seed(seed));
    let mut game = start.clone();
    let mut moves = Vec::new();
    loop {
        let report = players[game.turn().index()].search(&game, &Limits::new());
        let Some(mv) = report.best_move else {
            return (moves, game.outcome().unwrap());
        };
        game.play(mv);
        moves.push(mv);
    }
}

fn tictactoe() -> Graph {
    let start = Graph::record("tic-tac-toe", &[TicTacToe::new()]).remove(0);
    start.bare(Keys::Own)
}

#[test]
fn every_level_keeps_the_law_of_reports_and_the_limits() {
    for (seed, game) in (0..).zip(games()) {
        // The two outside the range are clamped.
        for level in 0..=MAX_LEVEL + 1 {
            let mut player = Level::new(level).seed(seed);
            for (nodes, depth) in [(0, 9), (5, 9), (40, 0), (40, 2), (300, 99)] {
                let limits = Limits::new().nodes(nodes).depth(depth);
                let report = player.run(&game, Request::new(&limits).all_moves().whole_line());
                game.assert_honest(&report);
                assert!(report.nodes <= nodes && report.moves.len() == game.moves().count());
                assert!(player.search(&game, &limits).moves.is_empty());
            }
        }
    }
}

#[test]
fn a_win_in_one_is_taken_and_from_level_two_none_is_allowed() {
    let allows_win = |game: &Graph, mv| {
        let is_reply = after(game, &mv).turn() != game.turn();
        let score = game.score_of_move(mv);
        score == Score::loss_in(1) || is_reply && score == Score::loss_in(2)
    };
    let mut wins = 0;
    let mut threats = 0;
    for (seed, game) in (0..).zip(games()) {
        let can_win = game.score() == Score::win_in(1);
        let is_safe = game.score() > Score::loss_in(2);
        let can_err = is_safe && game.moves().any(|mv| allows_win(&game, mv));
        for level in 1..=3 {
            let report = Level::new(level).seed(seed).search(&game, &Limits::new());
            let mv = report.best_move.unwrap();
            if can_win {
                assert_eq!(game.score_of_move(mv), Score::win_in(1), "{game:?}");
                wins += 1;
            } else if can_err && level > 1 {
                assert!(!allows_win(&game, mv), "{game:?}");
                threats += 1;
            }
        }
    }
    assert!(wins > 50 && threats > 20, "{wins} {threats}");
}

#[test]
fn a_seed_gives_one_game_and_other_seeds_others() {
    let start = tictactoe();
    let mut different = BTreeSet::new();
    for seed in 0..20 {
        let game = play(&start, [2, 3], seed);
        assert_eq!(play(&start, [2, 3], seed), game);
        different.insert(game.0);
    }
    assert!(different.len() > 10, "{different:?}");
}

#[test]
fn the_top_level_beats_the_beginner_and_never_loses() {
    let start = tictactoe();
    let outcomes: Vec<_> = (0..10)
        .map(|seed| play(&start, [MAX_LEVEL, 1], seed).1)
        .collect();
    assert!(outcomes.contains(&Outcome::Win(Player::First)));
    assert!(!outcomes.contains(&Outcome::Win(Player::Second)));
}
