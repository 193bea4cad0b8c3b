//! Exact margins in games that repeat, against a plain fixed point.

use std::collections::HashMap;

use solvers::game_core::{Game, Key, MarginBounds, Player, Scored};
use solvers::{ExactMargin, Limits, ProofError, Request, Strategy, best_margin};

use crate::graph::{Graph, Keys, Node};
use crate::positions::after;
use crate::random_graphs::{large_cyclic_graph, random_cyclic_graph};

/// A win is by 1 to 23 points, and a game that goes on has any lead so far.
impl Scored for Graph {
    fn margin(&self) -> i32 {
        let points = (self.node().key.unwrap().bits() * 17 % 23) as i32 + 1;
        self.outcome()
            .map_or(points - 12, |it| points * i32::from(it.value()))
    }
}

/// The first player's margin in each position. It looks one ply deeper at a time, with 0 at the
/// horizon, until nothing changes.
fn truth(start: &Graph) -> impl Fn(&Graph) -> i32 + use<> {
    let positions = start.reachable();
    let id = |game: &Graph| game.node().key;
    let mut margins: HashMap<_, _> = positions.iter().map(|game| (id(game), 0)).collect();
    loop {
        let best = |game: &Graph| {
            let sign = i32::from(game.turn().sign());
            let leads = game
                .moves()
                .map(|mv| sign * margins[&id(&after(game, &mv))]);
            leads.max().map_or(game.margin(), |lead| sign * lead)
        };
        let deeper: HashMap<_, _> = positions.iter().map(|it| (id(it), best(it))).collect();
        if deeper == margins {
            return move |game| margins[&id(game)];
        }
        margins = deeper;
    }
}

fn cyclic_graphs(count: u64) -> impl Iterator<Item = Graph> {
    (0..count).map(|seed| random_cyclic_graph(seed).bare(Keys::Own))
}

#[test]
fn every_move_gets_its_margin_and_no_limit_makes_a_false_claim() {
    let mut endless = 0;
    for game in cyclic_graphs(150).chain([large_cyclic_graph(0).bare(Keys::Own)]) {
        let truth = truth(&game);
        let lead = |position: &Graph| truth(position) * i32::from(game.turn().sign());
        let mut solver = ExactMargin::new();
        for nodes in [Some(500), Some(3_000), Some(9_000), None] {
            let limits = nodes.map_or(Limits::new(), |nodes| Limits::new().nodes(nodes));
            let report = solver.run(&game, Request::new(&limits).all_moves().whole_line());
            assert!(report.nodes <= nodes.unwrap_or(u64::MAX) && report.error.is_none());
            let mut claims = vec![(game.clone(), report.value)];
            for mv in &report.line {
                claims.push((after(&claims.last().unwrap().0, mv), report.value));
            }
            claims.extend(report.moves.iter().map(|it| (after(&game, &it.0), it.1)));
            for (position, value) in claims {
                let bounds = value.margin.unwrap();
                assert!(bounds.contains(lead(&position)), "{game:?}: {report:?}");
                assert!(nodes.is_some() || bounds.margin().is_some(), "{game:?}");
            }
        }
        endless += usize::from(lead(&game) == 0);
    }
    assert!(endless > 10, "{endless}");
}

#[test]
fn a_winner_who_follows_the_short_form_gets_there() {
    let mut wins = 0;
    for start in cyclic_graphs(400) {
        let truth = truth(&start);
        let margin = truth(&start);
        // Every reply that keeps the margin is tried, and none may lead back to where play has been.
        let mut lines = vec![vec![start.clone()]];
        let mut chosen = HashMap::new();
        for _ in (0..300).take_while(|_| margin != 0) {
            let Some(line) = lines.pop() else { break };
            let (game, earlier) = line.split_last().unwrap();
            assert!(earlier.iter().all(|it| it.key() != game.key()), "{game:?}");
            let mut moves: Vec<_> = game.moves().collect();
            if i32::from(game.turn().sign()) == margin.signum() {
                let (mv, found) = *chosen
                    .entry(game.key())
                    .or_insert_with(|| best_margin(game));
                assert_eq!(found, margin, "{game:?}");
                assert!(mv.is_none_or(|mv| truth(&after(game, &mv)) == margin));
                moves = Vec::from_iter(mv);
            }
            let children = moves.iter().map(|mv| after(game, mv));
            let children = children.filter(|child| truth(child) == margin);
            lines.extend(children.map(|child| [&line[..], &[child]].concat()));
        }
        wins += usize::from(margin != 0);
    }
    assert!(wins > 100, "{wins}");
}

/// The first player can lose at once, pass, or win by 5.
fn lose_pass_or_win(keys: Keys) -> Graph {
    let mut nodes = vec![
        Node::new(Player::First, None, vec![1, 2, 3]),
        Node::new(Player::Second, Some(Player::Second), Vec::new()),
        Node::new(Player::Second, None, vec![0]),
        Node::new(Player::Second, Some(Player::First), Vec::new()),
    ];
    for (node, bits) in nodes.iter_mut().zip([0, 1, 2, 7]) {
        node.key = Some(Key::exact(bits));
    }
    Graph::positions("lose, pass or win", nodes, &[0])[0].bare(keys)
}

#[test]
fn a_pass_hides_no_win_and_without_a_key_the_report_says_why() {
    assert_eq!(best_margin(&lose_pass_or_win(Keys::Own)), (Some(2), 5));
    let limits = Limits::new().nodes(50_000);
    for (keys, error) in [
        (Keys::None, ProofError::NoKey),
        (Keys::BadHash, ProofError::HashedKey),
    ] {
        let report = ExactMargin::new().search(&lose_pass_or_win(keys), &limits);
        assert_eq!((report.best_move, report.error), (Some(2), Some(error)));
        assert!(report.value.margin.is_some_and(|it| it.contains(5)));
    }
    let hashed = lose_pass_or_win(Keys::BadHash);
    let report = ExactMargin::new().trust_hashes().search(&hashed, &limits);
    assert_eq!(report.value.margin, Some(MarginBounds::exact(5)));
}

#[test]
#[should_panic(expected = "give `key`")]
fn the_short_form_never_guesses() {
    best_margin(&lose_pass_or_win(Keys::None));
}

/// A ring of cells, with 12 ways to the next. The first player can also win by 5 at any turn, as the
/// hint says, so that every move keeps that margin.
#[derive(Clone)]
struct Laps {
    cell: Option<u64>,
    path: u64,
    has_key: bool,
}

impl Game for Laps {
    type Move = u64;
    type Undo = Self;

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.cell.unwrap_or(0) as usize % 2]
    }
    fn moves(&self) -> impl Iterator<Item = u64> {
        0..13 - self.turn().index() as u64
    }
    fn play(&mut self, mv: u64) -> Self {
        let before = self.clone();
        self.cell = self.cell.map(|cell| (cell + 1) % 12).filter(|_| mv < 12);
        self.path = (self.path * 12 + mv) % 1_728;
        before
    }
    fn unplay(&mut self, before: Self) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        self.cell.is_none().then_some(Player::First)
    }
    fn key(&self) -> Option<Key> {
        let bits = self.path * 13 + self.cell.unwrap_or(12);
        self.has_key.then_some(Key::exact(bits))
    }
}

impl Scored for Laps {
    fn margin(&self) -> i32 {
        5
    }
    fn margin_bounds(&self) -> MarginBounds {
        MarginBounds::exact(5)
    }
}

#[test]
fn a_margin_that_a_hint_proves_comes_with_a_move_that_gets_there() {
    for has_key in [true, false] {
        let game = Laps {
            cell: Some(0),
            path: 0,
            has_key,
        };
        assert_eq!(best_margin(&game), (Some(12), 5));
        let limits = Limits::new();
        let request = Request::new(&limits).whole_line();
        let report = ExactMargin::new().run(&after(&game, &0), request);
        assert_eq!(report.line[1..], [12]);
    }
}

#[test]
fn a_line_that_is_found_again_leaves_every_move_its_margin() {
    let game = Laps {
        cell: Some(0),
        path: 0,
        has_key: true,
    };
    let limits = Limits::new();
    let report = ExactMargin::new().run(&game, Request::new(&limits).all_moves().whole_line());
    assert_eq!((report.line, report.moves.len()), (vec![12], 13));
}
