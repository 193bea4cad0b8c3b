//! A whole game loop, without `game-cli`: you against the exact solver at tic-tac-toe.
//!
//! ```sh
//! cargo run --example game_loop
//! ```

use std::error::Error;
use std::io::{self, BufRead, Write};

use solvers::game_core::{Game, Notation, Player};
use solvers::{Exact, Limits, Strategy};
use tictactoe::TicTacToe;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = TicTacToe::new();
    let mut solver = Exact::new();
    // Lines are read as bytes, so that text in another encoding is only a bad move.
    let mut input = io::stdin().lock().split(b'\n');
    let mut output = io::stdout();

    let outcome = loop {
        writeln!(output, "\n{}", game.diagram(None))?;
        if let Some(outcome) = game.outcome() {
            break outcome;
        }

        if game.turn() == Player::First {
            writeln!(output, "Your move, such as b2:")?;
            let Some(line) = input.next().transpose()? else {
                writeln!(output, "Game left unfinished.")?;
                return Ok(());
            };
            if let Err(error) = play_typed(&mut game, &String::from_utf8_lossy(&line)) {
                writeln!(output, "Try again: {error}.")?;
            }
        } else {
            let report = solver.search(&game, &Limits::new());
            let mv = report.best_move.ok_or("an unfinished game has a move")?;
            writeln!(output, "The solver plays {}.", game.move_text(&mv))?;
            game.play(mv);
        }
    };
    writeln!(output, "Result: {outcome}")?;
    Ok(())
}

/// A person's move may be illegal, so it goes through `try_play`, which checks it.
fn play_typed(game: &mut TicTacToe, text: &str) -> Result<(), Box<dyn Error>> {
    let mv = game.parse_move(text.trim())?;
    game.try_play(mv)?;
    Ok(())
}
