//! What both sides of a race share: the work, and how it is timed.

use std::fmt::Debug;
use std::time::Instant;

use connect4::Connect4;
use sample_games::{Othello, OthelloMove};
use solvers::game_core::Game;

/// The size of each side's transposition table.
pub const TABLE_BYTES: usize = 64 << 20;

/// One timed run of one side.
#[derive(Default)]
pub struct Run {
    pub seconds: f64,
    /// The peak memory, known only for a run in a process of its own, on Linux.
    pub peak_kib: Option<u64>,
    /// What both sides must agree on.
    pub answer: String,
}

impl Run {
    pub fn new(seconds: f64, answer: impl Debug) -> Self {
        Self {
            seconds,
            peak_kib: None,
            answer: format!("{answer:?}"),
        }
    }

    pub fn time<T: Debug>(work: impl FnOnce() -> T) -> Self {
        let began = Instant::now();
        let answer = work();
        Self::new(began.elapsed().as_secs_f64(), answer)
    }

    /// Prints the run with this process's peak memory, for the parent process to [`Self::parse`].
    pub fn print(&self) {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        println!(
            "{} {} {}",
            self.seconds,
            peak.unwrap_or("unknown"),
            self.answer
        );
    }

    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.trim().splitn(3, ' ');
        Some(Self {
            seconds: words.next()?.parse().ok()?,
            peak_kib: words.next()?.parse().ok(),
            answer: words.next()?.into(),
        })
    }
}

/// Adds up the runs of `search` on eight random openings.
pub fn search_openings<G: Shared>(start: G, search: impl Fn(G) -> Run) -> Run {
    let mut total = Run::default();
    for opening in 0..8 {
        let mut game = start;
        for ply in 0..G::OPENING_PLIES {
            game.play(solvers::random_move(&game, 100 * opening + ply).unwrap());
        }
        let run = search(game);
        total.seconds += run.seconds;
        total.answer += &run.answer;
    }
    total
}

/// A game that `minimax` and our alpha-beta search in the same way.
pub trait Shared:
    Game<Move: Copy + Send + Sync, Undo: Send> + Copy + Send + Sync + 'static
{
    const MOVES: u16;
    const OPENING_PLIES: u64;

    fn table_index(mv: Self::Move) -> u16;

    /// The moves, in a good fixed order. Both sides get the same one.
    fn ordered_moves(&self) -> impl Iterator<Item = Self::Move>;
}

impl Shared for Connect4 {
    const MOVES: u16 = 7;
    const OPENING_PLIES: u64 = 2;

    fn table_index(column: usize) -> u16 {
        column as u16
    }

    fn ordered_moves(&self) -> impl Iterator<Item = usize> {
        let open = self.moves().fold(0, |open, column| open | 1 << column);
        [3, 2, 4, 1, 5, 0, 6]
            .into_iter()
            .filter(move |column| open >> column & 1 == 1)
    }
}

impl Shared for Othello {
    const MOVES: u16 = 65;
    const OPENING_PLIES: u64 = 14;

    fn table_index(mv: OthelloMove) -> u16 {
        mv.cell().map_or(64, |(x, y)| 8 * y + x) as u16
    }

    fn ordered_moves(&self) -> impl Iterator<Item = OthelloMove> {
        self.moves()
    }
}
