//! The examples, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The folder of the examples, which cargo has just brought up to date.
///
/// `cargo test --test command_line` builds no examples by itself. Plain `cargo test` has built
/// them in the same way already, so nothing is compiled twice.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    // This test is TARGET/PROFILE/deps/NAME, and the test profile's folder is called `debug`.
    let this_test = std::env::current_exe().unwrap();
    let folder = this_test.ancestors().nth(2).unwrap();
    let profile = match folder.file_name().unwrap().to_str().unwrap() {
        "debug" => "test",
        other => other,
    };
    let build = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--examples", "--profile", profile, "--target-dir"])
        .arg(folder.parent().unwrap())
        .output()
        .unwrap();
    assert!(
        build.status.success(),
        "{}",
        String::from_utf8_lossy(&build.stderr)
    );
    folder.join("examples")
});

fn command(command_line: &str) -> Command {
    let mut words = command_line.split(' ').map(|word| word.replace('~', " "));
    let mut command = Command::new(EXAMPLES.join(words.next().unwrap()));
    command
        .args(words)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn start(command_line: &str) -> Child {
    command(command_line).spawn().unwrap()
}

/// Runs an example. In `command_line`, `~` is a space within an argument.
fn run(command_line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = start(command_line);
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn last_line(run: &Run) -> &str {
    run.out.lines().last().unwrap()
}

#[test]
fn games_end_with_their_result_and_replay_from_their_seed() {
    assert_eq!(
        last_line(&run("vs_minimax --first minimax", "")),
        "Result: draw"
    );
    assert_eq!(
        last_line(&run("play --first minimax --second mcts:nodes=2000", "")),
        "Result: the first player wins"
    );
    for game in [
        "tictactoe",
        "connect4 --size 9x7",
        "nim",
        "kalah",
        "othello --size 6x6",
        "hex",
        "breakthrough",
    ] {
        let command = format!(
            "play --game {game} --first monte-carlo:iterations=20,threads=2 --second random"
        );
        let first = run(&command, "");
        let seed = first
            .out
            .lines()
            .next()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap();
        assert!(last_line(&first).starts_with("Result: ") && !first.out.contains('\x1b'));
        assert_eq!(run(&format!("{command} --seed {seed}"), ""), first);
    }
}

#[test]
fn junk_and_the_end_of_input_change_nothing() {
    let run = run("vs_minimax", b"undo\nzz\n\xff\n\nb2\nb2\nd9\n");
    assert_eq!(
        (run.status, last_line(&run)),
        (0, "Game left unfinished. Moves: b2 a1")
    );
    for reason in [
        "no move of yours",
        "expected a cell",
        "cell b2 is taken",
        "there is no cell d9",
    ] {
        assert!(run.err.contains(reason), "{run:?}");
    }
}

#[test]
fn undo_returns_to_the_humans_turn_even_after_a_win() {
    assert_eq!(
        last_line(&run("vs_minimax", "b2\nundo\na1\n")),
        "Game left unfinished. Moves: a1 b2"
    );
    let run = run(
        "vs_minimax --second human",
        "a1\na2\nb1\nb2\nc1\nundo\nc3\nc2\n",
    );
    assert_eq!(last_line(&run), "Result: the second player wins");
    assert!(
        run.out.contains("[X][X][X]")
            && run
                .out
                .contains("Move 5: the first player's c3 threw away a win"),
        "{}",
        run.out
    );
}

#[test]
fn a_clock_is_shown_and_whoever_oversteps_it_loses() {
    let game = run("vs_minimax --clock 10m+1h", "b2\nundo\n");
    let clocks: Vec<_> = game
        .out
        .lines()
        .filter_map(|line| line.strip_prefix("Clock: "))
        .collect();
    assert_eq!(clocks[0], "X 10:00.0, O 10:00.0");
    assert!(clocks[1].starts_with("X 69:"), "{clocks:?}");
    assert_eq!(clocks[3], clocks[0], "undo gives the time back");

    let late = run("vs_minimax --clock 1ns", "b2\nundo\nb2\n");
    assert_eq!(late.out.matches("first player ran out of time").count(), 2);
    assert_eq!(last_line(&late), "Result: the second player wins");

    let flags = "--opening-plies 0 --games 4 --clock 1ns --format json";
    let report = run(&format!("arena mcts alpha-beta {flags}"), "");
    assert!(
        report.out.contains(r#""losses_on_time":[2,2]"#),
        "{report:?}"
    );
    assert_eq!(report.err, "");
}

#[test]
fn levels_and_seeded_perfect_play_vary_and_replay() {
    for players in [
        "--first level-2 --second level-3 --seed ",
        "--game tictactoe --second minimax --seed 0 --first minimax:seed=",
    ] {
        let moves = |seed| {
            let game = run(&format!("play {players}{seed}"), "");
            game.out.split_once("Moves: ").unwrap().1.to_owned()
        };
        let first = moves(0);
        assert_eq!(moves(0), first);
        assert!((1..5).any(|seed| moves(seed) != first), "{players}");
    }
}

#[test]
fn hints_give_true_results_and_can_stay_on() {
    let run_with_hints = run("play --second human", "hint on\n4\nhint off\n4\n");
    assert!(
        run_with_hints.out.contains("3  draw")
            && run_with_hints.out.contains("4  wins in 41  <- best")
    );
    assert_eq!(run_with_hints.out.matches("Hint for").count(), 2);
    assert!(
        run("play --game othello", "hint\n")
            .out
            .contains("unproven")
    );
}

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
        ("play --first level-9", 2, "mcts, level-1 to level-8"),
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
fn solve_speaks_each_format() {
    assert_eq!(
        run("solve", "4455\n").out,
        "4455: the first player wins in 3 plies; best move 3\n"
    );
    assert_eq!(
        run(
            "solve --format pons",
            "start\n4 4 5 5\n226744515337 7\n1212121\n"
        )
        .out,
        "start 1\n4,4,5,5 18\n226744515337 7\n1212121 -18\n"
    );
    assert_eq!(
        run(
            "solve --format pons --outcome --zero-based --no-book",
            "3344\n"
        )
        .out,
        "3344 1\n"
    );
    assert_eq!(
        run("solve --format pons --all-moves", "start\n").out,
        "start -2 -1 0 1 0 -1 -2\n"
    );
    let json: Value = serde_json::from_str(
        &run(
            "solve --format json --line --game nim",
            "misere 1 2 | second\n",
        )
        .out,
    )
    .unwrap();
    assert_eq!(
        (&json["outcome"], &json["best_line"]),
        (&"second".into(), &serde_json::json!(["2-2", "1-1"]))
    );
    assert_eq!(
        run("solve --size 9x7 --time 0s --format pons", "start\n").out,
        "start ?\n"
    );
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let clean = "4455 18\n475772722323 4\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for saved in [
        "\u{FEFF}4455 18\r\n\r\n# hard\r\n  475772722323   4  # note".into(),
        "4455\t18\r475772722323\t+4\r".into(),
        "My test set\nMoves;Score\n\"4455\";\"18\";\n;;\n475772722323;4.0\n".into(),
        utf16(&format!("\u{FEFF}{clean}"), u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ] {
        let run = run("solve --check --format pons", &saved);
        assert_eq!((run.status, &*run.out), (0, clean), "{saved:?}");
    }
    let uci = format!(
        "{}x,o,b,b,b,b,x,o,b,b,b,b{},win\n",
        "b,".repeat(18),
        ",b".repeat(12)
    );
    let grid = ".......\n.......\n.......\n.......\n...oo..\n...xx.. 18\n";
    assert_eq!(
        run("solve --check", uci + grid + "d d e e 18\n\"4,4,5,5\",18\n").err,
        "All 4 positions match.\n"
    );
}

#[test]
fn doubt_is_settled_by_the_file_or_named() {
    assert_eq!(
        run("solve --format pons", "4 1\n4455 18\n").out,
        "4 -1\n4455 18\n"
    );
    assert_eq!(
        run("solve --format pons", "4 1\n4 4 5 5\n").out,
        "4,1 4\n4,4,5,5 18\n"
    );
    assert_eq!(
        run("solve --format pons --scores no", "4 1\n").out,
        "4,1 4\n"
    );
    assert!(run("solve", "4 1\n").err.contains("--scores"));
    assert!(run("solve", "3301\n").err.contains("--zero-based"));
    assert!(
        run("solve", "score,moves\n1,44\n")
            .err
            .contains("first column")
    );
}

#[test]
fn the_empty_boards_score_is_not_taken_for_a_move() {
    for input in [" 1\n4455 18\n", "moves,score\n\"\",1\n4455,18\n"] {
        assert_eq!(
            run("solve --format pons --check", input).out,
            "start 1\n4455 18\n"
        );
        let in_doubt = run("solve", input);
        assert!(
            in_doubt.status == 1 && in_doubt.err.contains("empty board"),
            "{in_doubt:?}"
        );
    }
    assert_eq!(
        run("solve --format pons", " 1\n4455\n").out,
        "1 2\n4455 18\n"
    );
}

#[test]
fn a_bad_line_keeps_its_row() {
    let input = format!(
        "44\x1b5\n4455\n{}\n#N/A,1\n1111111\n4455\n",
        "4".repeat(100_000)
    );
    let run = run("solve --format pons", input);
    let scores: Vec<_> = run
        .out
        .lines()
        .map(|row| row.split_once(' ').unwrap().1)
        .collect();
    assert_eq!(
        (run.status, scores),
        (1, vec!["error", "18", "error", "error", "error", "18"])
    );
    assert!(
        run.err.contains("line 5, column 7: column 1 is full")
            && run.err.contains("longer than 4096"),
        "{}",
        run.err
    );
    assert!(!(run.out + &run.err).contains('\x1b'));
}

#[test]
fn a_wrong_or_missing_score_fails_the_check() {
    for input in ["4455 17\n", "4455 draw\n", "4455\n", ""] {
        assert_eq!(run("solve --check", input).status, 1, "{input}");
    }
}

#[test]
fn rows_stream_and_a_closed_pipe_is_quiet() {
    let mut child = start("solve --format pons");
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut row = String::new();
    input.write_all(b"4455\n").unwrap();
    output.read_line(&mut row).unwrap();
    drop(output);
    input.write_all(b"4455\n").unwrap();
    drop(input);
    let end = child.wait_with_output().unwrap();
    assert_eq!(
        (&*row, end.status.code(), end.stderr),
        ("4455 18\n", Some(0), vec![])
    );
}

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
fn a_book_is_built_verified_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("5x4.book").display().to_string();
    assert_eq!(
        run(&format!("book build {book} --size 5x4 --plies 3"), "").status,
        0
    );
    assert!(
        run(&format!("book verify {book} --size 5x4"), "")
            .out
            .contains("agree")
    );
    assert!(
        run(
            &format!("solve --size 5x4 --book {book} --format json"),
            "33\n"
        )
        .out
        .contains(r#""nodes":1,"#)
    );
    assert!(
        run(&format!("solve --book {book}"), "")
            .err
            .contains("connect4 5x4")
    );
}

#[test]
fn the_plain_game_loop_survives_junk_and_the_end_of_input() {
    let unfinished = run("game_loop", b"zz\n\xff\n\nb2\r\nb2\n");
    assert_eq!(
        (unfinished.status, last_line(&unfinished)),
        (0, "Game left unfinished.")
    );
    assert_eq!(unfinished.out.matches("Try again").count(), 4);
    assert_eq!(unfinished.out.matches("The solver plays").count(), 1);

    // Taking the first free cell each time loses to perfect play.
    let lost = run("game_loop", "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n");
    assert_eq!(last_line(&lost), "Result: the second player wins");
}

#[test]
fn a_known_result_is_given_without_a_move_that_fails_to_achieve_it() {
    // The book has this position's score, but only a long search finds that 3 alone wins.
    let solve = |flags: &str| run(&format!("solve --time 0s {flags}"), "232222123 1\n");
    assert_eq!(
        solve("--line").out,
        "232222123: the second player wins in 33 plies; no best move was found in time\n"
    );
    let checked = solve("--check --outcome --format pons");
    assert_eq!((checked.status, &*checked.out), (0, "232222123 1\n"));
    let json: Value = serde_json::from_str(&solve("--format json --line").out).unwrap();
    assert_eq!(json["outcome"], "second");
    assert_eq!(json["plies"], 33);
    assert_eq!(json["best_move"], Value::Null);
    assert_eq!(json["best_line"], serde_json::json!([]));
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
        run.err
            .matches("seed may not replay. Give it nodes=N")
            .count()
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

#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn ctrl_c_stops_a_books_build() {
    use std::os::unix::process::CommandExt;

    let folder = tempfile::tempdir().unwrap();
    let mut build = command("book build 7x6.book --plies 1 --threads 1");
    // A shell's background job inherits an ignored SIGINT, which the program would respect.
    let heed_ctrl_c = || {
        // SAFETY: the default action is always a valid one.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { build.pre_exec(heed_ctrl_c) };
    let mut child = build.current_dir(&folder).spawn().unwrap();

    // The journal appears once the work has begun.
    while !folder.path().join("7x6.book.journal").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // SAFETY: `kill` has no preconditions, and the child has not been reaped.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    let end = child.wait_with_output().unwrap();
    assert_eq!(end.status.code(), Some(1));
    assert!(
        String::from_utf8(end.stderr)
            .unwrap()
            .contains("run it again to resume")
    );
}

/// Lines of junk, of near misses for lists of moves and for grids, and of headers.
const LINES: &str =
    "(\\PC{0,12}\n|[0-5a-d ,;\"#\t.é−-]{0,12}\r?\n|[xo.:/ ]{3,6}\n|moves,score\n){0,30}";

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::with_cases(150)
    })]

    #[test]
    fn no_input_makes_solve_panic(text in LINES, bytes: Vec<u8>) {
        for input in [text.into_bytes(), bytes] {
            let run = run("solve --size 4x4 --format json", input);
            let is_json = |row| serde_json::from_str::<Value>(row).is_ok();
            prop_assert!(run.status <= 1 && run.out.lines().all(is_json), "{run:?}");
        }
    }
}
