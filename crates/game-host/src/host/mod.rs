//! An interactive game, as the terminal and the web page both run it.

mod analyst;
mod commentary;
mod hint;
mod proofs;
mod review;
mod secrecy;
mod survey;
mod typed;

use std::time::Duration;

use game_core::general::GeneralNotation;
use game_play::general::GameInProgress;
use game_play::{Ai, General, Stage};
use solvers::general::SearchError;
use solvers::{MAX_LEVEL, PLAYOUT_PLY_LIMIT, SEARCH_PLY_LIMIT, StopHandle};

use self::analyst::Analyst;
pub use self::hint::{Hint, HintedMove, NO_HINT};
pub use self::review::{Mistake, Prospects, Review};
use self::survey::Survey;
pub use self::typed::{example, read_move};
use crate::erased::{AnyAi, AnyGame, AnyReport, Search};
use crate::error::Error;
use crate::item::Item;
use crate::player::PlayerSpec;
use crate::roster::Role;

/// 2⁶⁴ over the golden ratio. Its multiples derive many seeds from one.
const SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// All that is settled before the first move.
#[derive(Clone)]
pub struct Setup {
    /// The game, with the position to start from.
    pub item: Item,
    /// One for each seat.
    pub players: Vec<PlayerSpec>,
    /// Each player's time, and the increment.
    pub clock: Option<(Duration, Duration)>,
    /// The seed of the dice and the AIs.
    pub seed: u64,
    /// The size of the table for hints, reviews and perfect play.
    pub table_bytes: Option<usize>,
}

/// An AI's move, which has been played.
pub struct Played {
    /// As the game writes it. It may be [secret](Host::shows).
    pub text: String,
    /// Whether a time limit ended the search.
    pub timed_out: bool,
    /// What the AI thinks of the position now, as a sentence.
    pub outlook: Option<String>,
    /// Why the AI plays badly in this game, and the cure, as a sentence. Show it only once.
    pub warning: Option<String>,
}

/// Seats players by name at a game in progress, and gives hints, reviews and commentary.
pub struct Host {
    /// The game. Its AIs are kept here, and not in its seats, since they need not be `Send`.
    pub game: GameInProgress<AnyGame>,
    /// Whether to show all, as in an earlier position of a game that is over.
    pub reveals_all: bool,
    setup: Setup,
    /// Each seat's search, once it has been needed.
    ais: Vec<Option<AnyAi>>,
    analyst: Analyst,
    survey: Survey,
}

impl Host {
    /// Before the first move.
    pub fn new(setup: Setup) -> Self {
        let mut game = GameInProgress::new(setup.item.start.clone()).seed(setup.seed);
        if let Some((time, increment)) = setup.clock {
            game = game.clock(time, increment);
        }
        Self {
            game,
            reveals_all: false,
            ais: setup.players.iter().map(|_| None).collect(),
            analyst: Analyst::new(setup.item.clone(), setup.seed, setup.table_bytes),
            survey: Survey::of(&setup.item.start),
            setup,
        }
    }

    /// The setup, with the current players.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether the game's moves name cells to click.
    pub fn has_clicks(&self) -> bool {
        self.survey.has_clicks
    }

    /// Whether a person plays `seat`.
    pub fn is_human(&self, seat: usize) -> bool {
        self.setup.players[seat].role == Role::Human
    }

    /// Whether a person plays any seat.
    pub fn has_human(&self) -> bool {
        (0..self.game.players()).any(|seat| self.is_human(seat))
    }

    /// The plies before the last turn that a person has had. An undo goes back there.
    pub fn last_human_turn(&self) -> Option<usize> {
        self.game.last_turn_of(|seat| self.is_human(seat))
    }

    /// Gives a seat to another player.
    pub fn seat(&mut self, seat: usize, player: PlayerSpec) {
        if self.setup.players[seat].text != player.text {
            self.setup.players[seat] = player;
            self.ais[seat] = None;
        }
    }

    /// Builds a seat's AI, if that is not done yet. Memory may be lacking, or an engine not start.
    pub fn prepare(&mut self, seat: usize) -> Result<(), Error> {
        if self.ais[seat].is_none() {
            let seed = self.setup.seed;
            let seed = if seat.is_multiple_of(2) { seed } else { !seed };
            let player = &mut self.setup.players[seat];
            player.options.varies = true;
            self.ais[seat] = player.build(seed ^ (seat as u64 / 2).wrapping_mul(SEED_STEP))?;
        }
        Ok(())
    }

    /// Lets `handle` end every search from now on.
    pub fn stop_by(&mut self, handle: &StopHandle) {
        self.analyst.stop = handle.clone();
    }

    /// How the game stands. It is cut off once [`ply_limit`] plies pass without a person's move.
    pub fn stage(&mut self) -> Result<Stage, SearchError> {
        let plies = self.game.moves().len() - self.last_human_turn().unwrap_or(0);
        if plies >= ply_limit(self.game.position()) as usize {
            self.game.cut_off();
        }
        self.game.stage()
    }

    /// Has the AI in `seat`, whose turn it is, make its move. `None` if it forfeits, or runs out
    /// of time.
    pub fn play_ai(
        &mut self,
        seat: usize,
        on_progress: &mut dyn FnMut(&AnyReport),
    ) -> Result<Option<Played>, Error> {
        self.prepare(seat)?;
        let player = &self.setup.players[seat];
        let limits = player.limits_for_move(self.setup.clock.is_some());
        let limits = limits.stop(&self.analyst.stop);
        let ai: &mut dyn Ai<AnyGame, General> = if let Some(ai) = &mut self.ais[seat] {
            ai
        } else {
            self.analyst.prover()?;
            &mut self.analyst
        };
        let plies = self.game.moves().len();
        let report = self.game.play_by(ai, &limits, on_progress)?;
        let is_handicapped = matches!(player.role, Role::Search(Search::Level(..MAX_LEVEL)));
        let played = report.zip(self.game.history().nth(plies));
        Ok(played.map(|(report, (before, mv))| {
            // A guess that rests on no search, on a low level's or on noise would only mislead.
            let is_informed = report.nodes > 0 && !is_handicapped && report.warning.is_none();
            // An AI's opinion would give its cards away.
            let is_sound = (report.value.is_proven() || is_informed) && !before.is_hidden();
            Played {
                text: before.move_text(mv),
                timed_out: report.timed_out,
                outlook: self.outlook(&report.value).filter(|_| is_sound),
                warning: report
                    .warning
                    .map(|it| format!("The AI is weak in this game: {it}.")),
            }
        }))
    }

    /// What each legal move of `seat`, whose turn it is, leads to, with the best few `lines`.
    pub fn hint(&mut self, seat: usize, lines: usize) -> Result<Hint, Error> {
        if !self.may_see_turn_of(seat) {
            return Err(Error::Usage("that player's moves are hidden".into()));
        }
        hint::find(&self.game, seat, lines, &mut self.analyst)
    }

    /// Each position's value and the mistakes, as far as a quick search proves them. One that
    /// `is_thorough` takes up to 6 s, and estimates the rest.
    pub fn review(&mut self, is_thorough: bool) -> Result<Review, Error> {
        review::review(&self.game, &mut self.analyst, is_thorough)
    }
}

/// After this many plies a game counts as endless.
pub fn ply_limit(game: &AnyGame) -> u32 {
    if game.is_two_player() {
        SEARCH_PLY_LIMIT
    } else {
        PLAYOUT_PLY_LIMIT
    }
}
