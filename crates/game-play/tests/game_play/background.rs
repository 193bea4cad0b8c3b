use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use game_core::{Game, Key};
use game_play::{Ending, GameInProgress, Stage};
use solvers::{Exact, Limits};
use tictactoe::TicTacToe;

use super::Scripted;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(1));
    }
}

/// The second seat thinks until it is stopped, and then sends the length of its history.
fn against_slow_ai() -> (GameInProgress<TicTacToe>, Receiver<usize>) {
    let (sender, stopped) = mpsc::channel();
    let ai = Scripted(move |game: &TicTacToe, history: &[Key], limits: &Limits| {
        until(|| limits.is_stopped());
        let _ = sender.send(history.len());
        game.moves().next()
    });
    let mut game = GameInProgress::new(TicTacToe::new());
    game.seat(1, ai, Limits::new());
    (game, stopped)
}

#[test]
fn polling_never_waits_and_a_hurried_ai_moves() {
    let (mut game, _stopped) = against_slow_ai();
    game.play((1, 1)).unwrap();
    until(|| game.poll().unwrap().is_none() && game.progress().is_some());
    assert_eq!(game.stage(), Ok(Stage::Move(1)));
    game.move_now();
    until(|| game.poll().unwrap().is_some());
    assert_eq!(game.moves(), [(1, 1), (0, 0)]);
    assert_eq!(game.progress(), None);
}

#[test]
fn a_cancelled_search_stops_and_its_move_is_never_played() {
    let cancels: [fn(&mut GameInProgress<TicTacToe>); 4] = [
        |game| game.cancel(),
        |game| assert!(game.undo()),
        |game| game.seat_human(1),
        |game| *game = GameInProgress::new(TicTacToe::new()),
    ];
    for cancel in cancels {
        let (mut game, stopped) = against_slow_ai();
        game.play((1, 1)).unwrap();
        game.poll().unwrap();
        cancel(&mut game);
        assert_eq!(stopped.recv_timeout(PATIENCE), Ok(1));
        assert!((0..10).all(|_| game.poll() == Ok(None)));
        assert!(game.moves().len() <= 1);
    }
}

#[test]
fn the_clock_runs_during_a_search_and_a_human_may_resign_then() {
    let (game, _stopped) = against_slow_ai();
    let mut game = game.clock(PATIENCE, Duration::ZERO);
    game.play((1, 1)).unwrap();
    game.spend(2 * PATIENCE);
    game.poll().unwrap();
    until(|| game.time_left(1) < Some(PATIENCE));
    game.resign(0);
    assert!(game.time_left(1) < Some(PATIENCE));
    assert_eq!(
        (game.winner(), game.time_left(0)),
        (Some(1), Some(PATIENCE))
    );

    let (game, stopped) = against_slow_ai();
    let mut game = game.clock(Duration::from_millis(5), Duration::ZERO);
    game.play((1, 1)).unwrap();
    until(|| game.poll().is_ok() && stopped.try_recv().is_ok());
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::OutOfTime)));
}

#[test]
fn pondering_searches_on_the_humans_turn_and_plays_nothing() {
    let (game, stopped) = against_slow_ai();
    let mut game = game.ponder();
    game.poll().unwrap();
    game.move_now();
    assert_eq!((game.poll(), game.progress()), (Ok(None), None));
    game.play((1, 1)).unwrap();
    assert_eq!(stopped.recv_timeout(PATIENCE), Ok(0));
    assert_eq!(game.moves(), [(1, 1)]);

    // This comes before the search has begun.
    game.move_now();
    until(|| game.poll().unwrap().is_some());
}

#[test]
fn a_game_can_be_played_out_on_any_thread() {
    let mut game = GameInProgress::new(TicTacToe::new()).ponder();
    game.seat(0, Exact::new(), Limits::new());
    game.seat(1, Exact::new(), Limits::new());
    let played = thread::spawn(move || {
        until(|| game.poll().is_ok() && game.payoffs().is_some());
        game.payoffs()
    });
    assert_eq!(played.join().unwrap(), Some(vec![0.5; 2]));
}
