//! The command `setoption`.

use game_host::roster::Role;
use game_host::values::{parse_mebibytes, parse_threads};
use game_host::{Error, Item, PlayerSpec};

const MAX_LINES: usize = 256;

#[derive(Clone)]
pub struct Options {
    player: PlayerSpec,
    /// These two replace the player's own.
    threads: Option<usize>,
    bytes: Option<usize>,
    /// How many of the best moves `info` gives.
    pub lines: usize,
}

impl Options {
    pub fn new(player: &str, item: &Item) -> Result<Self, Error> {
        Ok(Self {
            player: read_player(player, item)?,
            threads: None,
            bytes: None,
            lines: 1,
        })
    }

    pub fn describe(&self) -> String {
        let PlayerSpec { text, options, .. } = self.player();
        let (threads, mebibytes) = (
            options.threads.unwrap_or(1),
            options.bytes.unwrap_or(0) >> 20,
        );
        format!(
            "option name Player type string default {text}\n\
             option name Threads type spin default {threads} min 1 max 256\n\
             option name Hash type spin default {mebibytes} min 0 max 1048576\n\
             option name MultiPV type spin default {} min 1 max {MAX_LINES}",
            self.lines
        )
    }

    /// The player, with all the options.
    pub fn player(&self) -> PlayerSpec {
        let mut player = self.player.clone();
        player.options.threads = self.threads.or(player.options.threads);
        player.options.bytes = self.bytes.or(player.options.bytes);
        player
    }

    /// The options after a `setoption`, if a player can be made with them.
    pub fn with(mut self, words: &[&str], item: &Item) -> Result<Self, String> {
        let ["name", name, "value", value @ ..] = words else {
            return Err("expected setoption name NAME value VALUE".into());
        };
        let value = value.join(" ");
        match name.to_lowercase().as_str() {
            "player" => self.player = read_player(&value, item).map_err(|it| it.to_string())?,
            "threads" => self.threads = Some(parse_threads(&value)?),
            "hash" => self.bytes = Some(parse_mebibytes(&value)?).filter(|&it| it > 0),
            "multipv" => match value.parse() {
                Ok(lines @ 1..=MAX_LINES) => self.lines = lines,
                _ => return Err(format!("expected a number of lines from 1 to {MAX_LINES}")),
            },
            _ => return Err(format!("there is no option {name:?}")),
        }
        self.player()
            .build(0)
            .map_err(|error| format!("{name} {value}: {error}"))?;
        Ok(self)
    }
}

/// Whoever sends the commands must not be able to start programs.
fn read_player(text: &str, item: &Item) -> Result<PlayerSpec, Error> {
    let player = PlayerSpec::parse(text, item)?;
    if matches!(player.role, Role::Human | Role::Outside(_)) {
        return Err(Error::Usage(
            "an engine's player cannot be a human or another engine".into(),
        ));
    }
    Ok(player)
}
