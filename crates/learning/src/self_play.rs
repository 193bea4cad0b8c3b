//! One self-play game: a one-ply search with ε-greedy exploration.

use game_core::{Cells, Outcome, Player};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use solvers::SEARCH_PLY_LIMIT;

use crate::indices::{Board, LANES};
use crate::network::{Accumulator, Network, expected_result};
use crate::position::{Position, read_cells};

/// The probability of a random move. A search evaluates many positions that good play never
/// reaches.
const EPSILON: f64 = 0.125;
/// A game opens with up to this many random moves.
const OPENING_PLIES: usize = 8;
/// In a position with more moves, only a random sample of this size is evaluated.
const MAX_MOVES: usize = 400;
/// A sum of weights that stands for a certain result.
const CERTAIN: f32 = 1e6;

/// A game that has been played.
#[derive(Default)]
pub struct Episode {
    /// The board before each ply.
    pub boards: Board,
    pub plies: Vec<Ply>,
    /// For the first player.
    pub result: f32,
    /// The number of moves evaluated.
    pub work: u64,
}

pub struct Ply {
    pub mover: Player,
    /// After an exploratory move: the value of the greedy move, for the first player.
    pub forgone: Option<f32>,
}

pub struct Actor<'a> {
    pub network: &'a Network,
    pub accumulator: Accumulator,
    pub rng: &'a mut Pcg64Mcg,
    pub episode: Episode,
    pub must_stop: &'a dyn Fn() -> bool,
}

/// The part of training that is compiled for each game.
pub trait SelfPlay: Position {
    /// Plays a game from here into the actor's episode; `None` if it had to stop first.
    fn play_episode(&self, actor: &mut Actor<'_>) -> Option<()>;
}

impl<G: Cells> SelfPlay for G {
    fn play_episode(&self, actor: &mut Actor<'_>) -> Option<()> {
        let mut game = self.clone();
        let mut moves = Vec::new();
        let opening = actor.begin();
        // A game that is cut short is a draw, as endless play is.
        for ply in 0..SEARCH_PLY_LIMIT as usize {
            if (actor.must_stop)() {
                return None;
            }
            if let Some(outcome) = known_outcome(&game) {
                actor.episode.result = outcome.value().into();
                break;
            }
            read_cells(&game, actor.next_board());
            moves.clear();
            moves.extend(game.candidates());
            if moves.len() > MAX_MOVES {
                moves.shuffle(actor.rng);
                moves.truncate(MAX_MOVES);
            }

            let mover = game.turn();
            let mut best = Choice::new(moves.len(), actor.rng);
            for (index, candidate) in moves.iter().enumerate() {
                let undo = game.play(candidate.mv().clone());
                let sum = match known_outcome(&game) {
                    Some(outcome) => f32::from(outcome.value()) * CERTAIN,
                    None => {
                        actor.accumulator.sum(actor.network, &game) * f32::from(game.turn().sign())
                    }
                };
                game.unplay(undo);
                best.offer(index, sum * f32::from(mover.sign()));
            }
            let index = actor.choose(mover, &best, ply < opening);
            game.play(moves.swap_remove(index).into_move());
        }
        Some(())
    }
}

/// Searches never evaluate a position that the game's bounds decide, so training treats it as
/// terminal.
#[inline]
fn known_outcome<G: Cells>(game: &G) -> Option<Outcome> {
    game.outcome()
        .or_else(|| game.bounds().outcome(game.turn()))
}

/// The best move so far.
struct Choice {
    moves: usize,
    /// A random index for tie-breaking: the first best move at or after it is preferred.
    favourite: usize,
    index: usize,
    /// For the mover.
    sum: f32,
}

impl Choice {
    fn new(moves: usize, rng: &mut Pcg64Mcg) -> Self {
        Self {
            moves,
            favourite: rng.random_range(0..moves),
            index: 0,
            sum: f32::MIN,
        }
    }

    #[inline]
    fn offer(&mut self, index: usize, sum: f32) {
        if sum > self.sum || sum >= self.sum && self.index < self.favourite {
            self.index = index;
            self.sum = sum;
        }
    }
}

impl Actor<'_> {
    /// Clears the episode, and draws the length of its opening.
    fn begin(&mut self) -> usize {
        self.episode.boards.clear();
        self.episode.plies.clear();
        self.episode.result = 0.0;
        self.episode.work = 1;
        self.rng.random_range(0..=OPENING_PLIES)
    }

    fn next_board(&mut self) -> &mut [u8] {
        let cells = self.network.layout.shape.cells();
        let boards = &mut self.episode.boards;
        let start = boards.len();
        boards.resize(start + cells.div_ceil(LANES), [0; LANES]);
        &mut boards[start..].as_flattened_mut()[..cells]
    }

    /// Chooses the move ε-greedily, and records the ply.
    fn choose(&mut self, mover: Player, best: &Choice, is_opening: bool) -> usize {
        let index = if is_opening || self.rng.random_bool(EPSILON) {
            self.rng.random_range(0..best.moves)
        } else {
            best.index
        };
        let worth = expected_result(best.sum) * f32::from(mover.sign());
        self.episode.work += best.moves as u64;
        self.episode.plies.push(Ply {
            mover,
            forgone: (index != best.index).then_some(worth),
        });
        index
    }
}
