//! What the page asks. Each request holds its whole game, so tabs cannot disturb each other.

use serde_json::Value;
use solvers::PLAYOUT_PLY_LIMIT;

const MAX_POSITION_BYTES: usize = 65_536;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// List the menu.
    Games,
    /// Describe the position.
    View,
    /// Read `from` as a game.
    Paste,
    /// Make the move of an AI.
    Think,
    Analyse,
    Review,
}

/// What stays the same throughout a game.
#[derive(Clone, PartialEq, Eq)]
pub struct GameId {
    pub name: Option<String>,
    pub size: Option<String>,
    pub players: Option<usize>,
    /// The position that the moves begin from, unless that is the start.
    pub from: Option<String>,
    pub seed: u64,
}

pub struct Request {
    pub work: Work,
    pub game: GameId,
    /// `human`, `perfect` or a level for each seat.
    pub seats: Vec<String>,
    pub moves: Vec<String>,
    /// How many of the moves lead to the position that is meant.
    pub at: usize,
}

impl Work {
    #[cfg(not(target_family = "wasm"))]
    pub fn is_search(self) -> bool {
        !matches!(self, Self::Games | Self::View | Self::Paste)
    }
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        let fields: Value = serde_json::from_slice(json)
            .map_err(|error| format!("the request is not JSON: {error}"))?;
        let text = |value: &Value| value.as_str().map(String::from);
        let count = |value: &Value| usize::try_from(value.as_u64()?).ok();
        let list = |value: &Value| {
            value
                .as_array()?
                .iter()
                .map(text)
                .collect::<Option<Vec<_>>>()
        };

        let work = match fields["work"].as_str() {
            Some("games") => Work::Games,
            Some("view") => Work::View,
            Some("paste") => Work::Paste,
            Some("think") => Work::Think,
            Some("analyse") => Work::Analyse,
            Some("review") => Work::Review,
            _ => return Err("the request names no work that is known here".into()),
        };
        let game = GameId {
            name: field(&fields, "game", text)?,
            size: field(&fields, "size", text)?,
            players: field(&fields, "players", count)?,
            from: field(&fields, "from", text)?,
            seed: field(&fields, "seed", Value::as_u64)?.unwrap_or(0),
        };
        let moves = field(&fields, "moves", list)?.unwrap_or_default();
        let at = field(&fields, "at", count)?.unwrap_or(moves.len());
        if moves.len() > PLAYOUT_PLY_LIMIT as usize {
            Err(format!("a game may have up to {PLAYOUT_PLY_LIMIT} moves"))
        } else if game
            .from
            .as_ref()
            .is_some_and(|it| it.len() > MAX_POSITION_BYTES)
        {
            Err(format!(
                "a position may have up to {MAX_POSITION_BYTES} bytes"
            ))
        } else if at > moves.len() {
            Err(format!("the game has no move {at}"))
        } else {
            let seats = field(&fields, "seats", list)?.unwrap_or_default();
            Ok(Self {
                work,
                game,
                seats,
                moves,
                at,
            })
        }
    }
}

/// An optional field. A value of the wrong JSON type is an error.
fn field<T>(
    fields: &Value,
    name: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, String> {
    match &fields[name] {
        Value::Null => Ok(None),
        value => read(value)
            .map(Some)
            .ok_or_else(|| format!("`{name}` is unreadable")),
    }
}
