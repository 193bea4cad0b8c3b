//! The terminal's side of a game: whose turn it is, what to ask, and what each command does.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use game_core::general::{GeneralNotation, ordinal};
use game_host::erased::Search;
use game_host::host::{Host, Setup, example, read_move};
use game_host::roster::Role;
use game_host::text::{Line, Lines, MAX_RECORD_BYTES, escaped};
use game_host::wording::wrapped;
use game_play::{Ending, Stage};

use super::screen::{Screen, symbol};
use crate::kit::failure::{Failure, Finished, note};
use crate::kit::progress_bar::ProgressBar;
use crate::kit::terminal::COLUMNS;

/// A search that takes longer than this shows a spinner.
const SPINNER_DELAY: Duration = Duration::from_secs(1);
/// How much of a piped line is repeated.
const ECHOED_CHARS: usize = 30;

/// What follows a turn.
#[derive(PartialEq)]
enum Next {
    ShowBoard,
    Quit,
}

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Dialogue<'a> {
    host: Host,
    /// What the AI that has just moved thinks, to be shown under the board.
    outlook: Option<String>,
    input: Lines<'a>,
    screen: Screen<'a>,
    /// Whether to repeat the input, so that a piped game reads like a typed one.
    pub echoes: bool,
    pub shows_hints: bool,
    /// The person whose view of a hidden game is on the screen.
    viewer: Option<usize>,
    has_read_a_move: bool,
    has_warned_of_minimax: bool,
    has_warned_of_clock: bool,
    has_warned_of_playouts: bool,
}

fn warn(message: &str) {
    note(wrapped(message, COLUMNS));
}

impl<'a> Dialogue<'a> {
    pub fn new(setup: Setup, input: &'a mut dyn Read, output: &'a mut dyn Write) -> Self {
        Self {
            host: Host::new(setup),
            outlook: None,
            input: Lines::new(input, MAX_RECORD_BYTES),
            screen: Screen(output),
            echoes: false,
            shows_hints: false,
            viewer: None,
            has_read_a_move: false,
            has_warned_of_minimax: false,
            has_warned_of_clock: false,
            has_warned_of_playouts: false,
        }
    }

    pub fn run(&mut self) -> Finished {
        self.begin()?;
        loop {
            let stage = self.host.stage()?;
            if !matches!(stage, Stage::Roll | Stage::Over(Ending::Resigned)) {
                if self.hand_over()? == Next::Quit {
                    return Ok(());
                }
                self.screen.board(&self.host, self.outlook.take())?;
            }
            let next = match stage {
                Stage::Roll => self.roll()?,
                Stage::Move(seat) if self.host.is_human(seat) => self.human_turn(seat)?,
                Stage::Move(seat) => self.ai_turn(seat)?,
                Stage::Over(Ending::PlyLimit) => {
                    writeln!(self.screen.0, "Result: {}", self.host.result())?;
                    Next::Quit
                }
                Stage::Over(_) => self.finish()?,
            };
            if next == Next::Quit {
                return Ok(());
            }
        }
    }

    fn begin(&mut self) -> Finished {
        // A player that cannot be made is better refused before a person has moved.
        (0..self.host.game.players()).try_for_each(|seat| self.host.prepare(seat))?;
        Ok(self.screen.introduce(&self.host)?)
    }

    /// Where people share the terminal, clears one's view away, and waits before it shows another's.
    fn hand_over(&mut self) -> Result<Next, Failure> {
        let earlier = std::mem::replace(&mut self.viewer, self.host.viewer());
        let is_due = !self.echoes && self.host.you().is_none() && earlier != self.viewer;
        if let Some(seat) = self.viewer.filter(|_| is_due) {
            if earlier.is_some() {
                // The screen, and what has scrolled off it. A stream without colour would strip this.
                write!(std::io::stdout(), "\x1B[H\x1B[2J\x1B[3J")?;
            }
            write!(
                self.screen.0,
                "Let only the {} player look, and press Enter. ",
                ordinal(seat)
            )?;
            self.screen.0.flush()?;
            if self.input.read()?.is_none() {
                return self.quit();
            }
            self.screen.recap(&self.host, seat)?;
        }
        Ok(Next::ShowBoard)
    }

    fn roll(&mut self) -> Result<Next, Failure> {
        let before = self.host.game.position().clone();
        if let Some(outcome) = self.host.game.roll()?
            && self.host.shows_last()
        {
            let text = before.move_text(&outcome);
            self.screen.say(format_args!("Chance gives {text}."))?;
        }
        Ok(Next::ShowBoard)
    }

    fn ai_turn(&mut self, seat: usize) -> Result<Next, Failure> {
        let spec = self.host.setup().players[seat].clone();
        let name = spec.name();
        let has_default_time = spec.has_default_time(self.host.game.time_left(seat).is_some());
        let may_never_end = spec.role == Role::Search(Search::Exact)
            && self.host.game.position().is_two_player()
            && has_default_time;
        let number = self.host.game.move_number(self.host.game.moves().len());

        let mut spinner = ProgressBar::default();
        let played = self.host.play_ai(seat, &mut |so_far| {
            if so_far.time < SPINNER_DELAY {
                return;
            }
            if may_never_end && !self.has_warned_of_minimax {
                self.has_warned_of_minimax = true;
                note("minimax is searching to the end of the game, which may take very long here.");
                note("For a game this big, stop with Ctrl-C and use auto.");
            }
            let nodes = so_far.nodes;
            spinner.show(0, None, &format!("{name} is thinking: {nodes} nodes"));
        });
        drop(spinner);

        if let Some(played) = played? {
            if played.timed_out && has_default_time && !self.has_warned_of_clock {
                self.has_warned_of_clock = true;
                warn(&spec.default_time_warning());
            }
            if let Some(warning) = played.warning.filter(|_| !self.has_warned_of_playouts) {
                self.has_warned_of_playouts = true;
                warn(&warning);
            }
            let what = if self.host.shows_last() {
                format!("plays {}", played.text)
            } else {
                "moves".into()
            };
            self.screen
                .say(format_args!("{number}. {name} ({}) {what}.", ordinal(seat)))?;
            self.outlook = played.outlook;
        }
        Ok(Next::ShowBoard)
    }

    fn human_turn(&mut self, seat: usize) -> Result<Next, Failure> {
        if self.shows_hints {
            self.screen.hint(&mut self.host, seat)?;
        }
        loop {
            let Some(line) = self.prompt(seat)? else {
                return self.quit();
            };
            if self.host.stage()? != Stage::Move(seat) {
                return Ok(Next::ShowBoard);
            }
            if line.is_too_long {
                note("That line is too long.");
                continue;
            }
            // Moves come first, since a game may have one that is spelt like a command.
            let text = line.text.trim();
            let Err(error) = self.play_typed(text)? else {
                return Ok(Next::ShowBoard);
            };
            match text.to_lowercase().as_str() {
                "quit" | "exit" | "q" => return self.quit(),
                command @ ("undo" | "new" | "rematch") => {
                    if self.go_back(command)? {
                        return Ok(Next::ShowBoard);
                    }
                    note("There is no move of yours to take back.");
                }
                "resign" => {
                    self.host.game.resign(seat);
                    return Ok(Next::ShowBoard);
                }
                command @ ("hint" | "hint on") => {
                    self.shows_hints |= command == "hint on";
                    self.screen.hint(&mut self.host, seat)?;
                }
                "hint off" => self.shows_hints = false,
                "moves" => self.screen.legal_moves(&self.host)?,
                "rules" => self.screen.rules(&self.host)?,
                "help" | "?" => self.screen.help(&self.host)?,
                "" => {}
                _ => warn(&format!(
                    "Try again: {error}. Type moves to list them, or help."
                )),
            }
        }
    }

    /// Asks for a line. `None` at the end of the input.
    fn prompt(&mut self, seat: usize) -> Result<Option<Line>, Failure> {
        let number = self.host.game.move_number(self.host.game.moves().len());
        let who = match symbol(&self.host, seat) {
            Some(symbol) if self.host.you().is_some() => format!(" ({symbol})"),
            _ if self.host.game.players() == 1 => String::new(),
            _ => format!(" ({} player)", ordinal(seat)),
        };
        write!(self.screen.0, "{number}. Your move{who}")?;
        if !self.has_read_a_move {
            write!(
                self.screen.0,
                ", such as {}",
                example(self.host.game.position())
            )?;
        }
        write!(self.screen.0, ": ")?;
        self.screen.0.flush()?;
        // A human's clock runs only here, so the search for a hint costs no time.
        let began = Instant::now();
        let line = self.input.read()?;
        self.host.game.spend(began.elapsed());
        match &line {
            Some(line) if self.echoes => {
                let start: String = escaped(&line.text).chars().take(ECHOED_CHARS).collect();
                writeln!(self.screen.0, "{start}")?;
            }
            Some(_) => {}
            None => writeln!(self.screen.0)?,
        }
        Ok(line)
    }

    /// The inner error says why `text` is no legal move.
    fn play_typed(&mut self, text: &str) -> Result<Result<(), String>, Failure> {
        let before = self.host.game.position().clone();
        let played = read_move(&before, text).and_then(|(mv, is_respelt)| {
            self.host
                .game
                .play(mv.clone())
                .map_err(|error| error.to_string())?;
            Ok(is_respelt.then(|| before.move_text(&mv)))
        });
        if let Ok(Some(meaning)) = &played {
            self.screen.say(format_args!("You play {meaning}."))?;
        }
        self.has_read_a_move |= played.is_ok();
        Ok(played.map(drop))
    }

    /// Carries out `undo`, `new` or `rematch`. `false` for another command, or nothing to undo.
    fn go_back(&mut self, command: &str) -> Result<bool, Failure> {
        let mut setup = self.host.setup().clone();
        match (command, self.host.last_human_turn()) {
            ("undo", Some(plies)) => {
                self.host.game.go_to(plies);
                return Ok(true);
            }
            ("new", _) => {}
            ("rematch", _) => setup.players.rotate_right(1),
            _ => return Ok(false),
        }
        setup.seed = setup.seed.wrapping_add(1);
        self.host = Host::new(setup);
        self.screen.say("")?;
        self.begin().map(|()| true)
    }

    fn quit(&mut self) -> Result<Next, Failure> {
        self.screen.ending(&self.host, "Game left unfinished.")?;
        Ok(Next::Quit)
    }

    /// Announces the result. A human may still take the last move back, or play again.
    fn finish(&mut self) -> Result<Next, Failure> {
        if let Some(cause) = self.host.cause_of_end() {
            self.screen.say(cause)?;
        }
        // With dice most games have many small mistakes, which only a person can learn from.
        if self.host.has_human() || self.host.game.position().is_two_player() {
            let review = self.host.review(false)?;
            if let Some(ply) = review.lost_by.filter(|_| self.host.has_human()) {
                self.screen.say(self.host.describe_loss(ply))?;
            }
            for mistake in &review.mistakes {
                self.screen.say(self.host.describe_mistake(mistake))?;
            }
        }
        let yours = self.host.your_result().unwrap_or("Game over.");
        self.screen.ending(&self.host, yours)?;
        writeln!(self.screen.0, "Result: {}", self.host.result())?;
        if self.host.last_human_turn().is_none() {
            return Ok(Next::Quit);
        }

        self.screen.0.flush()?;
        loop {
            if !self.echoes {
                note("Type new, rematch or undo, or press Enter to leave.");
            }
            let line = self.input.read()?;
            let command = line.map_or(String::new(), |line| line.text.trim().to_lowercase());
            if self.go_back(&command)? {
                return Ok(Next::ShowBoard);
            } else if self.echoes || ["", "quit", "exit", "q"].contains(&&*command) {
                return Ok(Next::Quit);
            }
        }
    }
}
