//! A game in progress as text.

use std::time::Duration;

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use game_core::{ParseError, PlayError};

use crate::game::GameOf;
use crate::history::History;
use crate::kind::Kind;
use crate::stage::Ending;

const SIGNATURE: &str = "game-in-progress";
const VERSION: &str = "1";

impl<G, K: Kind<G, View: GeneralNotation>> GameOf<G, K> {
    /// The game as text for [`Self::load`]. It holds everything but the seats.
    ///
    /// | Line | Holds |
    /// |---|---|
    /// | `game-in-progress 1` | The format's version |
    /// | `start POSITION` | The start, if the game has `position_text` |
    /// | `shape PLAYERS MOVES` | The number of players, and of legal moves at the start |
    /// | `seed N` | The seed of the dice |
    /// | `moves MOVE...` | Every move and outcome, those that were undone included |
    /// | `played N` | How many of them are not undone |
    /// | `clock TIME INCREMENT SPENT...` | In microseconds; spent on each move, then on this turn |
    /// | `result WHY` | For an ending from outside the rules: `resigned SEAT`, `forfeit SEAT REASON` or `ply-limit` |
    /// | `end` | Shows that nothing is cut off |
    pub fn save(&self) -> String {
        let history = &self.history;
        let mut lines = vec![format!("{SIGNATURE} {VERSION}")];
        let start = history.after(0).position_text();
        lines.extend(start.map(|text| format!("start {text}")));
        lines.push(format!("shape {}", shape(history.after(0))));
        lines.push(format!("seed {}", self.seed));
        let moves = history.moves.iter().enumerate();
        let moves = moves.map(|(ply, mv)| history.after(ply).move_text(mv));
        lines.push(line("moves", moves));
        lines.push(format!("played {}", history.plies));
        if let Some((time, increment)) = &self.clock {
            let spent = self.time_spent();
            let times = [time, increment].into_iter().chain(&history.times);
            let micros = |time: &Duration| u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
            let times = times.chain([&spent]).map(micros);
            lines.push(line("clock", times.map(|micros| micros.to_string())));
        }
        lines.extend(self.ending.as_ref().map(|ending| match ending {
            (Ending::Resigned, Some(seat)) => format!("result resigned {seat}"),
            (Ending::Forfeit(why), Some(seat)) => {
                format!("result forfeit {seat} {}", why.replace(['\r', '\n'], " "))
            }
            _ => "result ply-limit".into(),
        }));
        lines.join("\n") + "\nend\n"
    }

    /// Replaces this game by one from [`Self::save`], and keeps the seats.
    ///
    /// # Errors
    /// If `text` is cut short or damaged, or has another shape or an illegal move.
    /// Nothing changes then.
    pub fn load(&mut self, text: &str) -> Result<(), ParseError> {
        let expected = |what, found| ParseError::expected(what, found).within(text, found);
        let number = |word| str::parse::<u64>(word).map_err(|_| expected("a number", word));
        let lines = text.trim_start_matches('\u{FEFF}').split(['\n', '\r']);
        let mut lines = lines.map(str::trim).filter(|it| !it.is_empty()).peekable();
        let mut field = |name: &str| {
            let line = lines.next_if(|line| line.split_whitespace().next() == Some(name));
            let rest = line.map(|line| line[name.len()..].trim_start());
            rest.ok_or_else(|| lines.peek().copied().unwrap_or(&text[text.len()..]))
        };

        match field(SIGNATURE).map_err(|found| expected("a saved game", found))? {
            VERSION => {}
            other => return Err(expected("version 1 of the format", other)),
        }
        let own = self.history.after(0);
        let start = match field("start") {
            Ok(saved) if own.position_text().as_deref().map(str::trim) != Some(saved) => own
                .parse_position(saved)
                .map_err(|it| it.within(text, saved))?,
            _ => own.clone(),
        };
        let saved = field("shape").map_err(|found| expected("a line `shape`", found))?;
        if start.players() != own.players()
            || !saved.split_whitespace().eq(shape(&start).split(' '))
        {
            return Err(expected(
                "a save of this game, with as many players and first moves",
                saved,
            ));
        }
        let seed = number(field("seed").map_err(|found| expected("a line `seed`", found))?)?;
        let moves = field("moves").map_err(|found| expected("a line `moves`", found))?;
        let played = field("played").map_err(|found| expected("a line `played`", found))?;
        let (clock, ending) = (field("clock").ok(), field("result").ok());
        let last = field("end").map_err(|found| expected("the last line, `end`", found))?;
        if let Some(more) = lines.next().or(Some(last).filter(|it| !it.is_empty())) {
            return Err(expected("nothing after `end`", more));
        }

        let mut history = History::new(start);
        for word in moves.split_whitespace() {
            play_text(&mut history, word).map_err(|error| error.within(text, word))?;
        }
        let plies = usize::try_from(number(played)?).ok();
        history.plies = plies
            .filter(|&plies| plies <= history.moves.len())
            .ok_or_else(|| expected("no more than the moves listed", played))?;
        let times = clock.unwrap_or_default().split_whitespace();
        let times = times.map(|word| number(word).map(Duration::from_micros));
        let (clock, spent) = match (clock, &times.collect::<Result<Vec<_>, _>>()?[..]) {
            (None, _) => (None, Duration::ZERO),
            (_, [time, increment, each @ .., spent]) if each.len() == history.times.len() => {
                history.times = each.to_vec();
                (Some((*time, *increment)), *spent)
            }
            (Some(found), _) => return Err(expected("a time for each move", found)),
        };
        let ending = ending
            .map(|why| ending_named(why, own.players()).ok_or_else(|| expected("an ending", why)));
        let ending = ending.transpose()?;

        self.begin_turn();
        (self.history, self.seed, self.ending) = (history, seed, ending);
        (self.clock, self.spent) = (clock, spent);
        Ok(())
    }

    /// Restarts the game and plays `moves`, each in the form that `move_text` writes. A line of
    /// `arena`'s records, split at spaces, will do. The moves may go on past a third repetition.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal. The moves before it stay played.
    pub fn replay(
        &mut self,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), ParseError> {
        self.begin_turn();
        self.history = History::new(self.history.after(0).clone());
        let mut moves = moves.into_iter();
        moves.try_for_each(|word| play_text(&mut self.history, word.as_ref()))
    }
}

fn line(name: &str, words: impl Iterator<Item = String>) -> String {
    words.fold(name.into(), |line, word| line + " " + &word)
}

/// What tells most games apart before any move. Their text is left out, since that may change.
fn shape(start: &impl GeneralGame) -> String {
    let moves = (start.turn() != Turn::Over).then(|| start.moves().count());
    format!("{} {}", start.players(), moves.unwrap_or(0))
}

fn ending_named(text: &str, players: usize) -> Option<(Ending, Option<usize>)> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (ending, seat) = match words[..] {
        ["ply-limit"] => return Some((Ending::PlyLimit, None)),
        ["resigned", seat] => (Ending::Resigned, seat),
        ["forfeit", seat, ref why @ ..] => (Ending::Forfeit(why.join(" ")), seat),
        _ => return None,
    };
    let seat = seat.parse().ok().filter(|&seat| seat < players)?;
    Some((ending, Some(seat)))
}

fn play_text<V: GeneralNotation>(history: &mut History<V>, word: &str) -> Result<(), ParseError> {
    if history.now().turn() == Turn::Over {
        return Err(PlayError::GameOver.into());
    }
    let mv = history.now().parse_move(word)?;
    Ok(history.play(mv, Duration::ZERO)?)
}
