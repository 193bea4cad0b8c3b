//! MCTS with RAVE for connection games, after Gelly and Silver's MC-RAVE.

use std::ops::Range;
use std::time::Instant;

use fastrand::Rng;
use sample_games::Hex;
use solvers::game_core::Game;

use super::Choice;
use super::playout::{BATCH, points, random_move};

/// The `4 b²` of Silver's schedule: the two means weigh the same at about its inverse in visits.
const BIAS: f32 = 0.001;
/// A node gets children after this many visits, since each has dozens to list and update.
const EXPAND_AFTER: f32 = 8.0;

/// Points are for the player who takes `cell`.
struct Node {
    cell: (u8, u8),
    visits: f32,
    points: f32,
    /// All moves as first: the simulations in which that player took `cell` at any later time.
    amaf_visits: f32,
    amaf_points: f32,
    children: Range<usize>,
}

impl Node {
    /// An even prior stands in for exploration, which RAVE does best without.
    fn new(cell: (u8, u8)) -> Self {
        Self {
            cell,
            visits: 0.0,
            points: 0.0,
            amaf_visits: 8.0,
            amaf_points: 4.0,
            children: 0..0,
        }
    }

    /// `(1 - β) mean + β AMAF mean`, with `β = ñ / (n + ñ + 4 b² n ñ)`, over one denominator.
    fn value(&self) -> f32 {
        let weight = 1.0 + BIAS * self.amaf_visits;
        (self.points * weight + self.amaf_points) / (self.visits * weight + self.amaf_visits)
    }
}

pub fn best_move<const N: usize>(root: &Hex<N>, deadline: Instant, rng: &mut Rng) -> (u8, u8) {
    search::<_, N>(root, deadline, rng).mv
}

/// For a game in which the players take turns to fill a cell, within `N` by `N`.
pub fn search<G: Game<Move = (u8, u8)> + Copy, const N: usize>(
    root: &G,
    deadline: Instant,
    rng: &mut Rng,
) -> Choice<(u8, u8)> {
    let mut tree = vec![Node::new((0, 0))];
    let mut path = Vec::new();
    let mut buffer = Vec::new();
    for simulation in 1.. {
        let mut game = *root;
        let mut at = 0;
        path.push((at, game.turn()));
        while (at == 0 || tree[at].visits >= EXPAND_AFTER) && game.winner().is_none() {
            if tree[at].children.is_empty() {
                let first = tree.len();
                game.moves().for_each(|cell| tree.push(Node::new(cell)));
                rng.shuffle(&mut tree[first..]);
                tree[at].children = first..tree.len();
            }
            let values = tree[at]
                .children
                .clone()
                .map(|child| (child, tree[child].value()));
            at = values
                .reduce(|a, b| if b.1 > a.1 { b } else { a })
                .unwrap()
                .0;
            game.play(tree[at].cell);
            path.push((at, game.turn()));
        }
        let mut owners = [[None; N]; N];
        for &(at, mover) in &path[1..] {
            let (x, y) = tree[at].cell;
            owners[usize::from(y)][usize::from(x)] = Some(mover.other());
        }
        while let Some((x, y)) = random_move(&game, rng, &mut buffer) {
            owners[usize::from(y)][usize::from(x)] = Some(game.turn());
            game.play((x, y));
        }
        for (at, mover) in path.drain(..) {
            let won = points(game.winner(), mover);
            tree[at].visits += 1.0;
            tree[at].points += 1.0 - won;
            let children = tree[at].children.clone();
            for child in &mut tree[children] {
                let (x, y) = child.cell;
                let taken = f32::from(owners[usize::from(y)][usize::from(x)] == Some(mover));
                child.amaf_visits += taken;
                child.amaf_points += taken * won;
            }
        }
        if simulation % BATCH == 0 && Instant::now() >= deadline {
            break;
        }
    }
    let most_visited = |node: &Node| {
        let children = tree[node.children.clone()].iter();
        children.max_by(|a, b| a.visits.total_cmp(&b.visits))
    };
    let best = most_visited(&tree[0]);
    Choice {
        mv: best.unwrap().cell,
        depth: std::iter::successors(best, |it| most_visited(it)).count() as u32,
        nodes: tree[0].visits as u64,
    }
}
