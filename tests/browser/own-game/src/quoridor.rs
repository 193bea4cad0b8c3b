//! Quoridor, without jumps: walls between squares.

use game_web::game_core::{BoardStyle, Diagram, Game, Grid, Layout, Notation, Player, Spot};

const SIDE: usize = 9;
const WALLS: usize = 10;

type Square = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Step(Square),
    /// By the square above and to the left of its middle, and whether it is horizontal.
    Wall(Square, bool),
}

fn gaps((x, y): Square, is_flat: bool) -> [Spot; 2] {
    if is_flat {
        [Spot::Below(x, y), Spot::Below(x + 1, y)]
    } else {
        [Spot::RightOf(x, y), Spot::RightOf(x, y + 1)]
    }
}

#[derive(Clone)]
pub struct Quoridor {
    pawns: [Square; 2],
    walls: Vec<(Square, bool, Player)>,
    turn: Player,
}

const GOALS: [usize; 2] = [0, SIDE - 1];

impl Quoridor {
    pub const START: Self = Self {
        pawns: [(SIDE / 2, SIDE - 1), (SIDE / 2, 0)],
        walls: Vec::new(),
        turn: Player::First,
    };

    fn is_open(&self, gap: Spot) -> bool {
        self.walls
            .iter()
            .all(|&(at, is_flat, _)| !gaps(at, is_flat).contains(&gap))
    }

    fn walls_left(&self, player: Player) -> usize {
        WALLS - self.walls.iter().filter(|it| it.2 == player).count()
    }

    fn neighbours(&self, (x, y): Square) -> impl Iterator<Item = Square> {
        let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
        let ways = [
            ((left, y), Spot::RightOf(left, y)),
            ((x + 1, y), Spot::RightOf(x, y)),
            ((x, up), Spot::Below(x, up)),
            ((x, y + 1), Spot::Below(x, y)),
        ];
        let is_way = |&((x, y), gap): &(Square, Spot)| x.max(y) < SIDE && self.is_open(gap);
        ways.into_iter().filter(is_way).map(|(to, _)| to)
    }

    fn has_path(&self, seat: usize) -> bool {
        let mut seen = [[false; SIDE]; SIDE];
        let mut waiting = vec![self.pawns[seat]];
        while let Some((x, y)) = waiting.pop() {
            if !std::mem::replace(&mut seen[y][x], true) {
                waiting.extend(self.neighbours((x, y)));
            }
        }
        seen[GOALS[seat]].contains(&true)
    }

    fn allows_wall(&self, at: Square, is_flat: bool) -> bool {
        let mut after = self.clone();
        after.play(Move::Wall(at, is_flat));
        self.walls_left(self.turn) > 0
            && self.walls.iter().all(|it| it.0 != at)
            && gaps(at, is_flat).into_iter().all(|it| self.is_open(it))
            && (0..2).all(|seat| after.has_path(seat))
    }
}

impl Game for Quoridor {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let steps = self.neighbours(self.pawns[self.turn.index()]);
        let corners = (0..SIDE - 1).flat_map(|y| (0..SIDE - 1).map(move |x| (x, y)));
        let walls = corners.flat_map(|at| [(at, true), (at, false)]);
        let walls = walls.filter(|&(at, is_flat)| self.allows_wall(at, is_flat));
        let steps = steps.filter(|to| !self.pawns.contains(to)).map(Move::Step);
        steps.chain(walls.map(|(at, is_flat)| Move::Wall(at, is_flat)))
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = self.clone();
        match mv {
            Move::Step(to) => self.pawns[self.turn.index()] = to,
            Move::Wall(at, is_flat) => self.walls.push((at, is_flat, self.turn)),
        }
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let last = self.turn.other();
        (self.pawns[last.index()].1 == GOALS[last.index()]).then_some(last)
    }
}

impl Notation for Quoridor {
    fn move_text(&self, mv: &Move) -> String {
        match *mv {
            Move::Step((x, y)) => Grid::cell_name(x, y),
            Move::Wall((x, y), is_flat) => Grid::cell_name(x, y) + if is_flat { "h" } else { "v" },
        }
    }

    fn diagram(&self, _: Option<&Move>) -> Diagram {
        let mut board = Layout::grid(SIDE, SIDE).with_style(BoardStyle::Walls);
        for player in [Player::First, Player::Second] {
            board.stone(self.pawns[player.index()], player);
            board.hand(player, '=', self.walls_left(player));
        }
        for &(at, is_flat, owner) in &self.walls {
            for gap in gaps(at, is_flat) {
                board.wall(gap, Some(owner.index()));
            }
        }
        board.into()
    }

    fn clicks(&self, mv: &Move) -> Vec<Square> {
        match *mv {
            Move::Step(to) => vec![self.pawns[self.turn.index()], to],
            Move::Wall(at, is_flat) => gaps(at, is_flat).map(Into::into).into(),
        }
    }
}
