//! Measurements of our own solvers, with the exact solver as the reference.

use std::time::Duration;

use arena::{Contestant, Match};
use connect4::{BOOK, Connect4};
use solvers::game_core::{Game, Player, Score};
use solvers::{AlphaBeta, Book, Exact, Limits, Mcts, MonteCarlo, Random, Strategy, random_move};

use crate::work::pons_score;

pub const ALL: &[(&str, fn())] = &[
    ("study-curve", curve),
    ("study-accuracy", accuracy),
    ("study-perfect", perfect),
    ("study-overrun", overrun),
    ("hard-positions", hard_positions),
];

type Maker = fn(u64) -> Box<dyn Strategy<Connect4>>;

const PLAYERS: [(&str, Maker); 3] = [
    ("monte-carlo", |seed| Box::new(MonteCarlo::new().seed(seed))),
    ("mcts", |seed| Box::new(Mcts::new().seed(seed))),
    ("alpha-beta", |_| Box::new(AlphaBeta::new())),
];

fn perfect_player() -> Exact<Connect4> {
    Exact::new().book(Book::from_bytes(&Connect4::new(), BOOK).unwrap())
}

/// Positions of 6 to 23 plies from weak play, where no win or loss is within 3 plies and some move
/// changes the result. Each comes with the moves that keep it.
fn puzzles(count: usize) -> Vec<(Connect4, Vec<usize>)> {
    let mut solver = perfect_player().outcome_only();
    let puzzle = |seed: u64| {
        let mut board = Connect4::new();
        for ply in 0..6 + seed % 18 {
            board.play(solvers::monte_carlo_eval(&board, 3, seed << 8 | ply).0?);
        }
        if board.outcome().is_some() || board.bounds().score().is_some() {
            return None;
        }
        let candidates = board.candidates().count();
        let report = solver.analyze(&board, &Limits::new());
        let good: Vec<_> = report
            .moves
            .iter()
            .filter(|(_, value)| value.outcome() == report.value.outcome())
            .map(|&(mv, _)| mv)
            .collect();
        let is_quick_win = report.value.bounds.lower() >= Score::win_in(3);
        (good.len() < candidates && !is_quick_win).then_some((board, good))
    };
    (0..).filter_map(puzzle).take(count).collect()
}

/// Prints how often a player keeps the true result, and its mean time.
fn grade(name: &str, make: Maker, limits: &Limits, puzzles: &[(Connect4, Vec<usize>)]) {
    let mut kept = 0;
    let mut time = Duration::ZERO;
    for (seed, (board, good)) in (0..).zip(puzzles) {
        let report = make(seed).search(board, limits);
        kept += usize::from(good.contains(&report.best_move.unwrap()));
        time += report.time;
    }
    time /= puzzles.len() as u32;
    println!(
        "{name}: {:.1}% of {} in {time:.2?} each",
        100.0 * kept as f64 / puzzles.len() as f64,
        puzzles.len()
    );
}

fn curve() {
    let puzzles = puzzles(1_000);
    for playouts in [20, 200, 2_000, 20_000, 200_000, 1_000_000] {
        grade(
            &format!("{playouts} playouts"),
            PLAYERS[0].1,
            &Limits::new().nodes(playouts),
            &puzzles,
        );
    }
}

fn accuracy() {
    let puzzles = puzzles(300);
    for (name, make) in PLAYERS {
        for time in [1, 10, 100].map(Duration::from_millis) {
            grade(
                &format!("{name} at {time:?}"),
                make,
                &Limits::new().time(time),
                &puzzles,
            );
        }
    }
}

fn perfect() {
    let early = (0..900).filter_map(|seed: u64| {
        let mut board = Connect4::new();
        for ply in 0..seed % 9 {
            board.play(random_move(&board, seed << 8 | ply)?);
        }
        Some(perfect_player().search(&board, &Limits::new()).time)
    });
    let early: Vec<_> = early.collect();
    println!(
        "up to 8 plies, with a best move: {:.2?} each",
        early.iter().sum::<Duration>() / early.len() as u32
    );

    let times = std::sync::Mutex::new(Vec::new());
    let timed = Contestant::new("minimax", |_| {
        let mut solver = perfect_player();
        let times = &times;
        crate::adapters::Picker(move |board: &Connect4| {
            let report = solver.search(board, &Limits::new());
            times.lock().unwrap().push(report.time);
            report.best_move
        })
    });
    let mcts = Contestant::new("mcts", PLAYERS[1].1).limits(Limits::new().nodes(20_000));
    for opponent in [
        mcts,
        Contestant::new("random", |seed| Random::new().seed(seed)),
    ] {
        let report = Match::new(Connect4::new())
            .games(400)
            .opening_plies(0)
            .play_in_parallel(&timed, &opponent, 2, |_| {});
        let wins_as_first = report
            .games
            .iter()
            .filter(|game| game.seat == Player::First && game.points() == 1.0)
            .count();
        let mut times = std::mem::take(&mut *times.lock().unwrap());
        times.sort();
        let slow = times.iter().filter(|time| time.as_millis() >= 500).count();
        println!(
            "{report}\n{wins_as_first} of 200 won as first; {slow} of {} moves took 0.5 s; \
             99% within {:.2?}; slowest {:.2?}\n",
            times.len(),
            times[times.len() * 99 / 100],
            times[times.len() - 1]
        );
    }
}

fn overrun() {
    let exact: (&str, Maker) = ("minimax", |_| Box::new(Exact::new()));
    for (name, make) in PLAYERS.into_iter().chain([exact]) {
        let limits = (1..=60).map(|step| Duration::from_micros(50 * step * step));
        let mut overruns: Vec<_> = limits
            .map(|time| {
                make(0)
                    .search(&Connect4::new(), &Limits::new().time(time))
                    .time
                    .saturating_sub(time)
            })
            .collect();
        overruns.sort();
        println!(
            "{name}: median {:.2?}, worst {:.2?}",
            overruns[30], overruns[59]
        );
    }
}

/// Prints 40 positions in the form of Pons's sets, for peers that run outside this repository. They
/// have 4 to 12 random stones, and perfect play lasts 28 plies more.
fn hard_positions() {
    let mut solver = perfect_player();
    let position = |seed: u64| {
        let mut board = Connect4::new();
        let mut moves = String::new();
        for ply in 0..4 + seed % 9 {
            let column = random_move(&board, seed << 8 | ply)?;
            board.play(column);
            moves += &(column + 1).to_string();
        }
        let value = solver.search(&board, &Limits::new()).value;
        let plies = value.score()?.plies().unwrap_or(42 - board.stones());
        (plies >= 28).then(|| format!("{moves} {}", pons_score(&board, value)))
    };
    for line in (9_000..).filter_map(position).take(40) {
        println!("{line}");
    }
}
