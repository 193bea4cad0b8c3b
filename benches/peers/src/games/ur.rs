//! The Royal Game of Ur under Finkel's rules, with fewer pieces. Captures make large cycles.

use solvers::game_core::Key;
use solvers::general::{GeneralGame, Turn};

use super::ones;

#[derive(Clone)]
pub struct Ur {
    /// For each player, a bit for each of the 14 squares of their path, from bit 1.
    squares: [u16; 2],
    waiting: [u8; 2],
    mover: usize,
    throw: Option<u8>,
}

const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;
const SHARED: u16 = 0b1_1111_1110_0000;
const PASS: u8 = 15;

impl Ur {
    pub const fn new(pieces: u8) -> Self {
        Self {
            squares: [0; 2],
            waiting: [pieces; 2],
            mover: 0,
            throw: None,
        }
    }

    fn is_home(&self, player: usize) -> bool {
        self.squares[player] == 0 && self.waiting[player] == 0
    }
}

impl GeneralGame for Ur {
    /// A throw, or the square that a piece leaves.
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.throw {
            _ if self.is_home(0) || self.is_home(1) => Turn::Over,
            None => Turn::Chance,
            Some(_) => Turn::Player(self.mover),
        }
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        let own = self.squares[self.mover];
        let moves = self.throw.map_or(0b1_1111, |throw| {
            let blocked = own | self.squares[1 - self.mover] & SHARED & ROSETTES;
            let pieces = own | u16::from(self.waiting[self.mover] > 0);
            match (pieces << throw & !blocked) >> throw {
                movable if movable != 0 && throw != 0 => movable,
                _ => 1 << PASS,
            }
        });
        ones(moves.into())
    }

    fn play(&mut self, mv: u8) {
        let Some(throw) = self.throw.take() else {
            self.throw = Some(mv);
            return;
        };
        let mut to = 0;
        if mv != PASS {
            to = 1 << (mv + throw) & 0x7FFF;
            self.waiting[self.mover] -= u8::from(mv == 0);
            self.squares[self.mover] = self.squares[self.mover] & !(1 << mv) | to;
            let taken = self.squares[1 - self.mover] & to & SHARED;
            self.squares[1 - self.mover] ^= taken;
            self.waiting[1 - self.mover] += u8::from(taken != 0);
        }
        if to & ROSETTES == 0 {
            self.mover = 1 - self.mover;
        }
    }

    fn payoff(&self, player: usize) -> f64 {
        f64::from(self.is_home(player))
    }

    fn weight(&self, &throw: &u8) -> u32 {
        [1, 4, 6, 4, 1][usize::from(throw)]
    }

    fn key(&self) -> Option<Key> {
        let [[a, b], [c, d]] = self.squares.map(u16::to_le_bytes);
        let [e, f] = self.waiting;
        let bytes = [a, b, c, d, e, f, self.mover as u8, self.throw.unwrap_or(5)];
        Some(Key::exact(u64::from_le_bytes(bytes)))
    }
}
