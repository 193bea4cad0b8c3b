//! Positions of real games to test on.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::LazyLock;

use connect4::Board;
use sample_games::{Kalah, Nim, OthelloBoard};
use solvers::game_core::{Game, Player};
use solvers::random_move;
use tictactoe::TicTacToe;

use crate::graph::Graph;

type Recorded = LazyLock<Vec<Graph>>;

/// Every position, the empty board first.
pub static TICTACTOE: Recorded =
    LazyLock::new(|| Graph::record("tic-tac-toe", &every_position(TicTacToe::new())));

pub static NIM: Recorded = LazyLock::new(|| {
    let starts = [Nim::new(&[2, 3, 4]), Nim::misere(&[2, 3, 4])];
    let games: Vec<_> = starts.into_iter().flat_map(every_position).collect();
    Graph::record("Nim", &games)
});

/// Close endgames.
pub static KALAH: Recorded = LazyLock::new(|| {
    let is_wanted = |game: &Kalah| {
        let [first, second] = [Player::First, Player::Second].map(|player| game.store(player));
        first + second >= 40 && first.abs_diff(second) < 7
    };
    Graph::record("Kalah", &random_positions(&Kalah::new(), 120, is_wanted))
});

/// A sample of the 4×4 game, the start first.
pub static OTHELLO: Recorded = LazyLock::new(|| {
    let games = every_position(OthelloBoard::<4>::new());
    let sample: Vec<_> = games.into_iter().step_by(199).collect();
    Graph::record("Othello", &sample)
});

/// Middle games on 5×4.
pub static CONNECT4: Recorded = LazyLock::new(|| {
    let with_stones =
        |stones| random_positions(&Board::<5, 4>::new(), 20, |board| board.stones() == stones);
    let games: Vec<_> = (8..14).flat_map(with_stones).collect();
    Graph::record("Connect Four", &games)
});

/// The recorded positions of each game.
pub fn small_games() -> [&'static [Graph]; 5] {
    [&TICTACTOE, &NIM, &KALAH, &OTHELLO, &CONNECT4].map(|game| &game[..])
}

/// All of them, each with its index within its game.
pub fn small_positions() -> impl Iterator<Item = (u64, &'static Graph)> {
    small_games().into_iter().flat_map(|game| (0..).zip(game))
}

pub fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.try_play(mv.clone()).unwrap();
    child
}

pub fn every_position<G: Game + Eq + Hash>(start: G) -> Vec<G> {
    let mut all = vec![start];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(game) = all.get(next).cloned() {
        let moves = game.moves().filter(|_| game.winner().is_none());
        let children = moves.map(|mv| after(&game, &mv));
        all.extend(children.filter(|child| seen.insert(child.clone())));
        next += 1;
    }
    all
}

/// `start`, and the first `count` positions below it, breadth first and with repeats.
pub fn first_positions(start: &Graph, count: usize) -> Vec<Graph> {
    let mut all = vec![start.clone()];
    for next in 0..count {
        let Some(game) = all.get(next).cloned() else {
            break;
        };
        all.extend(game.moves().map(|mv| after(&game, &mv)));
    }
    all.truncate(count + 1);
    all
}

/// The first position that `is_wanted` in each of the first `count` random games that have one.
pub fn random_positions<G: Game>(
    start: &G,
    count: usize,
    is_wanted: impl Fn(&G) -> bool,
) -> Vec<G> {
    let find_in_game = |number: u64| {
        let mut game = start.clone();
        for ply in 0.. {
            let mv = random_move(&game, number << 16 | ply)?;
            if is_wanted(&game) {
                break;
            }
            game.play(mv);
        }
        Some(game)
    };
    (0..).filter_map(find_in_game).take(count).collect()
}
