//! Many games at once, whose searches share each batch.

use std::collections::VecDeque;
use std::fmt;

use game_core::{Game, Outcome};
use rand::RngExt;

use super::parameters::DEFAULT_SIMULATIONS;
use super::search::{Search, Settings};
use super::strategy::BatchedMcts;
use super::summary;
use super::tree::ROOT;
use crate::machinery::playout::draw_move;
use crate::machinery::position::after;
use crate::vocabulary::{BatchEvaluator, EvaluationError, SEARCH_PLY_LIMIT, StopHandle};

/// A position of self-play, with what a network should learn of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample<G: Game> {
    /// The position, before the move.
    pub position: G,
    /// The move that was played.
    pub played: G::Move,
    /// The policy target: a probability for each [`move_index`](Game::move_index), as long as the
    /// priors.
    ///
    /// That is its share of the visits, or in Gumbel search the improved policy. A move that is
    /// proven worse than another has none.
    pub policy: Vec<f32>,
    /// What the search expected for the player to move, from -1 to 1.
    pub value: f32,
    /// How the game ended for the player to move: 1, 0 or -1.
    pub result: f32,
}

/// Plays a [`BatchedMcts`] against itself, and yields the samples of each game as it ends.
///
/// As many games run at once as a batch has positions. The last few fill it by virtual loss. Unless
/// the search has a [temperature](BatchedMcts::temperature), moves are drawn at 1. A game that
/// lasts 1,000 plies is a draw. After an error, no game follows.
///
/// ```
/// use solvers::{BatchedMcts, Prediction, SelfPlay};
/// use tictactoe::TicTacToe;
///
/// let network = |batch: &[TicTacToe]| Ok(vec![Prediction::new(0.0, [1.0; 9]); batch.len()]);
/// let search = BatchedMcts::new(network).batch(4).gumbel(8).seed(1);
/// for game in SelfPlay::new(&TicTacToe::new(), search).games(10).simulations(16) {
///     for sample in game? {
///         println!("{:?}: {:?}, {}", sample.position, sample.policy, sample.result);
///     }
/// }
/// # Ok::<(), solvers::EvaluationError>(())
/// ```
#[must_use]
pub struct SelfPlay<G: Game, E> {
    start: G,
    mcts: BatchedMcts<E>,
    /// The games that have yet to begin.
    games: u64,
    simulations: u64,
    opening_plies: u32,
    greedy_after: usize,
    stop: StopHandle,
    running: Vec<Running<G>>,
    finished: VecDeque<Vec<Sample<G>>>,
}

struct Running<G: Game> {
    search: Search<G>,
    samples: Vec<Sample<G>>,
}

impl<G: Game, E: BatchEvaluator<G>> SelfPlay<G, E> {
    /// Games without end from `start`, at 800 simulations a move. A finished `start` gives none.
    pub fn new(start: &G, search: BatchedMcts<E>) -> Self {
        Self {
            start: start.clone(),
            mcts: search,
            games: u64::MAX,
            simulations: DEFAULT_SIMULATIONS,
            opening_plies: 0,
            greedy_after: usize::MAX,
            stop: StopHandle::new(),
            running: Vec::new(),
            finished: VecDeque::new(),
        }
    }

    /// Plays this many games. Unlike `take`, it finishes every game begun, so it has no bias to
    /// short ones.
    pub fn games(mut self, games: u64) -> Self {
        self.games = games;
        self
    }

    /// Searches each move with this many simulations.
    pub fn simulations(mut self, simulations: u64) -> Self {
        self.simulations = simulations;
        self
    }

    /// Opens each game with up to this many random moves, which give no samples.
    ///
    /// That shows a network the positions that good play never reaches, and an opponent may.
    pub fn opening_plies(mut self, plies: u32) -> Self {
        self.opening_plies = plies.min(SEARCH_PLY_LIMIT);
        self
    }

    /// Plays the best move, at temperature 0, once a game has this many samples.
    pub fn greedy_after(mut self, plies: u32) -> Self {
        self.greedy_after = plies as usize;
        self
    }

    /// Yields no more games, beyond those that have ended, while `handle` is stopped.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.stop = handle.clone();
        self
    }

    /// Evaluates one batch, and plays a move in each game whose search has finished.
    fn step(&mut self) -> Result<(), EvaluationError> {
        while self.running.len() < self.mcts.batch && self.games > 0 {
            self.games -= 1;
            let opening = self.random_opening();
            let search = self.search_of(opening, 0);
            let samples = Vec::new();
            self.running.push(Running { search, samples });
        }

        let mut positions = Vec::with_capacity(self.mcts.batch);
        for (games_after, game) in self.running.iter_mut().enumerate().rev() {
            let share = (self.mcts.batch - positions.len()) / (games_after + 1);
            game.search.gather(share, &mut positions);
        }
        let predictions = self.mcts.network.predict(&positions)?;
        let mut taken = 0;
        for game in self.running.iter_mut().rev() {
            let own = taken..taken + game.search.waiting();
            taken = own.end;
            game.search
                .resume(&positions[own.clone()], &predictions[own])?;
        }

        for index in (0..self.running.len()).rev() {
            if self.running[index].search.is_done() {
                self.make_move(index);
            }
        }
        Ok(())
    }

    /// It stops short of a move that would end the game.
    fn random_opening(&mut self) -> G {
        let mut rng = self.mcts.next_rng();
        let mut game = self.start.clone();
        for _ in 0..rng.random_range(0..=self.opening_plies) {
            let next = after(&game, draw_move(&game, &mut rng));
            if next.outcome().is_some() {
                break;
            }
            game = next;
        }
        game
    }

    fn search_of(&mut self, position: G, ply: usize) -> Search<G> {
        let temperature = self.mcts.temperature.unwrap_or(1.0);
        let settings = Settings {
            temperature: if ply < self.greedy_after {
                temperature
            } else {
                0.0
            },
            simulations: Some(self.simulations),
            tree_bytes: self.mcts.settings.tree_bytes / self.mcts.batch,
            ..self.mcts.settings
        };
        Search::new(position, settings, self.mcts.next_rng())
    }

    fn make_move(&mut self, index: usize) {
        let Running { search, samples } = &mut self.running[index];
        let sample = sample_of(search, self.mcts.network.policy_len.unwrap_or(0));
        let next = after(&sample.position, sample.played.clone());
        samples.push(sample);
        let plies = samples.len();
        let is_endless = plies == SEARCH_PLY_LIMIT as usize;
        let Some(outcome) = next.outcome().or(is_endless.then_some(Outcome::Draw)) else {
            self.running[index].search = self.search_of(next, plies);
            return;
        };
        let mut samples = self.running.swap_remove(index).samples;
        for sample in &mut samples {
            sample.result = (outcome.value() * sample.position.turn().sign()).into();
        }
        self.finished.push_back(samples);
    }
}

/// The sample of a search that is done, as yet without the game's result.
fn sample_of<G: Game>(search: &Search<G>, policy_len: usize) -> Sample<G> {
    let position = search.root.clone();
    let mut policy = vec![0.0; policy_len];
    for (mv, share) in position.moves().zip(summary::policy(search)) {
        policy[position.move_index(&mv).expect("it had a prior")] += share;
    }
    let choice = summary::choice(search).expect("the root has been evaluated");
    Sample {
        played: search.move_of(choice).clone(),
        position,
        policy,
        value: search.tree.nodes[ROOT].mean().unwrap_or(0.0),
        result: 0.0,
    }
}

impl<G: Game, E: BatchEvaluator<G>> Iterator for SelfPlay<G, E> {
    type Item = Result<Vec<Sample<G>>, EvaluationError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.finished.is_empty() {
            let is_over = self.games == 0 && self.running.is_empty();
            if is_over || self.stop.is_stopped() || self.start.outcome().is_some() {
                return None;
            }
            if let Err(error) = self.step() {
                self.games = 0;
                self.running.clear();
                return Some(Err(error));
            }
        }
        self.finished.pop_front().map(Ok)
    }
}

impl<G: Game, E> fmt::Debug for SelfPlay<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelfPlay")
            .field("search", &self.mcts)
            .field("running", &self.running.len())
            .finish_non_exhaustive()
    }
}
