//! What a game's own texts look like, so that its diagrams and near misses can be told from prose.

use std::collections::BTreeSet;

use game_core::general::{GeneralGame, GeneralNotation, MAX_PLAYERS, ordinal};
use game_core::{Dialect, Grid};
use game_host::erased::AnyGame;
use solvers::general::random_move;

const SAMPLED_PLIES: u64 = 40;
/// The words of a caption that says whose turn it is.
const CAPTIONS: [&str; 11] = [
    "to", "move", "play", "turn", "cannot", "black", "white", "red", "yellow", "player", "moves",
];

pub struct Vocabulary {
    /// The cells in a row of its board.
    pub width: usize,
    rows: usize,
    /// The lines of its diagram.
    pub height: usize,
    pub has_blank_lines: bool,
    /// Of its moves and positions.
    words: BTreeSet<String>,
    diagram_words: BTreeSet<String>,
    shapes: BTreeSet<String>,
    /// Of its cells, but for bare numbers.
    symbols: BTreeSet<String>,
}

/// The words of two letters or more, in lower case.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| word.chars().nth(1).is_some())
        .map(str::to_lowercase)
}

pub fn names_mover(line: &str) -> bool {
    // Most lines of a long file have no letter, and are told at a glance.
    line.contains(char::is_alphabetic) && Grid::mover_in(line).is_some()
}

/// What stays of a diagram's line as a game goes on: its first word, or else its punctuation.
fn shape(line: &str) -> String {
    let marks: BTreeSet<_> = line.chars().filter(char::is_ascii_punctuation).collect();
    match words(line).next() {
        // A position on one line may have the same words, but has bars too.
        Some(word) => word + if marks.contains(&'|') { "|" } else { "" },
        None if marks.is_empty() => line.trim().into(),
        None => marks.into_iter().collect(),
    }
}

impl Vocabulary {
    /// Learns from a random game.
    pub fn of(start: &AnyGame) -> Self {
        // A diagram that is numbered from 0 is plain text, without cells.
        let start = &start
            .numbered(Dialect::STANDARD)
            .expect("every game speaks it");
        let diagram = start.diagram(None);
        let cells = diagram.cells();
        let text = diagram.to_string();
        let captions = CAPTIONS.into_iter().chain((0..MAX_PLAYERS).map(ordinal));
        let captions: BTreeSet<_> = captions.map(String::from).collect();
        let mut vocabulary = Self {
            width: cells.iter().map(|it| it.x + 1).max().unwrap_or(0),
            rows: cells.iter().map(|it| it.y + 1).max().unwrap_or(0),
            height: text.lines().count(),
            has_blank_lines: text.trim().lines().any(|line| line.trim().is_empty()),
            words: BTreeSet::new(),
            diagram_words: captions.clone(),
            shapes: captions,
            symbols: BTreeSet::from([".".into()]),
        };
        let mut game = start.clone();
        for seed in 0..SAMPLED_PLIES {
            let diagram = game.diagram(None);
            let symbols = diagram.cells().iter().map(|cell| cell.symbol.clone());
            vocabulary
                .symbols
                .extend(symbols.filter(|it| !it.chars().all(char::is_numeric)));
            let text = diagram.to_string();
            vocabulary.diagram_words.extend(words(&text));
            vocabulary.shapes.extend(text.lines().map(shape));
            vocabulary
                .words
                .extend(words(&game.position_text().unwrap_or_default()));
            let Ok(Some(mv)) = random_move(&game, seed) else {
                break;
            };
            vocabulary.words.extend(words(&game.move_text(&mv)));
            game.play(mv);
        }
        vocabulary
    }

    /// Whether `text` is a grid of the game's size that names nobody to move.
    pub fn lacks_turn(&self, text: &str) -> bool {
        Grid::parse(text, self.width, self.rows).is_ok_and(|grid| grid.turn().is_none())
    }

    /// Whether `line` may belong to a drawn board, or to the game's own diagram.
    pub fn is_drawn(&self, line: &str) -> bool {
        if line.trim().is_empty() {
            return self.has_blank_lines;
        }
        // A variant's caption may differ in a word.
        let strange = || {
            words(line)
                .filter(|it| !self.diagram_words.contains(it))
                .count()
        };
        let is_own = self.shapes.contains(&shape(line)) && strange() <= words(line).count() / 4;
        let cells = line
            .split([' ', '(', ')', '[', ']'])
            .filter(|it| self.symbols.contains(*it));
        is_own
            || cells.count() == self.width.max(1)
            || Grid::is_drawn_line(line, self.width)
            || names_mover(line)
    }

    /// How many of the line's parts are words that neither a move nor a position has, and how many
    /// parts there are. It is 0 unless the first is one. `is_position` tries a word.
    pub fn strange_words(&self, line: &str, is_position: impl Fn(&str) -> bool) -> (usize, usize) {
        let parts = line.split(|c: char| c.is_whitespace() || ",;\"=#|".contains(c));
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        let is_strange = |part: &&&str| {
            let word = part.trim_matches(|c: char| c.is_ascii_punctuation());
            let is_word = word
                .chars()
                .all(|c| c.is_alphabetic() || c == '-' || c == '\'')
                && word.chars().nth(1).is_some();
            is_word && !self.words.contains(&word.to_lowercase()) && !is_position(word)
        };
        let strange = parts.iter().filter(is_strange).count();
        (
            strange * usize::from(parts.first().is_some_and(|it| is_strange(&it))),
            parts.len(),
        )
    }
}
