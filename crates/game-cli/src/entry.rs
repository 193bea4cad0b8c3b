//! A game that a program offers.

/// A game on a [`Cli`](crate::Cli)'s menu.
///
/// ```
/// use game_cli::Entry;
///
/// // Picked by `--game tictactoe --size 3x3`.
/// let entry = Entry::new("tictactoe", tictactoe::TicTacToe::new()).size(3, 3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Entry<G> {
    pub(crate) name: String,
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) start: G,
}

impl<G> Entry<G> {
    /// The game that `--game NAME` picks, from its starting position.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        Self {
            name: name.into(),
            size: None,
            start,
        }
    }

    /// The `--size` that picks it among the entries of its name. The first of them is the default.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self {
            size: Some((width, height)),
            ..self
        }
    }
}
