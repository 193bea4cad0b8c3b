//! Puts verdicts, hints and mistakes into words for the people at a game.

use game_core::general::{GeneralGame, GeneralNotation, Turn, ordinal};
use game_core::{MarginBounds, Outcome};
use game_play::{Ending, Stage, Verdict};
use solvers::general::{Payoffs, Points};

use super::review::Mistake;
use super::{Host, ply_limit};
use crate::wording::{Results, capitalised, chance, counted, worth};

/// How far above 0.5 a payoff must be for "a little ahead" and for "well ahead".
const SMALL_LEAD: f64 = 0.025;
const LARGE_LEAD: f64 = 0.125;

/// A proven win in a `Game`.
struct Win {
    winner: usize,
    /// The winner's final lead, if that is known.
    margin: Option<i32>,
    /// The most plies that it takes, if any are known.
    plies: Option<u32>,
    /// Whether it can take no fewer.
    is_exact: bool,
}

fn win(verdict: &Verdict) -> Option<Win> {
    let value = verdict.value()?;
    let winner = value.outcome().and_then(Outcome::winner)?;
    let slowest = if winner == value.player {
        value.bounds.lower()
    } else {
        value.bounds.upper()
    };
    Some(Win {
        winner: winner.index(),
        margin: value.margin.and_then(MarginBounds::margin).map(i32::abs),
        plies: slowest.plies(),
        is_exact: value.score().is_some(),
    })
}

impl Host {
    /// The seat of the only human, who is called "you".
    pub fn you(&self) -> Option<usize> {
        let mut humans = (0..self.game.players()).filter(|&seat| self.is_human(seat));
        humans.next().filter(|_| humans.next().is_none())
    }

    /// `you`, `the AI` or `the third player`.
    fn name(&self, seat: usize) -> String {
        match self.you() {
            Some(you) if you == seat => "you".into(),
            Some(_) if self.game.players() == 2 => "the AI".into(),
            _ => format!("the {} player", ordinal(seat)),
        }
    }

    /// How the game has ended, as in `the first player wins`.
    pub fn result(&self) -> String {
        let results = Results {
            payoffs: &self.game.payoffs().unwrap_or_default(),
            teams: self.game.teams(),
            loser: self.game.loser(),
            are_points: self.game.counts_points(),
        };
        let result = results.in_words();
        match self.game.stage() {
            Ok(Stage::Over(Ending::PlyLimit)) => {
                let plies = ply_limit(self.game.position());
                format!("{result}, at the limit of {plies} plies")
            }
            _ => result,
        }
    }

    /// Why the game has ended, as a sentence, where the board does not show that.
    pub fn cause_of_end(&self) -> Option<String> {
        let Turn::Player(seat) = self.game.position().turn() else {
            return None;
        };
        let (loser, name) = (ordinal(seat), self.setup.players[seat].name());
        Some(match self.game.stage().ok()? {
            Stage::Over(Ending::OutOfTime) => format!("The {loser} player ran out of time."),
            Stage::Over(Ending::Resigned) => format!("The {loser} player resigns."),
            Stage::Over(Ending::Forfeit(why)) => format!("{name} ({loser}) forfeits: {why}."),
            Stage::Over(Ending::Repetition) => "This position has occurred three times.".into(),
            _ => return None,
        })
    }

    /// "You win!" or "You lose.", if there is just one human and either is true.
    pub fn your_result(&self) -> Option<&'static str> {
        let (you, payoffs) = (self.you()?, self.game.payoffs()?);
        let team = self.game.teams().leader(you);
        if self.game.winner() == Some(team) {
            return Some("You win!");
        }
        let own = payoffs[you];
        let has_nothing = own <= 0.0 && !self.game.counts_points();
        let is_beaten = self
            .game
            .loser()
            .map_or(payoffs.iter().any(|&other| other > own), |loser| {
                loser == team
            });
        (has_nothing || is_beaten).then_some("You lose.")
    }

    /// A search may not have met the points that the game has.
    fn are_points(&self, payoffs: &Payoffs) -> bool {
        payoffs.are_points() || self.game.counts_points()
    }

    /// The `verdict` of the AI that has just moved, as a sentence about the position now.
    pub(super) fn outlook(&self, verdict: &Verdict) -> Option<String> {
        let Ok(Stage::Move(mover)) = self.game.stage() else {
            return None;
        };
        let sentence = match (verdict, win(verdict), self.you()) {
            // The verdict counts the rewards of the AI's own move, and no earlier ones.
            (Verdict::Payoffs(payoffs), _, you) if self.are_points(payoffs) => {
                let seat = you.unwrap_or(mover);
                let (before, mv) = self.game.history().next_back()?;
                let last = self.game.teams().share(seat, |it| before.reward(mv, it));
                let total = self.game.points()[seat] - last + payoffs.get(seat)?;
                format!(
                    "{} can expect {} in all",
                    self.name(seat),
                    worth(total, payoffs.is_exact(), true)
                )
            }
            (Verdict::Payoffs(payoffs), _, None) => payoffs.to_string(),
            (Verdict::Payoffs(payoffs), _, Some(you)) => {
                format!(
                    "your chance is {}",
                    chance(*payoffs.get(you)?, payoffs.is_exact())
                )
            }
            // The verdict counts the AI's own move, which has been played since.
            (_, Some(win), _) => format!(
                "{} can win{}",
                self.name(win.winner),
                self.extent(&win, 1, mover)
            ),
            _ if verdict.is_proven() => "with best play it is a draw".into(),
            _ => {
                let lead = verdict.payoff(0)? - 0.5;
                let leader = usize::from(lead < 0.0);
                let seems = if self.you() == Some(leader) {
                    "seem"
                } else {
                    "seems"
                };
                match lead.abs() {
                    ..SMALL_LEAD => "it looks about even".into(),
                    ..LARGE_LEAD => format!("{} {seems} a little ahead", self.name(leader)),
                    _ => format!("{} {seems} well ahead", self.name(leader)),
                }
            }
        };
        Some(format!("{}.", capitalised(&sentence)))
    }

    /// What a move of `mover`'s leads to, as in `wins in 3 moves`.
    pub fn result_of_move(&self, verdict: &Verdict, mover: usize) -> String {
        match (verdict, win(verdict), verdict.payoff(mover)) {
            (_, Some(win), _) => {
                let verb = if win.winner == mover { "wins" } else { "loses" };
                format!("{verb}{}", self.extent(&win, 0, mover))
            }
            (_, _, None) => "unknown".into(),
            (Verdict::Payoffs(payoffs), _, Some(payoff)) => {
                worth(payoff, payoffs.is_exact(), self.are_points(payoffs))
            }
            _ if verdict.is_proven() => "draw".into(),
            (_, _, Some(payoff)) => format!("unproven, {}", chance(payoff, false)),
        }
    }

    /// The same in a few characters, as in `W3`.
    pub fn label_of_move(&self, verdict: &Verdict, mover: usize) -> String {
        match (verdict, win(verdict), verdict.payoff(mover)) {
            (_, Some(win), _) => {
                let [letter, sign] = if win.winner == mover {
                    ['W', '+']
                } else {
                    ['L', '−']
                };
                match (win.margin, self.moves_to(&win, 0, mover)) {
                    (Some(margin), _) => format!("{sign}{margin}"),
                    (_, Some(moves)) => format!("{letter}{moves}"),
                    _ => letter.into(),
                }
            }
            (Verdict::Value(value), ..) if value.is_proven() => "=".into(),
            (Verdict::Payoffs(payoffs), _, Some(points)) if self.are_points(payoffs) => {
                format!("{:.1$}", Points(points), usize::from(points.abs() < 100.0))
            }
            (_, _, Some(payoff)) => format!("{:.0}%", 100.0 * payoff),
            _ => "?".into(),
        }
    }

    /// How many moves the winner still needs, `played` plies later and with `mover` to move. If
    /// turns do not alternate that is unknown, so it counts both players' moves.
    fn moves_to(&self, win: &Win, played: u32, mover: usize) -> Option<u32> {
        let plies = win.plies?.saturating_sub(played);
        let own = u32::midpoint(plies, (win.winner == mover).into());
        Some(if self.survey.alternates { own } else { plies }).filter(|&moves| moves > 0)
    }

    /// By how much or how soon, as in ` in 2 moves`; nothing if that is unknown.
    fn extent(&self, win: &Win, played: u32, mover: usize) -> String {
        let word = if win.is_exact { "in" } else { "within" };
        match (win.margin, self.moves_to(win, played, mover)) {
            (Some(margin), _) => format!(" by {margin}"),
            (_, Some(moves @ 2..)) if !self.survey.alternates => {
                format!(" {word} {moves} moves of both players")
            }
            (_, Some(moves)) => format!(" {word} {}", counted(moves, "move")),
            _ => String::new(),
        }
    }

    /// Who made the move at `ply`, and that move, as in `you` and `your c3`.
    fn mover_and_move(&self, ply: usize) -> (String, String) {
        let (game, mv) = self
            .game
            .history()
            .nth(ply)
            .expect("the game has that move");
        let text = game.move_text(mv);
        match game.turn() {
            Turn::Player(seat) if self.you() != Some(seat) => {
                (self.name(seat), format!("{}'s {text}", self.name(seat)))
            }
            _ => ("you".into(), format!("your {text}")),
        }
    }

    /// [`Review::lost_by`](super::Review::lost_by), as a sentence.
    pub fn describe_loss(&self, ply: usize) -> String {
        let (name, played) = self.mover_and_move(ply);
        format!(
            "Move {}: after {played} the game is proven lost for {name}. It is not known whether \
             that move or an earlier one lost it.",
            self.game.move_number(ply)
        )
    }

    /// A mistake of this game's review, as a sentence.
    pub fn describe_mistake(&self, mistake: &Mistake) -> String {
        let (_, played) = self.mover_and_move(mistake.ply);
        let played = format!("Move {}: {played}", self.game.move_number(mistake.ply));
        let better = mistake.better.as_deref().unwrap_or("another move");
        if mistake.is_proven && self.game.position().is_two_player() {
            let result = if mistake.before > 0.5 { "win" } else { "draw" };
            return format!("{played} threw away a {result}; {better} kept it.");
        }
        let are_points = self.game.counts_points();
        let [before, after] =
            [mistake.before, mistake.after].map(|it| worth(it, mistake.is_proven, are_points));
        let what = if are_points {
            "an expected"
        } else {
            "a chance of"
        };
        let was = if mistake.is_proven { "was" } else { "seems" };
        format!("{played} cut {what} {before} to {after}; {better} {was} better.")
    }
}
