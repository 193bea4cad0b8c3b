//! MCTS against the exact solver, and its limits, seeds, threads and memory.

use std::time::Duration;

use sample_games::{Pig, PigMove};
use solvers::game_core::general::play_moves;
use solvers::general::{
    Expectimax, GeneralGame, GeneralStrategy, Mcts, Turn, expectimax, random_move,
};
use solvers::{Limits, StopHandle};

use super::graph::{Graph, Node, Shape};
use super::truth::assert_near;

fn simulations(count: u64) -> Limits {
    Limits::new().nodes(count)
}

#[test]
fn what_it_calls_exact_is_so_and_it_finds_the_clearly_best_moves() {
    let (mut proven, mut clear, mut found) = (0, 0, 0);
    for seed in 0..600 {
        // With cycles, more than two players may have several right answers.
        let has_cycles = seed % 3 == 0;
        let players = 1 + seed as usize % if has_cycles { 2 } else { 8 };
        let game = Graph::random(
            Shape {
                players,
                unfinished: 40,
                has_cycles,
                has_winners: false,
            },
            seed,
        );
        let truth = Expectimax::new().analyze(&game, &Limits::new()).unwrap();
        let game = if seed % 3 == 1 {
            game.without_keys()
        } else {
            game
        };
        let mut solver = Mcts::new().seed(seed).playout_plies(100);
        let report = solver.analyze(&game, &simulations(2_000)).unwrap();
        proven += usize::from(report.value.is_exact());
        assert_eq!(report.moves.len(), truth.moves.len());
        let values = report
            .moves
            .iter()
            .zip(&truth.moves)
            .map(|(a, b)| (a.1, b.1));
        for (value, expected) in values.chain([(report.value, truth.value)]) {
            if value.is_exact() {
                assert_near(&value, &expected, 1e-5);
            }
        }
        if let Turn::Player(mover) = game.turn() {
            let is_poor = |mv: usize| truth.moves[mv].1[mover] < truth.value[mover] - 0.05;
            if game.moves().any(is_poor) {
                clear += 1;
                found += usize::from(!is_poor(report.best_move.unwrap()));
            }
        }
    }
    assert!(proven > 200 && clear > 100, "{proven} {clear}");
    assert!(100 * found >= 97 * clear, "{found} of {clear}");
}

#[test]
fn it_knows_when_to_hold_in_pig() {
    let start = Pig::new(3, 30).unwrap();
    for (moves, best) in [
        ("roll 2", PigMove::Roll),
        (
            "roll 6 hold roll 6 roll 6 roll 6 roll 6 roll 6",
            PigMove::Hold,
        ),
    ] {
        let game = play_moves(&start, moves).unwrap();
        for threads in [1, 2] {
            let report = Mcts::new()
                .threads(threads)
                .search(&game, &simulations(30_000))
                .unwrap();
            assert_eq!(report.best_move, Some(best));
            assert_near(&[report.value.iter().sum()], &[1.0], 1e-3);
        }
    }
}

#[test]
fn it_makes_just_the_simulations_asked_for_and_a_seed_repeats_them() {
    let game = Pig::default();
    for count in [0, 1, 2, 7, 100, 5_000] {
        let search = |seed| {
            Mcts::new()
                .seed(seed)
                .analyze(&game, &simulations(count))
                .unwrap()
        };
        let report = search(1);
        assert!(report.best_move.is_some());
        assert_eq!(report.nodes, count);
        assert_eq!(search(1).moves, report.moves);
        assert!(count < 100 || search(2).moves != report.moves);
        // Without keys no path comes back to the root, to visit it again.
        let mut nodes: Vec<_> = (0..99)
            .map(|at| Node::choice(0, &[at + 1, at + 1]))
            .collect();
        nodes.push(Node::over(&[0.5]));
        let tree = Graph::new(1, nodes).without_keys();
        let visits = Mcts::new()
            .search(&tree, &simulations(count))
            .unwrap()
            .visits;
        assert_eq!(
            visits.iter().map(|(_, it)| u64::from(*it)).sum::<u64>(),
            count
        );
    }
}

#[test]
fn with_no_time_it_still_gives_a_move() {
    let stop = StopHandle::new();
    stop.stop();
    for limits in [
        Limits::new().time(Duration::ZERO),
        Limits::new().stop(&stop),
    ] {
        let report = Mcts::new()
            .threads(2)
            .analyze(&Pig::default(), &limits)
            .unwrap();
        assert!(report.best_move.is_some() && !report.value.is_exact());
        assert_eq!(report.moves.len(), 2);
    }
}

#[test]
fn it_keeps_its_tree_from_move_to_move() {
    let mut solver = Mcts::new();
    let game = play_moves(&Pig::default(), "roll 4").unwrap();
    solver
        .search(&Pig::default(), &simulations(10_000))
        .unwrap();
    let report = solver.search(&game, &simulations(1)).unwrap();
    assert!(report.visits.iter().map(|(_, visits)| visits).sum::<u32>() > 100);
    // It does not serve for another number of players.
    let report = solver
        .search(&Pig::new(3, 100).unwrap(), &simulations(1))
        .unwrap();
    assert_eq!(
        (
            report.value.len(),
            report.visits.iter().map(|it| it.1).sum()
        ),
        (3, 1)
    );
}

#[test]
fn it_goes_on_within_its_cap() {
    let game = play_moves(&Pig::default(), "roll 3").unwrap();
    for bytes in [0, 1_000, 100_000] {
        let mut solver = Mcts::new().tree_bytes(bytes).unwrap();
        let report = solver.search(&game, &simulations(20_000)).unwrap();
        assert_eq!(report.nodes, 20_000);
        assert!(report.best_move.is_some());
        assert!(
            solver.bytes_in_use() <= bytes.max(200),
            "{}",
            solver.bytes_in_use()
        );
    }
}

#[test]
fn outcomes_that_are_too_many_to_list_are_drawn() {
    // The lottery pays 0.5 on average.
    const TICKETS: usize = 5_000;
    let tickets: Vec<_> = (0..TICKETS).map(|ticket| (3 + ticket, 1)).collect();
    for (sure, best) in [(0.44, 1), (0.56, 0)] {
        let mut nodes = vec![
            Node::choice(0, &[1, 2]),
            Node::over(&[sure]),
            Node::chance(&tickets),
        ];
        nodes.extend((0..TICKETS).map(|ticket| Node::over(&[ticket as f64 / TICKETS as f64])));
        let game = Graph {
            draws: true,
            ..Graph::new(1, nodes)
        };
        let report = Mcts::new().search(&game, &simulations(3_000)).unwrap();
        assert_eq!(report.best_move, Some(best));
        assert!(!report.value.is_exact());
        assert_near(&report.value, &expectimax(&game).1, 0.03);
    }
}

#[test]
fn random_outcomes_come_by_their_weights() {
    let weights = [0, 1, 3, 0, 6];
    let game = Graph::new(1, vec![Node::chance(&weights.map(|weight| (0, weight)))]);
    let mut shares = [0.0; 5];
    for seed in 0..20_000 {
        shares[random_move(&game, seed).unwrap().unwrap()] += 1.0 / 20_000.0;
    }
    assert_near(&shares, &[0.0, 0.1, 0.3, 0.0, 0.6], 0.012);
}

/// Take `sure` points, or the sum of 30 dice, which is 105 on average.
fn points_or_dice(sure: f64, payoff: impl Fn(f64) -> f64) -> Graph {
    // A node for each number of dice rolled, and each sum.
    let place = |dice: usize, sum: usize| 2 + 181 * dice + sum;
    let mut nodes = vec![Node::choice(0, &[1, 2]), Node::over(&[payoff(sure)])];
    for (dice, sum) in (0..=30).flat_map(|dice| (0..=180).map(move |sum| (dice, sum))) {
        nodes.push(match dice {
            30 => Node::over(&[payoff(sum as f64)]),
            _ => Node::chance(&[1, 2, 3, 4, 5, 6].map(|die| (place(dice + 1, sum + die), 1))),
        });
    }
    Graph::new(1, nodes)
}

#[test]
fn the_scale_of_the_payoffs_changes_no_choice() {
    for (offset, unit) in [(0.0, 1.0 / 180.0), (0.0, 1e-4), (0.0, 1e-10), (0.9, 1e-4)] {
        for (sure, best) in [(10.0, 1), (102.0, 1), (108.0, 0)] {
            let game = points_or_dice(sure, |points| offset + unit * points);
            let report = Mcts::new().analyze(&game, &simulations(1_000)).unwrap();
            assert_eq!(report.best_move, Some(best), "{offset} {unit} {sure}");
            assert_near(&[(report.moves[1].1[0] - offset) / unit], &[105.0], 2.0);
        }
    }

    // A power of two changes no rounding, so even the visits are the same.
    for seed in 0..40 {
        let shape = Shape {
            players: 3,
            unfinished: 300,
            has_cycles: false,
            has_winners: false,
        };
        let search = |scale: f64| {
            let mut nodes = Graph::random(shape, seed).nodes.to_vec();
            for payoff in nodes[300..].iter_mut().flat_map(|it| &mut it.payoffs) {
                *payoff *= scale;
            }
            let report = Mcts::new().search(&Graph::new(3, nodes), &simulations(300));
            report.map(|it| (it.best_move, it.visits)).unwrap()
        };
        assert_eq!(search(1.0), search(0.5_f64.powi(20)), "seed {seed}");
    }
}

#[test]
fn a_small_gain_is_taken_even_if_every_playout_pays_the_same() {
    let mut nodes = vec![Node::choice(0, &[31, 1])];
    nodes.extend((2..=30).chain([32]).map(|next| Node::choice(0, &[next; 4])));
    nodes.extend([10e-5, 105e-5].map(|payoff| Node::over(&[payoff])));
    let game = Graph::new(1, nodes).without_keys();
    assert_eq!(solvers::general::best_move_mcts(&game, 100, 0), Some(1));
}
