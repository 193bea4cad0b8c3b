//! Learns to play a game by self-play.
//!
//! ```sh
//! cargo run --example train -- othello.model --game othello --time 60s
//! cargo run --example play -- --game othello --second alpha-beta:model=othello.model
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Train::new()).run()
}
