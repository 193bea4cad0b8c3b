use connect4::Connect4;
use sample_games::{Kalah, Othello};
use solvers::game_core::{Game, Guess, Player, Score};
use solvers::{AlphaBeta, Limits, Strategy};

use crate::games::{Keys, Partial};
use crate::oracle::{Oracle, Small, after, on_small_games, random_positions, tictactoe_positions};

#[test]
fn at_full_depth_it_equals_exhaustive_search_and_stops() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, limits) = (Oracle::new(), Limits::new().depth(500));
        let mut warm = AlphaBeta::new();
        for game in positions {
            for report in [
                AlphaBeta::new().search(game, &limits),
                warm.analyze(game, &limits),
            ] {
                oracle.assert_perfect(game, &report);
                assert!(
                    report.depth < 100
                        && report
                            .moves
                            .iter()
                            .all(|(_, value)| value.score().is_some()),
                    "{game:?}: {report:?}"
                );
            }
        }
    }
    on_small_games!(check);
}

#[test]
fn what_it_claims_at_any_depth_is_true() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, mut solver) =
            (Oracle::new(), AlphaBeta::with_evaluator(|_: &G| Guess::MAX));
        for (index, game) in positions.iter().enumerate() {
            oracle.assert_honest(
                game,
                &solver.search(game, &Limits::new().depth(index as u32 % 7)),
            );
            oracle.assert_honest(
                game,
                &solver.analyze(game, &Limits::new().nodes(index as u64 % 300)),
            );
        }
    }
    on_small_games!(check);
}

#[test]
fn a_selective_search_claims_only_what_is_true_and_ends_in_perfect_play() {
    fn check<G: Small>(positions: &[G]) {
        let (mut oracle, mut warm) = (Oracle::new(), AlphaBeta::new());
        for (index, game) in positions.iter().enumerate() {
            oracle.assert_honest(
                game,
                &warm.analyze(game, &Limits::new().nodes(index as u64 * 37 % 3_000)),
            );
            // What the table kept of that must not pass for a full search.
            oracle.assert_honest(
                game,
                &warm.analyze(game, &Limits::new().depth(index as u32 % 9)),
            );
            oracle.assert_perfect(
                game,
                &AlphaBeta::new().search(game, &Limits::new().nodes(u64::MAX)),
            );
        }
    }
    on_small_games!(check);
}

/// The first player wins by choosing the last of five moves four times from the start. Nothing else ends it.
#[derive(Clone)]
struct Needle(Vec<u8>);

impl Game for Needle {
    type Move = u8;
    type Undo = ();

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.0.len() % 2]
    }
    fn moves(&self) -> impl Iterator<Item = u8> {
        0..5
    }
    fn play(&mut self, mv: u8) {
        self.0.push(mv);
    }
    fn unplay(&mut self, (): ()) {
        self.0.pop();
    }
    fn winner(&self) -> Option<Player> {
        self.0
            .iter()
            .step_by(2)
            .take(4)
            .eq(&[4; 4])
            .then_some(Player::First)
    }
}

#[test]
fn a_win_behind_late_moves_is_never_ruled_out_and_is_found() {
    let search = |nodes| {
        let mut solver = AlphaBeta::with_evaluator(|_: &Needle| Guess::EVEN);
        solver.search(&Needle(Vec::new()), &Limits::new().nodes(nodes))
    };
    for nodes in (0..20_000).step_by(250) {
        assert!(
            search(nodes).value.bounds.contains(Score::win_in(7)),
            "{nodes}"
        );
    }
    let report = search(10_000_000);
    assert_eq!(
        (report.best_move, report.value.score()),
        (Some(4), Some(Score::win_in(7)))
    );
}

#[test]
fn a_selective_search_gets_deeper_and_leaves_later_full_ones_alone() {
    let limits = Limits::new().nodes(100_000);
    let mut plies_gained = 0;
    for game in random_positions(&Othello::new(), 10, |board| board.moves().count() > 9) {
        let mut warm = AlphaBeta::new();
        let selective = warm.search(&game, &limits);
        plies_gained += selective.depth as i32
            - AlphaBeta::new()
                .search(&game, &limits.clone().depth(99))
                .depth as i32;
        let to_depth = Limits::new().depth(6);
        assert_eq!(
            warm.search(&game, &to_depth).value,
            AlphaBeta::new().search(&game, &to_depth).value
        );
    }
    assert!(plies_gained >= 5, "{plies_gained}");
}

/// Minimax to a fixed depth, in points for the player to move.
fn plain<G: Game>(game: &G, depth: u32) -> i32 {
    match game.outcome() {
        Some(outcome) => 100 * i32::from(Score::of(outcome, game.turn()).rank()),
        None if depth == 0 => game.heuristic().unwrap().points(),
        None => game
            .moves()
            .map(|mv| plain_move(game, &mv, depth))
            .max()
            .unwrap(),
    }
}

fn plain_move<G: Game>(game: &G, mv: &G::Move, depth: u32) -> i32 {
    let child = after(game, mv);
    plain(&child, depth - 1) * if child.turn() == game.turn() { 1 } else { -1 }
}

#[test]
fn at_a_fixed_depth_it_equals_plain_minimax() {
    fn check<G: Game>(positions: Vec<G>, keys: Keys, depth: u32) {
        for game in positions
            .into_iter()
            .filter(|game| plain(game, depth).abs() <= Guess::MAX.points())
        {
            let mut solver =
                AlphaBeta::with_evaluator(|partial: &Partial<G>| partial.game.heuristic().unwrap());
            let report = solver.search(
                &Partial::bare(game.clone(), keys),
                &Limits::new().depth(depth),
            );
            assert_eq!(report.value.guess.unwrap().points(), plain(&game, depth));
            assert_eq!(
                plain_move(&game, &report.best_move.unwrap(), depth),
                plain(&game, depth)
            );
        }
    }
    check(
        random_positions(&Connect4::new(), 20, |board| board.stones() == 6),
        Keys::Own,
        6,
    );
    check(
        random_positions(&Othello::new(), 10, |board| board.moves().count() > 7),
        Keys::Own,
        5,
    );
    // Kalah meets one position at several depths, where a table rightly gives the deeper answer.
    check(
        random_positions(&Kalah::new(), 20, |game| game.store(game.turn()) > 4),
        Keys::None,
        6,
    );
}

#[test]
fn no_proof_rests_on_a_hash_without_leave() {
    let (mut oracle, mut solver) = (Oracle::new(), AlphaBeta::new());
    for game in tictactoe_positions() {
        let game = Partial::bare(game, Keys::BadHash);
        oracle.assert_honest(&game, &solver.search(&game, &Limits::new().depth(9)));
    }
}

#[test]
fn threads_find_the_same_value() {
    let game = Partial::bare(Connect4::new(), Keys::Own);
    let value = |threads| {
        let solver = AlphaBeta::with_evaluator(|partial: &Partial<Connect4>| {
            partial.game.heuristic().unwrap()
        });
        solver
            .threads(threads)
            .search(&game, &Limits::new().depth(11))
            .value
    };
    assert_eq!(value(3), value(1));
}

#[test]
fn playouts_give_judgement_to_a_game_without_a_heuristic() {
    let mut solver = AlphaBeta::with_evaluator(solvers::Playouts::new(2_000));
    assert_eq!(
        solver
            .search(
                &Partial::bare(Connect4::new(), Keys::None),
                &Limits::new().depth(2)
            )
            .best_move,
        Some(3)
    );
}
