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
