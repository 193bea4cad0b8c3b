//! Dōbutsu shōgi, under the conventions of Tetsuro Tanaka's solution (2009).
//!
//! A game ends as soon as the mover could capture the lion, which wins. Otherwise the mover has
//! lost if the enemy lion has reached the far row. A chick may be dropped on any empty cell.

use arrayvec::ArrayVec;
use solvers::game_core::{Game, Key, Outcome, Player, StableId};

const CHICK: usize = 1;
const GIRAFFE: usize = 2;
const ELEPHANT: usize = 3;
const HEN: usize = 4;
const LION: usize = 5;
/// Marks a piece as the opponent's.
const ENEMY: u64 = 8;
/// The lowest bit of each cell.
const CELLS: u64 = 0x1111_1111_1111;
const LEFT_COLUMN: u64 = 0x00F0_0F00_F00F;
const NEAR_ROW: u64 = 0x111;
/// A move from this cell or beyond drops a piece.
const HAND: u8 = 12;

/// The board is always seen from the mover's side.
#[derive(Clone, Copy, PartialEq)]
pub struct Dobutsu {
    /// Four bits for each of 3×4 cells, from the mover's home row on.
    board: u64,
    /// Two bits each for the mover's chicks, giraffes and elephants, then for the opponent's.
    hands: u16,
    turn: Player,
}

/// For each piece and cell, the lowest bits of the cells that it can step to.
const STEPS: [[u64; 12]; 8] = {
    // Each octal digit is a row around the piece, with the one ahead first.
    let patterns = [0, 0o200, 0o252, 0o505, 0o752, 0o757, 0, 0];
    let mut steps = [[0; 12]; 8];
    let mut index: usize = 0;
    while index < 8 * 12 * 9 {
        let [piece, cell, way] = [index / 108, index / 9 % 12, index % 9];
        let [x, y] = [
            (cell % 3 + way % 3).wrapping_sub(1),
            (cell / 3 + way / 3).wrapping_sub(1),
        ];
        if patterns[piece] >> way & 1 == 1 && x < 3 && y < 4 {
            steps[piece][cell] |= 1 << (4 * (3 * y + x));
        }
        index += 1;
    }
    steps
};

fn cells(set: u64) -> impl Iterator<Item = u8> {
    super::ones(set).map(|bit| bit / 4)
}

fn filled(board: u64) -> u64 {
    (board | board >> 1 | board >> 2) & CELLS
}

impl Dobutsu {
    pub const START: Self = Self {
        board: 0xBDA_090_010_253,
        hands: 0,
        turn: Player::First,
    };

    fn piece(&self, cell: u8) -> usize {
        (self.board >> (4 * cell) & 7) as usize
    }

    fn own(&self) -> u64 {
        filled(self.board) & !(self.board >> 3)
    }

    fn code(&self, board: u64) -> u64 {
        u64::from(self.hands) << 48 | board
    }

    /// The lesser code of the position and its mirror image.
    fn least_code(&self) -> u64 {
        let swapped = (self.board ^ self.board >> 8) & LEFT_COLUMN;
        self.code(self.board.min(self.board ^ swapped ^ swapped << 8))
    }
}

impl Game for Dobutsu {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        let mut moves = ArrayVec::<_, 48>::new();
        for from in cells(self.own()) {
            let steps = STEPS[self.piece(from)][usize::from(from)] & !self.own();
            moves.extend(cells(steps).map(|to| (from, to)));
        }
        for kind in (0..3).filter(|kind| self.hands >> (2 * kind) & 3 != 0) {
            moves.extend(cells(CELLS & !filled(self.board)).map(|to| (HAND + kind, to)));
        }
        moves.into_iter()
    }

    fn play(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        let mut piece;
        if let Some(kind) = from.checked_sub(HAND) {
            piece = CHICK + usize::from(kind);
            self.hands -= 1 << (2 * kind);
        } else {
            piece = self.piece(from);
            if piece == CHICK && to >= 9 {
                piece = HEN;
            }
            self.hands += match self.piece(to) {
                CHICK | HEN => 1,
                GIRAFFE => 4,
                ELEPHANT => 16,
                _ => 0,
            };
            self.board &= !(15 << (4 * from) | 15 << (4 * to));
        }
        self.board |= (piece as u64) << (4 * to);

        // Turn the board round.
        let bytes = (self.board ^ (filled(self.board) * ENEMY)).swap_bytes() >> 16;
        self.board = (bytes & 0x0F0F_0F0F_0F0F) << 4 | bytes >> 4 & 0x0F0F_0F0F_0F0F;
        self.hands = self.hands >> 6 | (self.hands & 63) << 6;
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let others = self.board ^ (CELLS * (ENEMY + LION as u64));
        let enemy_lion = CELLS & !(filled(others) | others >> 3);
        let attacks = |all, from: u8| all | STEPS[self.piece(from)][usize::from(from)];
        if cells(self.own()).fold(0, attacks) & enemy_lion != 0 {
            Some(self.turn)
        } else {
            (enemy_lion & NEAR_ROW != 0).then(|| self.turn.other())
        }
    }

    /// The lion can always move, if only to be captured.
    fn outcome(&self) -> Option<Outcome> {
        self.winner().map(Outcome::Win)
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(
            self.code(self.board) << 1 | self.turn.index() as u64,
        ))
    }

    fn symmetric_key(&self) -> Option<Key> {
        Some(Key::exact(
            self.least_code() << 1 | self.turn.index() as u64,
        ))
    }
}

impl StableId for Dobutsu {
    fn rules_id(&self) -> String {
        "dobutsu".into()
    }

    fn position_id(&self) -> Option<u128> {
        Some(self.least_code().into())
    }
}
