//! A player that is another program, and speaks UGI or UCI.

mod process;
mod session;

use std::time::Duration;

use game_core::general::{GeneralGame, GeneralNotation, write_moves};
use game_core::{Bounds, Dialect, Player};
use game_play::{Ai, General};
use solvers::general::SearchError;
use solvers::{Report, Value};

use self::session::Session;
use crate::erased::{AnyGame, AnyMove, AnyReport, AnyRequest, AnySituation};
use crate::error::Error;

/// The Universal Game Interface, or the Universal Chess Interface that it grew from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the protocols' names")]
pub enum Protocol {
    Ugi,
    Uci,
}

impl Protocol {
    const fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
        }
    }

    /// What the words for a clock begin with.
    const fn players(self) -> [&'static str; 2] {
        match self {
            Self::Ugi => ["p1", "p2"],
            Self::Uci => ["w", "b"],
        }
    }
}

/// How to start an engine.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: String,
    pub arguments: Vec<String>,
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
    /// How late an answer may be.
    pub timeout: Option<Duration>,
}

/// Where a game begins, in the words of the command `position`.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The usual start if there is none.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

/// The text of `moves` as engines have it, whatever the dialect that the user reads.
pub fn standard_texts(start: &AnyGame, moves: &[AnyMove]) -> Vec<String> {
    write_moves(&in_standard_dialect(start), moves)
}

fn in_standard_dialect(game: &AnyGame) -> AnyGame {
    game.numbered(Dialect::STANDARD)
        .expect("every game has the standard dialect")
}

/// The legal move that an engine writes as `text`. UCI's null move, `0000`, is a pass.
///
/// # Errors
/// Why it is none.
pub fn read_engine_move(game: &AnyGame, text: &str) -> Result<AnyMove, String> {
    let read = |text| game.parse_move(text);
    let mv = read(text).or_else(|error| {
        if text == "0000" {
            read("pass")
        } else {
            Err(error)
        }
    });
    let mv = mv.map_err(|error| error.kind().to_string())?;
    game.clone()
        .try_play(mv.clone())
        .map_err(|error| error.to_string())?;
    Ok(mv)
}

pub struct Outside {
    launch: Launch,
    protocol: Protocol,
    origin: Origin,
    /// `None` after a fault. Another move, as after an undo, starts the engine again.
    session: Option<Session>,
}

impl Outside {
    /// Starts the engine now, so that this takes none of its time for a move.
    pub fn start(launch: &Launch, protocol: Protocol, origin: &Origin) -> Result<Self, Error> {
        let session = Session::open(launch, protocol);
        Ok(Self {
            session: Some(session.map_err(|fault| Error::about(&launch.program, fault))?),
            launch: launch.clone(),
            protocol,
            origin: origin.clone(),
        })
    }

    fn choose(
        &mut self,
        at: &AnySituation<'_>,
        request: &AnyRequest<'_>,
    ) -> Result<AnyMove, String> {
        let reopen = || Session::open(&self.launch, self.protocol);
        let mut session = self.session.take().map_or_else(reopen, Ok)?;
        let Origin { fen, moves } = &self.origin;
        let mut position = fen
            .as_ref()
            .map_or("startpos".into(), |fen| format!("fen {fen}"));
        let moves = [&moves[..], &standard_texts(at.start, at.played)].concat();
        if !moves.is_empty() {
            position = format!("{position} moves {}", moves.join(" "));
        }
        let text = session.best_move(&position, request.limits())?;
        let mv = read_engine_move(&in_standard_dialect(at.position), &text);
        let text: String = text.chars().take(40).collect();
        let mv = mv.map_err(|cause| format!("its move {text:?} is illegal: {cause}"))?;
        self.session = Some(session);
        Ok(mv)
    }
}

impl Ai<AnyGame, General> for Outside {
    fn think(
        &mut self,
        at: &AnySituation<'_>,
        request: AnyRequest<'_>,
    ) -> Result<AnyReport, SearchError> {
        let mv = self.choose(at, &request).map_err(SearchError::Forfeit)?;
        let mover = match at.position.mover() {
            Some(0) => Player::First,
            _ => Player::Second,
        };
        let report = Report::new(Some(mv), Value::new(mover, Bounds::UNKNOWN));
        Ok(report.map(AnyMove::clone, |&value| value.into()))
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.session.take().into_iter().for_each(Session::close);
    }
}
