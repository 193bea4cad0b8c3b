//! Lines of discs on an 8×8 bitboard. Cell `(x, y)` is bit `8 * y + x`, whatever the board's size.
//!
//! `#[inline(always)]`, here and in the callers, compiles this code with the search's CPU features.
//! With plain `#[inline]`, alpha-beta takes a quarter more instructions.

/// The fixed sets of cells on a board of `N` by `N`.
pub struct Masks<const N: usize>;

impl<const N: usize> Masks<N> {
    pub const BOARD: u64 = {
        assert!(
            N == 4 || N == 6 || N == 8,
            "an Othello board is 4, 6 or 8 cells wide"
        );
        (0x0101_0101_0101_0101 * ((1 << N) - 1)) >> (8 * (8 - N))
    };
    /// The four cells that are filled from the start.
    pub const CENTRE: u64 = 0x0303 << (9 * (N / 2 - 1));
    pub const CORNERS: u64 = (1 | 1 << (N - 1)) * (1 | 1 << (8 * (N - 1)));
    /// The cells diagonally next to the corners.
    pub const X_SQUARES: u64 = (2 | 1 << (N - 2)) * (1 << 8 | 1 << (8 * (N - 2)));
}

/// The columns between the edges. A run of flipped discs can only lie there, unless it is vertical.
const INNER: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// Each step in bits, with the cells that a run along it may cross.
const LINES: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, !0), (9, INNER)];

/// The unbroken runs of `discs` that start one `step` from `from`.
///
/// A parallel prefix fill: two single steps and two double ones cover the longest run, of six.
#[inline(always)]
fn runs(from: u64, discs: u64, step: impl Fn(u64) -> u64) -> u64 {
    let pairs = discs & step(discs);
    let mut run = discs & step(from);
    run |= discs & step(run);
    run |= pairs & step(step(run));
    run | pairs & step(step(run))
}

/// The empty cells where a disc of `own` would flip some of `opponent`.
#[inline(always)]
pub fn placements(own: u64, opponent: u64) -> u64 {
    let mut cells = 0;
    for (step, crossable) in LINES {
        cells |= runs(own, opponent & crossable, |bits| bits << step) << step;
        cells |= runs(own, opponent & crossable, |bits| bits >> step) >> step;
    }
    cells & !(own | opponent)
}

/// The discs of `opponent` that a new `disc` of `own` flips.
#[inline(always)]
pub fn flips(disc: u64, own: u64, opponent: u64) -> u64 {
    let mut flipped = 0;
    for (step, crossable) in LINES {
        let up = runs(disc, opponent & crossable, |bits| bits << step);
        let down = runs(disc, opponent & crossable, |bits| bits >> step);
        flipped |= if up << step & own == 0 { 0 } else { up };
        flipped |= if down >> step & own == 0 { 0 } else { down };
    }
    flipped
}

/// `cells`, and every cell that touches one of them.
#[inline]
pub fn surroundings(cells: u64) -> u64 {
    let row = cells | (cells << 1 & !0x0101_0101_0101_0101) | (cells >> 1 & !0x8080_8080_8080_8080);
    row | row << 8 | row >> 8
}
