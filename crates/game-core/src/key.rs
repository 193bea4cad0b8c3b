/// Identifies a position, so that solvers recognise it when they meet it again.
///
/// A key encodes everything that affects the rest of the game: the player to move, any variant of
/// the rules, and any history that the rules look at. Its bits need not look random, since solvers
/// mix them. Use one kind of key throughout a game.
///
/// ```
/// # use game_core::{Key, Player};
/// let stones = 21;
/// let turn = Player::Second;
/// assert!(Key::exact(stones << 1 | turn.index() as u64).is_exact());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    low: u64,
    high: u64,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Exact,
    ExactWide,
    Hash,
}

impl Key {
    /// A key that positions share only if their game trees are identical.
    #[inline]
    pub const fn exact(bits: u64) -> Self {
        Self {
            low: bits,
            high: 0,
            kind: Kind::Exact,
        }
    }

    /// Like [`Self::exact`], for positions of up to 128 bits. Tables hold a third fewer of them.
    #[inline]
    pub const fn exact_wide(bits: u128) -> Self {
        Self {
            low: bits as u64,
            high: (bits >> 64) as u64,
            kind: Kind::ExactWide,
        }
    }

    /// A key that different positions may share by chance, such as a Zobrist hash.
    ///
    /// No proof depends on one unless the caller tells the solver to trust hashes.
    #[inline]
    pub const fn hash(bits: u64) -> Self {
        Self {
            low: bits,
            high: 0,
            kind: Kind::Hash,
        }
    }

    /// Whether equal keys guarantee identical game trees.
    #[inline]
    pub const fn is_exact(self) -> bool {
        !matches!(self.kind, Kind::Hash)
    }

    /// Whether the key was made by [`Self::exact_wide`].
    #[inline]
    pub const fn is_wide(self) -> bool {
        matches!(self.kind, Kind::ExactWide)
    }

    /// The bits that the key was made from.
    #[inline]
    pub const fn bits(self) -> u128 {
        (self.high as u128) << 64 | self.low as u128
    }
}
