//! Chooses a network's tuples: segments of the grid's lines and of bands two cells wide, and a few
//! for the extra cells.
//!
//! The constants were chosen in matches on a dozen games together.

use std::collections::HashSet;

use super::layout::{Layout, MAX_TABLE_LEN, image, patterns, sorted};
use crate::board::mirror_games::Symmetries;
use crate::board::scanner::{Input, Shape};
use crate::board::survey::Survey;

/// A tuple is as long as its table allows, within these bounds.
const MIN_LEN: usize = 2;
const MAX_LEN: usize = 8;
/// A board with more cells than this gives too few games to fill the tables of long tuples.
const LARGE_BOARD: usize = 100;
const MAX_LEN_ON_LARGE_BOARD: usize = 6;
/// A game with a higher mean branching factor gives too few for large tables.
const WIDE_GAME: usize = 14;
const SMALL_TABLE_LEN: usize = 6_561;
/// A cell is a partner of an extra cell if it takes part in this share of its changes.
const MIN_PARTNERSHIP: f32 = 0.1;
/// Beyond this many lookups per evaluation, the slower search cancels the gain in accuracy.
const MAX_READINGS: usize = 96;
/// Tuples are shortened until the network has at most this many weights, or they are single cells.
const MAX_WEIGHTS: usize = 6 << 20;
/// Shorter diagonals, near the corners, carry little information and are skipped.
const MIN_LINE_LEN: usize = 4;

type Step = (isize, isize);

const ROW: Step = (1, 0);
const COLUMN: Step = (0, 1);
const DIAGONALS: [Step; 2] = [(1, 1), (1, -1)];

pub fn choose(input: &Input, survey: &Survey, symmetries: &Symmetries) -> Layout {
    let shape = input.shape;
    let live = (0..shape.grid()).filter(|&cell| survey.is_live[cell]);
    let live: Vec<_> = live.collect();
    let max_table_len = if survey.branching > WIDE_GAME {
        SMALL_TABLE_LEN
    } else {
        MAX_TABLE_LEN
    };
    let mut length = if live.len() > LARGE_BOARD {
        MAX_LEN_ON_LARGE_BOARD
    } else {
        MAX_LEN
    };
    while length > MIN_LEN
        && usize::from(shape.states).saturating_pow(length as u32) > max_table_len
    {
        length -= 1;
    }
    let states = input.states();
    loop {
        let chooser = Chooser {
            shape,
            live: &live,
            symmetries,
            length,
        };
        let tuples = [chooser.tuples(), of_extras(&states, survey, length)].concat();
        let layout = Layout {
            shape,
            states: states.clone(),
            symmetries: symmetries.group.clone(),
            colour_swap: symmetries.colour_swap.clone(),
            tuples,
        };
        if length == 1 || layout.weights() <= MAX_WEIGHTS {
            return layout;
        }
        length -= 1;
    }
}

/// Runs of consecutive extra cells, which are often related, and each with its closest partners.
fn of_extras(states: &[u8], survey: &Survey, length: usize) -> Vec<Vec<usize>> {
    let fits = |tuple: &[usize]| {
        tuple.len() == 1 || tuple.len() <= length && patterns(states, tuple) <= SMALL_TABLE_LEN
    };
    let extras: Vec<_> = (states.len() - survey.partners.len()..states.len()).collect();
    let mut tuples = Vec::new();
    let mut rest = &extras[..];
    while let Some(len) = (1..=rest.len())
        .take_while(|&len| fits(&rest[..len]))
        .last()
    {
        tuples.extend(rest.split_off(..len).map(<[_]>::to_vec));
    }
    for (&extra, shares) in extras.iter().zip(&survey.partners) {
        let partners = (0..states.len()).filter(|&it| it != extra && shares[it] >= MIN_PARTNERSHIP);
        let mut tuple: Vec<_> = partners.collect();
        tuple.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        tuple.insert(0, extra);
        while !fits(&tuple) {
            tuple.pop();
        }
        let tuple = sorted(tuple);
        if !tuples.contains(&tuple) {
            tuples.push(tuple);
        }
    }
    tuples
}

struct Chooser<'a> {
    shape: Shape,
    /// The cells of the grid that ever change, ascending.
    live: &'a [usize],
    symmetries: &'a Symmetries,
    /// The most cells in a tuple.
    length: usize,
}

impl Chooser<'_> {
    /// The lines, and as many bands as [`MAX_READINGS`] allows.
    fn tuples(&self) -> Vec<Vec<usize>> {
        let Self { shape, live, .. } = *self;
        let mut lines = Vec::new();
        for along in [ROW, COLUMN].into_iter().chain(DIAGONALS) {
            let shortest = MIN_LINE_LEN.min(shape.width.max(shape.height));
            lines.extend(self.pieces(along, None, 1, shortest));
        }
        if (1..=self.length).contains(&live.len()) {
            lines.push(live.to_vec());
        }
        // With many states most patterns are rare, so each cell also gets a 1-tuple.
        let covered: HashSet<_> = lines.iter().flatten().copied().collect();
        let needs_single = |cell: &&usize| self.length < 6 || !covered.contains(cell);
        lines.extend(live.iter().filter(needs_single).map(|&cell| vec![cell]));

        let straight = |stride| {
            [(ROW, COLUMN), (COLUMN, ROW)]
                .map(|(along, across)| self.pieces(along, Some(across), stride, 2))
                .concat()
        };
        let diagonal = DIAGONALS
            .map(|along| self.pieces(along, Some(COLUMN), 1, self.length - 1))
            .concat();
        for bands in [[straight(1), diagonal].concat(), straight(1)] {
            let (tuples, readings) = self.up_to_symmetry(&[&lines[..], &bands].concat());
            if readings <= MAX_READINGS {
                return tuples;
            }
        }
        self.up_to_symmetry(&[lines, straight(2)].concat()).0
    }

    /// The maximal segments of at most `self.length` cells, in each strip in the direction `along`.
    ///
    /// A strip is a line, or with `across` a band. A `stride` of 2 takes every second strip, and
    /// every second piece of it.
    fn pieces(
        &self,
        along: Step,
        across: Option<Step>,
        stride: usize,
        shortest: usize,
    ) -> Vec<Vec<usize>> {
        let mut pieces = Vec::new();
        for strip in every(stride, self.strips(along, across)) {
            let mut of_strip = Vec::new();
            let mut last_end = 0;
            for start in 0..strip.len() {
                let mut piece: Vec<usize> = Vec::new();
                let mut end = start;
                while end < strip.len() && piece.len() + strip[end].len() <= self.length {
                    piece.extend(&strip[end]);
                    end += 1;
                }
                if end > last_end && piece.len() >= shortest.min(self.length).max(1) {
                    of_strip.push(piece);
                }
                last_end = end;
            }
            pieces.extend(every(stride, of_strip));
        }
        pieces
    }

    /// Each strip, as the live cells at each step along it.
    fn strips(&self, along: Step, across: Option<Step>) -> Vec<Vec<Vec<usize>>> {
        let width = self.shape.width as isize;
        let height = self.shape.height as isize;
        let live_cell = |(x, y): Step| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            Some((y * width + x) as usize)
                .filter(|&cell| is_inside && self.live.binary_search(&cell).is_ok())
        };
        let (dx, dy) = across.unwrap_or((0, 0));
        let (starts, steps): (Vec<Step>, _) = match along {
            ROW => ((0..height - dy).map(|y| (0, y)).collect(), width),
            COLUMN => ((0..width - dx).map(|x| (x, 0)).collect(), height),
            _ => ((-width..height + width).map(|y| (0, y)).collect(), width),
        };
        let strip = |(x, y): Step| {
            let places = (0..steps).map(|step| (x + step * along.0, y + step * along.1));
            let slices = places.map(|(x, y)| {
                let beside = across.and_then(|_| live_cell((x + dx, y + dy)));
                live_cell((x, y)).into_iter().chain(beside).collect()
            });
            slices.filter(|cells: &Vec<_>| !cells.is_empty()).collect()
        };
        starts.into_iter().map(strip).collect()
    }

    /// One representative of each symmetry class of `pieces`, and the number of distinct images.
    fn up_to_symmetry(&self, pieces: &[Vec<usize>]) -> (Vec<Vec<usize>>, usize) {
        let shape = self.shape;
        let mut seen = HashSet::new();
        let mut tuples = Vec::new();
        for piece in pieces {
            let group = self.symmetries.group.iter();
            let images: Vec<_> = group.map(|&it| sorted(image(shape, it, piece))).collect();
            if !seen.contains(&images[0]) {
                tuples.push(images[0].clone());
                seen.extend(images);
            }
        }
        (tuples, seen.len())
    }
}

/// Every `stride`th item, counting from the nearer end.
fn every<T>(stride: usize, items: Vec<T>) -> impl Iterator<Item = T> {
    let last = items.len().saturating_sub(1);
    let is_taken = move |at: usize| at.min(last - at).is_multiple_of(stride);
    let items = items.into_iter().enumerate();
    items.filter_map(move |(at, item)| is_taken(at).then_some(item))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::symmetry::Symmetry;

    #[test]
    fn any_board_gets_a_network_that_sees_every_live_cell_and_fits() {
        let sizes = [(1, 1), (1, 30), (2, 2), (14, 1), (3, 5), (8, 8), (19, 19)];
        for (width, height) in sizes {
            for (states, live_step) in [(1, 1), (3, 1), (5, 2), (13, 1), (255, 3)] {
                let shape = Shape {
                    width,
                    height,
                    states,
                    extras: 0,
                };
                let survey = Survey {
                    is_live: (0..width * height).map(|it| it % live_step == 0).collect(),
                    ..Survey::default()
                };
                let symmetries = Symmetries {
                    group: vec![Symmetry::IDENTITY],
                    colour_swap: None,
                };
                let layout = choose(&Input::of_cells(shape), &survey, &symmetries);
                let read: HashSet<_> = layout.tuples.iter().flatten().collect();
                let is_read = (0..width * height).map(|cell| read.contains(&cell));
                assert!(is_read.eq(survey.is_live), "{shape:?}");
                assert!(layout.weights() <= MAX_WEIGHTS, "{shape:?}");
            }
        }
    }
}
