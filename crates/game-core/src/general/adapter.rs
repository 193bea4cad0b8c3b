use alloc::string::String;
use alloc::vec::Vec;

use super::game::{GeneralGame, Turn};
use super::notation::GeneralNotation;
use crate::{Diagram, Dialect, Game, Key, Notation, ParseError, PlayError};

/// Any [`Game`] as a [`GeneralGame`]. A win pays 1, a draw 0.5 and a loss 0.
///
/// It forwards the game's key, heuristic, random moves and notation.
///
/// ```
/// use game_core::Game;
/// use game_core::general::{AsGeneral, GeneralGame};
///
/// fn players_of(game: impl Game) -> usize {
///     AsGeneral(game).players()
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AsGeneral<G>(pub G);

impl<G: Game> GeneralGame for AsGeneral<G> {
    type Move = G::Move;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.0.outcome() {
            Some(_) => Turn::Over,
            None => Turn::Player(self.0.turn().index()),
        }
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.moves()
    }

    #[inline]
    fn play(&mut self, mv: G::Move) {
        self.0.play(mv);
    }

    #[inline]
    fn payoff(&self, player: usize) -> f64 {
        let winner = self.0.winner();
        winner.map_or(0.5, |winner| f64::from(winner.index() == player))
    }

    fn try_play(&mut self, mv: G::Move) -> Result<(), PlayError> {
        self.0.try_play(mv).map(drop)
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        self.0.key()
    }

    #[inline]
    fn heuristic(&self, player: usize) -> Option<f64> {
        let for_mover = f64::midpoint(1.0, self.0.heuristic()?.expected());
        let is_mover = self.0.turn().index() == player;
        Some(if is_mover { for_mover } else { 1.0 - for_mover })
    }

    #[inline]
    fn random_move(&self, bits: u64) -> Option<G::Move> {
        self.0.random_move(bits)
    }
}

impl<G: Notation> GeneralNotation for AsGeneral<G> {
    fn move_text(&self, mv: &G::Move) -> String {
        self.0.move_text(mv)
    }

    fn diagram(&self, last_move: Option<&G::Move>) -> Diagram {
        self.0.diagram(last_move)
    }

    fn parse_move(&self, text: &str) -> Result<G::Move, ParseError> {
        self.0.parse_move(text)
    }

    fn position_text(&self) -> Option<String> {
        self.0.position_text()
    }

    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        self.0.parse_position(text, Dialect::STANDARD).map(Self)
    }

    fn clicks(&self, mv: &G::Move) -> Vec<(usize, usize)> {
        self.0.clicks(mv)
    }

    fn move_note(&self, mv: &G::Move) -> Option<String> {
        self.0.move_note(mv)
    }

    fn rules_text(&self) -> Option<String> {
        self.0.rules_text()
    }
}
