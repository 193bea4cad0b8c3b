//! Runs the searches in turn, and writes their `info` and `bestmove` lines.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use game_core::Key;
use game_core::general::{GeneralNotation, write_moves};
use game_host::erased::{AnyAi, AnyGame, AnyMove, AnyReport};
use game_host::{Error, PlayerSpec};
use game_play::{Ai, Situation, Verdict};
use solvers::{Limits, Request, StopHandle};

use super::{complain, say};

/// The `cp` of a proven win whose distance is unknown. A guess is at most 10,000.
const WIN_POINTS: i32 = 20_000;

pub enum Job {
    /// A fresh player takes over, and knows nothing of earlier searches.
    Seat(Box<PlayerSpec>),
    Search(Search),
}

pub struct Search {
    pub position: AnyGame,
    /// The keys of the earlier positions.
    pub history: Vec<Key>,
    pub limits: Limits,
    pub stop: StopHandle,
    pub is_infinite: bool,
    pub lines: usize,
}

pub struct Searcher(AnyAi);

impl Searcher {
    pub fn new(player: &PlayerSpec) -> Result<Self, Error> {
        Ok(Self(
            player.build(0)?.expect("only a human has no strategy"),
        ))
    }

    pub fn run(&mut self, job: Job) -> io::Result<()> {
        match job {
            Job::Seat(player) => Self::new(&player).map(|it| *self = it).or_else(complain),
            Job::Search(search) => self.search(&search),
        }
    }

    fn search(&mut self, search: &Search) -> io::Result<()> {
        let began = Instant::now();
        let mut on_progress = |so_far: &AnyReport| {
            if write_info(search, so_far, began.elapsed()).is_err() {
                search.stop.stop();
            }
        };
        let request = Request::within(&search.limits)
            .history(&search.history)
            .best_moves(if search.lines > 1 { search.lines } else { 0 })
            .on_progress(&mut on_progress);
        let report = self.0.think(&Situation::at(&search.position), request);
        match &report {
            Ok(report) => write_info(search, report, began.elapsed())?,
            Err(error) => complain(error)?,
        }
        // The protocol allows no move before `stop`, even once the result is proven.
        while search.is_infinite && !search.stop.is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
        match report.ok().and_then(|it| it.best_move) {
            Some(mv) => say(format_args!("bestmove {}", search.position.move_text(&mv))),
            None => say("bestmove (none)"),
        }
    }
}

fn write_info(search: &Search, report: &AnyReport, time: Duration) -> io::Result<()> {
    let AnyReport { depth, nodes, .. } = *report;
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let write = |rank: String, value: &Verdict, line: &[AnyMove]| {
        let (score, time) = (score(value).unwrap_or_default(), time.as_millis());
        let moves = write_moves(&search.position, line).join(" ");
        let pv = if line.is_empty() { "" } else { " pv " };
        say(format_args!(
            "info depth {depth}{rank}{score} time {time} nodes {nodes} nps {speed}{pv}{moves}"
        ))
    };
    if report.lines.is_empty() {
        return write(String::new(), &report.value, &report.line);
    }
    (1..)
        .zip(&report.lines)
        .try_for_each(|(rank, it)| write(format!(" multipv {rank}"), &it.value, &it.moves))
}

/// For the player to move. As in UCI, `mate` counts moves: `⌈plies / 2⌉`.
fn score(verdict: &Verdict) -> Option<String> {
    let value = verdict.value()?;
    let Some(outcome) = value.outcome() else {
        return Some(format!(" score cp {}", value.guess?.points()));
    };
    let sign = i32::from(outcome.value() * value.player.sign());
    let slowest = if sign > 0 {
        value.bounds.lower()
    } else {
        value.bounds.upper()
    };
    Some(match slowest.plies().filter(|_| sign != 0) {
        Some(plies) => {
            let bound = match value.score() {
                Some(_) => "",
                None if sign > 0 => " lowerbound",
                None => " upperbound",
            };
            format!(" score mate {}{bound}", sign * plies.div_ceil(2) as i32)
        }
        None => format!(" score cp {}", sign * WIN_POINTS),
    })
}
