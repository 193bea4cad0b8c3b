//! Plain minimax and flat Monte-Carlo, as a textbook has them.
//!
//! They use the five rules of a [`Game`](game_core::Game) and no hint, table or thread. Read their
//! source first, or check a fast solver against them on a small position. For real play they are
//! far too slow: use [`minimax`](crate::minimax) and [`MonteCarlo`](crate::MonteCarlo), which have
//! the same answers.
//!
//! ```
//! use solvers::{Exact, Limits, Strategy, textbook};
//!
//! let board: tictactoe::TicTacToe = "a1 b2 c3 a3".parse()?;
//! let (_, score) = textbook::minimax(&board);
//! assert_eq!(Exact::new().search(&board, &Limits::new()).value.score(), Some(score));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod minimax;
mod monte_carlo;

pub use self::minimax::minimax;
pub use self::monte_carlo::monte_carlo;
