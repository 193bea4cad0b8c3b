//! Plays the games of a match.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use game_core::{Game, Outcome, Player};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{SEARCH_PLY_LIMIT, StopHandle};

use crate::contestant::Contestant;
use crate::openings::{Openings, fingerprint};
use crate::record::{Ending, GameRecord};
use crate::report::MatchReport;
use crate::statistics::{Sprt, Standing};

const MOST_THREADS: usize = 256;

/// The terms of a match: random openings, each played from both seats.
///
/// One seed gives one match on any number of threads, unless a contestant plays by the clock.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G> {
    start: G,
    games: u64,
    seed: u64,
    opening_plies: RangeInclusive<u32>,
    max_plies: usize,
    sprt: Option<Sprt>,
    stop: Option<StopHandle>,
}

type Sides<'a, G> = [&'a Contestant<'a, G>; 2];

/// An opening, with a seed for each contestant in each of its games.
struct Round {
    number: u64,
    opening: Vec<usize>,
    seeds: [[u64; 2]; 2],
}

/// Hands out the rounds in order.
struct Schedule {
    next: u64,
    openings: Openings,
    seeds: Pcg64Mcg,
}

impl<G: Game> Match<G> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            games: 100,
            seed: 0,
            opening_plies: 2..=8,
            max_plies: SEARCH_PLY_LIMIT as usize,
            sprt: None,
            stop: None,
        }
    }

    /// Plays this many games. If it is odd, the last opening is played once.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Draws the openings and the contestants' seeds from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Opens with this many random moves. By default it is two, growing to eight as distinct openings run out.
    pub fn opening_plies(self, plies: u32) -> Self {
        Self {
            opening_plies: plies..=plies,
            ..self
        }
    }

    /// Calls a game drawn after this many plies, instead of 1,000.
    pub fn max_plies(self, plies: u32) -> Self {
        Self {
            max_plies: plies as usize,
            ..self
        }
    }

    /// Ends the match as soon as `test` has a verdict.
    pub fn sprt(self, test: Sprt) -> Self {
        Self {
            sprt: Some(test),
            ..self
        }
    }

    /// Ends the match if `handle` is stopped, with the openings finished by then. It replaces the contestants' own handles.
    pub fn stop(self, handle: &StopHandle) -> Self {
        Self {
            stop: Some(handle.clone()),
            ..self
        }
    }

    /// Plays the match on this thread.
    pub fn play(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
    ) -> MatchReport<G::Move> {
        let (mut schedule, mut report) = (self.schedule(), empty_report([first, second]));
        while let Some(games) = self
            .next_round(&mut schedule)
            .and_then(|round| self.play_round(&round, [first, second]))
        {
            if self.add(&mut report, games).is_break() {
                break;
            }
        }
        report
    }

    /// Plays the match on `threads` threads, from 1 to 256, and tells `on_progress` of each opening's result on this one.
    pub fn play_in_parallel(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
        threads: usize,
        mut on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> MatchReport<G::Move>
    where
        G: Sync,
        G::Move: Send,
    {
        let (schedule, mut report) = (Mutex::new(self.schedule()), empty_report([first, second]));
        let next_round = || self.next_round(&mut *schedule.lock().ok()?);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for sender in vec![sender; threads.clamp(1, MOST_THREADS)] {
                scope.spawn(move || {
                    while let Some(round) = next_round() {
                        let Some(games) = self.play_round(&round, [first, second]) else {
                            return;
                        };
                        if sender.send((round.number, games)).is_err() {
                            return;
                        }
                    }
                });
            }
            // Results count in the order of their rounds, or quick games would sway a test that stops early.
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            for (number, games) in results {
                waiting.insert(number, games);
                while let Some(games) = waiting.remove(&next) {
                    next += 1;
                    let flow = self.add(&mut report, games);
                    on_progress(&report);
                    if flow.is_break() {
                        return;
                    }
                }
            }
            // After a stop, some rounds may have overtaken one that never finished.
            let _ = waiting
                .into_values()
                .try_for_each(|games| self.add(&mut report, games));
        });
        report
    }

    fn schedule(&self) -> Schedule {
        let mut seeds = Pcg64Mcg::seed_from_u64(self.seed);
        Schedule {
            next: 0,
            openings: Openings::new(seeds.next_u64(), self.opening_plies.clone()),
            seeds,
        }
    }

    fn next_round(&self, schedule: &mut Schedule) -> Option<Round> {
        let number = Some(schedule.next)
            .filter(|&number| number < self.games.div_ceil(2) && !self.is_stopped())?;
        schedule.next += 1;
        let seeds = [[(); 2]; 2].map(|game| game.map(|()| schedule.seeds.next_u64()));
        Some(Round {
            number,
            opening: schedule.openings.next(&self.start),
            seeds,
        })
    }

    fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(StopHandle::is_stopped)
    }

    fn add(
        &self,
        report: &mut MatchReport<G::Move>,
        games: Vec<GameRecord<G::Move>>,
    ) -> ControlFlow<()> {
        report
            .standing
            .add_opening(&games.iter().map(GameRecord::points).collect::<Vec<_>>());
        report.games.extend(games);
        report.verdict = self.sprt.and_then(|test| test.verdict(&report.standing));
        if report.verdict.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// `None` if the match was stopped.
    fn play_round(&self, round: &Round, sides: Sides<'_, G>) -> Option<Vec<GameRecord<G::Move>>> {
        let seats = [Player::First, Player::Second]
            .into_iter()
            .take((self.games - 2 * round.number).min(2) as usize);
        seats
            .map(|seat| self.play_game(round, sides, seat))
            .collect()
    }

    fn play_game(
        &self,
        round: &Round,
        sides: Sides<'_, G>,
        seat: Player,
    ) -> Option<GameRecord<G::Move>> {
        let mut strategies =
            [0, 1].map(|side| sides[side].factory.make(round.seeds[seat.index()][side]));
        let limits = sides.map(|side| {
            self.stop
                .iter()
                .fold(side.limits.clone(), solvers::Limits::stop)
        });
        let (mut game, mut moves, mut places) = (self.start.clone(), Vec::new(), Vec::new());
        let mut clocks = [(Duration::ZERO, 0); 2];

        let (outcome, ending) = loop {
            if let Some(outcome) = game.outcome() {
                break (outcome, Ending::Rules);
            } else if moves.len() >= self.max_plies {
                break (Outcome::Draw, Ending::PlyLimit);
            }
            let choice = if let Some(&place) = round.opening.get(moves.len()) {
                game.moves().nth(place)
            } else {
                let (side, began) = (usize::from(game.turn() != seat), Instant::now());
                let choice = strategies[side].search(&game, &limits[side]).best_move;
                clocks[side] = (clocks[side].0 + began.elapsed(), clocks[side].1 + 1);
                choice
            };
            if self.is_stopped() {
                return None;
            }
            let forfeit = Outcome::Win(game.turn().other());
            let Some(mv) = choice else {
                break (forfeit, Ending::Forfeit("it gave no move".into()));
            };
            places.push(game.moves().position(|legal| legal == mv));
            match game.try_play(mv.clone()) {
                Ok(_) => moves.push(mv),
                Err(error) => break (forfeit, Ending::Forfeit(error.to_string())),
            }
        };
        Some(GameRecord {
            seat,
            moves,
            outcome,
            ending,
            clocks,
            fingerprint: fingerprint(places),
        })
    }
}

fn empty_report<G: Game>(sides: Sides<'_, G>) -> MatchReport<G::Move> {
    MatchReport {
        names: sides.map(|side| side.name.clone()),
        standing: Standing::default(),
        games: Vec::new(),
        verdict: None,
    }
}
