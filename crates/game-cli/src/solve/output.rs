//! A row of results, in each format.

use game_core::general::{GeneralGame, GeneralNotation, Turn, ordinal, write_moves};
use game_core::{Grid, Outcome, Score};
use game_formats::{Fault, Row};
use game_host::erased::{AnyGame, AnyMove, AnyReport};
use game_host::wording::worth;
use game_play::Verdict;
use solvers::Value;

use super::args::Args;
use crate::json::Object;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Pons,
    Json,
}

/// The row for a line that holds no position, or one that cannot be solved.
pub fn placeholder(format: Format, row: &Row, fault: &Fault) -> String {
    match format {
        Format::Text => format!("{}: error: {fault}", row.echo),
        Format::Pons => format!("{} error", one_word(&row.echo)),
        Format::Json => {
            let mut object = Object::default();
            object.set("line", row.line);
            object.set("position", row.echo.clone());
            object.set("column", fault.column);
            object.set("error", fault.to_string());
            object.into_text()
        }
    }
}

/// How scores become numbers for one position.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The plies until the board is full, if the number is to show the distance.
    pub plies_left: Option<u32>,
    /// Whether only who wins was asked for.
    pub is_outcome_only: bool,
}

impl Scale {
    /// Pons's score: 0 for a draw, else one more than the moves that the winner has to spare.
    ///
    /// Without a distance, 1, 0 or -1. Where margins were searched for, the mover's margin.
    pub fn number(self, value: &Value) -> Option<i32> {
        if let Some(bounds) = value.margin {
            return bounds.margin();
        }
        let sign = i32::from(value.outcome()?.value() * value.player.sign());
        match self.plies_left {
            Some(left) if sign != 0 => {
                let plies = value.score()?.plies()?;
                Some(sign * ((left + 2).saturating_sub(plies) / 2) as i32)
            }
            _ => Some(sign),
        }
    }
}

pub struct Printer<'a> {
    pub start: &'a AnyGame,
    pub args: &'a Args,
}

impl Printer<'_> {
    pub fn scale(&self, game: &AnyGame) -> Scale {
        Scale {
            plies_left: game.plies_left().filter(|_| !self.args.search.outcome_only),
            is_outcome_only: self.args.search.outcome_only,
        }
    }

    /// The texts of a `line` from `game`, in the labels that the input had.
    fn write(&self, row: &Row, game: &AnyGame, line: &[AnyMove]) -> Vec<String> {
        let texts = write_moves(game, line).into_iter();
        texts.map(|it| row.respell(it, self.start)).collect()
    }

    pub fn result(&self, row: &Row, game: &AnyGame, answer: &AnyReport) -> String {
        match self.args.format {
            Format::Text => format!("{}: {}", row.echo, self.text(row, game, answer)),
            Format::Pons => format!("{} {}", one_word(&row.echo), self.pons(game, answer)),
            Format::Json => self.json(row, game, answer),
        }
    }

    fn text(&self, row: &Row, game: &AnyGame, answer: &AnyReport) -> String {
        let name = |mv| row.respell(game.move_text(mv), self.start);
        let mut parts = vec![answer.value.to_string()];
        parts.push(match (&answer.best_move, game.turn()) {
            (Some(mv), _) if is_settled(&answer.value) => {
                format!("best move {}", name(mv))
            }
            (Some(mv), _) => format!("best move {} so far", name(mv)),
            (None, Turn::Over) => "the game is over".into(),
            (None, Turn::Chance) => "it is chance's turn".into(),
            (None, Turn::Player(_)) => "no best move was found in time".into(),
        });
        if self.args.line && !answer.line.is_empty() {
            let line = self.write(row, game, &answer.line);
            parts.push(format!("line {}", line.join(" ")));
        }
        let seat = match game.turn() {
            Turn::Player(mover) => mover,
            _ => 0,
        };
        let result = |verdict: &Verdict| match verdict {
            Verdict::Value(value) => result_of_move(value),
            Verdict::Payoffs(payoffs) => {
                worth(payoffs[seat], payoffs.is_exact(), payoffs.are_points())
            }
        };
        for (place, line) in (1..).zip(&answer.lines) {
            let moves = self.write(row, game, &line.moves).join(" ");
            parts.push(format!("#{place} {}: {moves}", result(&line.value)));
        }
        if !answer.moves.is_empty() {
            let mut each = Vec::new();
            for (mv, verdict) in &answer.moves {
                each.push(format!("{} {}", name(mv), result(verdict)));
            }
            let player = ordinal(seat);
            parts.push(format!("for the {player} player: {}", each.join(", ")));
        }
        parts.join("; ")
    }

    fn pons(&self, game: &AnyGame, answer: &AnyReport) -> String {
        let scale = self.scale(game);
        let number = |verdict: &Verdict| match verdict.value().and_then(|it| scale.number(&it)) {
            Some(number) => number.to_string(),
            None => "?".into(),
        };
        if answer.moves.is_empty() {
            return number(&answer.value);
        }
        // Where moves are places on a board, each keeps its own column of the output.
        let has_places = game.plies_left().is_some();
        let columns = if has_places { self.start } else { game };
        let mut scores = Vec::new();
        for mv in columns.moves() {
            scores.push(match answer.moves.iter().find(|(legal, _)| *legal == mv) {
                Some((_, value)) => number(value),
                None => "-".into(),
            });
        }
        scores.join(" ")
    }

    fn json(&self, row: &Row, game: &AnyGame, answer: &AnyReport) -> String {
        let name = |mv| row.respell(game.move_text(mv), self.start);
        let scale = self.scale(game);
        let turn = match (answer.value, game.turn()) {
            (Verdict::Value(value), _) => ordinal(value.player.index()),
            (_, Turn::Player(mover)) => ordinal(mover),
            (_, Turn::Chance) => "chance",
            (_, Turn::Over) => "over",
        };
        let best_move = answer.best_move.as_ref().map(name);
        let mut object = describe(&answer.value, scale);
        object.set("line", row.line);
        object.set("position", row.echo.clone());
        object.set("turn", turn);
        object.set("best_move", best_move);
        object.set("nodes", answer.nodes);
        if self.args.line {
            object.set("best_line", self.write(row, game, &answer.line));
        }
        let mut lines = Vec::new();
        for line in &answer.lines {
            let mut described = describe(&line.value, scale);
            described.set("moves", self.write(row, game, &line.moves));
            lines.push(described);
        }
        if self.args.best > 0 {
            object.set("best_moves", lines);
        }
        let mut moves = Vec::new();
        for (mv, verdict) in &answer.moves {
            let mut described = describe(verdict, scale);
            described.set("move", name(mv));
            moves.push(described);
        }
        if !moves.is_empty() {
            object.set("moves", moves);
        }
        object.into_text()
    }
}

/// A move's value in a few words, from the mover's view.
fn result_of_move(value: &Value) -> String {
    let Some(outcome) = value.outcome() else {
        return match value.guess {
            Some(guess) => format!("unproven, about {:+.2}", guess.expected()),
            None => "unknown".into(),
        };
    };
    let Outcome::Win(winner) = outcome else {
        return "draw".into();
    };
    let is_win = winner == value.player;
    let verb = if is_win { "wins" } else { "loses" };
    if let Some(margin) = value.margin {
        return format!("{verb} by {}", if is_win { margin } else { -margin });
    }
    let slowest = if is_win {
        value.bounds.lower()
    } else {
        value.bounds.upper()
    };
    match slowest.plies() {
        Some(plies) if value.score().is_some() => format!("{verb} in {plies}"),
        Some(plies) => format!("{verb} within {plies}"),
        None => verb.into(),
    }
}

fn is_settled(verdict: &Verdict) -> bool {
    let margin = verdict.value().and_then(|value| value.margin);
    verdict.is_proven() && margin.is_none_or(|bounds| bounds.margin().is_some())
}

fn describe(verdict: &Verdict, scale: Scale) -> Object {
    let mut object = Object::default();
    match verdict {
        Verdict::Value(value) => {
            let outcome = value.outcome().map(|outcome| match outcome {
                Outcome::Win(winner) => winner.to_string(),
                Outcome::Draw => "draw".into(),
            });
            object.set("outcome", outcome);
            object.set("plies", value.score().and_then(Score::plies));
            object.set("score", scale.number(value));
        }
        Verdict::Payoffs(payoffs) => {
            object.set("payoffs", payoffs.to_vec());
            object.set("exact", payoffs.is_exact());
        }
    }
    object
}

/// A position's text without spaces, so that a row has just two fields.
fn one_word(text: &str) -> String {
    let words: Vec<_> = text
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let is_grid = Grid::resembles(text) && !text.contains(',');
    words.join(if is_grid { "" } else { "," })
}
