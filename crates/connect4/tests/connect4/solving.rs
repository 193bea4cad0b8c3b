//! The exact solver, against published results.

use connect4::game_core::{Bounds, Candidate, Game, Guess, Key, Player, Score};
use connect4::{Board, Connect4};
use solvers::{Exact, Limits, Strategy};

use crate::after;

/// What the solver asks of a board, in a form that allows `dyn`.
trait DynBoard: Send + Sync {
    fn boxed(&self) -> Box<dyn DynBoard>;
    fn dyn_turn(&self) -> Player;
    fn dyn_moves(&self) -> Vec<usize>;
    fn dyn_play(&mut self, column: usize) -> usize;
    fn dyn_unplay(&mut self, column: usize);
    fn dyn_winner(&self) -> Option<Player>;
    fn dyn_key(&self) -> Option<Key>;
    fn dyn_symmetric_key(&self) -> Option<Key>;
    fn dyn_bounds(&self) -> Bounds;
    fn dyn_settle(&self, goal: Score) -> Bounds;
    fn dyn_candidates(&self) -> Vec<Candidate<usize>>;
    fn dyn_heuristic(&self) -> Option<Guess>;
}

#[rustfmt::skip]
impl<G: Game<Move = usize, Undo = usize> + Send + Sync + 'static> DynBoard for G {
    fn boxed(&self) -> Box<dyn DynBoard> { Box::new(self.clone()) }
    fn dyn_turn(&self) -> Player { self.turn() }
    fn dyn_moves(&self) -> Vec<usize> { self.moves().collect() }
    fn dyn_play(&mut self, column: usize) -> usize { self.play(column) }
    fn dyn_unplay(&mut self, column: usize) { self.unplay(column) }
    fn dyn_winner(&self) -> Option<Player> { self.winner() }
    fn dyn_key(&self) -> Option<Key> { self.key() }
    fn dyn_symmetric_key(&self) -> Option<Key> { self.symmetric_key() }
    fn dyn_bounds(&self) -> Bounds { self.bounds() }
    fn dyn_settle(&self, goal: Score) -> Bounds { self.settle(goal) }
    fn dyn_candidates(&self) -> Vec<Candidate<usize>> { self.candidates().collect() }
    fn dyn_heuristic(&self) -> Option<Guess> { self.heuristic() }
}

/// A board of any size, so that the solver is compiled once and not once for each size.
struct AnyBoard(Box<dyn DynBoard>);

impl Clone for AnyBoard {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }
}

#[rustfmt::skip]
impl Game for AnyBoard {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player { self.0.dyn_turn() }
    fn moves(&self) -> impl Iterator<Item = usize> { self.0.dyn_moves().into_iter() }
    fn play(&mut self, column: usize) -> usize { self.0.dyn_play(column) }
    fn unplay(&mut self, column: usize) { self.0.dyn_unplay(column) }
    fn winner(&self) -> Option<Player> { self.0.dyn_winner() }
    fn key(&self) -> Option<Key> { self.0.dyn_key() }
    fn symmetric_key(&self) -> Option<Key> { self.0.dyn_symmetric_key() }
    fn bounds(&self) -> Bounds { self.0.dyn_bounds() }
    fn settle(&self, goal: Score) -> Bounds { self.0.dyn_settle(goal) }
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        self.0.dyn_candidates().into_iter()
    }
    fn heuristic(&self) -> Option<Guess> { self.0.dyn_heuristic() }
}

/// Solves `board`, and checks that the best move achieves the score.
fn score(board: &dyn DynBoard) -> Score {
    let board = AnyBoard(board.boxed());
    let mut solver = Exact::new().threads(2);
    let report = solver.search(&board, &Limits::new());
    let score = report.value.score().unwrap();
    let child = after(&board, report.best_move.unwrap());
    let reply = solver.search(&child, &Limits::new());
    assert_eq!(-reply.value.score().unwrap().delayed(), score);
    score
}

#[test]
fn small_empty_boards_have_their_published_results() {
    assert_eq!(score(&Board::<4, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<7, 4>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<6, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<5, 6>::new()), Score::DRAW);
    assert_eq!(score(&Board::<6, 4>::new()), Score::loss_in(24));
}

#[test]
#[ignore = "takes minutes"]
fn large_empty_boards_have_their_published_results() {
    assert_eq!(score(&Board::<7, 5>::new()), Score::DRAW);
    assert_eq!(score(&Board::<8, 4>::new()), Score::loss_in(32));
    assert_eq!(score(&Board::<6, 6>::new()), Score::loss_in(36));
    assert_eq!(score(&Board::<7, 6>::new()), Score::win_in(41));
    assert_eq!(score(&Board::<6, 7>::new()), Score::win_in(41));
    assert_eq!(score(&Board::<8, 5>::new()), Score::win_in(39));
}

#[test]
fn known_positions_have_their_published_scores() {
    for (moves, plies) in [("4455", 3), ("226744515337", 17), ("475772722323", 23)] {
        assert_eq!(
            score(&moves.parse::<Connect4>().unwrap()),
            Score::win_in(plies)
        );
    }
    assert_eq!(
        score(&"44455554221".parse::<Connect4>().unwrap()),
        Score::loss_in(2)
    );
}

/// One thread repeats exactly, so any change in these counts is a change in the search or a hint.
#[test]
fn search_effort_does_not_grow() {
    let position = |moves: &str| moves.parse::<Connect4>().unwrap().boxed();
    for (board, recorded) in [
        (position("3457611443"), 131_935),
        (position("44443521"), 417_952),
        (position("43351277"), 444_037),
        (position("2266441"), 794_653),
        (Board::<6, 5>::new().boxed(), 288_210),
    ] {
        let nodes = Exact::new().search(&AnyBoard(board), &Limits::new()).nodes;
        assert!(
            nodes <= recorded + recorded / 20,
            "{nodes} against {recorded}"
        );
    }
}
