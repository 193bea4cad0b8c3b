//! Lays a grammar out as a record, in which every number has the same offset in all positions.

use solvers::SEARCH_PLY_LIMIT;

use super::grammar::Node;
use super::recorder::{Gap, MAX_RECORD, SIZE_BYTES, TAG_BYTES, VARIANTS};

/// A list that changes has room for twice the most elements seen, and this many more.
const SPARE_ELEMENTS: usize = 4;
/// A field that grows from nothing to this length may be a log of the moves. It gets room for the
/// longest game, as far as that takes at most `MAX_LOG_BYTES`.
const MIN_LOG_LEN: usize = 8;
const MAX_LOG_BYTES: usize = 8 << 10;

pub struct Record {
    pub len: usize,
    pub gaps: Vec<(u16, Gap)>,
    pub fields: Vec<Field>,
}

/// One number of the game's type, in every element of the lists around it.
pub struct Field {
    pub bytes: usize,
    /// The lists, from the outermost in.
    pub axes: Vec<Axis>,
    /// Where it is for each index into the lists, the innermost changing fastest.
    pub offsets: Vec<usize>,
}

impl Field {
    /// The index into each list of the `element`th offset.
    pub fn index(&self, mut element: usize) -> Vec<usize> {
        let mut index = vec![0; self.axes.len()];
        for (at, axis) in index.iter_mut().zip(&self.axes).rev() {
            (element, *at) = (element / axis.len, element % axis.len);
        }
        index
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Axis {
    /// The offset of the first element, which tells lists apart.
    pub start: usize,
    /// The elements that it has room for.
    pub len: usize,
    pub can_grow: bool,
}

impl Axis {
    /// The most elements that were seen in a list that can grow.
    pub fn longest(self) -> usize {
        (self.len - SPARE_ELEMENTS) / 2
    }
}

/// `None` if the record would be too large.
pub fn lay_out(grammar: &mut [Node]) -> Option<Record> {
    // Good play may go on for much longer than random play did.
    for node in &mut *grammar {
        if let Node::List {
            element,
            shortest: 0,
            longest,
            ..
        } = node
            && *longest >= MIN_LOG_LEN
        {
            let room = MAX_LOG_BYTES / total_size(element).max(1);
            *longest = (room.min(SEARCH_PLY_LIMIT as usize) / 2).max(*longest);
        }
    }
    let mut record = Record {
        len: total_size(grammar),
        gaps: Vec::new(),
        fields: Vec::new(),
    };
    if record.len + SIZE_BYTES > MAX_RECORD {
        return None;
    }
    record.place_all(grammar, &[], vec![0]);
    Some(record)
}

fn total_size(nodes: &[Node]) -> usize {
    nodes.iter().map(size).sum::<usize>().min(MAX_RECORD)
}

fn size(node: &Node) -> usize {
    match node {
        Node::Unknown => 0,
        Node::Integer(bytes) | Node::Bytes(bytes) => *bytes,
        Node::Size => SIZE_BYTES,
        Node::Enum(variants) => {
            let payloads = variants.iter().map(|it| total_size(&it.1));
            TAG_BYTES + payloads.max().unwrap_or(0)
        }
        Node::List { element, .. } => {
            SIZE_BYTES + (capacity(node).saturating_mul(total_size(element))).min(MAX_RECORD)
        }
    }
}

fn capacity(list: &Node) -> usize {
    match *list {
        Node::List {
            shortest, longest, ..
        } if shortest < longest => 2 * longest + SPARE_ELEMENTS,
        Node::List { longest, .. } => longest,
        _ => 0,
    }
}

fn shifted(offsets: &[usize], by: usize) -> Vec<usize> {
    offsets.iter().map(|it| it + by).collect()
}

impl Record {
    fn place_all(&mut self, nodes: &[Node], axes: &[Axis], mut offsets: Vec<usize>) {
        for node in nodes {
            self.place(node, axes, &offsets);
            offsets = shifted(&offsets, size(node));
        }
    }

    fn place(&mut self, node: &Node, axes: &[Axis], offsets: &[usize]) {
        match node {
            Node::Unknown => {}
            Node::Integer(_) | Node::Size => self.add_field(size(node), axes, offsets),
            &Node::Bytes(len) => {
                let bytes = [Node::Integer(1)];
                self.place_elements(&bytes, (len, false), axes, offsets);
            }
            Node::Enum(variants) => {
                self.add_field(TAG_BYTES, axes, offsets);
                let room = (size(node) - TAG_BYTES) as u16;
                // A variant that was never seen is taken to have no payload.
                let mut skips = [room; VARIANTS];
                for (tag, payload) in variants {
                    let skip = &mut skips[usize::from(*tag)];
                    *skip -= total_size(payload) as u16;
                    let start = TAG_BYTES + usize::from(*skip);
                    self.place_all(payload, axes, shifted(offsets, start));
                }
                if room > 0 {
                    self.add_gap(&Gap::Enum(skips), offsets);
                }
            }
            Node::List {
                element,
                shortest,
                longest,
                ..
            } => {
                let can_grow = shortest < longest;
                if can_grow {
                    self.add_field(SIZE_BYTES, axes, offsets);
                    let gap = Gap::List {
                        capacity: capacity(node) as u16,
                        element: total_size(element) as u16,
                    };
                    self.add_gap(&gap, offsets);
                }
                let starts = shifted(offsets, SIZE_BYTES);
                self.place_elements(element, (capacity(node), can_grow), axes, &starts);
            }
        }
    }

    fn place_elements(
        &mut self,
        element: &[Node],
        (len, can_grow): (usize, bool),
        axes: &[Axis],
        starts: &[usize],
    ) {
        let Some(&start) = starts.first().filter(|_| len > 0) else {
            return;
        };
        let axis = Axis {
            start,
            len,
            can_grow,
        };
        let size = total_size(element);
        let of_list = |&start| (0..len).map(move |index| start + index * size);
        let offsets = starts.iter().flat_map(of_list).collect();
        self.place_all(element, &[axes, &[axis]].concat(), offsets)
    }

    /// The payloads of an enum overlap, and the widest field serves for all that share its bytes.
    fn add_field(&mut self, bytes: usize, axes: &[Axis], offsets: &[usize]) {
        let (start, end) = (offsets[0], offsets[0] + bytes);
        let overlaps = |it: &Field| it.offsets[0] < end && start < it.offsets[0] + it.bytes;
        if !self
            .fields
            .iter()
            .any(|it| overlaps(it) && it.bytes >= bytes)
        {
            self.fields.retain(|it| !overlaps(it));
            self.fields.push(Field {
                bytes,
                axes: axes.to_vec(),
                offsets: offsets.to_vec(),
            });
        }
    }

    fn add_gap(&mut self, gap: &Gap, offsets: &[usize]) {
        let gaps = offsets.iter().map(|&offset| (offset as u16, gap.clone()));
        self.gaps.extend(gaps);
    }
}
