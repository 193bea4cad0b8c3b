//! Matches that also record how deep and how fast each side searches.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use arena::{Contestant, Match, Standing};
use solvers::game_core::Game;
use solvers::{Limits, Report, Request, Strategy};

use crate::options::Options;
use crate::table::{Table, count, duration, percentage};

/// A way to make a player from a seed, and its share of time.
pub struct Side<G> {
    make: Box<dyn Fn(u64) -> Box<dyn Strategy<G>> + Sync>,
    time_factor: u32,
}

impl<G: Game> Side<G> {
    pub fn new<S: Strategy<G> + 'static>(make: impl Fn(u64) -> S + Sync + 'static) -> Self {
        Self {
            make: Box::new(move |seed| Box::new(make(seed))),
            time_factor: 1,
        }
    }

    pub fn with_time_times(self, time_factor: u32) -> Self {
        Self {
            time_factor,
            ..self
        }
    }
}

/// Totals over the searches that used at least half their time. One that ends early has a proof or
/// a forced move, and its depth says nothing of speed.
#[derive(Default)]
struct Work {
    searches: u64,
    depth: u64,
    nodes: u64,
}

struct Metered<'a, G> {
    strategy: Box<dyn Strategy<G>>,
    work: &'a Mutex<Work>,
}

impl<G: Game> Strategy<G> for Metered<'_, G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let time = request.limits().max_time().expect("moves are timed");
        let began = Instant::now();
        let report = self.strategy.run(game, request);
        if began.elapsed() >= time / 2 {
            let mut work = self.work.lock().unwrap();
            work.searches += 1;
            work.depth += u64::from(report.depth);
            work.nodes += report.nodes;
        }
        report
    }
}

/// The result of a match. Each pair has ours first.
pub struct Duel {
    standing: Standing,
    work: [Work; 2],
    times: [Duration; 2],
}

impl Duel {
    pub fn play<G: Game<Move: Send> + Sync>(
        options: &Options,
        start: G,
        sides: [&Side<G>; 2],
    ) -> Self {
        let work: [Mutex<Work>; 2] = Default::default();
        let [ours, theirs] = [("ours", 0), ("theirs", 1)].map(|(name, at)| {
            let (side, work) = (sides[at], &work[at]);
            let time = options.move_time() * side.time_factor;
            let make = move |seed| Metered {
                strategy: (side.make)(seed),
                work,
            };
            Contestant::new(name, make).limits(Limits::new().time(time))
        });
        let terms = Match::new(start)
            .opening_plies(4)
            .max_plies(200)
            .games(options.games(100))
            .seed(options.seed);
        let report = terms.play_in_parallel(&ours, &theirs, options.threads(), |_| {});
        assert!(
            report.forfeits().next().is_none(),
            "a player is broken:\n{report}"
        );
        Self {
            times: report.time_per_move(),
            standing: report.standing,
            work: work
                .each_ref()
                .map(|it| std::mem::take(&mut *it.lock().unwrap())),
        }
    }

    fn score(&self) -> String {
        percentage(self.standing.score(), self.standing.score_interval())
    }

    /// Also shows the score at once, since the whole table takes minutes.
    pub fn add_to(&self, table: &mut Table, game: &str, player: &str) {
        eprintln!("{game}, {player}: {}", self.score());
        let both = |figure: fn(&Work) -> String| {
            let figures = self.work.each_ref().map(|it| {
                if it.searches == 0 {
                    "none".into()
                } else {
                    figure(it)
                }
            });
            figures.join(" against ")
        };
        let standing = &self.standing;
        table.row(&[
            &game,
            &player,
            &self.score(),
            &format!(
                "{}, {}, {}",
                standing.wins(),
                standing.draws(),
                standing.losses()
            ),
            &both(|it| format!("{:.1}", it.depth as f64 / it.searches as f64)),
            &both(|it| count(it.nodes / it.searches)),
            &self
                .times
                .map(|it| duration(it.as_secs_f64()))
                .join(" against "),
        ]);
    }
}

pub fn table() -> Table {
    Table::new(&[
        "Game",
        "Our player",
        "Score (95% interval)",
        "Won, drawn, lost",
        "Mean depth",
        "Nodes a move",
        "Mean time a move",
    ])
}

/// Adds the mean of the games' scores, and the worst of them.
pub fn add_summary(table: &mut Table, player: &str, results: &[(&str, Duel)]) {
    let games = results.len() as f64;
    let standings = || results.iter().map(|it| &it.1.standing);
    let mean = standings().map(Standing::score).sum::<f64>() / games;
    // The matches are independent, so their errors add in quadrature.
    let error = |end: fn((f64, f64)) -> f64| {
        let squares = standings().map(|it| (end(it.score_interval()) - it.score()).powi(2));
        squares.sum::<f64>().sqrt() / games
    };
    let interval = (mean - error(|it| it.0), mean + error(|it| it.1));
    table.row(&[&"**Mean**", &player, &percentage(mean, interval)]);

    let worst = results
        .iter()
        .min_by(|a, b| a.1.standing.score().total_cmp(&b.1.standing.score()));
    if let Some((game, duel)) = worst {
        table.row(&[&format!("**Worst**: {game}"), &player, &duel.score()]);
    }
}
