use std::time::Duration;

use game_core::general::{AsGeneral, GeneralGame};
use game_core::{Game, Key, Notation, PlayError, Player};
use game_play::{Ending, GameInProgress, Stage, general};
use sample_games::{Kalah, Pig, PigMove, Tapatan};
use solvers::{Exact, Limits, Random};
use tictactoe::TicTacToe;

use super::{CYCLE, PLACED, Scripted, tapatan};

#[test]
fn the_third_occurrence_of_a_position_is_a_draw() {
    let mut game = tapatan(PLACED);
    let slides: Vec<_> = CYCLE.split(' ').cycle().take(8).collect();
    for (count, text) in slides.iter().enumerate() {
        assert_eq!(game.stage(), Ok(Stage::Move(count % 2)));
        let mv = game.position().parse_move(text).unwrap();
        assert_eq!(game.draws_by_repetition(&mv), count == 7);
        game.play(mv).unwrap();
    }
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::Repetition)));
    assert_eq!((game.payoffs(), game.winner()), (Some(vec![0.5; 2]), None));
    let mv = game.position().moves().next().unwrap();
    assert_eq!(game.play(mv), Err(PlayError::GameOver));

    assert!(game.undo());
    assert_eq!(game.stage(), Ok(Stage::Move(1)));
    assert!(game.redo());
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::Repetition)));

    let mut general = general::GameInProgress::new(AsGeneral(Tapatan::new()));
    general.replay(PLACED.split(' ').chain(slides)).unwrap();
    assert_eq!(general.stage(), Ok(Stage::Over(Ending::Repetition)));
}

#[test]
fn perfect_play_from_a_drawn_position_ends() {
    let mut game = tapatan("a1");
    game.seat(0, Exact::new(), Limits::new());
    game.seat(1, Exact::new(), Limits::new());
    while game.play_ai().unwrap().is_some() {}
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::Repetition)));
}

#[test]
fn a_record_that_goes_on_past_a_repetition_opens_whole() {
    let mut game = tapatan(&format!("{PLACED} {CYCLE} {CYCLE} {CYCLE} c1b2"));
    assert_eq!((game.moves().len(), game.stage()), (19, Ok(Stage::Move(1))));
    game.go_to(13);
    let mv = game.position().parse_move("a3a2").unwrap();
    assert!(!game.draws_by_repetition(&mv));
    game.play(mv).unwrap();
    assert_eq!(game.stage(), Ok(Stage::Move(0)));
}

#[test]
fn a_game_with_chance_may_repeat() {
    let mut game = general::GameInProgress::new(Pig::default());
    for _ in 0..10 {
        game.play(PigMove::Hold).unwrap();
    }
    assert_eq!(game.position().key(), Pig::default().key());
    assert_eq!(game.stage(), Ok(Stage::Move(0)));
}

/// Tic-tac-toe whose positions all have one hash.
#[derive(Clone)]
struct Colliding(TicTacToe);

impl Game for Colliding {
    type Move = <TicTacToe as Game>::Move;
    type Undo = <TicTacToe as Game>::Undo;

    fn turn(&self) -> Player {
        self.0.turn()
    }
    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.moves()
    }
    fn play(&mut self, mv: Self::Move) -> Self::Undo {
        self.0.play(mv)
    }
    fn unplay(&mut self, undo: Self::Undo) {
        self.0.unplay(undo);
    }
    fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
    fn key(&self) -> Option<Key> {
        Some(Key::hash(0))
    }
}

#[test]
fn colliding_hashes_are_no_repetition() {
    let mut game = GameInProgress::new(Colliding(TicTacToe::new()));
    game.seat(0, Random::new(), Limits::new());
    game.seat(1, Random::new(), Limits::new());
    while game.play_ai().unwrap().is_some() {}
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::Rules)));
}

#[test]
fn an_ai_is_told_the_history_and_its_clock() {
    let secs = Duration::from_secs;
    let mut game = tapatan("").clock(secs(100), secs(1));
    let mut keys = Vec::new();
    for (text, spent) in [("a1", 30), ("b1", 5), ("c1", 10), ("a2", 5), ("b3", 20)] {
        keys.extend(game.position().key());
        game.spend(secs(spent));
        game.play(game.position().parse_move(text).unwrap())
            .unwrap();
    }
    game.go_to(4);
    let ai = Scripted(move |game: &Tapatan, history: &[Key], limits: &Limits| {
        assert_eq!(history, &keys[..4]);
        assert_eq!(limits.game_clock(), Some((secs(62), secs(1))));
        game.moves().next()
    });
    game.seat(0, ai, Limits::new());
    assert!(game.play_ai().unwrap().is_some());
    assert_eq!(game.moves().len(), 5);
}

#[test]
fn a_late_player_loses_and_an_undo_gives_the_turn_back() {
    let secs = Duration::from_secs;
    let mut game = tapatan("a1").clock(secs(10), secs(0));
    game.spend(secs(10));
    assert_eq!(game.stage(), Ok(Stage::Move(1)));
    game.spend(secs(1));
    assert_eq!(game.stage(), Ok(Stage::Over(Ending::OutOfTime)));
    assert_eq!((game.winner(), game.time_left(1)), (Some(0), Some(secs(0))));
    assert!(game.undo());
    assert_eq!((game.moves().len(), game.time_left(1)), (1, Some(secs(10))));
}

#[test]
fn an_illegal_move_forfeits() {
    for mv in [None, Some((0, 0))] {
        let mut game = GameInProgress::new(TicTacToe::new());
        let ai = Scripted(move |_: &TicTacToe, _: &[Key], _: &Limits| mv);
        game.seat(1, ai, Limits::new());
        game.play((0, 0)).unwrap();
        game.play_ai().unwrap();
        assert!(matches!(game.stage(), Ok(Stage::Over(Ending::Forfeit(_)))));
        assert_eq!((game.winner(), game.moves().len()), (Some(0), 1));
    }
}

#[test]
fn undo_and_redo_stop_at_the_humans_turns() {
    // Each side's first move earns another.
    let mut game = GameInProgress::new(Kalah::new());
    game.replay(["3", "6", "2", "1"]).unwrap();
    let movers = game.history().map(|(position, _)| position.turn().index());
    assert!(movers.eq([0, 0, 1, 1]));
    game.seat(1, Random::new(), Limits::new());
    let mut stops = Vec::new();
    while game.undo() {
        stops.push(game.moves().len());
    }
    while game.redo() {
        stops.push(game.moves().len());
    }
    assert_eq!(stops, [1, 0, 1, 4]);

    // The same move keeps what was undone, and another does not.
    for (text, can_redo) in [("3", true), ("1", false)] {
        game.go_to(0);
        game.play(game.position().parse_move(text).unwrap())
            .unwrap();
        assert_eq!(game.redo(), can_redo);
    }
}

#[test]
fn an_undo_brings_no_better_luck() {
    let rolls = |seed| {
        let mut game = general::GameInProgress::new(Pig::default()).seed(seed);
        let mut roll = |first| {
            game.go_to(0);
            game.play(first).unwrap();
            if first == PigMove::Hold {
                game.play(PigMove::Roll).unwrap();
            }
            game.roll().unwrap().unwrap()
        };
        [roll(PigMove::Roll), roll(PigMove::Hold)]
    };
    let all: Vec<_> = (0..20).map(rolls).collect();
    assert!(all.iter().all(|[one, other]| one == other));
    assert!(all.iter().any(|it| *it != all[0]));
}
