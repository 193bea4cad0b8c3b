//! Matches at equal time, with both sides in this build and each game on one core.

use std::marker::PhantomData;
use std::time::Duration;

use arena::{Contestant, Match};
use connect4::Connect4;
use minimax::Strategy as _;
use sample_games::Othello;
use solvers::game_core::Game;
use solvers::{AlphaBeta, Limits, Mcts};

use crate::adapters::{ForMinimax, Picker, Plain, minimax_options, timed_board_game_mcts};

pub const ALL: &[(&str, fn())] = &[("match-mcts", mcts), ("match-alpha-beta", alpha_beta)];

const TIME: Duration = Duration::from_millis(10);

fn play<G: Game<Move: Send> + Sync>(start: G, ours: Contestant<'_, G>, theirs: &Contestant<'_, G>) {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let ours = ours.limits(Limits::new().time(TIME));
    let terms = Match::new(start).games(400).seed(1);
    let report = terms.play_in_parallel(&ours, theirs, threads, |_| {});
    println!("{report}\n");
}

fn mcts() {
    let ours = || Contestant::new("ours", |seed| Mcts::new().seed(seed));
    for exploration in [1.0, 2.0] {
        let name = format!("board-game, exploration {exploration}");
        play(
            Connect4::new(),
            ours(),
            &Contestant::new(name, move |seed| {
                timed_board_game_mcts(TIME, exploration, seed)
            }),
        );
    }
    let minimax = Contestant::new("minimax", |_| {
        let mut solver = minimax::MonteCarloTreeSearch::<ForMinimax<Connect4>>::new(
            minimax::MCTSOptions::default().with_num_threads(1),
        );
        solver.set_timeout(TIME);
        Picker(move |board: &Connect4| solver.choose_move(board))
    });
    play(Connect4::new(), ours(), &minimax);
}

fn alpha_beta() {
    // Double steps save time to a fixed depth but may waste it against a clock, so both ways are
    // played.
    let set = crate::races::peer_options("othello", 6);
    for set in [set & !1, set | 1] {
        let minimax = Contestant::new(format!("minimax, option set {set}"), move |_| {
            let mut solver = minimax::IterativeSearch::new(
                ForMinimax(PhantomData),
                minimax_options(set, 4 << 20),
            );
            solver.set_timeout(TIME);
            Picker(move |game: &Plain<Othello>| solver.choose_move(&game.0))
        });
        play(
            Plain(Othello::new()),
            Contestant::new("ours", |_| AlphaBeta::new().table_bytes(4 << 20).unwrap()),
            &minimax,
        );
    }
}
