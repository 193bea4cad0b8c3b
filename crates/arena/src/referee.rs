//! Plays the games of one round, and holds the contestants to the rules.

use std::time::Duration;

use game_core::general::GeneralGame;
use game_play::{GameOf, Stage};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::Limits;
use solvers::general::{SearchError, random_move};

use crate::contestant::ContestantOf;
use crate::general::GameRecord;
use crate::kind::MatchKind;
use crate::rounds::Terms;
use crate::schedule::Round;
use crate::summary::GameSummary;

/// A finished game, or the error that ends the match.
pub type Played<R> = Result<(GameSummary, R), SearchError>;

pub struct Referee<'a, G, K> {
    pub start: &'a G,
    pub contestants: [&'a ContestantOf<'a, G, K>; 2],
    /// Each contestant's limits for a move.
    pub limits: [Limits; 2],
    /// Limits that only tell whether the match has been stopped.
    pub of_match: Limits,
    pub terms: &'a Terms,
}

impl<G: Clone, K: MatchKind<G>> Referee<'_, G, K> {
    /// Passes each game to `on_game`, up to the first error. `None` if the match was stopped.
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

    /// Plays a game with the first contestant in the team of `first_seat`, and the second in the others.
    fn play_game(
        &self,
        round: &Round,
        first_seat: Option<usize>,
        seeds: &[u64],
    ) -> Result<Option<(GameSummary, K::Record)>, SearchError> {
        let mut game = GameOf::<G, K>::new(self.start.clone());
        if let Some((time, increment)) = self.terms.clock {
            game = game.clock(time, increment);
        }
        let teams = game.teams();
        let side = |seat| usize::from(first_seat != Some(teams.leader(seat)));
        let make = |(seat, &seed)| self.contestants[side(seat)].factory.make(seed);
        let mut ais: Vec<_> = seeds.iter().enumerate().map(make).collect();
        let mut opening = round.opening.iter();
        // Each seat has its own random stream, for the rolls that follow its moves. So a seat gets
        // the same rolls in every game of the round, however often the other seats roll.
        let mut rng = Pcg64Mcg::seed_from_u64(round.dice);
        let mut dice: Vec<_> = seeds.iter().map(|_| Pcg64Mcg::from_rng(&mut rng)).collect();
        let mut usage = [(Duration::ZERO, 0); 2];
        let mut mover = 0;

        let ending = loop {
            let stage = game.stage()?;
            let view = || K::view(game.position().clone());
            let scripted = match (stage, opening.next()) {
                (Stage::Over(ending), _) => break ending,
                _ if game.moves().len() >= self.terms.max_plies => {
                    game.cut_off();
                    continue;
                }
                (_, Some(&index)) => view().moves().nth(index),
                (Stage::Roll, None) => random_move(&view(), dice[mover].next_u64())?,
                (Stage::Move(seat), None) => {
                    mover = seat;
                    let limits = &self.limits[side(seat)];
                    let report = game.play_by(&mut *ais[seat], limits, &mut |_| {})?;
                    if self.of_match.is_stopped() {
                        return Ok(None);
                    }
                    usage[side(seat)].0 += report.map_or(Duration::ZERO, |it| it.time);
                    usage[side(seat)].1 += 1;
                    continue;
                }
            };
            let played = scripted.and_then(|mv| game.play(mv).ok());
            played.ok_or(SearchError::NoMove)?;
        };

        let record = GameRecord {
            seat: first_seat,
            moves: game.moves().to_vec(),
            payoffs: game.payoffs().unwrap_or_default(),
            ending,
        };
        let team_of = |seat: Option<usize>| teams.leaders().position(|it| Some(it) == seat);
        let payoffs = teams.leaders().map(|seat| record.payoffs[seat]).collect();
        let moves = format!("{:?}", record.moves);
        let summary = GameSummary {
            loser: team_of(game.loser()),
            usage,
            has_rolls: game.move_number(record.moves.len()) <= record.moves.len(),
            ..GameSummary::new(team_of(first_seat), &moves, payoffs, record.ending.clone())
        };
        Ok(Some((summary, K::record(record))))
    }
}
