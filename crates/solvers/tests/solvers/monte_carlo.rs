use connect4::Connect4;
use solvers::game_core::{Game, Outcome, PlayError, Player};
use solvers::{
    Limits, MonteCarlo, Strategy, best_move_monte_carlo, monte_carlo_eval, monte_carlo_score_move,
    random_move, random_playout,
};
use tictactoe::TicTacToe;

use crate::games::Ring;
use crate::graph::Graph;
use crate::positions::{after, random_positions};

/// The exact chance of `outcome` under random play.
fn chance<G: Game>(game: &G, outcome: Outcome) -> f64 {
    match game.outcome() {
        Some(reached) => (reached == outcome).into(),
        None => {
            game.moves()
                .map(|mv| chance(&after(game, &mv), outcome))
                .sum::<f64>()
                / game.moves().count() as f64
        }
    }
}

fn assert_near(count: usize, trials: u64, chance: f64) {
    let expected = trials as f64 * chance;
    assert!(
        (count as f64 - expected).abs() < 4.5 * (expected * (1.0 - chance)).sqrt(),
        "{count} against {expected}"
    );
}

#[test]
fn playouts_meet_the_exact_chances() {
    let outcomes: Vec<_> = (0..200_000)
        .map(|seed| random_playout(&TicTacToe::new(), seed))
        .collect();
    for (outcome, published) in [
        (Outcome::Win(Player::First), 737.0 / 1260.0),
        (Outcome::Win(Player::Second), 121.0 / 420.0),
        (Outcome::Draw, 8.0 / 63.0),
    ] {
        assert!((chance(&TicTacToe::new(), outcome) - published).abs() < 1e-12);
        assert_near(
            outcomes.iter().filter(|&&seen| seen == outcome).count(),
            200_000,
            published,
        );
    }
}

#[test]
fn random_moves_are_uniform() {
    let moves: Vec<_> = (0..70_000)
        .map(|seed| random_move(&Connect4::new(), seed))
        .collect();
    for column in 0..7 {
        assert_near(
            moves.iter().filter(|&&mv| mv == Some(column)).count(),
            70_000,
            1.0 / 7.0,
        );
    }
}

#[test]
fn a_score_is_the_mean_of_playouts_with_or_without_the_hint() {
    let board: connect4::Board<4, 4> = "2233144".parse().unwrap();
    let child = after(&board, &1);
    let exact =
        chance(&child, Outcome::Win(Player::First)) - chance(&child, Outcome::Win(Player::Second));
    let scores = [
        monte_carlo_score_move(&board, 1, 200_000, 1),
        monte_carlo_score_move(&Graph::record("4x4", &[board])[0], 1, 200_000, 1),
    ];
    assert!(
        scores
            .iter()
            .all(|score| (score.clone().unwrap() - exact).abs() < 0.01),
        "{scores:?} against {exact}"
    );
}

#[test]
fn scores_are_absolute_and_never_nan() {
    let board: TicTacToe = "xx./oo./...:o".parse().unwrap();
    assert_eq!(monte_carlo_score_move(&board, (2, 1), 0, 1), Ok(-1.0));
    assert_eq!(monte_carlo_score_move(&board, (2, 2), 0, 1), Ok(0.0));
    assert_eq!(
        monte_carlo_score_move(&board, (0, 0), 9, 1),
        Err(PlayError::Taken("cell a1".into()))
    );
    assert_eq!(monte_carlo_eval(&board, 0, 1), (Some((2, 1)), -1.0));
    assert_eq!(
        monte_carlo_eval(&after(&board, &(2, 1)), 9, 1),
        (None, -1.0)
    );
    assert_eq!(
        monte_carlo_eval(&"xox/xoo/oxx".parse::<TicTacToe>().unwrap(), 9, 1),
        (None, 0.0)
    );
    let (mv, score) = monte_carlo_eval(&"4".parse::<Connect4>().unwrap(), 5_000, 3);
    assert_eq!(
        monte_carlo_score_move(&"4".parse::<Connect4>().unwrap(), mv.unwrap(), 5_000, 3),
        Ok(score)
    );
}

#[test]
fn the_default_takes_a_win_and_allows_none() {
    let can_win = |board: &Connect4| {
        board
            .moves()
            .any(|column| after(board, &column).winner().is_some())
    };
    for stones in [11, 12, 25, 26] {
        for board in random_positions(&Connect4::new(), 10, |board| board.stones() == stones) {
            let child = after(&board, &best_move_monte_carlo(&board).unwrap());
            assert_eq!(child.winner().is_some(), can_win(&board), "{board}");
            assert!(
                !can_win(&child) || board.moves().all(|column| can_win(&after(&board, &column))),
                "{board}"
            );
        }
    }
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    fn check<G: Game + Send>(game: &G, iterations: u32) {
        let run = |seed, threads| {
            MonteCarlo::new()
                .iterations(iterations)
                .seed(seed)
                .threads(threads)
                .analyze(game, &Limits::new())
        };
        assert_eq!(
            run(1, 1).nodes,
            u64::from(iterations) * game.moves().count() as u64
        );
        assert_eq!(
            [run(1, 2).moves, run(1, 5).moves],
            [run(1, 1).moves, run(1, 1).moves]
        );
        assert_ne!(run(1, 1).moves, run(2, 1).moves);
    }
    check(&Connect4::new(), 50_000);
    check(&sample_games::Kalah::new(), 1_000);
}

#[test]
fn an_endless_playout_is_a_draw() {
    assert_eq!(random_playout(&Ring::endless(false), 1), Outcome::Draw);
}
