//! Expectimax (Michie, 1966): exact where that can be done, and else to a depth.
//!
//! `explorer` walks the game, `policy` and `chain` solve the cycles that it finds, and `deepening`
//! is the search for games that are too big. `parameters` has the constants.

mod chain;
mod component;
mod deepening;
mod explorer;
mod parameters;
mod policy;
mod positions;
mod table;
mod unfinished;
mod value;

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;

use game_core::general::{GeneralGame, Turn};

use self::deepening::Deepening;
use self::explorer::Explorer;
use self::parameters::{
    DEFAULT_BYTES, KEY_CLASH_TOLERANCE, SOLVING_SHARE, SOLVING_SHARE_WITHOUT_HEURISTIC,
};
use self::positions::Stack;
use self::table::{Entry, Table};
use self::unfinished::Unfinished;
use self::value::{NARROW, Value, WIDE};
use super::rules::{self, possible_moves, unsearched_report, without_search};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::options::{Options, builder_method};
use crate::machinery::ranking::Ranking;
use crate::vocabulary::{GeneralStrategy, Limits, Payoffs, Report, Request, SearchError, Searched};

/// Each player takes the move with the best expected payoff for them.
///
/// - Without a limit it solves the game, to within 1e-9. With exact keys that includes play that
///   repeats, and what it has solved is kept for later searches.
/// - With a time or node limit it tries the same for a quarter of that, or nine tenths if the game
///   has no [`heuristic`](GeneralGame::heuristic). It then searches ever deeper with the rest.
/// - With a depth limit it only does the latter. A roll and the move after it count as one ply.
/// - Whatever the limit, it first compares the player's moves one ply deep.
///
/// Moves within 1e-12 of each other count as equal, so it can overlook a gain that takes billions
/// of laps of a cycle to collect. Of equal moves it takes the quickest win and the slowest loss.
///
/// With three players, or payoffs whose sum varies, moves may tie for the mover but not for the
/// others; [`Payoffs::is_exact`] gives the tie-break. Such games can also have cycles with no
/// equilibrium in pure strategies. The payoffs are then those of the moves chosen, and not exact.
///
/// ```
/// use solvers::Limits;
/// use solvers::general::{Expectimax, GeneralStrategy};
///
/// let report = Expectimax::new().analyze(&sample_games::Pig::new(2, 10)?, &Limits::new())?;
/// assert_eq!(
///     report.value.to_string(),
///     "the first player's chance is 70.94%, the second's 29.06%"
/// );
/// assert_eq!(report.moves.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Expectimax<G> {
    table: Table,
    max_bytes: usize,
    options: Options<G>,
}

impl<G: GeneralGame> Expectimax<G> {
    /// A solver that takes memory as it needs it, up to 2 GiB.
    pub const fn new() -> Self {
        Self {
            table: Table::new(0),
            max_bytes: DEFAULT_BYTES,
            options: Options::DEFAULT,
        }
    }

    /// Caps the memory. A solved position takes about 25 bytes, and 8 more for each player.
    ///
    /// What a position holds on the heap cannot be measured, and counts as 512 bytes while the
    /// search holds it.
    #[must_use]
    pub const fn max_bytes(mut self, bytes: usize) -> Self {
        self.max_bytes = bytes;
        self
    }

    builder_method!(trust_hashes(options));
}

impl<G: GeneralGame> GeneralStrategy<G> for Expectimax<G> {
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move> {
        let ranking = Ranking::prepare(&mut request);
        Ok(ranking.finish_general(game, self.find(game, request)?))
    }
}

impl<G: GeneralGame> Expectimax<G> {
    fn find(&mut self, game: &G, request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move> {
        if let Some(report) = without_search(game, &request)? {
            return Ok(report);
        }
        let limits = request.limits;
        let all_moves = request.all_moves;
        let budget = Budget::start(limits);

        // 1. Have a move in hand, whatever the limits.
        let so_far = RefCell::new(self.first_ply(game, all_moves)?);
        let request = RefCell::new(request);
        let on_progress = |more_nodes: u64| {
            request.borrow_mut().report_progress(|| {
                let mut report = budget.with_cost(so_far.borrow().clone());
                report.nodes += more_nodes;
                report
            });
        };

        // 2. Try to solve the game.
        if limits.depth.is_none()
            && let Some(report) = self.try_exact(game, all_moves, &budget, &on_progress)?
        {
            return Ok(budget.with_cost(report));
        }

        // 3. Failing that, search ever deeper.
        let first_ply_nodes = so_far.borrow().nodes;
        budget.record(first_ply_nodes.min(budget.remaining().nodes.unwrap_or(u64::MAX)));
        let mut deepening = self.deepening(game)?;
        let on_progress = || on_progress(0);
        let mut counter = NodeCounter::new(&budget, Some(&on_progress));
        let first_depth = so_far.borrow().depth + 1;
        for depth in first_depth..=limits.ply_limit() as u32 {
            if is_solved(&so_far.borrow()) {
                break;
            }
            match deepening.search(game, depth, all_moves, &mut counter) {
                Ok(report) => _ = so_far.replace(report),
                Err(Unfinished::Stopped) => break,
                Err(Unfinished::Failed(error)) => return Err(error),
            }
        }
        drop(counter);
        Ok(budget.with_cost(so_far.into_inner()))
    }

    /// Compares a player's moves one ply deep, outside all limits. Chance has no choice to make.
    fn first_ply(&self, game: &G, all_moves: bool) -> Searched<G::Move> {
        if game.turn() == Turn::Chance {
            return unsearched_report(game, all_moves);
        }
        let unlimited = Budget::start(&Limits::new());
        let mut counter = NodeCounter::new(&unlimited, None);
        let mut deepening = self.deepening(game)?;
        let searched = deepening.search(game, 1, all_moves, &mut counter);
        drop(counter);
        match searched {
            Ok(report) => Ok(unlimited.with_cost(report)),
            Err(Unfinished::Failed(error)) => Err(error),
            Err(Unfinished::Stopped) => unreachable!("it has no limits"),
        }
    }

    /// The exact report; `None` if the limits leave the game to a search by depth.
    fn try_exact(
        &mut self,
        game: &G,
        all_moves: bool,
        budget: &Budget,
        on_progress: &dyn Fn(u64),
    ) -> Result<Option<Report<G::Move, Payoffs>>, SearchError> {
        let players = game.players();
        // What earlier searches have left must not crowd this one out.
        let is_crowded = self.table.bytes_with(0, false) > self.max_bytes / 2;
        if self.table.players() != players || is_crowded && self.stored(game).is_none() {
            self.table = Table::new(players);
        } else if self.contradicts_table(game)? {
            self.table = Table::new(players);
            return Err(SearchError::KeyClash);
        }

        let share = if game.heuristic(0).is_some() {
            SOLVING_SHARE
        } else {
            SOLVING_SHARE_WITHOUT_HEURISTIC
        };
        let mut limits = budget.remaining();
        limits.time = limits.time.map(|time| time.mul_f64(share));
        limits.nodes = limits.nodes.map(|nodes| (nodes as f64 * share) as u64);
        let attempt = Budget::start(&limits);
        let on_progress = || on_progress(attempt.nodes());
        let mut counter = NodeCounter::new(&attempt, Some(&on_progress));
        let solved = self.solve_for_report(game, all_moves, &mut counter);
        drop(counter);
        budget.record(attempt.nodes());
        match solved {
            Ok(report) => Ok(Some(report)),
            Err(Unfinished::Stopped) => Ok(None),
            Err(Unfinished::Failed(SearchError::NoKey { .. } | SearchError::TooLarge { .. }))
                if limits.is_finite() =>
            {
                Ok(None)
            }
            Err(Unfinished::Failed(error)) => Err(error),
        }
    }

    fn solve_for_report(
        &mut self,
        game: &G,
        all_moves: bool,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Report<G::Move, Payoffs>, Unfinished> {
        let (payoffs, best) = self.solve(game, counter)?;
        let is_choice = game.turn() != Turn::Chance;
        let best_move = game.moves().nth(best).filter(|_| is_choice);
        let mut report = Report::general(best_move, payoffs);
        if let Some(mv) = &report.best_move {
            report.line.extend(self.line(game.after(mv.clone())));
        }
        report.depth = report.line.len() as u32;
        for mv in possible_moves(game).take_while(|_| all_moves) {
            let (payoffs, _) = self.solve(&game.after(mv.clone()), counter)?;
            report.moves.push((mv, payoffs));
        }
        Ok(report)
    }

    /// The payoffs of `game`, and the index of a best move.
    fn solve(
        &mut self,
        game: &G,
        counter: &mut NodeCounter<'_>,
    ) -> Result<(Payoffs, usize), Unfinished> {
        let players = self.table.players();
        let endless = rules::endless_payoffs(game, players)?;
        let (mut stack, root) = Stack::new(game, players, self.options.trusts_hashes)?;
        let (table, bytes) = (&mut self.table, self.max_bytes);
        if players <= NARROW - 2 {
            Explorer::<NARROW>::new(&mut stack, table, counter, bytes, &endless).solve(root)
        } else {
            Explorer::<WIDE>::new(&mut stack, table, counter, bytes, &endless).solve(root)
        }
    }

    /// The best moves that the table has from `game` on, up to chance's turn or a repetition.
    fn line(&self, mut game: G) -> impl Iterator<Item = G::Move> {
        let mut seen = HashSet::new();
        std::iter::from_fn(move || {
            let Turn::Player(_) = game.turn() else {
                return None;
            };
            let (_, best) = self.stored(&game)?;
            let mv = game.moves().nth(best).filter(|_| seen.insert(game.key()))?;
            game.play(mv.clone());
            Some(mv)
        })
        .take(Limits::new().ply_limit())
    }

    /// The value of an unfinished position and the index of its best move, if it has been solved.
    fn stored(&self, game: &G) -> Option<(Value<WIDE>, usize)> {
        let key = rules::key(game, self.options.trusts_hashes)?;
        match self.table.get(self.table.find(key)?) {
            Entry::Solved { value, best } => Some((value, best as usize)),
            Entry::Unsolved { .. } => None,
        }
    }

    /// Whether what is stored under the key of `game` cannot follow from its moves.
    fn contradicts_table(&self, game: &G) -> Result<bool, SearchError> {
        let Some((own, best)) = self.stored(game) else {
            return Ok(false);
        };
        let turn = game.turn();
        let mut expected = Value::ZERO;
        for (index, mv) in game.moves().enumerate() {
            let weight = rules::weight(game, turn, &mv);
            if weight == 0 {
                continue;
            }
            let next = game.after(mv);
            let value = match next.turn() {
                Turn::Over => Some(Value::of_ending(&rules::payoffs(&next, game.players())?)),
                _ => self.stored(&next).map(|(value, _)| value),
            };
            match (turn, value) {
                (Turn::Player(_), _) if index == best => expected = value.unwrap_or(own),
                (Turn::Player(mover), Some(other)) if self.table.is_exact => {
                    if other.payoffs()[mover] > own.payoffs()[mover] + KEY_CLASH_TOLERANCE {
                        return Ok(true);
                    }
                }
                (Turn::Player(_), _) => {}
                (_, Some(outcome)) => expected.add(&outcome, weight.into()),
                (_, None) => return Ok(false),
            }
        }
        // If no move has the stored index, the mass is 0 and the payoffs NaN, which is a mismatch.
        let expected = expected.divided_by(expected.mass());
        let mut pairs = own.payoffs().iter().zip(expected.payoffs());
        Ok(!pairs.all(|(own, expected)| (own - expected).abs() <= KEY_CLASH_TOLERANCE))
    }

    /// A search by depth, with the memory that the table leaves.
    fn deepening(&self, game: &G) -> Result<Deepening, SearchError> {
        let in_table = self.table.bytes_with(0, false);
        let spare = self.max_bytes.saturating_sub(in_table);
        let (players, trusts_hashes) = (game.players(), self.options.trusts_hashes);
        let endless = rules::endless_payoffs(game, players)?;
        Ok(Deepening::new(players, &endless, trusts_hashes, spare))
    }
}

fn is_solved<M>(report: &Report<M, Payoffs>) -> bool {
    report.value.is_exact() && report.moves.iter().all(|(_, payoffs)| payoffs.is_exact())
}

impl<G: GeneralGame> Default for Expectimax<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Expectimax<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expectimax")
            .field("positions", &self.table.len())
            .finish_non_exhaustive()
    }
}
