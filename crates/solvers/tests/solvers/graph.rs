//! A game given as its whole graph, with each position's true score.
//!
//! Real games are recorded as graphs and others are made up at random, so that one type serves
//! most tests, and each solver is compiled once for all of them.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use solvers::game_core::{Bounds, Candidate, Game, Guess, Key, Player, Score, StableId};

/// A won game's value for the first player. Each ply before it takes one off.
const WON: i32 = 1_000;

pub struct Node {
    pub turn: Player,
    pub winner: Option<Player>,
    pub children: Vec<usize>,
    /// By plain minimax, for the first player: [`WON`] less the plies to a win, or the negative.
    value: i32,
    pub key: Option<Key>,
    pub symmetric_key: Option<Key>,
    pub bounds: Bounds,
    pub candidates: Vec<Candidate<usize>>,
    pub heuristic: Option<Guess>,
    pub guidance: Guidance,
}

/// The hints on which no proof may rest.
#[derive(Default)]
pub struct Guidance {
    pub has_move_index: bool,
    /// This many of the first moves are noisy.
    pub noisy_moves: usize,
    pub is_threatened: bool,
    /// Where a null move leads.
    pub null_move: Option<usize>,
}

impl Node {
    /// A position without hints. Its score is a draw until [`Self::best_value`] is put in.
    pub fn new(turn: Player, winner: Option<Player>, children: Vec<usize>) -> Self {
        Self {
            turn,
            winner,
            candidates: (0..children.len()).map(Candidate::new).collect(),
            children,
            value: 0,
            key: None,
            symmetric_key: None,
            bounds: Bounds::UNKNOWN,
            heuristic: None,
            guidance: Guidance::default(),
        }
    }

    /// One step of minimax.
    fn best_value(&self, nodes: &[Self]) -> i32 {
        let values = self.children.iter().map(|&it| nodes[it].value_of_move());
        match (self.winner, self.turn) {
            (Some(winner), _) => WON * i32::from(winner.sign()),
            (None, Player::First) => values.max().unwrap_or(0),
            (None, Player::Second) => values.min().unwrap_or(0),
        }
    }

    /// Looks one ply deeper at a time until nothing changes, so that endless play is a draw.
    pub fn solve(nodes: &mut [Self]) {
        loop {
            let values: Vec<_> = nodes.iter().map(|node| node.best_value(nodes)).collect();
            if nodes
                .iter()
                .zip(&values)
                .all(|(node, it)| node.value == *it)
            {
                return;
            }
            for (node, value) in nodes.iter_mut().zip(values) {
                node.value = value;
            }
        }
    }

    fn value_of_move(&self) -> i32 {
        self.value - self.value.signum()
    }

    /// The true score for `player`, seen from `plies` moves earlier.
    pub fn score(&self, player: Player, plies: u32) -> Score {
        let plies = (WON - self.value.abs()) as u32 + plies;
        match self.value * i32::from(player.sign()) {
            0 => Score::DRAW,
            1.. => Score::win_in(plies),
            _ => Score::loss_in(plies),
        }
    }
}

/// Which key a [`Graph`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    None,
    Own,
    /// Keys that differ only at the top of 64 bits.
    HighBits,
    /// The same, at the top of 128.
    WideHighBits,
    /// Nearly every position collides.
    BadHash,
}

/// A position of a graph. A move is the index of a child.
#[derive(Clone)]
pub struct Graph {
    nodes: Arc<[Node]>,
    at: usize,
    pub keys: Keys,
    pub has_bounds: bool,
    pub has_candidates: bool,
    /// Says where the graph came from, when a test fails.
    name: Arc<str>,
}

impl Graph {
    /// The positions at `starts` in one graph.
    pub fn positions(name: &str, nodes: Vec<Node>, starts: &[usize]) -> Vec<Self> {
        let graph = Self {
            nodes: nodes.into(),
            at: 0,
            keys: Keys::Own,
            has_bounds: true,
            has_candidates: true,
            name: name.into(),
        };
        let position = |&at| Self {
            at,
            ..graph.clone()
        };
        starts.iter().map(position).collect()
    }

    /// Records all that can follow `games`, with the hints that they give.
    pub fn record<G: Game + Eq + Hash>(name: &str, games: &[G]) -> Vec<Self> {
        let mut nodes = Vec::new();
        let mut seen = HashMap::new();
        let starts = games.iter().map(|game| record(game, &mut nodes, &mut seen));
        let starts: Vec<_> = starts.collect();
        Self::positions(name, nodes, &starts)
    }

    /// The same position with no hint but `keys`.
    pub fn bare(&self, keys: Keys) -> Self {
        Self {
            keys,
            has_bounds: false,
            has_candidates: false,
            ..self.clone()
        }
    }

    /// This position, and each that can follow it.
    pub fn reachable(&self) -> Vec<Self> {
        let mut seen = HashSet::from([self.at]);
        let mut found = vec![self.at];
        let mut done = 0;
        while let Some(&at) = found.get(done) {
            found.extend(
                self.nodes[at]
                    .children
                    .iter()
                    .filter(|&&it| seen.insert(it)),
            );
            done += 1;
        }
        let position = |at| Self { at, ..self.clone() };
        found.into_iter().map(position).collect()
    }

    pub fn node(&self) -> &Node {
        &self.nodes[self.at]
    }

    fn key_from(&self, own: Option<Key>) -> Option<Key> {
        match self.keys {
            Keys::None => None,
            Keys::Own => own,
            Keys::HighBits => Some(Key::exact((self.at as u64) << 40)),
            Keys::WideHighBits => Some(Key::exact_wide((self.at as u128) << 104)),
            Keys::BadHash => Some(Key::hash(self.at as u64 % 5)),
        }
    }
}

fn record<G: Game + Eq + Hash>(
    game: &G,
    nodes: &mut Vec<Node>,
    seen: &mut HashMap<G, usize>,
) -> usize {
    if let Some(&index) = seen.get(game) {
        return index;
    }
    let moves: Vec<_> = game.moves().filter(|_| game.winner().is_none()).collect();
    let mut children = Vec::new();
    for mv in &moves {
        let mut child = game.clone();
        child.play(mv.clone());
        children.push(record(&child, nodes, seen));
    }
    let mut node = Node::new(game.turn(), game.winner(), children);
    node.value = node.best_value(nodes);
    node.key = game.key();
    node.symmetric_key = game.symmetric_key();
    if !moves.is_empty() {
        node.bounds = game.bounds();
        node.heuristic = game.heuristic();
        node.candidates.clear();
        for own in game.candidates() {
            let index = moves.iter().position(|mv| mv == own.mv()).unwrap();
            let candidate = Candidate::new(index).with_priority(own.priority());
            node.candidates.push(match own.preview() {
                Some((bounds, key)) => candidate.with_preview(bounds, key),
                None => candidate,
            });
        }
    }
    nodes.push(node);
    seen.insert(game.clone(), nodes.len() - 1);
    nodes.len() - 1
}

impl Game for Graph {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player {
        self.node().turn
    }
    fn moves(&self) -> impl Iterator<Item = usize> {
        0..self.node().children.len()
    }
    fn play(&mut self, mv: usize) -> usize {
        let child = self.node().children[mv];
        std::mem::replace(&mut self.at, child)
    }
    fn unplay(&mut self, parent: usize) {
        self.at = parent;
    }
    fn winner(&self) -> Option<Player> {
        self.node().winner
    }
    fn key(&self) -> Option<Key> {
        self.key_from(self.node().key)
    }
    fn symmetric_key(&self) -> Option<Key> {
        self.key_from(self.node().symmetric_key)
    }
    fn bounds(&self) -> Bounds {
        assert!(self.outcome().is_none(), "{self:?} is over");
        if self.has_bounds {
            self.node().bounds
        } else {
            Bounds::UNKNOWN
        }
    }
    fn settle(&self, goal: Score) -> Bounds {
        assert!(self.outcome().is_none(), "{self:?} is over");
        let score = self.node().score(self.turn(), 0);
        // Some positions get the least that settles the goal, and some a bound that does not.
        match (self.has_bounds.then_some(self.at % 8), score >= goal) {
            (Some(3), true) => Bounds::at_least(goal),
            (Some(3), false) | (Some(5), true) => Bounds::at_most(score),
            _ => Bounds::UNKNOWN,
        }
    }
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        assert!(self.outcome().is_none(), "{self:?} is over");
        let own = self
            .node()
            .candidates
            .iter()
            .filter(|_| self.has_candidates);
        // A preview holds a key, so it goes with the game's own keys alone.
        let own = own.map(|&candidate| match self.keys {
            Keys::Own => candidate,
            _ => Candidate::new(*candidate.mv()).with_priority(candidate.priority()),
        });
        let plain = self.moves().filter(|_| !self.has_candidates);
        own.chain(plain.map(Candidate::new))
    }
    fn heuristic(&self) -> Option<Guess> {
        assert!(self.outcome().is_none(), "{self:?} is over");
        self.node().heuristic
    }
    fn move_index(&self, &mv: &usize) -> Option<usize> {
        assert!(self.is_legal(&mv));
        self.node().guidance.has_move_index.then_some(mv)
    }
    fn noisy_moves(&self) -> impl Iterator<Item = Candidate<usize>> {
        assert!(self.outcome().is_none(), "{self:?} is over");
        let noisy = self.moves().take(self.node().guidance.noisy_moves);
        noisy.map(Candidate::new)
    }
    fn is_threatened(&self) -> bool {
        assert!(self.outcome().is_none(), "{self:?} is over");
        self.node().guidance.is_threatened
    }
    fn null_move(&mut self) -> Option<usize> {
        assert!(!self.is_threatened());
        let after = self.node().guidance.null_move?;
        Some(std::mem::replace(&mut self.at, after))
    }
}

impl StableId for Graph {
    fn rules_id(&self) -> String {
        self.name.to_string()
    }
    fn position_id(&self) -> Option<u128> {
        // Children are numbered before their parents, and ids should grow as a game goes on.
        Some((self.nodes.len() - self.at) as u128)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {} of {}, keys {:?}", self.at, self.name, self.keys)
    }
}
