//! A position of any game.

use std::any::Any;

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use game_core::{Diagram, Dialect, Key, ParseError, PlayError};

use super::books::AnyBook;
use super::kinds::Erasable;
use super::moves::AnyMove;
use super::numbering::{lowered, lowered_error, shifted};
use super::searches::{Built, Search, SearchOptions};

/// A boxed position, with the dialect in which its moves are written.
pub struct AnyGame(Box<dyn DynGame>, Dialect);

impl AnyGame {
    /// Boxes a position of the kind `K`.
    pub fn new<G: 'static, K: Erasable<G>>(game: G) -> Self {
        Self(Box::new(Typed::<G, K>(K::view(game))), Dialect::STANDARD)
    }

    /// The position in its own type.
    ///
    /// # Panics
    /// If that is not `G`.
    pub fn downcast<G: Any>(&self) -> &G {
        let game = self.0.as_any().downcast_ref();
        game.expect("a search stays with its own game")
    }

    /// Whether it is a `Game`, and so has two players and no chance.
    pub fn is_two_player(&self) -> bool {
        self.0.is_two_player()
    }

    /// The seat that is to move. A `Game` has one even when it is over.
    pub fn mover(&self) -> Option<usize> {
        self.0.mover()
    }

    /// Whether players see only their own views.
    pub fn is_hidden(&self) -> bool {
        self.0.is_hidden()
    }

    /// A picture of what `player` sees, if that is not all.
    pub fn view_diagram(&self, player: usize) -> Option<Diagram> {
        self.0.view_diagram(player)
    }

    /// Whether `player` may be told the text of `mv`.
    pub fn shows_move(&self, mv: &AnyMove, player: usize) -> bool {
        self.turn() == Turn::Player(player) || self.0.shows_move(mv, player)
    }

    /// Makes a search for positions of this game.
    pub fn search(&self, search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Built {
        self.0.search(search, options, book)
    }

    /// The same position, whose moves are written and read in `dialect`, as are those that follow.
    /// `None` if the game has no such form.
    pub fn numbered(&self, dialect: Dialect) -> Option<Self> {
        let speaks = dialect == Dialect::STANDARD || self.0.speaks(dialect);
        speaks.then(|| Self(self.0.duplicate(), dialect))
    }

    /// As [`Notation::parse_moves`](game_core::Notation::parse_moves).
    pub fn parse_moves(&self, text: &str) -> Result<Vec<AnyMove>, ParseError> {
        self.0.read_moves(text, self.1)
    }

    /// As [`Notation::plies_left`](game_core::Notation::plies_left).
    pub fn plies_left(&self) -> Option<u32> {
        self.0.plies_left()
    }

    fn renumber<T>(&self, value: T, lower: fn(T) -> T) -> T {
        if self.1.is_zero_based() {
            lower(value)
        } else {
            value
        }
    }
}

impl Clone for AnyGame {
    fn clone(&self) -> Self {
        Self(self.0.duplicate(), self.1)
    }
}

impl GeneralGame for AnyGame {
    type Move = AnyMove;

    fn players(&self) -> usize {
        self.0.players()
    }

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = AnyMove> {
        self.0.moves()
    }

    fn play(&mut self, mv: AnyMove) {
        self.0.play(mv);
    }

    fn payoff(&self, player: usize) -> f64 {
        self.0.payoff(player)
    }

    fn reward(&self, mv: &AnyMove, player: usize) -> f64 {
        self.0.reward(mv, player)
    }

    fn team(&self, player: usize) -> usize {
        self.0.team(player)
    }

    fn weight(&self, outcome: &AnyMove) -> u32 {
        self.0.weight(outcome)
    }

    fn endless_payoff(&self, player: usize) -> f64 {
        self.0.endless_payoff(player)
    }

    fn try_play(&mut self, mv: AnyMove) -> Result<(), PlayError> {
        let played = self.0.try_play(mv);
        played.map_err(|error| self.renumber(error, lowered_error))
    }

    fn key(&self) -> Option<Key> {
        self.0.key()
    }

    fn heuristic(&self, player: usize) -> Option<f64> {
        self.0.heuristic(player)
    }

    fn random_move(&self, bits: u64) -> Option<AnyMove> {
        self.0.random_move(bits)
    }
}

impl GeneralNotation for AnyGame {
    fn move_text(&self, mv: &AnyMove) -> String {
        self.renumber(self.0.move_text(mv), lowered)
    }

    fn diagram(&self, last_move: Option<&AnyMove>) -> Diagram {
        self.renumber(self.0.diagram(last_move), |it| it.map_labels(lowered))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseError> {
        let raised = shifted(text, 1).filter(|_| self.1.is_zero_based());
        self.0.parse_move(raised.as_deref().unwrap_or(text))
    }

    fn position_text(&self) -> Option<String> {
        self.0.position_text()
    }

    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        Ok(Self(self.0.read(text, self.1)?, self.1))
    }

    fn clicks(&self, mv: &AnyMove) -> Vec<(usize, usize)> {
        self.0.clicks(mv)
    }

    fn move_note(&self, mv: &AnyMove) -> Option<String> {
        self.0.move_note(mv)
    }

    fn rules_text(&self) -> Option<String> {
        self.0.rules_text()
    }
}

/// `Clone`, `Erasable`, `GeneralGame` and `GeneralNotation`, in a form that works as a trait object.
trait DynGame: Send + Sync {
    fn duplicate(&self) -> Box<dyn DynGame>;
    fn as_any(&self) -> &dyn Any;

    fn is_two_player(&self) -> bool;
    fn mover(&self) -> Option<usize>;
    fn search(&self, search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Built;
    fn read(&self, text: &str, dialect: Dialect) -> Result<Box<dyn DynGame>, ParseError>;
    fn read_moves(&self, text: &str, dialect: Dialect) -> Result<Vec<AnyMove>, ParseError>;
    fn speaks(&self, dialect: Dialect) -> bool;
    fn plies_left(&self) -> Option<u32>;
    fn is_hidden(&self) -> bool;
    fn view_diagram(&self, player: usize) -> Option<Diagram>;
    fn shows_move(&self, mv: &AnyMove, player: usize) -> bool;

    fn players(&self) -> usize;
    fn turn(&self) -> Turn;
    fn moves(&self) -> Box<dyn Iterator<Item = AnyMove> + '_>;
    fn play(&mut self, mv: AnyMove);
    fn payoff(&self, player: usize) -> f64;
    fn reward(&self, mv: &AnyMove, player: usize) -> f64;
    fn team(&self, player: usize) -> usize;
    fn weight(&self, outcome: &AnyMove) -> u32;
    fn endless_payoff(&self, player: usize) -> f64;
    fn try_play(&mut self, mv: AnyMove) -> Result<(), PlayError>;
    fn key(&self) -> Option<Key>;
    fn heuristic(&self, player: usize) -> Option<f64>;
    fn random_move(&self, bits: u64) -> Option<AnyMove>;

    fn move_text(&self, mv: &AnyMove) -> String;
    fn diagram(&self, last_move: Option<&AnyMove>) -> Diagram;
    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseError>;
    fn position_text(&self) -> Option<String>;
    fn clicks(&self, mv: &AnyMove) -> Vec<(usize, usize)>;
    fn move_note(&self, mv: &AnyMove) -> Option<String>;
    fn rules_text(&self) -> Option<String>;
}

struct Typed<G, K: Erasable<G>>(K::View);

impl<G: 'static, K: Erasable<G>> DynGame for Typed<G, K> {
    fn duplicate(&self) -> Box<dyn DynGame> {
        Box::new(Self(self.0.clone()))
    }

    fn as_any(&self) -> &dyn Any {
        K::game(&self.0)
    }

    fn is_two_player(&self) -> bool {
        K::IS_TWO_PLAYER
    }

    fn mover(&self) -> Option<usize> {
        K::mover(&self.0)
    }

    fn search(&self, search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Built {
        K::search(search, options, book)
    }

    fn read(&self, text: &str, dialect: Dialect) -> Result<Box<dyn DynGame>, ParseError> {
        Ok(Box::new(Self(K::read(&self.0, text, dialect)?)))
    }

    fn read_moves(&self, text: &str, dialect: Dialect) -> Result<Vec<AnyMove>, ParseError> {
        let moves = K::read_moves(&self.0, text, dialect)?;
        Ok(moves.into_iter().map(AnyMove::new).collect())
    }

    fn speaks(&self, dialect: Dialect) -> bool {
        K::speaks(K::game(&self.0), dialect)
    }

    fn plies_left(&self) -> Option<u32> {
        K::plies_left(K::game(&self.0))
    }

    fn is_hidden(&self) -> bool {
        K::IS_HIDDEN
    }

    fn view_diagram(&self, player: usize) -> Option<Diagram> {
        K::view_diagram(K::game(&self.0), player)
    }

    fn shows_move(&self, mv: &AnyMove, player: usize) -> bool {
        K::shows_move(K::game(&self.0), mv.downcast(), player)
    }

    fn players(&self) -> usize {
        self.0.players()
    }

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn moves(&self) -> Box<dyn Iterator<Item = AnyMove> + '_> {
        Box::new(self.0.moves().map(AnyMove::new))
    }

    fn play(&mut self, mv: AnyMove) {
        self.0.play(mv.downcast::<K::Move>().clone());
    }

    fn payoff(&self, player: usize) -> f64 {
        self.0.payoff(player)
    }

    fn reward(&self, mv: &AnyMove, player: usize) -> f64 {
        self.0.reward(mv.downcast(), player)
    }

    fn team(&self, player: usize) -> usize {
        self.0.team(player)
    }

    fn weight(&self, outcome: &AnyMove) -> u32 {
        self.0.weight(outcome.downcast())
    }

    fn endless_payoff(&self, player: usize) -> f64 {
        self.0.endless_payoff(player)
    }

    fn try_play(&mut self, mv: AnyMove) -> Result<(), PlayError> {
        self.0.try_play(mv.downcast::<K::Move>().clone())
    }

    fn key(&self) -> Option<Key> {
        self.0.key()
    }

    fn heuristic(&self, player: usize) -> Option<f64> {
        self.0.heuristic(player)
    }

    fn random_move(&self, bits: u64) -> Option<AnyMove> {
        self.0.random_move(bits).map(AnyMove::new)
    }

    fn move_text(&self, mv: &AnyMove) -> String {
        self.0.move_text(mv.downcast())
    }

    fn diagram(&self, last_move: Option<&AnyMove>) -> Diagram {
        self.0.diagram(last_move.map(AnyMove::downcast))
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseError> {
        self.0.parse_move(text).map(AnyMove::new)
    }

    fn position_text(&self) -> Option<String> {
        self.0.position_text()
    }

    fn clicks(&self, mv: &AnyMove) -> Vec<(usize, usize)> {
        self.0.clicks(mv.downcast())
    }

    fn move_note(&self, mv: &AnyMove) -> Option<String> {
        self.0.move_note(mv.downcast())
    }

    fn rules_text(&self) -> Option<String> {
        self.0.rules_text()
    }
}
