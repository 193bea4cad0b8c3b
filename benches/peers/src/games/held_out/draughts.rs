//! English draughts: captures are forced, a chain of jumps is one move, and kings take short steps.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{ones, std_key};

const KING: i8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u8,
    to: u8,
    taken: u64,
}

#[derive(Clone, Hash, PartialEq)]
pub struct Draughts {
    /// 1 for a man and 2 for a king, negated for the second player.
    board: [i8; 64],
    turn: Player,
}

/// The squares so many steps along each diagonal that `piece` may take.
fn diagonals(piece: i8, from: u8, steps: i8) -> impl Iterator<Item = u8> {
    let ways = [(-1, 1), (1, 1), (-1, -1), (1, -1)].into_iter();
    ways.take(2 * piece.unsigned_abs() as usize)
        .filter_map(move |(dx, dy)| {
            let (x, y) = (
                from as i8 % 8 + steps * dx,
                from as i8 / 8 + steps * dy * piece.signum(),
            );
            ((0..8).contains(&x) && (0..8).contains(&y)).then(|| (8 * y + x) as u8)
        })
}

impl Draughts {
    pub fn new() -> Self {
        let piece = |at: usize| [1, 1, 1, 0, 0, -1, -1, -1][at / 8] * ((at + at / 8) % 2) as i8;
        Self {
            board: std::array::from_fn(piece),
            turn: Player::First,
        }
    }

    fn at(&self, square: u8) -> i8 {
        self.board[usize::from(square)]
    }

    fn own(&self) -> impl Iterator<Item = u8> {
        (0..64).filter(|&at| self.at(at).signum() == self.turn.sign())
    }

    /// Adds each way to finish the chain of jumps `so_far`.
    fn add_jumps(&self, so_far: Move, moves: &mut Vec<Move>) {
        let piece = self.at(so_far.from);
        let mut is_finished = so_far.taken != 0;
        for to in diagonals(piece, so_far.to, 2) {
            let over = (so_far.to + to) / 2;
            let is_free = self.at(to) == 0 || to == so_far.from;
            if is_free && self.at(over) * piece < 0 && so_far.taken >> over & 1 == 0 {
                is_finished = false;
                self.add_jumps(
                    Move {
                        to,
                        taken: so_far.taken | 1 << over,
                        ..so_far
                    },
                    moves,
                );
            }
        }
        // A king can go round a loop either way.
        if is_finished && !moves.contains(&so_far) {
            moves.push(so_far);
        }
    }

    fn steps(&self) -> impl Iterator<Item = Move> {
        self.own().flat_map(move |from| {
            let free = diagonals(self.at(from), from, 1).filter(|&to| self.at(to) == 0);
            free.map(move |to| Move { from, to, taken: 0 })
        })
    }
}

impl Game for Draughts {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let mut moves = Vec::new();
        for from in self.own() {
            self.add_jumps(
                Move {
                    from,
                    to: from,
                    taken: 0,
                },
                &mut moves,
            );
        }
        if moves.is_empty() {
            moves.extend(self.steps());
        }
        moves.into_iter()
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = self.clone();
        let piece = std::mem::take(&mut self.board[usize::from(mv.from)]);
        let is_crowned = matches!(mv.to / 8, 0 | 7);
        self.board[usize::from(mv.to)] = if is_crowned {
            KING * piece.signum()
        } else {
            piece
        };
        for at in ones(mv.taken) {
            self.board[usize::from(at)] = 0;
        }
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let is_stuck = self.steps().next().is_none() && self.moves().next().is_none();
        is_stuck.then(|| self.turn.other())
    }

    fn key(&self) -> Option<Key> {
        Some(std_key(self))
    }

    fn heuristic(&self) -> Option<Guess> {
        let worth = |(at, &piece): (i32, &i8)| match piece {
            1 => 100 + 2 * (at / 8),
            -1 => -100 - 2 * (7 - at / 8),
            _ => 75 * i32::from(piece),
        };
        let total: i32 = (0..).zip(&self.board).map(worth).sum();
        Some(Guess::new(total * i32::from(self.turn.sign())))
    }
}

impl Cells for Draughts {
    fn size(&self) -> (usize, usize) {
        (8, 8)
    }

    fn states(&self) -> u8 {
        5
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        self.board[8 * y + x].rem_euclid(5) as u8
    }
}
