//! Perfect play from a finished tablebase.

use std::collections::HashSet;
use std::fmt;

use game_core::{Bounds, Game, Score};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::machinery::budget::Budget;
use crate::machinery::graph::{Index, Rank, Solution};
use crate::machinery::playout::rng_for;
use crate::machinery::position::after;
use crate::machinery::ranking::best_indices;
use crate::machinery::score::{best_of, seen_by};
use crate::vocabulary::{Line, Report, Request, Strategy, Value};

/// The score of every position that can follow a start, in a game that may repeat.
///
/// As a [`Strategy`] it takes the quickest win or the slowest loss, with no search and whatever the
/// limits. Endless play is a draw. In a position that it does not have, it plays the best move that
/// it knows, or else the first, and claims no more than that achieves. Clones share their data.
///
/// ```
/// use sample_games::Tapatan;
/// use solvers::game_core::Score;
/// use solvers::{Limits, Strategy, Tablebase};
///
/// let start = Tapatan::new();
/// let mut tablebase = Tablebase::build(&start)?;
/// assert_eq!(tablebase.get(&start), Some(Score::win_in(9)));
/// assert_eq!(tablebase.search(&start, &Limits::new()).best_move, Some((None, 4)));
/// # Ok::<(), solvers::TablebaseError>(())
/// ```
#[derive(Clone)]
pub struct Tablebase<G> {
    pub(super) index: Index,
    pub(super) solution: Solution,
    pub(super) id: fn(&G) -> Option<u128>,
    /// Unlike a key, a stable id does not tell the variants of a game apart.
    pub(super) rules: Option<Rules<G>>,
    pub(super) rng: Option<Pcg64Mcg>,
}

/// The game's `rules_id` function, and the name that it must return.
type Rules<G> = (fn(&G) -> String, String);

impl<G: Game> Tablebase<G> {
    /// Chooses at random among equally good moves, so that perfect play varies from game to game.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.rng = Some(rng_for(seed, 0));
        self
    }

    /// The score of the player to move, if the tablebase has the position or the game is over.
    pub fn get(&self, game: &G) -> Option<Score> {
        self.rank(game).map(Rank::score)
    }

    /// The number of unfinished positions. Those that share a key or an id count once.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether there are no positions, as when the start is a finished game.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The mover's score in each unfinished position, for statistics.
    pub fn scores(&self) -> impl Iterator<Item = Score> {
        (0..self.len()).map(|number| self.solution.rank(number).score())
    }

    fn rank(&self, game: &G) -> Option<Rank> {
        if let Some(outcome) = game.outcome() {
            return Some(Rank::of_finished(Score::of(outcome, game.turn())));
        }
        if let Some((rules_id, name)) = &self.rules
            && rules_id(game) != *name
        {
            return None;
        }
        let number = self.index.find((self.id)(game)?)?;
        Some(self.solution.rank(number as usize))
    }

    /// Each move, with its mover's rank if that is known.
    fn ranked_moves(&self, game: &G) -> Vec<(G::Move, Option<Rank>)> {
        let ranked = |mv: G::Move| {
            let child = after(game, mv.clone());
            let for_mover = |rank| seen_by(game.turn(), child.turn(), rank);
            (mv, self.rank(&child).map(for_mover).map(Rank::delayed))
        };
        game.moves().map(ranked).collect()
    }

    fn choose(&mut self, moves: &[(G::Move, Option<Rank>)]) -> Option<(G::Move, Option<Rank>)> {
        let best = moves.iter().map(|&(_, rank)| rank).max()?;
        let equals: Vec<_> = moves.iter().filter(|(_, rank)| *rank == best).collect();
        let chosen = match &mut self.rng {
            Some(rng) => equals.choose(rng),
            None => equals.first(),
        };
        chosen.map(|&it| it.clone())
    }

    /// Plays on to the end of the game, or until a position repeats or a limit is reached.
    fn extend_line(&mut self, mut game: G, line: &mut Vec<G::Move>, budget: &Budget) {
        let mut seen = HashSet::from([game.key()]);
        while let Some(mv) = line.last()
            && line.len() < budget.limits().ply_limit()
            && !budget.is_interrupted()
        {
            game.play(mv.clone());
            let repeats = game.key().is_some() && !seen.insert(game.key());
            if game.outcome().is_some() || repeats {
                return;
            }
            match self.choose(&self.ranked_moves(&game)) {
                Some((mv, rank)) if rank.is_some() && rank == self.rank(&game) => line.push(mv),
                _ => return,
            }
        }
    }
}

impl<G: Game> Strategy<G> for Tablebase<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        if let Some(report) = Report::of_finished(game) {
            return report;
        }
        let budget = Budget::start(request.limits);
        let bounds_of =
            |rank: Option<Rank>| rank.map_or(Bounds::UNKNOWN, |it| Bounds::exact(it.score()));
        let moves = self.ranked_moves(game);
        let known = bounds_of(self.rank(game));
        let of_moves = moves.iter().map(|&(_, rank)| bounds_of(rank));
        let best = of_moves.reduce(best_of).unwrap_or(Bounds::UNKNOWN);
        let bounds = best.intersect(Bounds::at_most(known.upper()));

        let best_move = self.choose(&moves).map(|(mv, _)| mv);
        let mut report = Report::new(best_move, Value::new(game.turn(), bounds));
        report.known = known;
        if request.whole_line && bounds.score().is_some() {
            self.extend_line(game.clone(), &mut report.line, &budget);
        }
        let rank = |index: usize| {
            (
                report.best_move.as_ref() == Some(&moves[index].0),
                moves[index].1,
            )
        };
        for index in best_indices(moves.len(), request.best_moves, rank) {
            let (mv, rank) = moves[index].clone();
            let mut line = Line::new(vec![mv], Value::new(game.turn(), bounds_of(rank)));
            if rank.is_some() {
                self.extend_line(game.clone(), &mut line.moves, &budget);
            }
            report.lines.push(line);
        }
        if request.all_moves {
            let valued = |(mv, rank)| (mv, Value::new(game.turn(), bounds_of(rank)));
            report.moves = moves.into_iter().map(valued).collect();
        }
        budget.finish_report(report)
    }
}

impl<G> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebase({} positions)", self.index.len())
    }
}
