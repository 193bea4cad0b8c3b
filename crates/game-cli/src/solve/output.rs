//! A row of results, in each format.

use game_core::{Bounds, Grid, Notation, Outcome, Score, write_moves};
use serde_json::json;
use solvers::{Report, Value};

use super::rows::{Fault, Row};
use crate::play::result_of_move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The winner, the distance and a best move, in words
    Text,
    /// The position and its score for the player to move
    Pons,
    /// One JSON object a line
    Json,
}

/// How scores become numbers for one position.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The plies until the board is full, if the number is to show the distance.
    pub plies_left: Option<u32>,
}

impl Scale {
    /// Pons's score: 0 for a draw, else one more than the moves that the winner has to spare. Without a distance, 1, 0 or -1.
    pub fn number(self, value: &Value) -> Option<i32> {
        let sign = i32::from(value.outcome()?.value() * value.player.sign());
        match self.plies_left.filter(|_| sign != 0) {
            Some(left) => {
                Some(sign * ((left + 2).saturating_sub(value.score()?.plies()?) / 2) as i32)
            }
            None => Some(sign),
        }
    }
}

pub struct Printer {
    pub format: Format,
    pub is_outcome_only: bool,
    pub shows_line: bool,
}

impl Printer {
    pub fn scale(&self, game: &impl Notation) -> Scale {
        Scale {
            plies_left: game.plies_left().filter(|_| !self.is_outcome_only),
        }
    }

    pub fn placeholder<G>(&self, row: &Row<G>, fault: &Fault) -> String {
        match self.format {
            Format::Text => format!("{}: error: {}", row.echo, fault.cause),
            Format::Pons => format!("{} error", one_word(&row.echo)),
            Format::Json => json!({ "line": row.line, "position": row.echo, "column": fault.column, "error": fault.cause }).to_string(),
        }
    }

    pub fn result<G: Notation>(
        &self,
        row: &Row<G>,
        start: &G,
        game: &G,
        report: &Report<G::Move>,
    ) -> String {
        let (value, scale) = (self.shown(report.value), self.scale(game));
        let best = report.best_move.as_ref().map(|mv| game.move_text(mv));
        let moves = || {
            report
                .moves
                .iter()
                .map(|(mv, value)| (game.move_text(mv), self.shown(*value)))
        };
        let line = self.shows_line.then(|| write_moves(game, &report.line));
        match self.format {
            Format::Text => {
                let mut parts = vec![value.to_string()];
                parts.push(best.map_or("the game is over".into(), |best| {
                    format!(
                        "best move {best}{}",
                        if value.is_proven() { "" } else { " so far" }
                    )
                }));
                parts.extend(
                    line.filter(|line| !line.is_empty())
                        .map(|line| format!("line {}", line.join(" "))),
                );
                let each: Vec<_> = moves()
                    .map(|(mv, value)| format!("{mv} {}", result_of_move(&value)))
                    .collect();
                parts.extend(
                    (!each.is_empty())
                        .then(|| format!("for the {} player: {}", game.turn(), each.join(", "))),
                );
                format!("{}: {}", row.echo, parts.join("; "))
            }
            Format::Pons => {
                let number = |value: &Value| {
                    scale
                        .number(value)
                        .map_or("?".into(), |number| number.to_string())
                };
                let of_move = |mv| {
                    report
                        .moves
                        .iter()
                        .find(|(legal, _)| *legal == mv)
                        .map_or("-".into(), |(_, value)| number(value))
                };
                // Where moves are places on a board, each keeps its own column of the output.
                let places = if game.plies_left().is_some() {
                    start
                } else {
                    game
                };
                let scores: Vec<_> = if report.moves.is_empty() {
                    vec![number(&value)]
                } else {
                    places.moves().map(of_move).collect()
                };
                format!("{} {}", one_word(&row.echo), scores.join(" "))
            }
            Format::Json => {
                let mut object = describe(&value, scale);
                object["line"] = row.line.into();
                object["position"] = row.echo.as_str().into();
                object["turn"] = game.turn().to_string().into();
                object["best_move"] = best.into();
                object["nodes"] = report.nodes.into();
                if let Some(line) = line {
                    object["best_line"] = line.into();
                }
                if !report.moves.is_empty() {
                    let with_move = |(mv, value): (String, Value)| {
                        let mut object = describe(&value, scale);
                        object["move"] = mv.into();
                        object
                    };
                    object["moves"] = moves().map(with_move).collect();
                }
                object.to_string()
            }
        }
    }

    /// Drops a distance that was not asked for, since it depends on what the search happened to meet.
    fn shown(&self, mut value: Value) -> Value {
        let is_over = value.score().and_then(Score::plies) == Some(0);
        if let Some(winner) = value
            .outcome()
            .and_then(Outcome::winner)
            .filter(|_| self.is_outcome_only && !is_over)
        {
            value.bounds = if winner == value.player {
                Bounds::WIN
            } else {
                Bounds::LOSS
            };
        }
        value
    }
}

fn describe(value: &Value, scale: Scale) -> serde_json::Value {
    let outcome = value.outcome().map(|outcome| {
        outcome
            .winner()
            .map_or("draw".into(), |winner| winner.to_string())
    });
    json!({ "outcome": outcome, "plies": value.score().and_then(Score::plies), "score": scale.number(value) })
}

/// A position's text without spaces, so that a row has just two fields.
fn one_word(text: &str) -> String {
    let words: Vec<_> = text
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .collect();
    words.join(if Grid::resembles(text) && !text.contains(',') {
        ""
    } else {
        ","
    })
}
