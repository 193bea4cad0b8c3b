//! Hex: many moves, no heuristic, and long playouts.

mod text;

use game_core::{Cells, Game, Grid, Key, PlayError, Player};

use crate::bits::{below, ones};

/// Hex on `N` by `N` cells, for `N` from 2 to 16. [`Self::with_swap`] adds the swap rule.
///
/// The first player joins the top row to the bottom one, and the second the left column to the
/// right one. A move is a cell's `x` and `y`. Each row lies half a cell to the right of the one
/// above, so `b1` touches `a2`.
///
/// ```
/// use sample_games::Hex;
/// use sample_games::game_core::{Game, Player, play_moves};
///
/// let game = play_moves(&Hex::<3>::new(), "b2 a1 c1 c3 a3")?;
/// assert_eq!(game.winner(), Some(Player::First));
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hex<const N: usize> {
    /// Each player's stones, with a word for each row and a bit for each column. The second
    /// player's are transposed, so that both players join their first row to their last.
    stones: [[u16; N]; 2],
    /// The stones that are connected to their player's first row.
    joined: [[u16; N]; 2],
    /// The empty cells, with a word for each row.
    empty: [u16; N],
    /// The first `pool_size` entries are the empty cells, unordered, for sampling in constant time.
    pool: [[(u8, u8); N]; N],
    pool_size: usize,
    /// Each empty cell's index in `pool`. A filled cell keeps its last index, for `unplay`.
    places: [[u8; N]; N],
    turn: Player,
    /// Whether the first stone may be swapped. Only a swap clears it.
    has_swap: bool,
}

/// The undo record for a move of [`Hex`].
#[derive(Clone, Copy, Debug)]
pub struct HexUndo<const N: usize> {
    cell: (u8, u8),
    joined: [u16; N],
}

/// A cell's column and row in `player`'s bitboard, which is transposed for the second player.
#[inline]
fn oriented(player: Player, (x, y): (u8, u8)) -> (usize, usize) {
    match player {
        Player::First => (x.into(), y.into()),
        Player::Second => (y.into(), x.into()),
    }
}

/// Adds to `joined` the stones among the `cells` of `row`, and all that are connected to them.
///
/// Each stone is added once in a game, so a move costs amortised constant time.
fn flood<const N: usize>(joined: &mut [u16; N], stones: &[u16; N], row: usize, cells: u16) {
    let mut new = cells & stones[row] & !joined[row];
    while new != 0 {
        joined[row] |= new;
        if row > 0 {
            flood(joined, stones, row - 1, new | new << 1);
        }
        if row + 1 < N {
            flood(joined, stones, row + 1, new | new >> 1);
        }
        new = (new << 1 | new >> 1) & stones[row] & !joined[row];
    }
}

/// The cells of `row` that touch its player's first edge, or a stone that is joined to it.
#[inline]
fn frontier<const N: usize>(joined: &[u16; N], row: usize) -> u16 {
    let above = if row > 0 { joined[row - 1] } else { !0 };
    let below = if row + 1 < N { joined[row + 1] } else { 0 };
    above | below | (above | joined[row]) >> 1 | (below | joined[row]) << 1
}

impl<const N: usize> Hex<N> {
    /// The reply that takes the first stone over, written `swap`.
    pub const SWAP: (u8, u8) = (u8::MAX, u8::MAX);

    /// The empty board.
    pub fn new() -> Self {
        const { assert!(2 <= N && N <= 16, "a Hex board is 2 to 16 cells wide") };
        Self {
            stones: [[0; N]; 2],
            joined: [[0; N]; 2],
            empty: [!0 >> (16 - N); N],
            pool: std::array::from_fn(|y| std::array::from_fn(|x| (x as u8, y as u8))),
            pool_size: N * N,
            places: std::array::from_fn(|y| std::array::from_fn(|x| (N * y + x) as u8)),
            turn: Player::First,
            has_swap: false,
        }
    }

    /// The empty board, with the swap rule: in reply to the first move, the second player may make
    /// that stone theirs. It is mirrored, so that `c1` becomes `a3`.
    pub fn with_swap() -> Self {
        Self {
            has_swap: true,
            ..Self::new()
        }
    }

    #[inline]
    fn can_swap(&self) -> bool {
        self.has_swap && self.pool_size == N * N - 1
    }

    /// What the stones do not tell: whether a swap may come, and whether they belie the turn.
    #[inline]
    fn variant(&self) -> u8 {
        let stones = N * N - self.pool_size;
        2 * u8::from(self.has_swap && stones <= 1) + ((stones + self.turn.index()) % 2) as u8
    }

    /// Swaps the only stone, or takes that back.
    #[cold]
    fn swap(&mut self) {
        let cells = (0..N * N).map(|cell| (cell % N, cell / N));
        let stone = cells.into_iter().find(|&(x, y)| self.get(x, y).is_some());
        let (x, y) = stone.expect("only the first stone is swapped");
        *self = Self {
            turn: self.turn,
            has_swap: !self.has_swap,
            ..Self::new()
        };
        self.play((y as u8, x as u8));
    }

    /// The owner of the stone in a cell; `None` if it is empty or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        if x >= N || y >= N || self.empty[y] >> x & 1 == 1 {
            None
        } else if self.stones[Player::First.index()][y] >> x & 1 == 1 {
            Some(Player::First)
        } else {
            Some(Player::Second)
        }
    }

    /// The board on which `owner` says who holds the cell at `x` and `y`.
    fn of(owner: &dyn Fn(usize, usize) -> Option<Player>, turn: Player) -> Self {
        let mut game = Self::new();
        for (x, y) in (0..N * N).map(|cell| (cell % N, cell / N)) {
            if let Some(owner) = owner(x, y) {
                game.turn = owner;
                game.play((x as u8, y as u8));
            }
        }
        Self { turn, ..game }
    }

    #[inline]
    fn place_of(&self, (x, y): (u8, u8)) -> usize {
        self.places[usize::from(y)][usize::from(x)].into()
    }

    #[inline]
    fn put_in_pool(&mut self, (x, y): (u8, u8), place: usize) {
        self.pool.as_flattened_mut()[place] = (x, y);
        self.places[usize::from(y)][usize::from(x)] = place as u8;
    }

    /// Adds or removes a stone of the player to move.
    #[inline]
    fn toggle(&mut self, cell: (u8, u8)) {
        let (column, row) = oriented(self.turn, cell);
        self.stones[self.turn.index()][row] ^= 1 << column;
        self.empty[usize::from(cell.1)] ^= 1 << cell.0;
    }
}

impl<const N: usize> Game for Hex<N> {
    type Move = (u8, u8);
    type Undo = HexUndo<N>;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..)
            .zip(self.empty)
            .flat_map(|(y, row)| ones(row.into()).map(move |x| (x, y)))
            .chain(self.can_swap().then_some(Self::SWAP))
    }

    #[inline]
    fn play(&mut self, cell: (u8, u8)) -> HexUndo<N> {
        if cell == Self::SWAP {
            self.swap();
            let joined = [0; N];
            return HexUndo { cell, joined };
        }
        debug_assert_eq!(self.get(cell.0.into(), cell.1.into()), None);
        self.toggle(cell);
        self.pool_size -= 1;
        let last = self.pool.as_flattened()[self.pool_size];
        self.put_in_pool(last, self.place_of(cell));

        let stones = &self.stones[self.turn.index()];
        let joined = &mut self.joined[self.turn.index()];
        let undo = HexUndo {
            cell,
            joined: *joined,
        };
        let (column, row) = oriented(self.turn, cell);
        if frontier(joined, row) >> column & 1 == 1 {
            flood(joined, stones, row, 1 << column);
        }
        self.turn = self.turn.other();
        undo
    }

    #[inline]
    fn unplay(&mut self, HexUndo { cell, joined }: HexUndo<N>) {
        if cell == Self::SWAP {
            return self.swap();
        }
        self.turn = self.turn.other();
        self.joined[self.turn.index()] = joined;
        self.toggle(cell);
        let place = self.place_of(cell);
        self.put_in_pool(self.pool.as_flattened()[place], self.pool_size);
        self.put_in_pool(cell, place);
        self.pool_size += 1;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        let last_mover = self.turn.other();
        (self.joined[last_mover.index()][N - 1] != 0).then_some(last_mover)
    }

    // The rules end here. The rest gives better messages and makes solvers faster.

    fn why_illegal(&self, &(x, y): &(u8, u8)) -> PlayError {
        let place = format!("cell {}", Grid::cell_name(x.into(), y.into()));
        match self.get(x.into(), y.into()) {
            Some(_) => PlayError::Taken(place),
            None if (x, y) == Self::SWAP => PlayError::Illegal("swap".into()),
            None => PlayError::Missing(place),
        }
    }

    /// Exact up to 8×8, and a hash beyond. On 8×8 there is no room for a variant.
    #[inline]
    fn key(&self) -> Option<Key> {
        let rows = self.stones.as_flattened().iter();
        let pack = |bits: u128, &row: &u16| bits << N | u128::from(row);
        let mix = |hash: u64, &row: &u16| {
            // Fibonacci hashing mixes a row into the high bits, and the rotation brings them down.
            let spread = (hash ^ u64::from(row)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            spread.rotate_left(29)
        };
        let variant = self.variant();
        Some(match 2 * N * N {
            ..=62 => Key::exact(rows.fold(variant.into(), pack) as u64),
            63..=126 => Key::exact_wide(rows.fold(variant.into(), pack)),
            128 if variant == 0 => Key::exact_wide(rows.fold(0, pack)),
            _ => Key::hash(rows.fold(1 + u64::from(variant) * 0x1_0000, mix)),
        })
    }

    /// A cell is about as good whenever it is taken, which makes Hex ideal for RAVE.
    #[inline]
    fn move_index(&self, &(x, y): &(u8, u8)) -> Option<usize> {
        Some((N * usize::from(y) + usize::from(x)).min(N * N))
    }

    /// A full board has a winner, so the pool is never empty here.
    #[inline]
    fn random_move(&self, bits: u64) -> Option<(u8, u8)> {
        let place = below(self.pool_size + usize::from(self.can_swap()), bits);
        let pool = &self.pool.as_flattened()[..self.pool_size];
        Some(pool.get(place).copied().unwrap_or(Self::SWAP))
    }
}

/// 0 is an empty cell, 1 the first player's stone and 2 the second's.
impl<const N: usize> Cells for Hex<N> {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (N, N)
    }

    #[inline]
    fn states(&self) -> u8 {
        3
    }

    #[inline]
    fn cell(&self, x: usize, y: usize) -> u8 {
        let filled = !self.empty[y] >> x & 1;
        let first = self.stones[Player::First.index()][y] >> x & 1;
        (2 * filled - first) as u8
    }

    /// Colours swapped, and the board transposed.
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        let image = Self::of(&|x, y| self.get(y, x).map(Player::other), self.turn.other());
        std::iter::once(Self {
            has_swap: self.has_swap,
            ..image
        })
    }
}

impl<const N: usize> Default for Hex<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// Leaves out the pool, whose order depends on the move order.
impl<const N: usize> PartialEq for Hex<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.stones, self.variant()) == (other.stones, other.variant())
    }
}

impl<const N: usize> Eq for Hex<N> {}
