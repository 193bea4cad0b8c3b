//! Plays the games of one round with the same dice, and holds the contestants to the rules.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::Limits;
use solvers::general::{GeneralGame, SearchError, Turn, checked_turn, random_move};

use super::contestant::Contestant;
use super::record::{GameRecord, side_in};
use crate::clock::{Clock, total};
use crate::openings::fingerprint;
use crate::record::Ending;
use crate::rounds::Terms;

/// The seed of a round, which decides its opening, its dice and its strategies' seeds.
pub type Round = u64;

/// `None` if the match was stopped.
type Played<T> = Result<Option<T>, SearchError>;

pub struct Referee<'a, G> {
    pub start: &'a G,
    pub contestants: [&'a Contestant<'a, G>; 2],
    /// Each contestant's limits for a move.
    pub limits: [Limits; 2],
    /// These are stopped once the match is.
    pub of_match: Limits,
    pub terms: &'a Terms,
    /// The players' moves that are random.
    pub opening_plies: u32,
}

/// The games of a round: the first contestant's seat in each.
pub fn rotation(players: usize) -> Vec<Option<usize>> {
    match players {
        1 => vec![Some(0), None],
        _ => (0..players).map(Some).collect(),
    }
}

impl<G: GeneralGame> Referee<'_, G> {
    /// Hands on each game, or the error that ends the round. `None` if the match was stopped.
    pub fn play_round(
        &self,
        round: Round,
        on_game: &mut dyn FnMut(Result<GameRecord<G::Move>, SearchError>),
    ) -> Option<()> {
        let mut seeds = Pcg64Mcg::seed_from_u64(round);
        let dice = seeds.next_u64();
        for seat in rotation(self.start.players()) {
            let played = self.play_game(seat, dice, &mut seeds).transpose()?;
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
        first_seat: Option<usize>,
        dice: u64,
        seeds: &mut Pcg64Mcg,
    ) -> Played<GameRecord<G::Move>> {
        let players = self.start.players();
        let side = |seat| side_in(first_seat, seat);
        let make = |seat| self.contestants[side(seat)].factory.make(seeds.next_u64());
        let mut strategies: Vec<_> = (0..players).map(make).collect();
        let mut clocks = vec![Clock::new(self.terms.clock); players];
        // Each seat has dice of its own, which are rolled after its moves. So one that rolls more
        // often than in another game of the round leaves the others' luck as it was.
        let mut source = Pcg64Mcg::seed_from_u64(dice);
        let mut streams: Vec<_> = (0..players)
            .map(|_| Pcg64Mcg::from_rng(&mut source))
            .collect();
        let mut random_plies = self.opening_plies;
        let mut game = self.start.clone();
        let mut moves = Vec::new();
        let mut mover = 0;
        let mut has_chance = false;

        let ending = loop {
            let turn = checked_turn(&game)?;
            if game.players() != players {
                return Err(SearchError::PlayersChanged);
            } else if turn == Turn::Over {
                break Ending::Rules;
            } else if moves.len() >= self.terms.max_plies {
                break Ending::PlyLimit;
            }
            let mut drawn = None;
            if let Turn::Player(player) = turn {
                mover = player;
                if random_plies > 0 {
                    // The opening stops short of a move that would end the game.
                    drawn = random_move(&game, source.next_u64())?;
                    drawn = drawn.filter(|mv| game.after(mv.clone()).turn() != Turn::Over);
                    random_plies = if drawn.is_some() { random_plies - 1 } else { 0 };
                }
            } else {
                has_chance = true;
                drawn = random_move(&game, streams[mover].next_u64())?;
            }
            if let Some(mv) = drawn {
                game.play(mv.clone());
                moves.push(mv);
                continue;
            }

            let search = |limits: &Limits| strategies[mover].search(&game, limits);
            let in_time = clocks[mover]
                .time(&self.limits[side(mover)], search)
                .transpose()?;
            if self.of_match.is_stopped() {
                return Ok(None);
            }
            let Some(report) = in_time else {
                break Ending::OutOfTime;
            };
            let Some(mv) = report.best_move else {
                break Ending::Forfeit("it gave no move".into());
            };
            match game.try_play(mv.clone()) {
                Ok(()) => moves.push(mv),
                Err(error) => break Ending::Forfeit(error.to_string()),
            }
        };

        let usage = |of| {
            total(
                (0..players)
                    .filter(|&seat| side(seat) == of)
                    .map(|seat| clocks[seat].usage),
            )
        };
        Ok(Some(GameRecord {
            seat: first_seat,
            payoffs: (0..players)
                .map(|seat| payoff(&game, &ending, mover, seat))
                .collect(),
            ending,
            last_mover: side(mover),
            clocks: [0, 1].map(usage),
            fingerprint: fingerprint(format!("{moves:?}")),
            has_chance,
            moves,
        }))
    }
}

/// The payoff of `seat` in a game that has this `ending`, on or after a turn of `mover`.
fn payoff<G: GeneralGame>(game: &G, ending: &Ending, mover: usize, seat: usize) -> f64 {
    match ending {
        Ending::Rules => game.payoff(seat),
        Ending::PlyLimit => game.endless_payoff(seat),
        _ if seat == mover => 0.0,
        _ => 1.0 / (game.players() - 1) as f64,
    }
}
