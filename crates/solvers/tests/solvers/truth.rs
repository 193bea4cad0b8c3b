//! Holds reports to the true scores of a [`Graph`].

use solvers::Report;
use solvers::game_core::{Game, Outcome, Score};

use crate::graph::Graph;
use crate::positions::after;

impl Graph {
    pub fn score(&self) -> Score {
        self.node().score(self.turn(), 0)
    }

    pub fn score_of_move(&self, mv: usize) -> Score {
        after(self, &mv).node().score(self.turn(), 1)
    }

    pub fn true_outcome(&self) -> Outcome {
        self.score().outcome(self.turn())
    }

    /// The law of reports: every bound is true, and each move of the line keeps to the value.
    #[track_caller]
    pub fn assert_honest(&self, report: &Report<usize>) {
        let bounds = report.value.bounds;
        let truth = self.score();
        assert!(
            report.known.contains(truth),
            "{self:?} is a {truth}: {report:?}"
        );
        assert_eq!(
            report.known.intersect(bounds),
            report.known,
            "{self:?}: {report:?}"
        );
        assert_eq!(report.best_move.is_none(), self.outcome().is_some());
        assert_eq!(report.best_move.as_ref(), report.line.first());

        let lines = report.lines.iter().map(|it| (&it.moves, it.value.bounds));
        for (line, bounds) in lines.chain([(&report.line, bounds)]) {
            let mut game = self.clone();
            for (plies, &mv) in (1..).zip(line) {
                game.try_play(mv).unwrap();
                let left = game.node().score(self.turn(), plies);
                assert!(
                    bounds.contains(left),
                    "{self:?}: ply {plies} of {line:?} leaves a {left}: {report:?}"
                );
            }
        }
        let firsts: Vec<_> = report.lines.iter().map(|line| line.moves[0]).collect();
        assert!(firsts.is_empty() || firsts.first() == report.best_move.as_ref());
        assert!((0..firsts.len()).all(|it| !firsts[..it].contains(&firsts[it])));
        for (mv, value) in &report.moves {
            let truth = self.score_of_move(*mv);
            assert!(
                value.bounds.contains(truth),
                "{self:?}: {mv} is a {truth}: {report:?}"
            );
        }
    }

    /// `report` is honest and has the exact score, so its whole line is perfect play.
    #[track_caller]
    pub fn assert_perfect(&self, report: &Report<usize>) {
        self.assert_honest(report);
        assert_eq!(
            report.value.score(),
            Some(self.score()),
            "{self:?}: {report:?}"
        );
    }

    /// `report` is honest and has the outcome, so its whole line keeps that.
    #[track_caller]
    pub fn assert_keeps_outcome(&self, report: &Report<usize>) {
        self.assert_honest(report);
        let outcome = report.value.outcome();
        assert_eq!(outcome, Some(self.true_outcome()), "{self:?}: {report:?}");
    }
}
