//! One game in progress: seats, clock, history, undo, hints and review.
//! It neither prints nor reads.

mod clock;
mod hint;
mod review;

use std::time::{Duration, Instant};

use game_core::{Diagram, Game, Notation, PlayError, Player};
use solvers::{MemoryError, Report, Request, SEARCH_PLY_LIMIT};

use self::clock::GameClock;
pub use self::hint::Hint;
pub use self::review::Mistake;
use crate::erased::{AnyGame, AnyMove, AnyStrategy, SearchOptions, Searches};
use crate::player::PlayerSpec;

struct Seat {
    spec: PlayerSpec,
    /// `None` for a human.
    strategy: Option<AnyStrategy>,
}

pub struct GameInProgress {
    position: AnyGame,
    /// Each earlier position, with the move made in it.
    history: Vec<(AnyGame, AnyMove)>,
    seats: [Seat; 2],
    clock: Option<GameClock>,
    searches: Searches,
    /// It is kept from hint to hint, since its table makes the next one quicker.
    hint_solver: AnyStrategy,
}

impl GameInProgress {
    /// `clock` is each player's time for the game, and the increment.
    pub fn new(
        start: AnyGame,
        [first, second]: [PlayerSpec; 2],
        searches: Searches,
        clock: Option<(Duration, Duration)>,
        seed: u64,
    ) -> Result<Self, MemoryError> {
        let seat = |spec: PlayerSpec, seed| {
            let strategy = spec.build(&searches, seed)?;
            Ok::<_, MemoryError>(Seat { spec, strategy })
        };
        Ok(Self {
            position: start,
            history: Vec::new(),
            seats: [seat(first, seed)?, seat(second, !seed)?],
            clock: clock.map(GameClock::new),
            hint_solver: searches.exact(&SearchOptions::default())?,
            searches,
        })
    }

    pub fn position(&self) -> &AnyGame {
        &self.position
    }

    /// The position, with the last move marked.
    pub fn diagram(&self) -> Diagram {
        self.position.diagram(self.history.last().map(|(_, mv)| mv))
    }

    /// The text of each move so far.
    pub fn moves_played(&self) -> Vec<String> {
        self.history
            .iter()
            .map(|(game, mv)| game.move_text(mv))
            .collect()
    }

    pub fn player(&self, player: Player) -> &PlayerSpec {
        &self.seats[player.index()].spec
    }

    pub fn is_human(&self, player: Player) -> bool {
        self.seats[player.index()].strategy.is_none()
    }

    pub fn has_human(&self) -> bool {
        self.is_human(Player::First) || self.is_human(Player::Second)
    }

    /// Whether two AIs have played for so long that the game counts as a draw.
    pub fn is_at_ply_limit(&self) -> bool {
        !self.has_human() && self.history.len() >= SEARCH_PLY_LIMIT as usize
    }

    /// Each player's time, if the game has a clock.
    pub fn time_left(&self) -> Option<[Duration; 2]> {
        Some(self.clock.as_ref()?.left(self.position.turn()))
    }

    /// Takes `time` off the clock of the player to move. [`Self::think`] does that for an AI.
    pub fn spend(&mut self, time: Duration) {
        if let Some(clock) = &mut self.clock {
            clock.spend(time);
        }
    }

    /// Whether the player to move has lost on time.
    pub fn is_out_of_time(&self) -> bool {
        let clock = self.clock.as_ref();
        clock.is_some_and(|clock| clock.has_run_out(self.position.turn()))
    }

    /// Plays `mv` if it is legal.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), PlayError> {
        let before = self.position.clone();
        self.position.try_play(mv.clone())?;
        if let Some(clock) = &mut self.clock {
            clock.end_turn(before.turn());
        }
        self.history.push((before, mv));
        Ok(())
    }

    /// Has the player to move search for a move, but not play it. `None` on a human's turn.
    pub fn think(
        &mut self,
        on_progress: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Option<Report<AnyMove>> {
        let mover = self.position.turn();
        let seat = &mut self.seats[mover.index()];
        let mut limits = seat.spec.limits.clone();
        if let Some(clock) = &self.clock {
            limits = limits.clock(clock.left(mover)[mover.index()], clock.increment());
        }
        let earlier = self.history.iter();
        let keys: Vec<_> = earlier.filter_map(|(game, _)| game.key()).collect();
        let request = Request::new(&limits)
            .history(&keys)
            .on_progress(on_progress);
        let began = Instant::now();
        let report = seat.strategy.as_mut()?.run(&self.position, request);
        self.spend(began.elapsed());
        Some(report)
    }

    pub fn can_undo(&self) -> bool {
        self.last_human_move().is_some()
    }

    /// Takes back the last move of a human and the replies to it. `false` if there is none.
    ///
    /// The clock goes back to the start of that turn.
    pub fn undo(&mut self) -> bool {
        let Some(ply) = self.last_human_move() else {
            return false;
        };
        if let Some((position, _)) = self.history.get(ply) {
            self.position = position.clone();
        }
        if let Some(clock) = &mut self.clock {
            clock.rewind(ply);
        }
        self.history.truncate(ply);
        true
    }

    fn last_human_move(&self) -> Option<usize> {
        // The move that came too late was never played, but is the one to take back.
        if self.is_out_of_time() && self.is_human(self.position.turn()) {
            return Some(self.history.len());
        }
        self.history
            .iter()
            .rposition(|(game, _)| self.is_human(game.turn()))
    }

    /// What each legal move leads to.
    pub fn hint(&mut self) -> Result<Hint, MemoryError> {
        hint::find(&self.position, &mut self.hint_solver, &self.searches)
    }

    /// The moves that threw away a win or a draw, in order, as far as a quick search can tell.
    pub fn review(&self) -> Result<Vec<Mistake>, MemoryError> {
        review::find_mistakes(&self.history, self.position.outcome(), &self.searches)
    }
}
