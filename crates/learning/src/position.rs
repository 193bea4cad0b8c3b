//! A type-erased position, so that the code that analyses a game is compiled only once.

use game_core::{Cells, Outcome, Player};
use game_support::cpu::with_cpu_features;

use crate::error::TrainError;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 1_024;

/// What stays the same in all positions of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub states: u8,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub fn check_size(self) -> Result<(), TrainError> {
        let Self { width, height, .. } = self;
        let fits = (1..=MAX_CELLS).contains(&self.cells());
        fits.then_some(()).ok_or(TrainError::Size { width, height })
    }

    pub fn check_states(self, cells: &[u8]) -> Result<(), TrainError> {
        let state = cells.iter().fold(0, |most, &state| state.max(most));
        if state < self.states {
            return Ok(());
        }
        let cell = cells.iter().take_while(|&&it| it != state).count();
        Err(TrainError::State {
            x: cell % self.width,
            y: cell / self.width,
            state,
            states: self.states,
        })
    }
}

/// All that a learner sees of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub cells: Vec<u8>,
    pub turn: Player,
    pub outcome: Option<Outcome>,
}

pub trait Position {
    fn duplicate<'a>(&self) -> Box<dyn Position + 'a>
    where
        Self: 'a;
    fn images<'a>(&self) -> Vec<Box<dyn Position + 'a>>
    where
        Self: 'a;
    fn shape(&self) -> Shape;
    fn view(&self) -> View;
    /// 0 once the game is over.
    fn count_moves(&self) -> usize;
    fn play_nth(&mut self, index: usize);
    /// The index of the first move whose resulting position satisfies `is_wanted`.
    fn find_move(&mut self, is_wanted: &mut dyn FnMut(&View) -> bool) -> Option<usize>;
}

impl<G: Cells> Position for G {
    fn duplicate<'a>(&self) -> Box<dyn Position + 'a>
    where
        Self: 'a,
    {
        Box::new(self.clone())
    }

    fn images<'a>(&self) -> Vec<Box<dyn Position + 'a>>
    where
        Self: 'a,
    {
        self.mirror_images().map(|it| Box::new(it) as _).collect()
    }

    fn shape(&self) -> Shape {
        let (width, height) = self.size();
        Shape {
            width,
            height,
            states: self.states(),
        }
    }

    fn view(&self) -> View {
        let mut cells = vec![0; self.shape().cells()];
        read_cells(self, &mut cells);
        View {
            cells,
            turn: self.turn(),
            outcome: self.outcome(),
        }
    }

    fn count_moves(&self) -> usize {
        self.winner().map_or_else(|| self.moves().count(), |_| 0)
    }

    fn play_nth(&mut self, index: usize) {
        let mv = self.moves().nth(index);
        self.play(mv.expect("a position always lists the same moves"));
    }

    fn find_move(&mut self, is_wanted: &mut dyn FnMut(&View) -> bool) -> Option<usize> {
        let moves: Vec<_> = self.moves().collect();
        moves.into_iter().position(|mv| {
            let undo = self.play(mv);
            let view = self.view();
            self.unplay(undo);
            is_wanted(&view)
        })
    }
}

/// With AVX2, the compiler turns the cells of a bitboard into a few vector shifts.
#[inline]
pub fn read_cells<G: Cells>(game: &G, cells: &mut [u8]) {
    with_cpu_features(
        #[inline(always)]
        || game.write_cells(cells),
    );
}
