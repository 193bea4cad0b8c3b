//! Tapatan: a game that can go on for ever. It keeps no history, since solvers notice repetition.

use std::str::FromStr;

use game_core::{
    BoardStyle, Cells, Diagram, Dialect, Game, Grid, Key, Notation, ParseError, Player,
    PositionError, StableId, play_moves,
};

use crate::bits::{bitboards, coordinates, ones, owner_at, state_at};
use crate::text::{cell_name, mark, turn_caption, turn_of};

const PIECES: u32 = 3;
/// Each octal digit is a row of cells.
const BOARD: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const NEIGHBOURS: [u16; 9] = [
    0o032, 0o025, 0o062, 0o121, 0o757, 0o424, 0o230, 0o520, 0o260,
];

/// Tapatan, also known as three men's morris. Three in a row on 3×3 cells wins.
///
/// The players first place three pieces each. After that, a move takes a piece one step along a
/// row, a column or a long diagonal, to an empty cell. Endless play is a draw.
///
/// A move is the cell that a piece leaves, if any, and the one that it enters, each as `3 * y + x`.
///
/// ```
/// use sample_games::Tapatan;
/// use sample_games::game_core::Game;
///
/// let game: Tapatan = "a1 b1 c1 a2 b3 c3".parse()?;
/// let again: Tapatan = "a1 b1 c1 a2 b3 c3 c1c2 a2a3 c2c1 a3a2".parse()?;
/// assert_eq!(game.key(), again.key());
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tapatan {
    /// Each player's pieces, with a bit for each cell.
    pieces: [u16; 2],
    turn: Player,
}

type Move = (Option<u8>, u8);

impl Tapatan {
    /// The empty board.
    pub const fn new() -> Self {
        Self {
            pieces: [0; 2],
            turn: Player::First,
        }
    }

    /// The owner of the piece in a cell; `None` if it is empty or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        (x < 3 && y < 3).then(|| owner_at(self.pieces.map(u64::from), 3 * y + x))?
    }

    #[inline]
    fn has_line(self, player: Player) -> bool {
        LINES.contains(&self.pieces[player.index()])
    }

    fn grid(self) -> Grid {
        Grid::new(3, 3, |x, y| self.get(x, y)).with_turn(self.turn)
    }
}

impl Default for Tapatan {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Tapatan {
    type Move = Move;
    type Undo = Self;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    /// A player can only be blocked once one side has three in a row, so there is always a move.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        let own = self.pieces[self.turn.index()];
        let empty = BOARD & !(self.pieces[0] | self.pieces[1]);
        let is_placing = own.count_ones() < PIECES;
        let places = ones(if is_placing { empty.into() } else { 0 }).map(|to| (None, to));
        let steps = ones(if is_placing { 0 } else { own.into() }).flat_map(move |from| {
            ones((NEIGHBOURS[usize::from(from)] & empty).into()).map(move |to| (Some(from), to))
        });
        places.chain(steps)
    }

    #[inline]
    fn play(&mut self, (from, to): Move) -> Self {
        let before = *self;
        self.pieces[self.turn.index()] ^= from.map_or(0, |from| 1 << from) | 1 << to;
        self.turn = self.turn.other();
        before
    }

    #[inline]
    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        Some(self.turn.other()).filter(|&player| self.has_line(player))
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        let [first, second] = self.pieces.map(u64::from);
        Some(Key::exact(
            first << 10 | second << 1 | self.turn.index() as u64,
        ))
    }
}

/// 0 is an empty cell, 1 the first player's piece and 2 the second's.
impl Cells for Tapatan {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (3, 3)
    }

    #[inline]
    fn states(&self) -> u8 {
        3
    }

    #[inline]
    fn cell(&self, x: usize, y: usize) -> u8 {
        state_at(self.pieces.map(u64::from), 3 * y + x)
    }

    /// Colours swapped.
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        let [first, second] = self.pieces;
        std::iter::once(Self {
            pieces: [second, first],
            turn: self.turn.other(),
        })
    }
}

impl Notation for Tapatan {
    fn move_text(&self, &(from, to): &Move) -> String {
        let name = |cell: u8| cell_name(cell, 3);
        from.map(name).unwrap_or_default() + &name(to)
    }

    fn diagram(&self, last_move: Option<&Move>) -> Diagram {
        Diagram::of_grid(&self.grid(), |x, y| {
            let is_last = last_move.is_some_and(|&(_, to)| coordinates(to, 3) == (x, y));
            mark(
                self.winner().is_some() && self.get(x, y) == self.winner(),
                is_last,
            )
        })
        .with_style(BoardStyle::Points)
        .text(turn_caption(self))
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads a list of moves, or a [`Grid`]. A grid with all six pieces must name the player to
    /// move.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, 3, 3).transpose()? else {
            return play_moves(self, text);
        };
        let [first, second] = [Player::First, Player::Second].map(|player| grid.count(player));
        let turn = match (first, second) {
            (3, 3) => turn_of(&grid, text)?,
            (..3, _) if first == second => Player::First,
            (..=3, _) if first == second + 1 => Player::Second,
            _ => return Err(PositionError::StoneCounts { first, second }.into()),
        };
        let pieces = bitboards(&grid, 3).map(|pieces| pieces as u16);
        let game = Self { pieces, turn };
        if grid.turn() == Some(turn.other()) {
            Err(PositionError::WrongTurn(turn.other()).into())
        } else if game.has_line(turn) {
            Err(PositionError::PlayedOn(turn).into())
        } else {
            Ok(game)
        }
    }

    fn clicks(&self, &(from, to): &Move) -> Vec<(usize, usize)> {
        from.into_iter()
            .chain([to])
            .map(|cell| coordinates(cell, 3))
            .collect()
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Take turns to place three pieces each. After that, move a piece one step along a \
             line to an empty point. Three in a row wins. Endless play is a draw."
                .into(),
        )
    }
}

impl StableId for Tapatan {
    fn rules_id(&self) -> String {
        "tapatan".into()
    }

    /// The mover's pieces and then the opponent's, in 9 bits each. Stored books depend on it.
    fn position_id(&self) -> Option<u128> {
        let pieces = |player: Player| u128::from(self.pieces[player.index()]);
        Some(pieces(self.turn) << 9 | pieces(self.turn.other()))
    }
}

impl FromStr for Tapatan {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new().parse_position(text, Dialect::STANDARD)
    }
}
