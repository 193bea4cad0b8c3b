//! Any game, with a human or any AI in either seat.
//!
//! ```sh
//! cargo run --example play -- --game othello --first human --second alpha-beta
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Play::new()).run()
}
