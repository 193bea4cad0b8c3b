//! Rolit: three players, no dice, and wins that can be shared.

use game_core::general::{GeneralGame, GeneralNotation, Turn, play_moves};
use game_core::{BoardStyle, Diagram, Grid, Layout, Mark, ParseError};

use crate::bits::{coordinates, ones};
use crate::text::{cell_name, impossible, unexpected};

const PLAYERS: usize = 3;
const SYMBOLS: [char; 4] = ['X', 'O', 'Z', '*'];
const CORNERS: u64 = 0x8100_0000_0000_0081;
const NOT_LEFT: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_RIGHT: u64 = 0x7F7F_7F7F_7F7F_7F7F;

/// Othello for three, on 8×8 cells. The fourth ball at the start is nobody's.
///
/// A new ball flips every line of other colours between it and one of yours. You must flip a ball
/// if you can, and otherwise may play next to any ball. On a full board the most balls win, and
/// players who tie share the win.
///
/// A move is a cell, as `8 * y + x`, and as text `d3`.
///
/// ```
/// use sample_games::Rolit;
/// use sample_games::game_core::general::{GeneralGame, Turn, play_moves};
///
/// let game = play_moves(&Rolit::new(), "f4 d3")?;
/// assert_eq!(game.turn(), Turn::Player(2));
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolit {
    /// Each player's balls, with a bit for each cell.
    balls: [u64; PLAYERS],
    occupied: u64,
    mover: usize,
}

impl Rolit {
    /// The start, with four balls in the centre.
    pub const fn new() -> Self {
        Self {
            balls: [1 << 27, 1 << 28, 1 << 36],
            occupied: 0b11 << 27 | 0b11 << 35,
            mover: 0,
        }
    }

    /// Whose ball is in a cell, with 3 for nobody's; `None` if it is empty, or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<usize> {
        let cell = (x < 8 && y < 8).then(|| 1 << (8 * y + x))?;
        let owner = self.balls.iter().position(|balls| balls & cell != 0);
        (self.occupied & cell != 0).then(|| owner.unwrap_or(PLAYERS))
    }

    /// How many balls each player has.
    pub fn counts(&self) -> [u32; PLAYERS] {
        self.balls.map(u64::count_ones)
    }

    /// The unbroken lines of other colours that begin next to `cells`, in one direction.
    #[inline(always)]
    fn lines_from(&self, cells: u64, direction: usize) -> u64 {
        let others = self.occupied & !self.balls[self.mover];
        (0..6).fold(0, |lines, _| step(cells | lines, direction) & others)
    }
}

/// Moves each of `cells` one step in one of the eight directions.
#[inline(always)]
const fn step(cells: u64, direction: usize) -> u64 {
    match direction {
        0 => cells << 8,
        1 => cells >> 8,
        2 => cells << 1 & NOT_LEFT,
        3 => cells << 9 & NOT_LEFT,
        4 => cells >> 7 & NOT_LEFT,
        5 => cells >> 1 & NOT_RIGHT,
        6 => cells >> 9 & NOT_RIGHT,
        _ => cells << 7 & NOT_RIGHT,
    }
}

/// The union of `cells` over the eight directions. Unlike a loop, this is sure to be unrolled.
#[inline(always)]
fn all_ways(cells: impl Fn(usize) -> u64) -> u64 {
    cells(0) | cells(1) | cells(2) | cells(3) | cells(4) | cells(5) | cells(6) | cells(7)
}

impl Default for Rolit {
    fn default() -> Self {
        Self::new()
    }
}

impl GeneralGame for Rolit {
    type Move = u8;

    #[inline]
    fn players(&self) -> usize {
        PLAYERS
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.occupied {
            u64::MAX => Turn::Over,
            _ => Turn::Player(self.mover),
        }
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        let own = self.balls[self.mover];
        let ends = all_ways(
            #[inline(always)]
            |way| step(self.lines_from(own, way), way),
        );
        ones(match ends & !self.occupied {
            0 => all_ways(|way| step(self.occupied, way)) & !self.occupied,
            captures => captures,
        })
    }

    #[inline]
    fn play(&mut self, cell: u8) {
        let placed = 1 << cell;
        let turned = all_ways(
            #[inline(always)]
            |way| {
                let line = self.lines_from(placed, way);
                line * u64::from(step(line, way) & self.balls[self.mover] != 0)
            },
        );
        self.balls = self.balls.map(|balls| balls & !turned);
        self.balls[self.mover] |= placed | turned;
        self.occupied |= placed;
        self.mover = (self.mover + 1) % PLAYERS;
    }

    #[inline]
    fn payoff(&self, player: usize) -> f64 {
        let counts = self.counts();
        let is_best = |count: &&u32| counts.iter().all(|other| other <= count);
        f64::from(is_best(&&counts[player])) / counts.iter().filter(is_best).count() as f64
    }

    /// The player's share of `5 + balls + 10 * corners`, since a corner can never be flipped.
    #[inline]
    fn heuristic(&self, player: usize) -> Option<f64> {
        let worth =
            |balls: u64| f64::from(5 + balls.count_ones() + 10 * (balls & CORNERS).count_ones());
        Some(worth(self.balls[player]) / self.balls.map(worth).iter().sum::<f64>())
    }
}

impl GeneralNotation for Rolit {
    fn move_text(&self, &cell: &u8) -> String {
        cell_name(cell, 8)
    }

    fn diagram(&self, last_move: Option<&u8>) -> Diagram {
        let mut board = Layout::grid(8, 8).with_style(BoardStyle::Flip);
        for (x, y) in (0..64).map(|cell| coordinates(cell, 8)) {
            match self.get(x, y) {
                Some(PLAYERS) => board.neutral((x, y), SYMBOLS[PLAYERS]),
                Some(owner) => board.piece((x, y), SYMBOLS[owner], owner),
                None => continue,
            };
        }
        if let Some(&cell) = last_move {
            board.mark(coordinates(cell, 8), Mark::LastMove);
        }
        let [first, second, third] = self.counts();
        Diagram::from(board)
            .with_scores(self.counts().map(u32::cast_signed))
            .text(format_args!(
                "First (X) {first}, second (O) {second}, third (Z) {third}.\n"
            ))
    }

    fn position_text(&self) -> Option<String> {
        let row = |y| {
            (0..8)
                .map(|x| self.get(x, y).map_or('.', |owner| SYMBOLS[owner]))
                .collect()
        };
        Some((0..8).map(row).collect::<Vec<String>>().join("/"))
    }

    /// Reads a drawn board or a list of moves. The number of balls says whose turn it is.
    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        if !text.contains(['.', '/']) {
            return play_moves(self, text);
        }
        let mut game = Self {
            balls: [0; PLAYERS],
            occupied: 0,
            mover: 0,
        };
        for (cell, symbol) in Grid::parse_symbols(text, 8, 8)?.into_iter().enumerate() {
            let is_symbol = |it: &char| symbol.eq_ignore_ascii_case(&it.to_string());
            match SYMBOLS.iter().position(is_symbol) {
                Some(PLAYERS) => {}
                Some(owner) => game.balls[owner] |= 1 << cell,
                None if symbol == "." => continue,
                None => return Err(unexpected(text, symbol, "X, O, Z, * or a dot")),
            }
            game.occupied |= 1 << cell;
        }
        let centre = Self::new().occupied;
        if game.occupied & centre != centre {
            return Err(impossible("the four centre cells are never empty"));
        }
        game.mover = (game.occupied & !centre).count_ones() as usize % PLAYERS;
        Ok(game)
    }

    fn clicks(&self, &cell: &u8) -> Vec<(usize, usize)> {
        vec![coordinates(cell, 8)]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Place a ball so that it encloses a line of other colours with one of yours, and \
             they turn to your colour. If you cannot, play next to any ball. On a full board \
             the most balls win. The fourth ball at the start is nobody's."
                .into(),
        )
    }
}
