//! Lets the peers play our games, and our arena seat the peers.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use board_game::board::Board as _;
use connect4::Connect4;
use minimax::{IterativeOptions, Winner};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use sample_games::{Othello, OthelloMove};
use solvers::game_core::{Bounds, Game, Guess, Key, Outcome, Player};
use solvers::{Report, Request, Strategy, Value};

/// A game that `minimax` can drive at full speed.
pub trait Shared:
    Game<Move: Copy + Send + Sync, Undo: Send> + Copy + Send + Sync + 'static
{
    const MOVES: u16;

    fn table_index(mv: Self::Move) -> u16;

    /// The moves, in a good fixed order. Both sides get the same one.
    fn ordered_moves(&self) -> impl Iterator<Item = Self::Move>;
}

impl Shared for Connect4 {
    const MOVES: u16 = 7;

    fn table_index(column: usize) -> u16 {
        column as u16
    }

    fn ordered_moves(&self) -> impl Iterator<Item = usize> {
        let open = self.moves().fold(0, |open, column| open | 1 << column);
        [3, 2, 4, 1, 5, 0, 6]
            .into_iter()
            .filter(move |column| open >> column & 1 == 1)
    }
}

impl Shared for Othello {
    const MOVES: u16 = 65;

    fn table_index(mv: OthelloMove) -> u16 {
        mv.cell().map_or(64, |(x, y)| 8 * y + x) as u16
    }

    fn ordered_moves(&self) -> impl Iterator<Item = OthelloMove> {
        self.moves()
    }
}

/// A game with only what `minimax` also gets: the rules, the key and the heuristic.
#[derive(Clone, Copy)]
pub struct Plain<G>(pub G);

impl<G: Shared> Game for Plain<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Player {
        self.0.turn()
    }
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.ordered_moves()
    }
    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }
    fn unplay(&mut self, undo: G::Undo) {
        self.0.unplay(undo);
    }
    fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn key(&self) -> Option<Key> {
        self.0.key()
    }
    #[inline(always)]
    fn heuristic(&self) -> Option<Guess> {
        self.0.heuristic()
    }
}

/// A game and its heuristic, in `minimax`'s terms.
pub struct ForMinimax<G>(pub PhantomData<G>);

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

/// The number of ways to combine the options of [`minimax_options`].
pub const OPTION_SETS: u32 = 48;

/// One combination of those of `minimax`'s options that leave the root value as it is.
pub fn minimax_options(set: u32, table_bytes: usize) -> IterativeOptions {
    let mut options = IterativeOptions::new().with_table_byte_size(table_bytes);
    let switches: [fn(IterativeOptions) -> IterativeOptions; 4] = [
        IterativeOptions::with_double_step_increment,
        IterativeOptions::with_countermoves,
        IterativeOptions::with_countermove_history,
        |options| options.with_min_reorder_moves_depth(3),
    ];
    for (bit, switch) in switches.into_iter().enumerate() {
        if set >> bit & 1 == 1 {
            options = switch(options);
        }
    }
    match set >> 4 {
        0 => options,
        1 => options.with_aspiration_window(200),
        _ => options.with_mtdf(),
    }
}

/// Any function that picks a move, as a strategy.
pub struct Picker<F>(pub F);

impl<G: Game, F: FnMut(&G) -> Option<G::Move>> Strategy<G> for Picker<F> {
    fn run(&mut self, game: &G, _: Request<'_, G::Move>) -> Report<G::Move> {
        Report::new(self.0(game), Value::new(game.turn(), Bounds::UNKNOWN))
    }
}

/// The same position on `board-game`'s board, which can only be set up by playing moves.
pub fn to_board_game(board: &Connect4) -> board_game::games::connect4::Connect4 {
    let moves = moves_between(Connect4::new(), board, &mut HashSet::new());
    let mut peer = board_game::games::connect4::Connect4::default();
    for column in moves.expect("the position is reachable").into_iter().rev() {
        peer.play(column).unwrap();
    }
    peer
}

/// The moves that lead from `now` to `target`, the last one first.
fn moves_between(
    now: Connect4,
    target: &Connect4,
    tried: &mut HashSet<Connect4>,
) -> Option<Vec<u8>> {
    if now == *target {
        return Some(Vec::new());
    } else if !tried.insert(now) {
        return None;
    }
    for column in now.moves() {
        let row = (0..6)
            .take_while(|&row| now.get(column, row).is_some())
            .count();
        if target.get(column, row) != Some(now.turn()) {
            continue;
        }
        let mut next = now;
        next.play(column);
        if let Some(mut moves) = moves_between(next, target, tried) {
            moves.push(column as u8);
            return Some(moves);
        }
    }
    None
}

/// `board-game`'s MCTS takes only iterations, so this keeps adjusting them to `time`.
pub fn timed_board_game_mcts(
    time: Duration,
    exploration: f32,
    seed: u64,
) -> impl Strategy<Connect4> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut iterations = 1e6 * time.as_secs_f64();
    Picker(move |board: &Connect4| {
        let board = to_board_game(board);
        let began = Instant::now();
        let tree =
            board_game::ai::mcts::mcts_build_tree(&board, iterations as u64, exploration, &mut rng);
        iterations *= time.div_duration_f64(began.elapsed()).min(1.5);
        Some(tree.best_move().into())
    })
}
