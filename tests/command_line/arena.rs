//! `arena` and its records.

use serde_json::Value;

use crate::{last_line, run};

#[test]
fn arena_records_are_positions_for_play() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("games.txt");
    let players = "alpha-beta:depth=4 random";
    let flags = "--game othello --games 6 --seed 1 --format json";
    let output = run(
        &format!("arena {players} {flags} --records {}", records.display()),
        "",
    );
    let report: Value = serde_json::from_str(&output.out).unwrap();
    assert_eq!(
        [
            &report["wins"],
            &report["draws"],
            &report["losses"],
            &report["distinct_games"]
        ],
        [6, 0, 0, 6]
    );
    let games = std::fs::read_to_string(records).unwrap();
    for (game, winner) in games.lines().zip(["first", "second"]) {
        assert!(
            last_line(&run(
                &format!("play --game othello --position {}", game.replace(' ', "~")),
                ""
            ))
            .contains(winner)
        );
    }
}

#[test]
fn a_killed_match_keeps_its_games_after_a_line_without_an_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    std::fs::write(&path, "4455").unwrap();
    let mut child = crate::start(&format!(
        "arena mcts:nodes=500 random --games 999999999 --records {}",
        path.display()
    ));
    while std::fs::read_to_string(&path).unwrap().lines().count() < 4 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let solved = run(&format!("solve {}", path.display()), "");
    let mut rows = solved.out.lines();
    assert!(
        rows.next()
            .unwrap()
            .starts_with("4455: the first player wins")
    );
    assert!(
        rows.all(|row| row.ends_with("the game is over")),
        "{solved:?}"
    );
}

#[test]
fn records_ruin_no_other_file_and_complete_no_torn_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let [model, book, journal, torn] = ["model", "book", "book.journal", "torn"].map(path);
    let game = "--game tictactoe";
    run(
        &format!("train {model} {game} --games 1 --opponent none"),
        "",
    );
    run(&format!("book build {book} {game} --plies 0"), "");
    std::fs::write(&torn, "a1 a2 b1 b2 c1\na1 a2 b").unwrap();
    for (file, cause) in [
        (model, "ruin"),
        (book, "ruin"),
        (journal, "ruin"),
        (torn, "cut short"),
    ] {
        let before = std::fs::read(&file).unwrap();
        let refused = run(&format!("arena random random {game} --records {file}"), "");
        assert!(
            refused.status == 1 && refused.err.contains(cause),
            "{refused:?}"
        );
        assert_eq!(std::fs::read(&file).unwrap(), before);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_does_not_fit_the_disk_leaves_no_part_of_itself() {
    let folder = tempfile::tempdir().unwrap();
    let arena = "arena random random --seed 1 --games 9999 --records games";
    let output = crate::limited("-f 1", arena).current_dir(&folder).output();
    assert_eq!(output.unwrap().status.code(), Some(1));
    let games = std::fs::read_to_string(folder.path().join("games")).unwrap();
    assert!(games.ends_with('\n'));
    let solved = run("solve", games).out;
    assert!(solved.lines().all(|row| row.ends_with("the game is over")));
}
