//! An AI that thinks on another thread, so that a frame loop never waits.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use solvers::general::SearchError;
use solvers::{Limits, Report, StopHandle};

use crate::game::GameOf;
use crate::kind::Kind;
use crate::seats::{SharedAi, Thought, think};
use crate::stage::Stage;
use crate::verdict::Verdict;

/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A search on its own thread. Dropping it stops the search, and does not wait for it.
pub struct Search<M> {
    /// `None` if its result is not wanted, as when it ponders.
    thread: Option<JoinHandle<Thought<M>>>,
    progress: Arc<Mutex<Option<Report<M, Verdict>>>>,
    stop: StopHandle,
}

impl<M> Drop for Search<M> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

impl<G, K: Kind<G>> GameOf<G, K> {
    /// Lets [`Self::poll`] search on a human's time too, for as long as the human takes.
    ///
    /// The AI keeps the table or tree that this fills, so its next search goes deeper.
    #[must_use]
    pub fn ponder(mut self) -> Self {
        self.ponders = true;
        self
    }

    /// The latest report of the AI's running search, updated about ten times a second.
    pub fn progress(&self) -> Option<Report<K::Move, Verdict>> {
        let search = self.search.as_ref().filter(|it| it.thread.is_some())?;
        search.progress.lock().ok()?.clone()
    }

    /// Stops the AI's running search. A later [`Self::poll`] plays its best move so far.
    pub fn move_now(&self) {
        if let Some(search) = self.search.as_ref().filter(|it| it.thread.is_some()) {
            search.stop.stop();
        }
    }

    /// Stops any search and drops its result. The next [`Self::poll`] starts again.
    ///
    /// A move, an undo, a change of seats and dropping the game all do this.
    pub fn cancel(&mut self) {
        self.search = None;
    }
}

impl<G: Clone + Send + 'static, K: Kind<G, Move: Send> + 'static> GameOf<G, K> {
    /// Like [`Self::play_ai`], but returns at once. Call it on every frame.
    ///
    /// The first call on an AI's turn starts its search. Once the search has ended, the next call
    /// plays the move and returns the report. A stop handle in the seat's limits is ignored.
    /// Where no thread can be started, as in a browser, this waits for the search.
    ///
    /// # Errors
    /// As for [`Self::play_ai`].
    pub fn poll(&mut self) -> Result<Option<Report<K::Move, Verdict>>, SearchError> {
        let Stage::Move(mover) = self.stage()? else {
            self.cancel();
            return Ok(None);
        };
        if let Some(search) = &mut self.search {
            let Some(thread) = search.thread.take_if(|thread| thread.is_finished()) else {
                return Ok(None);
            };
            self.cancel();
            let report = thread
                .join()
                .unwrap_or_else(|it| panic::resume_unwind(it))?;
            self.obey(report.best_move.clone(), report.time);
            return Ok(Some(report));
        }

        if let Some((ai, limits)) = &self.seats[mover] {
            match self.start_search(ai, self.with_clock(limits, mover)) {
                Ok(search) => self.search = Some(search),
                Err(_) => return self.play_ai(),
            }
        } else if self.ponders {
            let (before, after) = self.seats.split_at(mover);
            let next_ai = after.iter().chain(before).flatten().next();
            let endless = Limits::new().nodes(u64::MAX);
            self.search = next_ai.and_then(|(ai, _)| self.start_search(ai, endless).ok());
            if let Some(search) = &mut self.search {
                search.thread = None;
            }
        }
        Ok(None)
    }

    fn start_search(&self, ai: &SharedAi<G, K>, limits: Limits) -> io::Result<Search<K::Move>> {
        let stop = StopHandle::new();
        let progress = Arc::new(Mutex::new(None));
        let (ai, latest) = (Arc::clone(ai), Arc::clone(&progress));
        let (game, keys) = (self.position().clone(), self.keys().to_vec());
        let limits = limits.stop(&stop);
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                // A cancelled search may hold the AI for a moment longer.
                let mut ai = ai.lock().unwrap_or_else(PoisonError::into_inner);
                think(&mut *ai, &game, &keys, &limits, &mut |so_far| {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(so_far.clone());
                })
            })?;
        Ok(Search {
            thread: Some(thread),
            progress,
            stop,
        })
    }
}
