//! The rotations and reflections of a rectangle, and the exchange of the players.

use crate::board::scanner::Shape;

/// Bit 0 flips `x`, bit 1 flips `y`, and then bit 2 transposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(pub u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);

    /// Those that map a board onto itself: eight for a square, and else four.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        (0..if shape.width == shape.height { 8 } else { 4 }).map(Self)
    }

    /// Where `cell` goes. Cells are numbered row by row, and the extra ones stay.
    pub fn image(self, shape: Shape, cell: usize) -> usize {
        if cell >= shape.grid() {
            return cell;
        }
        let reversed = |bit: u8, at, length| match self.0 >> bit & 1 {
            0 => at,
            _ => length - 1 - at,
        };
        let x = reversed(0, cell % shape.width, shape.width);
        let y = reversed(1, cell / shape.width, shape.height);
        match self.0 >> 2 {
            0 => y * shape.width + x,
            _ => x * shape.width + y,
        }
    }

    /// Where each cell goes.
    pub fn images(self, shape: Shape) -> Vec<usize> {
        let cells = 0..shape.cells();
        cells.map(|cell| self.image(shape, cell)).collect()
    }

    /// The composition: `self` first, then `next`.
    pub fn then(self, next: Self) -> Self {
        // After a transposition, the two flips of `next` swap roles.
        match self.0 >> 2 {
            0 => Self(self.0 ^ next.0),
            _ => Self(self.0 ^ (next.0 & 4 | (next.0 & 1) << 1 | next.0 >> 1 & 1)),
        }
    }
}

/// Adds `new` to a group, and closes the group under composition.
pub fn extend_group(group: &mut Vec<Symmetry>, new: Symmetry) {
    let mut waiting = vec![new];
    while let Some(next) = waiting.pop() {
        if !group.contains(&next) {
            group.push(next);
            waiting.extend(group.iter().flat_map(|&it| [it.then(next), next.then(it)]));
        }
    }
    group.sort_by_key(|symmetry| symmetry.0);
}

/// Maps a position with the second player to move to an equivalent one with the first to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourSwap {
    /// The first player's cell `c` is the second player's cell `symmetry.image(c)`.
    pub symmetry: Symmetry,
    /// Maps each state in the second player's position to the state in the first player's.
    pub states: Vec<u8>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_compose_as_their_images_do() {
        let shape = Shape {
            width: 4,
            height: 4,
            states: 3,
            extras: 0,
        };
        for first in Symmetry::all(shape) {
            for second in Symmetry::all(shape) {
                let in_turn = |cell| second.image(shape, first.image(shape, cell));
                assert!((0..16).map(in_turn).eq(first.then(second).images(shape)));
            }
        }
        let mut group = vec![Symmetry::IDENTITY];
        extend_group(&mut group, Symmetry(5));
        assert_eq!(group.len(), 4, "a quarter turn");
        extend_group(&mut group, Symmetry(1));
        assert_eq!(group.len(), 8);
    }
}
