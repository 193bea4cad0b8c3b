//! Pig: a die, any number of players, and play that repeats.

use game_core::general::{GeneralGame, GeneralNotation, Turn, ordinal, play_moves};
use game_core::{BoardStyle, Diagram, Key, Mark, ParseError, PositionError};

use crate::bits::below;
use crate::text::{leading_number, mark, missing, numbers, seat, unexpected};

const MAX_PLAYERS: usize = 4;
/// The highest goal for which a score, including the last roll, fits a byte.
const MAX_GOAL: u8 = 250;

/// A race to a goal of points. On your turn you roll a die as often as you dare, and then hold to
/// bank its total. A 1 loses that total, and ends the turn.
///
/// As text, a move is `roll` or `hold`, and a die its number. A position is `12 30 | 7 | first`:
/// the scores, the turn's total and the player. The prefix `to 20:` sets the goal, and the suffix
/// `rolls` means that the player has chosen to roll and chance is to move.
///
/// ```
/// use sample_games::game_core::general::GeneralGame;
/// use sample_games::{Pig, PigMove};
///
/// let mut game = Pig::new(3, 100)?;
/// for mv in [PigMove::Roll, PigMove::Die(5), PigMove::Hold] {
///     game.try_play(mv)?;
/// }
/// assert_eq!(game.scores(), [5, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pig {
    /// A byte for each player, from the lowest.
    scores: u32,
    turn_total: u8,
    goal: u8,
    players: u8,
    mover: u8,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Choosing,
    Rolling,
    /// The mover has won.
    Over,
}

/// A move or an outcome in [`Pig`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PigMove {
    /// Throws the die.
    Roll,
    /// Banks the turn's total. With enough to win, it is the only move.
    Hold,
    /// How the die falls, from 1 to 6.
    Die(u8),
}

impl Pig {
    /// The start of a game for `players`, to `goal` points.
    ///
    /// # Errors
    /// Unless there are 2 to 4 players, and the goal is from 1 to 250.
    pub fn new(players: usize, goal: u8) -> Result<Self, PositionError> {
        let fault = if !(2..=MAX_PLAYERS).contains(&players) {
            format!("Pig is for 2 to {MAX_PLAYERS} players, not {players}")
        } else if !(1..=MAX_GOAL).contains(&goal) {
            format!("Pig's goal is from 1 to {MAX_GOAL}, not {goal}")
        } else {
            return Ok(Self {
                players: players as u8,
                goal,
                ..Self::default()
            });
        };
        Err(PositionError::Impossible(fault))
    }

    /// Each player's banked points.
    pub fn scores(&self) -> Vec<u8> {
        self.scores.to_le_bytes()[..self.players.into()].to_vec()
    }

    /// The points that the mover would bank by holding.
    pub const fn turn_total(&self) -> u8 {
        self.turn_total
    }

    /// The points that win.
    pub const fn goal(&self) -> u8 {
        self.goal
    }

    #[inline]
    const fn has_enough(&self) -> bool {
        (self.scores >> (8 * self.mover)) as u8 + self.turn_total >= self.goal
    }

    #[inline]
    const fn next_player(&self) -> u8 {
        if self.mover + 1 == self.players {
            0
        } else {
            self.mover + 1
        }
    }

    /// The position with these scores, if a game can reach it.
    fn with(
        goal: u8,
        scores: &[u8],
        turn_total: u8,
        mover: usize,
        stage: Stage,
    ) -> Result<Self, PositionError> {
        let start = Self::new(scores.len(), goal)?;
        let impossible = |reason: &str| Err(PositionError::Impossible(reason.into()));
        let Some(&own) = scores.get(mover) else {
            return impossible("the player to move has no score");
        };
        let has_won = |player: usize| scores[player] >= goal;
        if (0..scores.len()).any(|player| player != mover && has_won(player)) {
            return impossible("play went on after the goal was reached");
        }
        let is_over = has_won(mover);
        let most = u32::from(goal) - 1 + if stage == Stage::Rolling { 0 } else { 6 };
        if u32::from(own) + u32::from(turn_total) > most || is_over && turn_total > 0 {
            return impossible("the die was rolled with enough points to win");
        }
        Ok(Self {
            scores: scores
                .iter()
                .rev()
                .fold(0, |all, &one| all << 8 | u32::from(one)),
            turn_total,
            mover: mover as u8,
            stage: if is_over { Stage::Over } else { stage },
            ..start
        })
    }

    fn from_diagram(text: &str) -> Result<Self, ParseError> {
        let parts = text.rsplit_once("turn's points;");
        let (board, goal) = parts.ok_or_else(|| missing(text, "the diagram's last line"))?;
        let goal = leading_number(text, goal)?;
        let mut scores = Vec::new();
        let mut turn = (0, 0);
        for (name, rest) in board.lines().filter_map(|line| line.split_once(':')) {
            if seat(text, name.trim())? != scores.len() {
                return Err(unexpected(text, name, ordinal(scores.len())));
            }
            let score = leading_number(text, rest)?;
            match rest.split_once('+') {
                Some((_, total)) => turn = (leading_number(text, total)?, scores.len()),
                None if score >= goal => turn = (0, scores.len()),
                None => {}
            }
            scores.push(score);
        }
        Ok(Self::with(goal, &scores, turn.0, turn.1, Stage::Choosing)?)
    }
}

/// Two players, to 100.
impl Default for Pig {
    fn default() -> Self {
        Self {
            scores: 0,
            turn_total: 0,
            goal: 100,
            players: 2,
            mover: 0,
            stage: Stage::Choosing,
        }
    }
}

impl GeneralGame for Pig {
    type Move = PigMove;

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.stage {
            Stage::Choosing => Turn::Player(self.mover.into()),
            Stage::Rolling => Turn::Chance,
            Stage::Over => Turn::Over,
        }
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = PigMove> {
        use PigMove::{Die, Hold, Roll};
        let moves: &[PigMove] = match self.stage {
            Stage::Rolling => &[Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)],
            _ if self.has_enough() => &[Hold],
            _ => &[Roll, Hold],
        };
        moves.iter().copied()
    }

    #[inline]
    fn play(&mut self, mv: PigMove) {
        match mv {
            PigMove::Roll => self.stage = Stage::Rolling,
            PigMove::Hold => {
                if self.has_enough() {
                    self.stage = Stage::Over;
                }
                self.scores += u32::from(self.turn_total) << (8 * self.mover);
                self.turn_total = 0;
                if self.stage != Stage::Over {
                    self.mover = self.next_player();
                }
            }
            PigMove::Die(face) => {
                // Branchless, since a die roll is unpredictable.
                let is_bust = face == 1;
                self.turn_total = (self.turn_total + face) * u8::from(!is_bust);
                self.mover =
                    std::hint::select_unpredictable(is_bust, self.next_player(), self.mover);
                self.stage = Stage::Choosing;
            }
        }
    }

    #[inline]
    fn payoff(&self, player: usize) -> f64 {
        f64::from(player == self.mover.into())
    }

    #[inline]
    fn key(&self) -> Option<Key> {
        let turn = self.mover << 2 | self.stage as u8;
        let rest = u32::from_le_bytes([self.turn_total, self.goal, self.players, turn]);
        Some(Key::exact(u64::from(rest) << 32 | u64::from(self.scores)))
    }

    #[inline]
    fn random_move(&self, bits: u64) -> Option<PigMove> {
        Some(match self.stage {
            Stage::Rolling => PigMove::Die(1 + below(6, bits) as u8),
            _ if bits >> 63 == 0 || self.has_enough() => PigMove::Hold,
            _ => PigMove::Roll,
        })
    }
}

impl GeneralNotation for Pig {
    fn move_text(&self, mv: &PigMove) -> String {
        match mv {
            PigMove::Roll => "roll".into(),
            PigMove::Hold => "hold".into(),
            PigMove::Die(face) => face.to_string(),
        }
    }

    fn diagram(&self, _last_move: Option<&PigMove>) -> Diagram {
        let mut diagram = Diagram::new()
            .with_style(BoardStyle::Race)
            .with_scores(self.scores().into_iter().map(i32::from));
        for (player, score) in self.scores().into_iter().enumerate() {
            diagram = diagram.piece(format_args!("{:>6}: {score:3}", ordinal(player)), player);
            let mark = mark(score >= self.goal, false);
            diagram = diagram
                .with_cell((self.goal.into(), player), self.goal, None, Mark::Plain)
                .with_cell((score.into(), player), score, Some(player), mark);
            if player == self.mover.into() && self.stage != Stage::Over {
                let reach = (score + self.turn_total).into();
                let gain = format!("+{}", self.turn_total);
                diagram = diagram.with_cell((reach, player), gain, Some(player), Mark::LastMove);
                diagram = diagram.text(format_args!(" + {} this turn", self.turn_total));
            }
            diagram = diagram.text('\n');
        }
        diagram.text(format_args!(
            "Type roll or hold. A 1 loses the turn's points; {} win.\n",
            self.goal
        ))
    }

    fn position_text(&self) -> Option<String> {
        let scores: Vec<_> = self.scores().iter().map(u8::to_string).collect();
        let rolls = if self.stage == Stage::Rolling {
            " rolls"
        } else {
            ""
        };
        let mover = ordinal(self.mover.into());
        Some(format!(
            "to {}: {} | {} | {mover}{rolls}",
            self.goal,
            scores.join(" "),
            self.turn_total
        ))
    }

    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        if text.contains("first:") {
            return Self::from_diagram(text);
        }
        let form = || ParseError::expected("a position such as to 100: 12 30 | 7 | first", text);
        let [head, turn_total, turn] = match text.split('|').collect::<Vec<_>>()[..] {
            [_] => return play_moves(self, text),
            [head, turn_total, turn] => [head, turn_total, turn.trim()],
            _ => return Err(form()),
        };
        let one = |part| match numbers(text, part)?[..] {
            [number] => Ok(number),
            _ => Err(form()),
        };
        let (goal, scores) = match head.split_once(':') {
            Some((goal, scores)) => (
                one(goal.trim().strip_prefix("to").ok_or_else(form)?)?,
                scores,
            ),
            None => (self.goal, head),
        };
        let (mover, stage) = match turn.strip_suffix("rolls") {
            Some(mover) => (mover.trim(), Stage::Rolling),
            None => (turn, Stage::Choosing),
        };
        let scores = numbers(text, scores)?;
        let turn_total = one(turn_total)?;
        let mover = seat(text, mover)?;
        Ok(Self::with(goal, &scores, turn_total, mover, stage)?)
    }

    fn move_note(&self, mv: &PigMove) -> Option<String> {
        match (mv, self.turn_total) {
            (PigMove::Hold, total) => Some(format!("banks {total}")),
            (PigMove::Die(1), 0) => Some("ends the turn".into()),
            (PigMove::Die(1), total) => Some(format!("loses the turn's {total} points")),
            _ => None,
        }
    }

    fn rules_text(&self) -> Option<String> {
        let goal = self.goal;
        Some(format!(
            "On your turn, roll the die as often as you dare, and then hold to bank its total. \
             A 1 loses that total and ends your turn. The first to bank {goal} points wins."
        ))
    }
}
