//! Proofs in games that repeat, where a depth-first search never comes to an end.
//!
//! The positions around the root are listed as a graph, and solved backwards. While the graph is
//! unfinished, it is solved twice: with its frontier won by each player in turn. The truth lies
//! between the two, so a proof that stays clear of the frontier needs no more of the game.

use std::fmt;

use game_core::{Bounds, Game, Key, Player};
use game_support::pool::Workers;

use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::graph::{
    self, Explorer, Graph, Halt, Index, Rank, Scope, Solution, exact_id,
};
use crate::machinery::score::seen_by;
use crate::vocabulary::ProofError;

/// What a graph has proven. It holds no position, so a solver can keep it for later searches.
pub struct Proofs {
    index: Index,
    /// With the frontier won by the first player, and by the second.
    solutions: [Solution; 2],
}

impl Proofs {
    /// Solves `graph`, where `mover` says who moves in each waiting position.
    fn new(graph: &Graph, mover: &dyn Fn(usize) -> Player, budget: &Budget) -> Option<Self> {
        let favouring = |winner| {
            let frontier: Vec<_> = (0..graph.waiting()).map(|it| mover(it) == winner).collect();
            let workers = &Workers::CALLER_ONLY;
            graph::solve(graph, &frontier, workers, budget, &mut |_, _| {}).ok()
        };
        let first = favouring(Player::First)?;
        let second = match graph.waiting() {
            0 => first.clone(),
            _ => favouring(Player::Second)?,
        };
        Some(Self {
            index: graph.index.clone(),
            solutions: [first, second],
        })
    }

    /// The number of the position with this id, if the graph has it.
    pub fn find(&self, id: u128) -> Option<usize> {
        Some(self.index.find(id)? as usize)
    }

    /// The bounds of `mover`, who is to move in the position `number`.
    pub fn bounds(&self, number: usize, mover: Player) -> Bounds {
        let favouring = |player: Player| self.solutions[player.index()].rank(number).score();
        Bounds::new(favouring(mover.other()), favouring(mover))
    }

    /// The least that `player` can get in that position.
    pub fn least_rank(&self, number: usize, mover: Player, player: Player) -> Rank {
        let rank = self.solutions[player.other().index()].rank(number);
        seen_by(player, mover, rank)
    }
}

impl fmt::Debug for Proofs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.index.len())
    }
}

/// The graph of one request.
pub struct Exploration<G> {
    pub id: fn(&G) -> Option<u128>,
    /// Or why the graph cannot grow.
    explorer: Result<Explorer<G>, ProofError>,
}

impl<G: Game> Exploration<G> {
    /// `key` is the root's symmetric key.
    pub fn new(key: Option<Key>, max_bytes: usize, trusts_hashes: bool) -> Self {
        let id = if trusts_hashes {
            |game: &G| Some(game.symmetric_key()?.bits())
        } else {
            exact_id
        };
        let scope = Scope {
            is_complete: false,
            max_bytes,
        };
        let explorer = match key {
            None => Err(ProofError::NoKey),
            Some(key) if !key.is_exact() && !trusts_hashes => Err(ProofError::HashedKey),
            Some(_) => Ok(Explorer::new(id, scope)),
        };
        Self { id, explorer }
    }

    /// Why the graph cannot grow, if it cannot.
    pub fn error(&self) -> Option<ProofError> {
        self.explorer.as_ref().err().copied()
    }

    /// Adds `game` and as many positions as `counter` allows, and solves all that there are.
    pub fn grow(&mut self, game: &G, counter: &mut NodeCounter<'_>) -> Option<Proofs> {
        let explorer = self.explorer.as_mut().ok()?;
        let explored = explore(explorer, game, counter);
        let mover = |index| explorer.waiting_mover(index);
        let proofs = match explored {
            Err(Halt::Stopped) => None,
            _ => Proofs::new(&explorer.graph, &mover, counter.budget()),
        };
        if explored.is_err() || proofs.is_none() {
            self.explorer = Err(ProofError::TooLarge);
        }
        proofs
    }
}

fn explore<G: Game>(
    explorer: &mut Explorer<G>,
    game: &G,
    counter: &mut NodeCounter<'_>,
) -> Result<(), Halt> {
    explorer.add(game, counter.budget())?;
    while let Some(range) = explorer.graph.batches().next() {
        let batch = explorer.expand(range.clone(), counter)?;
        let is_last = batch.len() < range.len();
        explorer.merge(batch, counter.budget())?;
        if is_last {
            break;
        }
    }
    Ok(())
}
