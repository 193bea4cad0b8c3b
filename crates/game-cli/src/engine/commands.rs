//! Reads the commands, keeps the position, and answers all that needs no search.

use std::io;
use std::sync::mpsc::Sender;

use game_core::general::{GeneralGame, GeneralNotation, write_moves};
use game_formats::read_game;
use game_host::erased::AnyGame;
use game_host::text::{Line, Lines, MAX_RECORD_BYTES};
use game_host::{Item, read_engine_move};
use game_play::general::GameInProgress;
use solvers::StopHandle;

use super::go::Go;
use super::options::Options;
use super::searcher::{Job, Search};
use super::{complain, say};

pub struct Session {
    item: Item,
    options: Options,
    game: GameInProgress<AnyGame>,
    jobs: Sender<Job>,
    /// Ends every search that has been asked for so far.
    stop: StopHandle,
    /// Whether the last of them waits for `stop`.
    is_infinite: bool,
}

impl Session {
    pub fn new(item: Item, options: Options, jobs: Sender<Job>) -> Self {
        Self {
            game: GameInProgress::new(item.start.clone()),
            item,
            options,
            jobs,
            stop: StopHandle::new(),
            is_infinite: false,
        }
    }

    /// Runs until `quit`, or the end of the input. That lets searches with limits finish.
    pub fn run(mut self) -> io::Result<()> {
        let mut input = io::stdin().lock();
        let mut lines = Lines::new(&mut input, MAX_RECORD_BYTES);
        while let Some(Line {
            text, is_too_long, ..
        }) = lines.read()?
        {
            let words: Vec<_> = text.split_whitespace().collect();
            let answer = match words[..] {
                _ if is_too_long => Err(format!("a line may have up to {MAX_RECORD_BYTES} bytes")),
                [] => continue,
                ["quit", ..] => {
                    self.stop.stop();
                    break;
                }
                [command, ref rest @ ..] => self.obey(command, rest),
            };
            match answer {
                Ok(answer) => answer.into_iter().try_for_each(say)?,
                Err(cause) => complain(cause)?,
            }
        }
        Ok(())
    }

    /// Returns the answer, if the command has one. After an error nothing has changed.
    fn obey(&mut self, command: &str, rest: &[&str]) -> Result<Option<String>, String> {
        match command {
            "ugi" | "uci" => {
                let (name, options) = (&self.item, self.options.describe());
                let id =
                    format!("id name board-game-ai {name}\nid author the board-game-ai developers");
                return Ok(Some(format!("{id}\n{options}\n{command}ok")));
            }
            "isready" => return Ok(Some("readyok".into())),
            "query" => return Ok(Some(format!("response {}", self.query(rest)?))),
            "uginewgame" | "ucinewgame" => {
                self.game = GameInProgress::new(self.item.start.clone());
                self.send(Job::Seat(self.options.player().into()));
            }
            "setoption" => {
                self.options = self.options.clone().with(rest, &self.item)?;
                self.send(Job::Seat(self.options.player().into()));
            }
            "position" => self.game = self.position(rest)?,
            "go" => self.go(&Go::parse(rest)?),
            "stop" => std::mem::take(&mut self.stop).stop(),
            "debug" => {}
            _ => return Err(format!("there is no command {command:?}")),
        }
        Ok(None)
    }

    fn send(&self, job: Job) {
        // The searcher only leaves when the program ends.
        let _ = self.jobs.send(job);
    }

    fn query(&self, question: &[&str]) -> Result<String, String> {
        let is_over = self.game.payoffs().is_some();
        Ok(match question {
            ["gameover"] => is_over.to_string(),
            ["p1turn"] => (self.game.position().mover() == Some(0)).to_string(),
            ["result"] => match self.game.winner() {
                Some(seat) => format!("p{}win", seat + 1),
                None if is_over => "draw".into(),
                None => "none".into(),
            },
            _ => return Err("expected query p1turn, query gameover or query result".into()),
        })
    }

    fn position(&self, words: &[&str]) -> Result<GameInProgress<AnyGame>, String> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let (start, earlier) = match parts.next().unwrap_or_default() {
            ["startpos"] | ["fen", "startpos"] => (self.item.start.clone(), Vec::new()),
            ["fen", fen @ ..] if !fen.is_empty() => {
                let (from, moves) = read_game(&fen.join(" "), &self.item)
                    .map_err(|fault| format!("the position cannot be read: {}", fault.cause))?;
                (from.unwrap_or_else(|| self.item.start.clone()), moves)
            }
            _ => {
                return Err(
                    "expected position startpos or position fen FEN, and then moves".into(),
                );
            }
        };
        let mut texts = write_moves(&start, &earlier);
        let mut now = earlier
            .into_iter()
            .fold(start.clone(), |game, mv| game.after(mv));
        for (number, word) in (1..).zip(parts.next().unwrap_or_default()) {
            let mv = read_engine_move(&now, word)
                .map_err(|cause| format!("move {number}, {word:?}, is illegal: {cause}"))?;
            texts.push(now.move_text(&mv));
            now.play(mv);
        }
        // Unlike `play`, this goes on past a third repetition, which the referee may allow.
        let mut game = GameInProgress::new(start);
        game.replay(texts).map_err(|error| error.to_string())?;
        Ok(game)
    }

    fn go(&mut self, go: &Go) {
        if std::mem::replace(&mut self.is_infinite, go.is_infinite) {
            std::mem::take(&mut self.stop).stop();
        }
        let position = self.game.position().clone();
        let seat = position.mover().unwrap_or(0);
        self.send(Job::Search(Search {
            limits: go
                .limits(self.options.player().limits, seat)
                .stop(&self.stop),
            stop: self.stop.clone(),
            is_infinite: go.is_infinite,
            lines: self.options.lines,
            history: self.game.keys().to_vec(),
            position,
        }));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if self.is_infinite {
            self.stop.stop();
        }
    }
}
