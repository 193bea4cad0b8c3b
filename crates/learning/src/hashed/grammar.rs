//! Infers the type that wrote some streams of tokens: the smallest grammar that parses them all.
//!
//! The tokens do not say which variants have a payload, nor which `usize` is a length and how much
//! each element holds. A best-first search tries those choices, one field of the game at a time.

use std::collections::{HashSet, VecDeque};

use super::recorder::{Token, Tokens};

/// The most fields in a payload or an element.
const MAX_FIELDS: u8 = 8;
/// The parses that are tried for one field of the game.
const MAX_PARSES: usize = 3_000;
/// The search gives up after it has read this many tokens.
const MAX_WORK: usize = 100_000_000;
/// A field that leaves the streams out of step is probably misread, so each standard deviation of
/// their remaining lengths costs as much as this many nodes.
const MISALIGNMENT_COST: f32 = 3.0;
const MAX_DEPTH: usize = 8;
/// The search reads about this many of the streams, and up to `MAX_MISSES` more that it got wrong.
const SEARCHED: usize = 256;
const MAX_MISSES: usize = 16;

#[derive(Clone)]
pub enum Node {
    /// Not seen yet.
    Unknown,
    /// An integer of so many bytes.
    Integer(usize),
    /// A `usize` that is no length.
    Size,
    /// So many bytes in one piece, as from a string.
    Bytes(usize),
    /// The payload of each variant that was seen.
    Enum(Vec<(u8, Vec<Self>)>),
    List {
        element: Vec<Self>,
        /// Whether the elements are integers, written in one piece.
        is_packed: bool,
        shortest: usize,
        longest: usize,
    },
}

impl Node {
    fn has_list(&self) -> bool {
        match self {
            Self::Enum(variants) => variants.iter().flat_map(|it| &it.1).any(Self::has_list),
            other => matches!(other, Self::List { .. }),
        }
    }

    /// Whether it is an enum with a list in every payload. Such a list really comes after the enum.
    fn swallows_list(&self) -> bool {
        matches!(self, Self::Enum(variants) if variants.iter().all(|it| it.1.iter().any(Self::has_list)))
    }
}

/// The game's first few fields, and where they end in each stream.
struct Prefix {
    fields: Vec<Node>,
    nodes: usize,
    ends: Vec<usize>,
    /// An estimate of the nodes in the whole grammar.
    cost: f32,
}

pub fn infer(streams: &[Tokens]) -> Option<Vec<Node>> {
    let mut searched: Vec<_> = streams
        .iter()
        .step_by(streams.len().div_ceil(SEARCHED))
        .collect();
    let mut work = 0;
    for _ in 0..=MAX_MISSES {
        let mut grammar = search(&searched, &mut work)?;
        let is_missed = |stream: &&Tokens| {
            let mut parser = Parser {
                rest: &stream.tokens,
                ..Parser::default()
            };
            let is_parsed = grammar.iter_mut().all(|it| parser.parse(it, 0).is_some());
            !is_parsed || !parser.rest.is_empty()
        };
        match streams.iter().find(is_missed) {
            Some(stream) => searched.push(stream),
            None => return Some(grammar),
        }
    }
    None
}

fn search(streams: &[&Tokens], work: &mut usize) -> Option<Vec<Node>> {
    let mut open = vec![Prefix {
        fields: Vec::new(),
        nodes: 0,
        ends: vec![0; streams.len()],
        cost: 0.0,
    }];
    let mut seen = HashSet::new();
    while *work < MAX_WORK {
        let best = (0..open.len()).min_by(|&a, &b| open[a].cost.total_cmp(&open[b].cost))?;
        let prefix = open.remove(best);
        if (streams.iter().zip(&prefix.ends)).all(|(stream, &end)| end == stream.tokens.len()) {
            return Some(prefix.fields);
        } else if seen.insert(prefix.ends.clone()) {
            extend(&prefix, streams, &mut open, work);
        }
    }
    None
}

/// Adds each way to read the next field to `open`, the simplest first.
fn extend(prefix: &Prefix, streams: &[&Tokens], open: &mut Vec<Prefix>, work: &mut usize) {
    let mut waiting = VecDeque::from([Vec::new()]);
    for _ in 0..MAX_PARSES {
        let Some(choices) = waiting.pop_front().filter(|_| *work < MAX_WORK) else {
            return;
        };
        let mut parser = Parser {
            choices: &choices,
            choices_made: 0,
            nodes: prefix.nodes,
            rest: &[],
        };
        let mut field = Node::Unknown;
        let ends = streams.iter().zip(&prefix.ends).map(|(stream, &start)| {
            parser.rest = &stream.tokens[start..];
            let parsed = parser.parse(&mut field, 0);
            let end = stream.tokens.len() - parser.rest.len();
            *work += 1 + end - start;
            parsed.map(|()| end)
        });
        if let Some(ends) = ends.collect::<Option<Vec<_>>>()
            && !field.swallows_list()
        {
            open.push(Prefix {
                fields: [&prefix.fields[..], &[field]].concat(),
                nodes: parser.nodes,
                cost: parser.nodes as f32 + cost_of_rest(streams, &ends),
                ends,
            });
        }
        // Raising only the last choice that was raised, or a later one, reaches each list once.
        for at in choices.len().saturating_sub(1)..parser.choices_made {
            let mut raised = choices.clone();
            raised.resize(at + 1, 0);
            raised[at] += 1;
            waiting.extend((raised[at] <= MAX_FIELDS).then_some(raised));
        }
    }
}

/// A node for each token that is left of the longest stream, and more if their lengths differ.
fn cost_of_rest(streams: &[&Tokens], ends: &[usize]) -> f32 {
    let left = || (streams.iter().zip(ends)).map(|(it, end)| (it.tokens.len() - end) as f64);
    let mean = left().sum::<f64>() / ends.len() as f64;
    let variance = left().map(|it| (it - mean).powi(2)).sum::<f64>() / ends.len() as f64;
    left().fold(0.0, f64::max) as f32 + MISALIGNMENT_COST * variance.sqrt() as f32
}

/// Parses streams by a node, and fills in each part of the node where it is first needed.
#[derive(Default)]
struct Parser<'a> {
    /// The number of fields in each payload or element, as they come up. Later ones have none.
    choices: &'a [u8],
    choices_made: usize,
    nodes: usize,
    rest: &'a [Token],
}

impl Parser<'_> {
    fn choose(&mut self) -> Vec<Node> {
        let fields = self.choices.get(self.choices_made).copied().unwrap_or(0);
        self.choices_made += 1;
        vec![Node::Unknown; fields.into()]
    }

    fn node_for(&mut self, token: Token) -> Node {
        self.nodes += 1;
        match token {
            Token::Integer(width) => Node::Integer(width.into()),
            Token::Bytes(len) => Node::Bytes(len as usize),
            Token::Tag(_) => Node::Enum(Vec::new()),
            Token::Size(_) => {
                let is_packed = matches!(self.rest.first(), Some(Token::Bytes(_)));
                let mut element = self.choose();
                // Before bytes, a list is the simpler choice.
                if is_packed {
                    element = Vec::from_iter(element.is_empty().then_some(Node::Unknown));
                }
                if element.is_empty() {
                    return Node::Size;
                }
                Node::List {
                    element,
                    is_packed,
                    shortest: usize::MAX,
                    longest: 0,
                }
            }
        }
    }

    fn parse(&mut self, node: &mut Node, depth: usize) -> Option<()> {
        let &token = self.rest.split_off_first().filter(|_| depth < MAX_DEPTH)?;
        if matches!(node, Node::Unknown) {
            *node = self.node_for(token);
        }
        match (node, token) {
            (Node::Integer(width), Token::Integer(found)) if *width == found.into() => Some(()),
            (Node::Bytes(len), Token::Bytes(found)) if *len == found as usize => Some(()),
            (Node::Size, Token::Size(_)) => Some(()),
            (Node::Enum(variants), Token::Tag(tag)) => {
                let known = variants.iter().position(|it| it.0 == tag);
                let index = known.unwrap_or_else(|| {
                    variants.push((tag, self.choose()));
                    variants.len() - 1
                });
                self.parse_all(&mut variants[index].1, depth)
            }
            (
                Node::List {
                    element,
                    is_packed,
                    shortest,
                    longest,
                },
                Token::Size(len),
            ) => {
                let len = len as usize;
                (*shortest, *longest) = (len.min(*shortest), len.max(*longest));
                if *is_packed {
                    return self.parse_packed(&mut element[0], len);
                }
                (0..len).try_for_each(|_| self.parse_all(element, depth))
            }
            _ => None,
        }
    }

    fn parse_all(&mut self, nodes: &mut [Node], depth: usize) -> Option<()> {
        nodes
            .iter_mut()
            .try_for_each(|it| self.parse(it, depth + 1))
    }

    fn parse_packed(&mut self, element: &mut Node, len: usize) -> Option<()> {
        let &Token::Bytes(bytes) = self.rest.split_off_first()? else {
            return None;
        };
        let bytes = bytes as usize;
        if let (Node::Unknown, Some(width @ 1..=16)) = (&element, bytes.checked_div(len)) {
            *element = Node::Integer(width);
        }
        let width = if let Node::Integer(it) = element {
            *it
        } else {
            0
        };
        (len.checked_mul(width) == Some(bytes)).then_some(())
    }
}
