//! One self-play game: a one-ply search with ε-greedy exploration.

use game_core::Player;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use solvers::SEARCH_PLY_LIMIT;

use super::parameters::{MIN_PLY_LIMIT, OPENING_PLIES, Schedule};
use crate::board::position::Position;
use crate::board::scanner::{Board, Input, Scanner};
use crate::board::survey::Survey;
use crate::network::{Accumulator, Network, expected_result};

/// A sum of weights that stands for a certain result.
const CERTAIN: f32 = 1e4;
/// With this few moves a draw may be near, so it is looked for even in a plain game.
const FEW_MOVES: usize = 2;

/// A game that has been played.
#[derive(Default)]
pub struct Episode {
    /// The board of each ply.
    pub boards: Board,
    pub plies: Vec<Ply>,
    /// For the first player.
    pub result: f32,
    /// The number of moves evaluated.
    pub work: u64,
}

pub struct Ply {
    pub mover: Player,
    pub is_readable: bool,
    pub heuristic: i16,
    /// The hidden layer's part of the position's sum.
    pub of_hidden: f32,
    /// After an exploratory move: the value of the greedy move, for the mover.
    pub forgone: Option<f32>,
}

/// What self-play needs to know of a game.
#[derive(Clone, Copy)]
pub struct Terms {
    is_plain: bool,
    ply_limit: usize,
}

impl Terms {
    pub fn new(survey: &Survey) -> Self {
        let plies = 2 * survey.plies.unwrap_or(0);
        Self {
            is_plain: survey.is_plain,
            ply_limit: plies.clamp(MIN_PLY_LIMIT, SEARCH_PLY_LIMIT as usize),
        }
    }
}

pub struct Actor<'a> {
    pub episode: Episode,
    network: &'a Network,
    terms: Terms,
    schedule: Schedule,
    scanner: Scanner,
    accumulator: Accumulator,
    /// The indices of the moves to evaluate.
    sample: Vec<usize>,
}

impl<'a> Actor<'a> {
    pub fn new(network: &'a Network, input: &Input, terms: Terms, schedule: Schedule) -> Self {
        Self {
            episode: Episode::default(),
            network,
            terms,
            schedule,
            scanner: Scanner::new(input, network.reads_heuristic()),
            accumulator: Accumulator::new(network),
            sample: Vec::new(),
        }
    }

    /// Plays a game into the episode; `None` if it had to stop first.
    pub fn play(
        &mut self,
        start: &dyn Position,
        rng: &mut Pcg64Mcg,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<()> {
        let game = &mut *start.duplicate();
        self.episode.boards.clear();
        self.episode.plies.clear();
        // A game that is cut short is a draw, as endless play is.
        (self.episode.result, self.episode.work) = (0.0, 1);
        let opening = rng.random_range(0..=OPENING_PLIES);
        for plies in 0..self.terms.ply_limit {
            if must_stop() {
                return None;
            } else if let Some(outcome) = game.known_outcome() {
                self.episode.result = outcome.value().into();
                break;
            }
            let mut ply = self.record(game);
            let moves = game.list_candidates();
            self.draw_sample(moves, rng);
            let (best, sum) = self.best_of_sample(game, self.terms.is_plain && moves > FEW_MOVES);
            let is_random = plies < opening || rng.random::<f32>() < self.schedule.epsilon;
            let index = if is_random {
                rng.random_range(0..moves)
            } else {
                best
            };
            ply.forgone = (index != best).then(|| expected_result(sum));
            self.episode.plies.push(ply);
            game.play(index);
        }
        Some(())
    }

    /// Adds the position's board to the episode.
    fn record(&mut self, game: &dyn Position) -> Ply {
        game.scan(&mut self.scanner);
        self.episode.boards.extend(self.scanner.board());
        Ply {
            mover: self.scanner.mover,
            is_readable: self.scanner.is_readable,
            heuristic: self.network.heuristic(self.scanner.heuristic),
            of_hidden: self.accumulator.sum(self.network, &self.scanner).of_hidden,
            forgone: None,
        }
    }

    /// The moves stay in order, since neighbours differ least, but start anywhere, which breaks ties
    /// at random.
    fn draw_sample(&mut self, moves: usize, rng: &mut Pcg64Mcg) {
        let len = moves.min(self.schedule.max_moves);
        self.sample.clear();
        self.sample.extend(0..moves);
        if len < moves {
            for at in 0..len {
                self.sample.swap(at, rng.random_range(at..moves));
            }
            self.sample.truncate(len);
            self.sample.sort_unstable();
        }
        self.sample.rotate_left(rng.random_range(0..len));
    }

    /// The move's index, and its sum for the mover.
    fn best_of_sample(&mut self, game: &mut dyn Position, is_plain: bool) -> (usize, f32) {
        let sign = f32::from(game.turn().sign());
        let mut best = (0, f32::MIN);
        for &index in &self.sample {
            self.episode.work += 1;
            let for_first =
                if let Some(outcome) = game.look_ahead(index, is_plain, &mut self.scanner) {
                    f32::from(outcome.value()) * CERTAIN
                } else {
                    let sum = self.accumulator.sum(self.network, &self.scanner);
                    sum.total() * f32::from(self.scanner.mover.sign())
                };
            if sign * for_first > best.1 {
                best = (index, sign * for_first);
            }
            if best.1 >= CERTAIN {
                break;
            }
        }
        best
    }
}
