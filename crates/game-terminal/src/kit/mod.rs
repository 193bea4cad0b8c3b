//! What every terminal program is made of. It serves `game-cli`, and may change in any release.

#![allow(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "the errors are messages for people"
)]

pub mod failure;
pub mod flags;
pub mod program;
pub mod progress_bar;
pub mod terminal;
