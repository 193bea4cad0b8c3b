//! Answers the page's requests, alike in a server and in a web worker.

mod analysis;
mod board;
mod masking;
mod paste;
mod request;
mod setup;
mod view;

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use game_core::general::GeneralGame;
use game_host::host::Host;
use game_host::{Error, Menu};
use game_play::Stage;
use serde_json::{Value, json};
use solvers::StopHandle;

use self::masking::unmasked;
use self::request::Work;
pub use self::request::{GameId, Request};

/// A position with more moves or cells than this is refused.
const MAX_SHOWN: usize = 20_000;

pub struct Service<'a> {
    menu: &'a Menu,
    /// The last game asked about, whose searches keep what they have found.
    kept: Option<(GameId, Host)>,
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
        if request.work == Work::Paste {
            return paste::read(item, id.from.as_deref().unwrap_or_default());
        }
        self.kept.take_if(|(kept, _)| kept != id);
        let (_, host) = match &mut self.kept {
            Some(kept) => kept,
            none => none.insert((id.clone(), Host::new(setup::of(item, id)?))),
        };
        setup::seat(host, item, &request.seats)?;
        host.stop_by(stop);
        let moves = request.moves.iter().enumerate();
        let moves =
            moves.map(|(ply, word)| unmasked(word, id.seed, ply).unwrap_or_else(|| word.clone()));
        if let Err(error) = host.game.replay(moves) {
            let legal = host.game.moves().len();
            let error = format!("move {}: {}", host.game.move_number(legal), error.kind());
            return Ok(json!({ "error": error, "legal": legal }));
        }
        let is_finished = matches!(host.stage()?, Stage::Over(_));
        host.reveals_all = is_finished;
        let log = view::of_history(host);
        if request.work != Work::Review {
            host.game.go_to(request.at);
        }

        let stage = host.stage()?;
        let moves = || host.game.position().moves();
        let is_too_wide = matches!(stage, Stage::Move(_)) && moves().nth(MAX_SHOWN).is_some();
        if is_too_wide || host.diagram().cells().len() > MAX_SHOWN {
            return Err(Error::Data(format!(
                "a position may have up to {MAX_SHOWN} moves and cells"
            )));
        }
        match (request.work, &stage) {
            (Work::Think, &Stage::Move(seat)) if !host.is_human(seat) => {
                let played = host.play_ai(seat, &mut |_| {})?;
                let warning = played.as_ref().and_then(|it| it.warning.clone());
                let (text, outlook) = played
                    .map(|it| (view::word_of_last(host, &it.text), it.outlook))
                    .unzip();
                Ok(json!({ "move": text, "outlook": outlook, "warning": warning }))
            }
            (Work::Analyse, &Stage::Move(seat)) => analysis::of_moves(host, seat),
            (Work::Think | Work::Analyse, _) => {
                Err(Error::Usage("there is no such turn now".into()))
            }
            (Work::Review, _) => analysis::of_game(host),
            _ => view::of_game(host, &stage, log, is_finished),
        }
    }
}
