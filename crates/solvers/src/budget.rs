//! Counts nodes and watches the limits, cheaply enough to do so at every node.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::limits::Limits;

/// How long a thread aims to go between looks at the clock.
const CHECK_INTERVAL: Duration = Duration::from_micros(50);
/// Keeps a run of quick nodes from blinding a thread to slow ones that follow.
const LONGEST_STRIDE: u64 = 1024;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The search must unwind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// One search's spending, shared by its threads.
pub struct Budget {
    limits: Limits,
    start: Instant,
    /// The nodes handed out to meters.
    nodes: AtomicU64,
    /// Where the current stage of the search must pause.
    pause_at: AtomicU64,
    stage_is_over: AtomicBool,
    progress_due_ms: AtomicU64,
}

impl Budget {
    pub fn start(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            start: Instant::now(),
            nodes: AtomicU64::new(0),
            pause_at: AtomicU64::new(u64::MAX),
            stage_is_over: AtomicBool::new(false),
            progress_due_ms: AtomicU64::new(PROGRESS_INTERVAL.as_millis() as u64),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Whether a limit of the caller's has been reached.
    pub fn is_spent(&self) -> bool {
        self.limits.nodes.is_some_and(|most| self.nodes() >= most) || self.is_interrupted()
    }

    /// Whether the time is up or the handle stopped, which also ends work that is not counted in nodes.
    pub fn is_interrupted(&self) -> bool {
        self.limits.is_stopped() || self.limits.time.is_some_and(|most| self.elapsed() >= most)
    }

    /// Counts nodes that were planned within the limits, rather than claimed by a meter.
    pub fn record(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Lets meters run again, for at most `nodes` more nodes.
    pub fn begin_stage(&self, nodes: u64) {
        self.pause_at
            .store(self.nodes().saturating_add(nodes), Relaxed);
        self.stage_is_over.store(false, Relaxed);
    }

    /// Stops every meter at its next check.
    pub fn end_stage(&self) {
        self.stage_is_over.store(true, Relaxed);
    }

    /// Whether it is time to tell the caller of progress. Only the calling thread asks.
    pub fn progress_is_due(&self) -> bool {
        let now = self.elapsed();
        let is_due = now.as_millis() as u64 >= self.progress_due_ms.load(Relaxed);
        if is_due {
            self.progress_due_ms
                .store((now + PROGRESS_INTERVAL).as_millis() as u64, Relaxed);
        }
        is_due
    }

    /// Hands out up to `wanted` nodes; none once the stage must end.
    fn claim(&self, wanted: u64) -> u64 {
        if self.stage_is_over.load(Relaxed) || self.is_spent() {
            return 0;
        }
        let most = self
            .limits
            .nodes
            .unwrap_or(u64::MAX)
            .min(self.pause_at.load(Relaxed));
        let granted = |used: u64| wanted.min(most.saturating_sub(used));
        self.nodes
            .fetch_update(Relaxed, Relaxed, |used| Some(used + granted(used)))
            .map_or(0, granted)
    }
}

/// One thread's tap on a [`Budget`]. It claims nodes in strides that suit the speed of the game.
pub struct Meter<'a> {
    budget: &'a Budget,
    on_progress: Option<&'a mut dyn FnMut()>,
    unused: u64,
    claimed: u64,
    stride: u64,
    last_check: Instant,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, on_progress: Option<&'a mut dyn FnMut()>) -> Self {
        Self {
            budget,
            on_progress,
            unused: 0,
            claimed: 0,
            stride: 1,
            last_check: Instant::now(),
        }
    }

    /// Pays for one node.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Stopped> {
        if self.unused == 0 {
            self.claim()?;
        }
        self.unused -= 1;
        Ok(())
    }

    /// The nodes that this thread has spent.
    #[inline(always)]
    pub fn spent(&self) -> u64 {
        self.claimed - self.unused
    }

    #[cold]
    fn claim(&mut self) -> Result<(), Stopped> {
        let now = Instant::now();
        let pace = CHECK_INTERVAL.as_secs_f64() / (now - self.last_check).as_secs_f64();
        self.stride = ((self.stride as f64 * pace.min(4.0)) as u64).clamp(1, LONGEST_STRIDE);
        self.last_check = now;
        if let Some(on_progress) = &mut self.on_progress
            && self.budget.progress_is_due()
        {
            on_progress();
        }
        self.unused = self.budget.claim(self.stride);
        self.claimed += self.unused;
        if self.unused == 0 {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.nodes.fetch_sub(self.unused, Relaxed);
    }
}
