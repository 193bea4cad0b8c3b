//! `train`, and the players that take its model.

use std::fs;

use serde_json::Value;

use crate::{last_line, run};

#[test]
fn a_model_is_trained_resumed_drawn_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let [model, again, svg] =
        ["a", "b", "c.svg"].map(|it| folder.path().join(it).display().to_string());
    let flags = "--game tictactoe --games 2000 --seed 5";
    let first = run(&format!("train {model} {flags} --svg {svg}"), "");
    assert!(
        first.out.contains("Learning tictactoe 3x3.") && first.out.contains("% ("),
        "{first:?}"
    );
    assert!(fs::read_to_string(svg).unwrap().contains("<polyline"));
    run(&format!("train {again} {flags} --opponent none"), "");
    assert_eq!(fs::read(&model).unwrap(), fs::read(again).unwrap());
    let second = run(&format!("train {model} {flags} --opponent none"), "");
    assert!(
        last_line(&second).ends_with("learned from 4000 games."),
        "{second:?}"
    );

    for player in ["alpha-beta:depth=1", "mcts:nodes=5"] {
        let flags = "--game tictactoe --games 60 --opening-plies 0 --seed 1 --format json";
        let output = run(
            &format!("arena {player},model={model} monte-carlo:iterations=20 {flags}"),
            "",
        );
        let report: Value = serde_json::from_str(&output.out).unwrap();
        assert_eq!(report["losses"], 0, "{player}");
    }
}

#[test]
fn faults_show_before_any_training_and_harm_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model").display().to_string();
    run(
        &format!("train {model} --game tictactoe --games 1 --opponent none"),
        "",
    );
    let bytes = fs::read(&model).unwrap();
    for (command_line, status, message) in [
        ("train FILE --game tapatan", 1, "is for \"tictactoe 3x3\""),
        ("train FILE/below --game tictactoe", 1, "below"),
        (
            "train FILE --game tictactoe --svg FILE",
            2,
            "a file of its own",
        ),
        (
            "train FILE --game tictactoe --opponent human",
            2,
            "a human cannot",
        ),
        ("train FILE --game nim", 2, "no models"),
        (
            "play --game tapatan --second mcts:model=FILE",
            1,
            "other rules",
        ),
        ("play --game nim --second mcts:model=FILE", 2, "no models"),
        ("arena random mcts:model=FILE,playouts=2", 2, "give one"),
    ] {
        let output = run(&command_line.replace("FILE", &model), "");
        assert!(
            output.status == status && output.err.contains(message),
            "{output:?}"
        );
    }
    assert_eq!(fs::read(&model).unwrap(), bytes);
}

/// A long training, once it has learned something.
#[cfg(unix)]
fn training(model: &str, flags: &str) -> std::process::Child {
    use std::io::{BufRead, BufReader};

    let mut train = crate::ctrl_c::command(&format!("train {model} --time 10m {flags}"));
    let mut child = train.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(" s ")));
    child
}

#[cfg(unix)]
#[test]
fn each_signal_keeps_what_was_learned_and_no_second_run_can_lose_it() {
    use libc::{SIGHUP, SIGINT, SIGTERM};

    for signals in [&[SIGINT][..], &[SIGTERM], &[SIGHUP], &[SIGINT, SIGTERM]] {
        let folder = tempfile::tempdir().unwrap();
        let model = folder.path().join("model").display().to_string();
        let resume = format!("train {model} --game tictactoe --games 0 --opponent none");
        let mut child = training(&model, "--game tictactoe");
        let second = run(&resume, "");
        assert!(second.status == 1 && second.err.contains("another run") && second.out.is_empty());

        for &signal in signals {
            crate::ctrl_c::send(&child, signal);
        }
        assert!(child.wait().unwrap().success());
        let resumed = run(&resume, "");
        assert!(
            resumed.out.contains("after") && !resumed.out.contains("after 0"),
            "{resumed:?}"
        );
    }
}

#[test]
fn an_opponent_that_never_moves_holds_nothing_up() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model");
    let flags = "--game othello --time 1s --opponent minimax";
    let output = run(&format!("train {} {flags}", model.display()), "");
    assert!(
        output.status == 0 && output.out.contains("too slow"),
        "{output:?}"
    );
    assert!(model.exists() && !output.out.contains("from 0 games"));
}
