//! EinStein würfelt nicht: a die before each move, and a setup that is better sampled than listed.

mod tables;
mod text;

use std::hint::select_unpredictable;

use game_core::Key;
use game_core::general::{GeneralGame, Turn};

use self::tables::{CELLS, CHOICES, HOME, SETUPS, SIDE, STEPS, Steps, permutation, seen_by};
use crate::bits::below;

/// A cube is `8 * player + number`. Nobody has a cube numbered 0.
const EMPTY: u8 = 0;
/// The cell of a cube that is not on the board.
const NOWHERE: u8 = 31;
/// A player's bits in `cubes`.
const ALL_CUBES: u16 = 0b111_1110;

/// Ingo Althöfer's race on 5×5 cells. Each player's six numbered cubes are shuffled into a corner.
///
/// Roll a die, and move that cube one step towards the far corner: across, down or both. If it is
/// gone, move the next higher or lower one. A cube takes whatever it lands on, friend or foe. Reach
/// the far corner, or take all the opponent's cubes, to win.
///
/// As text, a move is `a1b2`, a die its number, and a shuffle the cubes by rows from the player's
/// corner, as `361425`. A position is `123../45.../6...f/...ed/..cba | first 3`, with `a` to `f`
/// for the second player's cubes, and the die if it has been rolled.
///
/// ```
/// use sample_games::EinStein;
/// use sample_games::game_core::general::{GeneralGame, Turn, play_moves};
///
/// let game = play_moves(&EinStein::new(), "123456 123456 5")?;
/// assert_eq!(game.turn(), Turn::Player(0));
/// assert_eq!(game.moves().count(), 3);
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EinStein {
    /// The cube in each cell. Both arrays are padded, so a masked index needs no bounds check.
    board: [u8; 32],
    /// The cell of each cube.
    cells: [u8; 16],
    /// A bit for each cube on the board.
    cubes: u16,
    mover: u8,
    stage: Stage,
    /// 0 until it is rolled.
    die: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Shuffling,
    Rolling,
    Moving,
    Over,
}

/// A move or an outcome in [`EinStein`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EinSteinMove {
    /// One of a player's 720 setups, numbered from 0 in lexicographic order.
    Shuffle(u16),
    /// How the die falls, from 1 to 6.
    Die(u8),
    /// A cube's step from the first cell to the second, each as `5 * y + x`.
    Step(u8, u8),
}

impl EinStein {
    /// The empty board, before the cubes are shuffled.
    pub const fn new() -> Self {
        Self {
            board: [EMPTY; 32],
            cells: [NOWHERE; 16],
            cubes: 0,
            mover: 0,
            stage: Stage::Shuffling,
            die: 0,
        }
    }

    /// The owner and the number of the cube in a cell; `None` if it is empty, or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<(usize, u8)> {
        let side = usize::from(SIDE);
        let cube = (x < side && y < side).then(|| self.board[side * y + x])?;
        (cube != EMPTY).then_some(((cube / 8).into(), cube % 8))
    }

    /// The die, once it has been rolled for this move.
    pub fn die(&self) -> Option<u8> {
        (self.die > 0).then_some(self.die)
    }

    #[inline]
    fn put(&mut self, cube: u8, cell: u8) {
        let taken = self.board[usize::from(cell % 32)];
        self.cells[usize::from(taken % 16)] = NOWHERE;
        self.cubes = self.cubes & !(1 << (taken % 16)) | 1 << (cube % 16);
        self.board[usize::from(cell % 32)] = cube;
        self.cells[usize::from(cube % 16)] = cell;
    }

    /// The position once the mover's cubes are set up.
    #[cold]
    fn shuffled(mut self, setup: u16) -> Self {
        for (number, cell) in permutation(setup).into_iter().zip(HOME) {
            self.put(8 * self.mover + number, seen_by(self.mover, cell));
        }
        self.mover = 1 - self.mover;
        if self.mover == 0 {
            self.stage = Stage::Rolling;
        }
        self
    }

    #[inline]
    const fn cubes_of(&self, player: u8) -> u16 {
        self.cubes >> (8 * player) & ALL_CUBES
    }

    /// The numbers of the cubes that `player` may move after this `die`, with 0 for none.
    #[inline]
    fn choices(&self, player: u8, die: u8) -> [u8; 2] {
        CHOICES[usize::from(die % 8)][usize::from(self.cubes_of(player))]
    }

    /// The cells of the cubes that the mover may move, each with its destinations.
    #[inline(always)]
    fn movable(&self) -> [(u8, Steps); 2] {
        self.choices(self.mover, self.die).map(|number| {
            let cell = self.cells[usize::from((8 * self.mover + number) % 16)];
            (
                cell,
                STEPS[usize::from(self.mover % 2)][usize::from(cell % 32)],
            )
        })
    }

    /// `player`'s race progress: the sum over the die's faces of `2^(4 - d)`, where `d` is the
    /// distance to the goal of the nearest cube that the face can move.
    fn pace(&self, player: u8) -> f64 {
        let nearness = |number: u8| match self.cells[usize::from(8 * player + number)] {
            NOWHERE => 0,
            cell => {
                let cell = seen_by(player, cell);
                1 << (cell % SIDE).min(cell / SIDE)
            }
        };
        let best = |die| self.choices(player, die).map(nearness).into_iter().max();
        (1..=6).filter_map(best).sum::<u32>().into()
    }
}

/// How many moves the two `movable` cubes have.
#[inline]
const fn count_steps([(_, first), (_, second)]: [(u8, Steps); 2]) -> u8 {
    first.count() + second.count()
}

/// The move at `index` among the moves of the two `movable` cubes.
#[inline]
fn nth_step([first, second]: [(u8, Steps); 2], index: u8) -> EinSteinMove {
    let is_first = index < first.1.count();
    let (from, steps) = select_unpredictable(is_first, first, second);
    let index = select_unpredictable(is_first, index, index.wrapping_sub(first.1.count()));
    EinSteinMove::Step(from, steps.target(index))
}

impl Default for EinStein {
    fn default() -> Self {
        Self::new()
    }
}

impl GeneralGame for EinStein {
    type Move = EinSteinMove;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.stage {
            Stage::Shuffling | Stage::Rolling => Turn::Chance,
            Stage::Moving => Turn::Player(self.mover.into()),
            Stage::Over => Turn::Over,
        }
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = EinSteinMove> {
        let movable = self.movable();
        let count = match self.stage {
            Stage::Shuffling => SETUPS as u16,
            Stage::Rolling => 6,
            _ => count_steps(movable).into(),
        };
        (0..count).map(move |index| match self.stage {
            Stage::Shuffling => EinSteinMove::Shuffle(index),
            Stage::Rolling => EinSteinMove::Die(index as u8 + 1),
            _ => nth_step(movable, index as u8),
        })
    }

    #[inline(always)]
    fn play(&mut self, mv: EinSteinMove) {
        match mv {
            EinSteinMove::Shuffle(setup) => *self = self.shuffled(setup),
            EinSteinMove::Die(face) => {
                self.die = face;
                self.stage = Stage::Moving;
            }
            EinSteinMove::Step(from, to) => {
                let cube = std::mem::replace(&mut self.board[usize::from(from % 32)], EMPTY);
                self.put(cube, to);
                let has_arrived = to == seen_by(self.mover, CELLS - 1);
                let has_won = has_arrived || self.cubes_of(1 - self.mover) == 0;
                self.stage = if has_won { Stage::Over } else { Stage::Rolling };
                self.mover = 1 - self.mover;
                self.die = 0;
            }
        }
    }

    #[inline]
    fn payoff(&self, player: usize) -> f64 {
        f64::from(player != self.mover.into())
    }

    /// Five bits for each cube's cell or its absence, three for the die and one for the mover.
    #[inline]
    fn key(&self) -> Option<Key> {
        let die = if self.stage == Stage::Shuffling {
            7
        } else {
            self.die
        };
        let mut key = u64::from(die << 1 | self.mover);
        for cube in (1..=6).chain(9..=14) {
            key = key << 5 | u64::from(self.cells[cube]);
        }
        Some(Key::exact(key))
    }

    fn heuristic(&self, player: usize) -> Option<f64> {
        if self.stage == Stage::Shuffling {
            return Some(0.5);
        }
        // A tempo bonus for the player to move, worth part of a step.
        let own = (1.25 * self.pace(self.mover)).powi(2);
        let other = self.pace(1 - self.mover).powi(2);
        let share = if player == self.mover.into() {
            own
        } else {
            other
        };
        Some(share / (own + other))
    }

    #[inline(always)]
    fn random_move(&self, bits: u64) -> Option<EinSteinMove> {
        Some(match self.stage {
            Stage::Shuffling => EinSteinMove::Shuffle(below(SETUPS, bits) as u16),
            Stage::Rolling => EinSteinMove::Die(1 + below(6, bits) as u8),
            _ => {
                let movable = self.movable();
                nth_step(movable, below(count_steps(movable).into(), bits) as u8)
            }
        })
    }
}
