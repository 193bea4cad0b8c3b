//! Solves a position of a `Game`, and checks the result against its line's score.

use game_play::erased::general::AnyGeneralGame;
use game_play::erased::{AnyMove, AnyStrategy, SearchOptions, Searches};
use game_play::error::Error;
use game_play::reading::{Label, Row};
use solvers::{ProofError, Report, Request};

use super::answer::Answer;
use super::args::Args;
use super::check::check;
use super::output::{Printer, Solved, Solver};

const NO_MARGINS: &str = "this game has no margins: they need `Scored` and `Entry::margins`";

/// The solver of outcomes or that of margins. It holds one at a time, and so one table.
pub struct Provers<'a> {
    searches: &'a Searches,
    options: SearchOptions,
    /// With whether it finds margins.
    current: Option<(bool, AnyStrategy)>,
}

impl<'a> Provers<'a> {
    pub const fn new(searches: &'a Searches, options: SearchOptions) -> Self {
        Self {
            searches,
            options,
            current: None,
        }
    }

    pub fn get(&mut self, for_margins: bool) -> Result<&mut AnyStrategy, Error> {
        let kept = self.current.take().filter(|it| it.0 == for_margins);
        let prover = match kept {
            Some((_, prover)) => prover,
            None if for_margins => (self.searches.exact_margin(&self.options))
                .ok_or_else(|| Error::Usage(NO_MARGINS.into()))??,
            None => self.searches.exact(&self.options)?,
        };
        Ok(&mut self.current.insert((for_margins, prover)).1)
    }
}

pub struct TwoPlayerSolver<'a> {
    pub args: &'a Args,
    pub provers: Provers<'a>,
    pub printer: Printer<'a>,
}

impl Solver for TwoPlayerSolver<'_> {
    fn solve(
        &mut self,
        row: &Row,
        game: &AnyGeneralGame,
        show_nodes: &mut dyn FnMut(u64),
    ) -> Result<Solved, String> {
        let game = game.two_player().expect("a search stays with its own game");
        let limits = self.args.limits();
        let mut on_progress = |so_far: &Report<AnyMove>| show_nodes(so_far.nodes);
        let mut request = Request::new(&limits).on_progress(&mut on_progress);
        if self.args.all_moves {
            request = request.all_moves();
        }
        if self.args.line {
            request = request.whole_line();
        }
        let has_margin = matches!(row.label, Some(Label::Margins(_) | Label::FirstMargin(_)));
        let checks_margin = self.args.check
            && has_margin
            && !self.args.search.outcome_only
            && self.provers.searches.has_margins();
        let prover = self.provers.get(self.args.margin || checks_margin);
        let report = prover
            .map_err(|error| error.to_string())?
            .run(game, request);
        // Under `--time`, a row says what is known so far.
        let is_failure = |&error: &ProofError| {
            error == ProofError::Contradiction
                || self.args.time.is_none() && !report.value.is_proven()
        };
        if let Some(error) = report.error.filter(is_failure) {
            return Err(error.to_string());
        }
        let answer = Answer::new(report, self.args.search.outcome_only);
        let checked = || check(row.label.as_ref(), game, &answer, self.printer.scale(game)).err();
        Ok(Solved {
            text: self.printer.result(row, game, &answer),
            mismatch: self.args.check.then(checked).flatten(),
        })
    }
}
