//! Expectimax against plain recursion, every strategy in turn, theory and published numbers.

use std::time::Duration;

use sample_games::{Pig, PigMove, Tapatan};
use solvers::game_core::general::play_moves;
use solvers::game_core::{Game, Key};
use solvers::general::{
    AsGeneral, Expectimax, GeneralGame, GeneralStrategy, SearchError, Turn, expectimax,
};
use solvers::{Limits, StopHandle, Strategy, Tablebase};

use super::graph::{Graph, Node, Shape};
use super::truth::{self, assert_near, best_response, payoffs_under};

const fn acyclic(players: usize) -> Shape {
    Shape {
        players,
        unfinished: 30,
        has_cycles: false,
        has_winners: false,
    }
}

#[test]
fn it_agrees_with_plain_recursion_for_one_to_eight_players() {
    for seed in 0..400 {
        let game = Graph::random(acyclic(1 + seed as usize % 8), seed);
        let expected = truth::expectimax(&game, u32::MAX);
        for game in [game.without_keys(), game] {
            let report = Expectimax::new().analyze(&game, &Limits::new()).unwrap();
            assert!(report.value.is_exact());
            assert_near(&report.value, &expected, 1e-12);
            assert_eq!(report.best_move.is_none(), game.turn() == Turn::Chance);
            let end = report
                .line
                .iter()
                .fold(game.clone(), |game, &mv| game.after(mv));
            assert_near(&truth::expectimax(&end, u32::MAX), &expected, 1e-12);
            assert!(!report.moves.is_empty());
            for (mv, payoffs) in report.moves {
                assert_near(
                    &payoffs,
                    &truth::expectimax(&game.after(mv), u32::MAX),
                    1e-12,
                );
            }
        }
    }
}

#[test]
fn to_a_depth_it_agrees_with_plain_recursion() {
    for seed in 0..400 {
        let shape = Shape {
            has_cycles: seed % 2 == 0,
            ..acyclic(1 + seed as usize % 5)
        };
        let game = Graph::random(shape, seed);
        for depth in 1..=6 {
            let report = Expectimax::new()
                .search(&game, &Limits::new().depth(depth))
                .unwrap();
            assert_near(&report.value, &truth::expectimax(&game, depth), 1e-12);
            if let Some(mv) = report.best_move {
                assert_near(
                    &report.value,
                    &truth::expectimax(&game.after(mv), depth - 1),
                    1e-12,
                );
            }
        }
    }
}

/// No player gains by other moves. With one player, or two whose payoffs add up to 1, that makes the
/// payoffs the game's value, and shows that the moves achieve it without going round in circles.
#[test]
fn its_moves_are_an_equilibrium_where_play_repeats() {
    let mut inexact = 0;
    for seed in 0..1_500 {
        let players = 1 + seed as usize % 3;
        let shape = Shape {
            players,
            unfinished: 8,
            has_cycles: true,
            has_winners: seed % 2 == 0,
        };
        let game = Graph::random(shape, seed);
        let mut solver = Expectimax::new();
        let mut search = |at| {
            // With three there may be several equilibria, and one solver keeps to one of them.
            if players < 3 && seed % 5 == 0 {
                solver = Expectimax::new();
            }
            solver
                .search(&game.starting_at(at), &Limits::new())
                .unwrap()
        };
        let reports: Vec<_> = (0..game.nodes.len()).map(&mut search).collect();
        let policy: Vec<_> = reports.iter().map(|it| it.best_move.unwrap_or(0)).collect();
        for (report, payoffs) in reports.iter().zip(payoffs_under(&game, &policy)) {
            assert_near(&report.value, &payoffs, 1e-9);
        }
        if !reports.iter().all(|report| report.value.is_exact()) {
            assert_eq!(players, 3, "seed {seed}");
            inexact += 1;
            continue;
        }
        for player in 0..players {
            let claimed: Vec<_> = reports.iter().map(|report| report.value[player]).collect();
            assert_near(&claimed, &best_response(&game, &policy, player), 1e-9);
        }
    }
    assert!(inexact < 10, "{inexact}");
}

#[test]
fn a_stop_at_any_node_claims_nothing_false_and_spoils_no_later_search() {
    for seed in 0..60 {
        let shape = Shape {
            has_cycles: seed % 2 == 0,
            unfinished: 16,
            ..acyclic(2)
        };
        let game = Graph::random(shape, seed);
        let (_, expected) = expectimax(&game);
        let mut solver = Expectimax::new();
        for nodes in 0..150 {
            if seed % 4 < 2 {
                solver = Expectimax::new();
            }
            let report = solver.search(&game, &Limits::new().nodes(nodes)).unwrap();
            assert!(report.nodes <= nodes);
            assert_eq!(report.best_move.is_none(), game.turn() == Turn::Chance);
            if report.value.is_exact() {
                assert_near(&report.value, &expected, 1e-9);
                let next = report.best_move.map_or(game.clone(), |mv| game.after(mv));
                assert_near(&expectimax(&next).1, &expected, 1e-9);
            }
        }
        assert_near(
            &solver.search(&game, &Limits::new()).unwrap().value,
            &expected,
            1e-9,
        );
    }
}

#[test]
fn a_gambler_is_ruined_as_theory_says() {
    const GOAL: usize = 3_000;
    let node = |stake: usize| match stake {
        0 => Node::over(&[0.0]),
        GOAL => Node::over(&[1.0]),
        _ => Node::chance(&[(stake - 1, 1), (stake + 1, 1)]),
    };
    let game = Graph::new(1, (0..=GOAL).map(node).collect());
    assert_near(&expectimax(&game.starting_at(1_000)).1, &[1.0 / 3.0], 1e-9);
}

#[test]
fn an_unlikely_way_out_counts() {
    // A gate lets one try in four billion pass, and sends the others back to the start.
    let gate = |next| Node::chance(&[(0, u32::MAX), (next, 1)]);
    let choice = Node::choice(0, &[2, 1]);
    let game = Graph::new(
        1,
        vec![choice, gate(3), Node::over(&[0.8]), Node::over(&[0.9])],
    );
    let (best, payoffs) = expectimax(&game);
    assert_eq!(best, Some(1));
    assert_near(&payoffs, &[0.9], 1e-9);

    let game = Graph::new(1, vec![gate(1), gate(2), gate(3), Node::over(&[0.9])]);
    assert_near(&expectimax(&game).1, &[0.9], 1e-9);
}

/// Neller and Presser (2004) solved it by value iteration.
#[test]
fn pig_has_its_published_values() {
    let mut solver = Expectimax::new();
    let mut search = |game: &Pig| solver.search(game, &Limits::new()).unwrap();
    assert_near(
        &search(&Pig::default()).value,
        &[0.530_592_725, 0.469_407_275],
        1e-9,
    );
    // At the start of a game, the best is to hold at 21.
    let after = |moves| play_moves(&Pig::default(), moves).unwrap();
    assert_eq!(
        search(&after("roll 6 roll 6 roll 6 roll 2")).best_move,
        Some(PigMove::Roll)
    );
    assert_eq!(
        search(&after("roll 6 roll 6 roll 6 roll 3")).best_move,
        Some(PigMove::Hold)
    );
}

#[test]
fn through_the_adapter_it_plays_as_a_tablebase_does() {
    let start = Tapatan::new();
    let mut tablebase = Tablebase::build(&start).unwrap();
    let mut solver = Expectimax::new();
    for seed in 0..300 {
        let mut game = AsGeneral(start);
        for ply in 0..seed % 12 {
            if let Some(mv) = solvers::general::random_move(&game, 100 * seed + ply).unwrap() {
                game.play(mv);
            }
        }
        let truth = tablebase.analyze(&game.0, &Limits::new());
        let report = solver.search(&game, &Limits::new()).unwrap();
        let first = f64::midpoint(1.0, truth.value.outcome().unwrap().value().into());
        assert_near(&report.value, &[first, 1.0 - first], 1e-9);
        assert_eq!(report.best_move.is_none(), game.0.outcome().is_some());
        // The move is as quick as the best, too.
        for (_, value) in truth
            .moves
            .iter()
            .filter(|(mv, _)| Some(*mv) == report.best_move)
        {
            assert_eq!(value.score(), truth.value.score(), "seed {seed}");
        }
    }
}

#[test]
fn a_line_of_any_length_needs_no_stack() {
    let mut nodes: Vec<_> = (1..200_000).map(|next| Node::choice(0, &[next])).collect();
    nodes.push(Node::over(&[0.25]));
    assert_eq!(expectimax(&Graph::new(1, nodes)), (Some(0), vec![0.25]));
}

#[test]
fn hashes_are_used_only_on_request() {
    let nodes = vec![Node::chance(&[(0, 1), (1, 1)]), Node::over(&[1.0])];
    let game = Graph {
        key: |at| Some(Key::hash(at as u64)),
        ..Graph::new(1, nodes)
    };
    let error = Expectimax::new().search(&game, &Limits::new()).unwrap_err();
    assert!(matches!(error, SearchError::NoKey { .. }), "{error}");
    let report = Expectimax::new()
        .trust_hashes()
        .search(&game, &Limits::new())
        .unwrap();
    assert_near(&report.value, &[1.0], 1e-9);
}

#[test]
fn with_no_time_it_still_gives_a_move() {
    let stop = StopHandle::new();
    stop.stop();
    for limits in [
        Limits::new().time(Duration::ZERO),
        Limits::new().stop(&stop),
    ] {
        let report = Expectimax::new().analyze(&Pig::default(), &limits).unwrap();
        assert!(report.best_move.is_some() && !report.value.is_exact());
        assert_eq!(report.moves.len(), 2);
    }
}

#[test]
fn whatever_the_limit_it_compares_the_moves_one_ply_deep() {
    let stop = StopHandle::new();
    stop.stop();
    for seed in 0..50 {
        let game = Graph::random(acyclic(3), seed);
        for limits in [
            Limits::new().time(Duration::ZERO),
            Limits::new().nodes(0),
            Limits::new().depth(0),
            Limits::new().stop(&stop),
        ] {
            let report = Expectimax::new().search(&game, &limits).unwrap();
            if let Some(mv) = report.best_move {
                let expected = super::truth::expectimax(&game, 1);
                assert_near(&game.after(mv).node().payoffs, &expected, 1e-12);
                assert_near(&report.value, &expected, 1e-12);
            }
        }
    }
}
