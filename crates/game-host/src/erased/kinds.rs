//! What differs between the kinds of game, as far as the programs care.

use game_core::general::{
    AsGeneral, GeneralGame, GeneralNotation, HiddenNotation, Turn, parse_moves,
};
use game_core::{Diagram, Dialect, Notation, ParseError};
use game_play::{General, Imperfect, Kind, TwoPlayer};

use super::books::AnyBook;
use super::searches::{self, Built, Search, SearchOptions};

/// What the programs need of a game: text, and the freedom to use threads.
///
/// Nothing implements it by hand.
pub trait Playable: Notation<Move: Send, Undo: Send> + Send + Sync + 'static {}

impl<G: Notation<Move: Send, Undo: Send> + Send + Sync + 'static> Playable for G {}

/// What the programs need of a general game: text, and the freedom to use threads.
///
/// Nothing implements it by hand.
pub trait GeneralPlayable: GeneralNotation<Move: Send> + Send + Sync + 'static {}

impl<G: GeneralNotation<Move: Send> + Send + Sync + 'static> GeneralPlayable for G {}

/// What the programs need of a game with hidden information.
///
/// Nothing implements it by hand.
pub trait HiddenPlayable: GeneralPlayable + HiddenNotation {}

impl<G: GeneralPlayable + HiddenNotation> HiddenPlayable for G {}

/// A [`Kind`] whose game `G` can be type-erased for the programs.
#[diagnostic::on_unimplemented(
    message = "the programs cannot play `{G}`",
    note = "an `Entry` needs `Notation`, a `general::Entry` `GeneralNotation`, and a `hidden::Entry` `HiddenNotation`; all `Send` and `Sync`"
)]
pub trait Erasable<G>: Kind<G, Move: Send, View: GeneralPlayable> + Sized + 'static {
    /// Whether `G` is a `Game`.
    const IS_TWO_PLAYER: bool;

    /// Makes one of the searches of this kind.
    fn search(search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Built;

    /// The seat that is to move.
    fn mover(game: &Self::View) -> Option<usize> {
        match game.turn() {
            Turn::Player(seat) => Some(seat),
            _ => None,
        }
    }

    /// As [`Notation::parse_position`].
    fn read(start: &Self::View, text: &str, _: Dialect) -> Result<Self::View, ParseError> {
        start.parse_position(text)
    }

    /// As [`Notation::parse_moves`].
    fn read_moves(
        start: &Self::View,
        text: &str,
        _: Dialect,
    ) -> Result<Vec<Self::Move>, ParseError> {
        parse_moves(start, text)
    }

    /// As [`Notation::speaks`].
    fn speaks(_: &G, dialect: Dialect) -> bool {
        dialect == Dialect::STANDARD
    }

    /// As [`Notation::plies_left`].
    fn plies_left(_: &G) -> Option<u32> {
        None
    }

    /// A picture of what `player` sees, if that is not all.
    fn view_diagram(_: &G, _player: usize) -> Option<Diagram> {
        None
    }

    /// As [`HiddenNotation::shows_move`].
    fn shows_move(_: &G, _: &Self::Move, _player: usize) -> bool {
        true
    }
}

impl<G: Playable> Erasable<G> for TwoPlayer {
    const IS_TWO_PLAYER: bool = true;

    fn search(search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Built {
        searches::two_player::<G>(search, options, book)
    }

    fn mover(game: &Self::View) -> Option<usize> {
        Some(game.0.turn().index())
    }

    fn read(start: &Self::View, text: &str, dialect: Dialect) -> Result<Self::View, ParseError> {
        start.0.parse_position(text, dialect).map(AsGeneral)
    }

    fn read_moves(
        start: &Self::View,
        text: &str,
        dialect: Dialect,
    ) -> Result<Vec<G::Move>, ParseError> {
        start.0.parse_moves(text, dialect)
    }

    fn speaks(game: &G, dialect: Dialect) -> bool {
        game.speaks(dialect)
    }

    fn plies_left(game: &G) -> Option<u32> {
        game.plies_left()
    }
}

impl<G: GeneralPlayable> Erasable<G> for General {
    const IS_TWO_PLAYER: bool = false;

    fn search(search: Search, options: &SearchOptions, _: Option<&AnyBook>) -> Built {
        searches::general::<G>(search, options)
    }
}

impl<G: HiddenPlayable> Erasable<G> for Imperfect {
    const IS_TWO_PLAYER: bool = false;

    fn search(search: Search, options: &SearchOptions, _: Option<&AnyBook>) -> Built {
        Ok(searches::hidden::<G>(search, options))
    }

    fn view_diagram(game: &G, player: usize) -> Option<Diagram> {
        Some(G::view_diagram(&game.view(player), player))
    }

    fn shows_move(game: &G, mv: &G::Move, player: usize) -> bool {
        game.shows_move(mv, player)
    }
}
