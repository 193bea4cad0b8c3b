//! Runs a published crate's side of one race. `peers` builds and starts it.

use std::hint::black_box;
use std::marker::PhantomData;

use board_game::ai::mcts::mcts_build_tree;
use board_game::board::Board as _;
use board_game::games::connect4::Connect4 as PeerConnect4;
use connect4::Connect4;
use minimax::{IterativeOptions, IterativeSearch, Strategy as _, Winner};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rivals::{Run, Shared, TABLE_BYTES, search_openings};
use sample_games::Othello;
use solvers::game_core::{Key, Outcome};

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let size = || args[2].parse::<u64>().expect("a number");
    let mut rng = SmallRng::seed_from_u64(1);
    // Each game's options are the fastest of the 48 combinations that keep the root value.
    let options = IterativeOptions::new()
        .with_table_byte_size(TABLE_BYTES)
        .with_double_step_increment()
        .with_min_reorder_moves_depth(3);
    let run = match args[1].as_str() {
        "playouts" => Run::time(|| {
            for game in 0..size() {
                let mut board = PeerConnect4::default()
                    .clone_and_play((game % 7) as u8)
                    .unwrap();
                while board.play_random_available_move(&mut rng).is_ok() {}
                black_box(board.outcome());
            }
        }),
        "mcts" => Run::time(|| {
            black_box(mcts_build_tree(
                &PeerConnect4::default(),
                size(),
                2.0,
                &mut rng,
            ));
        }),
        "alpha-beta-connect4" => alpha_beta(
            Connect4::new(),
            size(),
            options.with_countermoves().with_mtdf(),
        ),
        "alpha-beta-othello" => {
            let options = options
                .with_countermove_history()
                .with_aspiration_window(200);
            alpha_beta(Othello::new(), size(), options)
        }
        "solve" => return solve(),
        job => panic!("no such job: {job}"),
    };
    run.print();
}

/// Prints the score of each Connect Four position on standard input.
fn solve() {
    let mut solver = connect_four_ai::Solver::empty();
    for moves in std::io::stdin().lines() {
        let position = connect_four_ai::Position::from_moves(&moves.unwrap()).unwrap();
        println!("{}", solver.solve(&position));
    }
}

/// The answer is each root value, or `None` for a forced win or loss.
fn alpha_beta<G: Shared>(start: G, depth: u64, options: IterativeOptions) -> Run {
    search_openings(start, |game| {
        let mut solver = IterativeSearch::new(ForMinimax(PhantomData), options);
        solver.set_max_depth(depth as u8);
        Run::time(|| {
            solver.choose_move(&game)?;
            Some(solver.root_value()).filter(|value| value.abs() <= 10_000)
        })
    })
}

/// A game and its heuristic, in `minimax`'s terms.
struct ForMinimax<G>(PhantomData<G>);

impl<G: Shared> minimax::Game for ForMinimax<G> {
    type S = G;
    type M = G::Move;

    fn generate_moves(game: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(game);
        if winner.is_none() {
            moves.extend(game.ordered_moves());
        }
        winner
    }
    fn apply(game: &mut G, mv: G::Move) -> Option<G> {
        let mut child = *game;
        child.play(mv);
        Some(child)
    }
    fn get_winner(game: &G) -> Option<Winner> {
        Some(match game.outcome()? {
            Outcome::Draw => Winner::Draw,
            Outcome::Win(winner) if winner == game.turn() => Winner::PlayerToMove,
            Outcome::Win(_) => Winner::PlayerJustMoved,
        })
    }
    fn zobrist_hash(game: &G) -> u64 {
        let bits = game.key().map_or(0, Key::bits);
        let mix = |word: u64| (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = mix(bits as u64 ^ mix((bits >> 64) as u64));
        hash ^ hash >> 32
    }
    fn table_index(mv: G::Move) -> u16 {
        G::table_index(mv)
    }
    fn max_table_index() -> u16 {
        G::MOVES - 1
    }
}

impl<G: Shared> minimax::Evaluator for ForMinimax<G> {
    type G = Self;

    fn evaluate(&self, game: &G) -> i16 {
        game.heuristic().map_or(0, |guess| guess.points() as i16)
    }
}
