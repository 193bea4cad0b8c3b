//! Nim: heap-allocated state, and a misère variant in which the last mover loses.

use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Key, Mark, Notation, ParseError, PlayError, Player,
    StableId, play_moves,
};

use crate::text::{self, mark, unexpected};

/// As many stones as fit in 80 columns.
const MAX_DRAWN: usize = 30;

/// Players take any number of stones from one heap. Whoever takes the last stone wins, or in misère
/// play loses.
///
/// As text, a move is `heap-stones` with heaps from 1. A position is `3 4 5 | first`, with the
/// prefix `misere` for misère play. Without the bar, the first player moves.
///
/// ```
/// use sample_games::game_core::{Game, Player};
/// use sample_games::{Nim, Take};
///
/// let mut game = Nim::misere(&[2]);
/// game.try_play(Take { heap: 0, stones: 2 })?;
/// assert_eq!(game.winner(), Some(Player::Second));
/// # Ok::<(), sample_games::game_core::PlayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim {
    heaps: Vec<u8>,
    is_misere: bool,
    turn: Player,
}

/// A move in [`Nim`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    /// The heap, from 0.
    pub heap: usize,
    /// How many stones to take.
    pub stones: u8,
}

impl Nim {
    /// Normal play on these heaps.
    pub fn new(heaps: &[u8]) -> Self {
        Self {
            heaps: heaps.to_vec(),
            is_misere: false,
            turn: Player::First,
        }
    }

    /// Misère play on these heaps.
    pub fn misere(heaps: &[u8]) -> Self {
        Self {
            is_misere: true,
            ..Self::new(heaps)
        }
    }

    /// The same heaps with `turn` to move.
    #[must_use]
    pub fn with_turn(self, turn: Player) -> Self {
        Self { turn, ..self }
    }

    /// The stones in each heap.
    pub fn heaps(&self) -> &[u8] {
        &self.heaps
    }

    /// The turn in bit 0, the misère flag in bit 1, and above them a byte for each of up to 15
    /// heaps. Stored books depend on it.
    fn code(&self) -> Option<u128> {
        if self.heaps.len() > 15 {
            return None;
        }
        let mut heaps = 0;
        for &stones in self.heaps.iter().rev() {
            heaps = heaps << 8 | u128::from(stones);
        }
        Some(heaps << 2 | u128::from(self.is_misere) << 1 | self.turn.index() as u128)
    }
}

/// Heaps of 3, 4 and 5, in normal play.
impl Default for Nim {
    fn default() -> Self {
        Self::new(&[3, 4, 5])
    }
}

impl Game for Nim {
    type Move = Take;
    type Undo = Take;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Take> {
        self.heaps
            .iter()
            .enumerate()
            .flat_map(|(heap, &size)| (1..=size).rev().map(move |stones| Take { heap, stones }))
    }

    #[inline]
    fn play(&mut self, take: Take) -> Take {
        self.heaps[take.heap] -= take.stones;
        self.turn = self.turn.other();
        take
    }

    #[inline]
    fn unplay(&mut self, take: Take) {
        self.heaps[take.heap] += take.stones;
        self.turn = self.turn.other();
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        if self.heaps.iter().any(|&stones| stones > 0) {
            None
        } else if self.is_misere {
            Some(self.turn)
        } else {
            Some(self.turn.other())
        }
    }

    fn why_illegal(&self, take: &Take) -> PlayError {
        let place = format!("heap {}", take.heap as u128 + 1);
        match self.heaps.get(take.heap) {
            None => PlayError::Missing(place),
            Some(0) => PlayError::Empty(place),
            Some(size) => {
                PlayError::Illegal(format!("taking {} of the {size} in {place}", take.stones))
            }
        }
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        self.code().map(Key::exact_wide)
    }
}

impl Nim {
    fn from_diagram(text: &str) -> Result<Self, ParseError> {
        let mut heaps = Vec::new();
        let is_heap = |line: &&str| line.trim_start().starts_with("heap");
        for line in text.lines().filter(is_heap) {
            let label = format!("heap {}:", heaps.len() + 1);
            let rest = line.trim_start().strip_prefix(&label);
            let rest = rest.ok_or_else(|| unexpected(text, line, &label))?;
            heaps.push(text::leading_number(text, rest)?);
        }
        Ok(Self {
            heaps,
            is_misere: text.contains("stone loses"),
            turn: text::captioned_turn(text)?,
        })
    }
}

impl Notation for Nim {
    fn move_text(&self, take: &Take) -> String {
        format!("{}-{}", take.heap as u128 + 1, take.stones)
    }

    fn parse_move(&self, text: &str) -> Result<Take, ParseError> {
        let text = text.trim();
        let unreadable =
            || ParseError::expected("a heap and a number of stones, such as 2-1", text);
        let (heap, stones) = text.split_once(['-', ' ']).ok_or_else(unreadable)?;
        match (heap.trim().parse::<usize>(), stones.trim().parse()) {
            (Ok(heap @ 1..), Ok(stones)) => Ok(Take {
                heap: heap - 1,
                stones,
            }),
            _ => Err(unreadable()),
        }
    }

    fn diagram(&self, last_move: Option<&Take>) -> Diagram {
        let mut diagram = Diagram::new().with_style(BoardStyle::Counters);
        for (heap, &stones) in self.heaps.iter().enumerate() {
            let taken = last_move
                .filter(|take| take.heap == heap)
                .map_or(0, |take| take.stones.into());
            let stones = usize::from(stones);
            let drawn = stones.min(MAX_DRAWN);
            let more = if stones > drawn { "..." } else { "" };
            diagram = diagram
                .text(format_args!(
                    "heap {}: {stones:3}  {}{more}",
                    heap + 1,
                    "* ".repeat(drawn)
                ))
                .piece("_ ".repeat(taken.min(MAX_DRAWN - drawn)), self.turn.other())
                .text('\n');
            if stones + taken == 0 {
                diagram = diagram.with_cell((0, heap), "", None, Mark::Plain);
            }
            for x in 0..stones + taken {
                diagram = diagram.with_cell((x, heap), '*', None, mark(false, x >= stones));
            }
        }
        let fate = if self.is_misere { "loses" } else { "wins" };
        let caption = text::turn_caption(self);
        diagram.text(format_args!(
            "Type heap-stones. The last stone {fate}. {caption}"
        ))
    }

    fn position_text(&self) -> Option<String> {
        Some(format!(
            "{}{}",
            if self.is_misere { "misere " } else { "" },
            text::write(&self.heaps, self.turn)
        ))
    }

    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        if text.contains("heap 1:") {
            return Self::from_diagram(text);
        }
        let variant = text
            .trim_start()
            .split_once(' ')
            .filter(|(word, _)| ["misere", "misère"].contains(&&*word.to_lowercase()));
        let rest = variant.map_or(text, |(_, rest)| rest);
        // No move is a bare number, so those are heaps, with the first player to move.
        let bare = text::numbers(rest, &rest.replace(',', " "))
            .ok()
            .filter(|heaps| !heaps.is_empty());
        let bare = bare.map(|heaps| Ok((heaps, Player::First)));
        let Some(parsed) = text::counts_and_turn(rest).or(bare) else {
            return play_moves(self, text);
        };
        let (heaps, turn) = parsed.map_err(|error| error.within(text, rest))?;
        Ok(Self {
            heaps,
            is_misere: variant.is_some(),
            turn,
        })
    }

    /// The leftmost of the stones that are taken.
    fn clicks(&self, take: &Take) -> Vec<(usize, usize)> {
        vec![((self.heaps[take.heap] - take.stones).into(), take.heap)]
    }

    fn move_note(&self, take: &Take) -> Option<String> {
        Some(format!("takes {} from heap {}", take.stones, take.heap + 1))
    }

    fn rules_text(&self) -> Option<String> {
        let fate = if self.is_misere { "loses" } else { "wins" };
        Some(format!(
            "Take any number of stones from one heap. Whoever takes the last stone {fate}."
        ))
    }
}

impl StableId for Nim {
    fn rules_id(&self) -> String {
        if self.is_misere { "misere nim" } else { "nim" }.into()
    }

    fn position_id(&self) -> Option<u128> {
        self.code()
    }
}

impl FromStr for Nim {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::default().parse_position(text, Dialect::STANDARD)
    }
}
