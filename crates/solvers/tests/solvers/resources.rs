//! Searches that run short of time, memory or threads, or whose game panics.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::{self, ThreadId};
use std::time::Duration;

use solvers::game_core::{Game, Player, StableId};
use solvers::{BookBuilder, Limits, StopHandle};

use crate::faults::{every_strategy, searches};
use crate::games::Numbers;

#[test]
fn a_stop_is_seen_within_a_few_moves_however_many_there_are() {
    for calls_before_stop in [1, 1_000, 7_000] {
        for all_moves in [false, true] {
            // Monte-Carlo may take a moment more, to check its leading moves' replies for a win.
            for (mut strategy, most) in searches(0).into_iter().zip([300, 300, 300, 500_000]) {
                let handle = StopHandle::new();
                let limits = Limits::until(&handle);
                let calls = Rc::new(Cell::new(0_u32));
                let counted = Rc::clone(&calls);
                let game = Numbers::new(5_000, move |named| {
                    counted.set(counted.get() + 1);
                    if counted.get() == calls_before_stop {
                        handle.stop();
                    }
                    (named.len() == 300).then_some(Player::Second)
                });
                let report = strategy.run(&game, request(&limits.nodes(9), all_moves));
                assert!(report.best_move.is_some());
                assert_eq!(report.moves.len(), if all_moves { 5_000 } else { 0 });
                let late = calls.get().saturating_sub(calls_before_stop);
                assert!(late < most, "{late} calls after {calls_before_stop}");
            }
        }
    }
}

fn request<M>(limits: &Limits, all_moves: bool) -> solvers::Request<'_, M> {
    let request = solvers::Request::new(limits);
    if all_moves {
        request.all_moves()
    } else {
        request
    }
}

#[test]
fn a_report_says_whether_the_clock_ended_it() {
    let game = Fuse::new(None);
    for mut strategy in every_strategy().into_iter().take(8) {
        let limits = Limits::new().nodes(100).time(Duration::MAX);
        assert!(!strategy.search(&game, &limits).timed_out);
        let limits = Limits::new().time(Duration::from_millis(1));
        assert!(strategy.search(&game, &limits).timed_out);
    }
}

#[test]
fn a_search_that_is_held_up_at_its_start_still_looks_at_its_moves() {
    // Any number but 5 loses to the reply.
    let is_held_up = Rc::new(Cell::new(false));
    let flag = Rc::clone(&is_held_up);
    let game = Numbers::new(6, move |named| {
        if named.len() == 1 && !flag.replace(true) {
            thread::sleep(Duration::from_millis(4));
        }
        (named.len() == 2 && named[0] != 5).then_some(Player::Second)
    });
    let limits = Limits::new().time(Duration::from_millis(2));
    for index in [1, 2] {
        // A busy machine may hold it up a second time.
        let finds_it = |_| {
            is_held_up.set(false);
            let report = searches(0)[index].search(&game, &limits);
            report.best_move.unwrap().0 == 5
        };
        assert!((0..50).any(finds_it), "search {index}");
    }
}

/// A game too big to solve, which panics once: on the thread that made it, or on any other.
#[derive(Clone)]
struct Fuse {
    plies: u32,
    code: u64,
    panics: Option<Thread>,
    maker: ThreadId,
    /// The moves played since the panic, from 1.
    moves_since: Arc<AtomicU64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Thread {
    Caller,
    Helper,
}

impl Fuse {
    /// Far more than threads can play while one unwinds.
    const TOO_MANY_MOVES: u64 = 100_000_000;

    fn new(panics: Option<Thread>) -> Self {
        Self {
            plies: 0,
            code: 0,
            panics,
            maker: thread::current().id(),
            moves_since: Arc::default(),
        }
    }

    #[track_caller]
    fn assert_panics_promptly(&self, search: impl FnOnce()) {
        let panic = catch_unwind(AssertUnwindSafe(search)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"a bug in the game"));
        assert!(self.moves_since.load(Relaxed) < Self::TOO_MANY_MOVES);
    }
}

impl Game for Fuse {
    type Move = u64;
    type Undo = u64;

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.plies as usize % 2]
    }
    fn moves(&self) -> impl Iterator<Item = u64> {
        0..8
    }
    fn play(&mut self, mv: u64) -> u64 {
        let is_caller = thread::current().id() == self.maker;
        let here = if is_caller {
            Thread::Caller
        } else {
            Thread::Helper
        };
        if self.moves_since.load(Relaxed) > 0 {
            assert!(self.moves_since.fetch_add(1, Relaxed) < Self::TOO_MANY_MOVES);
        } else if self.panics == Some(here) && self.plies > 4 && self.code.is_multiple_of(9_973) {
            self.moves_since.store(1, Relaxed);
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new("a bug in the game"));
        }
        self.plies += 1;
        let code = (self.code + mv + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 1;
        std::mem::replace(&mut self.code, code)
    }
    fn unplay(&mut self, code: u64) {
        self.plies -= 1;
        self.code = code;
    }
    fn winner(&self) -> Option<Player> {
        let winner = [Player::First, Player::Second][(self.code >> 40) as usize % 2];
        (self.plies == 60).then_some(winner)
    }
}

impl StableId for Fuse {
    fn rules_id(&self) -> String {
        "fuse".into()
    }
    fn position_id(&self) -> Option<u128> {
        Some(self.code.into())
    }
}

#[test]
fn a_panic_on_any_thread_stops_the_others_and_reaches_the_caller() {
    for thread in [Thread::Caller, Thread::Helper] {
        for mut strategy in every_strategy().into_iter().skip(4).take(4) {
            let game = Fuse::new(Some(thread));
            game.assert_panics_promptly(|| _ = strategy.search(&game, &Limits::new().nodes(!0)));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let game = Fuse::new(Some(Thread::Helper));
    let builder = BookBuilder::new(1).threads(3).table_bytes(0);
    game.assert_panics_promptly(|| _ = builder.build(&game, folder.path().join("book"), |_| {}));
}

/// These run in a process of their own, which has 280 MB of address space.
#[cfg(target_os = "linux")]
mod short_of_memory {
    use std::process::Command;

    use connect4::Connect4;
    use solvers::game_core::Score;
    use solvers::general::{Expectimax, GeneralStrategy, SearchError};
    use solvers::{BookBuilder, BookError, Exact, Limits, Mcts, Strategy};

    use crate::general::walk::Walk;

    #[test]
    fn searches_make_do() {
        run_alone("short_of_memory::within_the_limit");
    }

    #[test]
    fn expectimax_keeps_to_its_cap() {
        run_alone("short_of_memory::within_the_cap");
    }

    fn run_alone(test: &str) {
        let script = r#"ulimit -v 280000 && exec "$0" --ignored --test-threads=1 "$1""#;
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .arg(std::env::current_exe().unwrap())
            .arg(test);
        let output = shell.env("SHORT_OF_MEMORY", "1").output().unwrap();
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && text.contains("1 passed"),
            "{output:?}"
        );
    }

    #[test]
    #[ignore = "`expectimax_keeps_to_its_cap` runs it"]
    fn within_the_cap() {
        let peak_bytes = || {
            let status = std::fs::read_to_string("/proc/self/status").unwrap();
            let line = status.lines().find(|it| it.starts_with("VmHWM:")).unwrap();
            line.split_whitespace()
                .nth(1)
                .unwrap()
                .parse::<usize>()
                .unwrap()
                << 10
        };
        let before = peak_bytes();
        for cells in [30_000, 110_000, 1_000_000] {
            let mut solver = Expectimax::new().max_bytes(30 << 20);
            match solver.search(&Walk::new(cells), &Limits::new()) {
                Ok(report) => assert!((report.value[0] - 0.5).abs() < 1e-6),
                Err(error) => assert!(cells > 30_000, "{error}"),
            }
            let growth = peak_bytes() - before;
            assert!(growth < 32 << 20, "{cells}: {} MiB", growth >> 20);
        }
    }

    #[test]
    #[ignore = "`searches_make_do` runs it"]
    fn within_the_limit() {
        let board = Connect4::new();
        if std::env::var_os("SHORT_OF_MEMORY").is_some() {
            assert!(Mcts::<Connect4>::new().tree_bytes(300 << 20).is_err());
            assert!(Exact::<Connect4>::new().table_bytes(300 << 20).is_err());

            let refused = Expectimax::new().search(&Walk::new(5_000_000), &Limits::new());
            assert!(matches!(refused, Err(SearchError::TooLarge { .. })));
            let folder = tempfile::tempdir().unwrap();
            let builder = BookBuilder::new(16).table_bytes(1 << 20);
            let refused = builder.build(&board, folder.path().join("book"), |_| {});
            assert!(matches!(refused, Err(BookError::TooLarge)));
        }

        let mut mcts = Mcts::new();
        let report = mcts.search(&board, &Limits::new().nodes(600_000));
        assert!(report.nodes == 600_000 && report.line.len() > 8);
        assert!(mcts.bytes_in_use() > 7 << 20, "{mcts:?}");
        drop(mcts);

        let position: Connect4 = "44443521".parse().unwrap();
        let solve = |threads| {
            Exact::new()
                .threads(threads)
                .search(&position, &Limits::new())
        };
        assert_eq!(solve(256).value, solve(1).value);

        let folder = tempfile::tempdir().unwrap();
        let start = &crate::positions::TICTACTOE[0];
        let builder = BookBuilder::new(2).threads(256).table_bytes(1 << 20);
        let book = builder.build(start, folder.path().join("book"), |_| {});
        assert_eq!(book.unwrap().get(start), Some(Score::DRAW));
    }
}
