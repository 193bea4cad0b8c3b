//! Independent jobs on a pool of threads, with their results handled on the calling one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::stop::StopHandle;
use crate::threads::{Job, MAX_THREADS, STACK_BYTES, run_beside, threads_that_fit};

/// Workers block once this many results are queued, so a slow caller cannot fill the memory.
const MAX_WAITING_RESULTS: usize = 256;

/// The limits of a search, to which a pool can add a reason to stop.
pub trait Cancellable: 'static {
    /// A copy that also ends once `handle` is stopped.
    #[must_use]
    fn cancelled_by(&self, handle: &StopHandle) -> Self;
}

/// A job's link to the pool.
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Task<'a, R> {
    thread: usize,
    cancel: &'a StopHandle,
    send: &'a mut dyn FnMut(R),
}

impl<R> Task<'_, R> {
    /// The number of the thread that runs the job, from 0.
    pub fn thread(&self) -> usize {
        self.thread
    }

    /// Gives limits that also end a search once its result is no longer wanted.
    pub fn cancellable<L: Cancellable>(&self) -> impl Fn(&L) -> L + use<L, R> {
        let handle = self.cancel.clone();
        move |limits| limits.cancelled_by(&handle)
    }

    /// Hands a result to the calling thread.
    pub fn send(&mut self, result: R) {
        (self.send)(result);
    }
}

/// Does `work` on each of `jobs`, on up to `threads` threads, and gives `on_result` what they send.
///
/// If `on_result` breaks or any thread panics, no job starts and the searches under way stop.
pub fn run<J, R: Send>(
    threads: usize,
    jobs: &mut (dyn Iterator<Item = J> + Send),
    work: &(dyn Fn(J, &mut Task<'_, R>) + Sync),
    on_result: &mut dyn FnMut(R) -> ControlFlow<()>,
) {
    let cancel = &StopHandle::new();
    let jobs = Mutex::new(jobs);
    let work_through_jobs = |thread, send: &mut dyn FnMut(R)| {
        let mut task = Task {
            thread,
            cancel,
            send,
        };
        while !cancel.is_stopped() {
            let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) else {
                break;
            };
            work(job, &mut task);
        }
    };
    let mut receive = |result| {
        if !cancel.is_stopped() && on_result(result).is_break() {
            cancel.stop();
        }
    };

    if threads <= 1 {
        return work_through_jobs(0, &mut receive);
    }
    let (sender, results) = mpsc::sync_channel(MAX_WAITING_RESULTS);
    let worker = |thread| -> Job<'_> {
        let sender = sender.clone();
        Box::new(move || work_through_jobs(thread, &mut |result| _ = sender.send(result)))
    };
    let workers = (0..threads.min(MAX_THREADS)).map(worker).collect();
    drop(sender);
    // A panic in `on_result` must drop the receiver, or workers would wait to send for ever.
    let mut results = Some(results);
    run_beside(workers, &|| cancel.stop(), &mut |started| match started {
        0 => work_through_jobs(0, &mut receive),
        _ => results.take().into_iter().flatten().for_each(&mut receive),
    });
}

/// Threads for a series of parallel loops, each too short to repay starting its own.
#[derive(Debug)]
pub struct Workers(Option<ThreadPool>);

impl Workers {
    /// The calling thread.
    pub const CALLER_ONLY: Self = Self(None);

    /// Starts `threads` threads, or as many as the system allows.
    pub fn new(threads: usize) -> Self {
        Self(largest_pool(threads.min(MAX_THREADS)))
    }

    /// How many threads there are.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Does `job` for each number below `count`, and waits for all. A panic reaches the caller.
    pub fn for_each(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            numbers.take_while(|&number| number < count).for_each(job);
        };
        let Some(pool) = self.0.as_ref().filter(|_| count > 1) else {
            return work();
        };
        // The caller stands in for one of the pool's threads, since it is awake already.
        pool.in_place_scope(|scope| {
            for _ in 1..self.len().min(count) {
                scope.spawn(|_| work());
            }
            work();
        });
    }
}

/// A pool of `threads` threads, or of fewer if the system refuses. One thread needs no pool.
fn largest_pool(wanted: usize) -> Option<ThreadPool> {
    let mut threads = threads_that_fit(wanted);
    while threads > 1 {
        let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        if let Ok(pool) = builder.num_threads(threads).build() {
            return Some(pool);
        }
        threads /= 2;
    }
    None
}
