//! The faults that users report of game-playing software, tried on every strategy alike.

use std::time::Duration;

use connect4::Connect4;
use sample_games::{Kalah, Nim, Othello};
use solvers::game_core::{Game, Guess, Player, Score};
use solvers::{
    AlphaBeta, Exact, Limits, Mcts, MonteCarlo, Random, Report, Request, SEARCH_PLY_LIMIT,
    StopHandle, Strategy,
};
use tictactoe::TicTacToe;

use crate::games::{Numbers, Ring};
use crate::graph::Graph;
use crate::positions::{
    KALAH, NIM, TICTACTOE, after, first_positions, random_positions, small_games,
};

pub fn searches<G: Game + 'static>(seed: u64) -> Vec<Box<dyn Strategy<G>>> {
    vec![
        Box::new(Exact::new()),
        Box::new(AlphaBeta::new().seed(seed)),
        Box::new(Mcts::new().seed(seed)),
        Box::new(MonteCarlo::new().seed(seed)),
    ]
}

/// The searches on one thread, then on two, and last the random mover.
pub fn every_strategy<G>() -> Vec<Box<dyn Strategy<G>>>
where
    G: Game<Move: Send, Undo: Send> + Send + 'static,
{
    let mut all = searches(0);
    all.push(Box::new(Exact::new().threads(2)));
    all.push(Box::new(AlphaBeta::new().threads(2)));
    all.push(Box::new(Mcts::new().threads(2)));
    all.push(Box::new(MonteCarlo::new().threads(2)));
    all.push(Box::new(Random::new()));
    all
}

#[test]
fn a_finished_game_has_no_move_and_its_true_value() {
    let full_board = "211131416572345677654327654322345677654321";
    let boards = ["xox/xoo/oxx", "xxx/oo./..."].map(|text| text.parse::<TicTacToe>().unwrap());
    let games = [
        Graph::record(
            "a win on the last cell",
            &[full_board.parse::<Connect4>().unwrap()],
        ),
        Graph::record("a draw and a win", &boards),
        Graph::record("a win for the mover", &[Nim::misere(&[0])]),
    ];
    for game in games.concat() {
        for mut strategy in every_strategy() {
            let report = strategy.analyze(&game, &Limits::new());
            assert_eq!(report.value.outcome(), game.outcome());
            assert!(report.best_move.is_none() && report.nodes == 0 && report.moves.is_empty());
        }
    }
}

#[test]
fn any_budget_gives_a_legal_move_and_zero_is_not_unlimited() {
    fn check<G: Game<Move: Send, Undo: Send> + Send + 'static>(game: &G) {
        let stopped = StopHandle::new();
        stopped.stop();
        for limits in [
            Limits::new().time(Duration::ZERO),
            Limits::new().nodes(0),
            Limits::new().nodes(1),
            Limits::new().depth(0).nodes(9),
            Limits::new().stop(&stopped),
            Limits::until(&stopped),
        ] {
            let max_nodes = limits.max_nodes().unwrap_or(0).min(9);
            for mut strategy in every_strategy() {
                let report = strategy.analyze(game, &limits);
                assert!(game.is_legal(report.best_move.as_ref().unwrap()));
                assert!(report.nodes <= max_nodes, "{limits:?}: {report:?}");
                assert!(report.moves.into_iter().map(|(mv, _)| mv).eq(game.moves()));
            }
        }
        for mut strategy in every_strategy() {
            let report = strategy.search(game, &Limits::new().depth(0));
            assert!(game.is_legal(&report.best_move.unwrap()));
        }
    }
    check(&Connect4::new());
    check(&"44455554221".parse::<Connect4>().unwrap());
    check(&Othello::new());
}

#[test]
fn no_claim_is_false_and_no_sign_flips() {
    for positions in small_games() {
        for mut strategy in every_strategy() {
            for game in positions.iter().step_by(positions.len() / 100) {
                game.assert_honest(&strategy.analyze(game, &Limits::new().nodes(300)));
            }
        }
    }
}

#[test]
fn wins_blocks_and_only_moves_are_found_from_both_seats() {
    let kalah = KALAH.iter().flat_map(|game| first_positions(game, 30));
    let kalah: Vec<_> = kalah.collect();
    for positions in [&*TICTACTOE, &*NIM, &kalah] {
        let mut seats = [0; 2];
        for (seed, game) in (0..).zip(positions) {
            let scores: Vec<_> = game.moves().map(|mv| game.score_of_move(mv)).collect();
            let survivors = scores.iter().filter(|&&it| it > Score::loss_in(2)).count();
            let has_only_move = survivors == 1 && game.score() >= Score::DRAW;
            if scores.len() < 2 || !has_only_move && !scores.contains(&Score::win_in(1)) {
                continue;
            }
            seats[game.turn().index()] += 1;
            for mut strategy in searches(seed) {
                let report = strategy.search(game, &Limits::new().nodes(3_000));
                let achieved = scores[report.best_move.unwrap()];
                assert_eq!(achieved, game.score(), "{game:?}: {report:?}");
            }
        }
        assert!(seats.iter().all(|&count| count > 0));
    }
}

#[test]
fn every_search_beats_the_random_mover_from_both_seats() {
    fn check<G: Game>(start: &G, strategies: fn() -> [Box<dyn Strategy<G>>; 3]) {
        for seat in [Player::First, Player::Second] {
            for mut strategy in strategies() {
                let mut game = start.clone();
                let mut random = Random::new();
                while game.outcome().is_none() {
                    let player = if game.turn() == seat {
                        &mut *strategy
                    } else {
                        &mut random
                    };
                    let report = player.search(&game, &Limits::new().nodes(2_000));
                    game = after(&game, &report.best_move.unwrap());
                }
                assert_eq!(game.winner(), Some(seat));
            }
        }
    }
    fn guessers<G: Game + 'static>() -> [Box<dyn Strategy<G>>; 3] {
        [
            Box::new(AlphaBeta::new().seed(1)),
            Box::new(Mcts::new().seed(1)),
            Box::new(MonteCarlo::new().seed(1)),
        ]
    }
    check(&Connect4::new(), guessers);
    check(&Kalah::new(), guessers);
    check(&Othello::new(), guessers);
}

#[test]
fn a_seeded_run_repeats() {
    for game in random_positions(&Connect4::new(), 3, |board| board.stones() == 3) {
        let timeless = |mut strategy: Box<dyn Strategy<_>>| {
            let mut report = strategy.analyze(&game, &Limits::new().nodes(20_000));
            report.time = Duration::ZERO;
            report
        };
        let run = || searches(7).into_iter().map(timeless).collect::<Vec<_>>();
        assert_eq!(run(), run());
    }
}

#[test]
fn progress_is_reported_and_a_handle_stops_the_search() {
    let game = Othello::new();
    for mut strategy in every_strategy().into_iter().take(8) {
        let handle = StopHandle::new();
        let limits = Limits::until(&handle);
        let mut reports = Vec::new();
        let mut on_progress = |so_far: &Report<_>| {
            reports.push(so_far.clone());
            handle.stop();
        };
        let report = strategy.run(&game, Request::new(&limits).on_progress(&mut on_progress));
        assert!(game.is_legal(&reports[0].best_move.unwrap()));
        assert!(reports[0].nodes > 0 && report.nodes > 0);
    }
}

#[test]
fn endless_games_neither_hang_nor_overflow_the_stack() {
    for ring in [false, true].map(Ring::endless) {
        for mut strategy in searches(0) {
            let report = strategy.search(&ring, &Limits::new().time(Duration::from_millis(100)));
            let may_be_drawn = ring.has_key && report.value.score() == Some(Score::DRAW);
            assert!(report.best_move.is_some() && (may_be_drawn || !report.value.is_proven()));
        }
        let mut flat = AlphaBeta::with_evaluator(|_: &Ring| Guess::EVEN);
        let report = flat.search(&ring, &Limits::new().nodes(2_000_000));
        assert!(report.depth <= SEARCH_PLY_LIMIT && !report.value.is_proven());
    }
}

#[test]
fn hundreds_of_moves_that_cannot_cross_threads_are_fine() {
    // The first player wins with 298, or if the second fails to name the same number.
    let game = Numbers::new(300, |named| match *named {
        [298, _] => Some(Player::First),
        [first, second] if first == second => Some(Player::Second),
        [_, _] => Some(Player::First),
        _ => None,
    });
    for mut strategy in searches(0) {
        let report = strategy.search(&game, &Limits::new().nodes(400_000));
        assert_eq!(report.best_move.unwrap().0, 298);
    }
}
