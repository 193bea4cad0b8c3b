//! Text notation and diagrams for Hex.

use game_core::{
    BoardStyle, Diagram, Dialect, Grid, Layout, Notation, ParseError, PlayError, Player,
    PositionError, play_moves,
};

use super::{Hex, flood, oriented};
use crate::text::{mark, turn_caption};

impl<const N: usize> Hex<N> {
    /// It names the player to move where the stones belie that, as after a swap.
    fn grid(&self) -> Grid {
        let grid = Grid::new(N, N, |x, y| self.get(x, y));
        match grid
            .count(Player::First)
            .checked_sub(grid.count(Player::Second))
        {
            Some(lead) if lead == self.turn.index() => grid,
            _ => grid.with_turn(self.turn),
        }
    }
}

impl<const N: usize> Notation for Hex<N> {
    fn move_text(&self, &(x, y): &(u8, u8)) -> String {
        if (x, y) == Self::SWAP {
            return "swap".into();
        }
        Grid::cell_name(x.into(), y.into())
    }

    fn parse_move(&self, text: &str) -> Result<(u8, u8), ParseError> {
        if text.trim().eq_ignore_ascii_case("swap") {
            return Ok(Self::SWAP);
        }
        let (x, y) = Grid::parse_cell(text)?;
        if x >= N || y >= N {
            return Err(PlayError::Missing(format!("cell {}", Grid::cell_name(x, y))).into());
        }
        Ok((x as u8, y as u8))
    }

    fn diagram(&self, last_move: Option<&(u8, u8)>) -> Diagram {
        // The winning group is the part of the joined stones that reaches the last row.
        let mut group = [0; N];
        let last_mover = self.turn.other();
        let joined = &self.joined[last_mover.index()];
        flood(&mut group, joined, N - 1, joined[N - 1]);
        let grid = self.grid();
        let board = Layout::of_grid(&grid, &|x, y| {
            let cell = (x as u8, y as u8);
            let (column, row) = oriented(last_mover, cell);
            let is_swapped = last_move == Some(&Self::SWAP) && grid.get(x, y).is_some();
            mark(
                group[row] >> column & 1 == 1,
                last_move == Some(&cell) || is_swapped,
            )
        });
        Diagram::from(board.with_style(BoardStyle::Hexagons))
            .text("X joins top and bottom, O left and right.\n")
            .text(grid.turn().map(|_| turn_caption(self)).unwrap_or_default())
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads a list of moves, in which a swap shows that the game had that rule. Or a [`Grid`],
    /// which may have any numbers of stones if it names the player to move.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, N, N).transpose()? else {
            let is_swapped = text.to_ascii_lowercase().contains("swap");
            let has_swap = self.has_swap || is_swapped && self.pool_size == N * N;
            return play_moves(&Self { has_swap, ..*self }, text);
        };
        let [first, second] = [Player::First, Player::Second].map(|player| grid.count(player));
        let turn = match grid.turn() {
            Some(turn) => turn,
            None if first == second || first + 1 == second => Player::First,
            None if first == second + 1 => Player::Second,
            None => return Err(PositionError::StoneCounts { first, second }.into()),
        };
        let game = Self::of(&|x, y| grid.get(x, y), turn);
        if game.joined[turn.index()][N - 1] != 0 {
            return Err(PositionError::PlayedOn(turn).into());
        }
        let has_swap = self.has_swap && grid.count(Player::Second) + game.variant() as usize == 0;
        Ok(Self { has_swap, ..game })
    }

    fn clicks(&self, &(x, y): &(u8, u8)) -> Vec<(usize, usize)> {
        let cell = ((x, y) != Self::SWAP).then_some((x.into(), y.into()));
        cell.into_iter().collect()
    }

    fn rules_text(&self) -> Option<String> {
        let rules = "Take turns to place a stone on an empty cell. X wins by joining the top edge \
            to the bottom one, and O by joining the left edge to the right one. There are no draws.";
        let swap =
            " In reply to the first move, O may swap: that stone is mirrored and becomes O's.";
        Some(rules.to_owned() + if self.variant() >= 2 { swap } else { "" })
    }
}
