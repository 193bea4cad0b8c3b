//! Catches Ctrl-C, SIGTERM and SIGHUP for the length of one job, unless the calling program has its
//! own use for them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use solvers::StopHandle;

/// Signals that come within this time are one request. `timeout`, for one, signals both a process
/// and its group.
#[cfg(any(unix, windows))]
const SAME_REQUEST_MS: u64 = 500;
const NEVER: u64 = u64::MAX;

/// A signal handler can reach only statics. The instant is where `FIRST_SIGNAL_MS` counts from.
static STOP: OnceLock<(StopHandle, Instant)> = OnceLock::new();
static FIRST_SIGNAL_MS: AtomicU64 = AtomicU64::new(NEVER);
/// The number of live [`Interrupt`]s. Jobs on several threads share one handler.
static JOBS: Mutex<usize> = Mutex::new(0);

/// While this lives, a signal stops its handle, and a later one ends the process.
///
/// If the process already handles or ignores a signal, that stays so, and the handle is not stopped.
pub struct Interrupt(&'static StopHandle);

impl Interrupt {
    pub fn catch() -> Self {
        let (stop, _) = STOP.get_or_init(|| (StopHandle::new(), Instant::now()));
        let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
        if *jobs == 0 {
            stop.reset();
            FIRST_SIGNAL_MS.store(NEVER, Relaxed);
            platform::install();
        }
        *jobs += 1;
        Self(stop)
    }

    pub fn handle(&self) -> &StopHandle {
        self.0
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let mut jobs = JOBS.lock().unwrap_or_else(PoisonError::into_inner);
        *jobs -= 1;
        if *jobs == 0 {
            platform::uninstall();
        }
    }
}

/// Stops the jobs, and says whether they get time to keep their work. It only touches atomics and
/// reads the clock, which a signal handler may do.
#[cfg(any(unix, windows))]
fn stop_jobs() -> bool {
    STOP.get().is_some_and(|(stop, epoch)| {
        stop.stop();
        let now = epoch.elapsed().as_millis() as u64;
        now.saturating_sub(FIRST_SIGNAL_MS.fetch_min(now, Relaxed)) < SAME_REQUEST_MS
    })
}

/// This calls `sigaction` itself because no crate gives the signal back: `ctrlc` takes one handler
/// for the life of the process, and `signal-hook` leaves the signal ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
mod platform {
    use std::{mem, ptr};

    use libc::{SIG_DFL, SIGHUP, SIGINT, SIGTERM, c_int, sighandler_t};

    const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, SIGHUP];

    extern "C" fn on_signal(signal: c_int) {
        if !super::stop_jobs() {
            // SAFETY: unlike `exit`, `_exit` may be called in a signal handler.
            unsafe { libc::_exit(128 + signal) }
        }
    }

    fn our_handler() -> sighandler_t {
        // Two casts of one function may give two addresses, but a static has one value.
        static HANDLER: extern "C" fn(c_int) = on_signal;
        HANDLER as sighandler_t
    }

    pub fn install() {
        for signal in SIGNALS {
            replace(signal, SIG_DFL, our_handler());
        }
    }

    pub fn uninstall() {
        for signal in SIGNALS {
            replace(signal, our_handler(), SIG_DFL);
        }
    }

    /// Sets the handler of `signal` to `new` if it is `old`.
    fn replace(signal: c_int, old: sighandler_t, new: sighandler_t) {
        // SAFETY: all zeros is a valid `sigaction`, and each pointer is null or to a live one.
        // `new` is the default action or `on_signal`, which is async-signal-safe.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            let is_read = libc::sigaction(signal, ptr::null(), &raw mut action) == 0;
            if is_read && action.sa_sigaction == old {
                action.sa_sigaction = new;
                action.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &raw const action, ptr::null_mut());
            }
        }
    }
}

/// Windows cannot say whether a handler is set, so only one set through `ctrlc` is respected.
#[cfg(windows)]
mod platform {
    use super::JOBS;

    /// The shell's status for a process that Ctrl-C ended.
    const INTERRUPTED: i32 = 130;

    pub fn install() {
        // This fails if the caller has set a handler, or an earlier job has set this one.
        let _ = ctrlc::try_set_handler(|| {
            // The handler outlasts the jobs, and then ends the process as the default one would.
            if !JOBS.lock().is_ok_and(|jobs| *jobs > 0) || !super::stop_jobs() {
                std::process::exit(INTERRUPTED);
            }
        });
    }

    pub fn uninstall() {}
}

/// There are no signals here. This lets a crate have a program for the terminal and one for the web.
#[cfg(not(any(unix, windows)))]
mod platform {
    pub fn install() {}

    pub fn uninstall() {}
}

#[cfg(all(test, unix))]
#[allow(unsafe_code)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::sync::mpsc;
    use std::time::Duration;

    use libc::{SIG_DFL, SIG_IGN, SIGINT, c_int, sighandler_t};

    use super::Interrupt;

    static CALLS: AtomicUsize = AtomicUsize::new(0);

    extern "C" fn count_call(_: c_int) {
        CALLS.fetch_add(1, SeqCst);
    }

    /// Returns the handler that it replaces.
    fn set_handler(handler: sighandler_t) -> sighandler_t {
        // SAFETY: the tests pass a standard action or `count_call`, which is async-signal-safe.
        unsafe { libc::signal(SIGINT, handler) }
    }

    fn press_ctrl_c() {
        // SAFETY: `raise` has no preconditions.
        assert_eq!(unsafe { libc::raise(SIGINT) }, 0);
    }

    fn ctrl_c_stops_a_job() -> bool {
        let interrupt = Interrupt::catch();
        assert!(!interrupt.handle().is_stopped());
        press_ctrl_c();
        interrupt.handle().is_stopped()
    }

    /// One test, since the handler belongs to the whole process.
    #[test]
    fn ctrl_c_is_borrowed_only_while_nobody_else_wants_it() {
        let callers_handler = count_call as extern "C" fn(c_int) as sighandler_t;

        // Each of several jobs can be stopped, and the default comes back after them.
        set_handler(SIG_DFL);
        assert!(ctrl_c_stops_a_job());
        assert!(ctrl_c_stops_a_job());
        assert_eq!(set_handler(SIG_DFL), SIG_DFL);

        // A job that ends leaves the handler to one that still runs.
        let long_job = Interrupt::catch();
        drop(Interrupt::catch());
        press_ctrl_c();
        assert!(long_job.handle().is_stopped());

        // A handler that is set during a job outlasts it, and stays in charge of the next.
        set_handler(callers_handler);
        drop(long_job);
        assert!(!ctrl_c_stops_a_job());
        assert_eq!(CALLS.load(SeqCst), 1);

        set_handler(SIG_IGN);
        assert!(!ctrl_c_stops_a_job());
        assert_eq!(set_handler(SIG_DFL), SIG_IGN);

        // The `ctrlc` crate can still be used after all that, and then stays in charge.
        let (sender, receiver) = mpsc::channel();
        ctrlc::try_set_handler(move || sender.send(()).unwrap()).unwrap();
        assert!(!ctrl_c_stops_a_job());
        assert_eq!(receiver.recv_timeout(Duration::from_secs(30)), Ok(()));
    }
}
