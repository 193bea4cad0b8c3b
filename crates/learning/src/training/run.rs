//! One training, from the analysis of the game to the trial. It is compiled once for all games.

use std::sync::Arc;
use std::time::Duration;

use solvers::StopHandle;
use web_time::Instant;

use super::rounds::{MakeFork, Rounds};
use super::trial::{self, GoesOn};
use crate::board::fingerprint::fingerprint;
use crate::board::mirror_games::Symmetries;
use crate::board::position::Position;
use crate::board::scanner::Input;
use crate::board::survey::Survey;
use crate::error::TrainError;
use crate::format::Contents;
use crate::hashed;
use crate::network::{Network, tuples};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How long the trial may go on once the training has been stopped.
const TRIAL_AFTER_STOP: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Options {
    pub name: Option<String>,
    pub time: Option<Duration>,
    pub games: Option<u64>,
    pub stop: Option<StopHandle>,
    pub seed: u64,
    pub resumed: Option<Arc<Contents>>,
}

/// The parts of a training that are compiled for its game.
pub struct Subject<'f, 'a> {
    pub start: &'a dyn Position,
    pub type_name: &'f str,
    pub threads: Option<(usize, MakeFork<'f, 'a>)>,
    pub play_trial: trial::Play<'f>,
}

impl Options {
    pub fn run(
        &self,
        subject: &Subject<'_, '_>,
        on_progress: &mut dyn FnMut(&Arc<Contents>, u64, Duration),
    ) -> Result<Arc<Contents>, TrainError> {
        let began = Instant::now();
        let is_unlimited = self.games.is_none() && self.stop.is_none();
        let time = self.time.or(is_unlimited.then_some(DEFAULT_TIME));
        let is_stopped = || self.stop.as_ref().is_some_and(StopHandle::is_stopped);
        let games = if time == Some(Duration::ZERO) {
            0
        } else {
            self.games.unwrap_or(u64::MAX)
        };

        let (mut contents, survey) = self.first_contents(subject)?;
        // Self-play and the progress show the network, whatever an earlier trial said of it.
        let was_outplayed = std::mem::take(&mut contents.is_outplayed) || contents.games == 0;
        let mut rounds = Rounds::new(contents, subject.start, &survey, subject.threads, self.seed)?;
        let has_trial = rounds.contents.network.reads_heuristic();
        let end = time.map(|time| time.max(began.elapsed() + time / 2));
        let for_trial = time
            .filter(|_| has_trial)
            .map_or(Duration::ZERO, |it| it / trial::SHARE);
        let is_past = |early: Duration| end.is_some_and(|end| began.elapsed() + early >= end);
        let must_stop = || is_stopped() || is_past(for_trial);
        let mut reported = began;
        while rounds.tally.games < games && !is_stopped() {
            if !must_stop() {
                rounds.play(games - rounds.tally.games, &must_stop)?;
            } else if rounds.tally.games == 0 {
                rounds.play(1, &is_stopped)?;
            } else {
                break;
            }
            if reported.elapsed() >= PROGRESS_INTERVAL {
                on_progress(&rounds.contents, rounds.tally.games, began.elapsed());
                reported = Instant::now();
            }
        }
        let (mut contents, work) = (rounds.contents, rounds.tally.work);
        if games > 0 && contents.games == 0 {
            return Err(TrainError::Stopped);
        }
        if has_trial {
            let trial_began = Instant::now();
            let is_late = || {
                is_past(Duration::ZERO) || is_stopped() && trial_began.elapsed() >= TRIAL_AFTER_STOP
            };
            let play = |terms, goes_on: GoesOn<'_>| (subject.play_trial)(&contents, terms, goes_on);
            let is_passed = (work > 0)
                .then(|| trial::is_passed(&play, work, &is_late))
                .flatten();
            Arc::make_mut(&mut contents).is_outplayed = is_passed.map_or(was_outplayed, |it| !it);
        }
        Ok(contents)
    }

    /// The model to resume, or a new one that suits the game.
    fn first_contents(&self, subject: &Subject<'_, '_>) -> Result<(Contents, Survey), TrainError> {
        let start = subject.start;
        let input = match (&self.resumed, start.shape()) {
            (Some(resumed), _) => {
                let checked = resumed.check_for(start);
                checked.map_err(|_| TrainError::WrongGame {
                    found: resumed.name.clone(),
                })?;
                resumed.input.clone()
            }
            (None, Some(shape)) => Input::of_cells(shape),
            (None, None) => {
                let schema = hashed::infer(start)?;
                Input::of_hash(schema)
            }
        };
        input.shape.check_size()?;
        let survey = Survey::of(start, &input)?;
        let mut contents = if let Some(resumed) = &self.resumed {
            Contents::clone(resumed)
        } else {
            let layout = tuples::choose(&input, &survey, &Symmetries::of(start, &input)?);
            Contents {
                name: subject.type_name.into(),
                fingerprint: fingerprint(start, &input),
                games: 0,
                is_outplayed: false,
                input,
                experience: vec![0; layout.weights()],
                network: Network::new(layout),
            }
        };
        if let Some(name) = &self.name {
            contents.name.clone_from(name);
        }
        Ok((contents, survey))
    }
}
