//! Why a search cannot prove a result, however long it runs.

use thiserror::Error;

use super::limits::SEARCH_PLY_LIMIT;

/// Why a search gave up on a proof, as [`Report::error`](crate::Report::error) has it.
///
/// The message names the cause and the cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ProofError {
    /// A line reached [`SEARCH_PLY_LIMIT`], in a game without a key.
    #[error(
        "no proof: play repeats or goes on for over {SEARCH_PLY_LIMIT} plies, which takes an exact \
         key to solve; give `key`, or use a search with a limit"
    )]
    NoKey,
    /// The same, in a game whose key is a hash.
    #[error(
        "no proof: play repeats or goes on for over {SEARCH_PLY_LIMIT} plies, and the key is only a \
         hash; give an exact key, or use the solver's option `trust_hashes`"
    )]
    HashedKey,
    /// The same, in a game whose positions cannot all be listed.
    #[error(
        "no proof: play repeats or goes on for over {SEARCH_PLY_LIMIT} plies, and the positions do \
         not fit in memory, or some lack an exact key; name a larger table, or use a search with a \
         limit"
    )]
    TooLarge,
    /// Two things that were taken as proven cannot both be true. The report claims neither.
    #[error(
        "a stored result or a hint is impossible for this position; check that the key and any book \
         cover this variant of the rules, and test the hints with `game-check`"
    )]
    Contradiction,
}
