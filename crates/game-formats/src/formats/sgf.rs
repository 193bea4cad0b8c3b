//! SGF for Hex, and GGF for Othello, which has SGF's syntax. Each gives the end of its main line.
//!
//! A cell is `c5` as in HexGui, or `ce` as on Little Golem, where White begins and `GM` is left out.
//! Stones may be set up before the first move. A resignation is ignored.

use game_core::Grid;
use sgf_parse::{GameTree, SgfNode, unknown_game};

use super::Format;
use crate::fault::Fault;
use crate::label::Label;
use crate::record::{Found, Record};
use crate::source::Source;

pub const SGF: Format = Format::new(
    "sgf",
    |line, _| begins(line),
    |line, source| games(line, source, hex),
)
.of_documents(&["sgf", "hsgf"]);
pub const GGF: Format = Format::new(
    "ggf",
    |line, _| begins(line) && line.contains("GM[Othello]"),
    |line, source| games(line, source, othello),
)
.of_documents(&["ggf"]);

/// Each node lies within the one before it, so more would need a deep stack.
const MAX_NODES: usize = 5_000;

/// A name and its values.
type Property = (String, Vec<String>);

/// A server's archive has a count before each line's games.
fn begins(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    text == "("
        || text
            .strip_prefix('(')
            .is_some_and(|it| it.trim_start().starts_with(';'))
}

fn games(
    first: &str,
    source: &mut Source<'_>,
    read: fn(&[Property], &Source<'_>) -> Found,
) -> Vec<Found> {
    let texts = source.documents(first, ["(", ")"], ['[', ']'], &|_| false);
    texts
        .iter()
        .map(|text| read(&main_line(text)?, source))
        .collect()
}

/// The properties in their order. `GM` is called `GAME`.
fn main_line(text: &str) -> Result<Vec<Property>, Fault> {
    if text.matches(';').count() > MAX_NODES {
        return Err(format!("the game has more than {MAX_NODES} nodes").into());
    }
    // Without a number here, the parser would take the game for Go or refuse it.
    let text = text.replace("GM[", "GAME[").replacen(';', ";GM[11]", 1);
    let trees = sgf_parse::parse(&text[text.find('(').unwrap_or(0)..]);
    let mut trees = trees.map_err(|error| format!("this is not SGF: {error}"))?;
    let Some(GameTree::Unknown(root)) = trees.pop() else {
        return Err("this is not SGF".into());
    };
    let property = |it: &unknown_game::Prop| {
        let text = it.to_string();
        let mut parts = text
            .trim_end_matches(']')
            .split('[')
            .map(|it| it.trim_end_matches(']').trim().to_owned());
        (parts.next().unwrap_or_default(), parts.collect())
    };
    Ok(root
        .main_variation()
        .flat_map(SgfNode::properties)
        .map(property)
        .collect())
}

fn value<'p>(properties: &'p [Property], name: &str) -> Option<&'p str> {
    Some(properties.iter().find(|it| it.0 == name)?.1.first()?)
}

/// The colour of the first move, and the text of each. The colours must take turns.
fn moves(properties: &[Property]) -> Result<(Option<&str>, Vec<&str>), Fault> {
    let played = properties.iter().filter(|it| it.0 == "B" || it.0 == "W");
    let played = played.map(|it| (it.0.as_str(), it.1.first().map_or("", |it| it)));
    let played: Vec<_> = played
        .filter(|it| !["resign", "forfeit", "swap-sides"].contains(&it.1))
        .collect();
    match played.windows(2).find(|it| it[0].0 == it[1].0) {
        Some(pair) => Err(format!(
            "{} moves twice, the second time to {:.20}",
            pair[1].0, pair[1].1
        )
        .into()),
        None => Ok((
            played.first().map(|it| it.0),
            played.iter().map(|it| it.1).collect(),
        )),
    }
}

fn facts<const N: usize>(facts: [(&str, Option<&str>); N]) -> Vec<(String, String)> {
    facts
        .map(|(name, value)| (name.into(), value.unwrap_or_default().into()))
        .into()
}

fn cell_name(point: &str) -> String {
    match *point.as_bytes() {
        [column, row @ b'a'..=b'z'] => format!("{}{}", char::from(column), row - b'a' + 1),
        _ => point.replace("swap-pieces", "swap"),
    }
}

fn hex(properties: &[Property], source: &Source<'_>) -> Found {
    let value = |name| value(properties, name);
    let (opener, moves) = moves(properties)?;
    let game = match (value("GAME"), value("EV").and_then(|it| it.split_once('.'))) {
        (Some("11"), _) => "hex",
        (Some("1"), _) => "go",
        (Some(other), _) => other,
        // Little Golem's events begin with their game, as in `hex.ch.1`.
        (_, Some((game, _))) if game.bytes().all(|it| it.is_ascii_lowercase()) => game,
        _ if opener == Some("B") && !moves[0].contains(char::is_numeric) => "go",
        _ => "hex",
    };
    let reader = &source.game;
    let mut cells = vec!["."; reader.width * reader.height];
    let (mut is_set_up, mut has_begun) = (false, false);
    for (name, points) in properties {
        has_begun |= name == "B" || name == "W";
        let Some(stone) = [("AB", "x"), ("AW", "o"), ("AE", ".")]
            .iter()
            .find(|it| it.0 == name)
        else {
            continue;
        };
        is_set_up = true;
        for point in points {
            let cell = Grid::parse_cell(&cell_name(point))
                .ok()
                .filter(|it| it.0 < reader.width);
            match cell
                .and_then(|(x, y)| cells.get_mut(y.checked_mul(reader.width)?.checked_add(x)?))
            {
                _ if has_begun => return Err("stones are set up after the first move".into()),
                Some(cell) => *cell = stone.1,
                None => {
                    return Err(Fault::with_remedy(
                        format!("{} has no cell {point:.20}", reader.item),
                        "give its --size",
                    ));
                }
            }
        }
    }
    let mover = opener
        .or(value("PL"))
        .map(|it| if it == "B" { ":x" } else { ":o" });
    let is_usual = !is_set_up && (value("GAME").is_none() || mover != Some(":o"));
    let start = (!is_usual).then(|| reader.rows(&cells) + mover.unwrap_or_default());
    let moves = moves
        .into_iter()
        .map(cell_name)
        .collect::<Vec<_>>()
        .join(" ");
    Ok(Record {
        facts: facts([
            ("variant", Some(game)),
            ("boardsize", value("SZ").or(Some("11"))),
        ]),
        ..Record::of_game(start, moves, None)
    })
}

/// A move is `c4/score/time`, and the start `BO[8 ---…--- *]`.
fn othello(properties: &[Property], source: &Source<'_>) -> Found {
    let value = |name| value(properties, name);
    let (opener, moves) = moves(properties)?;
    let board = value("BO").and_then(|it| it.split_once(' ')?.1.rsplit_once(' '));
    let (rows, mover) = board.ok_or("the game has no board, BO")?;
    if opener.is_some_and(|it| (it == "B") != (mover == "*")) {
        return Err("the first move is not by the board's mover".into());
    }
    let cells: Vec<_> = rows
        .split_whitespace()
        .flat_map(|it| it.split_inclusive(|_| true))
        .collect();
    let start = format!("{}:{mover}", source.game.rows(&cells)).replace('*', "x");
    let moves: Vec<_> = moves.iter().filter_map(|it| it.split('/').next()).collect();
    // After a resignation, as in `+64:r`, the result says nothing of the position.
    let margin = value("RE").and_then(|it| it.parse::<f64>().ok());
    let label = margin.map(|it| Label::FirstMargin(it as i32));
    // The type is the size, and letters: `a` for anti-Othello, and `k` for komi.
    let kind = value("TY").unwrap_or_default();
    Ok(Record {
        facts: facts([
            ("variant", value("GAME")),
            ("boardsize", value("BO").and_then(|it| it.split(' ').next())),
            ("rules", Some(kind).filter(|it| it.contains(['a', 'k']))),
        ]),
        ..Record::of_game(Some(start), moves.join(" "), label)
    })
}
