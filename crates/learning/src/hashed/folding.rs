//! Finds the length of a row, in a board whose places are only numbered.
//!
//! The right length makes the board compact, and puts places that act together side by side. Places
//! act together if one move changes both, or if the move that ends a game makes one like the other.

use std::collections::BTreeMap;

use super::plane::{Place, Plane};
use super::samples::Samples;

const MIN_STRIDE: i32 = 3;
const MAX_STRIDE: i32 = 64;
/// A move that changes more places says little about any two of them.
const MAX_CHANGES: usize = 12;

/// Gives the places of a flat `plane` their rows.
pub fn fold(plane: &mut Plane, samples: &Samples) {
    plane.is_flat = false;
    let numbers: Vec<_> = plane.live.iter().map(|&it| plane.places[it].0).collect();
    let affinities = affinities(plane, samples);
    let costs = (MIN_STRIDE..=MAX_STRIDE.min(numbers.len() as i32 / 2 + 1)).map(|stride| {
        let origin = origin(&numbers, stride);
        let places: Vec<_> = numbers
            .iter()
            .map(|it| folded(it - origin, stride))
            .collect();
        (cost(&places, &affinities), stride, origin)
    });
    if let Some((_, stride, origin)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
        for place in &mut plane.places {
            *place = folded(place.0 - origin, stride);
        }
    }
}

fn folded(number: i32, stride: i32) -> Place {
    (number.rem_euclid(stride), number.div_euclid(stride))
}

/// The number of the top left corner. Padding between the rows, if any, goes to their ends.
fn origin(numbers: &[i32], stride: i32) -> i32 {
    let width = |origin: &i32| {
        numbers
            .iter()
            .map(|it| (it - origin).rem_euclid(stride))
            .max()
    };
    let first = numbers.iter().copied().min().unwrap_or(0);
    let narrowest = (0..stride).map(|before| first - before).min_by_key(width);
    // Without padding before the first row, places keep the numbers that the game gives them.
    let narrowest = narrowest.unwrap_or(first);
    if first < stride && width(&0) == width(&narrowest) {
        0
    } else {
        narrowest
    }
}

/// How much each two live places act together, by their indices among those.
fn affinities(plane: &Plane, samples: &Samples) -> BTreeMap<(usize, usize), f64> {
    let mut affinities = BTreeMap::new();
    for &(earlier, later) in &samples.moves {
        let code = |record: usize, live: usize| plane.codes[record][plane.live[live]];
        let all = 0..plane.live.len();
        let changed: Vec<_> = all
            .clone()
            .filter(|&it| code(earlier, it) != code(later, it))
            .collect();
        for &one in changed.iter().filter(|_| changed.len() <= MAX_CHANGES) {
            let is_like = |&it: &usize| code(later, it) == code(later, one);
            let others = if changed.len() <= 2 && samples.steps[later].is_over {
                all.clone().filter(is_like).collect()
            } else {
                changed.clone()
            };
            for &other in others.iter().filter(|&&it| it != one) {
                *affinities.entry((one, other)).or_default() += 1.0 / (others.len() - 1) as f64;
            }
        }
    }
    affinities
}

/// `area * mean distance / lift`, where the lift is how much closer than any two places those are
/// that act together. Closeness is `1 / distance²`.
fn cost(places: &[Place], affinities: &BTreeMap<(usize, usize), f64>) -> f64 {
    let squared = |a: Place, b: Place| f64::from((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2));
    let (mut distance, mut closeness) = (0.0, 0.0);
    for (at, &one) in places.iter().enumerate() {
        for &other in &places[..at] {
            distance += squared(one, other).sqrt();
            closeness += 1.0 / squared(one, other);
        }
    }
    let close = |(&(one, other), weight): (&(usize, usize), &f64)| {
        weight / squared(places[one], places[other])
    };
    let lift = affinities.iter().map(close).sum::<f64>().max(1e-9) / closeness;
    let (_, (width, height)) = bounding_box(places);
    f64::from(width * height) * distance / lift
}

/// Its top left corner, and its width and height.
pub fn bounding_box(places: &[Place]) -> (Place, (i32, i32)) {
    let span = |along: fn(Place) -> i32| {
        let values = places.iter().copied().map(along);
        let least = values.clone().min().unwrap_or(0);
        (least, values.max().unwrap_or(0) - least + 1)
    };
    let [(left, width), (top, height)] = [span(|it| it.0), span(|it| it.1)];
    ((left, top), (width, height))
}
