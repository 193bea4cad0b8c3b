//! Lists a book's positions ply by ply, each once, for as long as there is memory to solve them.

use std::collections::HashSet;

use super::parameters::{MAX_POSITIONS, RESULT_BYTES};
use super::positions::{Listed, Positions};
use crate::machinery::book::BookError;
use crate::machinery::memory::can_allocate;
use crate::vocabulary::Limits;

pub struct Listing<'a> {
    pub positions: &'a mut dyn Positions,
    pub limits: &'a Limits,
    seen: HashSet<u128>,
    /// How many positions the system was last found to have room for.
    room: usize,
}

impl<'a> Listing<'a> {
    pub fn new(positions: &'a mut dyn Positions, limits: &'a Limits) -> Self {
        Self {
            positions,
            limits,
            seen: HashSet::new(),
            room: 0,
        }
    }

    /// The positions of each ply from 0 to `plies`, or until there are none.
    pub fn levels(&mut self, plies: u16) -> Result<Vec<Vec<Listed>>, BookError> {
        let start = self.positions.start();
        self.seen.extend(start.map(|it| it.id));
        let mut levels = vec![Vec::from_iter(start)];
        while let Some(last) = levels.last()
            && !last.is_empty()
            && levels.len() <= plies.into()
        {
            levels.push(self.unseen_children(last)?);
        }
        Ok(levels)
    }

    /// The unfinished children of `level` that have not been listed before.
    pub fn unseen_children(&mut self, level: &[Listed]) -> Result<Vec<Listed>, BookError> {
        let mut children = Vec::new();
        for &parent in level {
            if self.limits.is_stopped() {
                return Err(BookError::Stopped);
            }
            let is_new = &mut |id| self.seen.insert(id);
            self.positions.list_children(parent, is_new, &mut children);
            self.check_size()?;
        }
        Ok(children)
    }

    /// Checks that there is memory to solve the positions, each time their count has grown by 1/8.
    fn check_size(&mut self) -> Result<(), BookError> {
        let count = self.seen.len();
        if count > self.room {
            self.room = (count + count / 8).min(MAX_POSITIONS);
            let bytes = count.saturating_mul(self.positions.bytes_each() + RESULT_BYTES);
            if count > MAX_POSITIONS || !can_allocate(bytes) {
                return Err(BookError::TooLarge);
            }
        }
        Ok(())
    }
}
