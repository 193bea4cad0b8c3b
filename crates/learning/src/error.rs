//! What can go wrong with training, and with a model's file.

use std::io;

use thiserror::Error;

/// Why a game cannot be learned.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The board has no cell, or more than 1,024.
    #[error("a board of {width}x{height} cannot be learned: it needs from 1 to 1,024 cells")]
    Size {
        /// The board's width.
        width: usize,
        /// The board's height.
        height: usize,
    },
    /// The size or the number of states differs from the start position's.
    #[error("`size` or `states` changes during a game")]
    ShapeChanges,
    /// A cell's state is out of range.
    #[error("cell ({x}, {y}) holds {state}, but `states` says that cells are below {states}")]
    State {
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
        /// What it holds.
        state: u8,
        /// What [`Cells::states`](game_core::Cells::states) says.
        states: u8,
    },
    /// One of the game's [`mirror_images`](game_core::Cells::mirror_images), counted from 0, is not
    /// a symmetry of the cells or of the rules.
    #[error("mirror image {0} is no symmetry of the cells and the rules")]
    FalseSymmetry(usize),
    /// The model to resume was trained on another game.
    #[error("the model to resume is for {found:?}, which has other rules, cells or start")]
    WrongGame {
        /// The name of the model's game.
        found: String,
    },
    /// The training was stopped before its first game had ended, so there is no model.
    #[error("the training was stopped before it had learned from any game")]
    Stopped,
    /// There is not enough memory for the training weights.
    #[error("there is not enough memory to train, which takes {} MiB", bytes.div_ceil(1 << 20))]
    Memory {
        /// What one thread would need.
        bytes: usize,
    },
}

/// Why a model cannot be read or written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The data does not start with a model's magic bytes.
    #[error("this is not a model")]
    NotAModel,
    /// A later release wrote it.
    #[error("the model has format version {0}, which is newer than this program can read")]
    Newer(u16),
    /// Its end is missing.
    #[error("the model is cut short")]
    Truncated,
    /// Its contents do not match its checksum or its format.
    #[error("the model is damaged")]
    Damaged,
    /// It was trained on another game.
    #[error("the model is for {found:?}, which has other rules, cells or start than this game")]
    WrongGame {
        /// The name of the model's game.
        found: String,
    },
    /// A file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}
