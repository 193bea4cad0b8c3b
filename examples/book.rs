//! Builds and verifies opening books.
//!
//! ```sh
//! cargo run --example book -- build 6x5.book --size 6x5 --plies 4
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Books::new()).run()
}
