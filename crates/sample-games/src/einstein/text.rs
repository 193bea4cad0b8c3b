//! Text notation and diagrams for EinStein würfelt nicht.

use game_core::general::{GeneralNotation, ordinal, play_moves};
use game_core::{BoardStyle, Diagram, Grid, Layout, ParseError, PositionError};

use super::tables::{CELLS, SIDE, permutation, seen_by};
use super::{EMPTY, EinStein, EinSteinMove, Stage};
use crate::bits::coordinates;
use crate::text::{
    captioned_turn, cell_name, impossible, leading_number, mark, player, unexpected,
};

/// The symbol of each player's cube 1.
const FIRST_SYMBOLS: [u8; 2] = [b'1', b'a'];

impl EinStein {
    fn has_won(&self, player: u8) -> bool {
        let cube = self.board[usize::from(seen_by(player, CELLS - 1))];
        cube != EMPTY && cube / 8 == player || self.cubes_of(1 - player) == 0
    }

    /// Reads the cubes from `board`, which is a slice of `text`.
    fn with_cubes(text: &str, board: &str) -> Result<Self, ParseError> {
        let mut game = Self::new();
        let symbols: Vec<_> = board
            .matches(|c: char| c != '/' && !c.is_whitespace())
            .collect();
        if symbols.len() != CELLS.into() {
            return Err(ParseError::new(PositionError::Size {
                unit: "cells",
                expected: CELLS.into(),
                found: symbols.len(),
            }));
        }
        for (cell, symbol) in (0..).zip(symbols) {
            let cube = match symbol.as_bytes()[0].to_ascii_lowercase() {
                b'.' => continue,
                digit @ b'1'..=b'6' => digit - b'0',
                letter @ b'a'..=b'f' => letter - b'a' + 9,
                _ => return Err(unexpected(text, symbol, "1 to 6, a to f or .")),
            };
            if game.cubes >> cube & 1 == 1 {
                return Err(
                    impossible(&format!("the cube {symbol} stands twice")).within(text, symbol)
                );
            }
            game.put(cube, cell);
        }
        Ok(game)
    }
}

/// The position that a diagram shows, on one line.
fn line_of_diagram(text: &str) -> Result<String, ParseError> {
    let symbol = |cell: &str| match cell.as_bytes() {
        &[owner @ (b'X' | b'O'), number @ b'1'..=b'6'] => Ok(char::from(
            FIRST_SYMBOLS[usize::from(owner == b'O')] + number - b'1',
        )),
        b"." => Ok('.'),
        _ => Err(unexpected(text, cell, "a cube such as X3, or a dot")),
    };
    let cells = Grid::parse_symbols(text, SIDE.into(), SIDE.into())?;
    let board = cells
        .into_iter()
        .map(symbol)
        .collect::<Result<String, _>>()?;
    let die = match text.split_once("die shows") {
        Some((_, rest)) => leading_number(text, rest)?.to_string(),
        None => String::new(),
    };
    Ok(format!("{board} | {} {die}", captioned_turn(text)?))
}

impl GeneralNotation for EinStein {
    fn move_text(&self, mv: &EinSteinMove) -> String {
        let name = |cell: u8| cell_name(cell, SIDE.into());
        match *mv {
            EinSteinMove::Shuffle(setup) => permutation(setup).map(|it| it.to_string()).concat(),
            EinSteinMove::Die(face) => face.to_string(),
            EinSteinMove::Step(from, to) => name(from) + &name(to),
        }
    }

    fn diagram(&self, last_move: Option<&EinSteinMove>) -> Diagram {
        let mut board = Layout::grid(SIDE.into(), SIDE.into()).with_style(BoardStyle::Cubes);
        for (x, y) in (0..CELLS).map(|cell| coordinates(cell, SIDE.into())) {
            if let Some((owner, number)) = self.get(x, y) {
                board.piece((x, y), format_args!("{}{number}", ['X', 'O'][owner]), owner);
            }
        }
        if let Some(&EinSteinMove::Step(_, to)) = last_move {
            let mark = mark(self.stage == Stage::Over, true);
            board.mark(coordinates(to, SIDE.into()), mark);
        }
        let diagram =
            Diagram::from(board).text("The first player, X, heads for e5. O heads for a1.\n");
        let mover = ['X', 'O'][usize::from(self.mover)];
        match (self.die(), self.stage) {
            (Some(die), _) => diagram.text(format_args!("{mover} to move. The die shows {die}.\n")),
            (_, Stage::Over) => diagram.text(format_args!("{mover} cannot move.\n")),
            _ => diagram.text(format_args!("{mover} to move.\n")),
        }
    }

    fn position_text(&self) -> Option<String> {
        if self.stage == Stage::Shuffling {
            return None;
        }
        let symbol = |x, y| match self.get(x, y) {
            Some((owner, number)) => char::from(FIRST_SYMBOLS[owner] + number - 1),
            None => '.',
        };
        let row = |y| (0..SIDE.into()).map(|x| symbol(x, y)).collect();
        let rows: Vec<String> = (0..SIDE.into()).map(row).collect();
        let die = self.die().map_or(String::new(), |die| format!(" {die}"));
        Some(format!(
            "{} | {}{die}",
            rows.join("/"),
            ordinal(self.mover.into())
        ))
    }

    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        if text.contains(" move.") {
            let line = line_of_diagram(text)?;
            return self
                .parse_position(&line)
                .map_err(|error| ParseError::new(error.kind().clone()));
        }
        let Some((board, turn)) = text.split_once('|') else {
            return play_moves(self, text);
        };
        let mut game = Self::with_cubes(text, board)?;
        let turn = turn.trim();
        let (mover, die) = turn.split_once(' ').unwrap_or((turn, ""));
        game.mover = player(text, mover)?.index() as u8;
        (game.stage, game.die) = match die.trim().parse() {
            Ok(face @ 1..=6) => (Stage::Moving, face),
            _ if die.is_empty() => (Stage::Rolling, 0),
            _ => return Err(unexpected(text, die, "a die from 1 to 6")),
        };
        let is_over = game.has_won(1 - game.mover);
        if game.has_won(game.mover) || is_over && game.die > 0 {
            return Err(impossible("play went on after a win"));
        } else if is_over {
            game.stage = Stage::Over;
        }
        Ok(game)
    }

    fn clicks(&self, mv: &EinSteinMove) -> Vec<(usize, usize)> {
        match *mv {
            EinSteinMove::Step(from, to) => {
                [from, to].map(|cell| coordinates(cell, SIDE.into())).into()
            }
            _ => Vec::new(),
        }
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Roll the die, and move that cube one step towards the far corner: across, down or \
             diagonally. If the cube is gone, move the next higher or lower one. A cube takes \
             whatever it lands on, even one of yours. Reach the far corner, or take all the \
             opponent's cubes, to win. X starts at the top left."
                .into(),
        )
    }
}
