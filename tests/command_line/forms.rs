//! The forms in which `solve` is given positions.

use crate::run;

/// The scores of `solve FLAGS`, and whether it succeeded.
fn scores(flags: &str, input: &str) -> (String, bool) {
    let run = run(format!("solve --format pons {flags}").trim(), input);
    let scores: Vec<_> = run
        .out
        .lines()
        .map(|row| row.rsplit(' ').next().unwrap())
        .collect();
    (scores.join(" "), run.status == 0)
}

#[track_caller]
pub fn assert_reads(flags: &str, input: &str, expected: &str) {
    let found = scores(flags, input);
    assert_eq!(
        found,
        (expected.into(), !expected.contains("error")),
        "{input}"
    );
}

/// The board after `4455`, with these symbols for nobody, the first player and the second.
fn rows([empty, first, second]: [&str; 3], between: &str) -> Vec<String> {
    let row = |stone| [empty, empty, empty, stone, stone, empty, empty].join(between);
    [empty, empty, empty, empty, second, first].map(row).into()
}

fn drawn(symbols: [&str; 3], [left, between, right]: [&str; 3]) -> String {
    let rows = rows(symbols, between).into_iter();
    rows.map(|row| [left, &row, right, "\n"].concat()).collect()
}

#[test]
fn a_board_is_read_in_any_frame_alone_or_among_others() {
    let numbered = rows([".", "X", "O"], " ").into_iter().zip((1..=6).rev());
    let numbered: Vec<_> = numbered
        .map(|(row, label)| format!("{label} {row} {label}\n"))
        .collect();
    let ruled = "+---+---+---+---+---+---+---+\n";
    for board in [
        drawn([" ", "X", "O"], ["|"; 3]) + "---------------\n",
        drawn(["0", "1", "2"], ["", " ", ""]),
        drawn(["0", "1", "2"], [""; 3]),
        drawn([" 0.", " 1.", "-1."], [" [", " ", "]"]),
        drawn(["⚪", "🔴", "🟡"], [""; 3]),
        drawn(["⚫\u{FE0F}", "🔴", "🟡"], [""; 3])
            + "1\u{FE0F}\u{20E3}2\u{FE0F}\u{20E3}3\u{FE0F}\u{20E3}4\u{FE0F}\u{20E3}5\u{FE0F}\u{20E3}6\u{FE0F}\u{20E3}7\u{FE0F}\u{20E3}\n",
        drawn(["-", "x", "o"], [""; 3]),
        drawn(["_", "R", "Y"], ["│ ", " │ ", " │"]),
        drawn([".", "X", "O"], ["", " ", ""]) + "1 2 3 4 5 6 7\n",
        "1 2 3 4 5 6 7\n".to_owned() + &drawn([".", "X", "O"], ["", " ", ""]),
        "  a b c d e f g\n".to_owned() + &numbered.concat() + "X to move\n",
        ruled.to_owned()
            + &drawn([" ", "X", "O"], ["| ", " | ", " |"]).replace('\n', &format!("\n{ruled}")),
    ] {
        assert_reads("", &board, "18");
        assert_reads("--zero-based", &board, "18");
        assert_reads(
            "",
            &format!("4\n{board}{board}\n44x\n{board}44\n"),
            "-1 18 18 error 18 1",
        );
    }
}

#[test]
fn a_bad_board_is_one_error_row() {
    let board = drawn([".", "x", "o"], [""; 3]);
    for bad in [
        board.replacen('.', "x", 1),
        board.replacen('.', "", 1),
        board.replacen("oo", "o?", 1),
    ] {
        assert_reads("", &format!("{bad}\n{board}"), "error 18");
    }
    assert_reads("", &(board.replacen('.', "x", 1) + &board), "error 18");
}

#[test]
fn the_mover_is_taken_from_a_caption_or_a_column() {
    // X would win here; O draws.
    let board = "xo.\n...\n...\n";
    for caption in [
        "O to move!",
        "To move: O",
        "**Next player: O**",
        "It is O’s turn",
        "Puzzle one, O to move",
    ] {
        for gap in ["", "\n"] {
            for input in [[caption, "\n", gap, board], [board, gap, caption, "\n"]] {
                assert_reads("--game tictactoe", &input.concat(), "0");
            }
        }
    }
    assert_reads(
        "--game tictactoe",
        "board,to_move\nxo.......,o\nxo.......,x\n",
        "0 2",
    );
    assert_reads(
        "--game tictactoe",
        r#"{"board": "xo.......", "turn": "O"}"#,
        "0",
    );
    assert_reads(
        "",
        &(drawn([".", "x", "o"], [""; 3]) + "O to move\n"),
        "error",
    );
}

#[test]
fn cells_may_be_three_lines_high() {
    let rows = [" X | O |", "   |   |", "   |   |"].map(|it| format!("   |   |\n{it}\n   |   |\n"));
    assert_reads("--game tictactoe", &rows.join("-----------\n"), "2");
}

#[test]
fn whoever_has_a_stone_more_has_begun_and_gravity_tells_the_order() {
    assert_reads(
        "",
        &drawn([".", "o", "x"], [""; 3]).replace("oo..\n", "ooo.\n"),
        "-18",
    );
    let by_columns = format!("{}xobbbbxobbbb{}", "b".repeat(18), "b".repeat(12));
    let by_rows = rows([".", "x", "o"], "").concat();
    assert_reads(
        "",
        &format!("{by_columns}\n{by_rows}\nhttps://example.org/?pos=4455\n"),
        "18 18 18",
    );
    let both = run("solve --size 4x4", "bbbbbbbbbbbbxobb");
    assert!(
        both.status == 1 && both.out.contains("gravity allows both"),
        "{both:?}"
    );
}

#[test]
fn every_board_that_play_prints_reads_back() {
    for game in [
        "connect4",
        "connect4 --size 10x6",
        "tictactoe",
        "nim",
        "kalah",
        "othello --size 4x4",
        "tapatan",
        "hex --size 7x7",
        "breakthrough",
        "dots-and-boxes",
        "pig",
        "einstein",
        "rolit",
    ] {
        let third = if game == "rolit" {
            " --third random"
        } else {
            ""
        };
        let played = run(
            &format!("play --game {game} --first random --second random{third} --seed 3"),
            "",
        )
        .out;
        let lines = played
            .lines()
            .skip(1)
            .take_while(|it| !it.starts_with("Move ") && !it.starts_with("Game over"));
        let boards: Vec<_> = lines
            .filter(|it| !it.contains(" plays ") && !it.starts_with("Chance"))
            .collect();
        let solved = run(&format!("solve --game {game} --time 0s"), boards.join("\n"));
        assert_eq!(solved.status, 0, "{game}: {}", solved.err);
        assert_eq!(
            solved.out.lines().count(),
            played.matches(" plays ").count() + 1,
            "{game}"
        );
        assert!(solved.out.ends_with("the game is over\n"), "{game}");
    }
}

#[test]
fn columns_are_found_by_name_or_flag() {
    for (flags, table) in [
        (
            "--check",
            "id,Score,moves,remark\n1,18,4455,\"long,\nsharp\"\n2,-1,4.0,the board\n",
        ),
        (
            "--check",
            "Export of 2024\nUser;admin\n\n#;Move sequence;Value\n1;4.455E+3;18\n2;4;-1\n;;\n",
        ),
        (
            "--check",
            "| moves | score |\n|---|---|\n| 4455 | 18 |\n| 4 | -1 |\n",
        ),
        (
            "--check",
            "score\tposition\n18\t4,4,5,5\nscore\tposition\n-1\t4\n",
        ),
        ("--check", "moves,score\n4,4,5,5,18\n4,-1\n"),
        ("", "name,moves\nfirst game,4455\nthe board,4\n"),
        ("", "id,moves\n#1,4455\n# 2,44\n#3,4\n"),
        ("", "game_id,num_moves,move_list\n1,4,4455\n2,1,4\n"),
        ("--check", "id,moves,score\n1,\"4,455\",18\n2,４,-1\n"),
        (
            "--check --position-column b --score-column c",
            "a,b,c\n1,4455,18\n2,4,-1\n",
        ),
        (
            "--check --position-column 3 --score-column 1",
            "18,x,4455\n-1,y,4\n",
        ),
        (
            "--check",
            "{\"id\": 1, \"moves\": [4, 4, 5, 5], \"score\": 18.0}\n\n{\"score\": \"-1\", \"pos\": 4},\n",
        ),
        (
            "--position-column s",
            "{\"s\": \"4455\", \"board\": 1}\n{\"s\": \"4\"}\n",
        ),
    ] {
        assert_reads(flags, table, "18 -1");
    }
}

#[test]
fn a_doubt_names_its_flag_and_no_row_is_dropped() {
    for (input, advice) in [
        ("position,moves\n1,4455\n", "--position-column"),
        ("id,seq,score\n1,4,7\n", "--position-column"),
        ("game,move_list\n1,4455\n", "--position-column"),
        ("game,seq\n1,4455\n", "--position-column"),
        ("1,4455,18\n", "--position-column"),
        (
            "[Event \"A\"]\n1. 4 4 *\n\n1. 3 3 *\n",
            "follows the result",
        ),
        ("[Event \"A\"]\n1. 4 4 2. 5.5\n", "move number 5"),
        ("{\"seq\": \"4455\"}\n", "--position-column"),
        ("moves,id\n2.26745E+11,1\n", "format the column as text"),
        ("Nothing but a title\n", "no position"),
        ("4\x004\x00\n", "byte-order mark"),
    ] {
        let refused = run("solve", input);
        assert!(
            refused.status == 1 && refused.err.contains(advice),
            "{input}: {refused:?}"
        );
    }
    assert_reads(
        "",
        "moves,remark\n4455,\"open\n4,\n44,a,b\n",
        "error -1 error",
    );
    assert_reads("--game nim", "misre 3 4 5 | first\n3 4 5\n", "error 1");
    assert_reads("", "ddez aabb\n4\n", "error -1");
    assert_reads("", "Red wins: 4455\n4\n", "error -1");
    assert_reads(
        "",
        "moves,remark\n4455,\"a\n4,b\n44,\"c\n",
        "error -1 error",
    );
    assert_reads(
        "--game tictactoe --check",
        "x,x,x,o,o,b,b,b,b,positive\nb,b,b,b,b,b,b,b,b,negative\n",
        "-3 0",
    );
}

#[test]
fn othello_is_read_as_its_players_write_it() {
    let othello = "--game othello --size 4x4 --margin";
    let pgn = "[Event \"A\"]\n[Result \"3-13\"]\n\n1. B1. {best;\nby far} (1. A2) 3-13\n\n[Event \"B\"]\n[Result \"3-13\"]\n";
    assert_reads(&format!("{othello} --check"), pgn, "10 -10");
    assert_reads(
        othello,
        "b1\nB1c1\n1. b1 2. z9\n",
        &format!("10 {} error", scores(othello, "b1 c1").0),
    );
    let obf = |margin| format!("-----OX--XO----- X; B1:{margin}; A2:-10;\n");
    assert_reads("--game othello --size 4x4 --check", &obf(-10), "-10");
    assert!(!scores("--game othello --size 4x4 --check", &obf(-8)).1);
    assert!(!scores(&format!("{othello} --check --all-moves"), &obf(-12)).1);
}
