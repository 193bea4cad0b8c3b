//! How the tuples share parameters in training.
//!
//! A game has far more patterns than a minute of play can visit. So each weight is the sum of one
//! parameter from each of several levels, and the coarse ones carry what is learned in one place to
//! every pattern that is like it. The network holds only the sums, so sharing costs a search nothing.

use std::collections::HashMap;

use crate::network::layout::Layout;

/// Which patterns share a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Level {
    /// Those of all tuples of the same form, however it is moved, turned or reflected.
    across_places: bool,
    /// Those with as many cells in each state.
    across_orders: bool,
    /// Those of both players to move, with opposite signs.
    across_players: bool,
}

const fn level(across_places: bool, across_orders: bool, across_players: bool) -> Level {
    Level {
        across_places,
        across_orders,
        across_players,
    }
}

/// The first shares nothing.
pub const LEVELS: [Level; 4] = [
    level(false, false, false),
    level(true, false, false),
    level(true, true, false),
    level(false, true, true),
];

/// The parameters of one table on one level: pattern `i` has `start + projections[projection + i]`.
#[derive(Clone, Copy)]
pub struct Part {
    pub start: u32,
    pub projection: u32,
    pub sign: f32,
}

pub struct Sharing {
    /// For each table: where its weights are, and its parts. The parameters of the first level
    /// have the indices of the weights.
    pub tables: Vec<(std::ops::Range<usize>, [Part; LEVELS.len()])>,
    pub projections: Vec<u16>,
    pub parameters: usize,
}

impl Sharing {
    pub fn new(layout: &Layout) -> Self {
        let offsets = layout.offsets();
        let mut parameters = layout.weights();
        let mut projections = Vec::new();
        let mut known_projections = HashMap::new();
        let mut starts = HashMap::new();
        let mut tables = Vec::new();
        for (table, tuple) in layout.tables().enumerate() {
            let side = table / layout.tuples.len();
            let len = layout.table_len(tuple);
            let bases: Vec<_> = tuple.iter().map(|&cell| layout.states[cell]).collect();
            let (form, orders) = form(layout, tuple);
            let part = |level: Level| {
                let orders = match level {
                    Level {
                        across_orders: true,
                        ..
                    } => Vec::new(),
                    Level {
                        across_places: true,
                        ..
                    } => orders.clone(),
                    _ => vec![(0..tuple.len()).collect()],
                };
                let key = (bases.clone(), orders);
                let (projection, size) =
                    *known_projections
                        .entry(key)
                        .or_insert_with_key(|(bases, orders)| {
                            let start = projections.len();
                            (start as u32, project(bases, orders, len, &mut projections))
                        });
                let side_key = if level.across_players { 0 } else { side };
                let place = (!level.across_places).then_some(table % layout.tuples.len());
                let start = if level == LEVELS[0] {
                    offsets[table]
                } else {
                    let key = (level, side_key, place, form.clone(), bases.clone(), size);
                    *starts.entry(key).or_insert_with(|| {
                        parameters += size;
                        parameters - size
                    })
                };
                Part {
                    start: start as u32,
                    projection,
                    sign: if side == side_key { 1.0 } else { -1.0 },
                }
            };
            tables.push((offsets[table]..offsets[table + 1], LEVELS.map(part)));
        }
        Self {
            tables,
            projections,
            parameters,
        }
    }

    /// The parameter of each pattern of a table, and of later ones.
    pub fn addresses(&self, part: Part) -> impl Iterator<Item = usize> {
        let projection = self.projections[part.projection as usize..].iter();
        projection.map(move |&it| part.start as usize + usize::from(it))
    }
}

/// The least of a tuple's eight images, as sorted points near the origin, and each order of its
/// cells that gives those points. A tuple with extra cells has no form.
fn form(layout: &Layout, tuple: &[usize]) -> (Vec<(isize, isize)>, Vec<Vec<usize>>) {
    let in_order: Vec<_> = (0..tuple.len()).collect();
    if tuple.iter().any(|&cell| cell >= layout.shape.grid()) {
        // A lone extra cell is like no other.
        let name = (tuple.len() == 1).then_some((-1, tuple[0] as isize));
        return (Vec::from_iter(name), vec![in_order]);
    }
    let image = |symmetry: u8| {
        let point = |&cell: &usize| {
            let (x, y) = (
                (cell % layout.shape.width) as isize,
                (cell / layout.shape.width) as isize,
            );
            let (x, y) = (
                if symmetry & 1 == 0 { x } else { -x },
                if symmetry & 2 == 0 { y } else { -y },
            );
            if symmetry & 4 == 0 { (x, y) } else { (y, x) }
        };
        let points: Vec<_> = tuple.iter().map(point).collect();
        let mut order = in_order.clone();
        order.sort_by_key(|&at| points[at]);
        let (left, top) = points[order[0]];
        let moved: Vec<_> = order
            .iter()
            .map(|&at| (points[at].0 - left, points[at].1 - top))
            .collect();
        (moved, order)
    };
    let mut images: Vec<_> = (0..8).map(image).collect();
    images.sort();
    images.dedup();
    let form = images[0].0.clone();
    let orders = images
        .into_iter()
        .filter(|it| it.0 == form)
        .map(|it| it.1)
        .collect();
    (form, orders)
}

/// Appends a class for each of `len` patterns, and returns the number of classes. A class has the
/// patterns that are the same in one of the `orders`; or, without any, in any order.
fn project(bases: &[u8], orders: &[Vec<usize>], len: usize, classes: &mut Vec<u16>) -> usize {
    let mut digits = vec![0; bases.len()];
    let mut sorted = Vec::new();
    let append = |number: u128, digit: u8| number << 8 | u128::from(digit);
    let name = |mut index: usize| {
        for (digit, &base) in digits.iter_mut().zip(bases) {
            (index, *digit) = (index / usize::from(base), (index % usize::from(base)) as u8);
        }
        let in_order =
            |order: &Vec<usize>| order.iter().rev().map(|&at| digits[at]).fold(0, append);
        orders.iter().map(in_order).min().unwrap_or_else(|| {
            sorted.clear();
            sorted.extend(bases.iter().copied().zip(digits.iter().copied()));
            sorted.sort_unstable();
            sorted.iter().map(|it| it.1).fold(0, append)
        })
    };
    let names: Vec<_> = (0..len).map(name).collect();
    let mut distinct = names.clone();
    distinct.sort_unstable();
    distinct.dedup();
    classes.extend(
        names
            .iter()
            .map(|name| distinct.partition_point(|it| it < name) as u16),
    );
    distinct.len()
}
