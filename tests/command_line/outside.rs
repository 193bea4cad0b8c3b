//! Outside engines as players of `arena` and `play`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::{EXAMPLES, last_line, run, start};

/// A player that logs its commands, starts a child, and runs `on_go` for each search.
fn mock(folder: &Path, protocol: &str, on_go: &str) -> String {
    let script = format!(
        r#"cd {}
        sleep 1000 > /dev/null &
        echo $$ $! >> pids
        while read line; do
            echo "$line" >> log
            case $line in
                {protocol}) printf 'option name Skill Level type spin\r\n{protocol}ok\r\n' ;;
                isready) echo readyok ;;
                go*) {on_go} ;;
            esac
        done"#,
        folder.display()
    );
    let path = folder.join("mock");
    fs::write(&path, script).unwrap();
    format!("{protocol}:cmd=sh,arg={}", path.display())
}

fn eventually(is_done: impl Fn() -> bool) {
    let pause = |_| std::thread::sleep(Duration::from_millis(10));
    assert!((0..3_000).map(pause).any(|()| is_done()));
}

fn assert_none_is_left(folder: &Path) {
    for pid in fs::read_to_string(folder.join("pids"))
        .unwrap()
        .split_whitespace()
    {
        eventually(|| {
            fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |it| it.contains(") Z"))
        });
    }
}

#[test]
fn our_engine_plays_the_games_of_the_player_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let engine = EXAMPLES.join("engine").display().to_string();
    let games = |player: &str, name| {
        let path = folder.path().join(name);
        let flags = format!(
            "--game kalah --games 4 --seed 1 --records {}",
            path.display()
        );
        let run = run(&format!("arena {player} random {flags}"), "");
        assert!(run.status == 0 && !run.out.contains("forfeit"), "{run:?}");
        fs::read_to_string(path).unwrap()
    };
    let expected = games("alpha-beta:seed=5,depth=3", "inside");
    for protocol in ["ugi", "uci"] {
        let options = "arg=--game,arg=kalah,option.Player=alpha-beta:seed=5,,threads=1,depth=3";
        assert_eq!(
            games(&format!("{protocol}:cmd={engine},{options}"), protocol),
            expected
        );
    }
}

#[test]
fn an_engine_that_misbehaves_forfeits_each_game_and_is_killed() {
    for (on_go, reason) in [
        ("exit 3", "it crashed (exit status: 3)"),
        ("trap '' TERM; sleep 1000", "it hung"),
        ("yes info", "it hung"),
        ("echo bestmove 8", r#"its move "8" is illegal"#),
        ("echo bestmove", r#"its move "" is illegal"#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let player = mock(folder.path(), "ugi", on_go) + ",time=1ms,timeout=1s";
        let run = run(
            &format!("arena random {player} --games 2 --threads 2 --format json"),
            "",
        );
        let report: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(report["wins"], 2);
        for game in 0..2 {
            let forfeit = &report["forfeits"][game];
            assert_eq!(forfeit["player"], player);
            assert!(
                forfeit["reason"].as_str().unwrap().starts_with(reason),
                "{forfeit}"
            );
        }
        assert_none_is_left(folder.path());
    }
}

#[test]
fn a_hung_engine_does_not_outlive_a_killed_program() {
    for program in ["arena random", "play --first"] {
        let folder = tempfile::tempdir().unwrap();
        let player = mock(folder.path(), "uci", "touch hung; sleep 1000");
        let mut child = start(&format!("{program} {player},time=1h"));
        eventually(|| folder.path().join("hung").exists());
        child.kill().unwrap();
        child.wait().unwrap();
        assert_none_is_left(folder.path());
    }
}

#[test]
fn play_tells_an_engine_the_position_and_the_limits_and_names_its_forfeit() {
    for (protocol, options, flags, told) in [
        ("ugi", "", "", "position startpos\ngo movetime 1000\n"),
        (
            "ugi",
            ",depth=2",
            "--position 33 --zero-based ",
            "position startpos moves 4 4\ngo depth 2\n",
        ),
        (
            "ugi",
            "",
            "--clock 1m+1s ",
            "go p1time 60000 p2time 60000 p1inc 1000 p2inc 1000\n",
        ),
        (
            "uci",
            ",option.skill~level=$(x)",
            "--clock 1m ",
            "name skill level value $(x)\n",
        ),
        (
            "uci",
            ",nodes=7",
            "--game tictactoe --position xo./.../...:x ",
            "position fen xo./.../...:x\ngo nodes 7\n",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let player = mock(folder.path(), protocol, "echo bestmove z9");
        let run = run(
            &format!("play {flags}--first {player}{options} --second random"),
            "",
        );
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(log.contains(told), "{log}");
        assert!(
            run.out.contains(r#"sh (first) forfeits: its move "z9""#),
            "{run:?}"
        );
        assert_eq!(last_line(&run), "Result: the second player wins");
    }
}

#[test]
fn a_second_bestmove_is_not_taken_for_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let player = mock(folder.path(), "ugi", "echo bestmove 1; echo bestmove 2");
    let run = run(&format!("play --second {player}"), "7\n7\n7\n");
    assert!(run.out.contains("Moves: 7 1 7 1 7 1"), "{run:?}");
}

#[test]
fn a_program_that_is_no_engine_is_refused_before_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let uci = mock(folder.path(), "uci", ":");
    for (player, cause) in [
        ("ugi".into(), "name the engine"),
        (
            "ugi:cmd=true;true".into(),
            "true;true: it cannot be started",
        ),
        (uci.replacen("uci", "ugi", 1) + ",timeout=0.1s", "no ugiok"),
        (uci + ",option.Hash=1", r#"no option "Hash""#),
    ] {
        let run = run(&format!("arena {player} random"), "");
        assert!(
            run.status != 0 && run.out.is_empty() && run.err.contains(cause),
            "{run:?}"
        );
    }
    assert_none_is_left(folder.path());
}
