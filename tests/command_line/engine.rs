//! `engine`, as a referee drives it.

use std::io::{BufRead, BufReader, Write};

use crate::{run, start};

/// The lines that `commands` get, without those of `info` that give a search's progress.
fn answers(flags: &str, commands: impl AsRef<[u8]>) -> Vec<String> {
    let run = run(format!("engine {flags}").trim(), commands);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let lines = run.out.lines().filter(|it| !it.starts_with("info depth"));
    lines.map(String::from).collect()
}

#[test]
fn it_introduces_itself_in_either_protocol() {
    for protocol in ["ugi", "uci"] {
        let lines = answers(
            "",
            format!("{protocol}\r\n{protocol}newgame\n\n  isready\n"),
        );
        assert!(lines[0].starts_with("id name") && lines[1].starts_with("id author"));
        assert!(lines[2..6].iter().all(|it| it.starts_with("option name")));
        assert_eq!(lines[6..], [format!("{protocol}ok"), "readyok".into()]);
    }
    assert_eq!(run("engine --game pig", "").status, 2);
}

#[test]
fn queries_follow_the_rules() {
    for (game, position, expected) in [
        ("connect4", "startpos", "true false none"),
        (
            "connect4",
            "startpos moves 1 2 1 2 1 2 1",
            "false true p1win",
        ),
        ("connect4", "fen 1212 moves 1 2 3 2", "true true p2win"),
        ("tictactoe", "fen xox/xoo/ox.:x moves c3", "false true draw"),
        (
            "tapatan",
            "fen xo./ox./xo.:x moves b2c2 b1c1 c2b2 c1b1 b2c2 b1c1 c2b2 c1b1",
            "true true draw",
        ),
        // The last seed lands in the store, which earns another turn.
        ("kalah", "startpos moves 3", "true false none"),
        (
            "breakthrough",
            "fen 8/P7/8/8/8/8/7p/8 b - - 0 1 moves h2h1",
            "true true p2win",
        ),
        (
            "othello",
            "fen xo../.xx./.xxx/.x..:o moves 0000",
            "true false none",
        ),
    ] {
        let size = if game == "othello" { " --size 4x4" } else { "" };
        let commands = format!("position {position}\nquery p1turn\nquery gameover\nquery result\n");
        let lines = answers(&format!("--game {game}{size}"), commands);
        assert_eq!(
            lines.join(" ").replace("response ", ""),
            expected,
            "{position}"
        );
    }
}

#[test]
fn every_form_of_go_finds_the_only_move_that_does_not_lose() {
    let forms = [
        "",
        "depth 3",
        "nodes 500",
        "movetime 50",
        "p1time 0 p2time 2000 p1inc 0 p2inc 10",
        "wtime -5 btime 2000 movestogo 3",
        "infinite",
    ];
    let commands = forms.map(|form| format!("position startpos moves 1 7 1 7 1\ngo {form}\n"));
    // A search that only the end of the input stops may not have begun.
    let lines = answers("", commands[..6].concat());
    assert_eq!(lines, ["bestmove 1"; 6]);
    assert!(answers("", &commands[6])[0].starts_with("bestmove"));
    assert_eq!(
        answers("", "position fen 1212121\ngo\n"),
        ["bestmove (none)"]
    );
}

#[test]
fn info_gives_the_score_and_the_best_lines() {
    let commands = "setoption name multipv value 2\nsetoption name Player value minimax\n\
                    setoption name Threads value 2\nsetoption name Hash value 1\n\
                    position fen xx./oo./...:x\ngo\n";
    let out = run("engine --game tictactoe", commands).out;
    let lines: Vec<_> = out.lines().rev().collect();
    assert!(
        lines[2].contains(" multipv 1 score mate 1 ") && lines[2].ends_with(" pv c1"),
        "{out}"
    );
    assert!(
        lines[1].contains(" multipv 2 score cp 0 ") && lines[1].contains(" pv c2"),
        "{out}"
    );
    assert_eq!(lines[0], "bestmove c1");
}

#[test]
fn an_infinite_search_answers_meanwhile_and_moves_only_after_stop() {
    // The first is proven at once, and the second is never.
    for game in ["tictactoe", "othello"] {
        let mut child = start(&format!("engine --game {game}"));
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        writeln!(input, "go infinite").unwrap();
        assert!(lines.next().unwrap().starts_with("info depth"));
        let mut ask = |command| {
            writeln!(input, "{command}").unwrap();
            lines.find(|it| !it.starts_with("info")).unwrap()
        };
        assert_eq!(ask("isready"), "readyok");
        assert_eq!(ask("query p1turn"), "response true");
        assert!(ask("stop").starts_with("bestmove"));
        assert!(ask("go nodes 9").starts_with("bestmove"));
        assert!(ask("go infinite\nquit").starts_with("bestmove"));
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn junk_gets_a_message_and_changes_nothing() {
    let long = "x".repeat(100_000);
    for junk in [
        &b"hello"[..],
        b"\xFF\x00\x1B[2J",
        long.as_bytes(),
        b"position",
        b"position fen",
        b"position fen nonsense",
        b"position startpos 4",
        b"position startpos moves 4 8",
        b"position startpos moves 1 2 1 2 1 2 1 2",
        b"go depth",
        b"go movetime soon",
        b"query",
        b"setoption name Hash value -1",
        b"setoption name Hash value 9999999999",
        b"setoption name Colour value red",
        b"setoption name Player value human",
        b"setoption name Player value uci:cmd=true",
    ] {
        let commands = [
            b"position startpos moves 1 7 1 7 1\n",
            junk,
            b"\ngo depth 2\n",
        ]
        .concat();
        let lines = answers("", commands);
        assert!(
            lines[0].starts_with("info string error: ") && !lines[0].contains('\x1B'),
            "{lines:?}"
        );
        assert_eq!(lines[1..], ["bestmove 1"]);
    }
}
