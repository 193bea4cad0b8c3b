//! Connect Four against Monte-Carlo, which judges each column by random games alone.
//!
//! ```sh
//! cargo run --example vs_monte_carlo
//! cargo run --example vs_monte_carlo -- --first human --second monte-carlo
//! ```

use connect4::{BOOK, Connect4};
use game_terminal::{Cli, Entry, Menu, Play};

fn main() -> std::process::ExitCode {
    let game = Entry::new("connect4", Connect4::new());
    // The book serves `hint`, and minimax if you seat it. Monte-Carlo never looks at it.
    let menu = Menu::new().game_with_books(game, Some(BOOK));
    Cli::with_menu(Play::new().players("monte-carlo:threads=2", "human"), menu).run()
}
