//! Any game, with a human or any AI in either seat.
//!
//! ```sh
//! cargo run --example play -- --game othello --first human --second alpha-beta
//! ```

fn main() -> std::process::ExitCode {
    board_game_ai::with_every_game(game_cli::Play::new()).run()
}
