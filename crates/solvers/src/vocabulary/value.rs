//! What a position or a move is worth.

use std::cmp::Ordering;
use std::fmt;

use game_core::{Bounds, Guess, MarginBounds, Outcome, Player, Score};

/// What a position or a move is worth to the player to move: what is proven, and perhaps a guess.
///
/// It prints in words that name the player, since signs get misread. Values are ordered as their
/// player prefers them: proven wins, then guesses with the draw among them, then proven losses.
///
/// ```
/// # use solvers::Value;
/// # use solvers::game_core::{Bounds, Guess, Outcome, Player, Score};
/// let value = Value::new(Player::Second, Bounds::exact(Score::loss_in(4)));
/// assert_eq!(value.outcome(), Some(Outcome::Win(Player::First)));
/// assert_eq!(value.to_string(), "the first player wins in 4 plies");
///
/// let gloomy = Value::new(Player::Second, Bounds::UNKNOWN).with_guess(Guess::new(-2_500));
/// assert!(gloomy > value);
/// assert_eq!((gloomy.expected(), value.expected()), (Some(-0.25), Some(-1.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The player to move, whose view the other fields take.
    pub player: Player,
    /// What is proven.
    pub bounds: Bounds,
    /// An opinion, where the outcome is not proven and the strategy has one.
    pub guess: Option<Guess>,
    /// What is proven of the final margin, from a strategy that plays for points.
    pub margin: Option<MarginBounds>,
}

impl Value {
    /// A value without a guess.
    pub const fn new(player: Player, bounds: Bounds) -> Self {
        Self {
            player,
            bounds,
            guess: None,
            margin: None,
        }
    }

    /// What `player`'s final `margin` proves. It says nothing of how long the game takes.
    pub fn of_margin(player: Player, margin: MarginBounds) -> Self {
        let least_score = |least: i32| match least {
            1.. => Score::SLOWEST_WIN,
            0 => Score::DRAW,
            _ => Bounds::UNKNOWN.lower(),
        };
        let bounds = Bounds::new(least_score(margin.lower()), -least_score(-margin.upper()));
        Self {
            margin: Some(margin),
            ..Self::new(player, bounds)
        }
    }

    /// Adds a guess, unless the outcome is proven.
    #[must_use]
    pub fn with_guess(self, guess: Guess) -> Self {
        Self {
            guess: (!self.is_proven()).then_some(guess),
            ..self
        }
    }

    /// How perfect play ends, if that is proven.
    pub fn outcome(&self) -> Option<Outcome> {
        self.bounds.outcome(self.player)
    }

    /// Whether the outcome is proven. Its distance may not be: see [`Self::score`].
    pub fn is_proven(&self) -> bool {
        self.outcome().is_some()
    }

    /// The outcome and its distance, if both are proven.
    pub fn score(&self) -> Option<Score> {
        self.bounds.score()
    }

    /// The result that the player can expect, from -1 to 1: the proven outcome, or else the guess,
    /// as far as the bounds allow it. `None` if there is neither.
    pub fn expected(&self) -> Option<f64> {
        match self.outcome() {
            Some(outcome) => Some(f64::from(outcome.value() * self.player.sign())),
            None => self.possible_guess().map(Guess::expected),
        }
    }

    /// The guess, or even if it favours a player who is proven not to win.
    fn possible_guess(&self) -> Option<Guess> {
        let guess = self.guess?;
        let is_refuted = if guess > Guess::EVEN {
            self.bounds.upper() <= Score::DRAW
        } else {
            self.bounds.lower() >= Score::DRAW
        };
        Some(if is_refuted { Guess::EVEN } else { guess })
    }

    /// What is proven counts first, with an open result as a draw. Then come the guess, and the
    /// lower bounds. The rest only keeps the order consistent with `==`.
    fn rank(&self) -> impl Ord {
        let (lower, upper) = (self.bounds.lower(), self.bounds.upper());
        let margin = self.margin.map(|it| (it.lower(), it.upper()));
        (
            Score::DRAW.max(lower).min(upper),
            margin.map_or(0, |(lower, upper)| lower.max(0).min(upper)),
            self.possible_guess().unwrap_or_default(),
            (lower, margin, upper),
            (self.guess, self.player.index()),
        )
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = self.bounds.lower();
        let upper = self.bounds.upper();
        match (self.outcome(), self.guess) {
            (Some(Outcome::Draw), _) => f.write_str("a draw"),
            (Some(outcome @ Outcome::Win(winner)), _) => {
                if let Some(margin) = self.margin {
                    let margin = if winner == self.player {
                        margin
                    } else {
                        -margin
                    };
                    return write!(f, "{outcome} by {margin}");
                }
                let slowest = if winner == self.player { lower } else { upper };
                let word = if lower == upper { "in" } else { "within" };
                match slowest.plies() {
                    None => write!(f, "{outcome}"),
                    Some(0) => write!(f, "the {winner} player has won"),
                    Some(1) => write!(f, "{outcome} in 1 ply"),
                    Some(plies) => write!(f, "{outcome} {word} {plies} plies"),
                }
            }
            (None, Some(guess)) => {
                let leader = if guess > Guess::EVEN {
                    self.player
                } else {
                    self.player.other()
                };
                match guess.expected().abs() {
                    // Four decimals show a single point, for heuristics on a small scale.
                    ..0.05 => {
                        let (lead, player) = (guess.expected(), self.player);
                        write!(f, "about even, at {lead:+.4} for the {player} player")
                    }
                    lead @ ..0.25 => {
                        write!(f, "the {leader} player seems a little ahead, by {lead:.2}")
                    }
                    lead => write!(f, "the {leader} player seems well ahead, by {lead:.2}"),
                }
            }
            (None, None) if lower >= Score::DRAW => {
                write!(f, "unknown, but the {} player cannot lose", self.player)
            }
            (None, None) if upper <= Score::DRAW => {
                write!(f, "unknown, but the {} player cannot win", self.player)
            }
            (None, None) => f.write_str("unknown"),
        }
    }
}
