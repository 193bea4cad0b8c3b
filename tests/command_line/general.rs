//! The programs on games with dice, and with more than two players.

use serde_json::Value;

use super::{last_line, run};

#[test]
fn solve_gives_chances_in_words_and_as_numbers() {
    let input = "to 10: 0 0 | 0 | first\nrol 5\nto 2: 0 0 | 0 | second rolls\n100 7 | 0 | first\n";
    let solved = run("solve --game pig", input);
    let rows: Vec<_> = solved.out.lines().collect();
    assert_eq!((solved.status, rows.len()), (1, 4), "{solved:?}");
    assert!(
        rows[0]
            .ends_with("the first player's chance is 70.94%, the second's 29.06%; best move roll")
    );
    assert!(rows[1].starts_with("rol 5: error"));
    // Whoever first rolls anything but a 1 wins: 6 times in 7 that is the one who begins.
    assert!(rows[2].ends_with("the second's 85.71%; it is chance's turn"));
    assert!(rows[3].ends_with("100.00%, the second's 0.00%; the game is over"));

    let solved = run(
        "solve --game pig --format json --all-moves",
        "to 2: 0 0 0 | 0 | first",
    );
    let row: Value = serde_json::from_str(&solved.out).unwrap();
    assert_eq!(
        (&row["exact"], &row["moves"][0]["move"]),
        (&true.into(), &"roll".into())
    );
    assert!((row["payoffs"][2].as_f64().unwrap() - 1.0 / 43.0).abs() < 1e-9);
}

#[test]
fn solve_says_when_a_game_is_too_big() {
    let refused = run("solve --game einstein --table-mb 1", "start");
    assert!(
        refused.status == 1 && refused.out.contains("memory cap of 1.0 MiB"),
        "{refused:?}"
    );
    let guessed = run("solve --game rolit --time 20ms", "start");
    assert!(
        guessed.out.contains("is about") && guessed.out.contains("so far"),
        "{guessed:?}"
    );
}

#[test]
fn play_seats_four_shows_each_roll_and_replays() {
    let command = "play --game pig --first mcts:nodes=50 --second random --third random \
                   --fourth expectimax:depth=3 --seed 5";
    let played = run(command, "");
    assert!(last_line(&played).ends_with("player wins"), "{played:?}");
    assert_eq!(
        played.out.matches("plays roll").count(),
        played.out.matches("Chance gives").count()
    );
    assert!(played.out.contains("expectimax (fourth) plays"));
    assert_eq!(run(command, ""), played);

    let (_, moves) = played.out.split_once("Moves: ").unwrap();
    let (moves, _) = moves.split_once("Result").unwrap();
    let solved = run("solve --game pig --players 4", moves.replace('\n', " "));
    assert!(solved.out.contains("the game is over"), "{solved:?}");
}

#[test]
fn an_undo_brings_the_same_die_and_a_human_cannot_pick_one() {
    let command = "play --game pig --second human --position to~10:~0~0~|~0~|~first --seed 1";
    let played = run(command, "6\nhint\nroll\nundo\nroll\n");
    let rolls: Vec<_> = played
        .out
        .lines()
        .filter(|line| line.starts_with("Chance"))
        .collect();
    assert!(rolls.len() == 2 && rolls[0] == rolls[1], "{played:?}");
    assert!(played.err.contains("Try again") && played.out.contains("roll  70.94%  <- best"));
}

#[test]
fn arena_rotates_the_seats_and_gives_an_interval() {
    let played = run(
        "arena mcts:nodes=100 random --game rolit --games 20 --format json --seed 1",
        "",
    );
    let report: Value = serde_json::from_str(&played.out).unwrap();
    assert_eq!(report["games"], 21);
    assert!(
        report["payoff_intervals"][0][0].as_f64().unwrap() > 1.0 / 3.0,
        "{report}"
    );
}

#[test]
fn what_does_not_apply_is_refused() {
    for (command, cause) in [
        (
            "play --game pig --players 5",
            "not for 5 players, but for 2, 3, 4",
        ),
        (
            "play --game rolit --players 3 --fourth random",
            "no fourth player",
        ),
        ("play --third random", "not for 3 players, but for 2"),
        ("vs_minimax --third random", "no third player"),
        (
            "play --game pig --second minimax",
            "human, random, auto, expectimax, mcts",
        ),
        ("play --second expectimax", "the players are"),
        (
            "play --game pig --second mcts:playouts=2",
            "no option \"playouts\"",
        ),
        ("solve --game pig --check", "--check is only for"),
        ("solve --game pig --format pons", "no room for chances"),
        ("solve --game pig --threads 2", "one thread"),
        ("train unused.model --game pig", "only for a `Game`"),
    ] {
        let refused = run(command, "");
        assert!(
            refused.status == 2 && refused.err.contains(cause),
            "{command}: {refused:?}"
        );
    }
}
