//! The killer heuristic (Akl and Newborn, 1977): a move that caused one cutoff tends to cause
//! another at the same ply.

/// For each ply, the two moves that last caused a cutoff there, the latest first.
pub struct Killers<M>(Vec<[Option<M>; 2]>);

impl<M: Clone + Eq> Killers<M> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Makes room for this many plies.
    pub fn reserve(&mut self, plies: usize) {
        while self.0.len() < plies {
            self.0.push([None, None]);
        }
    }

    /// Rates moves at `ply`: 2 for the latest killer, 1 for the earlier, and 0 for the rest.
    #[inline]
    pub fn ratings(&self, ply: usize) -> impl Fn(&M) -> u8 {
        let [latest, earlier] = &self.0[ply];
        move |mv| 2 * u8::from(latest.as_ref() == Some(mv)) + u8::from(earlier.as_ref() == Some(mv))
    }

    #[inline]
    pub fn record_cutoff(&mut self, ply: usize, mv: &M) {
        let [latest, earlier] = &mut self.0[ply];
        if latest.as_ref() != Some(mv) {
            *earlier = latest.replace(mv.clone());
        }
    }
}
