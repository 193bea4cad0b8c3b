//! The faults that users report of game-playing software, tried on every strategy alike.

use std::time::Duration;

use connect4::Connect4;
use sample_games::{Kalah, Nim, Othello};
use solvers::game_core::{Game, Player, Score};
use solvers::{
    AlphaBeta, Exact, Limits, Mcts, MonteCarlo, Random, Report, Request, StopHandle, Strategy,
};
use tictactoe::TicTacToe;

use crate::games::{Keys, Partial, Ring, Wide};
use crate::oracle::{
    Oracle, Small, after, every_position, kalah_endgames, nim_positions, on_small_games,
    random_positions, tictactoe_positions,
};

fn searches<G: Game + 'static>(seed: u64) -> Vec<Box<dyn Strategy<G>>> {
    vec![
        Box::new(Exact::new()),
        Box::new(AlphaBeta::new().seed(seed)),
        Box::new(Mcts::new().seed(seed)),
        Box::new(MonteCarlo::new().seed(seed)),
    ]
}

/// The searches on one thread and on two, and the random mover.
fn every_strategy<G: Small>() -> Vec<Box<dyn Strategy<G>>> {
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
    fn check<G: Small>(game: &G) {
        for mut strategy in every_strategy() {
            let report = strategy.analyze(game, &Limits::new());
            assert_eq!(
                (
                    report.best_move,
                    report.value.outcome(),
                    report.nodes,
                    report.moves
                ),
                (None, game.outcome(), 0, vec![])
            );
        }
    }
    check(
        &"211131416572345677654327654322345677654321"
            .parse::<Connect4>()
            .unwrap(),
    );
    check(&"xox/xoo/oxx".parse::<TicTacToe>().unwrap());
    check(&"xxx/oo./...".parse::<TicTacToe>().unwrap());
    check(&Nim::misere(&[0]));
}

#[test]
fn any_budget_gives_a_legal_move_and_zero_is_not_unlimited() {
    fn check<G: Small>(game: &G) {
        let stopped = StopHandle::new();
        stopped.stop();
        let new = Limits::new;
        for limits in [
            new().time(Duration::ZERO),
            new().nodes(0),
            new().nodes(1),
            new().depth(0).nodes(9),
            new().stop(&stopped),
            Limits::until(&stopped),
        ] {
            for mut strategy in every_strategy() {
                let report = strategy.analyze(game, &limits);
                assert!(
                    game.is_legal(report.best_move.as_ref().unwrap())
                        && report.nodes <= limits.max_nodes().unwrap_or(0).min(9),
                    "{limits:?}: {report:?}"
                );
                assert!(
                    report
                        .moves
                        .iter()
                        .map(|(mv, _)| mv.clone())
                        .eq(game.moves())
                );
            }
        }
        for mut strategy in every_strategy() {
            assert!(game.is_legal(&strategy.search(game, &new().depth(0)).best_move.unwrap()));
        }
    }
    check(&Connect4::new());
    check(&"44455554221".parse::<Connect4>().unwrap());
    check(&Othello::new());
}

#[test]
fn no_claim_is_false_and_no_sign_flips() {
    fn check<G: Small>(positions: &[G]) {
        let mut oracle = Oracle::new();
        for mut strategy in every_strategy() {
            for game in positions.iter().step_by(positions.len() / 100) {
                oracle.assert_honest(game, &strategy.analyze(game, &Limits::new().nodes(300)));
            }
        }
    }
    on_small_games!(check);
}

#[test]
fn wins_blocks_and_only_moves_are_found_from_both_seats() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, mut seats) = (Oracle::new(), [0; 2]);
        for (seed, game) in (0..)
            .zip(positions)
            .filter(|(_, game)| game.outcome().is_none())
        {
            let scores: Vec<_> = game
                .moves()
                .map(|mv| oracle.score_of_move(game, &mv))
                .collect();
            let survivors = scores
                .iter()
                .filter(|&&score| score > Score::loss_in(2))
                .count();
            if scores.len() > 1
                && (scores.contains(&Score::win_in(1))
                    || survivors == 1 && oracle.score(game) >= Score::DRAW)
            {
                seats[game.turn().index()] += 1;
                for mut strategy in searches(seed) {
                    let mv = strategy
                        .search(game, &Limits::new().nodes(3_000))
                        .best_move
                        .unwrap();
                    assert_eq!(
                        oracle.score_of_move(game, &mv),
                        oracle.score(game),
                        "{game:?}: {mv:?}"
                    );
                }
            }
        }
        assert!(seats.iter().all(|&count| count > 0));
    }
    check(&tictactoe_positions());
    check(&nim_positions());
    check(
        &kalah_endgames()
            .into_iter()
            .flat_map(|game| every_position(game).into_iter().take(30))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn every_search_beats_the_random_mover_from_both_seats() {
    fn check<G: Small>(start: &G) {
        for seat in [Player::First, Player::Second] {
            for mut strategy in searches(1).into_iter().skip(1) {
                let (mut game, mut random) = (start.clone(), Random::new());
                while game.outcome().is_none() {
                    let player = if game.turn() == seat {
                        &mut *strategy
                    } else {
                        &mut random
                    };
                    game = after(
                        &game,
                        &player
                            .search(&game, &Limits::new().nodes(2_000))
                            .best_move
                            .unwrap(),
                    );
                }
                assert_eq!(game.winner(), Some(seat));
            }
        }
    }
    check(&Connect4::new());
    check(&Kalah::new());
    check(&Othello::new());
}

#[test]
fn a_seeded_run_repeats() {
    for game in random_positions(&Connect4::new(), 3, |board| board.stones() == 3) {
        let game = Partial::bare(game, Keys::Own);
        let run = || {
            let timeless = |mut strategy: Box<dyn Strategy<_>>| {
                let mut report = strategy.analyze(&game, &Limits::new().nodes(20_000));
                report.time = Duration::ZERO;
                report
            };
            searches(7).into_iter().map(timeless).collect::<Vec<_>>()
        };
        assert_eq!(run(), run());
    }
}

#[test]
fn progress_is_reported_and_a_handle_stops_the_search() {
    for mut strategy in every_strategy().into_iter().take(8) {
        let (game, handle, mut reports) = (Othello::new(), StopHandle::new(), Vec::new());
        let mut on_progress = |so_far: &Report<_>| {
            reports.push(so_far.clone());
            handle.stop();
        };
        let report = strategy.run(
            &game,
            Request::new(&Limits::until(&handle)).on_progress(&mut on_progress),
        );
        assert!(
            game.is_legal(&reports[0].best_move.unwrap())
                && reports[0].nodes > 0
                && report.nodes > 0
        );
    }
}

#[test]
fn endless_games_neither_hang_nor_overflow_the_stack() {
    for has_key in [false, true] {
        let ring = Ring {
            plies: 0,
            cell: 0,
            goal: None,
            has_key,
        };
        for mut strategy in searches(0) {
            let report = strategy.search(&ring, &Limits::new().time(Duration::from_millis(200)));
            assert!(report.best_move.is_some() && !report.value.is_proven());
        }
        let flat = AlphaBeta::with_evaluator(|_: &Ring| solvers::game_core::Guess::EVEN)
            .search(&ring, &Limits::new().nodes(5_000_000));
        assert!(flat.depth <= solvers::SEARCH_PLY_LIMIT && !flat.value.is_proven());
    }
}

#[test]
fn hundreds_of_moves_that_cannot_cross_threads_are_fine() {
    let game = Wide {
        width: 300,
        named: Vec::new(),
    };
    for mut strategy in searches(0) {
        assert_eq!(
            strategy
                .search(&game, &Limits::new().nodes(400_000))
                .best_move,
            Some(298.into())
        );
    }
}
