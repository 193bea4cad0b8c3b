//! Tic-tac-toe against perfect play. You can draw, but you cannot win.
//!
//! ```sh
//! cargo run --example vs_minimax
//! cargo run --example vs_minimax -- --first minimax --second human
//! ```

use game_terminal::{Cli, Entry, Play};
use tictactoe::TicTacToe;

fn main() -> std::process::ExitCode {
    let game = Entry::new("tictactoe", TicTacToe::new());
    Cli::new(Play::new().players("human", "minimax"))
        .game(game)
        .run()
}
