use solvers::game_core::{Cells, Game, Player, perft};

use super::amazons::Amazons;
use super::ataxx::Ataxx;
use super::halma::Halma;
use super::lines_of_action::LinesOfAction;
use super::morris::{self, Morris};
use super::pentago::{self, Pentago};
use super::quoridor::{self, Quoridor};
use super::yavalath::Yavalath;
use crate::games::tests::{after, check_laws};

#[test]
fn the_laws_hold() {
    check_laws(&Amazons::<6>::new());
    check_laws(&Ataxx::START);
    check_laws(&Halma::START);
    check_laws(&LinesOfAction::START);
    check_laws(&Morris::START);
    check_laws(&Pentago::START);
    check_laws(&Quoridor::START);
    check_laws(&Yavalath::START);
}

#[test]
fn perft_has_the_known_values() {
    assert_eq!(perft(&Amazons::<10>::new(), 1), 2_176);
    // From the tests of libataxx.
    assert_eq!(perft(&Ataxx::START, 5), 4_752_668);
    assert_eq!(perft(&LinesOfAction::START, 1), 36);
    assert_eq!(perft(&LinesOfAction::START, 4), 1_563_208);
    assert_eq!(perft(&Pentago::START, 1), 288);
    assert_eq!(perft(&Yavalath::START, 1), 61);
}

#[test]
fn perft_agrees_with_counting() {
    // 15 steps and 9 jumps.
    assert_eq!(perft(&Halma::START, 1), 24);
    // Each of the 16 mills, closed in any order, is followed by 2 captures in place of 19 drops.
    let drops = 24 * 23 * 22 * 21 * 20 * 19;
    assert_eq!(
        perft(&Morris::START, 6),
        drops - 16 * 6 * 21 * 20 * (19 - 2)
    );
    // 3 steps and 72 walls. 264 pairs of walls clash, and 4 walls bar a step.
    assert_eq!(perft(&Quoridor::START, 2), 75 * 75 - 264 - 4);
}

#[test]
fn a_mill_takes_a_man_that_is_in_no_mill() {
    use morris::Move::{Place, Take};
    let drops = [Place(0), Place(8), Place(1), Place(9), Place(20), Place(10)];
    let game = after(Morris::START, drops);
    assert_eq!(game.turn(), Player::Second);
    let game = after(game, [Take(20), Place(21), Place(12), Place(2)]);
    assert_eq!(Vec::from_iter(game.moves()), [Take(12)]);
}

#[test]
fn a_pawn_jumps_straight_unless_a_wall_is_behind() {
    use quoridor::Move::{Across, Down, Pawn};
    let steps = |game: &Quoridor| Vec::from_iter(game.moves().filter(|it| matches!(it, Pawn(_))));
    let facing = after(Quoridor::START, [11, 43, 19, 35, 27].map(Pawn));
    assert_eq!(steps(&facing), [19, 34, 36, 43].map(Pawn));
    let walled = after(facing, [Down(0), Across(19)]);
    assert_eq!(steps(&walled), [26, 28, 34, 36, 43].map(Pawn));
}

#[test]
fn a_wall_may_not_shut_a_pawn_in() {
    use quoridor::Move::{Across, Down};
    let game = after(Quoridor::START, [Down(2), Down(4)]);
    assert!(!game.is_legal(&Across(11)));
    assert!(game.is_legal(&Across(19)));
}

#[test]
fn a_quadrant_turns_unless_the_stone_made_five() {
    let mv = |cell, quadrant| pentago::Move {
        cell,
        quadrant,
        is_clockwise: true,
    };
    assert_eq!(after(Pentago::START, [mv(0, 0)]).cell(2, 0), 1);
    let four = after(
        Pentago::START,
        [0, 8, 1, 9, 2, 10, 3, 16].map(|cell| mv(cell, 3)),
    );
    assert_eq!(after(four, [mv(4, 0)]).winner(), Some(Player::First));
}

#[test]
fn three_lose_and_four_win() {
    let winner = |cells: &[u8]| after(Yavalath::START, cells.iter().copied()).winner();
    assert_eq!(winner(&[40, 4, 41, 6, 42]), Some(Player::Second));
    assert_eq!(winner(&[40, 4, 41, 6, 43, 8, 42]), Some(Player::First));
}
