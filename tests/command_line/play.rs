//! `play`, and the examples of one game.

use crate::{last_line, run};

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
        "othello --size 4x4",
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
    let moves = last_line(&run).strip_prefix("Game left unfinished. Moves: b2 ");
    assert_eq!(run.status, 0);
    assert!(
        ["a1", "a3", "c1", "c3"].contains(&moves.unwrap()),
        "{run:?}"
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
            && run_with_hints.out.contains("4  wins in 21 moves  <- best")
    );
    assert!(run_with_hints.out.contains("Best lines:\n  4 "));
    assert_eq!(run_with_hints.out.matches("Hint for").count(), 2);
    assert!(
        run("play --game othello", "hint\n")
            .out
            .contains("unproven")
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
fn hints_give_margins_in_a_game_of_points() {
    let run = run("play --game othello --size 4x4 --first human", "hint\n");
    assert_eq!(run.out.matches("  loses by 10").count(), 4, "{run:?}");
}

#[test]
fn a_learner_is_shown_what_to_type_and_may_type_it_in_other_ways() {
    let game = run("vs_minimax --second human", "5\n1a\nc 1\n1 2\n5\nrules\n");
    assert_eq!(last_line(&game), "Game left unfinished. Moves: b2 a1 c1");
    for words in [
        "1. Your move (first player), such as b2: 5\nYou play b2.",
        "4. Your move (second player): ",
        "three in a row",
    ] {
        assert!(game.out.contains(words), "{}", game.out);
    }
    assert!(
        game.err.contains("either order") && game.err.contains("b2 is taken"),
        "{}",
        game.err
    );
}

#[test]
fn the_verdict_is_about_the_board_on_the_screen_and_counts_the_winners_moves() {
    let verdict = |seats: &str, position: &str| {
        let game = run(&format!("vs_minimax {seats} --position {position}"), "");
        let lines: Vec<_> = game.out.lines().collect();
        lines[lines.len() - 3].to_owned()
    };
    // O must block, and then X forks.
    assert_eq!(
        verdict("--first human", "xo./.x./...:o"),
        "You can win in 2 moves."
    );
    // X forks, and wins after any reply.
    assert_eq!(
        verdict("--first minimax --second human", "xo./.x./..o:x"),
        "The AI can win in 1 move."
    );
    assert_eq!(
        verdict("--first human", "b2"),
        "With best play it is a draw."
    );
}

#[test]
fn a_hint_marks_every_best_move() {
    let game = run("vs_minimax --second human --position b2", "hint\n");
    let best = game
        .out
        .lines()
        .filter_map(|line| line.strip_suffix("  draw  <- best"));
    assert_eq!(
        best.map(str::trim).collect::<Vec<_>>(),
        ["a1", "c1", "a3", "c3"]
    );
    assert_eq!(game.out.matches("loses in 3 moves").count(), 4);
}

#[test]
fn a_person_may_resign_start_again_and_swap_seats() {
    let game = run(
        "vs_minimax --level 2",
        "b2\nnew\nresign\nundo\nresign\nrematch\nresign\n",
    );
    assert_eq!(
        game.out
            .matches("First (X): you. Second (O): level-2.")
            .count(),
        2
    );
    assert_eq!(
        game.out.matches("Result: the second player wins").count(),
        2
    );
    assert!(
        game.out.contains("First (X): level-2. Second (O): you.")
            && game.out.contains("1. level-2 (first) plays")
    );
    assert_eq!(last_line(&game), "Result: the first player wins");
    assert_eq!(run("vs_minimax --level 2 --second mcts", "").status, 2);
}

#[test]
fn the_default_opponent_varies_its_games() {
    let reply = |seed| last_line(&run(&format!("vs_minimax --seed {seed}"), "b2\n")).to_owned();
    assert!((1..8).any(|seed| reply(seed) != reply(0)));
}

#[test]
fn no_line_is_wider_than_80_columns() {
    let games = [
        "connect4 --size 10x6",
        "kalah",
        "othello",
        "hex",
        "breakthrough",
        "pig --players 4",
        "einstein",
        "rolit",
    ];
    let mut runs = vec![
        run("play --help", ""),
        run("play --game nim --position 200~40~|~first", "1-90\nmoves\n"),
    ];
    for game in games {
        runs.push(run(
            &format!("play --game {game} --first level-1 --level 1"),
            "",
        ));
        runs.push(run(
            &format!("play --game {game}"),
            "rules\nmoves\nhelp\nno such move\n",
        ));
    }
    for run in &runs {
        assert_eq!(run.status, 0);
        for line in run.out.lines().chain(run.err.lines()) {
            assert!(line.chars().count() <= 80, "{line}");
        }
    }
    assert!(runs[4].out.contains("Score: first (X) 0, second (O) 0."));
}
