//! Dots and Boxes: a scored game whose future play does not depend on who owns the finished boxes.

use std::cmp::Ordering;

use game_core::{
    BoardStyle, Candidate, Cells, Diagram, Dialect, Game, Grid, Key, MarginBounds, Mark, Notation,
    ParseError, Player, Scored, play_moves,
};

use crate::bits::{ones, owner_at, state_at};
use crate::text::{captioned_turn, impossible, turn_caption};

/// Dots and Boxes on `W` by `H` boxes, with up to 64 lines: 5×5 has 60.
///
/// A move draws a line between two dots. Whoever draws a box's fourth side takes it and moves
/// again, and the most boxes win. In code a move is a line's number: first the horizontal lines,
/// row by row, and then the vertical ones. In text it is its two dots, as in `a1b1`.
///
/// ```
/// use sample_games::DotsAndBoxes;
/// use sample_games::game_core::{Scored, play_moves};
///
/// let game = play_moves(&DotsAndBoxes::<2, 2>::new(), "a1b1 a1a2 b1b2 a2b2")?;
/// assert_eq!(game.margin(), -1);
/// # Ok::<(), sample_games::game_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DotsAndBoxes<const W: usize, const H: usize> {
    /// The lines that are yet to be drawn.
    open: u64,
    /// Each player's boxes, with a bit for each.
    boxes: [u32; 2],
    turn: Player,
}

impl<const W: usize, const H: usize> DotsAndBoxes<W, H> {
    const FLAT_LINES: usize = W * (H + 1);
    const LINES: usize = Self::FLAT_LINES + (W + 1) * H;

    /// For each line, the box on either side of it, as its bit and its four lines. Beyond the edge
    /// of the board, both are 0.
    const BESIDE: [[(u32, u64); 2]; 64] = {
        assert!(W * H > 0 && Self::LINES <= 64, "a board has 4 to 64 lines");
        let mut beside = [[(0, 0); 2]; 64];
        let mut cell = 0;
        while cell < W * H {
            let left = Self::FLAT_LINES + cell + cell / W;
            let the_box = (1 << cell, 1 << cell | 1 << (cell + W) | 0b11 << left);
            beside[cell][0] = the_box;
            beside[cell + W][1] = the_box;
            beside[left][0] = the_box;
            beside[left + 1][1] = the_box;
            cell += 1;
        }
        beside
    };

    /// The empty board.
    pub const fn new() -> Self {
        Self {
            open: !0 >> (64 - Self::LINES),
            boxes: [0; 2],
            turn: Player::First,
        }
    }

    /// The owner of a box; `None` if it is untaken or off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        (x < W && y < H).then(|| owner_at(self.boxes.map(u64::from), W * y + x))?
    }

    /// How many boxes `player` has taken.
    pub fn boxes(&self, player: Player) -> u32 {
        self.boxes[player.index()].count_ones()
    }

    /// How many sides each box beside an open line lacks; 0 beyond the edge.
    #[inline]
    fn sides_lacking(&self, line: u8) -> [u32; 2] {
        let beside = &Self::BESIDE;
        beside[usize::from(line)].map(|(_, sides)| (sides & self.open).count_ones())
    }

    fn is_open(&self, line: usize) -> bool {
        self.open >> line & 1 == 1
    }

    /// Where a line is among the [`Cells`].
    fn cell_of(line: usize) -> (usize, usize) {
        match line.checked_sub(Self::FLAT_LINES) {
            None => (2 * (line % W) + 1, 2 * (line / W)),
            Some(upright) => (2 * (upright % (W + 1)), 2 * (upright / (W + 1)) + 1),
        }
    }
}

impl<const W: usize, const H: usize> Default for DotsAndBoxes<W, H> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize, const H: usize> Game for DotsAndBoxes<W, H> {
    type Move = u8;
    type Undo = Self;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        ones(self.open)
    }

    #[inline]
    fn play(&mut self, line: u8) -> Self {
        let before = *self;
        self.open ^= 1 << line;
        let beside = &Self::BESIDE;
        for (bit, sides) in beside[usize::from(line)] {
            if sides & self.open == 0 {
                self.boxes[self.turn.index()] |= bit;
            }
        }
        if self.boxes == before.boxes {
            self.turn = self.turn.other();
        }
        before
    }

    #[inline]
    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    #[inline]
    fn winner(&self) -> Option<Player> {
        match (self.open == 0).then(|| self.margin().cmp(&0))? {
            Ordering::Greater => Some(Player::First),
            Ordering::Less => Some(Player::Second),
            Ordering::Equal => None,
        }
    }

    /// The lines tell how many boxes are taken, so one player's count is enough.
    #[inline]
    fn key(&self) -> Option<Key> {
        let rest = self.boxes(Player::First) << 1 | self.turn.index() as u32;
        let bits = u128::from(rest) << Self::LINES | u128::from(self.open);
        Some(if Self::LINES + 6 <= 64 {
            Key::exact(bits as u64)
        } else {
            Key::exact_wide(bits)
        })
    }

    #[inline]
    fn move_index(&self, &line: &u8) -> Option<usize> {
        Some(line.into())
    }
}

impl<const W: usize, const H: usize> Scored for DotsAndBoxes<W, H> {
    #[inline]
    fn margin(&self) -> i32 {
        self.boxes(Player::First) as i32 - self.boxes(Player::Second) as i32
    }

    #[inline]
    fn margin_bounds(&self) -> MarginBounds {
        let left = (W * H) as i32 - (self.boxes[0] | self.boxes[1]).count_ones() as i32;
        MarginBounds::new(self.margin() - left, self.margin() + left)
    }

    /// Just the open lines: both players have the same moves, so the turn does not matter.
    #[inline]
    fn gain_key(&self) -> Option<Key> {
        Some(Key::exact(self.open))
    }

    /// Captures first, and last the lines that offer a box.
    ///
    /// A capture that offers no further box changes nothing but the score, so it is always best.
    /// Only a capture that offers another box may be worth declining.
    #[inline]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<u8>> {
        let priority = |line| {
            let lacking = self.sides_lacking(line);
            2 * i32::from(lacking.contains(&1)) - i32::from(lacking.contains(&2))
        };
        let free_capture = self.moves().find(|&line| priority(line) == 2);
        ones(free_capture.map_or(self.open, |line| 1 << line))
            .map(move |line| Candidate::new(line).with_priority(priority(line)))
    }
}

/// The board as it is drawn: a dot is 0, a line 3 once it is drawn, and a box 1 or 2 once the
/// first or the second player has taken it.
impl<const W: usize, const H: usize> Cells for DotsAndBoxes<W, H> {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (2 * W + 1, 2 * H + 1)
    }

    #[inline]
    fn states(&self) -> u8 {
        4
    }

    #[inline]
    fn cell(&self, x: usize, y: usize) -> u8 {
        let line = |line| 3 * u8::from(!self.is_open(line));
        match (x % 2, y % 2) {
            (0, 0) => 0,
            (1, 0) => line(W * (y / 2) + x / 2),
            (0, 1) => line(Self::FLAT_LINES + (W + 1) * (y / 2) + x / 2),
            _ => state_at(self.boxes.map(u64::from), W * (y / 2) + x / 2),
        }
    }

    /// Colours swapped.
    fn mirror_images(&self) -> impl Iterator<Item = Self> {
        let [first, second] = self.boxes;
        std::iter::once(Self {
            boxes: [second, first],
            turn: self.turn.other(),
            ..*self
        })
    }
}

impl<const W: usize, const H: usize> Notation for DotsAndBoxes<W, H> {
    fn move_text(&self, &line: &u8) -> String {
        let (x, y) = Self::cell_of(line.into());
        Grid::cell_name(x / 2, y / 2) + &Grid::cell_name(x.div_ceil(2), y.div_ceil(2))
    }

    fn diagram(&self, _: Option<&u8>) -> Diagram {
        let mut diagram = Diagram::new();
        for letter in ('a'..).take(W + 1) {
            diagram = diagram.text(format_args!("   {letter}"));
        }
        for y in 0..=H {
            diagram = diagram.text(format_args!("\n{:2} +", y + 1));
            for x in 0..W {
                diagram = diagram.text(if self.is_open(W * y + x) {
                    "   +"
                } else {
                    "---+"
                });
            }
            diagram = diagram.text("\n   ");
            for x in (0..=W).filter(|_| y < H) {
                let is_open = self.is_open(Self::FLAT_LINES + (W + 1) * y + x);
                diagram = diagram.text(if is_open { ' ' } else { '|' });
                diagram = match self.get(x, y) {
                    Some(player) => diagram.piece([" X ", " O "][player.index()], player),
                    None => diagram.text("   "),
                };
            }
        }
        let [first, second] = [Player::First, Player::Second].map(|player| self.boxes(player));
        for (x, y) in (0..=2 * H).flat_map(|y| (0..=2 * W).map(move |x| (x, y))) {
            let state = usize::from(self.cell(x, y));
            let seat = matches!(state, 1 | 2).then(|| state - 1);
            diagram = diagram.with_cell((x, y), ["", "X", "O", "-"][state], seat, Mark::Plain);
        }
        diagram
            .with_style(BoardStyle::DotsAndLines)
            .with_scores([first, second].map(u32::cast_signed))
            .text(format_args!(
                "X {first}, O {second}. {}",
                turn_caption(self)
            ))
    }

    /// Reads a diagram or a list of moves.
    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        if !text.contains('+') {
            return play_moves(self, text);
        }
        let lines: Vec<_> = text
            .lines()
            .skip_while(|line| !line.contains('+'))
            .collect();
        let left = lines[0].find('+').unwrap_or_default();
        let at = |(x, y): (usize, usize)| lines.get(y)?.as_bytes().get(left + 2 * x).copied();
        let mut game = Self {
            turn: captioned_turn(text)?,
            ..Self::new()
        };
        for line in 0..Self::LINES {
            let is_drawn = matches!(at(Self::cell_of(line)), Some(b'-' | b'|'));
            game.open ^= u64::from(is_drawn) << line;
        }
        for &(bit, sides) in Self::BESIDE.as_flattened().iter().filter(|it| it.0 != 0) {
            let cell = bit.ilog2() as usize;
            let symbol = at((2 * (cell % W) + 1, 2 * (cell / W) + 1));
            match (symbol, sides & game.open == 0) {
                (Some(b'X'), true) => game.boxes[0] |= bit,
                (Some(b'O'), true) => game.boxes[1] |= bit,
                (None | Some(b' '), false) => {}
                _ => return Err(impossible("a box has an owner just if it has four sides")),
            }
        }
        let drawn = game.diagram(None).to_string();
        if drawn.split_whitespace().eq(text.split_whitespace()) {
            Ok(game)
        } else {
            Err(ParseError::expected(
                "a whole diagram, as it is printed",
                text.trim(),
            ))
        }
    }

    fn clicks(&self, &line: &u8) -> Vec<(usize, usize)> {
        vec![Self::cell_of(line.into())]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Take turns to draw a line between two dots. Draw the fourth side of a box to take \
             it, and go again. The most boxes win."
                .into(),
        )
    }
}
