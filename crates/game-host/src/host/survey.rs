//! What a few random games show of a game's nature.

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use solvers::general::random_move;

use crate::erased::AnyGame;

const GAMES: u64 = 4;
const MAX_PLIES: u64 = 100;

#[derive(Clone, Copy)]
pub struct Survey {
    /// Whether no player moved twice in a row.
    pub alternates: bool,
    /// Whether a move named cells to click.
    pub has_clicks: bool,
}

impl Survey {
    pub fn of(start: &AnyGame) -> Self {
        let mut survey = Self {
            alternates: true,
            has_clicks: false,
        };
        for number in 0..GAMES {
            let mut game = start.clone();
            for ply in 0..MAX_PLIES {
                // A broken rule is reported if the real game meets it.
                let Ok(Some(mv)) = random_move(&game, number * MAX_PLIES + ply) else {
                    break;
                };
                let turn = game.turn();
                survey.has_clicks |= turn != Turn::Chance && !game.clicks(&mv).is_empty();
                game.play(mv);
                survey.alternates &= game.turn() != turn;
            }
        }
        survey
    }
}
