//! The independent truth: plain minimax, with no pruning and no hint.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use sample_games::{Kalah, Nim, OthelloBoard};
use solvers::game_core::{Game, Outcome, Player, Score};
use solvers::{Report, random_move};
use tictactoe::TicTacToe;

pub trait Small: Game<Move: Send, Undo: Send> + Eq + Hash + Debug + Send + 'static {}

impl<G: Game<Move: Send, Undo: Send> + Eq + Hash + Debug + Send + 'static> Small for G {}

pub fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.try_play(mv.clone()).unwrap();
    child
}

/// Each position's result for the first player: 1000 less the plies to a win, its negative for a loss, or 0.
pub struct Oracle<G>(HashMap<G, i32>);

impl<G: Small> Oracle<G> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    fn value(&mut self, game: &G) -> i32 {
        if let Some(outcome) = game.outcome() {
            return 1000 * i32::from(outcome.value());
        } else if let Some(&value) = self.0.get(game) {
            return value;
        }
        let values = game.moves().map(|mv| self.value_of_move(game, &mv));
        let value = if game.turn() == Player::First {
            values.max()
        } else {
            values.min()
        }
        .unwrap();
        self.0.insert(game.clone(), value);
        value
    }

    fn value_of_move(&mut self, game: &G, mv: &G::Move) -> i32 {
        let value = self.value(&after(game, mv));
        value - value.signum()
    }

    pub fn score(&mut self, game: &G) -> Score {
        to_score(self.value(game), game.turn())
    }

    pub fn score_of_move(&mut self, game: &G, mv: &G::Move) -> Score {
        to_score(self.value_of_move(game, mv), game.turn())
    }

    pub fn outcome(&mut self, game: &G) -> Outcome {
        self.score(game).outcome(game.turn())
    }

    /// Every bound in `report` is true, and its move achieves the lower one.
    pub fn assert_honest(&mut self, game: &G, report: &Report<G::Move>) {
        assert!(
            report.value.bounds.contains(self.score(game)),
            "{game:?}: {report:?} against {}",
            self.score(game)
        );
        assert_eq!(report.best_move.is_none(), game.outcome().is_some());
        assert_eq!(report.best_move.as_ref(), report.line.first());
        report
            .line
            .iter()
            .fold(game.clone(), |game, mv| after(&game, mv));
        for (mv, value) in &report.moves {
            assert!(
                value.bounds.contains(self.score_of_move(game, mv)),
                "{game:?}, {mv:?}: {value:?}"
            );
        }
    }

    /// `report` has the exact score, and a move that achieves it.
    pub fn assert_perfect(&mut self, game: &G, report: &Report<G::Move>) {
        self.assert_honest(game, report);
        assert_eq!(
            report.value.score(),
            Some(self.score(game)),
            "{game:?}: {report:?}"
        );
        if let Some(mv) = &report.best_move {
            assert_eq!(
                self.score_of_move(game, mv),
                self.score(game),
                "{game:?}: {mv:?}"
            );
        }
    }

    /// `report` has the outcome, and a move that keeps it.
    pub fn assert_keeps_outcome(&mut self, game: &G, report: &Report<G::Move>) {
        self.assert_honest(game, report);
        assert_eq!(
            report.value.outcome(),
            Some(self.outcome(game)),
            "{game:?}: {report:?}"
        );
        if let Some(mv) = &report.best_move {
            assert_eq!(
                self.outcome(&after(game, mv)),
                self.outcome(game),
                "{game:?}: {mv:?}"
            );
        }
    }
}

fn to_score(value: i32, player: Player) -> Score {
    match value * i32::from(player.sign()) {
        0 => Score::DRAW,
        value @ 1.. => Score::win_in(1000 - value.unsigned_abs()),
        value => Score::loss_in(1000 - value.unsigned_abs()),
    }
}

pub fn every_position<G: Small>(start: G) -> Vec<G> {
    let (mut all, mut seen, mut next) = (vec![start], HashSet::new(), 0);
    while let Some(game) = all.get(next).cloned() {
        let children = game
            .moves()
            .filter(|_| game.winner().is_none())
            .map(|mv| after(&game, &mv));
        all.extend(children.filter(|child| seen.insert(child.clone())));
        next += 1;
    }
    all
}

/// The first position that `is_wanted` in each of the first `count` random games that have one.
pub fn random_positions<G: Game>(
    start: &G,
    count: usize,
    is_wanted: impl Fn(&G) -> bool,
) -> Vec<G> {
    let game = |number: u64| {
        (0..).scan(start.clone(), move |game, ply| {
            Some(std::mem::replace(
                game,
                after(game, &random_move(game, number << 16 | ply)?),
            ))
        })
    };
    (0..)
        .filter_map(|number| game(number).find(&is_wanted))
        .take(count)
        .collect()
}

pub fn tictactoe_positions() -> Vec<TicTacToe> {
    every_position(TicTacToe::new())
}

pub fn nim_positions() -> Vec<Nim> {
    [Nim::new(&[2, 3, 4]), Nim::misere(&[2, 3, 4])]
        .into_iter()
        .flat_map(every_position)
        .collect()
}

pub fn kalah_endgames() -> Vec<Kalah> {
    let in_play = |game: &Kalah| 48 - game.store(Player::First) - game.store(Player::Second);
    let is_close = |game: &Kalah| {
        game.store(Player::First)
            .abs_diff(game.store(Player::Second))
            < 7
    };
    random_positions(&Kalah::new(), 120, |game| {
        in_play(game) <= 8 && is_close(game)
    })
}

pub fn othello_positions() -> Vec<OthelloBoard<4>> {
    every_position(OthelloBoard::new())
        .into_iter()
        .step_by(199)
        .collect()
}

pub fn connect4_endgames() -> Vec<connect4::Board<5, 4>> {
    (6..12)
        .flat_map(|stones| {
            random_positions(
                &connect4::Board::new(),
                20,
                move |board: &connect4::Board<5, 4>| board.stones() == stones + 2,
            )
        })
        .collect()
}

/// Calls a generic function on the positions of each game that is small enough for the oracle.
macro_rules! on_small_games {
    ($check:ident) => {{
        use $crate::oracle::*;
        $check(&tictactoe_positions());
        $check(&nim_positions());
        $check(&kalah_endgames());
        $check(&othello_positions());
        $check(&connect4_endgames());
    }};
}

pub(crate) use on_small_games;
