//! The game and the players that a request names, within the page's limits of time and memory.

use std::time::Duration;

use game_core::general::GeneralGame;
use game_formats::read_game;
use game_host::erased::Search;
use game_host::host::{Host, Setup};
use game_host::roster::{self, Role};
use game_host::{Error, Item, PlayerSpec};
use solvers::general::checked_turn;
use solvers::{Limits, MAX_LEVEL};

use super::paste;
use super::request::GameId;

const TABLE_BYTES: usize = 64 << 20;
/// For all the tables and the tree of a level.
const LEVEL_BYTES: usize = 48 << 20;
/// The top level uses all of this, and the others what they need.
const LEVEL_TIME: Duration = Duration::from_secs(1);

/// With a human in every seat.
pub fn of(item: &Item, id: &GameId) -> Result<Setup, Error> {
    let mut item = item.with_book(None)?;
    if let Some(text) = &id.from {
        item.check_start_may_change()?;
        let (from, moves) =
            read_game(text, &item).map_err(|it| paste::refusal(&it.cause, &item))?;
        item.start = from.unwrap_or(item.start);
        for mv in moves {
            item.start.play(mv);
        }
    }
    checked_turn(&item.start)?;
    Ok(Setup {
        players: vec![player("human", &item)?; item.start.players()],
        item,
        clock: None,
        seed: id.seed,
        table_bytes: Some(TABLE_BYTES),
    })
}

/// The last of `names` also takes any seats that are left.
pub fn seat(host: &mut Host, item: &Item, names: &[String]) -> Result<(), Error> {
    for seat in 0..host.game.players() {
        let name = names.get(seat).or(names.last());
        host.seat(seat, player(name.map_or("human", String::as_str), item)?);
    }
    Ok(())
}

/// Other players and their options are not offered, since those could name a file or any size.
fn player(name: &str, item: &Item) -> Result<PlayerSpec, Error> {
    let role = match roster::player(name, item) {
        Ok((role @ (Role::Human | Role::Search(Search::Level(_))), _)) => role,
        _ if name == "perfect" => Role::Perfect,
        _ => {
            return Err(Error::Usage(format!(
                "a seat is for human, level-1 to level-{MAX_LEVEL} or perfect"
            )));
        }
    };
    let mut player = PlayerSpec::plain(name, role, item);
    player.options.bytes = Some(LEVEL_BYTES);
    player.limits = Limits::new().time(LEVEL_TIME);
    Ok(player)
}
