//! Kalah: extra turns, and a winner who need not have moved last.

mod text;

use std::cmp::Ordering;
use std::hint::select_unpredictable;
use std::str::FromStr;

use game_core::{
    Bounds, Candidate, Cells, Dialect, Game, Guess, Key, MarginBounds, Notation, Outcome,
    ParseError, PlayError, Player, PositionError, Score, Scored, StableId,
};

use crate::bits::ones;

const PITS: usize = 6;
/// A player's pits, then their store.
const SIDE: usize = PITS + 1;
/// With no more than this many seeds, a position fits an exact key.
const MAX_SEEDS: usize = 96;

/// Kalah with six pits a side. A move is one of the mover's pits: from 0 in code, from 1 in text.
///
/// Seeds are sown anticlockwise, through the mover's store and past the other.
/// Ending in the store gives another turn. Ending in an empty pit of one's own
/// captures that seed and the opposite pit, unless that is empty. When either
/// side is empty, each player adds the seeds on their side, and the most seeds win.
///
/// As text, a position is the first player's pits and store, the second's, and the player to move.
///
/// ```
/// use sample_games::Kalah;
/// use sample_games::game_core::{Game, Player};
///
/// let mut game: Kalah = "4 4 4 4 4 4 0 4 4 4 4 4 4 0 | first".parse()?;
/// game.play(2);
/// assert_eq!(game.turn(), Player::First);
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Kalah {
    /// The mover's side and then the other: pits, store, and a padding byte. Each side is a `u64`,
    /// so sowing it is one addition.
    sides: [[u8; 8]; 2],
    turn: Player,
}

/// What sowing some seeds from a pit adds to the mover's side and to the other.
#[derive(Clone, Copy)]
struct Sowing {
    added: [u64; 2],
    /// The last hole sown, counted from the mover's first pit.
    last: usize,
}

/// For each pit and number of seeds.
static SOWINGS: [[Sowing; MAX_SEEDS + 1]; PITS] = {
    let mut sowings = [[Sowing {
        added: [0; 2],
        last: 0,
    }; MAX_SEEDS + 1]; PITS];
    let mut index = 0;
    while index < PITS * MAX_SEEDS {
        let [pit, seeds] = [index / MAX_SEEDS, index % MAX_SEEDS + 1];
        let mut sowing = sowings[pit][seeds - 1];
        sowing.last = (pit + seeds) % (SIDE + PITS);
        sowing.added[sowing.last / SIDE] += 1 << (8 * (sowing.last % SIDE));
        sowings[pit][seeds] = sowing;
        index += 1;
    }
    sowings
};

impl Kalah {
    /// The usual start: four seeds in each pit.
    pub const fn new() -> Self {
        Self {
            sides: [[4, 4, 4, 4, 4, 4, 0, 0]; 2],
            turn: Player::First,
        }
    }

    /// Builds a position from the first player's pits and store, then the second's.
    ///
    /// # Errors
    /// If there are more than 96 seeds.
    pub fn from_holes(holes: [u8; 14], turn: Player) -> Result<Self, PositionError> {
        match holes.iter().map(|&seeds| usize::from(seeds)).sum() {
            ..=MAX_SEEDS => {
                let mut sides = [[0; 8]; 2];
                sides[turn.index()][..SIDE].copy_from_slice(&holes[..SIDE]);
                sides[turn.other().index()][..SIDE].copy_from_slice(&holes[SIDE..]);
                Ok(Self { sides, turn })
            }
            seeds => Err(PositionError::Impossible(format!(
                "{seeds} seeds are more than the {MAX_SEEDS} allowed"
            ))),
        }
    }

    /// The seeds in `player`'s pits.
    #[inline]
    pub fn pits(&self, player: Player) -> &[u8] {
        &self.sides[usize::from(player != self.turn)][..PITS]
    }

    /// The seeds in `player`'s store.
    #[inline]
    pub fn store(&self, player: Player) -> u8 {
        self.sides[usize::from(player != self.turn)][PITS]
    }

    #[inline]
    fn word(&self, side: usize) -> u64 {
        u64::from_le_bytes(self.sides[side])
    }

    #[inline]
    fn in_play(&self, side: usize) -> u8 {
        // The product's sixth byte is the sum of the first six.
        (self.word(side).wrapping_mul(0x0101_0101_0101) >> 40) as u8
    }

    /// All the seeds, banked or not.
    #[inline]
    fn seeds(&self) -> u8 {
        ((self.word(0) + self.word(1)).wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    /// The first player's pits and store, then the second's.
    #[inline]
    fn holes(&self) -> [u8; 2 * SIDE] {
        std::array::from_fn(|hole| self.sides[(hole / SIDE) ^ self.turn.index()][hole % SIDE])
    }

    /// The mover's pits that have seeds.
    #[inline]
    fn filled_pits(&self) -> impl Iterator<Item = usize> {
        ones((self.word(0) + 0x7F7F_7F7F_7F7F) & 0x8080_8080_8080).map(|bit| usize::from(bit / 8))
    }

    #[inline]
    fn is_over(&self) -> bool {
        (self.word(0) << 16).min(self.word(1) << 16) == 0
    }

    /// The mover's side and the other after a move from `pit`, and the last hole sown.
    #[inline(always)]
    fn sow(&self, pit: usize) -> ([u64; 2], usize) {
        let seeds = self.word(0) >> (8 * pit) & 0xFF;
        debug_assert!(pit < PITS && seeds > 0, "an illegal move");
        let Sowing { added, last } = SOWINGS[pit][seeds as usize];
        let own = self.word(0) - (seeds << (8 * pit)) + added[0];
        let other = self.word(1) + added[1];

        // Branchless, since captures are unpredictable: without a capture, `taken` is 0.
        let here = 8 * last.min(PITS - 1);
        let opposite = 8 * (PITS - 1) - here;
        let is_alone = own >> here & 0xFF == 1 && last < PITS;
        let taken = select_unpredictable(is_alone, other >> opposite & 0xFF, 0);
        let captor = u64::from(taken > 0);
        let own = own + ((taken + captor) << (8 * PITS)) - (captor << here);
        ([own, other - (taken << opposite)], last)
    }

    /// Each hole in unary (a 1, then a 0 for each seed), followed by the turn bit. Stored books
    /// depend on it.
    #[inline]
    fn code(&self) -> u128 {
        let append = |code: u128, seeds: u8| (code << 1 | 1) << seeds;
        let holes = self.holes().into_iter().fold(0, append);
        holes << 1 | self.turn.index() as u128
    }
}

impl Default for Kalah {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Kalah {
    type Move = usize;
    type Undo = Self;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = usize> {
        let is_over = self.is_over();
        self.filled_pits().take_while(move |_| !is_over)
    }

    #[inline(always)]
    fn play(&mut self, pit: usize) -> Self {
        let before = *self;
        let ([own, other], last) = self.sow(pit);
        let moves_again = last == PITS;
        self.sides =
            select_unpredictable(moves_again, [own, other], [other, own]).map(u64::to_le_bytes);
        self.turn = select_unpredictable(moves_again, self.turn, self.turn.other());
        before
    }

    #[inline]
    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        match self.is_over().then(|| self.margin().cmp(&0))? {
            Ordering::Greater => Some(Player::First),
            Ordering::Less => Some(Player::Second),
            Ordering::Equal => None,
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over()
            .then(|| self.winner().map_or(Outcome::Draw, Outcome::Win))
    }

    fn why_illegal(&self, &pit: &usize) -> PlayError {
        let place = format!("pit {}", pit as u128 + 1);
        if pit < PITS {
            PlayError::Empty(place)
        } else {
            PlayError::Missing(place)
        }
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::exact_wide(self.code()))
    }

    /// Seeds never leave a store, so half of all seeds there secures a draw, and more a win.
    #[inline]
    fn bounds(&self) -> Bounds {
        let seeds = self.seeds();
        let floor = |player| match (2 * self.store(player)).cmp(&seeds) {
            Ordering::Greater => Score::SLOWEST_WIN,
            Ordering::Equal => Score::DRAW,
            Ordering::Less => Bounds::UNKNOWN.lower(),
        };
        Bounds::new(floor(self.turn), -floor(self.turn.other()))
    }

    /// Extra turns first, starting nearest the store, since that leaves the other extra turns
    /// intact.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        self.moves().map(|pit| {
            let ends_in_store = usize::from(self.pits(self.turn)[pit]) == PITS - pit;
            Candidate::new(pit).with_priority(if ends_in_store { 1 + pit as i32 } else { 0 })
        })
    }

    #[inline]
    fn heuristic(&self) -> Option<Guess> {
        let worth = |side: usize| {
            300 * i32::from(self.sides[side][PITS]) + 50 * i32::from(self.in_play(side))
        };
        Some(Guess::new(worth(0) - worth(1)))
    }

    #[inline]
    fn move_index(&self, &pit: &usize) -> Option<usize> {
        Some(pit)
    }
}

impl Scored for Kalah {
    /// The difference of the stores, which includes the pits once the game is over.
    #[inline]
    fn margin(&self) -> i32 {
        let is_over = u8::from(self.is_over());
        let seeds = |side: usize| i32::from(self.sides[side][PITS] + is_over * self.in_play(side));
        (seeds(0) - seeds(1)) * i32::from(self.turn.sign())
    }

    #[inline]
    fn margin_bounds(&self) -> MarginBounds {
        let in_play = i32::from(self.in_play(0) + self.in_play(1));
        let lead = i32::from(self.sides[0][PITS]) - i32::from(self.sides[1][PITS]);
        let lead = lead * i32::from(self.turn.sign());
        MarginBounds::new(lead - in_play, lead + in_play)
    }

    /// The mover's pits and then the opponent's, in unary if that makes them fit 64 bits.
    #[inline(always)]
    fn gain_key(&self) -> Option<Key> {
        Some(if usize::from(self.seeds()) + 2 * PITS <= 64 {
            let append = |code: u64, &seeds: &u8| (code << 1 | 1) << seeds;
            let unary = |side: usize| self.sides[side][..PITS].iter().fold(0, append);
            Key::exact(unary(0) << (self.in_play(1) + PITS as u8) | unary(1))
        } else {
            Key::exact_wide(u128::from(self.word(0) << 16) << 64 | u128::from(self.word(1) << 16))
        })
    }

    /// Extra turns first, then the moves that bank most. Ties go to the pit nearest the store.
    ///
    /// In large proofs a simple order beats a smarter one, since it hits more transpositions.
    #[inline(always)]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        self.filled_pits().map(
            #[inline(always)]
            |pit| {
                let (sides, last) = self.sow(pit);
                let gain = (sides[0] >> (8 * PITS)) as i32 - i32::from(self.sides[0][PITS]);
                let worth = if last == PITS { MAX_SEEDS as i32 } else { gain };
                Candidate::new(pit).with_priority(PITS as i32 * worth + pit as i32)
            },
        )
    }
}

/// The seeds in each hole, laid out as in the diagram: the second player's store and pits above,
/// and the first player's pits and store below. Two corners are always 0.
impl Cells for Kalah {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (PITS + 2, 2)
    }

    #[inline]
    fn states(&self) -> u8 {
        MAX_SEEDS as u8 + 1
    }

    #[inline]
    fn cell(&self, x: usize, y: usize) -> u8 {
        let side = |player: Player| self.sides[usize::from(player != self.turn)];
        // The byte after a store is always 0.
        match y {
            0 => side(Player::Second)[(PITS + 8 - x) % 8],
            _ => side(Player::First)[(x + 7) % 8],
        }
    }

    /// The players swap sides.
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        std::iter::once(Self {
            turn: self.turn.other(),
            ..*self
        })
    }
}

impl StableId for Kalah {
    fn rules_id(&self) -> String {
        "kalah 6".into()
    }

    fn position_id(&self) -> Option<u128> {
        Some(self.code())
    }
}

impl FromStr for Kalah {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new().parse_position(text, Dialect::STANDARD)
    }
}
