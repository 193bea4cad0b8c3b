//! Santorini without gods, from a fixed start: a worker steps, at most one level up, and then
//! builds beside itself. Reaching the third level wins, and having no move loses.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones};

const TOP: u8 = 3;
const DOME: u8 = 4;

fn neighbours(cell: u8) -> impl Iterator<Item = u8> {
    let bit = 1_u64 << cell;
    let row = bit | (bit & !0x108_4210) << 1 | (bit & !0x10_8421) >> 1;
    ones((row | row << 5 | row >> 5) & 0x1FF_FFFF & !bit)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    worker: usize,
    to: u8,
    /// `None` for the winning step.
    build: Option<u8>,
}

#[derive(Clone, Hash, PartialEq)]
pub struct Santorini {
    levels: [u8; 25],
    workers: [[u8; 2]; 2],
    turn: Player,
}

impl Santorini {
    pub const START: Self = Self {
        levels: [0; 25],
        workers: [[6, 18], [8, 16]],
        turn: Player::First,
    };

    fn level(&self, cell: u8) -> u8 {
        self.levels[usize::from(cell)]
    }

    fn is_free(&self, cell: u8) -> bool {
        self.level(cell) < DOME && !self.workers.as_flattened().contains(&cell)
    }

    fn steps(&self, from: u8) -> impl Iterator<Item = u8> {
        neighbours(from)
            .filter(move |&to| self.is_free(to) && self.level(to) <= self.level(from) + 1)
    }
}

impl Game for Santorini {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let mut moves = Vec::new();
        for (worker, from) in self.workers[self.turn.index()].into_iter().enumerate() {
            for to in self.steps(from) {
                let with = |build| Move { worker, to, build };
                if self.level(to) == TOP {
                    moves.push(with(None));
                } else {
                    let sites = neighbours(to).filter(|&at| at == from || self.is_free(at));
                    moves.extend(sites.map(Some).map(with));
                }
            }
        }
        moves.into_iter()
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = self.clone();
        self.workers[self.turn.index()][mv.worker] = mv.to;
        if let Some(site) = mv.build {
            self.levels[usize::from(site)] += 1;
        }
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let last = self.turn.other();
        let has_climbed = self.workers[last.index()]
            .iter()
            .any(|&at| self.level(at) == TOP);
        let is_stuck = |&at: &u8| self.steps(at).next().is_none();
        (has_climbed || self.workers[self.turn.index()].iter().all(is_stuck)).then_some(last)
    }

    fn key(&self) -> Option<Key> {
        let levels = self
            .levels
            .iter()
            .fold(self.turn.index() as u128, |bits, &it| {
                bits << 3 | u128::from(it)
            });
        let workers = self.workers.as_flattened().iter();
        Some(Key::exact_wide(
            workers.fold(levels, |bits, &at| bits << 5 | u128::from(at)),
        ))
    }

    /// Height, and then the steps that a worker has, the higher the better.
    fn heuristic(&self) -> Option<Guess> {
        let worth = |&at: &u8| {
            let steps: u8 = self.steps(at).map(|to| 1 + self.level(to)).sum();
            i32::from(20 * self.level(at) + steps)
        };
        let lead = lead(self.turn, |side| self.workers[side].iter().map(worth).sum());
        Some(Guess::from_expected(f64::from(lead) / 150.0))
    }
}

impl Cells for Santorini {
    fn size(&self) -> (usize, usize) {
        (5, 5)
    }

    fn states(&self) -> u8 {
        15
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        let cell = (5 * y + x) as u8;
        let owner = self.workers.iter().position(|it| it.contains(&cell));
        self.level(cell) + owner.map_or(0, |side| 5 + 5 * side as u8)
    }
}
