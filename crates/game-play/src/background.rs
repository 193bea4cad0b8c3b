//! An AI that thinks on another thread, so that a frame loop never waits.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, panic};

use game_support::threads::STACK_BYTES;
use solvers::general::SearchError;
use solvers::{Limits, Report, StopHandle};
use web_time::Instant;

use crate::game::GameOf;
use crate::kind::{Kind, Situation};
use crate::seats::{SharedAi, Thought, think};
use crate::stage::Stage;
use crate::verdict::Verdict;

/// A search on its own thread. Dropping it stops the search, and does not wait for it.
pub struct Search<M> {
    /// `None` once it has been joined.
    thread: Option<JoinHandle<Thought<M>>>,
    is_pondering: bool,
    progress: Arc<Mutex<Option<Report<M, Verdict>>>>,
    began: Instant,
    /// Set when the search ends, so that a late poll costs the AI no time.
    took: Arc<OnceLock<Duration>>,
    stop: StopHandle,
}

impl<M> Search<M> {
    /// The time to take off the mover's clock.
    pub fn time_for_move(&self) -> Duration {
        match self.took.get() {
            _ if self.is_pondering => Duration::ZERO,
            Some(&took) => took,
            None => self.began.elapsed(),
        }
    }
}

impl<M> Drop for Search<M> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

impl<G, K: Kind<G>> GameOf<G, K> {
    /// Lets [`Self::poll`] search on a human's time too. The AI keeps the table or tree that this
    /// fills, so its next search goes deeper.
    ///
    /// Each such search has the seat's own limits. If time ends it, another follows. A game with
    /// hidden information has none, since it would see the human's view.
    #[must_use]
    pub fn ponder(mut self) -> Self {
        self.ponders = !K::IS_HIDDEN;
        self
    }

    /// The latest report of the AI's running search, updated about ten times a second.
    pub fn progress(&self) -> Option<Report<K::Move, Verdict>> {
        let search = self.search.as_ref().filter(|it| !it.is_pondering)?;
        search.progress.lock().ok()?.clone()
    }

    /// On an AI's turn, has [`Self::poll`] stop its search, and play its best move so far.
    pub fn move_now(&mut self) {
        self.is_hurried = true;
    }

    /// Stops any search and drops its result. The next [`Self::poll`] starts again, with the
    /// time that is left.
    ///
    /// A move, an undo, a change of seats and dropping the game all do this.
    pub fn cancel(&mut self) {
        self.spent = self.time_spent();
        self.search = None;
    }
}

impl<G: Clone + Send + 'static, K: Kind<G, Move: Send> + 'static> GameOf<G, K> {
    /// Like [`Self::play_ai`], but returns at once. Call it on every frame, and on chance's turn
    /// [`Self::roll`].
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
        let Some(search) = &mut self.search else {
            // The mover thinks, or else the next AI ponders.
            let (before, after) = self.seats.split_at(mover);
            let mut seats = (mover..).zip(after).chain((0..).zip(before));
            let next = seats.find_map(|(seat, ai)| Some((seat, ai.as_ref()?)));
            if let Some((seat, (ai, limits))) = next.filter(|it| it.0 == mover || self.ponders) {
                match self.start_search(ai, self.with_clock(limits, seat), seat != mover) {
                    Ok(search) => self.search = Some(search),
                    Err(_) => return self.play_ai(),
                }
            }
            return Ok(None);
        };

        if self.is_hurried && !search.is_pondering {
            search.stop.stop();
        }
        let Some(thread) = search.thread.take_if(|thread| thread.is_finished()) else {
            return Ok(None);
        };
        let thought = thread.join().unwrap_or_else(|it| panic::resume_unwind(it));
        if search.is_pondering {
            // Only a search that ran out of time has more to find.
            self.search
                .take_if(|_| thought.is_ok_and(|it| it.timed_out));
            return Ok(None);
        }
        self.cancel();
        self.obey(mover, thought)
    }

    fn start_search(
        &self,
        ai: &SharedAi<G, K>,
        limits: Limits,
        is_pondering: bool,
    ) -> io::Result<Search<K::Move>> {
        let (began, took) = (Instant::now(), Arc::new(OnceLock::new()));
        let stop = StopHandle::new();
        let progress = Arc::new(Mutex::new(None));
        let (ai, latest, time) = (Arc::clone(ai), Arc::clone(&progress), Arc::clone(&took));
        let (game, keys) = (self.position().clone(), self.keys().to_vec());
        let (start, played) = (self.situation().start.clone(), self.moves().to_vec());
        let limits = limits.stop(&stop);
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                // A cancelled search may hold the AI for a moment longer.
                let mut ai = ai.lock().unwrap_or_else(PoisonError::into_inner);
                let at = Situation {
                    position: &game,
                    start: &start,
                    played: &played,
                };
                let thought = think(&mut *ai, &at, &keys, &limits, &mut |so_far| {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(so_far.clone());
                });
                time.get_or_init(|| began.elapsed());
                thought
            })?;
        Ok(Search {
            thread: Some(thread),
            is_pondering,
            progress,
            began,
            took,
            stop,
        })
    }
}
