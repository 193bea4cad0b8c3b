//! What the user sees of a training.

use std::io::{self, Write};
use std::time::Duration;

use game_host::PlayerSpec;

use super::models::TrainOptions;
use super::strength::Point;
use crate::progress_bar::ProgressBar;

/// A fault in writing must not end the training, so it is kept for later.
pub struct Log {
    pub bar: ProgressBar,
    pub points: Vec<Point>,
    pub written: io::Result<()>,
}

impl Log {
    pub fn begin(options: &TrainOptions<'_>, opponent: Option<&PlayerSpec>) -> Self {
        let mut log = Self {
            bar: ProgressBar::default(),
            points: Vec::new(),
            written: Ok(()),
        };
        log.line(&match &options.resumed {
            Some(model) => format!("Learning {}, after {} games.", options.name, model.games()),
            None => format!("Learning {}.", options.name),
        });
        if let Some(opponent) = opponent {
            log.line(&format!(
                "Looking one move ahead, the model plays {} now and then.",
                opponent.text
            ));
            log.line("\n     Time   Games learned   Its points (95%)");
        }
        log.show_progress(options, 0, Duration::ZERO);
        log
    }

    pub fn show_progress(&mut self, options: &TrainOptions<'_>, games: u64, time: Duration) {
        let by_time = options.time.map_or(0.0, |most| time.div_duration_f64(most));
        let by_games = options.games.map_or(0.0, |most| games as f64 / most as f64);
        let thousandths = (1e3 * by_time.max(by_games)) as u64;
        self.bar
            .show(thousandths, Some(1_000), &format!("{games} games"));
    }

    pub fn add(&mut self, point: Option<Point>) {
        let Some(point) = point else { return };
        let result = if point.is_empty {
            "  none: the opponent is too slow; give it time=10ms".into()
        } else {
            let [score, low, high] = [point.score, point.low, point.high].map(|it| 100.0 * it);
            format!("{score:>6.0}% ({low:.0} to {high:.0})")
        };
        let time = point.time.as_secs_f64();
        self.line(&format!("{time:>7.1} s {:>15} {result}", point.games));
        if !point.is_empty {
            self.points.push(point);
        }
    }

    pub fn line(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written = self.bar.suspend(|| writeln!(io::stdout(), "{text}"));
        }
    }
}
