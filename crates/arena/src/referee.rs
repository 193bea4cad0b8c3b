//! Plays the games of one round, and holds the contestants to the rules.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::Limits;
use solvers::general::{GeneralGame, SearchError, Turn, checked_turn, random_move};

use crate::clock::{Clock, Usage, total};
use crate::contestant::ContestantOf;
use crate::kind::Kind;
use crate::openings::fingerprint;
use crate::rounds::Terms;

/// Games with the same opening and the same dice, in which the contestants change seats.
#[derive(Debug, Default)]
pub struct Round {
    /// The first moves, each as its index among the legal ones.
    pub opening: Vec<usize>,
    /// How many of the players' moves after those are random.
    pub random_plies: u32,
    /// The seed of those moves, and of chance's outcomes.
    pub dice: u64,
    /// For each game, the first contestant's seat, and a seed for each seat's strategy.
    pub games: Vec<(Option<usize>, Vec<u64>)>,
}

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules.
    Rules,
    /// The loser chose an illegal move, or none. The text says which.
    Forfeit(String),
    /// It reached [`max_plies`](crate::MatchOf::max_plies), and counts as endless play: a draw.
    PlyLimit,
    /// The loser overstepped the [`clock`](crate::MatchOf::clock). The late move is not recorded.
    OutOfTime,
}

/// How one game went.
#[derive(Debug)]
pub struct Conduct {
    /// The first contestant's seat. `None` if the second played a game for one.
    pub seat: Option<usize>,
    /// For each seat.
    pub payoffs: Vec<f64>,
    pub ending: Ending,
    /// The index of the contestant who forfeited or ran out of time, if one did.
    pub offender: usize,
    /// For each contestant.
    pub clocks: [Usage; 2],
    /// Tells games with different moves apart.
    pub fingerprint: u64,
    pub has_chance: bool,
}

impl Conduct {
    /// The payoffs of the seats that the contestant with this index had.
    pub fn payoffs_of(&self, side: usize) -> impl Iterator<Item = f64> {
        let seats = (0..self.payoffs.len()).filter(move |&seat| side_in(self.seat, seat) == side);
        seats.map(|seat| self.payoffs[seat])
    }
}

/// A finished game, or the error that ends the match.
pub type Played<R> = Result<(Conduct, R), SearchError>;

pub struct Referee<'a, G, K> {
    pub start: &'a G,
    pub contestants: [&'a ContestantOf<'a, G, K>; 2],
    /// Each contestant's limits for a move.
    pub limits: [Limits; 2],
    /// These are stopped once the match is.
    pub of_match: Limits,
    pub terms: &'a Terms,
}

impl<G, K: Kind<G>> Referee<'_, G, K> {
    /// Hands on each game, up to the first error. `None` if the match was stopped.
    pub fn play_round(
        &self,
        round: &Round,
        on_game: &mut dyn FnMut(Played<K::Record>),
    ) -> Option<()> {
        for (seat, seeds) in &round.games {
            let played = self.play_game(round, *seat, seeds).transpose()?;
            let has_failed = played.is_err();
            on_game(played);
            if has_failed {
                break;
            }
        }
        Some(())
    }

    /// Plays a game with the first contestant in `first_seat`, and the second in the others.
    fn play_game(
        &self,
        round: &Round,
        first_seat: Option<usize>,
        seeds: &[u64],
    ) -> Result<Option<(Conduct, K::Record)>, SearchError> {
        let mut game = K::view(self.start);
        let players = game.players();
        let side = |seat| side_in(first_seat, seat);
        let make = |seat| self.contestants[side(seat)].factory.make(seeds[seat]);
        let mut strategies: Vec<_> = (0..players).map(make).collect();
        let mut clocks = vec![Clock::new(self.terms.clock); players];
        let mut script = Script::new(round, players);
        let mut moves = Vec::new();
        let mut history = Vec::new();
        let mut mover = 0;

        let ending = loop {
            match checked_turn(&game)? {
                _ if game.players() != players => return Err(SearchError::PlayersChanged),
                Turn::Over => break Ending::Rules,
                _ if moves.len() >= self.terms.max_plies => break Ending::PlyLimit,
                Turn::Player(player) => mover = player,
                Turn::Chance => {}
            }
            let key = game.key();
            let mv = if let Some(mv) = script.next_move(&game, mover)? {
                game.play(mv.clone());
                mv
            } else {
                let search = |limits: &Limits| strategies[mover](&game, limits, &history);
                let in_time = clocks[mover].time(&self.limits[side(mover)], search);
                let mv = match in_time.transpose()? {
                    _ if self.of_match.is_stopped() => return Ok(None),
                    None => break Ending::OutOfTime,
                    Some(None) => break Ending::Forfeit("it gave no move".into()),
                    Some(Some(mv)) => mv,
                };
                if let Err(error) = game.try_play(mv.clone()) {
                    break Ending::Forfeit(error.to_string());
                }
                mv
            };
            moves.push(mv);
            history.extend(key);
        };

        let usage = |of| {
            let seats = (0..players).filter(|&seat| side(seat) == of);
            total(seats.map(|seat| clocks[seat].usage))
        };
        let payoff = |seat| match ending {
            Ending::Rules => game.payoff(seat),
            Ending::PlyLimit => game.endless_payoff(seat),
            _ if seat == mover => 0.0,
            _ => 1.0 / (players - 1) as f64,
        };
        let conduct = Conduct {
            seat: first_seat,
            payoffs: (0..players).map(payoff).collect(),
            ending,
            offender: side(mover),
            clocks: [0, 1].map(usage),
            fingerprint: fingerprint(format!("{moves:?}")),
            has_chance: script.has_rolled,
        };
        let record = K::record(&conduct, moves);
        Ok(Some((conduct, record)))
    }
}

/// The moves that no contestant chooses: a round's opening, and chance's outcomes.
struct Script<'a> {
    opening: std::slice::Iter<'a, usize>,
    random_plies: u32,
    rng: Pcg64Mcg,
    /// Each seat has dice of its own, which are rolled after its moves. So one that rolls more often
    /// than in another game of the round leaves the others' luck as it was.
    dice: Vec<Pcg64Mcg>,
    has_rolled: bool,
}

impl<'a> Script<'a> {
    fn new(round: &'a Round, players: usize) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(round.dice);
        Self {
            opening: round.opening.iter(),
            random_plies: round.random_plies,
            dice: (0..players).map(|_| Pcg64Mcg::from_rng(&mut rng)).collect(),
            rng,
            has_rolled: false,
        }
    }

    /// `None` if the move is a contestant's. `mover` has this turn, or had the last before chance's.
    fn next_move<V: GeneralGame>(
        &mut self,
        game: &V,
        mover: usize,
    ) -> Result<Option<V::Move>, SearchError> {
        if game.turn() == Turn::Chance {
            self.has_rolled = true;
            return random_move(game, self.dice[mover].next_u64());
        } else if let Some(&index) = self.opening.next() {
            return Ok(game.moves().nth(index));
        } else if self.random_plies == 0 {
            return Ok(None);
        }
        // The opening stops short of a move that would end the game.
        let drawn = random_move(game, self.rng.next_u64())?;
        let drawn = drawn.filter(|mv| game.after(mv.clone()).turn() != Turn::Over);
        self.random_plies = drawn.as_ref().map_or(0, |_| self.random_plies - 1);
        Ok(drawn)
    }
}

/// The index of the contestant in `seat`, where the first has `first_seat`.
fn side_in(first_seat: Option<usize>, seat: usize) -> usize {
    usize::from(first_seat != Some(seat))
}
