//! The levels: lawful, varied, repeatable, beatable, and never absurd.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use connect4::Connect4;
use solvers::game_core::{Game, Guess, Key, Outcome, Player, Score};
use solvers::{Level, Limits, MAX_LEVEL, Request, Strategy};
use tictactoe::TicTacToe;

use crate::graph::{Graph, Keys, Node};
use crate::positions::{after, small_positions};
use crate::random_graphs::random_graph;

/// Games with a heuristic and without, so that both searches are used.
fn games() -> Vec<Graph> {
    let mut games: Vec<_> = (0..150).map(random_graph).collect();
    for (index, game) in small_positions() {
        if index % 40 == 0 && index < 2_000 && game.outcome().is_none() {
            games.push(game.bare(Keys::Own));
        }
    }
    assert!(games.iter().any(|game| game.heuristic().is_none()));
    games
}

/// The moves and the result of a game of tic-tac-toe.
fn play(start: &Graph, levels: [u32; 2], seed: u64) -> (Vec<usize>, Outcome) {
    let mut players = levels.map(|level| Level::new(level).seed(seed));
    let mut game = start.clone();
    let mut moves = Vec::new();
    loop {
        let report = players[game.turn().index()].search(&game, &Limits::new());
        let Some(mv) = report.best_move else {
            return (moves, game.outcome().unwrap());
        };
        game.play(mv);
        moves.push(mv);
    }
}

fn tictactoe() -> Graph {
    let start = Graph::record("tic-tac-toe", &[TicTacToe::new()]).remove(0);
    start.bare(Keys::Own)
}

#[test]
fn every_level_keeps_the_law_of_reports_and_the_limits() {
    for (seed, game) in (0..).zip(games()) {
        // The two outside the range are clamped.
        for level in 0..=MAX_LEVEL + 1 {
            let mut player = Level::new(level).seed(seed);
            for (nodes, depth) in [(0, 9), (5, 9), (40, 0), (40, 2), (300, 99)] {
                let limits = Limits::new().nodes(nodes).depth(depth);
                let report = player.run(&game, Request::new(&limits).all_moves().whole_line());
                game.assert_honest(&report);
                assert!(report.nodes <= nodes && report.moves.len() == game.moves().count());
                assert!(player.search(&game, &limits).moves.is_empty());
            }
        }
    }
}

#[test]
fn a_win_in_one_is_taken_and_from_level_two_none_is_allowed() {
    let allows_win = |game: &Graph, mv| {
        let is_reply = after(game, &mv).turn() != game.turn();
        let score = game.score_of_move(mv);
        score == Score::loss_in(1) || is_reply && score == Score::loss_in(2)
    };
    let mut wins = 0;
    let mut threats = 0;
    for (seed, game) in (0..).zip(games()) {
        let can_win = game.score() == Score::win_in(1);
        let is_safe = game.score() > Score::loss_in(2);
        let can_err = is_safe && game.moves().any(|mv| allows_win(&game, mv));
        for level in 1..=3 {
            let report = Level::new(level).seed(seed).search(&game, &Limits::new());
            let mv = report.best_move.unwrap();
            if can_win {
                assert_eq!(game.score_of_move(mv), Score::win_in(1), "{game:?}");
                wins += 1;
            } else if can_err && level > 1 {
                assert!(!allows_win(&game, mv), "{game:?}");
                threats += 1;
            }
        }
    }
    assert!(wins > 50 && threats > 20, "{wins} {threats}");
}

#[test]
fn a_seed_gives_one_game_and_other_seeds_others() {
    let start = tictactoe();
    let mut different = BTreeSet::new();
    for seed in 0..20 {
        let game = play(&start, [2, 3], seed);
        assert_eq!(play(&start, [2, 3], seed), game);
        different.insert(game.0);
    }
    assert!(different.len() > 10, "{different:?}");
}

#[test]
fn the_top_level_beats_the_beginner_and_never_loses() {
    let start = tictactoe();
    let outcomes: Vec<_> = (0..10)
        .map(|seed| play(&start, [MAX_LEVEL, 1], seed).1)
        .collect();
    assert!(outcomes.contains(&Outcome::Win(Player::First)));
    assert!(!outcomes.contains(&Outcome::Win(Player::Second)));
}

/// Takes a win, blocks a threat, and otherwise moves at random.
fn beginners_move(board: &Connect4, seed: u64) -> usize {
    let merit = |mv: &usize| {
        let child = after(board, mv);
        let allows_win = || {
            child
                .moves()
                .any(|it| after(&child, &it).winner().is_some())
        };
        let mut hasher = DefaultHasher::new();
        (seed, board.stones(), mv).hash(&mut hasher);
        (
            child.winner().is_some(),
            child.outcome().is_some() || !allows_win(),
            hasher.finish(),
        )
    };
    board.moves().max_by_key(merit).unwrap()
}

/// The share of the points that the first of two levels wins at Connect Four. 0 is the beginner.
fn connect_four_score(levels: [u32; 2], games: u64) -> f64 {
    let mut points = 0.0;
    for seed in 0..games {
        let mut players = levels.map(|level| Level::new(level).seed(seed));
        let side = |player: Player| (player.index() + seed as usize) % 2;
        let mut board = Connect4::new();
        while board.outcome().is_none() {
            let side = side(board.turn());
            board.play(match levels[side] {
                0 => beginners_move(&board, seed),
                _ => players[side]
                    .search(&board, &Limits::new())
                    .best_move
                    .unwrap(),
            });
        }
        points += board.winner().map_or(0.5, |it| f64::from(side(it) == 0));
    }
    points / games as f64
}

#[test]
fn a_beginner_wins_about_half_against_level_one() {
    let score = connect_four_score([0, 1], 300);
    assert!((0.4..0.6).contains(&score), "{score}");
}

#[test]
fn each_low_level_beats_the_one_below() {
    for level in 2..=4 {
        let score = connect_four_score([level, level - 1], 100);
        assert!(score > 0.55, "level {level}: {score}");
    }
}

#[test]
fn no_level_loses_on_the_spot_or_passes_for_nothing() {
    // From node 0, move 0 passes, move 1 loses, and move 2 goes on to a draw.
    let node = |turn, winner, children: &[usize]| Node::new(turn, winner, children.to_vec());
    let mut nodes = vec![
        node(Player::First, None, &[1, 2, 3]),
        node(Player::Second, None, &[0]),
        node(Player::Second, Some(Player::Second), &[]),
        node(Player::Second, None, &[4]),
        node(Player::First, None, &[]),
    ];
    for (number, node) in (0..).zip(&mut nodes) {
        node.key = Some(Key::exact(number));
        node.heuristic = Some(Guess::EVEN);
    }
    let game = Graph::positions("a pass", nodes, &[0]).remove(0);
    for seed in 0..40 {
        let report = Level::new(1 + seed as u32 % 4)
            .seed(seed)
            .search(&game, &Limits::new());
        assert_eq!(report.best_move, Some(2));
    }
}

#[test]
fn a_level_passes_when_every_other_move_is_far_worse() {
    // From node 0, move 0 passes, and move 1 enters a cycle in which the first player stands badly.
    let (first, second) = (Player::First, Player::Second);
    let nodes = [
        (first, vec![1, 2], 0),
        (second, vec![0], 0),
        (second, vec![3], 9_000),
        (first, vec![2], -9_000),
    ];
    let node = |(number, (turn, children, points))| {
        let mut node = Node::new(turn, None, children);
        node.key = Some(Key::hash(number));
        node.heuristic = Some(Guess::new(points));
        node
    };
    let nodes = (0..).zip(nodes).map(node).collect();
    let game = Graph::positions("a good pass", nodes, &[0]).remove(0);
    for seed in 0..20 {
        let report = Level::new(6).seed(seed).search(&game, &Limits::new());
        assert_eq!(report.best_move, Some(0));
    }
}
