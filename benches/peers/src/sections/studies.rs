//! Our own solvers on Connect Four, with the exact solver as the reference.

use std::sync::Mutex;
use std::time::Duration;

use arena::{Contestant, Match};
use connect4::Connect4;
use solvers::game_core::{Game, Score};
use solvers::{AlphaBeta, Exact, Limits, Mcts, MonteCarlo, Random, Report, Request, Strategy};

use super::exact::perfect_player;
use crate::Fallible;
use crate::options::{Options, cores};
use crate::table::{Table, count, duration, proportion};

type Player = (&'static str, fn(u64) -> Box<dyn Strategy<Connect4>>);

const MONTE_CARLO: Player = ("Monte-Carlo", |seed| Box::new(MonteCarlo::new().seed(seed)));
const MCTS: Player = ("MCTS", |seed| Box::new(Mcts::new().seed(seed)));
const ALPHA_BETA: Player = ("Alpha-beta", |_| Box::new(AlphaBeta::new()));
const EXACT: Player = ("Exact", |_| Box::new(Exact::new()));
const RANDOM: Player = ("The random mover", |seed| {
    Box::new(Random::new().seed(seed))
});

/// How often a search's move keeps the game-theoretic result.
pub fn accuracy(options: &Options) -> Fallible<Table> {
    let puzzles = puzzles(options.size(500, 5));
    let mut table = Table::new(&[
        "Search",
        "Limit",
        "Positions",
        "Result kept (95% interval)",
        "Mean time",
    ]);
    let mut grade = |(name, make): Player, limit: String, limits: Limits| {
        let mut kept = 0;
        let mut time = Duration::ZERO;
        for (seed, (board, good)) in (0..).zip(&puzzles) {
            let report = make(seed).search(board, &limits);
            kept += usize::from(good.contains(&report.best_move.unwrap()));
            time += report.time;
        }
        let time = duration(time.as_secs_f64() / puzzles.len() as f64);
        table.row(&[
            &name,
            &limit,
            &puzzles.len(),
            &proportion(kept, puzzles.len()),
            &time,
        ]);
    };
    for playouts in [200, 2_000, 20_000, 200_000, 1_000_000] {
        let limit = format!("{} playouts", count(playouts));
        grade(MONTE_CARLO, limit, Limits::new().nodes(playouts));
    }
    for player in [MCTS, ALPHA_BETA] {
        for ms in [1, 10] {
            grade(
                player,
                format!("{ms} ms"),
                Limits::new().time(Duration::from_millis(ms)),
            );
        }
    }
    Ok(table)
}

/// Positions of 6 to 23 plies from weak play, where no win or loss is within 3 plies and some
/// safe-looking move changes the result. Each comes with the moves that keep it.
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

/// The results and the move times of perfect play with the opening book.
pub fn book(options: &Options) -> Fallible<Table> {
    let mut table = Table::new(&[
        "Opponent",
        "Games",
        "Won",
        "99% of moves within",
        "Slowest move",
    ]);
    for (name, make) in [MCTS, RANDOM] {
        let times = Mutex::new(Vec::new());
        let perfect = Contestant::new("perfect", |_| Timed(perfect_player(), &times));
        let opponent = Contestant::new(name, make).limits(Limits::new().nodes(20_000));
        let terms = Match::new(Connect4::new())
            .games(options.games(100))
            .seed(options.seed);
        let report = terms
            .opening_plies(0)
            .play_in_parallel(&perfect, &opponent, cores(), |_| {});
        let [typical, worst] = percentiles(&mut times.lock().unwrap(), [99, 100]);
        table.row(&[
            &name,
            &report.games_played(),
            &report.standing.wins(),
            &typical,
            &worst,
        ]);
    }
    Ok(table)
}

/// Records the time of each move.
struct Timed<'a>(Exact<Connect4>, &'a Mutex<Vec<Duration>>);

impl Strategy<Connect4> for Timed<'_> {
    fn run(&mut self, board: &Connect4, request: Request<'_, usize>) -> Report<usize> {
        let report = self.0.run(board, request);
        self.1.lock().unwrap().push(report.time);
        report
    }
}

/// How long after its time limit a search of the empty board returns.
pub fn overrun(options: &Options) -> Fallible<Table> {
    let mut table = Table::new(&["Search", "Runs", "Median overrun", "Worst"]);
    for (name, make) in [EXACT, ALPHA_BETA, MCTS, MONTE_CARLO] {
        let overrun = |step: u64| {
            let limit = Duration::from_micros(50 * step * step);
            let report = make(0).search(&Connect4::new(), &Limits::new().time(limit));
            report.time.saturating_sub(limit)
        };
        let mut overruns: Vec<_> = (1..=options.size(60, 10)).map(overrun).collect();
        let [median, worst] = percentiles(&mut overruns, [50, 100]);
        table.row(&[&name, &overruns.len(), &median, &worst]);
    }
    Ok(table)
}

fn percentiles(times: &mut [Duration], percents: [usize; 2]) -> [String; 2] {
    times.sort();
    percents.map(|it| duration(times[(times.len() * it).div_ceil(100) - 1].as_secs_f64()))
}
