use std::time::Duration;

use game_play::{Ending, GameInProgress, Stage, general};
use sample_games::{Pig, PigMove, Tapatan};
use tictactoe::TicTacToe;

use super::{CYCLE, PLACED, tapatan};

/// Version 1 of the format, which every later release must open.
const SAVED: &str = "game-in-progress 1\nstart .../.../...:x\nshape 2 9\nseed 7\nmoves a1 b1 c1\nplayed 2\n\
    clock 60000000 1000000 5000000 0 0 2000000\nresult resigned 0\nend\n";

#[test]
fn everything_but_the_seats_is_kept() {
    let secs = Duration::from_secs;
    let mut game = tapatan("").seed(7).clock(secs(60), secs(1));
    game.spend(secs(5));
    for cell in 0..3 {
        game.play((None, cell)).unwrap();
    }
    game.undo();
    game.spend(secs(2));
    game.resign(0);
    assert_eq!(game.save(), SAVED);

    let edited = [
        format!("\u{FEFF}{SAVED}"),
        SAVED.replace('\n', "\r\n"),
        SAVED.replace('\n', "\r"),
        SAVED.replace('\n', " \n\n"),
        SAVED.replace(' ', "\t"),
        SAVED.trim().into(),
    ];
    for text in edited {
        let mut loaded = tapatan(PLACED);
        loaded.load(&text).unwrap();
        assert_eq!(loaded.save(), SAVED, "{text:?}");
        assert_eq!(loaded.winner(), Some(1));
        assert_eq!(loaded.time_left(0), Some(secs(54)));
    }
}

#[test]
fn a_drawn_game_and_one_from_another_start_come_back() {
    let mut loaded = tapatan("");
    loaded
        .load(&tapatan(&format!("{PLACED} {CYCLE} {CYCLE}")).save())
        .unwrap();
    assert_eq!(loaded.stage(), Ok(Stage::Over(Ending::Repetition)));

    let start: Tapatan = PLACED.parse().unwrap();
    loaded.load(&GameInProgress::new(start).save()).unwrap();
    assert_eq!((*loaded.position(), loaded.moves().len()), (start, 0));
}

#[test]
fn the_dice_go_on_as_they_would_have() {
    let turn = |game: &mut general::GameInProgress<Pig>| {
        game.play(PigMove::Roll).unwrap();
        game.roll().unwrap()
    };
    let mut game = general::GameInProgress::new(Pig::default()).seed(9);
    turn(&mut game);
    let mut loaded = general::GameInProgress::new(Pig::default());
    loaded.load(&game.save()).unwrap();
    assert!((0..10).all(|_| turn(&mut game) == turn(&mut loaded)));

    let mut for_three = general::GameInProgress::new(Pig::new(3, 100).unwrap());
    assert!(for_three.load(&game.save()).is_err());
}

#[test]
fn bad_text_is_refused_and_changes_nothing() {
    let cut = (0..SAVED.len() - 1).map(|length| (SAVED[..length].to_owned(), ""));
    let damaged = [
        ("progress 1", "progress 2", "version 1"),
        ("b1 c1", "b1 b1", "b1"),
        ("played 2", "played 4", "no more than"),
        ("seed 7", "seed -7", "a number"),
        (" 0 0", " 0", "a time for each move"),
        ("resigned", "bored", "an ending"),
        ("resigned 0", "resigned 2", "an ending"),
        ("shape 2 9", "shape 2 7", "this game"),
        ("end\n", "end of it", "nothing after"),
        ("end\n", "end\nend", "nothing after"),
    ];
    let damaged = damaged.map(|(from, to, cause)| (SAVED.replace(from, to), cause));
    let mut game = tapatan(PLACED);
    let before = game.save();
    for (text, cause) in cut.chain(damaged) {
        let error = game.load(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
        assert_eq!(game.save(), before);
    }
    let slid = tapatan(&format!("{PLACED} c1c2")).save();
    assert!(GameInProgress::new(TicTacToe::new()).load(&slid).is_err());
}
