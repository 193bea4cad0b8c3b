//! One side of one race, in a process of its own. It prints its seconds, peak memory and answer.

use std::hint::black_box;
use std::marker::PhantomData;
use std::time::Instant;

use board_game::board::Board as _;
use board_game::games::connect4::Connect4 as PeerConnect4;
use connect4::Connect4;
use minimax::Strategy as _;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use sample_games::Othello;
use solvers::game_core::{Game, Score};
use solvers::{AlphaBeta, Book, Exact, Limits, Mcts, MonteCarlo, Strategy, Value};

use crate::adapters::{ForMinimax, Plain, Shared, minimax_options};

const TABLE_BYTES: usize = 64 << 20;
const PLAYOUTS: u32 = 7_000_000;
const TICTACTOE_SOLVES: usize = 1_000;

pub fn run(job: &[String]) {
    let job: Vec<&str> = job.iter().map(String::as_str).collect();
    let number = |text: &str| text.parse::<u64>().expect("a number");
    let mut rng = SmallRng::seed_from_u64(1);
    let (seconds, answer) = match job[..] {
        ["ours", "playouts", "1"] => {
            timed(|| _ = black_box(solvers::monte_carlo_eval(&Connect4::new(), PLAYOUTS / 7, 1)))
        }
        ["ours", "playouts", "2"] => timed(|| {
            _ = black_box(
                MonteCarlo::new()
                    .iterations(PLAYOUTS / 7)
                    .threads(2)
                    .search(&Connect4::new(), &Limits::new()),
            )
        }),
        ["peer", "playouts"] => timed(|| {
            for game in 0..PLAYOUTS {
                let mut board = PeerConnect4::default()
                    .clone_and_play((game % 7) as u8)
                    .unwrap();
                while board.play_random_available_move(&mut rng).is_ok() {}
                black_box(board.outcome());
            }
        }),
        ["ours", "tictactoe"] => timed(|| {
            (0..TICTACTOE_SOLVES)
                .all(|_| solvers::minimax(black_box(&tictactoe::TicTacToe::new())).1 == 0)
        }),
        ["peer", "tictactoe"] => timed(|| {
            let board = board_game::games::ttt::TTTBoard::default();
            (0..TICTACTOE_SOLVES).all(|_| {
                board_game::ai::solver::solve(black_box(&board), 9, &mut rng)
                    .value
                    .to_i32()
                    == 0
            })
        }),
        ["ours", "mcts", simulations, threads] => timed(|| {
            let report = Mcts::new()
                .threads(number(threads) as usize)
                .search(&Connect4::new(), &Limits::new().nodes(number(simulations)));
            assert_eq!(report.nodes, number(simulations));
        }),
        ["peer", "mcts", simulations] => timed(|| {
            _ = black_box(board_game::ai::mcts::mcts_build_tree(
                &PeerConnect4::default(),
                number(simulations),
                2.0,
                &mut rng,
            ))
        }),
        [side, "alpha-beta", "connect4", depth, setting] => {
            alpha_beta(side, Connect4::new(), number(depth), number(setting))
        }
        [side, "alpha-beta", "othello", depth, setting] => {
            alpha_beta(side, Othello::new(), number(depth), number(setting))
        }
        [side, "exact", path, count, mode] => {
            let text = if path == "start" {
                " 1".into()
            } else {
                std::fs::read_to_string(path).expect("a file of positions")
            };
            let lines = text
                .lines()
                .take(number(count) as usize)
                .filter_map(|line| line.split_once(' '));
            let cases: Vec<_> = lines
                .map(|(moves, score)| (moves, score.parse().expect("a score")))
                .collect();
            timed(|| {
                if side == "ours" {
                    our_exact(&cases, mode)
                } else {
                    peer_exact(&cases, mode)
                }
            })
        }
        _ => panic!("no such job: {job:?}"),
    };
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{seconds} {} {answer}", peak.unwrap_or("0"));
}

fn timed<T: std::fmt::Debug>(work: impl FnOnce() -> T) -> (f64, String) {
    let began = Instant::now();
    let answer = work();
    (began.elapsed().as_secs_f64(), format!("{answer:?}"))
}

/// Searches eight random openings, each with a fresh table that is set up off the clock. `setting`
/// is our threads, or the peer's options.
fn alpha_beta<G: Shared>(side: &str, start: G, depth: u64, setting: u64) -> (f64, String) {
    let mut seconds = 0.0;
    let mut values = String::new();
    for opening in 0..8 {
        let mut game = start;
        for ply in 0..if G::MOVES < 10 { 2 } else { 14 } {
            game.play(solvers::random_move(&game, 100 * opening + ply).unwrap());
        }
        let (time, value) = if side == "ours" {
            let mut solver = AlphaBeta::new()
                .table_bytes(TABLE_BYTES)
                .unwrap()
                .threads(setting as usize);
            timed(|| {
                solver
                    .search(&Plain(game), &Limits::new().depth(depth as u32))
                    .value
                    .guess
                    .map(|guess| guess.points())
            })
        } else {
            let mut solver = minimax::IterativeSearch::new(
                ForMinimax(PhantomData),
                minimax_options(setting as u32, TABLE_BYTES),
            );
            solver.set_max_depth(depth as u8);
            timed(|| {
                solver
                    .choose_move(&game)
                    .map(|_| i32::from(solver.root_value()))
                    .filter(|value| value.abs() <= 10_000)
            })
        };
        seconds += time;
        values += &value;
    }
    (seconds, values)
}

/// Whether every score matches.
fn our_exact(cases: &[(&str, i32)], mode: &str) -> bool {
    // The shortest sets are over before a whole table could be set up, so they let it grow, as it
    // does by default.
    let solver = if mode == "growing" {
        Exact::new()
    } else {
        Exact::new().table_bytes(TABLE_BYTES).unwrap()
    };
    let mut solver = match mode {
        "book" => solver.book(Book::from_bytes(&Connect4::new(), connect4::BOOK).unwrap()),
        "outcome" => solver.outcome_only(),
        "threads" => solver.threads(2),
        _ => solver,
    };
    cases.iter().all(|&(moves, expected)| {
        let board: Connect4 = moves.parse().unwrap();
        let value = solver.search(&board, &Limits::new()).value;
        if mode == "outcome" {
            mover_sign(&board, value) == expected.signum()
        } else {
            pons_score(&board, value) == expected
        }
    })
}

fn mover_sign(board: &Connect4, value: Value) -> i32 {
    i32::from(value.outcome().unwrap().value() * board.turn().sign())
}

/// One more than the stones that the winner has left, and negative if the mover loses.
pub fn pons_score(board: &Connect4, value: Value) -> i32 {
    let plies = value.score().and_then(Score::plies);
    mover_sign(board, value) * plies.map_or(0, |plies| (44 - board.stones() - plies) as i32 / 2)
}

fn peer_exact(cases: &[(&str, i32)], mode: &str) -> bool {
    use connect_four_ai::{Position, Solver};
    let mut solver = if mode == "book" {
        Solver::new()
    } else {
        Solver::empty()
    };
    cases.iter().all(|&(moves, expected)| {
        i32::from(solver.solve(&Position::from_moves(moves).unwrap())) == expected
    })
}
