use crate::Game;

/// A game whose position can be seen as a rectangle of cells, for learning. Without it, a learner
/// looks for the board in the game's `Hash`.
///
/// Include everything that helps to evaluate a position except the player to move, which learners
/// get from [`Game::turn`]. What is not on the board, such as a store of pieces, can have cells of
/// its own in an extra row. Related cells should be adjacent.
///
/// The size and the number of states are the same in every position of a game.
///
/// ```
/// use game_core::Cells;
///
/// fn empty_cells(game: &impl Cells) -> usize {
///     let (width, height) = game.size();
///     let cells = (0..height).flat_map(|y| (0..width).map(move |x| game.cell(x, y)));
///     cells.filter(|&state| state == 0).count()
/// }
/// ```
pub trait Cells: Game {
    /// Width and height.
    fn size(&self) -> (usize, usize);

    /// The number of states that a cell can have; [`cell`](Self::cell) is below this.
    fn states(&self) -> u8;

    /// What a cell holds, such as 0 for nothing, 1 for the first player's stone and 2 for the
    /// second's. Cell `(0, 0)` is the top left one.
    ///
    /// It is called for every cell of every evaluated position, so keep it quick.
    fn cell(&self, x: usize, y: usize) -> u8;

    /// Hint: writes every [`cell`](Self::cell), row by row, faster than one by one.
    ///
    /// `cells` has length `width * height`.
    #[inline(always)]
    fn write_cells(&self, cells: &mut [u8]) {
        let (width, height) = self.size();
        let cells = &mut cells[..width * height];
        for y in 0..height {
            for x in 0..width {
                cells[y * width + x] = self.cell(x, y);
            }
        }
    }

    /// Hint: this position rotated or reflected, or with the players exchanged, wherever the rules
    /// treat that as the same game. Each symmetry doubles the training data from a game.
    ///
    /// Learners detect the symmetries that leave the start position unchanged, so return only the
    /// others. The most useful is the colour swap: pieces change owners, the turn passes, and the
    /// board is flipped if need be. Every position gives its images in the same order.
    ///
    /// An image has the same cells, moved by a rotation or a reflection. If the players are
    /// exchanged, the states may also be permuted, in the same way in every cell.
    ///
    /// An image need not be reachable by the rules. Only its rule methods and its cells are used.
    #[inline]
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        core::iter::empty()
    }
}
