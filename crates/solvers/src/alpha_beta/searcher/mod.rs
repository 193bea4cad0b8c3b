//! One thread's principal-variation search to a fixed depth.

mod order;
mod root;

use game_core::{Bounds, Game};

use self::order::{Branch, Choice, SCOUT_DEPTH};
pub use self::root::{Found, RootMove};
use super::killers::Killers;
use super::memo::{Memo, TO_THE_END};
use super::merit::Merit;
use crate::budget::{Meter, Stopped};
use crate::busy::Busy;
use crate::cpu::tuned;
use crate::evaluator::Evaluator;
use crate::exact::advanced;
use crate::table::{Shelf, Slot, Table};
use crate::walk::{Walk, known_bounds, seen_by};

/// Searches from this depth on use the table. A last ply costs less than a look-up.
const TABLE_DEPTH: u32 = 2;
/// Searches up to this depth keep to a corner of the table.
const CORNER_DEPTH: u32 = 5;
/// A selective search gives its full depth to this many moves of a node. Later ones must first show promise.
const EARLY_MOVES: usize = 3;
/// The plies that a late move goes without. An even number keeps the same player to move at the horizon.
const REDUCTION: u32 = 2;
/// No move is reduced with less depth left than this.
pub const REDUCTION_DEPTH: u32 = 4;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub busy: &'a Busy,
    /// Whether proofs may rest on the table's keys.
    pub trusts_keys: bool,
    /// Whether late moves may be searched less deeply.
    pub is_selective: bool,
}

/// How a move is first searched. Most moves after a node's first are no better, which a cheap search can show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    Full,
    NullWindow,
    /// With a null window, and less deeply.
    Reduced,
}

pub struct Searcher<'a, G: Game, E> {
    shared: &'a Shared<'a>,
    walk: Walk<G>,
    evaluator: &'a mut E,
    killers: &'a mut Killers<G::Move>,
    meter: Meter<'a>,
    /// The branches of every node on the current line, each node's after its parent's.
    branches: Vec<Branch<G::Move>>,
    /// For each ply, the best line from there, last move first.
    lines: Vec<Vec<G::Move>>,
    /// A subtree that leaves this unchanged has been searched to the end.
    guesses: u64,
    corner: Shelf<'a>,
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G, E> {
    pub fn new(
        shared: &'a Shared<'a>,
        thread: usize,
        game: G,
        evaluator: &'a mut E,
        killers: &'a mut Killers<G::Move>,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            shared,
            walk: Walk::new(game),
            evaluator,
            killers,
            meter,
            branches: Vec::new(),
            lines: Vec::new(),
            guesses: 0,
            corner: shared.table.corner(thread),
        }
    }

    /// Searches one move, starting with `trial`, and more thoroughly for as long as it beats `alpha`.
    #[inline(always)]
    fn try_move(
        &mut self,
        choice: &Choice<G::Move>,
        depth: u32,
        (alpha, beta): (Merit, Merit),
        trial: Trial,
    ) -> Result<Merit, Stopped> {
        let mover = self.walk.game().turn();
        self.walk.play(choice.mv.clone());
        if depth > TABLE_DEPTH
            && let Some(slot) = self.slot()
        {
            self.shelf(depth - 1).prefetch(slot);
        }
        let next = self.walk.game().turn();
        let known = match choice.bounds {
            Some(bounds) => seen_by(next, mover, advanced(bounds)),
            None => known_bounds(self.walk.game(), next),
        };
        let mut ceiling = if trial == Trial::Full || depth == 1 {
            beta
        } else {
            alpha.next()
        };
        let (mut reduction, guesses) = (
            if trial == Trial::Reduced {
                REDUCTION
            } else {
                0
            },
            self.guesses,
        );
        let merit = loop {
            // Turns need not alternate, so the window flips only if the player does.
            let (low, high, left) = (alpha.sooner(), ceiling.sooner(), depth - 1 - reduction);
            let merit = if next == mover {
                self.search(left, low, high, known)?
            } else {
                -self.search(left, -high, -low, known)?
            }
            .delayed();
            if merit > alpha && reduction > 0 {
                (reduction, self.guesses) = (0, guesses);
            } else if merit > alpha && merit < beta && ceiling != beta {
                ceiling = beta;
            } else {
                break merit;
            }
        };
        self.walk.back();
        Ok(merit)
    }

    /// The merit of the position if that lies between `alpha` and `beta`, and otherwise a bound on it.
    #[inline(always)]
    fn search(
        &mut self,
        depth: u32,
        alpha: Merit,
        beta: Merit,
        known: Bounds,
    ) -> Result<Merit, Stopped> {
        self.meter.spend()?;
        self.lines[self.walk.ply()].clear();

        // 1. The rules or the game's bounds may settle it.
        let (floor, ceiling) = (
            Merit::of_score(known.lower()),
            Merit::of_score(known.upper()),
        );
        if floor >= beta || floor == ceiling {
            return Ok(floor);
        } else if ceiling <= alpha {
            return Ok(ceiling);
        }

        // 2. At the horizon, guess.
        if depth == 0 {
            self.guesses += 1;
            return Ok(
                Merit::of_guess(self.evaluator.evaluate_in_place(self.walk.game_mut()))
                    .within(known),
            );
        }
        Ok(tuned(
            #[inline(always)]
            || self.expand(depth, alpha, beta),
        )?
        .within(known))
    }

    #[inline(always)]
    fn expand(&mut self, depth: u32, alpha: Merit, beta: Merit) -> Result<Merit, Stopped> {
        // 3. An earlier search may have the answer, or at least a good move. The main line is
        //    searched all the same, so that it can be reported.
        let slot = if depth >= TABLE_DEPTH {
            self.slot()
        } else {
            None
        };
        let memo = self.recall(slot, depth);
        if let Some(memo) =
            memo.filter(|memo| alpha.next() >= beta && memo.answers(depth, alpha, beta))
        {
            self.guesses += u64::from(memo.depth != TO_THE_END);
            return Ok(memo.merit);
        }

        // 4. Search the moves.
        let (first, guesses) = (self.branches.len(), self.guesses);
        let claim = slot.filter(|_| depth >= SCOUT_DEPTH);
        self.shared.busy.enter(claim);
        let result = self.try_moves(first, depth, alpha, beta, memo.and_then(|memo| memo.place));
        self.shared.busy.leave(claim);
        self.branches.truncate(first);
        let (merit, place) = result?;

        // 5. Remember the result.
        if let Some(slot) = slot {
            let reach = if self.guesses == guesses {
                TO_THE_END
            } else {
                depth.min(TO_THE_END - 1)
            };
            let place = place.or(memo.and_then(|memo| memo.place));
            let (is_floor, is_ceiling) = (merit > alpha, merit < beta);
            let is_selective = self.shared.is_selective && reach != TO_THE_END;
            let memo = Memo {
                merit,
                is_floor,
                is_ceiling,
                depth: reach,
                is_selective,
                place,
            };
            self.shelf(depth).put(slot, memo.into());
            if depth == CORNER_DEPTH {
                // A deeper iteration will look for it there.
                self.shared.table.whole().put(slot, memo.into());
            }
        }
        Ok(merit)
    }

    /// Returns the best merit, and the place of the move that has it if that beats `alpha`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        first: usize,
        depth: u32,
        mut alpha: Merit,
        beta: Merit,
        favourite: Option<u32>,
    ) -> Result<(Merit, Option<u32>), Stopped> {
        let (ply, guesses) = (self.walk.ply(), self.guesses);
        self.list_branches(beta);
        let count = self.branches.len() - first;
        let favourite = favourite
            .map(|place| place as usize)
            .filter(|&place| place < count);
        let (mut best, mut best_place) = (-Merit::INFINITE, None);

        for tried in 0..count {
            let place = self.take_next(first, tried, favourite, depth, beta)?;
            let (choice, guesses_before) =
                (self.branches[first + place].choice.clone(), self.guesses);
            let may_reduce =
                self.shared.is_selective && depth >= REDUCTION_DEPTH && alpha.decisive().is_none();
            let trial = match tried {
                0 => Trial::Full,
                EARLY_MOVES.. if may_reduce => Trial::Reduced,
                _ => Trial::NullWindow,
            };
            let merit = self.try_move(&choice, depth, (alpha, beta), trial)?;
            best = best.max(merit);
            if merit > alpha {
                (alpha, best_place) = (merit, Some(place as u32));
                if merit >= beta {
                    // Guesses about other moves do not weaken a proof that this one is good enough.
                    self.guesses = guesses + (self.guesses - guesses_before);
                    self.killers.learn(ply, choice.mv);
                    break;
                }
                self.lines.swap(ply, ply + 1);
                self.lines[ply].push(choice.mv);
            }
        }
        Ok((best, best_place))
    }

    /// Shallow searches take less time than a look into a big table does, so they keep to a corner of it.
    #[inline(always)]
    fn shelf(&self, depth: u32) -> Shelf<'a> {
        if depth > CORNER_DEPTH {
            self.shared.table.whole()
        } else {
            self.corner
        }
    }

    #[inline(always)]
    fn slot(&self) -> Option<Slot> {
        self.shared.table.slot(self.walk.game().key()?)
    }

    /// What the table holds. Only the move is of use in a proof under a key that might be another
    /// position's, or in a selective result when every line must have its full depth.
    #[inline(always)]
    fn recall(&self, slot: Option<Slot>, depth: u32) -> Option<Memo> {
        let memo = Memo::from(self.shelf(depth).get(slot?)?);
        let is_proof = memo.depth == TO_THE_END || memo.merit.decisive().is_some();
        let is_unfit =
            is_proof && !self.shared.trusts_keys || memo.is_selective && !self.shared.is_selective;
        Some(if is_unfit {
            Memo { depth: 0, ..memo }
        } else {
            memo
        })
    }
}
