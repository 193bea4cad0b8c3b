//! What a record says beside its position. Whatever bears on the result is honoured or refused.

use game_core::Grid;
use game_core::general::{GeneralGame, MAX_PLAYERS, ordinal};

use crate::fault::Fault;
use crate::game::GameReader;
use crate::record::Record;

/// The names of games that files speak of, and how many in a row win there.
const GAMES: [(&str, Option<usize>); 10] = [
    ("connect4 connectfour connectx", Some(4)),
    ("tictactoe noughtsandcrosses", Some(3)),
    ("othello reversi", None),
    ("hex hexswap", None),
    ("breakthrough", None),
    ("kalah mancala", None),
    ("nim", None),
    ("dotsandboxes", None),
    ("go", None),
    ("chess", None),
];

const TURN: &str = "turn tomove toplay side sidetomove mover next nextplayer currentplayer \
    activeplayer playertomove whoseturn stm";
/// These may hold a person's name instead. Kaggle's `mark` is the symbol of the mover's stones.
const PLAYER: &str = "player color colour mark";
/// These may hold a title or a number instead.
const GAME: &str = "game gamename name env";
const VARIANT: &str = "variant rules gametype";
const IN_A_ROW: &str = "inarow ninarow xinrow connect winlength";
const OTHER_RULES: &str = "misere ismisere anti komi handicap";

/// A field's name without its case and punctuation.
pub fn key(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "")
        .to_lowercase()
}

pub fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it.eq_ignore_ascii_case(name))
}

/// A name may have parameters, as in `connect_four(rows=5)`.
fn known_game(name: &str) -> Option<(&'static str, Option<usize>)> {
    let name = key(name.split('(').next()?);
    GAMES.into_iter().find(|it| is_among(it.0, &name))
}

pub fn is_game(game: &GameReader<'_>, name: &str) -> bool {
    known_game(&game.item.name) == known_game(name)
}

/// Refuses a record of another game, size or rule.
pub fn check(record: &Record, game: &GameReader<'_>) -> Result<(), Fault> {
    let item = game.item;
    let own = known_game(&item.name);
    let (width, height) = item.size.unwrap_or((game.width, game.height));
    for (name, value) in record.facts.iter().filter(|it| !it.1.is_empty()) {
        let is = |names| is_among(names, name);
        let differs = |own: usize| value.parse().is_ok_and(|it: usize| it != own);
        let sides = value.split_once(['x', 'X', '×', ':']);
        let sides = sides.and_then(|it| it.0.parse().ok().zip(it.1.parse().ok()));
        let is_size = is("boardsize")
            || is("size") && (width == height && differs(width * height) || sides.is_some());
        let named = known_game(value);
        let is_usual = is_among("standard normal false no none 0 0.0", value);
        let remedy = if is("columns cols width numcols") && differs(width)
            || is("rows height numrows") && differs(height)
            || is_size
                && (differs(width)
                    || differs(height)
                    || sides.is_some_and(|it| it != (width, height)))
        {
            Some("give its --size")
        } else if (is(GAME) || is(VARIANT)) && named.and(own).is_some() && named != own {
            Some("give its --game")
        } else if is("players numplayers") && differs(item.start.players()) {
            Some("give its --players")
        } else if is(IN_A_ROW) && own.and_then(|it| it.1).is_none_or(differs)
            || is(OTHER_RULES) && !is_usual
            || is(VARIANT) && !is_usual && named.is_none() && key(value) != key(&item.name)
            || is(GAME) && named.is_some() && value.contains('=')
        {
            None
        } else {
            continue;
        };
        let cause = format!("the record's {name} is {value:.40}, which does not fit {item}");
        return Err(Fault {
            remedy: remedy.map(String::from),
            ..cause.into()
        });
    }
    Ok(())
}

/// The field that names the mover, and its value without any `player` before a number.
fn turn(record: &Record) -> Option<(&str, String)> {
    let among = |names| {
        record
            .facts
            .iter()
            .find(|it| is_among(names, &it.0) && !it.1.is_empty())
    };
    let (name, value) = among(TURN).or(among(PLAYER))?;
    let number = key(value)
        .trim_start_matches("player")
        .trim_start_matches('p')
        .to_owned();
    let is_numbered = value.starts_with(['p', 'P']) && number.parse::<u8>().is_ok();
    Some((
        name,
        if is_numbered {
            number
        } else {
            value.trim_end_matches(".0").into()
        },
    ))
}

/// How a file numbers its movers, as far as its records show.
#[derive(Default)]
pub struct Movers {
    has_zero: bool,
    /// A 2 or a -1.
    has_second: bool,
    /// A larger number shows that the field counts the moves.
    is_count: bool,
}

impl Movers {
    /// Returns whether the record's mover is a number.
    pub fn survey(&mut self, record: &Record, players: usize) -> bool {
        let number = turn(record).and_then(|it| it.1.parse::<i64>().ok());
        self.has_zero |= number == Some(0);
        self.has_second |= number == Some(players as i64) || number == Some(-1);
        self.is_count |= number > Some(players as i64);
        number.is_some()
    }

    /// The seats that the record may mean, of which there are two if that is in doubt.
    pub fn seats(
        &self,
        record: &Record,
        game: &GameReader<'_>,
        spelt: &[String],
    ) -> Result<Vec<usize>, Fault> {
        let Some((name, value)) = turn(record).filter(|_| spelt.len() != 1) else {
            return Ok(Vec::new());
        };
        let text = &record.position;
        let is_numbered = || !text.contains(char::is_alphabetic) && game.grid(text).is_some();
        let seat = match value.parse::<i64>() {
            _ if !spelt.is_empty() => spelt.iter().position(|it| it.eq_ignore_ascii_case(&value)),
            // OpenSpiel's chance is -1, but the end of a game -4.
            Ok(number) if self.is_count || number < -1 => return Ok(Vec::new()),
            Ok(_) if self.has_zero && text.contains("-1") && is_numbered() => {
                return Err(Fault::with_remedy(
                    "with movers 0 and 1, a cell of -1 may be the second player's or empty",
                    "give --cells=0,1,-1 or --cells=-1,0,1",
                ));
            }
            Ok(-1) => Some(1),
            Ok(0) => Some(0),
            Ok(number) if self.has_zero && !self.has_second => Some(number as usize),
            Ok(number) if self.has_second || name == "mark" || is_numbered() => {
                Some(number as usize - 1)
            }
            Ok(number) => return Ok(vec![number as usize - 1, number as usize]),
            Err(_) => Grid::mover_in(&format!("{value} to move"))
                .map(usize::from)
                .or((0..MAX_PLAYERS).find(|&it| value.eq_ignore_ascii_case(ordinal(it)))),
        };
        match seat {
            None if is_among(TURN, name) || !spelt.is_empty() => Err(Fault::with_remedy(
                format!("the record's {name} is {value:.40}, which names no player"),
                "give --movers FIRST,SECOND",
            )),
            seat => Ok(Vec::from_iter(seat)),
        }
    }
}
