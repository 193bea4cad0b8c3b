//! Starts as many threads as the system has room for.

use std::panic::resume_unwind;
use std::thread;

use crate::memory::{can_allocate, has_address_space_for};

/// The cap on any thread count.
pub const MAX_THREADS: usize = 256;
/// As much as a main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;
/// The address space that glibc reserves for a new thread's heap.
const HEAP_BYTES: usize = if cfg!(all(unix, target_env = "gnu")) {
    64 << 20
} else {
    0
};

/// The work of one thread.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Starts a thread for each of `jobs`, runs `main` on this one, and waits for all.
///
/// Jobs that get no thread are dropped, and `main` is told how many got one. A panic on any thread
/// calls `on_panic`, which must make the others end, and then reaches the caller.
pub fn run_beside(jobs: Vec<Job<'_>>, on_panic: &(dyn Fn() + Sync), main: &mut dyn FnMut(usize)) {
    let count = threads_that_fit(jobs.len());
    if count == 0 {
        drop(jobs);
        return main(0);
    }
    thread::scope(|scope| {
        let _guard = OnPanic(on_panic);
        let mut threads = Vec::new();
        for job in jobs.into_iter().take(count) {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            threads.extend(builder.spawn_scoped(scope, move || {
                let _guard = OnPanic(on_panic);
                job();
            }));
        }
        main(threads.len());
        for thread in threads {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// How many of the `wanted` threads can start and still leave the program room to allocate.
///
/// It asks for all at once, since a thread reserves its heap only some time after it is started.
pub(crate) fn threads_that_fit(mut wanted: usize) -> usize {
    while wanted > 0 && !has_room_for_threads(wanted, 0) {
        wanted /= 2;
    }
    wanted
}

/// How many of the `wanted` workers there is memory for, if each takes `bytes_each` beside `shared`
/// bytes for all. A lone worker needs no thread.
pub fn workers_that_fit(wanted: usize, bytes_each: usize, shared: usize) -> usize {
    let bytes = |count: usize| count.saturating_mul(bytes_each).saturating_add(shared);
    let fits = |&count: &usize| {
        can_allocate(bytes(count)) && (count == 1 || has_room_for_threads(count, bytes(count)))
    };
    (1..=wanted).rev().find(fits).unwrap_or(0)
}

/// Whether there is address space for `count` threads, and for `bytes` more.
fn has_room_for_threads(count: usize, bytes: usize) -> bool {
    let of_threads = count.saturating_mul(STACK_BYTES + HEAP_BYTES);
    has_address_space_for(of_threads.saturating_add(bytes))
}

/// Calls its function if it is dropped by a panic.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}
