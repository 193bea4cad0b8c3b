//! Move ordering that learns: a move that refuted one position tends to refute its neighbours.

/// For each ply, the two moves that last refuted a position there, the latest first.
pub struct Killers<M>(Vec<[Option<M>; 2]>);

impl<M: Clone + Eq> Killers<M> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Makes room for a search to `depth`.
    pub fn reach(&mut self, depth: u32) {
        self.0
            .resize(self.0.len().max(depth as usize), [None, None]);
    }

    /// Rates moves at `ply`: 0 if unknown, 1 for the earlier killer and 2 for the latest.
    #[inline(always)]
    pub fn standings(&self, ply: usize) -> impl Fn(&M) -> u8 {
        let [latest, earlier] = &self.0[ply];
        move |mv| 2 * u8::from(latest.as_ref() == Some(mv)) + u8::from(earlier.as_ref() == Some(mv))
    }

    #[inline(always)]
    pub fn learn(&mut self, ply: usize, mv: M) {
        let [latest, earlier] = &mut self.0[ply];
        if latest.as_ref() != Some(&mv) {
            *earlier = latest.replace(mv);
        }
    }
}
