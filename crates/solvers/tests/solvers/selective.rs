//! Selective alpha-beta on a game with no hint but a key and a heuristic.

use std::cell::Cell;

use sample_games::Breakthrough;
use solvers::game_core::{Bounds, Game, Guess, Key, Player};
use solvers::{AlphaBeta, Exact, Limits, Strategy};

use crate::positions::{after, random_positions};

/// Breakthrough, which has no draws unless `draws` says so.
#[derive(Clone)]
struct Plain<'a> {
    board: Breakthrough<4, 5>,
    plies: u32,
    /// Whether there are no moves after so many plies, in the position with this key.
    draws: fn(u32, u128) -> bool,
    /// Added to the mover's heuristic, which then swings with every ply.
    tempo: i32,
    calls: &'a Calls,
}

#[derive(Default)]
struct Calls {
    listings: Cell<u64>,
    heuristics_of_draws: Cell<u64>,
}

impl<'a> Plain<'a> {
    fn new(board: Breakthrough<4, 5>, calls: &'a Calls) -> Self {
        Self {
            board,
            plies: 0,
            draws: |_, _| false,
            tempo: 0,
            calls,
        }
    }

    fn is_drawn(&self) -> bool {
        (self.draws)(self.plies, self.board.key().unwrap().bits())
    }
}

impl Game for Plain<'_> {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.board.turn()
    }
    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        self.calls.listings.update(|count| count + 1);
        self.board
            .moves()
            .take(if self.is_drawn() { 0 } else { 99 })
    }
    fn play(&mut self, mv: (u8, u8)) -> Self {
        let before = self.clone();
        self.board.play(mv);
        self.plies += 1;
        before
    }
    fn unplay(&mut self, before: Self) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        self.board.winner()
    }
    fn key(&self) -> Option<Key> {
        let bits = self.board.key()?.bits() as u64;
        Some(Key::exact(bits << 6 | u64::from(self.plies)))
    }
    fn bounds(&self) -> Bounds {
        assert!(!self.is_drawn(), "a proof could rest on this");
        Bounds::UNKNOWN
    }
    fn heuristic(&self) -> Option<Guess> {
        let of_draws = &self.calls.heuristics_of_draws;
        of_draws.update(|count| count + u64::from(self.is_drawn()));
        Some(Guess::new(self.board.heuristic()?.points() + self.tempo))
    }
}

fn start(calls: &Calls) -> Plain<'_> {
    Plain::new(Breakthrough::with_rows(2), calls)
}

#[test]
fn it_claims_only_what_is_true_and_ends_in_perfect_play_with_rare_draws_or_none() {
    let calls = Calls::default();
    let boards = random_positions(&Breakthrough::<4, 5>::with_rows(1), 12, |_| true);
    for draws in [|_, _| false, |plies, key| plies > 3 && key % 499 == 0] {
        let mut exact = Exact::new();
        let mut score = |game| exact.search(&game, &Limits::new()).value.score().unwrap();
        for &board in &boards {
            let game = Plain {
                draws,
                ..Plain::new(board, &calls)
            };
            let truth = score(game.clone());
            let mut solver = AlphaBeta::new();
            for nodes in [300, 1_000, 3_000, u64::MAX] {
                let report = solver.search(&game, &Limits::new().nodes(nodes));
                let achieved = (-score(after(&game, &report.best_move.unwrap()))).delayed();
                assert!(report.value.bounds.contains(truth), "{board:?}: {report:?}");
                assert!(
                    achieved >= report.value.bounds.lower(),
                    "{board:?}: {report:?}"
                );
                assert!(nodes < u64::MAX || report.value.score() == Some(truth));
            }
        }
    }
}

#[test]
fn a_leaf_costs_no_list_of_moves() {
    let calls = Calls::default();
    let report = AlphaBeta::new().search(&start(&calls), &Limits::new().nodes(20_000));
    assert!(
        2 * calls.listings.get() < report.nodes,
        "{:?}",
        calls.listings
    );
}

#[test]
fn a_limit_on_the_length_of_the_game_is_seen_before_the_heuristic_is_asked() {
    let calls = Calls::default();
    let draws = |plies, _| plies == 6;
    let game = Plain {
        draws,
        ..start(&calls)
    };
    let report = AlphaBeta::new().search(&game, &Limits::new().nodes(u64::MAX));
    assert_eq!(report.value.to_string(), "a draw");
    assert_eq!(calls.heuristics_of_draws.get(), 0);
}

#[test]
fn a_heuristic_that_swings_with_every_ply_does_not_mislead_the_pruning() {
    let calls = Calls::default();
    let selective = Limits::new().nodes(1_500);
    let limits = [selective.clone(), selective.depth(99)];
    let openings = random_positions(&start(&calls), 20, |game| game.plies == 2);
    for tempo in [-2_000, 2_000] {
        let mut wins = 0;
        for (opening, seat) in openings
            .iter()
            .flat_map(|it| [(it, Player::First), (it, Player::Second)])
        {
            let mut game = Plain {
                tempo,
                ..opening.clone()
            };
            let mut solvers = [AlphaBeta::new(), AlphaBeta::new()];
            while game.outcome().is_none() {
                let side = usize::from(game.turn() != seat);
                game.play(
                    solvers[side]
                        .search(&game, &limits[side])
                        .best_move
                        .unwrap(),
                );
            }
            wins += u32::from(game.winner() == Some(seat));
        }
        assert!(wins >= 17, "{wins} of 40 with {tempo}");
    }
}
