//! Seats the players that a command line names.

use std::sync::OnceLock;

use arena::QUICK_PROOF_NODES;
use arena::general::{Contestant, Match};
use game_core::Outcome;
use game_host::erased::{
    AnyAi, AnyGame, AnyReport, AnyRequest, AnySituation, Search, SearchOptions,
};
use game_host::host::ply_limit;
use game_host::roster::Role;
use game_host::{Error, PlayerSpec};
use game_play::{Ai, General};
use solvers::general::SearchError;
use solvers::{Limits, Request};

use crate::failure::Failure;

/// A match with the defaults of the game's own kind.
pub fn match_from(start: &AnyGame) -> Match<AnyGame> {
    let terms = Match::new(start.clone()).max_plies(ply_limit(start));
    terms.avoid_openings(|game| game.is_two_player() && quick_winner(game).is_some())
}

fn quick_winner(game: &AnyGame) -> Option<game_core::Player> {
    let options = SearchOptions {
        outcome_only: true,
        ..SearchOptions::default()
    };
    let mut solver = game.search(Search::Exact, &options, None).ok()?;
    let limits = Limits::new().nodes(QUICK_PROOF_NODES);
    let report = solver
        .think(&AnySituation::at(game), Request::within(&limits))
        .ok()?;
    report.value.value()?.outcome().and_then(Outcome::winner)
}

/// `warning` is set if the player's default time limit ends a search. A report does not show that.
pub fn contestant<'a>(
    spec: &'a PlayerSpec,
    has_clock: bool,
    warning: &'a OnceLock<String>,
) -> Result<Contestant<'a, AnyGame>, Failure> {
    let build = move |seed| {
        let ai = spec.build(seed)?;
        ai.ok_or_else(|| Error::Usage("a human cannot play in the arena".into()))
    };
    // A trial, so that a bad player is refused before the match.
    build(0)?;
    let make = move |seed| Watched {
        ai: build(seed).map_err(|error| {
            if !matches!(spec.role, Role::Outside(_)) {
                // The trial worked, so memory has run out since, and no result would be fair.
                Failure::from(error).report();
                std::process::exit(1)
            }
            SearchError::Forfeit(error.to_string())
        }),
        spec,
        warning,
    };
    Ok(Contestant::new(&spec.text, make).limits(spec.limits_for_move(has_clock)))
}

struct Watched<'a> {
    ai: Result<AnyAi, SearchError>,
    spec: &'a PlayerSpec,
    warning: &'a OnceLock<String>,
}

impl Ai<AnyGame, General> for Watched<'_> {
    fn think(
        &mut self,
        at: &AnySituation<'_>,
        request: AnyRequest<'_>,
    ) -> Result<AnyReport, SearchError> {
        let is_on_clock = request.limits().game_clock().is_some();
        let report = self
            .ai
            .as_mut()
            .map_err(|it| it.clone())?
            .think(at, request)?;
        if report.timed_out && self.spec.has_default_time(is_on_clock) {
            self.warning
                .get_or_init(|| self.spec.default_time_warning());
        }
        Ok(report)
    }
}
