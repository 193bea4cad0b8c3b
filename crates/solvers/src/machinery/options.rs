//! The options that searches have in common, and their builder methods.

use game_core::Key;

use super::threads::Threads;

/// `G` and `E` are what each thread gets a copy of: the game and the evaluator.
#[derive(Debug)]
pub struct Options<G, E = ()> {
    pub threads: Threads<G, E>,
    pub seed: u64,
    pub trusts_hashes: bool,
}

impl<G: Clone, E> Options<G, E> {
    pub const DEFAULT: Self = Self {
        threads: Threads::ONE,
        seed: 0,
        trusts_hashes: false,
    };

    /// Whether a proof may rest on `key`.
    pub fn trusts(&self, key: Key) -> bool {
        key.is_exact() || self.trusts_hashes
    }
}

/// Writes a public builder method. Doc comments before its name are added to the common text.
///
/// In parentheses is the path from `self` to the field that it changes:
///
/// | Method | Field |
/// |---|---|
/// | `threads`, `seed`, `trust_hashes` | The [`Options`] |
/// | `table_bytes`, `tree_bytes` | Anything with `reserve(bytes) -> Result<(), MemoryError>` |
macro_rules! builder_method {
    ($(#[$doc:meta])* threads($($field:tt)+) where $($bounds:tt)+) => {
        /// Searches on `count` threads, from 1 to 256, or on as many as can be started.
        ///
        $(#[$doc])*
        #[must_use]
        pub fn threads(mut self, count: usize) -> Self where $($bounds)+ {
            self.$($field)+.threads = $crate::machinery::threads::Threads::new(count);
            self
        }
    };
    ($(#[$doc:meta])* seed($($field:tt)+)) => {
        $(#[$doc])*
        #[must_use]
        pub const fn seed(mut self, seed: u64) -> Self {
            self.$($field)+.seed = seed;
            self
        }
    };
    ($(#[$doc:meta])* trust_hashes($($field:tt)+)) => {
        /// Treats keys that are hashes as exact. A collision, however unlikely, could then make a
        /// proof wrong.
        ///
        $(#[$doc])*
        #[must_use]
        pub const fn trust_hashes(mut self) -> Self {
            self.$($field)+.trusts_hashes = true;
            self
        }
    };
    ($(#[$doc:meta])* table_bytes($($field:tt)+)) => {
        builder_method! {
            /// Reserves this much memory for the table at once, and caps it there; 0 for no table.
            ///
            $(#[$doc])*
            @reserve table_bytes($($field)+)
        }
    };
    ($(#[$doc:meta])* tree_bytes($($field:tt)+)) => {
        builder_method! {
            /// Reserves this much memory for the tree at once, and caps it there. The root's moves
            /// always get room.
            ///
            $(#[$doc])*
            @reserve tree_bytes($($field)+)
        }
    };
    ($(#[$doc:meta])* @reserve $name:ident($($field:tt)+)) => {
        $(#[$doc])*
        ///
        /// # Errors
        /// If the system refuses that much memory.
        pub fn $name(mut self, bytes: usize) -> Result<Self, $crate::MemoryError> {
            self.$($field)+.reserve(bytes)?;
            Ok(self)
        }
    };
}
pub(crate) use builder_method;
