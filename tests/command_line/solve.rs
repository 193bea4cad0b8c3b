//! `solve`: its inputs, its formats and its checks.

use std::io::{BufRead, BufReader, Write};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::{run, start};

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
        utf16(&format!("\u{FEFF}{clean}"), u16::to_be_bytes),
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
            && run.err.contains("longer than 65536"),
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
fn the_best_few_moves_come_in_order_with_their_lines() {
    let solve = |flags: &str| {
        run(
            &format!("solve --game nim --best 2 {flags}"),
            "1 2 | first\n",
        )
        .out
    };
    let text = solve("--format text");
    assert!(
        text.contains("; #1 wins in 3: 2-1 ") && text.contains("; #2 loses in 2: "),
        "{text}"
    );
    let json: Value = serde_json::from_str(&solve("--format json")).unwrap();
    assert_eq!(json["best_moves"][0]["moves"][0], "2-1");
    assert_eq!(json["best_moves"][1]["outcome"], "second");
}

#[test]
fn margins_are_printed_and_checked() {
    let solve = |flags, input| {
        run(
            &format!("solve --game othello --size 4x4 --margin{flags}"),
            input,
        )
    };
    let text = solve("", "start").out;
    assert!(
        text.starts_with("start: the second player wins by 10; best move"),
        "{text}"
    );
    assert_eq!(
        solve(" --format pons", "start\nb1").out,
        "start -10\nb1 10\n"
    );
    assert_eq!(
        solve(" --format pons --all-moves", "start").out,
        "start -10 -10 -10 -10\n"
    );
    assert_eq!(solve(" --check", "b1 10").status, 0);
    let wrong = solve(" --check", "b1 8");
    assert!(
        wrong.status == 1 && wrong.err.contains("the margin is 10"),
        "{wrong:?}"
    );
    assert_eq!(solve(" --outcome", "start").status, 2);
    assert!(run("solve --margin", "4455").err.contains("no margins"));
}

/// A line of junk, a near miss for a list of moves or for a grid, or a header.
fn odd_line(rng: &mut Pcg64Mcg) -> String {
    let symbols: Vec<char> = match rng.random_range(0..4) {
        0 => (0..12)
            .map(|_| rng.random::<char>())
            .chain(' '..='~')
            .collect(),
        1 => "012345abcd ,;\"#\t.é−-\r".chars().collect(),
        2 => "xo.:/ ".chars().collect(),
        _ => return "moves,score\n".into(),
    };
    let length = rng.random_range(0..=12);
    let line = (0..length).map(|_| symbols[rng.random_range(0..symbols.len())]);
    line.chain(['\n']).collect()
}

#[test]
fn no_input_makes_solve_panic() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for size in 0..150 {
        let text: String = (0..size % 30).map(|_| odd_line(&mut rng)).collect();
        for input in [text.into_bytes(), (0..size).map(|_| rng.random()).collect()] {
            let run = run("solve --size 4x4 --format json", &input);
            let is_json = |row| serde_json::from_str::<Value>(row).is_ok();
            assert!(
                run.status <= 1 && run.out.lines().all(is_json),
                "{input:?}: {run:?}"
            );
        }
    }
}

#[test]
fn a_check_fails_even_if_nobody_reads_that_far() {
    let mut child = start("solve --check");
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"4455 18\n4455 18\n4455 17\n")
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn each_kind_of_record_is_answered_before_the_next_is_sent() {
    let mut child = start("solve --format pons");
    let mut input = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    let grid = ".......\n".repeat(4) + "...oo..\n...xx..";
    for (record, answer) in [
        ("4", " -1"),
        ("junk", " error"),
        (&grid, " 18"),
        ("1212", " -1"),
        (r#"{"moves": "4455"}"#, " 18"),
    ] {
        writeln!(input, "{record}").unwrap();
        let row = rows.next().unwrap().unwrap();
        assert!(row.ends_with(answer), "{record}: {row}");
    }
    drop(input);
    child.wait().unwrap();
}

#[test]
fn zero_based_moves_are_printed_so_too() {
    let solved = run("solve --zero-based --all-moves --line", "3344\n").out;
    assert!(
        solved.contains("best move 2; line 2 ") && solved.contains("player: 0 "),
        "{solved}"
    );
    let played = run(
        "play --zero-based --second human --position 000000",
        "0\n7\n6\n",
    );
    assert!(
        played.out.contains("  0  1  2  3  4  5  6\n") && played.out.ends_with("Moves: 6\n"),
        "{played:?}"
    );
    assert!(played.err.contains("column 0 is full") && played.err.contains("no column 7"));
}
