//! Games that are awkward on purpose, and too large for a graph.

use std::rc::Rc;

use connect4::Connect4;
use solvers::game_core::{Game, Guess, Key, Player};

/// Connect Four with no hint but a heuristic, and perhaps a key.
#[derive(Clone, Copy, Debug)]
pub struct Bare {
    pub board: Connect4,
    pub key: fn(Key) -> Option<Key>,
    /// What each point of the game's own heuristic counts for, in tenths.
    pub scale: i32,
}

impl Bare {
    pub fn new(board: Connect4) -> Self {
        Self {
            board,
            key: Some,
            scale: 10,
        }
    }
}

impl Game for Bare {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player {
        self.board.turn()
    }
    fn moves(&self) -> impl Iterator<Item = usize> {
        self.board.moves()
    }
    fn play(&mut self, column: usize) -> usize {
        self.board.play(column)
    }
    fn unplay(&mut self, column: usize) {
        self.board.unplay(column);
    }
    fn winner(&self) -> Option<Player> {
        self.board.winner()
    }
    fn key(&self) -> Option<Key> {
        self.board.key().and_then(self.key)
    }
    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(
            self.board.heuristic()?.points() / 10 * self.scale,
        ))
    }
}

/// A walk round a ring of 50 cells that never has to end. Whoever steps on the goal wins.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub plies: u64,
    pub cell: u64,
    pub goal: Option<u64>,
    pub has_key: bool,
}

impl Ring {
    pub fn endless(has_key: bool) -> Self {
        Self {
            plies: 0,
            cell: 0,
            goal: None,
            has_key,
        }
    }
}

impl Game for Ring {
    type Move = u64;
    type Undo = (Self, [u8; 64]);

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.plies as usize % 2]
    }
    fn moves(&self) -> impl Iterator<Item = u64> {
        [49, 1].into_iter()
    }
    fn play(&mut self, step: u64) -> Self::Undo {
        let before = *self;
        self.plies += 1;
        self.cell = (self.cell + step) % 50;
        (before, [0; 64])
    }
    fn unplay(&mut self, (before, _): Self::Undo) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        (self.goal == Some(self.cell)).then(|| self.turn().other())
    }
    fn key(&self) -> Option<Key> {
        let bits = self.cell * 2 + self.plies % 2;
        self.has_key.then(|| Key::exact(bits))
    }
}

/// The players name numbers below `width` in turn, and `judge` says who has won.
///
/// It is neither `Send` nor `Copy`, and nor are its moves.
#[derive(Clone)]
pub struct Numbers {
    pub width: u32,
    pub named: Vec<u32>,
    pub judge: Judge,
}

type Judge = Rc<dyn Fn(&[u32]) -> Option<Player>>;

impl Numbers {
    pub fn new(width: u32, judge: impl Fn(&[u32]) -> Option<Player> + 'static) -> Self {
        Self {
            width,
            named: Vec::new(),
            judge: Rc::new(judge),
        }
    }
}

/// A move of [`Numbers`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(pub u32, pub Option<Rc<()>>);

impl Game for Numbers {
    type Move = Number;
    type Undo = ();

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.named.len() % 2]
    }
    fn moves(&self) -> impl Iterator<Item = Number> {
        (0..self.width).map(|number| Number(number, None))
    }
    fn play(&mut self, number: Number) {
        self.named.push(number.0);
    }
    fn unplay(&mut self, (): ()) {
        self.named.pop();
    }
    fn winner(&self) -> Option<Player> {
        (self.judge)(&self.named)
    }
    fn heuristic(&self) -> Option<Guess> {
        // The narrow games are for tests of alpha-beta, and the wide ones of playouts too.
        (self.width < 10).then_some(Guess::EVEN)
    }
}
