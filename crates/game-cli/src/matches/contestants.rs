//! Seats the players that a command line names.

use std::sync::OnceLock;

use arena::{Contestant, general};
use game_play::erased::general::{AnyGeneralGame, AnyGeneralStrategy, GeneralSearches};
use game_play::erased::{AnyGame, AnyMove, AnyStrategy, Searches};
use game_play::player::PlayerSpec;
use solvers::general::{GeneralStrategy, Payoffs, SearchError};
use solvers::{Report, Request, Strategy};

use super::watch::{ClockWatcher, factory};
use crate::failure::Failure;

/// `clock_warning` is set if the player's default time limit ends a search.
pub fn contestant<'a>(
    spec: &'a PlayerSpec,
    searches: &'a Searches,
    clock_warning: &'a OnceLock<String>,
) -> Result<Contestant<'a, AnyGame>, Failure> {
    let make = factory(spec, clock_warning, |seed| spec.build(searches, seed))?;
    Ok(Contestant::new(&spec.text, make).limits(spec.limits.clone()))
}

pub fn general_contestant<'a>(
    spec: &'a PlayerSpec,
    searches: &'a GeneralSearches,
    has_clock: bool,
    clock_warning: &'a OnceLock<String>,
) -> Result<general::Contestant<'a, AnyGeneralGame>, Failure> {
    let make = factory(spec, clock_warning, |seed| {
        spec.build_general(searches, seed)
    })?;
    Ok(general::Contestant::new(&spec.text, make).limits(spec.limits_for_move(has_clock)))
}

impl Strategy<AnyGame> for ClockWatcher<'_, AnyStrategy> {
    fn run(&mut self, game: &AnyGame, request: Request<'_, AnyMove>) -> Report<AnyMove> {
        let limits = request.limits();
        let report = self.strategy.run(game, request);
        self.note(limits, report.timed_out);
        report
    }
}

impl GeneralStrategy<AnyGeneralGame> for ClockWatcher<'_, AnyGeneralStrategy> {
    fn run(
        &mut self,
        game: &AnyGeneralGame,
        request: Request<'_, AnyMove, Payoffs>,
    ) -> Result<Report<AnyMove, Payoffs>, SearchError> {
        let limits = request.limits();
        let report = self.strategy.run(game, request)?;
        self.note(limits, report.timed_out);
        Ok(report)
    }
}
