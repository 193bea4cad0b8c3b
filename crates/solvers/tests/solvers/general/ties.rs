//! Equal moves: every search takes the same one, and none puts a gain off for ever.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::Limits;
use solvers::general::{Expectimax, GeneralGame, GeneralStrategy, Mcts, expectimax};

use super::graph::{Graph, Node, Shape};
use super::truth::assert_near;

#[test]
fn the_searches_agree_on_whom_a_loser_lets_win() {
    for seed in 0..500 {
        let players = 3 + seed as usize % 3;
        let game = Graph::random(
            Shape {
                players,
                unfinished: 14,
                has_cycles: false,
                has_winners: true,
            },
            seed,
        );
        let (_, expected) = expectimax(&game);
        for report in [
            Mcts::new().search(&game, &Limits::new()).unwrap(),
            Expectimax::new()
                .search(&game, &Limits::new().depth(20))
                .unwrap(),
        ] {
            assert!(report.value.is_exact());
            assert_near(&report.value, &expected, 1e-5);
        }
    }
}

#[test]
fn a_player_who_may_wait_does_not() {
    let lottery = Node::chance(&[(2, 7), (3, 3)]);
    let game = Graph::new(
        1,
        vec![
            Node::choice(0, &[0, 1]),
            lottery,
            Node::over(&[1.0]),
            Node::over(&[0.0]),
        ],
    );
    for game in [game.without_keys(), game] {
        for limits in [
            Limits::new().depth(3),
            Limits::new().depth(10),
            Limits::new().nodes(1_000),
        ] {
            assert_eq!(
                Expectimax::new().search(&game, &limits).unwrap().best_move,
                Some(1)
            );
        }
        // Without a key waiting is as good as any move, so it is only sure to end.
        let tries = if game.key().is_some() { 1 } else { 20 };
        for seed in 0..5 {
            let mut solver = Mcts::new().seed(seed);
            let mut search = || solver.search(&game, &Limits::new().nodes(500)).unwrap();
            assert!((0..tries).any(|_| search().best_move == Some(1)));
        }
    }
}

#[test]
fn the_searches_agree_where_several_players_can_win_together() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for seed in 0..1_500 {
        let shape = Shape {
            players: 2 + seed as usize % 2,
            unfinished: 14,
            has_cycles: false,
            has_winners: true,
        };
        let mut nodes = Graph::random(shape, seed).nodes.to_vec();
        for payoff in nodes[14..].iter_mut().flat_map(|it| &mut it.payoffs) {
            *payoff = f64::from(rng.random_bool(0.6));
        }
        let game = Graph::new(shape.players, nodes);
        let (_, expected) = expectimax(&game);
        let by_depth = Limits::new().depth(20);
        for report in [
            Mcts::new().seed(seed).search(&game, &Limits::new()),
            Expectimax::new().search(&game, &by_depth),
            Expectimax::new().analyze(&game, &by_depth),
        ] {
            let value = report.unwrap().value;
            assert!(value.is_exact());
            assert_near(&value, &expected, 1e-5);
        }
    }
}

#[test]
fn a_win_at_once_comes_before_a_sole_win_and_that_before_a_shared_one() {
    let [sole, shared] = [[1.0, 0.0], [1.0, 1.0]];
    // The moves to nodes 1 and 2 end the game a ply later than those to 3 and 4.
    for (children, expected) in [([1, 4], shared), ([4, 1], shared), ([2, 1], sole)] {
        let mut nodes = vec![Node::choice(0, &children)];
        nodes.extend([3, 4].map(|end| Node::choice(1, &[end])));
        nodes.extend([sole, shared].map(|payoffs| Node::over(&payoffs)));
        let game = Graph::new(2, nodes);
        assert_eq!(expectimax(&game).1, expected);
        assert_eq!(
            *Mcts::new().search(&game, &Limits::new()).unwrap().value,
            expected
        );
    }
}

#[test]
fn ties_go_the_same_way_within_a_cycle() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let mut compared = 0;
    for seed in 0..3_000 {
        let shape = Shape {
            players: 2,
            unfinished: 6,
            has_cycles: true,
            has_winners: true,
        };
        let mut nodes = Graph::random(shape, seed).nodes.to_vec();
        for payoff in nodes[6..].iter_mut().flat_map(|it| &mut it.payoffs) {
            *payoff = f64::from(rng.random_range(0..3)) / 2.0;
        }
        let game = Graph::new(2, nodes);
        let solved = Expectimax::new().search(&game, &Limits::new()).unwrap();
        let by_depth = Expectimax::new().search(&game, &Limits::new().depth(7));
        let by_depth = by_depth.unwrap().value;
        if solved.value.is_exact() && by_depth.is_exact() {
            assert_near(&solved.value, &by_depth, 1e-9);
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");

    // All of the moves at node 3 pay the mover nothing, and the last leads round a cycle.
    let nodes = vec![
        Node::choice(0, &[4, 6]),
        Node::choice(0, &[6, 5]),
        Node::choice(1, &[2, 4, 3]),
        Node::choice(0, &[1, 5, 2]),
        Node::choice(1, &[0, 5]),
        Node::over(&[0.0, 1.0]),
        Node::over(&[0.0, 0.5]),
    ];
    let game = Graph::new(2, nodes).starting_at(3);
    assert_eq!(expectimax(&game), (Some(0), vec![0.0, 0.5]));
}
