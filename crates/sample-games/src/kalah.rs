//! Kalah: extra turns, and a winner who need not have moved last.

use std::cmp::Ordering;
use std::str::FromStr;

use game_core::{
    Bounds, Candidate, Diagram, Dialect, Game, Guess, Key, MarginBounds, Notation, ParseError,
    PlayError, Player, PositionError, Score, Scored, StableId, play_moves,
};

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
pub struct Kalah {
    holes: [u8; 2 * SIDE],
    turn: Player,
}

impl Kalah {
    /// The usual start: four seeds in each pit.
    pub const fn new() -> Self {
        Self {
            holes: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0],
            turn: Player::First,
        }
    }

    /// Builds a position from the first player's pits and store, then the second's.
    ///
    /// # Errors
    /// If there are more than 96 seeds.
    pub fn from_holes(holes: [u8; 14], turn: Player) -> Result<Self, PositionError> {
        match holes.iter().map(|&seeds| usize::from(seeds)).sum() {
            ..=MAX_SEEDS => Ok(Self { holes, turn }),
            seeds => Err(PositionError::Impossible(format!(
                "{seeds} seeds are more than the {MAX_SEEDS} allowed"
            ))),
        }
    }

    /// The seeds in `player`'s pits.
    #[inline]
    pub fn pits(&self, player: Player) -> &[u8] {
        &self.holes[player.index() * SIDE..][..PITS]
    }

    /// The seeds in `player`'s store.
    #[inline]
    pub fn store(&self, player: Player) -> u8 {
        self.holes[player.index() * SIDE + PITS]
    }

    #[inline]
    fn in_play(&self, player: Player) -> u8 {
        self.pits(player).iter().sum()
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.in_play(Player::First) == 0 || self.in_play(Player::Second) == 0
    }

    /// Each hole in unary, as a 1 and then a 0 for each seed, and last the turn. Stored books
    /// depend on it.
    #[inline]
    fn code(&self) -> u128 {
        let append = |code: u128, &seeds: &u8| (code << 1 | 1) << seeds;
        let holes = self.holes.iter().fold(0, append);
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
        let pits = if self.is_over() { 0 } else { PITS };
        (0..pits).filter(|&pit| self.pits(self.turn)[pit] > 0)
    }

    #[inline]
    fn play(&mut self, pit: usize) -> Self {
        let before = *self;
        let first = self.turn.index() * SIDE;
        let own_store = first + PITS;
        let other_store = self.turn.other().index() * SIDE + PITS;
        let mut hole = first + pit;
        debug_assert!(pit < PITS && self.holes[hole] > 0, "an illegal move");
        for _ in 0..std::mem::take(&mut self.holes[hole]) {
            hole = (hole + 1) % (2 * SIDE);
            if hole == other_store {
                hole = first;
            }
            self.holes[hole] += 1;
        }
        if hole != own_store {
            let opposite = 2 * PITS - hole;
            if (first..own_store).contains(&hole)
                && self.holes[hole] == 1
                && self.holes[opposite] > 0
            {
                self.holes[own_store] += std::mem::take(&mut self.holes[hole])
                    + std::mem::take(&mut self.holes[opposite]);
            }
            self.turn = self.turn.other();
        }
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

    /// Seeds never leave a store, so half of them there hold the draw, and more win.
    #[inline]
    fn bounds(&self) -> Bounds {
        let seeds: u8 = self.holes.iter().sum();
        let floor = |player| match (2 * self.store(player)).cmp(&seeds) {
            Ordering::Greater => Score::SLOWEST_WIN,
            Ordering::Equal => Score::DRAW,
            Ordering::Less => Bounds::UNKNOWN.lower(),
        };
        Bounds::new(floor(self.turn), -floor(self.turn.other()))
    }

    /// Extra turns first. The one nearest the store leads, since it leaves the others intact.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        self.moves().map(|pit| {
            let ends_in_store = usize::from(self.pits(self.turn)[pit]) == PITS - pit;
            Candidate::new(pit).with_priority(if ends_in_store { 1 + pit as i32 } else { 0 })
        })
    }

    #[inline]
    fn heuristic(&self) -> Option<Guess> {
        let worth =
            |player| 600 * i32::from(self.store(player)) + 100 * i32::from(self.in_play(player));
        Some(Guess::new(
            (worth(self.turn) - worth(self.turn.other())) / 2,
        ))
    }

    #[inline]
    fn move_index(&self, &pit: &usize) -> Option<usize> {
        Some(pit)
    }
}

impl Scored for Kalah {
    /// The stores, and once the game is over the pits too.
    #[inline]
    fn margin(&self) -> i32 {
        let is_over = u8::from(self.is_over());
        let seeds = |player| i32::from(self.store(player) + is_over * self.in_play(player));
        seeds(Player::First) - seeds(Player::Second)
    }

    #[inline]
    fn margin_bounds(&self) -> MarginBounds {
        let in_play = i32::from(self.in_play(Player::First) + self.in_play(Player::Second));
        MarginBounds::new(self.margin() - in_play, self.margin() + in_play)
    }

    /// The mover's pits and then the opponent's, in unary.
    #[inline]
    fn gain_key(&self) -> Option<Key> {
        let pits = self
            .pits(self.turn)
            .iter()
            .chain(self.pits(self.turn.other()));
        let seeds: u8 = self.holes.iter().sum();
        Some(if usize::from(seeds) + 2 * PITS <= 64 {
            Key::exact(pits.fold(0, |code, &seeds| (code << 1 | 1) << seeds))
        } else {
            Key::exact_wide(pits.fold(0, |code, &seeds| (code << 1 | 1) << seeds))
        })
    }

    /// Extra turns, then captures by size, each from the pit nearest the store.
    #[inline]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        let own = self.pits(self.turn);
        let other = self.pits(self.turn.other());
        (0..PITS).rev().filter(|&pit| own[pit] > 0).map(|pit| {
            let end = pit + usize::from(own[pit]);
            let priority = match own.get(end) {
                Some(0) => other[PITS - 1 - end].into(),
                None if end == PITS => (MAX_SEEDS + pit) as i32,
                _ => 0,
            };
            Candidate::new(pit).with_priority(priority)
        })
    }
}

impl Notation for Kalah {
    fn move_text(&self, &pit: &usize) -> String {
        (pit as u128 + 1).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<usize, ParseError> {
        let pit = text
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|pit| pit.checked_sub(1));
        pit.ok_or_else(|| ParseError::expected("a pit from 1 to 6", text.trim()))
    }

    fn diagram(&self, _: Option<&usize>) -> Diagram {
        let store = |player| format!("[{:2}]", self.store(player));
        let mut diagram = Diagram::new()
            .text("       6   5   4   3   2   1    second\n")
            .piece(store(Player::Second), Player::Second)
            .text(' ');
        for seeds in self.pits(Player::Second).iter().rev() {
            diagram = diagram.piece(format_args!("({seeds:2})"), Player::Second);
        }
        diagram = diagram.text("\n     ");
        for seeds in self.pits(Player::First) {
            diagram = diagram.piece(format_args!("({seeds:2})"), Player::First);
        }
        diagram
            .text(' ')
            .piece(store(Player::First), Player::First)
            .text("\nfirst  1   2   3   4   5   6\n")
    }

    fn position_text(&self) -> Option<String> {
        Some(crate::text::write(&self.holes, self.turn))
    }

    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let Some(parsed) = crate::text::counts_and_turn(text) else {
            return play_moves(self, text);
        };
        let (holes, turn) = parsed?;
        let wrong_size = |holes: Vec<u8>| PositionError::Size {
            unit: "numbers",
            expected: 2 * SIDE,
            found: holes.len(),
        };
        let holes = holes.try_into().map_err(wrong_size)?;
        Ok(Self::from_holes(holes, turn)?)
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
