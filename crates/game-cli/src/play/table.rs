//! The loop of one game: shows the board, asks for moves, and takes commands.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use game_core::{Outcome, Player};
use solvers::{Book, Report, Request, SEARCH_PLY_LIMIT, Strategy};

use super::coach::Coach;
use crate::entry::Playable;
use crate::failure::note;
use crate::lines::Lines;
use crate::player::{Kind, PlayerSpec};
use crate::terminal::{escaped, paint, progress_bar};

/// A search that takes longer shows that it is working.
const PATIENCE: Duration = Duration::from_secs(1);

const COMMANDS: &str = "\
  undo       take back your last move
  hint       show what each move leads to
  hint on    show that before every move (hint off to stop)
  moves      list the legal moves
  help       show this
  quit       leave the game";

pub struct Seat<G> {
    pub spec: PlayerSpec,
    /// `None` for a human.
    pub strategy: Option<Box<dyn Strategy<G>>>,
}

enum Action<M> {
    Move(M),
    Undo,
    Quit,
}

pub struct Table<'a, G: Playable> {
    game: G,
    /// Each earlier position, with the move made in it.
    history: Vec<(G, G::Move)>,
    seats: [Seat<G>; 2],
    coach: Coach<G>,
    input: Lines<&'a mut dyn BufRead>,
    output: &'a mut dyn Write,
    /// Whether to repeat the input, so that a piped game reads like a typed one.
    pub echoes: bool,
    pub shows_hints: bool,
    has_advised: bool,
}

impl<'a, G: Playable> Table<'a, G> {
    pub fn new(
        game: G,
        seats: [Seat<G>; 2],
        book: Option<&Book<G>>,
        input: Lines<&'a mut dyn BufRead>,
        output: &'a mut dyn Write,
    ) -> Self {
        Self {
            game,
            history: Vec::new(),
            seats,
            coach: Coach::new(book),
            input,
            output,
            echoes: false,
            shows_hints: false,
            has_advised: false,
        }
    }

    pub fn run(&mut self, seed: u64) -> io::Result<()> {
        let [first, second] = [0, 1].map(|seat| &self.seats[seat].spec.text);
        writeln!(
            self.output,
            "First (X): {first}. Second (O): {second}. Replay with --seed {seed}"
        )?;
        let has_human = self.is_human(Player::First) || self.is_human(Player::Second);
        if has_human {
            writeln!(self.output, "Type a move, or undo, hint, help or quit.")?;
        }
        loop {
            let diagram = self.game.diagram(self.history.last().map(|(_, mv)| mv));
            writeln!(
                self.output,
                "\n{}\n",
                paint(&diagram).trim_end_matches('\n')
            )?;
            let is_endless = !has_human && self.history.len() >= SEARCH_PLY_LIMIT as usize;
            let action = match self.game.outcome() {
                Some(outcome) => self.finish(outcome)?,
                None if is_endless => {
                    return writeln!(
                        self.output,
                        "Result: draw, at the limit of {SEARCH_PLY_LIMIT} plies"
                    );
                }
                None if self.is_human(self.game.turn()) => self.ask()?,
                None => self.think()?,
            };
            match action {
                Action::Move(mv) => {
                    self.history.push((self.game.clone(), mv.clone()));
                    self.game.play(mv);
                }
                Action::Undo => {
                    let kept = self.undo_point().unwrap_or(self.history.len());
                    self.game = self
                        .history
                        .drain(kept..)
                        .next()
                        .map_or_else(|| self.game.clone(), |(game, _)| game);
                }
                Action::Quit => return Ok(()),
            }
        }
    }

    fn is_human(&self, player: Player) -> bool {
        self.seats[player.index()].strategy.is_none()
    }

    /// The latest move that a human made.
    fn undo_point(&self) -> Option<usize> {
        self.history
            .iter()
            .rposition(|(game, _)| self.is_human(game.turn()))
    }

    fn think(&mut self) -> io::Result<Action<G::Move>> {
        let player = self.game.turn();
        let Seat {
            spec,
            strategy: Some(strategy),
        } = &mut self.seats[player.index()]
        else {
            return Ok(Action::Quit);
        };
        let (mut spinner, has_advised) = (None, &mut self.has_advised);
        let mut on_progress = |so_far: &Report<G::Move>| {
            if so_far.time < PATIENCE {
                return;
            }
            if spec.kind == Kind::Minimax
                && spec.limits.max_time().is_none()
                && !std::mem::replace(has_advised, true)
            {
                note("minimax is searching to the end of the game, which may take very long here.");
                note("For a game this big, stop with Ctrl-C and use alpha-beta or mcts.");
            }
            spinner
                .get_or_insert_with(|| progress_bar(None))
                .set_message(format!(
                    "{} is thinking: {} nodes",
                    spec.name(),
                    so_far.nodes
                ));
        };
        let report = strategy.run(
            &self.game,
            Request::new(&spec.limits).on_progress(&mut on_progress),
        );
        drop(spinner);

        let Some(mv) = report.best_move else {
            return Ok(Action::Quit);
        };
        write!(
            self.output,
            "{} ({player}) plays {}",
            spec.name(),
            self.game.move_text(&mv)
        )?;
        if report.value.is_proven() || report.value.guess.is_some() {
            write!(
                self.output,
                ", and {}: {}",
                if report.value.is_proven() {
                    "knows"
                } else {
                    "thinks"
                },
                report.value
            )?;
        }
        writeln!(self.output, ".")?;
        Ok(Action::Move(mv))
    }

    fn ask(&mut self) -> io::Result<Action<G::Move>> {
        if self.shows_hints {
            write!(self.output, "{}", self.coach.hint(&self.game))?;
        }
        loop {
            write!(self.output, "Your move ({} player): ", self.game.turn())?;
            self.output.flush()?;
            let line = self.input.read()?;
            if self.echoes || line.is_none() {
                writeln!(
                    self.output,
                    "{}",
                    line.as_ref().map_or(String::new(), |line| escaped(
                        &line.text.chars().take(60).collect::<String>()
                    ))
                )?;
            }
            let text = line.as_ref().map_or("quit", |line| line.text.trim());
            let played = self
                .game
                .parse_move(text)
                .and_then(|mv| Ok(self.game.clone().try_play(mv.clone()).map(|_| mv)?));
            match (text.to_lowercase().as_str(), played) {
                _ if line.as_ref().is_some_and(|line| line.is_too_long) => {
                    note("That line is too long.")
                }
                (_, Ok(mv)) => return Ok(Action::Move(mv)),
                ("quit" | "exit" | "q", _) => {
                    writeln!(self.output, "Game left unfinished.{}", self.record())?;
                    return Ok(Action::Quit);
                }
                ("undo", _) if self.undo_point().is_some() => return Ok(Action::Undo),
                ("undo", _) => note("There is no move of yours to take back."),
                (command @ ("hint" | "hint on"), _) => {
                    self.shows_hints |= command == "hint on";
                    write!(self.output, "{}", self.coach.hint(&self.game))?;
                }
                ("hint off", _) => self.shows_hints = false,
                ("moves", _) => writeln!(self.output, "{}", self.legal_moves(usize::MAX))?,
                ("help" | "?", _) => writeln!(
                    self.output,
                    "Type a move, such as {}, or a command:\n  {COMMANDS}",
                    self.legal_moves(1)
                )?,
                ("", _) => {}
                (_, Err(error)) => note(format_args!(
                    "Try again: {}. Type moves to list them, or help.",
                    error.kind()
                )),
            }
        }
    }

    /// Announces the result. A human may still take the last move back.
    fn finish(&mut self, outcome: Outcome) -> io::Result<Action<G::Move>> {
        if !self.history.is_empty() {
            writeln!(
                self.output,
                "{}Game over.{}",
                self.coach.review(&self.history, outcome),
                self.record()
            )?;
        }
        match outcome {
            Outcome::Win(winner) => writeln!(self.output, "Result: the {winner} player wins")?,
            Outcome::Draw => writeln!(self.output, "Result: draw")?,
        }
        if self.undo_point().is_none() {
            return Ok(Action::Quit);
        }
        self.output.flush()?;
        if !self.echoes {
            note("Press Enter to leave, or type undo.");
        }
        let wants_undo = self
            .input
            .read()?
            .is_some_and(|line| line.text.trim().eq_ignore_ascii_case("undo"));
        Ok(if wants_undo {
            Action::Undo
        } else {
            Action::Quit
        })
    }

    fn legal_moves(&self, most: usize) -> String {
        self.game
            .moves()
            .take(most)
            .map(|mv| self.game.move_text(&mv))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn record(&self) -> String {
        let moves: Vec<_> = self
            .history
            .iter()
            .map(|(game, mv)| game.move_text(mv))
            .collect();
        if moves.is_empty() {
            String::new()
        } else {
            format!(" Moves: {}", moves.join(" "))
        }
    }
}
