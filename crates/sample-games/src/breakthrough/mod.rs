//! Breakthrough: captures and threats, as in chess, but with a page of rules.

mod race;

use game_core::{
    Bounds, Candidate, Cells, Diagram, Dialect, Game, Grid, Guess, Key, Notation, ParseError,
    Player, PositionError, play_moves,
};

use crate::bits::{below, bitboards, coordinates, ones, owner_at, state_at};
use crate::text::{cell_name, mark, turn_caption, turn_of};

/// Breakthrough on `W` columns, from 2 to 8, and `H` rows, from 3 to 8.
///
/// A pawn steps one row forward, straight or diagonally, and captures only diagonally. Whoever
/// reaches the far row, or takes the last enemy pawn, wins. The first player starts on row 1.
///
/// A move is the cell that a pawn leaves and the one that it enters, each as `W * y + x`.
///
/// ```
/// use sample_games::Breakthrough;
/// use sample_games::game_core::{Game, play_moves};
///
/// let game = play_moves(&Breakthrough::<6, 6>::new(), "a2a3 b5b4")?;
/// assert_eq!(game.noisy_moves().count(), 1); // a3 takes b4.
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Breakthrough<const W: usize, const H: usize> {
    /// Each player's pawns, with a bit for each cell.
    pawns: [u64; 2],
    turn: Player,
}

impl<const W: usize, const H: usize> Breakthrough<W, H> {
    const BOARD: u64 = {
        assert!(2 <= W && W <= 8, "a Breakthrough board has 2 to 8 columns");
        assert!(3 <= H && H <= 8, "a Breakthrough board has 3 to 8 rows");
        !0 >> (64 - W * H)
    };
    const TOP_ROW: u64 = (1 << W) - 1;
    const LEFT_COLUMN: u64 = Self::BOARD / Self::TOP_ROW;
    const RIGHT_COLUMN: u64 = Self::LEFT_COLUMN << (W - 1);

    /// The usual start: two rows of pawns each, or one on a board of fewer than six rows.
    pub fn new() -> Self {
        Self::with_rows(if H < 6 { 1 } else { 2 })
    }

    /// A start with `rows` rows of pawns each.
    ///
    /// # Panics
    /// If `rows` is 0, or leaves no empty row.
    pub fn with_rows(rows: usize) -> Self {
        assert!(
            0 < rows && rows < H.div_ceil(2),
            "{rows} rows of pawns each do not suit a board of {H} rows"
        );
        let army = |player| (0..rows).map(|rank| Self::rank(player, rank)).sum();
        Self {
            pawns: [Player::First, Player::Second].map(army),
            turn: Player::First,
        }
    }

    /// The owner of the pawn in a cell; `None` if it is empty or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        (x < W && y < H).then(|| owner_at(self.pawns, W * y + x))?
    }

    fn grid(&self) -> Grid {
        Grid::new(W, H, |x, y| self.get(x, y)).with_turn(self.turn)
    }

    /// The cells that lie `rank` rows from `player`'s home row.
    #[inline]
    fn rank(player: Player, rank: usize) -> u64 {
        match player {
            Player::First => Self::TOP_ROW << (W * rank),
            Player::Second => Self::TOP_ROW << (W * (H - 1 - rank)),
        }
    }

    #[inline]
    fn enemies(&self) -> u64 {
        self.pawns[self.turn.other().index()]
    }

    /// The mover's pawns that can step onto one of `cells`: to the left, straight, to the right.
    #[inline]
    fn movers(&self, cells: u64) -> [u64; 3] {
        let own = self.pawns[self.turn.index()];
        let behind = |cells: u64| match self.turn {
            Player::First => cells >> W,
            Player::Second => cells << W,
        };
        let open = cells & !own;
        [
            own & behind(open & !Self::RIGHT_COLUMN) << 1,
            own & behind(open & !self.enemies()),
            own & behind(open & !Self::LEFT_COLUMN) >> 1,
        ]
    }

    /// The move of the pawn on `from`, in a direction numbered as [`Self::movers`] orders them.
    #[inline]
    fn step(&self, from: u8, direction: u8) -> (u8, u8) {
        match self.turn {
            Player::First => (from, from + W as u8 + direction - 1),
            Player::Second => (from, from + direction - 1 - W as u8),
        }
    }

    /// The moves that end on one of `cells`, from the foremost pawn back.
    #[inline]
    fn moves_onto(&self, cells: u64) -> impl Iterator<Item = (u8, u8)> {
        let [left, straight, right] = self.movers(cells);
        // The first player's foremost pawns are the highest bits.
        let (pawns, mirror) = match self.turn {
            Player::First => ((left | straight | right).reverse_bits(), 63),
            Player::Second => (left | straight | right, 0),
        };
        ones(pawns).flat_map(move |place| {
            let from = place ^ mirror;
            let directions =
                left >> from & 1 | (straight >> from & 1) << 1 | (right >> from & 1) << 2;
            ones(directions).map(move |direction| self.step(from, direction))
        })
    }
}

impl<const W: usize, const H: usize> Game for Breakthrough<W, H> {
    type Move = (u8, u8);
    type Undo = Self;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    /// The foremost pawn can always step diagonally, so there are no draws.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        self.moves_onto(Self::BOARD)
    }

    #[inline]
    fn play(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        self.pawns[self.turn.index()] ^= 1 << from | 1 << to;
        self.turn = self.turn.other();
        self.pawns[self.turn.index()] &= !(1 << to);
        before
    }

    #[inline]
    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        let is_invaded = self.enemies() & Self::rank(self.turn, 0) != 0;
        (is_invaded || self.pawns[self.turn.index()] == 0).then(|| self.turn.other())
    }

    // The rules end here. The rest makes solvers faster.

    /// On 8×8 the two bitboards leave no bit for the turn, so both are complemented when the second
    /// player is to move. They then overlap in the empty cells, which two sets of pawns never do.
    #[inline]
    fn key(&self) -> Option<Key> {
        let inversion = Self::BOARD * self.turn.index() as u64;
        let [first, second] = self.pawns.map(|pawns| u128::from(pawns ^ inversion));
        let bits = first << (W * H) | second;
        Some(if 2 * W * H <= 64 {
            Key::exact(bits as u64)
        } else {
            Key::exact_wide(bits)
        })
    }

    /// A position and its mirror image share the lesser of their keys.
    #[inline]
    fn symmetric_key(&self) -> Option<Key> {
        let mirrored = |pawns: u64| {
            let column = |x| (pawns >> x & Self::LEFT_COLUMN) << (W - 1 - x);
            (0..W).fold(0, |all, x| all | column(x))
        };
        let mirror = Self {
            pawns: self.pawns.map(mirrored),
            ..*self
        };
        if mirror.pawns < self.pawns {
            mirror
        } else {
            *self
        }
        .key()
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        self.race()
    }

    /// A win if there is one, or else the captures of a pawn that is about to win.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<(u8, u8)>> {
        let goal = Self::rank(self.turn, H - 1);
        let invaders = self.enemies() & Self::rank(self.turn, 1);
        let urgent = [goal, invaders]
            .into_iter()
            .find(|&cells| self.movers(cells) != [0; 3]);
        self.moves_onto(urgent.unwrap_or(Self::BOARD))
            .map(Candidate::new)
    }

    /// Material, a bonus for advancement that grows as `rank²`, and one for guarding the home row.
    #[inline]
    fn heuristic(&self) -> Option<Guess> {
        let worth = |player: Player| {
            let pawns = self.pawns[player.index()];
            let count = |rank| (pawns & Self::rank(player, rank)).count_ones() as usize;
            let advance: usize = (1..H).map(|rank| rank * rank * count(rank)).sum();
            (500 * pawns.count_ones() as usize + 150 * count(0) + 600 * advance / (H * H)) as i32
        };
        Some(Guess::new(worth(self.turn) - worth(self.turn.other())))
    }

    /// `3 * from + direction`.
    #[inline]
    fn move_index(&self, &(from, to): &(u8, u8)) -> Option<usize> {
        let from = usize::from(from);
        let direction = usize::from(to) % W + 1 - from % W;
        Some(3 * from + direction)
    }

    /// Winning moves first, and then captures, from the most advanced victim on.
    #[inline]
    fn noisy_moves(&self) -> impl Iterator<Item = Candidate<(u8, u8)>> {
        let goal = Self::rank(self.turn, H - 1);
        self.moves_onto(goal | self.enemies())
            .map(move |(from, to)| {
                let nearness_to_home = -i32::from(self.turn.sign()) * i32::from(to / W as u8);
                let wins = goal >> to & 1 == 1;
                let priority = if wins { i32::MAX } else { nearness_to_home };
                Candidate::new((from, to)).with_priority(priority)
            })
    }

    /// An enemy pawn is one step from winning.
    #[inline]
    fn is_threatened(&self) -> bool {
        self.enemies() & Self::rank(self.turn, 1) != 0
    }

    /// No null move with `W` pawns or fewer: any move may open the home row, so zugzwang is a risk.
    #[inline]
    fn null_move(&mut self) -> Option<Self> {
        if self.pawns[self.turn.index()].count_ones() as usize <= W {
            return None;
        }
        let before = *self;
        self.turn = self.turn.other();
        Some(before)
    }

    /// Counts the moves in each direction, and scans only the direction that the sample falls in.
    #[inline]
    fn random_move(&self, bits: u64) -> Option<(u8, u8)> {
        let movers = self.movers(Self::BOARD);
        let counts = movers.map(|pawns| pawns.count_ones() as usize);
        let mut nth = below(counts.iter().sum(), bits);
        for (direction, count) in counts.into_iter().enumerate() {
            if nth < count {
                let from = ones(movers[direction]).nth(nth)?;
                return Some(self.step(from, direction as u8));
            }
            nth -= count;
        }
        None
    }
}

/// 0 is an empty cell, 1 the first player's pawn and 2 the second's.
impl<const W: usize, const H: usize> Cells for Breakthrough<W, H> {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (W, H)
    }

    #[inline]
    fn states(&self) -> u8 {
        3
    }

    #[inline]
    fn cell(&self, x: usize, y: usize) -> u8 {
        state_at(self.pawns, W * y + x)
    }

    /// Colours swapped, and the board rotated by 180°.
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        let [first, second] = self.pawns.map(|pawns| pawns.reverse_bits() >> (64 - W * H));
        std::iter::once(Self {
            pawns: [second, first],
            turn: self.turn.other(),
        })
    }
}

impl<const W: usize, const H: usize> Notation for Breakthrough<W, H> {
    fn move_text(&self, &(from, to): &(u8, u8)) -> String {
        cell_name(from, W) + &cell_name(to, W)
    }

    fn diagram(&self, last_move: Option<&(u8, u8)>) -> Diagram {
        let mark = |x, y| {
            let is_last = last_move.is_some_and(|&(_, to)| coordinates(to, W) == (x, y));
            mark(is_last && self.winner().is_some(), is_last)
        };
        Diagram::of_grid(&self.grid(), mark).text(turn_caption(self))
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads a list of moves, or a [`Grid`] that names the player to move.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, W, H).transpose()? else {
            return play_moves(self, text);
        };
        // As in chess, White starts on the first rank.
        let grid = if grid.is_from_whites_side() {
            grid.with_players_swapped()
        } else {
            grid
        };
        let pawns = bitboards(&grid, W);
        let turn = turn_of(&grid, text)?;
        let with_turn = |turn| Self { pawns, turn };
        match with_turn(turn.other()).winner() {
            Some(winner) => Err(PositionError::PlayedOn(winner).into()),
            None => Ok(with_turn(turn)),
        }
    }

    fn clicks(&self, &(from, to): &(u8, u8)) -> Vec<(usize, usize)> {
        vec![coordinates(from, W), coordinates(to, W)]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Move a pawn one row forward, straight or diagonally. It captures only diagonally. \
             Reach the far row, or take the last enemy pawn, to win. X starts at the top."
                .into(),
        )
    }
}

impl<const W: usize, const H: usize> Default for Breakthrough<W, H> {
    fn default() -> Self {
        Self::new()
    }
}
