use alloc::string::String;
use alloc::vec::Vec;

use crate::general::{self, AsGeneral};
use crate::{Diagram, Game, ParseError};

/// A game's moves and positions as text. Only programs that talk to people need it.
///
/// Two methods are required. By default, moves are parsed by matching
/// [`move_text`](Self::move_text), and a position is parsed as a list of moves.
///
/// ```
/// use game_core::{Diagram, Game, Notation, Player, play_moves};
///
/// // `Pile` is the game on the crate's front page.
/// # #[derive(Clone)]
/// # struct Pile { stones: u32, turn: Player }
/// # impl Game for Pile {
/// #     type Move = u32;
/// #     type Undo = Self;
/// #     fn turn(&self) -> Player { self.turn }
/// #     fn moves(&self) -> impl Iterator<Item = u32> { 1..=self.stones.min(2) }
/// #     fn play(&mut self, take: u32) -> Self {
/// #         core::mem::replace(self, Pile { stones: self.stones - take, turn: self.turn.other() })
/// #     }
/// #     fn unplay(&mut self, before: Self) { *self = before }
/// #     fn winner(&self) -> Option<Player> { (self.stones == 0).then(|| self.turn.other()) }
/// # }
/// impl Notation for Pile {
///     fn move_text(&self, take: &u32) -> String {
///         take.to_string()
///     }
///     fn diagram(&self, _last_move: Option<&u32>) -> Diagram {
///         Diagram::new().text("o".repeat(self.stones as usize))
///     }
/// }
///
/// let pile = play_moves(&Pile { stones: 5, turn: Player::First }, "2 1")?;
/// assert_eq!(pile.diagram(None).to_string(), "oo");
/// # Ok::<(), game_core::ParseError>(())
/// ```
pub trait Notation: Game {
    /// What a player types for `mv`, a legal move here: one word, without commas.
    fn move_text(&self, mv: &Self::Move) -> String;

    /// A picture of the position, which `last_move` led to.
    fn diagram(&self, last_move: Option<&Self::Move>) -> Diagram;

    /// Reads a move. It need not be legal: [`Game::try_play`] checks that.
    ///
    /// # Errors
    /// If `text` names no move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, ParseError> {
        find_move(text, || self.moves(), |mv| self.move_text(mv))
    }

    /// The position as one line that [`parse_position`](Self::parse_position) reads back, if the
    /// game has such a format.
    fn position_text(&self) -> Option<String> {
        None
    }

    /// Reads a position of the game that starts at `self`.
    ///
    /// An override should fall back to [`play_moves`] for text that is not in its own format.
    ///
    /// # Errors
    /// If `text` is unreadable, or the position impossible.
    fn parse_position(&self, text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        let mut game = self.clone();
        for mv in self.parse_moves(text, dialect)? {
            game.play(mv);
        }
        Ok(game)
    }

    /// Reads a legal sequence of moves from `self`. By default they are split by spaces or commas.
    ///
    /// Override it if the game's players write them in another way, as in `f5d6c3`.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal.
    fn parse_moves(&self, text: &str, dialect: Dialect) -> Result<Vec<Self::Move>, ParseError> {
        let _ = dialect;
        general::parse_moves(&AsGeneral(self.clone()), text)
    }

    /// The cells of the [`diagram`](Self::diagram) that a person clicks, in order, to make `mv`, a
    /// legal move here. Each is an `x` and a `y` from the top left, or another [`Spot`](crate::Spot).
    ///
    /// A move with no clicks, such as a pass, gets a button. If no move has clicks, the page shows
    /// the diagram as text. If several moves share the same clicks, buttons then choose between
    /// them. Another order counts too, where no move has that order.
    fn clicks(&self, mv: &Self::Move) -> Vec<(usize, usize)> {
        let _ = mv;
        Vec::new()
    }

    /// What `mv`, a legal move here, does that its text does not say, such as `captures 5`. The
    /// page shows it after the move.
    fn move_note(&self, mv: &Self::Move) -> Option<String> {
        let _ = mv;
        None
    }

    /// The rules in a few sentences, for a person who is about to play.
    fn rules_text(&self) -> Option<String> {
        None
    }

    /// Whether [`parse_position`](Self::parse_position) can read `dialect`.
    fn speaks(&self, dialect: Dialect) -> bool {
        dialect == Dialect::STANDARD
    }

    /// The moves left until the board is full, in a game where each move fills one cell.
    ///
    /// It is needed for scores in the format of Pascal Pons's benchmark, which count back from a
    /// full board.
    fn plies_left(&self) -> Option<u32> {
        None
    }
}

/// How to read text that is ambiguous: `33` may be two moves counted from 0 or from 1.
///
/// ```
/// # use game_core::Dialect;
/// assert!(!Dialect::default().is_zero_based());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    zero_based: bool,
}

impl Dialect {
    /// Moves are written as [`Notation::move_text`] writes them.
    pub const STANDARD: Self = Self { zero_based: false };
    /// Numbered moves count from 0.
    pub const ZERO_BASED: Self = Self { zero_based: true };

    /// Whether numbered moves count from 0.
    pub const fn is_zero_based(self) -> bool {
        self.zero_based
    }
}

/// Plays a list of moves, split by spaces or commas, from `start`. The word `start` means no moves.
///
/// # Errors
/// At the first move that is unreadable or illegal.
pub fn play_moves<G: Notation>(start: &G, text: &str) -> Result<G, ParseError> {
    general::play_moves(&AsGeneral(start.clone()), text).map(|game| game.0)
}

/// The text of each move in `moves`, a legal sequence from `start`.
pub fn write_moves<G: Notation>(start: &G, moves: &[G::Move]) -> Vec<String> {
    general::write_moves(&AsGeneral(start.clone()), moves)
}

/// The move whose text is `text`. An exact match is preferred to a case-insensitive one.
pub(crate) fn find_move<M, I: Iterator<Item = M>>(
    text: &str,
    moves: impl Fn() -> I,
    write: impl Fn(&M) -> String,
) -> Result<M, ParseError> {
    let text = text.trim();
    let exact = moves().find(|mv| write(mv) == text);
    let in_any_case = || moves().find(|mv| write(mv).eq_ignore_ascii_case(text));
    exact
        .or_else(in_any_case)
        .ok_or_else(|| ParseError::expected("a legal move", text))
}
