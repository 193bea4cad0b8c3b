//! Text notation and diagrams for Othello.

use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Grid, Mark, Notation, ParseError, PlayError, Player,
    PositionError, StableId,
};

use super::bitboard::Masks;
use super::{OthelloBoard, OthelloMove};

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
        let mark = |x, y| {
            if last_move.and_then(|mv| mv.cell()) == Some((x, y)) {
                Mark::LastMove
            } else {
                Mark::Plain
            }
        };
        let discs = [Player::First, Player::Second].map(|player| self.discs(player));
        let mut diagram = Diagram::of_grid(&self.grid(), mark)
            .with_style(BoardStyle::Flip)
            .with_scores(discs.map(u32::cast_signed))
            .text(format_args!("X {}, O {}. ", discs[0], discs[1]))
            .text(crate::text::turn_caption(self).trim_end());
        for (count, mv) in self.moves().enumerate() {
            let lead = match count {
                0 => " Moves: ",
                _ if count % MOVES_PER_LINE == 0 => "\n",
                _ => " ",
            };
            diagram = diagram.text(format_args!("{lead}{}", self.move_text(&mv)));
        }
        diagram.text('\n')
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads a [`Grid`] that names the player to move, such as a line of OBF, or a transcript:
    /// moves with or without spaces, numbers and passes.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, N, N).transpose()? else {
            return super::transcript::play(*self, text);
        };
        let turn = crate::text::turn_of(&grid, text)?;
        let discs = |player| {
            (0..64)
                .filter(|cell| grid.get(cell % 8, cell / 8) == Some(player))
                .map(|cell| 1 << cell)
                .sum()
        };
        let board = Self::from_discs(discs(turn), discs(turn.other()), turn);
        if (board.mover | board.opponent) & Masks::<N>::CENTRE == Masks::<N>::CENTRE {
            Ok(board)
        } else {
            Err(PositionError::Impossible("the four centre cells are never empty".into()).into())
        }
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
