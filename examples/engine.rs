//! An engine that speaks UGI, for other programs to play against.
//!
//! ```sh
//! printf 'ugi\nposition startpos moves d3\ngo movetime 100\n' | cargo run --example engine -- --game othello
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Engine::new()).run()
}
