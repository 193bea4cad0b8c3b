//! What all the programs share: flags, limits and exit statuses.

use crate::run;

#[test]
fn bad_usage_is_status_2_and_bad_data_status_1() {
    for (command, status, message) in [
        (
            "play --game chess",
            2,
            "the games are connect4, tictactoe, nim, kalah, othello",
        ),
        ("solve --size 3x3", 2, "9x7"),
        ("play --first mcts:iterations=5", 2, "mcts has no option"),
        ("play --first mcts:time=5", 2, "with its unit"),
        ("play --game kalah --zero-based", 2, "no --zero-based"),
        (
            "play --first level-9",
            2,
            "mcts, ugi, uci, level-1 to level-8",
        ),
        ("play --first level-1:threads=2", 2, "has no option"),
        ("play --first mcts:evaluator=mine", 2, "no evaluators"),
        ("arena random random --clock 5+3", 2, "as in 10s+0.1s"),
        ("arena human random", 2, "a human cannot"),
        ("play --position 448", 1, "column 3: there is no column 8"),
        ("solve missing.txt", 1, "missing.txt"),
        ("solve --book Cargo.toml", 1, "not an opening book"),
        ("solve --table-mb 9999999999999", 1, "cannot allocate"),
    ] {
        let run = run(command, "");
        assert!(
            run.status == status && run.err.contains(message),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn a_huge_time_is_a_limit_or_an_error() {
    let most = u64::MAX;
    for time in [format!("{most}s~1000ms"), format!("{most}.999999999s")] {
        let solved = run(&format!("solve --format pons --time {time}"), "4455\n");
        assert_eq!(solved.out, "4455 18\n", "{solved:?}");
        for search in ["minimax", "monte-carlo", "alpha-beta", "mcts"] {
            let player = format!("{search}:time={time},nodes=100");
            let played = run(&format!("arena {player} random --game nim --games 2"), "");
            assert_eq!((played.status, &*played.err), (0, ""), "{player}");
        }
    }
    let refused = run(&format!("solve --time {most}years"), "");
    assert!(
        refused.status == 2 && refused.err.contains("too long"),
        "{refused:?}"
    );
}

#[test]
fn the_default_clock_is_mentioned_once_if_it_ends_a_search() {
    let warnings = |command: &str, input: &str| {
        let run = run(command, input);
        assert_eq!(run.status, 0, "{run:?}");
        run.err.matches("Give it nodes=N").count()
    };
    // No machine gets through the default number of simulations with this many playouts in each.
    let slow = "mcts:playouts=100000";
    assert_eq!(warnings(&format!("play --second {slow}"), "4\n4\n"), 1);
    assert_eq!(
        warnings(&format!("play --second {slow},time=1ms"), "4\n"),
        0
    );
    assert_eq!(warnings(&format!("play --second {slow},nodes=2"), "4\n"), 0);

    let arena = "arena --game kalah --games 2";
    assert_eq!(
        warnings(&format!("{arena} mcts:time=1ms mcts:nodes=10"), ""),
        0
    );
    // A search one ply deep proves too little to end before the clock does.
    let slow = "mcts:playouts=10000,depth=1";
    let arena = "arena --game tictactoe --games 1 --opening-plies 4 --seed 1";
    assert_eq!(warnings(&format!("{arena} {slow} random"), ""), 1);
}

#[test]
fn flags_take_every_usual_form() {
    let solved = run("solve --format=pons --game=tictactoe -", "start\n");
    assert_eq!(solved.out, "start 0\n");
    let played = run("arena random random --games 2 --sprt -5,5", "");
    assert!(played.out.contains("SPRT"), "{played:?}");
    for command in [
        "vs_monte_carlo -h",
        "play --help",
        "book build -h",
        "book help verify",
    ] {
        let help = run(command, "");
        assert!(help.status == 0 && help.out.contains("Usage: "), "{help:?}");
    }
}
