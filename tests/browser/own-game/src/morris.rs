//! Nine Men's Morris, without flying: places on lines, pieces in hand, and moves of up to three clicks.

use game_web::game_core::{Diagram, Game, Layout, Notation, Player, Spot};

type Point = (usize, usize);
/// From where unless from the hand, to where, and which piece a mill takes.
type Move = (Option<Point>, Point, Option<Point>);

/// The rows of three. The columns are these with `x` and `y` swapped.
const ROWS: [(usize, [usize; 3]); 8] = [
    (0, [0, 3, 6]),
    (1, [1, 3, 5]),
    (2, [2, 3, 4]),
    (3, [0, 1, 2]),
    (3, [4, 5, 6]),
    (4, [2, 3, 4]),
    (5, [1, 3, 5]),
    (6, [0, 3, 6]),
];

fn points() -> impl Iterator<Item = Point> {
    mills().take(ROWS.len()).flatten()
}

fn mills() -> impl Iterator<Item = [Point; 3]> {
    let rows = ROWS.map(|(y, xs)| xs.map(|x| (x, y)));
    rows.into_iter()
        .chain(rows.map(|row| row.map(|(x, y)| (y, x))))
}

#[derive(Clone)]
pub struct Morris {
    board: [[Option<Player>; 7]; 7],
    hands: [usize; 2],
    turn: Player,
}

impl Morris {
    pub const START: Self = Self {
        board: [[None; 7]; 7],
        hands: [9, 9],
        turn: Player::First,
    };

    fn held_by(&self, owner: Option<Player>) -> impl Iterator<Item = Point> {
        points().filter(move |&(x, y)| self.board[y][x] == owner)
    }

    fn steps(&self) -> Vec<(Option<Point>, Point)> {
        if self.hands[self.turn.index()] > 0 {
            return self.held_by(None).map(|to| (None, to)).collect();
        }
        let pairs = mills().flat_map(|[a, b, c]| [(a, b), (b, a), (b, c), (c, b)]);
        let is_open = |&(from, to): &(Point, Point)| {
            self.board[from.1][from.0] == Some(self.turn) && self.board[to.1][to.0].is_none()
        };
        pairs
            .filter(is_open)
            .map(|(from, to)| (Some(from), to))
            .collect()
    }
}

impl Game for Morris {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps().into_iter().flat_map(|(from, to)| {
            let is_own = |&(x, y): &Point| {
                (x, y) == to || self.board[y][x] == Some(self.turn) && Some((x, y)) != from
            };
            if mills().any(|mill| mill.contains(&to) && mill.iter().all(is_own)) {
                self.held_by(Some(self.turn.other()))
                    .map(|it| (from, to, Some(it)))
                    .collect()
            } else {
                vec![(from, to, None)]
            }
        })
    }

    fn play(&mut self, (from, to, taken): Move) -> Self {
        let before = self.clone();
        for (x, y) in from.into_iter().chain(taken) {
            self.board[y][x] = None;
        }
        self.hands[self.turn.index()] -= usize::from(from.is_none());
        self.board[to.1][to.0] = Some(self.turn);
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let men = self.hands[self.turn.index()] + self.held_by(Some(self.turn)).count();
        (men < 3 || self.steps().is_empty()).then(|| self.turn.other())
    }
}

const SYMBOLS: [char; 2] = ['X', 'O'];

impl Notation for Morris {
    fn move_text(&self, &(from, to, taken): &Move) -> String {
        let name = |(x, y): Point| format!("{}{}", char::from(b'a' + x as u8), 7 - y);
        let taken = taken.map(|it| format!("x{}", name(it)));
        [from.map(name), Some(name(to)), taken]
            .into_iter()
            .flatten()
            .collect()
    }

    fn diagram(&self, _: Option<&Move>) -> Diagram {
        let mut board = Layout::new().with_columns('a'..).with_rows((1..=7).rev());
        for mill in mills() {
            board.line(mill);
        }
        for player in [Player::First, Player::Second] {
            board.hand(player, SYMBOLS[player.index()], self.hands[player.index()]);
            for at in self.held_by(Some(player)) {
                board.stone(at, player);
            }
        }
        board.into()
    }

    fn clicks(&self, &(from, to, taken): &Move) -> Vec<Point> {
        let hand = Spot::Hand(self.turn.index(), SYMBOLS[self.turn.index()]);
        [from.unwrap_or(hand.into()), to]
            .into_iter()
            .chain(taken)
            .collect()
    }
}
