//! The referee's side of UGI and UCI, with one running engine.

use std::fmt::Write;
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use solvers::Limits;

use super::process::Process;
use super::{Launch, Protocol};

/// The time for a move, if it has no other limit.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// How late an answer may be, by default.
const TIMEOUT: Duration = Duration::from_secs(5);
/// The same for a search that only nodes or depth limit.
const UNTIMED_TIMEOUT: Duration = Duration::from_secs(60);
/// How often a wait looks whether it has been stopped.
const POLL: Duration = Duration::from_millis(20);

/// Each error says what the engine has done wrong.
pub struct Session {
    process: Process,
    protocol: Protocol,
    timeout: Option<Duration>,
}

impl Session {
    /// Starts the engine, sets its options, and waits until it is ready for a new game.
    pub fn open(launch: &Launch, protocol: Protocol) -> Result<Self, String> {
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments);
        let process =
            Process::start(command).map_err(|error| format!("it cannot be started: {error}"))?;
        let mut session = Self {
            process,
            protocol,
            timeout: launch.timeout,
        };
        let (name, patience) = (protocol.name(), launch.timeout.unwrap_or(TIMEOUT));

        let mut unknown: Vec<_> = launch.options.iter().map(|it| &it.0).collect();
        let mut tick_off = |line: &str| {
            let offered = line
                .strip_prefix("option name ")
                .and_then(|it| it.split(" type ").next());
            unknown.retain(|name| !offered.is_some_and(|it| it.eq_ignore_ascii_case(name)));
        };
        session.ask(
            name,
            &format!("{name}ok"),
            patience,
            &Limits::new(),
            &mut tick_off,
        )?;
        if let Some(name) = unknown.first() {
            return Err(format!("it has no option {name:?}"));
        }
        for (name, value) in &launch.options {
            session
                .process
                .send(&format!("setoption name {name} value {value}"));
        }
        session.wait_until_ready(&Limits::new())?;
        session.process.send(&format!("{name}newgame"));
        session.wait_until_ready(&Limits::new())?;
        Ok(session)
    }

    /// The text of the engine's move. `position` is what follows that word in the command.
    pub fn best_move(&mut self, position: &str, limits: &Limits) -> Result<String, String> {
        let clock = limits.game_clock();
        let is_limited =
            clock.is_some() || limits.max_nodes().is_some() || limits.max_depth().is_some();
        let time = limits
            .max_time()
            .or((!is_limited).then_some(DEFAULT_MOVE_TIME));
        // To some engines 0 means no limit.
        let millis = |time: Duration| time.as_millis().max(1);

        let mut go = String::from("go");
        if let Some((left, increment)) = clock {
            // A search is not told its opponent's clock, so both get the mover's.
            let (left, increment) = (millis(left), increment.as_millis());
            let [one, two] = self.protocol.players();
            let _ = write!(
                go,
                " {one}time {left} {two}time {left} {one}inc {increment} {two}inc {increment}"
            );
        }
        for (word, limit) in [
            ("movetime", time.map(millis)),
            ("nodes", limits.max_nodes().map(|it| it.max(1).into())),
            ("depth", limits.max_depth().map(|it| it.max(1).into())),
        ] {
            go.extend(limit.map(|limit| format!(" {word} {limit}")));
        }
        let patience = match time.into_iter().chain(clock.map(|it| it.0)).min() {
            Some(allowed) => allowed + self.timeout.unwrap_or(TIMEOUT),
            None => self.timeout.unwrap_or(UNTIMED_TIMEOUT),
        };
        // This passes over anything left from the last move, such as a second `bestmove`.
        self.wait_until_ready(limits)?;
        self.process.send(&format!("position {position}"));
        self.ask(&go, "bestmove", patience, limits, &mut |_| {})
    }

    fn wait_until_ready(&mut self, limits: &Limits) -> Result<String, String> {
        self.ask(
            "isready",
            "readyok",
            self.timeout.unwrap_or(TIMEOUT),
            limits,
            &mut |_| {},
        )
    }

    /// Sends `command`, and waits for a line whose first word is `answer`. Returns its second word.
    fn ask(
        &mut self,
        command: &str,
        answer: &str,
        patience: Duration,
        limits: &Limits,
        on_other_line: &mut dyn FnMut(&str),
    ) -> Result<String, String> {
        self.process.send(command);
        let began = Instant::now();
        while began.elapsed() < patience {
            if limits.is_stopped() {
                return Err("it was stopped".into());
            }
            match self.process.receive(POLL) {
                Ok(line) => match line.split_whitespace().collect::<Vec<_>>()[..] {
                    [first, ref rest @ ..] if first == answer => {
                        return Ok(rest.first().copied().unwrap_or_default().into());
                    }
                    ref words => on_other_line(&words.join(" ")),
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(match self.process.wait() {
                        Some(status) if status.success() => {
                            format!("it exited before its {answer}")
                        }
                        Some(status) => format!("it crashed ({status}) before its {answer}"),
                        None => format!("it closed its output before its {answer}"),
                    });
                }
            }
        }
        Err(format!("it hung: no {answer} came within {patience:.1?}"))
    }

    /// Lets an engine that has behaved end by itself. Any other is just dropped, and so killed.
    pub fn close(mut self) {
        self.process.send("quit");
        self.process.wait();
    }
}
