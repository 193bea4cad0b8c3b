//! Othello: captures, passes and a real heuristic.

mod bitboard;
mod heuristic;
mod text;

use std::cmp::Ordering;
use std::fmt;

use game_core::{Candidate, Game, Grid, Guess, Key, PlayError, Player};

use self::bitboard::{cells_of, flips, placements};

/// Othello on the standard 8×8 board.
pub type Othello = OthelloBoard<8>;

/// Othello on `N` by `N` cells, for `N` of 4, 6 or 8. The first player is Black, shown as X.
///
/// A player who cannot place a disc must pass. When neither can, the most discs win.
///
/// ```
/// use sample_games::Othello;
/// use sample_games::game_core::{Game, Player};
///
/// let game: Othello = "d3 c5".parse()?;
/// assert_eq!((game.discs(Player::First), game.discs(Player::Second)), (3, 3));
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OthelloBoard<const N: usize> {
    /// Cell `(x, y)` is bit `8 * y + x`, whatever the size.
    mover: u64,
    waiter: u64,
    /// Where the mover can place a disc. Nearly every question needs it.
    placements: u64,
    turn: Player,
}

/// A move in [`Othello`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OthelloMove(u8);

impl OthelloMove {
    /// The only move of a player who cannot place a disc.
    pub const PASS: Self = Self(64);

    /// Places a disc at `x` and `y`, with `(0, 0)` at the top left; `None` beyond the largest board.
    pub const fn place(x: usize, y: usize) -> Option<Self> {
        if x < 8 && y < 8 {
            Some(Self((8 * y + x) as u8))
        } else {
            None
        }
    }

    /// The `x` and `y` of the disc; `None` for a pass.
    #[inline]
    pub const fn cell(self) -> Option<(usize, usize)> {
        if self.0 < 64 {
            Some((self.0 as usize % 8, self.0 as usize / 8))
        } else {
            None
        }
    }

    #[inline(always)]
    const fn disc(self) -> u64 {
        1_u64.unbounded_shl(self.0 as u32)
    }
}

/// The cell's name, or `pass`.
impl fmt::Debug for OthelloMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .cell()
                .map_or("pass".into(), |(x, y)| Grid::cell_name(x, y)),
        )
    }
}

impl<const N: usize> OthelloBoard<N> {
    const BOARD: u64 = {
        assert!(
            N == 4 || N == 6 || N == 8,
            "an Othello board is 4, 6 or 8 cells wide"
        );
        (0x0101_0101_0101_0101 * ((1 << N) - 1)) >> (8 * (8 - N))
    };
    /// The four cells that are filled from the start.
    const CENTRE: u64 = 0x0303 << (9 * (N / 2 - 1));

    /// The usual start.
    pub fn new() -> Self {
        let black = 0x0102 << (9 * (N / 2 - 1));
        Self::from_discs(black, Self::CENTRE ^ black, Player::First)
    }

    #[inline(always)]
    fn from_discs(mover: u64, waiter: u64, turn: Player) -> Self {
        Self {
            mover,
            waiter,
            placements: placements(mover, waiter) & Self::BOARD,
            turn,
        }
    }

    /// Whose disc is in a cell; nobody's, outside the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        let holds =
            |&player: &Player| x < N && y < N && self.discs_of(player) >> (8 * y + x) & 1 == 1;
        [Player::First, Player::Second].into_iter().find(holds)
    }

    /// How many discs `player` has.
    pub fn discs(&self, player: Player) -> u32 {
        self.discs_of(player).count_ones()
    }

    #[inline]
    fn discs_of(&self, player: Player) -> u64 {
        if player == self.turn {
            self.mover
        } else {
            self.waiter
        }
    }

    #[inline(always)]
    fn waiter_placements(&self) -> u64 {
        placements(self.waiter, self.mover) & Self::BOARD
    }

    /// The filled cells, the first player's discs, and the turn in a bit that the always filled centre leaves free.
    /// Stored books depend on it.
    #[inline]
    fn code(&self) -> u128 {
        let turn_bit = (self.turn.index() as u64) << Self::CENTRE.trailing_zeros();
        u128::from((self.mover | self.waiter) ^ turn_bit) << 64
            | u128::from(self.discs_of(Player::First))
    }
}

impl<const N: usize> Default for OthelloBoard<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Game for OthelloBoard<N> {
    type Move = OthelloMove;
    type Undo = Self;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = OthelloMove> {
        let must_pass = self.placements == 0 && self.waiter_placements() != 0;
        cells_of(self.placements)
            .map(OthelloMove)
            .chain(must_pass.then_some(OthelloMove::PASS))
    }

    #[inline(always)]
    fn play(&mut self, mv: OthelloMove) -> Self {
        let disc = mv.disc();
        let flipped = flips(disc, self.mover, self.waiter);
        std::mem::replace(
            self,
            Self::from_discs(
                self.waiter ^ flipped,
                self.mover | flipped | disc,
                self.turn.other(),
            ),
        )
    }

    #[inline]
    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        let is_over = self.placements == 0 && self.waiter_placements() == 0;
        match is_over.then(|| self.mover.count_ones().cmp(&self.waiter.count_ones()))? {
            Ordering::Greater => Some(self.turn),
            Ordering::Less => Some(self.turn.other()),
            Ordering::Equal => None,
        }
    }

    fn why_illegal(&self, mv: &OthelloMove) -> PlayError {
        let Some((x, y)) = mv.cell() else {
            return PlayError::Illegal("a pass, while a disc can be placed,".into());
        };
        let place = format!("cell {}", Grid::cell_name(x, y));
        match self.get(x, y) {
            Some(_) => PlayError::Taken(place),
            None if x >= N || y >= N => PlayError::Missing(place),
            None => PlayError::Illegal(format!("{place}, which flips nothing,")),
        }
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::exact_wide(self.code()))
    }

    /// Corners first.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<OthelloMove>> {
        self.moves()
            .map(|mv| Candidate::new(mv).with_priority((mv.disc() & Self::CORNERS != 0).into()))
    }

    #[inline(always)]
    fn heuristic(&self) -> Option<Guess> {
        Some(self.guess())
    }
}
