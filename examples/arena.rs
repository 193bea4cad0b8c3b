//! A match between two AIs.
//!
//! ```sh
//! cargo run --example arena -- mcts:time=10ms alpha-beta:time=10ms --game kalah --games 100
//! ```

fn main() -> std::process::ExitCode {
    every_game::with_program(game_cli::Arena::new()).run()
}
