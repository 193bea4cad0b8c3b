//! The least and the greatest payoff that a tree has seen. Exploration is scaled by their
//! difference, so that the search is the same at any scale.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use game_core::general::MAX_PLAYERS;

/// Each player's range as `f32` bits, which for non-negative floats order as the floats do.
pub struct PayoffRange {
    low: [AtomicU32; MAX_PLAYERS],
    high: [AtomicU32; MAX_PLAYERS],
}

impl PayoffRange {
    pub const fn empty() -> Self {
        Self {
            low: [const { AtomicU32::new(1.0_f32.to_bits()) }; MAX_PLAYERS],
            high: [const { AtomicU32::new(0) }; MAX_PLAYERS],
        }
    }

    /// It writes only when the range widens, so threads keep it in their caches.
    #[inline]
    pub fn include(&self, payoffs: &[f32]) {
        for ((low, high), payoff) in self.low.iter().zip(&self.high).zip(payoffs) {
            let bits = payoff.abs().to_bits();
            if bits < low.load(Relaxed) {
                low.fetch_min(bits, Relaxed);
            }
            if bits > high.load(Relaxed) {
                high.fetch_max(bits, Relaxed);
            }
        }
    }

    /// `None` until two of the player's payoffs have differed.
    #[inline]
    pub fn width(&self, player: usize) -> Option<f32> {
        let [low, high] = [&self.low, &self.high].map(|it| it[player].load(Relaxed));
        (high > low).then(|| f32::from_bits(high) - f32::from_bits(low))
    }
}
