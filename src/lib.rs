//! Board-game AI in one dependency: write a game's rules as a [`Game`](game_core::Game), and every
//! solver plays it.
//!
//! ```
//! use board_game_ai::prelude::*;
//!
//! let board: tictactoe::TicTacToe = "xx./oo./...:x".parse()?; // With the feature `games`.
//! assert_eq!(minimax(&board), (Some((2, 0)), 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! By default it has [`game_core`] and [`solvers`]. Each feature adds crates:
//!
//! | Feature | Adds | For |
//! |---|---|---|
//! | `check` | `game_check` | Testing that a game keeps the traits' laws |
//! | `play` | `game_play` | A game in progress, for an interface of your own |
//! | `cli` | `game_cli` | Playing, solving, matches and training in a terminal |
//! | `web` | `game_web` | Playing in a browser |
//! | `arena` | `arena` | Matches between strategies, with Elo and SPRT |
//! | `learning` | `learning` | A player from self-play |
//! | `games` | `tictactoe`, `connect4`, `sample_games` | Games to play and to read, with Connect Four's opening book |

#[cfg(feature = "arena")]
pub use arena;
#[cfg(feature = "check")]
pub use game_check;
#[cfg(feature = "cli")]
pub use game_cli;
#[cfg(feature = "play")]
pub use game_play;
#[cfg(feature = "web")]
pub use game_web;
#[cfg(feature = "learning")]
pub use learning;
#[cfg(feature = "games")]
pub use {connect4, sample_games, tictactoe};
pub use {game_core, solvers};

/// The traits that a game implements, the usual solvers, and each enabled crate under its own name.
pub mod prelude {
    pub use game_core::general::{GeneralGame, GeneralNotation, Hidden, HiddenNotation, Turn};
    pub use game_core::{
        BoardStyle, Bounds, Candidate, Cells, Diagram, Game, Grid, Guess, Key, Layout, Mark,
        Notation, Outcome, Player, Score, Scored, Spot, StableId,
    };
    pub use solvers::general::{Expectimax, GeneralStrategy, expectimax};
    pub use solvers::hidden::{HiddenStrategy, Ismcts, Observations};
    pub use solvers::{
        AlphaBeta, Auto, Evaluator, Exact, ExactMargin, Level, Limits, Mcts, MonteCarlo, Report,
        Strategy, best_margin, best_move, minimax,
    };

    pub use crate::*;
}

/// Has `cargo test` run the README's code.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
