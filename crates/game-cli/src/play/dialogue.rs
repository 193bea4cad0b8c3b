//! The terminal's side of a game: shows the board, asks for moves, and takes commands.

use std::io::{BufRead, Write};
use std::time::{Duration, Instant};

use game_core::{Game, Notation, Outcome, ParseError, Player};
use solvers::{Report, SEARCH_PLY_LIMIT};

use crate::erased::AnyMove;
use crate::failure::{Failure, Finished, note};
use crate::in_progress::GameInProgress;
use crate::lines::{Line, Lines};
use crate::progress_bar::ProgressBar;
use crate::roster::Kind;
use crate::terminal::{escaped, paint};
use crate::wording::{result_of_move, time_on_clock};

/// A search that takes longer than this shows a spinner.
const SPINNER_DELAY: Duration = Duration::from_secs(1);
/// Of more moves than this, a hint shows only the best.
const HINTED_MOVES: usize = 16;
/// How much of a piped line is repeated.
const ECHOED_CHARS: usize = 60;

const COMMANDS: &str = "\
  undo       take back your last move
  hint       show what each move leads to
  hint on    show that before every move (hint off to stop)
  moves      list the legal moves
  help       show this
  quit       leave the game";

/// What follows a turn.
#[derive(PartialEq)]
enum Next {
    ShowBoard,
    Quit,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Dialogue<'a> {
    game: GameInProgress,
    input: Lines<&'a mut dyn BufRead>,
    output: &'a mut dyn Write,
    /// Whether to repeat the input, so that a piped game reads like a typed one.
    pub echoes: bool,
    pub shows_hints: bool,
    has_warned_of_minimax: bool,
    has_warned_of_clock: bool,
}

impl<'a> Dialogue<'a> {
    pub fn new(
        game: GameInProgress,
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
    ) -> Self {
        Self {
            game,
            input: Lines::new(input),
            output,
            echoes: false,
            shows_hints: false,
            has_warned_of_minimax: false,
            has_warned_of_clock: false,
        }
    }

    pub fn run(&mut self, seed: u64) -> Finished {
        let first = &self.game.player(Player::First).text;
        let second = &self.game.player(Player::Second).text;
        writeln!(
            self.output,
            "First (X): {first}. Second (O): {second}. Replay with --seed {seed}"
        )?;
        if self.game.has_human() {
            writeln!(self.output, "Type a move, or undo, hint, help or quit.")?;
        }
        loop {
            let board = paint(&self.game.diagram());
            writeln!(self.output, "\n{}\n", board.trim_end_matches('\n'))?;
            self.show_clock()?;
            let next = match self.game.position().outcome() {
                Some(outcome) => self.finish(outcome)?,
                None if self.game.is_out_of_time() => {
                    let loser = self.game.position().turn();
                    writeln!(self.output, "The {loser} player ran out of time.")?;
                    self.finish(Outcome::Win(loser.other()))?
                }
                None if self.game.is_at_ply_limit() => {
                    writeln!(
                        self.output,
                        "Result: draw, at the limit of {SEARCH_PLY_LIMIT} plies"
                    )?;
                    Next::Quit
                }
                None if self.game.is_human(self.game.position().turn()) => self.human_turn()?,
                None => self.ai_turn()?,
            };
            if next == Next::Quit {
                return Ok(());
            }
        }
    }

    fn show_clock(&mut self) -> Finished {
        if let Some(left) = self.game.time_left() {
            let [first, second] = left.map(time_on_clock);
            writeln!(self.output, "Clock: X {first}, O {second}")?;
        }
        Ok(())
    }

    fn ai_turn(&mut self) -> Result<Next, Failure> {
        let player = self.game.position().turn();
        let spec = self.game.player(player).clone();
        let name = spec.name();
        let has_default_time = spec.has_default_time(self.game.time_left().is_some());
        let may_never_end = spec.kind == Kind::Minimax && has_default_time;

        let mut spinner = ProgressBar::new();
        let report = self.game.think(&mut |so_far: &Report<AnyMove>| {
            if so_far.time < SPINNER_DELAY {
                return;
            }
            if may_never_end && !self.has_warned_of_minimax {
                self.has_warned_of_minimax = true;
                note("minimax is searching to the end of the game, which may take very long here.");
                note("For a game this big, stop with Ctrl-C and use alpha-beta or mcts.");
            }
            spinner.show(
                0,
                None,
                &format!("{name} is thinking: {} nodes", so_far.nodes),
            );
        });
        drop(spinner);

        let Some(report) = report else {
            return Ok(Next::Quit);
        };
        if self.game.is_out_of_time() {
            return Ok(Next::ShowBoard);
        }
        if report.timed_out && has_default_time && !self.has_warned_of_clock {
            self.has_warned_of_clock = true;
            note(spec.default_time_warning());
        }
        let Some(mv) = report.best_move else {
            return Err(Failure::about(name, "it gave no move"));
        };
        let text = self.game.position().move_text(&mv);
        self.game
            .play(mv)
            .map_err(|error| Failure::about(name, error))?;

        write!(self.output, "{name} ({player}) plays {text}")?;
        if report.value.is_proven() {
            write!(self.output, ", and knows: {}", report.value)?;
        } else if report.value.guess.is_some() {
            write!(self.output, ", and thinks: {}", report.value)?;
        }
        writeln!(self.output, ".")?;
        Ok(Next::ShowBoard)
    }

    fn human_turn(&mut self) -> Result<Next, Failure> {
        if self.shows_hints {
            self.show_hint()?;
        }
        loop {
            let Some(line) = self.prompt()? else {
                return self.quit();
            };
            if self.game.is_out_of_time() {
                return Ok(Next::ShowBoard);
            }
            if line.is_too_long {
                note("That line is too long.");
                continue;
            }
            // Moves come first, since a game may have one that is spelt like a command.
            let text = line.text.trim();
            let Err(error) = self.play_typed(text) else {
                return Ok(Next::ShowBoard);
            };
            match text.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return self.quit(),
                "undo" => {
                    if self.game.undo() {
                        return Ok(Next::ShowBoard);
                    }
                    note("There is no move of yours to take back.");
                }
                "hint" => self.show_hint()?,
                "hint on" => {
                    self.shows_hints = true;
                    self.show_hint()?;
                }
                "hint off" => self.shows_hints = false,
                "moves" => writeln!(self.output, "{}", self.legal_moves(usize::MAX))?,
                "help" | "?" => {
                    let example = self.legal_moves(1);
                    writeln!(self.output, "Type a move, such as {example}, or a command:")?;
                    writeln!(self.output, "  {COMMANDS}")?;
                }
                "" => {}
                _ => note(format_args!(
                    "Try again: {}. Type moves to list them, or help.",
                    error.kind()
                )),
            }
        }
    }

    /// Asks for a line. `None` at the end of the input.
    fn prompt(&mut self) -> Result<Option<Line>, Failure> {
        write!(
            self.output,
            "Your move ({} player): ",
            self.game.position().turn()
        )?;
        self.output.flush()?;
        // A human's clock runs only here, so the search for a hint costs no time.
        let began = Instant::now();
        let line = self.input.read()?;
        self.game.spend(began.elapsed());
        match &line {
            Some(line) if self.echoes => {
                let start: String = line.text.chars().take(ECHOED_CHARS).collect();
                writeln!(self.output, "{}", escaped(&start))?;
            }
            Some(_) => {}
            None => writeln!(self.output)?,
        }
        Ok(line)
    }

    fn play_typed(&mut self, text: &str) -> Result<(), ParseError> {
        let mv = self.game.position().parse_move(text)?;
        Ok(self.game.play(mv)?)
    }

    fn show_hint(&mut self) -> Finished {
        let mut hint = self.game.hint()?;
        let hidden = hint.moves.len().saturating_sub(HINTED_MOVES);
        hint.keep_best(HINTED_MOVES);

        let position = self.game.position();
        let player = position.turn();
        let has_margins = hint.moves.iter().any(|(_, value)| value.margin.is_some());
        let unit = if has_margins {
            "in points"
        } else {
            "counting the moves of both"
        };
        writeln!(self.output, "Hint for the {player} player, {unit}:")?;
        for (mv, value) in &hint.moves {
            let text = position.move_text(mv);
            let is_best = hint.best_move.as_ref() == Some(mv);
            let mark = if is_best { "  <- best" } else { "" };
            writeln!(self.output, "{text:>6}  {}{mark}", result_of_move(value))?;
        }
        if hidden > 0 {
            writeln!(self.output, "  and {hidden} more")?;
        }
        Ok(())
    }

    fn quit(&mut self) -> Result<Next, Failure> {
        let moves = self.game.moves_played();
        write!(self.output, "Game left unfinished.")?;
        if !moves.is_empty() {
            write!(self.output, " Moves: {}", moves.join(" "))?;
        }
        writeln!(self.output)?;
        Ok(Next::Quit)
    }

    /// Announces the result. A human may still take the last move back.
    fn finish(&mut self, outcome: Outcome) -> Result<Next, Failure> {
        for mistake in self.game.review()? {
            writeln!(self.output, "{mistake}")?;
        }
        let moves = self.game.moves_played();
        if !moves.is_empty() {
            writeln!(self.output, "Game over. Moves: {}", moves.join(" "))?;
        }
        match outcome {
            Outcome::Win(winner) => writeln!(self.output, "Result: the {winner} player wins")?,
            Outcome::Draw => writeln!(self.output, "Result: draw")?,
        }
        if !self.game.can_undo() {
            return Ok(Next::Quit);
        }

        self.output.flush()?;
        if !self.echoes {
            note("Press Enter to leave, or type undo.");
        }
        let line = self.input.read()?;
        let wants_undo = line.is_some_and(|line| line.text.trim().eq_ignore_ascii_case("undo"));
        if wants_undo && self.game.undo() {
            Ok(Next::ShowBoard)
        } else {
            Ok(Next::Quit)
        }
    }

    fn legal_moves(&self, most: usize) -> String {
        let position = self.game.position();
        let moves = position.moves().take(most);
        let texts: Vec<_> = moves.map(|mv| position.move_text(&mv)).collect();
        texts.join(" ")
    }
}
