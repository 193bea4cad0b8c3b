//! A child process that is spoken to by lines, can block nobody, and never outlives this one.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::{Lines, MAX_RECORD_BYTES};

/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// A process that prints more lines than this, unread, has to wait.
const MAX_UNREAD_LINES: usize = 256;

pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    _watchdog: Option<Watchdog>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let watchdog = Watchdog::over(&mut command);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut stdin, mut stdout) =
            (child.stdin.take().zip(child.stdout.take())).expect("both are piped");
        let (input, unwritten) = mpsc::channel();
        let (printed, output) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let process = Self {
            child,
            input,
            output,
            _watchdog: watchdog,
        };

        // A pipe has no timeout, so each gets a thread.
        thread::Builder::new().spawn(move || {
            unwritten
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let mut lines = Lines::new(&mut stdout, MAX_RECORD_BYTES);
            while let Ok(Some(line)) = lines.read()
                && printed.send(line.text).is_ok()
            {}
        })?;
        Ok(process)
    }

    /// Does not wait. If the process has ended, [`Self::receive`] says so.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub fn receive(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// How the process has ended, if it does so soon.
    pub fn wait(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while self.child.try_wait().ok()?.is_none() && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Kills a process group once its own input is closed, which the system does even if this process
/// is killed. That also reaches what the child has started, as a wrapper script does.
struct Watchdog(Child);

impl Watchdog {
    /// Starts a group, and has `command` join it. The shell gets this fixed script, and none of the
    /// user's text.
    #[cfg(unix)]
    fn over(command: &mut Command) -> Option<Self> {
        use std::os::unix::process::CommandExt;

        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", "read line; kill -s KILL 0"])
            .process_group(0);
        let shell = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .ok()?;
        command.process_group(shell.id() as i32);
        Some(Self(shell))
    }

    #[cfg(not(unix))]
    fn over(_: &mut Command) -> Option<Self> {
        None
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.0.wait();
    }
}
