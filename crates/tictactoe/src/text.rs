//! Text notation and diagrams for tic-tac-toe.

use std::fmt;
use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Grid, Mark, Notation, ParseError, Player, StableId,
    play_moves,
};

use crate::{TicTacToe, bit};

impl TicTacToe {
    fn grid(self) -> Grid {
        Grid::new(3, 3, |x, y| self.get(x, y)).with_turn(self.turn)
    }
}

impl Notation for TicTacToe {
    fn move_text(&self, &(x, y): &(usize, usize)) -> String {
        Grid::cell_name(x, y)
    }

    fn parse_move(&self, text: &str) -> Result<(usize, usize), ParseError> {
        Grid::parse_cell(text)
    }

    fn diagram(&self, last_move: Option<&(usize, usize)>) -> Diagram {
        Diagram::of_grid(&self.grid(), |x, y| match (x, y) {
            cell if self.lines(self.turn.other()) & bit(cell) != 0 => Mark::Winning,
            cell if last_move == Some(&cell) => Mark::LastMove,
            _ => Mark::Plain,
        })
        .with_style(BoardStyle::Paper)
    }

    fn position_text(&self) -> Option<String> {
        Some(self.to_string())
    }

    /// Reads a [`Grid`] or a list of moves. If a grid does not name the player to move, X is
    /// assumed to have moved first, unless that is impossible.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, 3, 3).transpose()? else {
            return play_moves(self, text);
        };
        let rows = [0, 1, 2].map(|y| [0, 1, 2].map(|x| grid.get(x, y)));
        if let Some(turn) = grid.turn() {
            return Ok(Self::from_rows(rows, turn)?);
        }
        let turn = if grid.count(Player::First) > grid.count(Player::Second) {
            Player::Second
        } else {
            Player::First
        };
        match Self::from_rows(rows, turn) {
            Ok(board) => Ok(board),
            Err(error) => Self::from_rows(rows, turn.other()).map_err(|_| error.into()),
        }
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.moves().count() as u32)
    }

    fn clicks(&self, &cell: &(usize, usize)) -> Vec<(usize, usize)> {
        vec![cell]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Take turns to mark an empty cell. The first to get three in a row, across, down or \
             diagonally, wins. A full board without one is a draw."
                .into(),
        )
    }
}

impl StableId for TicTacToe {
    fn rules_id(&self) -> String {
        "tictactoe".into()
    }

    /// The first player's cells, the second's and the turn, in 9, 9 and 1 bits. Stored books depend
    /// on it.
    fn position_id(&self) -> Option<u128> {
        Some(
            u128::from(self.marks[0]) << 10
                | u128::from(self.marks[1]) << 1
                | self.turn.index() as u128,
        )
    }
}

/// The grid and the player to move, which `parse` reads back.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.grid())
    }
}

impl FromStr for TicTacToe {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new().parse_position(text, Dialect::STANDARD)
    }
}
