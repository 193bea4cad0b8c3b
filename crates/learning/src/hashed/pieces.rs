//! Reads a list whose *values* are places: the squares of pieces, as numbers or as coordinates.
//!
//! Squares are told from counters by never being equal, except for a value that means "nowhere".

use std::collections::{BTreeMap, BTreeSet};

use super::fields::Field;
use super::plane::Plane;
use super::recorder::ABSENT;
use super::samples::Samples;
use super::schema::{Digit, Effect, Probe, index};
use super::usage::Usage;

/// Pieces visit at least this many squares.
const MIN_SQUARES: usize = 9;
/// The most values of a square, or of a pair of coordinates.
const MAX_SQUARES: usize = 2_048;
/// The most values that mean "nowhere", such as "in hand" and "taken".
const MAX_NOWHERES: usize = 2;
/// The most combinations of a piece's other fields, such as its owner and its kind.
const MAX_TRAITS: usize = 64;
/// The most effects in the probes of one list.
const MAX_EFFECTS: usize = 1 << 21;

/// The fields of a list's elements, each with its usage.
pub type Group<'a> = Vec<(&'a Field, Usage)>;

/// If the elements are pieces, returns their plane and removes the fields that it covers.
pub fn take_plane(group: &mut Group<'_>, alternates: bool, samples: &Samples) -> Option<Plane> {
    let field = group.first()?.0;
    let inner = *field.axes.last()?;
    let column = |at: usize| -> Option<Vec<Digit>> {
        let (field, usage) = &group[at];
        let digit = |&offset| usage.digit(offset).filter(|_| !usage.is_set);
        field.offsets.iter().map(digit).collect()
    };
    let columns: Vec<_> = (0..group.len()).map(column).collect();

    // A square is one field, two fields in a row, or an array of two.
    for (first, width) in (1..=2).flat_map(|width| (0..group.len()).map(move |it| (it, width))) {
        let Some(coordinates) = columns.get(first..first + width) else {
            continue;
        };
        let Some(squares) = Squares::find(&rows(coordinates), inner.can_grow, samples) else {
            continue;
        };
        let mut used: Vec<_> = (first..first + width).collect();
        let mut combinations = 1;
        for (at, column) in columns.iter().enumerate() {
            let count = column.as_ref().map_or(usize::MAX, |it| it[0].count.into());
            if !used.contains(&at) && count <= MAX_TRAITS / combinations {
                combinations *= count;
                used.push(at);
            }
        }
        let digits: Vec<_> = used.iter().map(|&at| columns[at].clone()).collect();
        let owners = owners(field, field.axes.len(), combinations > 1, alternates);
        let plane = squares.plane(rows(&digits), &owners, samples)?;
        let mut indices = 0..;
        group.retain(|_| indices.next().is_some_and(|at| !used.contains(&at)));
        return Some(plane);
    }
    let is_pair = group.len() == 1 && field.axes.len() > 1 && inner.len == 2 && !inner.can_grow;
    let pairs = columns[0].as_ref().filter(|_| is_pair)?.chunks(2);
    let pairs: Vec<_> = pairs.map(<[_]>::to_vec).collect();
    let can_grow = field.axes.iter().any(|it| it.can_grow);
    let owners = owners(field, field.axes.len() - 1, false, alternates);
    let plane = Squares::find(&pairs, can_grow, samples)?.plane(pairs, &owners, samples)?;
    group.clear();
    Some(plane)
}

/// The digits of each element; none if some field is no number.
fn rows(columns: &[Option<Vec<Digit>>]) -> Vec<Vec<Digit>> {
    let row = |index: usize| {
        columns
            .iter()
            .map(|it| it.as_ref()?.get(index).copied())
            .collect()
    };
    (0..).map_while(row).collect()
}

/// A guess at which pieces are alike, from where they stand in the first `axes` lists.
fn owners(field: &Field, axes: usize, has_traits: bool, alternates: bool) -> Vec<usize> {
    let count: usize = field.axes[..axes].iter().map(|it| it.len).product();
    let owner = |piece: usize| match field.axes[0] {
        outer if axes > 1 && !outer.can_grow => piece * outer.len / count,
        _ if has_traits => 0,
        _ if alternates => piece % 2,
        list if list.can_grow => 0,
        _ if count.is_multiple_of(2) => 2 * piece / count,
        _ => piece.min(2),
    };
    (0..count).map(owner).collect()
}

fn combinations(digits: &[Digit]) -> usize {
    digits.iter().map(|it| usize::from(it.count)).product()
}

struct Squares {
    /// The digits of one piece's square.
    digits: Vec<Digit>,
    /// The values of those digits that are no square.
    nowheres: BTreeSet<usize>,
}

impl Squares {
    fn find(pieces: &[Vec<Digit>], can_grow: bool, samples: &Samples) -> Option<Self> {
        let digits = pieces
            .first()
            .filter(|it| combinations(it) <= MAX_SQUARES)?
            .clone();
        let mut last_seen = vec![usize::MAX; combinations(&digits)];
        let mut nowheres = BTreeSet::new();
        for (sample, record) in samples.records.iter().enumerate() {
            for piece in pieces {
                let square = index(piece, record);
                let bytes = &record[piece[0].offset.into()..][..piece[0].bytes.into()];
                let is_shared = std::mem::replace(&mut last_seen[square], sample) == sample;
                if is_shared || bytes.iter().all(|&it| it == ABSENT) && piece.len() == 1 {
                    nowheres.insert(square);
                }
            }
            if nowheres.len() > MAX_NOWHERES {
                return None;
            }
        }
        let visited = last_seen.iter().filter(|&&it| it != usize::MAX).count() - nowheres.len();
        let has_room = can_grow || (2..visited).contains(&pieces.len());
        (visited >= MIN_SQUARES && has_room).then_some(Self { digits, nowheres })
    }

    /// Each piece's digits are those of its square, then those of its traits.
    fn plane(self, pieces: Vec<Vec<Digit>>, owners: &[usize], samples: &Samples) -> Option<Plane> {
        let squares = combinations(&self.digits);
        let traits = combinations(&pieces[0]) / squares;
        if pieces.len() * squares * traits > MAX_EFFECTS {
            return None;
        }
        let is_on_board = |index: usize| !self.nowheres.contains(&(index / traits));
        let mut kinds = BTreeSet::new();
        for record in &samples.records {
            let found = pieces.iter().map(|it| index(it, record)).zip(owners);
            kinds.extend(
                found
                    .filter(|it| is_on_board(it.0))
                    .map(|(it, &owner)| (owner, it % traits)),
            );
        }
        let codes: BTreeMap<_, u16> = kinds.into_iter().zip(1..).collect();

        let probe = |(digits, &owner)| {
            let effect = |index: usize| {
                let code = codes
                    .get(&(owner, index % traits))
                    .filter(|_| is_on_board(index));
                Effect {
                    cell: (index / traits) as u16,
                    code: code.copied().unwrap_or(0),
                }
            };
            let effects = (0..squares * traits).map(effect).collect();
            Probe { digits, effects }
        };
        let coordinate = |digit: Digit, above: usize| {
            let value = digit.least.wrapping_add(above as u64);
            // A byte may be a square above 127, but a coordinate is never that large.
            match (digit.bytes, self.digits.len()) {
                (1, 1) => i32::from(value as u8),
                (1, _) => i32::from(value as i8),
                _ => i32::from(value as i16),
            }
        };
        let place = |square: usize| match self.digits[..] {
            [x, y] => {
                let count = usize::from(y.count);
                (coordinate(x, square / count), coordinate(y, square % count))
            }
            _ => (coordinate(self.digits[0], square), 0),
        };
        let plane = Plane {
            places: (0..squares).map(place).collect(),
            is_flat: self.digits.len() == 1,
            radix: codes.len() + 1,
            probes: pieces.into_iter().zip(owners).map(probe).collect(),
            ..Plane::default()
        };
        (codes.len() < u8::MAX.into()).then(|| plane.sampled(samples))
    }
}
