//! One game in progress: seats, history, undo, hints and review. It neither prints nor reads.

mod hint;
mod review;

use game_core::{Diagram, Game, Notation, PlayError, Player};
use solvers::{MemoryError, Report, Request, SEARCH_PLY_LIMIT};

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
    searches: Searches,
    /// It is kept from hint to hint, since its table makes the next one quicker.
    hint_solver: AnyStrategy,
}

impl GameInProgress {
    pub fn new(
        start: AnyGame,
        [first, second]: [PlayerSpec; 2],
        searches: Searches,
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

    /// Plays `mv` if it is legal.
    pub fn play(&mut self, mv: AnyMove) -> Result<(), PlayError> {
        let before = self.position.clone();
        self.position.try_play(mv.clone())?;
        self.history.push((before, mv));
        Ok(())
    }

    /// Has the player to move search for a move, but not play it. `None` on a human's turn.
    pub fn think(
        &mut self,
        on_progress: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Option<Report<AnyMove>> {
        let seat = &mut self.seats[self.position.turn().index()];
        let earlier = self.history.iter();
        let keys: Vec<_> = earlier.filter_map(|(game, _)| game.key()).collect();
        let request = Request::new(&seat.spec.limits)
            .history(&keys)
            .on_progress(on_progress);
        Some(seat.strategy.as_mut()?.run(&self.position, request))
    }

    pub fn can_undo(&self) -> bool {
        self.last_human_move().is_some()
    }

    /// Takes back the last move of a human and the replies to it. `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(ply) = self.last_human_move() else {
            return false;
        };
        self.position = self.history[ply].0.clone();
        self.history.truncate(ply);
        true
    }

    fn last_human_move(&self) -> Option<usize> {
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
