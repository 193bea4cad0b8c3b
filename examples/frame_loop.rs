//! Connect Four in a frame loop that never waits: the AI thinks in the background, on your time too.
//!
//! ```sh
//! cargo run --example frame_loop
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::Duration;

use connect4::Connect4;
use game_play::{GameInProgress, Stage};
use solvers::game_core::Notation;
use solvers::{AlphaBeta, Limits};

const FRAME: Duration = Duration::from_millis(16);
const YOU: usize = 0;
const AI: usize = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = GameInProgress::new(Connect4::new()).ponder();
    let limits = Limits::new().time(Duration::from_secs(3));
    game.seat(AI, AlphaBeta::new(), limits);

    // Typed lines stand in for a window's events.
    let (sender, events) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line)));
    let mut output = io::stdout();
    writeln!(output, "Type a column, undo, redo, or now to hurry the AI.")?;
    let (mut shown_moves, mut shown_depth) = (None, 0);

    loop {
        // Update: this starts the AI's search, or plays its move once that is ready.
        game.poll()?;

        // Draw what has changed.
        if shown_moves.as_deref() != Some(game.moves()) {
            (shown_moves, shown_depth) = (Some(game.moves().to_vec()), 0);
            writeln!(output, "\n{}", game.position().diagram(game.moves().last()))?;
        }
        if let Some(so_far) = game.progress().filter(|it| it.depth > shown_depth) {
            shown_depth = so_far.depth;
            writeln!(output, "Depth {shown_depth}: {}", so_far.value)?;
        }
        let stage = game.stage()?;
        if let Stage::Over(_) = stage {
            let result = game
                .winner()
                .map_or("A draw.", |it| ["You win!", "You lose."][it]);
            return Ok(writeln!(output, "{result}")?);
        }

        // Handle the input. An undo cancels the search by itself.
        match events.try_recv() {
            Ok(line) => match line.unwrap_or_default().trim() {
                "undo" => _ = game.undo(),
                "redo" => _ = game.redo(),
                "now" => game.move_now(),
                text if stage == Stage::Move(YOU) => {
                    let mv = game.position().parse_move(text);
                    if let Err(error) = mv.and_then(|mv| Ok(game.play(mv)?)) {
                        writeln!(output, "Try again: {error}.")?;
                    }
                }
                _ => writeln!(output, "It is the AI's turn.")?,
            },
            Err(TryRecvError::Disconnected) => return Ok(()),
            Err(TryRecvError::Empty) => thread::sleep(FRAME),
        }
    }
}
