/// A thing that a person can click: a place, the gap between two, or a kind of piece in hand.
///
/// [`Notation::clicks`](crate::Notation::clicks) gives a place as its `(x, y)`, and any other spot
/// by `into()`. A coordinate is less than 2²⁴.
///
/// ```
/// # use game_core::Spot;
/// let clicks: Vec<(usize, usize)> = vec![Spot::Hand(0, 'P').into(), (4, 3)];
/// assert_eq!(Spot::from(clicks[0]), Spot::Hand(0, 'P'));
/// assert_eq!(Spot::from(clicks[1]), Spot::Place(4, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// The place at an `x` and a `y`.
    Place(usize, usize),
    /// The gap below that place.
    Below(usize, usize),
    /// The gap to the right of that place.
    RightOf(usize, usize),
    /// The pieces of one kind that a seat has in hand.
    Hand(usize, char),
}

/// A pair's `x` holds the kind of spot from this bit up.
const KIND_SHIFT: u32 = 24;

impl From<Spot> for (usize, usize) {
    fn from(spot: Spot) -> Self {
        let (kind, x, y) = match spot {
            Spot::Place(x, y) => (0, x, y),
            Spot::Below(x, y) => (1, x, y),
            Spot::RightOf(x, y) => (2, x, y),
            Spot::Hand(seat, symbol) => (3, symbol as usize, seat),
        };
        (kind << KIND_SHIFT | x, y)
    }
}

impl From<(usize, usize)> for Spot {
    fn from((bits, y): (usize, usize)) -> Self {
        let x = bits % (1 << KIND_SHIFT);
        match (bits >> KIND_SHIFT, char::from_u32(x as u32)) {
            (1, _) => Self::Below(x, y),
            (2, _) => Self::RightOf(x, y),
            (3, Some(symbol)) => Self::Hand(y, symbol),
            _ => Self::Place(bits, y),
        }
    }
}
