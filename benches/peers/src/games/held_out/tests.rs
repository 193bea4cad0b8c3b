use solvers::game_core::{Game, Player, perft};

use super::connect6::Connect6;
use super::draughts::Draughts;
use super::oware::Oware;
use super::santorini::Santorini;
use crate::games::tests::{after, check_laws};

#[test]
fn the_laws_hold() {
    check_laws(&Connect6::START);
    check_laws(&Draughts::new());
    check_laws(&Oware::START);
    check_laws(&Santorini::START);
}

#[test]
fn perft_has_the_known_values() {
    assert_eq!(perft(&Draughts::new(), 8), 845_931);
    assert_eq!(perft(&Oware::START, 7), 139_157);
}

#[test]
fn each_worker_has_forty_first_moves() {
    assert_eq!(perft(&Santorini::START, 1), 80);
}

#[test]
fn six_win_and_five_do_not() {
    let five = after(Connect6::START, [12, 0, 1, 24, 36, 2, 3, 48, 60, 4, 6]);
    assert_eq!(five.winner(), None);
    assert_eq!(after(five, [72]).winner(), Some(Player::First));
}
