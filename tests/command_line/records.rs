//! Whatever a record says that bears on its result is honoured or refused.

use crate::forms::assert_reads;
use crate::run;

#[track_caller]
fn assert_refuses(flags: &str, input: &str, cause: &str) {
    let refused = run(format!("solve --time 1s {flags}").trim(), input);
    assert!(
        refused.status == 1 && refused.err.contains(cause),
        "{input}: {refused:?}"
    );
}

#[test]
fn another_game_size_or_rule_is_refused() {
    for (flags, input, cause) in [
        ("", r#"{"moves": "44", "inarow": 5}"#, "inarow is 5"),
        ("", r#"{"moves": "44", "config": {"columns": 8}}"#, "--size"),
        ("", "game,moves\nreversi,44\n", "--game"),
        ("", "f5d6c3", "all numbers or all letters"),
        (
            "",
            "https://example.org/#game=connect4&size=5x4&moves=2",
            "--size",
        ),
        (
            "--game nim",
            r#"{"heaps": [1, 1], "misere": true}"#,
            "misere is true",
        ),
        ("--game hex", "(;GM[11]SZ[11];B[a1])", "--size"),
        ("--game hex", "(;SZ[9];B[ee];W[cc])", "variant is go"),
        ("--game hex", "(;GM[11]SZ[9];B[a1];B[a2])", "B moves twice"),
        (
            "--game hex",
            "(;GM[11]SZ[9];B[a1];AW[a2])",
            "after the first move",
        ),
        (
            "--game othello",
            "[Variant \"anti\"]\n1. f5",
            "variant is anti",
        ),
        (
            "--game othello",
            "[Event \"A\"]\n[Result \"*\"]\n",
            "has no moves",
        ),
        ("--game othello", r#"{"moves": []}"#, "has no moves"),
        (
            "",
            "c1,c2,c3,c4,c5,c6,c7,c8,c9,move\n0,0,0,0,0,0,0,0,0,4\n",
            "9 columns",
        ),
        ("", "id,best_move,score\n1,4,1\n", "--position-column"),
    ] {
        assert_refuses(flags, input, cause);
    }
}

#[test]
fn the_mover_counts_in_any_spelling() {
    // X would win here; O draws.
    let record = |field: &str| format!(r#"{{"board": "xo.......", {field}}}"#);
    for field in [
        r#""player": "O""#,
        r#""toPlay": -1"#,
        r#""side": "P2""#,
        r#""mark": 2"#,
        r#""turn": "second""#,
    ] {
        assert_reads("--game tictactoe", &record(field), "0");
    }
    let [zero, one, ply] = [0, 1, 7].map(|it| record(&format!(r#""turn": {it}"#)) + "\n");
    assert_reads("--game tictactoe", &format!("{one}{zero}"), "0 2");
    assert_reads("--game tictactoe", &format!("{one}{ply}"), "2 2");
    assert_refuses("--game tictactoe", &one, "--movers 1,2 or --movers 0,1");
    assert_reads("--game tictactoe --movers 0,1", &one, "0");
    assert_refuses(
        "--game tictactoe",
        &record(r#""turn": "Ada""#),
        "names no player",
    );
    assert_refuses("", "moves,player\n44,O\n", "--movers no");
    assert_reads("--movers no", "moves,player\n44,O\n", "1");
    assert_reads("--game nim", r#"{"heaps": [1, 2], "turn": "second"}"#, "1");

    let table = "a1,b1,c1,a2,b2,c2,a3,b3,c3,player\n0,1,-1,-1,-1,-1,-1,-1,-1,0\n";
    assert_refuses("--game tictactoe", table, "--cells");
    assert_reads("--game tictactoe --cells=-1,0,1", table, "2");
}

#[test]
fn labels_name_the_cells_and_the_moves() {
    for (flags, board, best) in [
        (
            "--game tictactoe",
            "3 x x .\n2 o o .\n1 . . .\n  a b c\n",
            "c3",
        ),
        (
            "--game tictactoe",
            "  c b a\n1 x x .\n2 o o .\n3 . . .\n",
            "a1",
        ),
        (
            "--game tictactoe",
            "  0 1 2\n0 x x .\n1 o o .\n2 . . .\n",
            "r0c2",
        ),
        (
            "--game tictactoe",
            "  1 2 3\nA x x .\nB o o .\nC . . .\n",
            "A3",
        ),
        (
            "--size 4x4",
            "4 . . . .\n3 . . . .\n2 o o o .\n1 x x x .\n  a b c d\n",
            "d",
        ),
    ] {
        let solved = run(&format!("solve {flags}"), board).out;
        assert!(
            solved.ends_with(&format!("in 1 ply; best move {best}\n")),
            "{board}{solved}"
        );
    }
    assert_refuses(
        "--game tictactoe",
        "1 x x .\n3 o o .\n2 . . .\n",
        "cells in a row",
    );
}

#[test]
fn a_last_number_that_can_be_no_score_is_a_heap() {
    assert_reads("--game nim", "12 12\n1 1\n", "-1 -1");
    assert_refuses("--game nim", "12 1\n", "--scores");
}

#[test]
fn a_margin_is_checked_as_a_margin() {
    let othello = "--game othello --size 4x4 --check";
    assert_reads(
        othello,
        "b1 10\nb1 1\n-----OX--XO----- X; -10; % the start\n",
        "10 1 -10",
    );
    assert_refuses(othello, "b1 2\n", "the margin is 10");
    assert_refuses(othello, "-----OX--XO----- X; -2;\n", "the margin is -10");
    assert_refuses("--game nim --check", "1 2 | first 3\n", "--outcome");
}

#[test]
fn a_flag_or_an_extension_names_the_format() {
    let lines = "1212\n1212\n2121\n2121\n";
    assert_refuses("--size 4x4", lines, "--input board or --input line");
    assert_reads("--size 4x4 --input board", lines, "0");
    assert_eq!(
        run("solve --size 4x4 --input line", lines)
            .out
            .lines()
            .count(),
        4
    );

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.PGN");
    std::fs::write(&file, "4 4\n5 5 *\n").unwrap();
    assert_reads(file.to_str().unwrap(), "", "18");
}

#[test]
fn cells_may_stand_between_an_unnamed_index_and_remarks() {
    let table = ",nw,n,ne,w,c,e,sw,s,se,Remarks\n0,1,1,0,−1,−1,0,0,0,0,seen\n";
    for delimiter in [",", "\t"] {
        assert_reads("--game tictactoe", &table.replace(',', delimiter), "3");
    }
}

#[test]
fn one_column_is_a_table_too() {
    for flags in ["", "--input table", "--position-column moves"] {
        assert_reads(flags, "moves\n4455\n4455.0\n", "18 18");
    }
}

#[test]
fn cells_may_be_numbered_from_zero() {
    assert_reads("--game tictactoe --zero-based", "[0, 1]\n", "2");
}

#[test]
fn a_document_past_its_limits_is_refused_after_the_rows_before_it() {
    let long = format!("[{}", r#"{"moves": "4"},"#.repeat(300_000));
    for document in ["[\n".repeat(200), "(;".repeat(200), long] {
        let refused = run("solve --format pons", format!("4455\n{document}"));
        assert!(
            refused.status == 1 && refused.out == "4455 18\n",
            "{refused:.200?}"
        );
        assert!(refused.err.contains("line 2: the document has more than"));
    }
    assert_refuses("--game hex", &format!("({})", ";".repeat(100_000)), "nodes");
}
