//! The exact result of each position in a file or on standard input.
//!
//! ```sh
//! echo 4455 | cargo run --example solve -- --all-moves
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Solve::new()).run()
}
