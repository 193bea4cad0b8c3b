//! Games that are awkward on purpose.

use solvers::game_core::{Bounds, Candidate, Game, Key, Player};

/// `game` with only some of its hints, and perhaps another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Partial<G> {
    pub game: G,
    pub keys: Keys,
    pub has_bounds: bool,
    pub has_candidates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keys {
    None,
    Own,
    /// Keys of up to 24 bits that differ only at the top of 64.
    HighBits,
    /// The same, at the top of 128.
    WideHighBits,
    /// Nearly every position collides.
    BadHash,
}

impl<G> Partial<G> {
    pub fn bare(game: G, keys: Keys) -> Self {
        Self {
            game,
            keys,
            has_bounds: false,
            has_candidates: false,
        }
    }
}

impl<G: Game> Game for Partial<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Player {
        self.game.turn()
    }
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.game.moves()
    }
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.game.play(mv)
    }
    fn unplay(&mut self, undo: G::Undo) {
        self.game.unplay(undo);
    }
    fn winner(&self) -> Option<Player> {
        self.game.winner()
    }
    fn key(&self) -> Option<Key> {
        let own = self.game.key()?;
        match self.keys {
            Keys::None => None,
            Keys::Own => Some(own),
            Keys::HighBits => Some(Key::exact((own.bits() as u64) << 40)),
            Keys::WideHighBits => Some(Key::exact_wide(own.bits() << 104)),
            Keys::BadHash => Some(Key::hash(own.bits() as u64 % 5)),
        }
    }
    fn bounds(&self) -> Bounds {
        if self.has_bounds {
            self.game.bounds()
        } else {
            Bounds::UNKNOWN
        }
    }
    fn candidates(&self) -> impl Iterator<Item = Candidate<G::Move>> {
        let own = self.game.candidates().filter(|_| self.has_candidates);
        let own = own.map(|candidate| {
            Candidate::new(candidate.mv().clone()).with_priority(candidate.priority())
        });
        own.chain(
            self.moves()
                .filter(|_| !self.has_candidates)
                .map(Candidate::new),
        )
    }
}

/// A walk round a ring of 50 cells that never has to end. Whoever steps on the goal, if there is one, wins.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub plies: u64,
    pub cell: u64,
    pub goal: Option<u64>,
    pub has_key: bool,
}

impl Game for Ring {
    type Move = u64;
    /// Far larger than a stack frame should be.
    type Undo = (Self, [u8; 4096]);

    fn turn(&self) -> Player {
        if self.plies.is_multiple_of(2) {
            Player::First
        } else {
            Player::Second
        }
    }
    fn moves(&self) -> impl Iterator<Item = u64> {
        [49, 1].into_iter()
    }
    fn play(&mut self, step: u64) -> Self::Undo {
        (
            std::mem::replace(
                self,
                Self {
                    plies: self.plies + 1,
                    cell: (self.cell + step) % 50,
                    ..*self
                },
            ),
            [0; 4096],
        )
    }
    fn unplay(&mut self, (before, _): Self::Undo) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        (self.goal == Some(self.cell)).then(|| self.turn().other())
    }
    fn key(&self) -> Option<Key> {
        self.has_key
            .then(|| Key::exact(self.cell * 2 + self.plies % 2))
    }
}

/// Each player names a number below `width`. The first wins with `width - 2`, or if the second fails to match.
/// It is neither `Send` nor `Copy`, and nor are its moves.
#[derive(Clone, Debug)]
pub struct Wide {
    pub width: u32,
    pub named: Vec<std::rc::Rc<u32>>,
}

impl Game for Wide {
    type Move = std::rc::Rc<u32>;
    type Undo = ();

    fn turn(&self) -> Player {
        if self.named.len() == 1 {
            Player::Second
        } else {
            Player::First
        }
    }
    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        (0..self.width).map(Into::into)
    }
    fn play(&mut self, number: Self::Move) {
        self.named.push(number);
    }
    fn unplay(&mut self, (): ()) {
        self.named.pop();
    }
    fn winner(&self) -> Option<Player> {
        let [first, second] = &self.named[..] else {
            return None;
        };
        Some(if **first == self.width - 2 || first != second {
            Player::First
        } else {
            Player::Second
        })
    }
}
