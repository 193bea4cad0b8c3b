//! Proves scores for one request, from the book, the graph and null-window searches.

use game_core::{Bounds, Game, Key, Player, Score};
use rand_pcg::Pcg64Mcg;

use super::goals::{Goals, Step, least_with_outcome};
use super::proof_numbers::Trees;
use super::repetition::{Exploration, Proofs};
use super::scale::LargestProof;
use super::steps;
use crate::machinery::book::Book;
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::hints::{by_priority, static_bounds};
use crate::machinery::position::after;
use crate::machinery::score::{best_of, seen_by};
use crate::searches::exact::cursor::Cursor;
use crate::searches::exact::parameters::{
    MAX_TREE_BYTES, NEAR_PLIES, NODES_PER_MAIN_STORE, PROOF_NUMBER_DIVISOR,
};
use crate::searches::exact::root::{self, Prover};
use crate::searches::exact::runner::{Lines, Resources, Runner};
use crate::searches::exact::scale::{Proof, Scale};
use crate::searches::exact::search::{Found, Halt};
use crate::vocabulary::{ProofError, Report, Request};

type Root<'r, G> = root::Root<'r, <G as Game>::Move, Bounds>;

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct Solver<G> {
    pub resources: Resources<G>,
    pub book: Option<Book<G>>,
    pub outcome_only: bool,
    /// Chooses among equally good moves, if there is a seed.
    pub rng: Option<Pcg64Mcg>,
    /// Whether to take the first of them otherwise.
    pub has_stable_ties: bool,
    /// From the last search that needed a graph.
    pub proofs: Option<Proofs>,
}

impl<G: Game> Solver<G> {
    /// Solves an unfinished game as far as the request asks and its limits allow.
    pub fn solve(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let (all_moves, whole_line) = (request.all_moves, request.whole_line);
        let (best_moves, history) = (request.best_moves, request.history);
        let mut root = Root::<G>::new(request, game.turn());
        let key = game.symmetric_key();
        let trusts_hashes = self.resources.options.trusts_hashes;
        let exploration = Exploration::new(key, self.resources.graph_bytes, trusts_hashes);
        let mut prover = ScoreProver {
            runner: Runner::new(&mut self.resources, game, key, history),
            book: self.book.as_ref().filter(|book| book.is_for(game)),
            outcome_only: self.outcome_only,
            goals: Goals::new(&root.budget, None, Bounds::UNKNOWN.lower()),
            trees: None,
            exploration,
            proofs: &mut self.proofs,
        };
        prover.runner.lines.repeat |= prover.proofs.is_some();

        // 1. Find the score and a best move.
        let known = prover.known_bounds();
        let from_graph = prover.look_up(&root.budget).and_then(|(_, mv)| mv);
        root.report.known = known;
        root.find_best_move(&mut prover, known, from_graph);
        // Even if that took no search, the root's moves were listed, which makes it a node.
        if root.budget.nodes() == 0 && !root.budget.is_spent() {
            root.budget.record(1);
        }

        // 2. Say why the proof is missing, or else vary the move. Among wins too distant to count,
        // another move might make no progress.
        let may_cycle = prover.runner.lines.repeat && root.bounds.lower() == Score::SLOWEST_WIN;
        if !prover.is_settled(root.bounds) {
            root.report.error = prover.error(&root.budget);
        } else if let Some(rng) = self.rng.as_mut().filter(|_| !may_cycle) {
            root.vary_best_move(&mut prover, rng);
        } else if self.has_stable_ties && !self.outcome_only && !may_cycle {
            let order = by_priority(game, &prover.cursor().moves());
            root.prefer_best_move(&mut prover, &order);
        }

        // 3. Find what else was asked for.
        root.analyze(&mut prover, all_moves, best_moves, Key::is_exact);
        if whole_line {
            root.extend_line(&mut prover, Key::is_exact);
        }
        let stores = root.budget.nodes() / NODES_PER_MAIN_STORE;
        prover.runner.resources.table.end_search(stores);
        root.finish()
    }
}

struct ScoreProver<'a, G: Game> {
    runner: Runner<'a, G, Bounds>,
    book: Option<&'a Book<G>>,
    outcome_only: bool,
    goals: Goals,
    /// `None` under a depth limit, and in a game with previews, whose hints serve a depth-first search better.
    trees: Option<Trees<G::Move>>,
    exploration: Exploration<G>,
    proofs: &'a mut Option<Proofs>,
}

impl<G: Game> Prover<G::Move, Bounds> for ScoreProver<'_, G> {
    fn cursor(&mut self) -> &mut dyn Cursor<G::Move> {
        &mut self.runner.position
    }

    fn known_bounds(&self) -> Bounds {
        self.bounds_of(self.runner.position.game())
    }

    fn is_settled(&self, bounds: Bounds) -> bool {
        let has_outcome = bounds.outcome(Player::First).is_some();
        let must_make_progress = self.runner.lines.repeat && bounds.lower() > Score::DRAW;
        bounds.lower() >= bounds.upper() || self.outcome_only && has_outcome && !must_make_progress
    }

    fn start_goals(&mut self, root: &Root<'_, G>, known: Bounds) {
        let position = &self.runner.position;
        let guess = (!position.is_over()).then(|| position.game().heuristic());
        let known = if self.outcome_only {
            least_with_outcome(known.lower())
        } else {
            known.lower()
        };
        self.goals = Goals::new(&root.budget, guess.flatten(), known);
        let lacks_previews = !position.is_over()
            && position
                .game()
                .candidates()
                .any(|it| it.preview().is_none());
        let bytes = MAX_TREE_BYTES.min(self.runner.resources.graph_bytes / 4);
        let is_wanted = lacks_previews && !root.budget.limits().has_depth_limit();
        self.trees = is_wanted.then(|| Trees::new(bytes));
        self.runner.data.statistics = LargestProof::default();
    }

    fn narrow(&mut self, root: &Root<'_, G>, bounds: Bounds) -> Option<Proof<G::Move, Bounds>> {
        let can_explore = self.exploration.error().is_none();
        let (lines, divisor) = (self.runner.lines, self.proof_number_divisor(bounds));
        let found = match self
            .goals
            .next(bounds, lines, can_explore, divisor, &root.budget)?
        {
            Step::ProofNumbers { nodes } => self.grow_trees(root, bounds, nodes),
            Step::Search { goal, nodes } => self.search(root, goal, nodes),
            Step::Explore { nodes } => self.explore(root, nodes),
        };
        if matches!(found, Err(Halt::TooDeep)) {
            self.goals.reached_ply_limit();
        }
        Some(found.unwrap_or((Bounds::UNKNOWN, None)))
    }

    fn search(&mut self, root: &Root<'_, G>, goal: Score, nodes: u64) -> Found<G::Move, Bounds> {
        if let Some(found) = self.look_up(&root.budget)
            && !found.0.is_open(goal)
            && !root.budget.is_interrupted()
        {
            return Ok(found);
        }
        let book = self.book;
        self.runner.run(root, nodes, |shared, worker, data| {
            steps::run(shared, worker, data, book, goal)
        })
    }
}

impl<G: Game> ScoreProver<'_, G> {
    /// What the book, the graph, the rules and the hints say for the player to move.
    fn bounds_of(&self, game: &G) -> Bounds {
        if let Some(score) = self.book.and_then(|book| book.probe(game).score) {
            return Bounds::exact(score);
        }
        let bounds = static_bounds(game, game.turn());
        match self.find_in_graph(game) {
            Some((proofs, number)) => bounds.intersect(proofs.bounds(number, game.turn())),
            None => bounds,
        }
    }

    fn find_in_graph(&self, game: &G) -> Option<(&Proofs, usize)> {
        let proofs = self.proofs.as_ref().filter(|_| game.outcome().is_none())?;
        Some((proofs, proofs.find((self.exploration.id)(game)?)?))
    }

    /// What is known of the moves at the cursor, if the graph has that position.
    fn look_up(&self, budget: &Budget) -> Option<Proof<G::Move, Bounds>> {
        let game = self.runner.position.game();
        let mover = game.turn();
        let (proofs, number) = self.find_in_graph(game)?;
        let mut bounds = Bounds::exact(Bounds::UNKNOWN.lower());
        let mut best = None;
        let mut best_key = (bounds.lower(), None);
        for (count, mv) in self.runner.position.moves().into_iter().enumerate() {
            budget.poll(count).ok()?;
            let child = after(game, mv.clone());
            let of_move = seen_by(mover, child.turn(), self.bounds_of(&child)).delayed();
            // Scores stop counting at 9,999 plies, and the graph's ranks do not.
            let in_graph = self.find_in_graph(&child);
            let rank = in_graph.map(|(_, it)| proofs.least_rank(it, child.turn(), mover));
            if (of_move.lower(), rank) > best_key {
                best_key = (of_move.lower(), rank);
                best = Some(mv);
            }
            bounds = best_of(bounds, of_move);
        }
        let upper = proofs.bounds(number, mover).upper();
        Some((bounds.intersect(Bounds::at_most(upper)), best))
    }

    /// How many times the nodes of proof-number search the outcome goals get; `None` if it is no use.
    fn proof_number_divisor(&self, bounds: Bounds) -> Option<u64> {
        self.trees
            .as_ref()
            .filter(|it| !it.is_over() && bounds.outcome(Player::First).is_none())?;
        let Lines {
            repeat,
            are_too_long,
        } = self.runner.lines;
        let is_endless = repeat || are_too_long;
        if is_endless && self.exploration.error().is_some() {
            return Some(1);
        }
        let is_near = !is_endless && self.runner.data.statistics.ply <= NEAR_PLIES;
        // It runs on one thread, while the others wait.
        let threads = self.runner.resources.options.threads.count() as u64;
        (!is_near).then_some(PROOF_NUMBER_DIVISOR * threads)
    }

    /// Spends up to `nodes` on proof-number search.
    fn grow_trees(
        &mut self,
        root: &Root<'_, G>,
        known: Bounds,
        nodes: u64,
    ) -> Found<G::Move, Bounds> {
        root.budget.begin_stage(nodes);
        let on_progress = || root.report_progress(0);
        let counter = NodeCounter::new(&root.budget, Some(&on_progress));
        let (game, table) = (self.runner.position.game(), &self.runner.resources.table);
        let found = self
            .trees
            .as_mut()
            .and_then(|it| it.grow(game, known, table, counter));
        found.ok_or(Halt::Stopped)
    }

    /// Spends up to `nodes` on the graph, and says what that proves at the cursor.
    fn explore(&mut self, root: &Root<'_, G>, nodes: u64) -> Found<G::Move, Bounds> {
        root.budget.begin_stage(nodes);
        // Drop the old proofs first: they share the graph's arrays, and would keep outgrown ones
        // alive.
        *self.proofs = None;
        let on_progress = || root.report_progress(0);
        let mut counter = NodeCounter::new(&root.budget, Some(&on_progress));
        *self.proofs = (self.exploration).grow(self.runner.position.game(), &mut counter);
        self.look_up(&root.budget).ok_or(Halt::Stopped)
    }

    /// Why the bounds cannot meet, unless a limit is the only cause.
    fn error(&self, budget: &Budget) -> Option<ProofError> {
        let needs_graph = self.runner.lines.are_too_long && !budget.limits().has_depth_limit();
        self.exploration.error().filter(|_| needs_graph)
    }
}
