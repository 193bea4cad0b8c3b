//! Who plays each seat, and an AI's turn.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use game_core::Key;
use game_core::general::MAX_PLAYERS;
use solvers::general::SearchError;
use solvers::{Limits, Report, Request};
use web_time::Instant;

use crate::game::GameOf;
use crate::kind::{Ai, Kind, Situation};
use crate::stage::{Ending, Stage};
use crate::verdict::Verdict;

/// Each seat's AI and its limits. A search in the background holds the lock while it runs.
pub type Seats<G, K> = [Option<(SharedAi<G, K>, Limits)>; MAX_PLAYERS];
pub type SharedAi<G, K> = Arc<Mutex<dyn Ai<G, K> + Send>>;
type OnProgress<'a, M> = &'a mut dyn FnMut(&Report<M, Verdict>);
pub type Thought<M> = Result<Report<M, Verdict>, SearchError>;

impl<G, K: Kind<G>> GameOf<G, K> {
    /// Gives a seat to any solver or other strategy, with its `limits` for each move.
    ///
    /// # Panics
    /// If the game has no such seat. They count from 0.
    #[track_caller]
    pub fn seat(&mut self, seat: usize, ai: impl Ai<G, K> + Send + 'static, limits: Limits) {
        self.seat_human(seat);
        self.seats[seat] = Some((Arc::new(Mutex::new(ai)), limits));
    }

    /// Gives a seat back to a human.
    ///
    /// # Panics
    /// If the game has no such seat.
    #[track_caller]
    pub fn seat_human(&mut self, seat: usize) {
        self.check_seat(seat);
        self.cancel();
        self.seats[seat] = None;
    }

    #[track_caller]
    pub(crate) fn check_seat(&self, seat: usize) {
        let players = self.players();
        assert!(
            seat < players,
            "there is no seat {seat}: the game has {players}, counted from 0"
        );
    }

    /// Whether a seat has no AI.
    pub fn is_human(&self, seat: usize) -> bool {
        self.seats.get(seat).is_none_or(Option::is_none)
    }

    /// Goes back to a human's last turn, or by one move if only AIs play.
    ///
    /// Returns `false` if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let turn = self.last_turn_of(|seat| self.is_stop_for_undo(seat));
        turn.inspect(|&plies| self.go_to(plies)).is_some()
    }

    /// Reverses [`Self::undo`]. `false` if no move is undone.
    pub fn redo(&mut self) -> bool {
        let (now, end) = (self.history.plies, self.history.moves.len());
        let is_stop = |&ply: &usize| {
            let mover = self.mover_after(ply);
            mover.is_some_and(|seat| self.is_stop_for_undo(seat))
        };
        if now < end {
            self.go_to((now + 1..end).find(is_stop).unwrap_or(end));
        }
        now < end
    }

    fn is_stop_for_undo(&self, seat: usize) -> bool {
        self.is_human(seat) || !(0..self.players()).any(|seat| self.is_human(seat))
    }

    /// If it is an AI's turn, waits for its search, plays its move, and returns its report.
    ///
    /// An AI that runs out of time, or gives no legal move, loses the game.
    ///
    /// # Errors
    /// If the game breaks its trait's contract, or a `GeneralStrategy` returns an error.
    pub fn play_ai(&mut self) -> Result<Option<Report<K::Move, Verdict>>, SearchError> {
        let mover = self.mover_after(self.history.plies);
        let Some((ai, limits)) = mover.and_then(|seat| self.seats.get(seat)?.clone()) else {
            return self.stage().map(|_| None);
        };
        self.cancel();
        let mut ai = ai.lock().unwrap_or_else(PoisonError::into_inner);
        self.play_by(&mut *ai, &limits, &mut |_| {})
    }

    /// Like [`Self::play_ai`], but `ai` moves for whichever seat has the turn.
    ///
    /// # Errors
    /// As for [`Self::play_ai`].
    pub fn play_by(
        &mut self,
        ai: &mut dyn Ai<G, K>,
        limits: &Limits,
        on_progress: OnProgress<'_, K::Move>,
    ) -> Result<Option<Report<K::Move, Verdict>>, SearchError> {
        self.cancel();
        let Stage::Move(seat) = self.stage()? else {
            return Ok(None);
        };
        let limits = self.with_clock(limits, seat);
        let keys = self.history.earlier_keys();
        let thought = think(ai, &self.situation(), keys, &limits, on_progress);
        let time = thought.as_ref().map_or(Duration::ZERO, |it| it.time);
        self.spent = self.spent.saturating_add(time);
        self.obey(seat, thought)
    }

    /// The position and the play so far, for an [`Ai`].
    pub fn situation(&self) -> Situation<'_, G, K::Move> {
        Situation {
            position: self.position(),
            start: K::game(self.history.after(0)),
            played: self.moves(),
        }
    }

    /// The keys of the earlier positions, for [`Request::history`] in a search of your own.
    pub fn keys(&self) -> &[Key] {
        self.history.earlier_keys()
    }

    pub(crate) fn with_clock(&self, limits: &Limits, seat: usize) -> Limits {
        match self.time_left(seat).zip(self.clock) {
            Some((left, (_, increment))) => limits.clone().clock(left, increment),
            None => limits.clone(),
        }
    }

    /// Plays the move of the AI in `seat`. If the move is late, illegal or missing, the AI loses.
    pub(crate) fn obey(
        &mut self,
        seat: usize,
        thought: Thought<K::Move>,
    ) -> Result<Option<Report<K::Move, Verdict>>, SearchError> {
        // A browser's clock is coarse, and a move of no time would earn no increment.
        self.spent = self.spent.max(Duration::from_micros(1));
        let (report, fault) = match thought {
            Err(SearchError::Forfeit(why)) => (None, why),
            Err(error) => return Err(error),
            Ok(report) => match report.best_move.clone().map(|mv| self.play(mv)) {
                Some(Ok(())) => return Ok(Some(report)),
                Some(Err(error)) => (Some(report), error.to_string()),
                None => (Some(report), "it gave no move".into()),
            },
        };
        self.end(Ending::Forfeit(fault), Some(seat));
        Ok(report)
    }
}

/// Runs a search. The report's time is measured here, since a user's strategy may leave it out.
pub fn think<G, K: Kind<G>>(
    ai: &mut dyn Ai<G, K>,
    at: &Situation<'_, G, K::Move>,
    history: &[Key],
    limits: &Limits,
    on_progress: OnProgress<'_, K::Move>,
) -> Thought<K::Move> {
    let began = Instant::now();
    let request = Request::within(limits).history(history);
    let mut report = ai.think(at, request.on_progress(on_progress))?;
    report.time = began.elapsed();
    Ok(report)
}
