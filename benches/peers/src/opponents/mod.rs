//! What a user would write by hand, or take from another crate. Each is short, and meant to win.

pub mod depth_first;
pub mod minimax_crate;
mod playout;
pub mod pvs;
pub mod rave;
pub mod uct;
