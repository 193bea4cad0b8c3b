//! Answers the page's requests, alike in a server and in a web worker.

mod analysis;
mod request;
mod setup;
mod view;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use game_play::Menu;
use game_play::error::Error;
use game_play::in_progress::{GameInProgress, Stage};
use serde_json::{Value, json};
use solvers::StopHandle;

use self::request::Work;
pub use self::request::{GameId, Request};

/// A position with more moves or cells than this is refused.
const MAX_SHOWN: usize = 20_000;

pub struct Service<'a> {
    menu: &'a Menu,
    /// The last game asked about, whose searches keep what they have found.
    kept: Option<(GameId, GameInProgress)>,
}

/// The answer that says why there is none.
pub fn refusal(reason: impl Display) -> String {
    json!({ "error": reason.to_string() }).to_string()
}

impl<'a> Service<'a> {
    pub const fn new(menu: &'a Menu) -> Self {
        Self { menu, kept: None }
    }

    pub fn answer(&mut self, request: &Request, stop: &StopHandle) -> String {
        let Ok(answer) = catch_unwind(AssertUnwindSafe(|| self.try_answer(request, stop))) else {
            self.kept = None;
            return refusal("the game's code has panicked; its terminal says where");
        };
        answer.map_or_else(refusal, |answer| answer.to_string())
    }

    fn try_answer(&mut self, request: &Request, stop: &StopHandle) -> Result<Value, Error> {
        if request.work == Work::Games {
            return Ok(view::of_menu(self.menu));
        }
        let id = &request.game;
        let item = self
            .menu
            .pick(id.name.as_deref(), id.size.as_deref(), id.players)?;
        self.kept.take_if(|(kept, _)| kept != id);
        let (_, game) = match &mut self.kept {
            Some(kept) => kept,
            none => none.insert((id.clone(), GameInProgress::new(setup::of(item, id)?))),
        };
        setup::seat(game, item, &request.seats)?;
        game.stop_by(stop);
        if let Err(error) = replay(game, &request.moves) {
            return Ok(json!({ "error": error.to_string(), "legal": game.history().len() }));
        }
        let log = view::of_history(game);
        let is_finished = !matches!(game.stage()?, Stage::Move(_) | Stage::Roll);
        if request.work != Work::Review {
            game.rewind(request.at);
        }

        let stage = game.stage()?;
        let is_too_wide =
            matches!(stage, Stage::Move(_)) && game.position().moves().nth(MAX_SHOWN).is_some();
        if is_too_wide || game.diagram().cells().len() > MAX_SHOWN {
            return Err(Error::Data(format!(
                "a position may have up to {MAX_SHOWN} moves and cells"
            )));
        }
        match (request.work, stage) {
            (Work::Think, Stage::Move(seat)) if !game.is_human(seat) => {
                let played = game.play_ai(seat, &mut |_, _| {})?;
                Ok(json!({ "move": played.map(|it| it.text), "outlook": game.outlook() }))
            }
            (Work::Analyse, Stage::Move(seat)) => analysis::of_moves(game, seat),
            (Work::Think | Work::Analyse, _) => {
                Err(Error::Usage("there is no such turn now".into()))
            }
            (Work::Review, _) => analysis::of_game(game),
            _ => view::of_game(game, stage, log, is_finished),
        }
    }
}

fn replay(game: &mut GameInProgress, moves: &[String]) -> Result<(), Error> {
    game.rewind(0);
    for (ply, text) in moves.iter().enumerate() {
        let played = match game.position().turn() {
            Turn::Over => Err(game_core::PlayError::GameOver.into()),
            _ => (game.position().parse_move(text)).and_then(|mv| Ok(game.play(mv)?)),
        };
        played.map_err(|error| {
            Error::about(format_args!("move {}", game.move_number(ply)), error.kind())
        })?;
    }
    Ok(())
}
