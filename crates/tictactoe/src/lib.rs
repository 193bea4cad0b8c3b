#![doc = include_str!("../README.md")]

mod text;

pub use game_core;
use game_core::{Cells, Game, Grid, Key, PlayError, Player, PositionError};

/// The eight lines, as sets of cells. Cell `(x, y)` is bit `3 * y + x`, so an octal digit is a row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A tic-tac-toe position. A move is a cell `(x, y)`, with `(0, 0)` at the top left.
///
/// ```
/// use tictactoe::TicTacToe;
/// use tictactoe::game_core::{Game, Player};
///
/// let mut board = TicTacToe::new();
/// let undo = board.play((1, 1));
/// assert_eq!(board.get(1, 1), Some(Player::First));
/// board.unplay(undo);
/// assert_eq!(board, TicTacToe::new());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    /// Each player's cells.
    marks: [u16; 2],
    turn: Player,
}

const fn bit((x, y): (usize, usize)) -> u16 {
    1 << (3 * y + x)
}

impl TicTacToe {
    /// The empty board, with the first player (X) to move.
    pub const fn new() -> Self {
        Self {
            marks: [0; 2],
            turn: Player::First,
        }
    }

    /// Builds a board from its rows, the top one first. Either player may have started.
    ///
    /// # Errors
    /// If no game can reach these marks with `turn` to move.
    pub fn from_rows(rows: [[Option<Player>; 3]; 3], turn: Player) -> Result<Self, PositionError> {
        let mut board = Self {
            marks: [0; 2],
            turn,
        };
        for (x, y) in cells() {
            if let Some(owner) = rows[y][x] {
                board.marks[owner.index()] |= bit((x, y));
            }
        }
        let counts = board.marks.map(|marks| marks.count_ones() as usize);
        let [first, second] = counts;
        if first.abs_diff(second) > 1 {
            Err(PositionError::StoneCounts { first, second })
        } else if counts[turn.index()] > counts[turn.other().index()] {
            Err(PositionError::WrongTurn(turn))
        } else if board.lines(turn) != 0 {
            Err(PositionError::PlayedOn(turn))
        } else {
            Ok(board)
        }
    }

    /// The owner of the mark in a cell; `None` if it is empty or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        if x >= 3 || y >= 3 {
            return None;
        }
        [Player::First, Player::Second]
            .into_iter()
            .find(|player| self.marks[player.index()] & bit((x, y)) != 0)
    }

    /// The cells of `player`'s complete lines.
    #[inline]
    fn lines(self, player: Player) -> u16 {
        LINES
            .into_iter()
            .filter(|&line| self.marks[player.index()] & line == line)
            .fold(0, |all, line| all | line)
    }
}

#[inline]
fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..9).map(|cell| (cell % 3, cell / 3))
}

/// Swaps the top and bottom rows.
#[inline]
const fn flip(cells: u16) -> u16 {
    cells >> 6 | cells & 0o070 | (cells & 0o007) << 6
}

/// Swaps `x` and `y`: a cell that is `n` steps off the diagonal moves by `2 * n` bits.
#[inline]
const fn transpose(cells: u16) -> u16 {
    let diagonal = cells & 0o421;
    let one_off = (cells & 0o042) << 2 | (cells & 0o210) >> 2;
    let two_off = (cells & 0o004) << 4 | (cells & 0o100) >> 4;
    diagonal | one_off | two_off
}

impl Game for TicTacToe {
    type Move = (usize, usize);
    type Undo = (usize, usize);

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        let taken = self.marks[0] | self.marks[1];
        cells().filter(move |&cell| taken & bit(cell) == 0)
    }

    #[inline]
    fn play(&mut self, cell: (usize, usize)) -> (usize, usize) {
        debug_assert_eq!((self.marks[0] | self.marks[1]) & bit(cell), 0);
        self.marks[self.turn.index()] |= bit(cell);
        self.turn = self.turn.other();
        cell
    }

    #[inline]
    fn unplay(&mut self, cell: (usize, usize)) {
        self.turn = self.turn.other();
        self.marks[self.turn.index()] &= !bit(cell);
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        let last_mover = self.turn.other();
        (self.lines(last_mover) != 0).then_some(last_mover)
    }

    // The rules end here. The rest gives better messages and makes solvers faster.

    fn why_illegal(&self, &(x, y): &(usize, usize)) -> PlayError {
        let place = format!("cell {}", Grid::cell_name(x, y));
        if x < 3 && y < 3 {
            PlayError::Taken(place)
        } else {
            PlayError::Missing(place)
        }
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::exact(
            u64::from(self.marks[0]) << 10
                | u64::from(self.marks[1]) << 1
                | self.turn.index() as u64,
        ))
    }

    /// The least key among the board's eight rotations and reflections.
    #[inline]
    fn symmetric_key(&self) -> Option<Key> {
        // Flipping and then transposing is a quarter turn.
        let mut image = self.marks;
        let mut least = self.marks;
        for _ in 0..4 {
            let flipped = image.map(flip);
            image = flipped.map(transpose);
            least = least.min(flipped).min(image);
        }
        Self {
            marks: least,
            ..*self
        }
        .key()
    }

    #[inline]
    fn move_index(&self, &(x, y): &(usize, usize)) -> Option<usize> {
        Some(3 * y + x)
    }
}

/// 0 is an empty cell, 1 the first player's mark and 2 the second's.
impl Cells for TicTacToe {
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
        self.get(x, y).map_or(0, |owner| 1 + owner.index() as u8)
    }
}

impl Default for TicTacToe {
    fn default() -> Self {
        Self::new()
    }
}
