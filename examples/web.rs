//! Every game, in a browser.
//!
//! ```sh
//! cargo run --example web
//! cargo run --example web -- --export site   # the same page as static files
//! ```

fn main() -> std::process::ExitCode {
    game_web::serve(every_game::menu())
}
