//! An estimate of the final margin on 8×8, as in Logistello (Buro, "From simple features to
//! sophisticated evaluation functions", 1998).
//!
//! A pattern is a few cells, whose contents in base 3 index a table of weights. The estimate is the
//! sum over all symmetric instances of each pattern. `fit` learns the weights.

/// The weights, as signed bytes.
static WEIGHTS: &[u8; FEATURES] = include_bytes!("patterns.bin");
/// The fixed-point scale: a weight of `DISC` is one disc.
pub const DISC: f32 = 8.0;

const OF_8_CELLS: usize = 3_usize.pow(8);
const OF_9_CELLS: usize = 3_usize.pow(9);
const MAX_MOVES: usize = 15;

// Where each pattern's weights begin.
const CORNER_2X4: usize = 0;
const EDGE_AND_X: usize = CORNER_2X4 + OF_8_CELLS;
const CORNER_3X3: usize = EDGE_AND_X + OF_9_CELLS;
const SECOND_ROW: usize = CORNER_3X3 + OF_9_CELLS;
const THIRD_ROW: usize = SECOND_ROW + OF_8_CELLS;
const DIAGONAL: usize = THIRD_ROW + OF_8_CELLS;
/// Indexed by side (the mover first), number of empty cells, and that side's number of moves.
const MOBILITY: usize = DIAGONAL + OF_8_CELLS;
pub const FEATURES: usize = MOBILITY + 2 * 64 * (MAX_MOVES + 1);

/// Reads nine bits as digits in base 3.
static TERNARY: [u16; 512] = {
    let mut table = [0; 512];
    let mut bits = 1;
    while bits < 512 {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};

/// The mover's expected margin, given how many `moves` the mover and the opponent have.
#[inline(always)]
pub fn estimate(own: u64, opponent: u64, moves: [u32; 2]) -> f32 {
    let mut sum = 0;
    for_each_feature(
        own,
        opponent,
        moves,
        #[inline(always)]
        |feature| {
            sum += i32::from(WEIGHTS[feature] as i8);
        },
    );
    sum as f32 / DISC
}

#[inline(always)]
pub fn for_each_feature(own: u64, opponent: u64, moves: [u32; 2], mut visit: impl FnMut(usize)) {
    let own_images = images(own);
    let opponent_images = images(opponent);
    // The first four images have each corner at the top left, and the even ones each edge on top.
    macro_rules! pattern {
        ($start:expr, $images:expr, $cells:expr) => {
            for image in $images {
                let digits = |discs: u64| usize::from(TERNARY[$cells(discs) as usize]);
                visit($start + digits(own_images[image]) + 2 * digits(opponent_images[image]));
            }
        };
    }
    pattern!(CORNER_2X4, 0..8, |it: u64| it & 0xF | it >> 4 & 0xF0);
    pattern!(EDGE_AND_X, 0..8, |it: u64| it & 0xFF | it >> 1 & 0x100);
    pattern!(CORNER_3X3, 0..4, |it: u64| it & 0o7
        | it >> 5 & 0o70
        | it >> 10 & 0o700);
    pattern!(SECOND_ROW, [0, 2, 4, 6], |it: u64| it >> 8 & 0xFF);
    pattern!(THIRD_ROW, [0, 2, 4, 6], |it: u64| it >> 16 & 0xFF);
    pattern!(DIAGONAL, 0..2, |it: u64| (it & 0x8040_2010_0804_0201)
        .wrapping_mul(0x0101_0101_0101_0101)
        >> 56);

    let empty = (own | opponent).count_zeros() as usize % 64;
    for (side, moves) in moves.into_iter().enumerate() {
        visit(MOBILITY + (64 * side + empty) * (MAX_MOVES + 1) + MAX_MOVES.min(moves as usize));
    }
}

/// The eight symmetries: identity, horizontal flip, vertical flip and both; then those of the
/// transpose.
#[inline(always)]
fn images(discs: u64) -> [u64; 8] {
    let swap = |bits: u64, mask: u64, distance: u32| {
        let moved = (bits ^ bits >> distance) & mask;
        bits ^ moved ^ moved << distance
    };
    let mut transposed = swap(discs, 0x00AA_00AA_00AA_00AA, 7);
    transposed = swap(transposed, 0x0000_CCCC_0000_CCCC, 14);
    transposed = swap(transposed, 0x0000_0000_F0F0_F0F0, 28);
    let [turned, both] = [discs.reverse_bits(), transposed.reverse_bits()];
    [
        discs,
        turned.swap_bytes(),
        discs.swap_bytes(),
        turned,
        transposed,
        both.swap_bytes(),
        transposed.swap_bytes(),
        both,
    ]
}
