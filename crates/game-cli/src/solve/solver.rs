//! Solves one position, with the search that its game and its line call for.

use game_core::general::{GeneralGame, Turn};
use game_formats::{Label, Row};
use game_host::erased::{AnyAi, AnyGame, AnyReport, Search, SearchOptions};
use game_host::{Error, Item};
use game_play::Ai;
use solvers::{Limits, ProofError, Request};

use super::answer::answer;
use super::args::Args;

pub struct Solver<'a> {
    args: &'a Args,
    item: &'a Item,
    /// Whether the solver finds margins, and the solver. Keeping only one saves a table.
    prover: Option<(bool, AnyAi)>,
}

impl<'a> Solver<'a> {
    /// Allocates the table now, so that a lack of memory shows before any input is read.
    pub fn new(args: &'a Args, item: &'a Item) -> Result<Self, Error> {
        let mut solver = Self {
            args,
            item,
            prover: None,
        };
        solver.prover(args.margin)?;
        Ok(solver)
    }

    fn prover(&mut self, for_margins: bool) -> Result<&mut AnyAi, Error> {
        let kept = self.prover.take().filter(|it| it.0 == for_margins);
        let prover = match kept {
            Some((_, prover)) => prover,
            None if for_margins => self.item.exact_margin(&self.args.search)?,
            None => self.item.search(Search::Exact, &self.args.search)?,
        };
        Ok(&mut self.prover.insert((for_margins, prover)).1)
    }

    pub fn solve(
        &mut self,
        row: &Row,
        game: &AnyGame,
        on_progress: &mut dyn FnMut(&AnyReport),
    ) -> Result<AnyReport, Error> {
        let Self { args, item, .. } = *self;
        let mut run = |ai: &mut AnyAi, time: Option<_>| {
            let limits = time.map_or_else(Limits::new, |time| Limits::new().time(time));
            let request = Request::within(&limits).best_moves(args.best);
            let mut request = request.on_progress(on_progress);
            if args.all_moves {
                request = request.all_moves();
            }
            if args.line {
                request = request.whole_line();
            }
            ai.think(&game_play::Situation::at(game), request)
        };
        let has_margin = match row.label {
            Some(Label::Score(score)) => score.unsigned_abs() > 1,
            Some(Label::Margins(_) | Label::FirstMargin(_)) => true,
            _ => false,
        };
        let checks_margin =
            args.check && has_margin && !args.search.outcome_only && item.has_margins();
        let prover = self.prover(args.margin || checks_margin)?;

        // Without a heuristic, only playouts can estimate the payoffs of a general game.
        let is_blind = || game.turn() != Turn::Over && game.heuristic(0).is_none();
        let report = match args.time.filter(|_| !game.is_two_player() && is_blind()) {
            None => run(prover, args.time)?,
            Some(time) => match run(prover, Some(time / 4 * 3))? {
                report if report.value.is_proven() => report,
                _ => {
                    let options = SearchOptions {
                        bytes: None,
                        ..args.search
                    };
                    run(&mut item.search(Search::Mcts, &options)?, Some(time / 4))?
                }
            },
        };
        // Under `--time`, a row says what is known so far.
        let is_failure = |&error: &ProofError| {
            error == ProofError::Contradiction || args.time.is_none() && !report.value.is_proven()
        };
        match report.error.filter(is_failure) {
            Some(error) => Err(Error::Data(error.to_string())),
            None => Ok(answer(report, args.search.outcome_only)),
        }
    }
}
