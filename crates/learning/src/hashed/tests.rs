//! One game, written in many ways. Each must be read as the board that the game really has.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use game_core::{Game, Player};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::infer;
use crate::board::position::Source;
use crate::board::scanner::{Input, Scanner};
use crate::error::Unreadable;

const WIDTH: usize = 6;
const HEIGHT: usize = 5;
const CELLS: usize = WIDTH * HEIGHT;

/// The box lets `hash`, which takes only a sized hasher, write to any.
type Write = fn(&Kings, &mut Box<&mut dyn Hasher>);

/// Each side has four kings, which take each other. Whoever is down to two loses.
#[derive(Clone)]
struct Kings {
    squares: [[Option<u8>; 4]; 2],
    turn: Player,
    log: Vec<(u8, u8)>,
    write: Write,
}

impl Kings {
    fn new(write: Write) -> Self {
        Self {
            squares: [[0, 2, 3, 5].map(Some), [24, 26, 27, 29].map(Some)],
            turn: Player::First,
            log: Vec::new(),
            write,
        }
    }

    fn list(&self, player: Player) -> Vec<u8> {
        self.squares[player.index()]
            .iter()
            .flatten()
            .copied()
            .collect()
    }

    fn owner(&self, cell: usize) -> Option<Player> {
        let holds = |it: &Player| self.squares[it.index()].contains(&Some(cell as u8));
        PLAYERS.into_iter().find(holds)
    }

    fn owners(&self) -> [Option<Player>; CELLS] {
        std::array::from_fn(|cell| self.owner(cell))
    }

    fn bits(&self, player: Player, stride: usize) -> u64 {
        let squares = self.list(player).into_iter().map(usize::from);
        squares
            .map(|it| 1 << (it / WIDTH * stride + it % WIDTH))
            .sum()
    }
}

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

fn xy(square: u8) -> (u8, u8) {
    (square % WIDTH as u8, square / WIDTH as u8)
}

impl Hash for Kings {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.write)(self, &mut Box::new(hasher));
        self.turn.hash(hasher);
    }
}

impl Game for Kings {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        let pairs = self.list(self.turn).into_iter();
        let pairs = pairs.flat_map(|from| (0..CELLS as u8).map(move |to| (from, to)));
        pairs.filter(|&(from, to)| {
            let ((x, y), (to_x, to_y)) = (xy(from), xy(to));
            x.abs_diff(to_x).max(y.abs_diff(to_y)) == 1 && self.owner(to.into()) != Some(self.turn)
        })
    }

    fn play(&mut self, (from, to): (u8, u8)) -> Self {
        let before = self.clone();
        for square in self.squares.as_flattened_mut() {
            *square = square
                .filter(|&it| it != to)
                .map(|it| if it == from { to } else { it });
        }
        self.log.push((from, to));
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let count = self.squares[self.turn.index()].iter().flatten().count();
        (count <= 2).then(|| self.turn.other())
    }
}

fn input(write: Write) -> Result<Input, Unreadable> {
    input_of(Kings::new(write))
}

fn input_of(start: impl Game + Hash) -> Result<Input, Unreadable> {
    let schema = infer(&*Source::hash().position(start))?;
    Ok(Input::of_hash(schema))
}

/// In other games than the inference saw, each state of the grid stands for one owner. It may
/// depend on who is to move, and the board may be transposed.
#[track_caller]
fn assert_read(write: Write) {
    let input = input(write).unwrap();
    let size = (input.shape.width, input.shape.height);
    assert!(
        [(WIDTH, HEIGHT), (HEIGHT, WIDTH)].contains(&size),
        "{size:?}"
    );
    assert_eq!(input.shape.states, 3);
    let mut scanner = Scanner::new(&input, false);
    let mut rng = Pcg64Mcg::seed_from_u64(7);
    let mut meanings = BTreeMap::new();
    for _ in 0..5 {
        let mut game = Kings::new(write);
        while game.outcome().is_none() {
            Scanner::by_hash(&game, &mut scanner);
            for (cell, owner) in game.owners().into_iter().enumerate() {
                let at = if size.0 == WIDTH {
                    cell
                } else {
                    cell % WIDTH * HEIGHT + cell / WIDTH
                };
                let key = (game.turn.index(), scanner.cells()[at]);
                assert_eq!(*meanings.entry(key).or_insert(owner), owner);
            }
            let moves: Vec<_> = game.moves().collect();
            game.play(moves[rng.random_range(0..moves.len())]);
        }
    }
}

fn noise(game: &Kings) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.squares.hash(&mut hasher);
    hasher.finish()
}

#[test]
fn bitboards_are_read() {
    assert_read(|it, to| PLAYERS.map(|side| it.bits(side, 8)).hash(to));
    assert_read(|it, to| {
        (
            it.bits(it.turn, 6) as u32,
            it.bits(it.turn.other(), 6) as u32,
        )
            .hash(to)
    });
    assert_read(|it, to| {
        (
            noise(it),
            PLAYERS.map(|side| u128::from(it.bits(side, 11)) << 12),
        )
            .hash(to)
    });
    assert_read(|it, to| PLAYERS.map(|side| it.bits(side, 8).to_le_bytes()).hash(to));
}

#[test]
fn arrays_of_cells_are_read() {
    assert_read(|it, to| {
        it.owners()
            .map(|owner| owner.map_or(0, Player::sign))
            .hash(to)
    });
    assert_read(|it, to| {
        it.owners()
            .map(|owner| ['.', 'X', 'O'][owner.map_or(0, |it| 1 + it.index())])
            .hash(to)
    });
    assert_read(|it, to| {
        PLAYERS
            .map(|side| it.owners().map(|owner| owner == Some(side)))
            .hash(to)
    });
    assert_read(|it, to| (it.owners(), it.winner()).hash(to));
    assert_read(|it, to| (WIDTH, it.owners().as_chunks::<WIDTH>().0, &it.log).hash(to));
}

#[test]
fn the_order_of_the_fields_does_not_matter() {
    assert_read(|it, to| (it.turn, it.winner(), it.owners(), [it.turn; 200]).hash(to));
    assert_read(|it, to| (it.log.len(), "kings", it.owners()).hash(to));
    assert_read(|it, to| {
        let table: [u16; CELLS] = std::array::from_fn(|cell| (noise(it) >> cell) as u16 % 40);
        (table, it.owners()).hash(to);
    });
}

#[test]
fn a_large_table_that_follows_from_the_board_is_left_out() {
    assert_read(|it, to| {
        let holds = |cell| u8::from(it.owner(cell % CELLS).is_some());
        let pairs: [u8; 1_200] = std::array::from_fn(|at| holds(at) + holds(at / CELLS));
        (it.owners(), pairs).hash(to);
    });
}

#[test]
fn columns_that_fill_up_are_read() {
    #[derive(Clone, Default, Hash)]
    struct Columns([Vec<Player>; 4], usize);
    impl Game for Columns {
        type Move = usize;
        type Undo = usize;

        fn turn(&self) -> Player {
            PLAYERS[self.1 % 2]
        }
        fn moves(&self) -> impl Iterator<Item = usize> {
            (0..4).filter(|&x| self.0[x].len() < 5)
        }
        fn play(&mut self, x: usize) -> usize {
            self.0[x].push(PLAYERS[self.1 % 2]);
            self.1 += 1;
            x
        }
        fn unplay(&mut self, x: usize) {
            self.0[x].pop();
            self.1 -= 1;
        }
        fn winner(&self) -> Option<Player> {
            None
        }
    }
    let mut game = Columns::default();
    let mut scanner = Scanner::new(&input_of(game.clone()).unwrap(), false);
    for x in [1, 1, 1, 3, 1] {
        game.play(x);
        Scanner::by_hash(&game, &mut scanner);
    }
    let rows = [
        [0, 1, 0, 2],
        [0, 2, 0, 0],
        [0, 1, 0, 0],
        [0, 1, 0, 0],
        [0; 4],
    ];
    assert_eq!(&scanner.cells()[..20], rows.as_flattened());
}

#[test]
fn enums_with_several_payloads_are_read() {
    #[derive(Hash)]
    enum Cell {
        Empty,
        White { is_king: bool },
        Black(Player, u16),
    }
    assert_read(|it, to| {
        let cell = |owner| match owner {
            None => Cell::Empty,
            Some(Player::First) => Cell::White { is_king: true },
            Some(player) => Cell::Black(player, 9),
        };
        (it.log.last(), it.owners().map(cell)).hash(to);
    });
}

#[test]
fn squares_kept_as_numbers_are_read() {
    assert_read(|it, to| it.squares.hash(to));
    assert_read(|it, to| {
        it.squares
            .map(|side| side.map(|it| it.map_or(99, usize::from)))
            .hash(to)
    });
    assert_read(|it, to| PLAYERS.map(|side| it.list(side)).hash(to));
    assert_read(|it, to| {
        PLAYERS
            .map(|side| it.list(side).into_iter().map(xy).collect::<BTreeSet<_>>())
            .hash(to)
    });
    assert_read(|it, to| {
        let of = |side| {
            it.list(side)
                .into_iter()
                .map(move |square| (side, xy(square)))
        };
        PLAYERS
            .into_iter()
            .flat_map(of)
            .collect::<Vec<_>>()
            .hash(to);
    });
}

#[test]
fn what_cannot_be_read_is_named() {
    let error = |write| input(write).err();
    assert_eq!(error(|it, to| noise(it).hash(to)), Some(Unreadable::Opaque));
    assert_eq!(
        error(|it, to| format!("{:?}", it.squares).hash(to)),
        Some(Unreadable::Irregular)
    );
    assert_eq!(
        error(|it, to| (it.squares, vec![0_u8; 70_000]).hash(to)),
        Some(Unreadable::TooLarge)
    );
}

#[test]
fn a_list_that_outgrows_its_room_is_not_misread() {
    let input = input(|it, to| (&it.log, it.squares).hash(to)).unwrap();
    let mut scanner = Scanner::new(&input, false);
    for (len, is_readable) in [(1, true), (30_000, false), (1, true)] {
        let game = Kings {
            log: vec![(0, 0); len],
            ..Kings::new(|it, to| (&it.log, it.squares).hash(to))
        };
        Scanner::by_hash(&game, &mut scanner);
        assert_eq!(scanner.is_readable, is_readable);
    }
}
