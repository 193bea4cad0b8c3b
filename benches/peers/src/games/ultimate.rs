//! Ultimate tic-tac-toe: nine small boards, where the cell played picks the opponent's board.

use solvers::game_core::{Game, Player};

use super::ones;

const FULL: u16 = 0o777;

/// Whether each set of nine cells holds three in a row.
static HAS_LINE: [bool; 512] = {
    let lines = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let mut table = [false; 512];
    let mut at = 0;
    while at < 512 * lines.len() {
        let line = lines[at / 512];
        table[at % 512] |= (at % 512) & line == line;
        at += 1;
    }
    table
};

/// A board that is won or full is closed, and a player who is sent there may use any open one.
/// Three boards in a row win. A move is a board and a cell of it.
#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Ultimate {
    marks: [[u16; 9]; 2],
    won: [u16; 2],
    closed: u16,
    /// The boards on which the mover may play.
    allowed: u16,
    turn: Player,
}

impl Ultimate {
    pub const START: Self = Self {
        marks: [[0; 9]; 2],
        won: [0; 2],
        closed: 0,
        allowed: FULL,
        turn: Player::First,
    };

    fn empty(&self, board: u8) -> u64 {
        let board = usize::from(board);
        (FULL ^ self.marks[0][board] ^ self.marks[1][board]).into()
    }
}

impl Game for Ultimate {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        let boards = ones(self.allowed.into());
        boards.flat_map(|board| ones(self.empty(board)).map(move |cell| (board, cell)))
    }

    fn play(&mut self, (board, cell): (u8, u8)) -> Self {
        let before = *self;
        let marks = &mut self.marks[self.turn.index()][usize::from(board)];
        *marks |= 1 << cell;
        if HAS_LINE[usize::from(*marks)] {
            self.won[self.turn.index()] |= 1 << board;
            self.closed |= 1 << board;
        } else if self.empty(board) == 0 {
            self.closed |= 1 << board;
        }
        let is_open = self.closed >> cell & 1 == 0;
        self.allowed = if is_open {
            1 << cell
        } else {
            FULL ^ self.closed
        };
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let last_mover = self.turn.other();
        HAS_LINE[usize::from(self.won[last_mover.index()])].then_some(last_mover)
    }

    /// Counts each allowed board's cells, and looks only at the board that is drawn.
    fn random_move(&self, bits: u64) -> Option<(u8, u8)> {
        let boards = || ones(self.allowed.into());
        let count = |board| u64::from(self.empty(board).count_ones());
        let mut nth = ((bits >> 32) * boards().map(count).sum::<u64>()) >> 32;
        for board in boards() {
            if nth < count(board) {
                return Some((board, ones(self.empty(board)).nth(nth as usize)?));
            }
            nth -= count(board);
        }
        None
    }
}
