//! What a selective search may skip, measured on the game and the evaluator at hand.
//!
//! Each shortcut bets that a move will not beat alpha, on some *evidence*: how far a static
//! evaluation falls short of alpha, or how late the move comes. Moves that are searched in full show
//! how often the bet would have lost. The shortcut is taken from the *margin* of evidence on, beyond
//! which it loses seldom enough. A share of those moves is still searched, so the margin follows
//! the game.
//!
//! A shortcut that suits no margin is never taken, and the scale of evaluations does not matter.

use super::eval::Eval;
use super::parameters::{
    AUDIT_INTERVAL, FUTILITY_DEPTH, MARGIN_INTERVAL, MARGIN_WINDOW, MAX_RELATIVE_ERROR_RATE,
    MIN_MARGIN_GAIN, MISSED_WIN_COST, NOISY_ERROR_RATE, PRUNING_ERROR_RATE, REDUCTION_ERROR_RATE,
};

/// A way to spend less on a move, in cases that are alike enough to share a margin.
#[derive(Clone, Copy)]
pub struct Shortcut {
    slot: u32,
    /// How often it may be wrong, at the margin.
    error_rate: f32,
}

/// The slots for each depth: three of futility pruning, and one of reductions.
const SLOTS_PER_DEPTH: u32 = 4;
/// Noisy moves are told apart by their rank, modulo this prime.
const NOISY_SLOTS: i64 = 61;

impl Shortcut {
    /// Futility pruning of a move after `tried` others, at a node of `depth`. A first move is the
    /// likeliest to beat alpha, and after an extra turn the evaluation has another parity.
    #[inline]
    pub fn pruning(depth: u32, tried: usize, keeps_turn: bool) -> Self {
        let case = if keeps_turn { 2 } else { u32::from(tried > 0) };
        Self {
            slot: SLOTS_PER_DEPTH * (depth - 2) + case,
            error_rate: PRUNING_ERROR_RATE,
        }
    }

    /// Trusting a shallower search of a late move. The deepest nodes share margins, by parity.
    #[inline]
    pub fn reduction(depth: u32) -> Self {
        let depth = depth.min(FUTILITY_DEPTH - (depth + FUTILITY_DEPTH) % 2);
        Self {
            slot: SLOTS_PER_DEPTH * (depth - 2) + 3,
            error_rate: REDUCTION_ERROR_RATE,
        }
    }

    /// Delta pruning of a noisy move. Its `rank` holds its priority, which tells what it can gain.
    #[inline]
    pub fn noisy(rank: i64) -> Self {
        Self {
            slot: SLOTS_PER_DEPTH * (FUTILITY_DEPTH - 1) + rank.rem_euclid(NOISY_SLOTS) as u32,
            error_rate: NOISY_ERROR_RATE,
        }
    }
}

/// A shortcut that was not taken, and whose bet the full search will settle.
#[derive(Clone, Copy)]
pub struct Bet {
    shortcut: Shortcut,
    bin: usize,
}

#[derive(Clone)]
pub struct Margins(Vec<Margin>);

impl Margins {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// `None` if the shortcut is to be taken.
    #[inline]
    pub fn bet(&mut self, shortcut: Shortcut, evidence: i32) -> Option<Bet> {
        let bin = bin(evidence);
        let margin = self.0.get_mut(shortcut.slot as usize);
        let is_taken = margin.is_some_and(|margin| margin.allows(bin));
        (!is_taken).then_some(Bet { shortcut, bin })
    }

    /// Settles `bet` by the `eval` that the full search found.
    #[inline(never)]
    pub fn settle(&mut self, bet: Bet, eval: Eval, alpha: Eval) {
        let slot = bet.shortcut.slot as usize;
        if self.0.len() <= slot {
            self.0.resize(slot + 1, Margin::NONE);
        }
        let cost = if eval.is_decisive() {
            MISSED_WIN_COST
        } else {
            1.0
        };
        self.0[slot].record(bet, if eval > alpha { cost } else { 0.0 });
    }
}

/// The least evidence on which one shortcut is taken.
#[derive(Clone)]
struct Margin {
    /// For each bin of evidence, the recent bets and their errors.
    bins: [(f32, f32); BINS],
    /// The shortcut is taken from this bin on; `BINS` for never.
    first_bin: usize,
    recent_bets: u32,
    taken_since_audit: u32,
}

impl Margin {
    const NONE: Self = Self {
        bins: [(0.0, 0.0); BINS],
        first_bin: BINS,
        recent_bets: 0,
        taken_since_audit: 0,
    };

    #[inline]
    fn allows(&mut self, bin: usize) -> bool {
        if bin < self.first_bin {
            return false;
        }
        self.taken_since_audit = (self.taken_since_audit + 1) % AUDIT_INTERVAL;
        self.taken_since_audit != 0
    }

    fn record(&mut self, Bet { shortcut, bin }: Bet, error: f32) {
        let (bets, errors) = &mut self.bins[bin];
        *bets += 1.0;
        *errors += error;
        self.recent_bets += 1;
        let has_failed_audit = error > 0.0 && bin >= self.first_bin;
        if has_failed_audit || self.recent_bets.is_multiple_of(MARGIN_INTERVAL) {
            self.choose(shortcut.error_rate);
        }
        if self.recent_bets == MARGIN_WINDOW {
            self.recent_bets /= 2;
            self.bins = self.bins.map(|(bets, errors)| (bets / 2.0, errors / 2.0));
        }
    }

    /// Takes the margin with the greatest `error_rate * bets - errors` beyond it.
    fn choose(&mut self, error_rate: f32) {
        // Where few moves beat alpha at all, a fixed rate would let every one of them be missed.
        let (mut all_moves, mut all_errors) = (0.0, 1.0);
        for (bin, (bets, errors)) in self.bins.iter().enumerate() {
            let moves_per_bet = if bin < self.first_bin {
                1
            } else {
                AUDIT_INTERVAL
            };
            all_moves += bets * moves_per_bet as f32;
            all_errors += errors;
        }
        let error_rate = error_rate.min(MAX_RELATIVE_ERROR_RATE * all_errors / all_moves);

        let (mut gain, mut best) = (0.0, MIN_MARGIN_GAIN);
        self.first_bin = BINS;
        for (bin, (bets, errors)) in self.bins.iter().enumerate().rev() {
            gain += error_rate * bets - errors;
            if gain > best {
                (best, self.first_bin) = (gain, bin);
            }
        }
    }
}

const BINS: usize = 128;

/// Bins rise with the evidence: four for each doubling, on either side of 0.
#[inline]
fn bin(evidence: i32) -> usize {
    // The exponent and the first two bits of the mantissa.
    let logarithm = |number: f32| (number.to_bits() >> 21) as i32;
    let steps = logarithm(evidence.abs() as f32) - logarithm(1.0) + 1;
    let middle = BINS as i32 / 2;
    (middle + evidence.signum() * steps.min(middle - 1)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers moves with evidence from -50 to 149 times `scale`, and returns the least that was
    /// pruned in the second half. `beats_alpha` takes the evidence before scaling, and a count.
    fn least_pruned(
        margins: &mut Margins,
        scale: i32,
        beats_alpha: fn(i32, i32) -> bool,
    ) -> Option<i32> {
        let mut pruned = Vec::new();
        for count in 0..40_000 {
            let evidence = count * 37 % 200 - 50;
            match margins.bet(Shortcut::pruning(2, 1, false), evidence * scale) {
                Some(bet) => {
                    margins.settle(bet, Eval(beats_alpha(evidence, count).into()), Eval::DRAW)
                }
                None if count >= 20_000 => pruned.push(evidence),
                None => {}
            }
        }
        pruned.into_iter().min()
    }

    #[test]
    fn the_margin_lies_where_errors_end_at_any_scale_and_follows_a_change() {
        for scale in [1, 100] {
            let margins = &mut Margins::new();
            let least = least_pruned(margins, scale, |evidence, _| evidence < -20).unwrap();
            assert!((-20..-14).contains(&least), "{least}");
            let least = least_pruned(margins, scale, |evidence, _| evidence < 60).unwrap();
            assert!((60..76).contains(&least), "{least}");
        }
    }

    #[test]
    fn nothing_is_pruned_on_evidence_that_tells_nothing() {
        assert_eq!(
            least_pruned(&mut Margins::new(), 1, |_, count| count % 7 == 0),
            None
        );
        assert_eq!(
            least_pruned(&mut Margins::new(), 1, |_, count| count % 151 == 0),
            None
        );
    }
}
