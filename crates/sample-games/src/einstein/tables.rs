//! Precomputed tables for the board's geometry and the die rule.

pub const SIDE: u8 = 5;
pub const CELLS: u8 = SIDE * SIDE;
/// The first player's six starting cells, by rows. The second's are these rotated by 180°.
pub const HOME: [u8; 6] = [0, 1, 2, 5, 6, 10];
pub const SETUPS: usize = 720;

/// A cell from `player`'s point of view, with their home at the top left. It is its own inverse.
#[inline]
pub const fn seen_by(player: u8, cell: u8) -> u8 {
    if player == 0 { cell } else { CELLS - 1 - cell }
}

/// A cube's destination cells in the low three bytes, and their count in the top byte.
#[derive(Clone, Copy)]
pub struct Steps(u32);

impl Steps {
    #[inline]
    pub const fn count(self) -> u8 {
        (self.0 >> 24) as u8
    }

    #[inline]
    pub const fn target(self, index: u8) -> u8 {
        (self.0 >> (8 * index)) as u8
    }
}

/// Indexed by player and cell. The padding beyond the board has no steps.
pub static STEPS: [[Steps; 32]; 2] = {
    let mut steps = [[Steps(0); 32]; 2];
    let mut cell = 0;
    while cell < CELLS - 1 {
        let [a, b, c, count] = match (cell % SIDE == SIDE - 1, cell / SIDE == SIDE - 1) {
            (true, _) => [cell + SIDE, 0, 0, 1],
            (_, true) => [cell + 1, 0, 0, 1],
            _ => [cell + 1, cell + SIDE, cell + SIDE + 1, 3],
        };
        let turned = [seen_by(1, a), seen_by(1, b), seen_by(1, c), count];
        steps[0][cell as usize] = Steps(u32::from_le_bytes([a, b, c, count]));
        steps[1][seen_by(1, cell) as usize] = Steps(u32::from_le_bytes(turned));
        cell += 1;
    }
    steps
};

/// The movable cubes, indexed by die and cube mask: the highest cube `<= die`, and the lowest cube
/// `> die` unless cube `die` is on the board. 0 stands for none.
pub static CHOICES: [[[u8; 2]; 128]; 8] = {
    let mut choices = [[[0; 2]; 128]; 8];
    let mut entry = 0;
    while entry < 8 * 128 {
        let (die, cubes) = (entry / 128, entry % 128);
        let lower = (cubes & ((2 << die) - 1) | 1_usize).ilog2() as u8;
        let higher = (cubes >> die << die | 1 << 8).trailing_zeros() as u8 % 8;
        choices[die][cubes] = [lower, if lower as usize == die { 0 } else { higher }];
        entry += 1;
    }
    choices
};

/// The cubes of a setup, in the order of [`HOME`]. `setup` in factorial base is the Lehmer code.
pub fn permutation(setup: u16) -> [u8; 6] {
    let mut cubes = [1, 2, 3, 4, 5, 6];
    for (place, factorial) in [120, 24, 6, 2, 1].into_iter().enumerate() {
        let pick = usize::from(setup / factorial) % (6 - place);
        cubes[place..=place + pick].rotate_right(1);
    }
    cubes
}
