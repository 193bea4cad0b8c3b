//! Text notation and diagrams for Othello.

use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Grid, Notation, ParseError, PlayError, Player, StableId,
};

use super::bitboard::Masks;
use super::{OthelloBoard, OthelloMove, transcript};
use crate::bits::bitboards;
use crate::text::{impossible, mark, turn_caption, turn_of};

/// As many as fit in 80 columns.
const MOVES_PER_LINE: usize = 16;

impl<const N: usize> OthelloBoard<N> {
    fn grid(&self) -> Grid {
        Grid::new(N, N, |x, y| self.get(x, y)).with_turn(self.turn)
    }
}

impl<const N: usize> Notation for OthelloBoard<N> {
    fn move_text(&self, mv: &OthelloMove) -> String {
        format!("{mv:?}")
    }

    fn parse_move(&self, text: &str) -> Result<OthelloMove, ParseError> {
        if text.trim().eq_ignore_ascii_case("pass") {
            return Ok(OthelloMove::PASS);
        }
        let (x, y) = Grid::parse_cell(text)?;
        let missing = || PlayError::Missing(format!("cell {}", Grid::cell_name(x, y))).into();
        OthelloMove::place(x, y).ok_or_else(missing)
    }

    fn diagram(&self, last_move: Option<&OthelloMove>) -> Diagram {
        let moves: Vec<_> = self.moves().collect();
        let last_cell = last_move.and_then(|mv| mv.cell());
        draw(&self.grid(), last_cell, &turn_caption(self), &moves)
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads a [`Grid`] that names the player to move, such as a line of OBF, or a transcript:
    /// moves with or without spaces, numbers and passes.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, N, N).transpose()? else {
            let mut board = *self;
            return transcript::play(&mut board, text).map(|_| board);
        };
        let turn = turn_of(&grid, text)?;
        let discs = bitboards(&grid, 8);
        let board = Self::from_discs(discs[turn.index()], discs[turn.other().index()], turn);
        if (board.mover | board.opponent) & Masks::<N>::CENTRE == Masks::<N>::CENTRE {
            Ok(board)
        } else {
            Err(impossible("the four centre cells are never empty"))
        }
    }

    fn parse_moves(&self, text: &str, _: Dialect) -> Result<Vec<OthelloMove>, ParseError> {
        transcript::play(&mut self.clone(), text)
    }

    fn clicks(&self, mv: &OthelloMove) -> Vec<(usize, usize)> {
        mv.cell().into_iter().collect()
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Place a disc so that it encloses a line of the opponent's discs with one of yours, \
             and they flip. If you cannot, pass. When neither player can, the most discs win."
                .into(),
        )
    }
}

/// Not generic, so that all sizes share it.
fn draw(
    grid: &Grid,
    last_cell: Option<(usize, usize)>,
    caption: &str,
    moves: &[OthelloMove],
) -> Diagram {
    let discs = [Player::First, Player::Second].map(|player| grid.count(player) as i32);
    let mut diagram = Diagram::of_grid(grid, |x, y| mark(false, last_cell == Some((x, y))))
        .with_style(BoardStyle::Flip)
        .with_scores(discs)
        .text(format_args!("X {}, O {}. ", discs[0], discs[1]))
        .text(caption.trim_end());
    for (count, mv) in moves.iter().enumerate() {
        let lead = match count {
            0 => " Moves: ",
            _ if count % MOVES_PER_LINE == 0 => "\n",
            _ => " ",
        };
        diagram = diagram.text(format_args!("{lead}{mv:?}"));
    }
    diagram.text('\n')
}

impl<const N: usize> StableId for OthelloBoard<N> {
    fn rules_id(&self) -> String {
        format!("othello {N}x{N}")
    }

    fn position_id(&self) -> Option<u128> {
        Some(self.code())
    }
}

impl<const N: usize> FromStr for OthelloBoard<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new().parse_position(text, Dialect::STANDARD)
    }
}
