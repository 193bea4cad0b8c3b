//! The statistics, on simulated players of known strength.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Sprt, SprtVerdict, Standing};

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// The kind of games. Each field is a share of the most that the players' strengths allow.
#[derive(Clone, Copy, Debug)]
struct Conditions {
    draws: f64,
    /// How much an opening favours one seat.
    bias: f64,
}

#[rustfmt::skip]
const CONDITIONS: [Conditions; 3] = [
    Conditions { draws: 0.05, bias: 0.0 },
    Conditions { draws: 0.95, bias: 0.0 },
    Conditions { draws: 0.1, bias: 0.8 },
];

impl Conditions {
    /// The points of two games whose expected mean is `score`.
    fn pair(self, score: f64, rng: &mut Pcg64Mcg) -> [f64; 2] {
        let bias = self.bias * score.min(1.0 - score);
        [score + bias, score - bias].map(|expected| {
            let draw = self.draws * 2.0 * expected.min(1.0 - expected);
            let win = expected - draw / 2.0;
            match rng.random::<f64>() {
                sample if sample < win => 1.0,
                sample if sample < win + draw => 0.5,
                _ => 0.0,
            }
        })
    }
}

fn standing_of(opening: &[f64], times: usize) -> Standing {
    let mut standing = Standing::default();
    for _ in 0..times {
        standing.add_opening(opening);
    }
    standing
}

fn run_to_verdict(test: Sprt, mut pair: impl FnMut() -> [f64; 2]) -> SprtVerdict {
    let mut standing = Standing::default();
    for _ in 0..100_000 {
        standing.add_opening(&pair());
        if let Some(verdict) = test.verdict(&standing) {
            return verdict;
        }
    }
    panic!("{test:?} gives no verdict on {standing:?}");
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    // With a large bias, an interval that ignored the pairing would be far too wide.
    for (elo, bias) in [(0.0, 0.0), (200.0, 0.4), (-30.0, 0.8)] {
        let conditions = Conditions { draws: 0.1, bias };
        let mut covered = 0;
        for _ in 0..2_000 {
            let mut standing = Standing::default();
            for _ in 0..200 {
                standing.add_opening(&conditions.pair(score_of(elo), &mut rng));
            }
            let interval = standing.elo();
            covered += u32::from((interval.low..interval.high).contains(&elo));
        }
        assert!(
            (1_870..1_945).contains(&covered),
            "{covered} of 2000 at {elo} Elo"
        );
    }
}

#[test]
fn extreme_scores_print_sensibly() {
    assert_eq!(Standing::default().elo().to_string(), "unknown");
    let elo = standing_of(&[1.0, 1.0], 50).elo();
    assert_eq!(elo.to_string(), "above +446 (95%; every game was won)");
}

/// `SPRT_RUNS=10000 cargo test -p arena --lib errs -- --nocapture` prints precise rates.
#[test]
fn the_sprt_errs_about_5_times_in_100_at_most() {
    let runs = std::env::var("SPRT_RUNS").map_or(250, |runs| runs.parse().unwrap());
    // 5% of `runs`, and three standard deviations.
    let allowed = |runs: u32| 0.05 * f64::from(runs) + 3.0 * (0.05 * 0.95 * f64::from(runs)).sqrt();
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let mut all_errors = 0;
    let mut all_runs = 0;
    for (low, high) in [
        (0.0, 40.0),
        (-200.0, -150.0),
        (100.0, 150.0),
        (200.0, 300.0),
        (400.0, 500.0),
        // This one ends within a few pairs.
        (0.0, 400.0),
    ] {
        let test = Sprt::new(low, high).unwrap();
        for (elo, truth) in [(low, SprtVerdict::Low), (high, SprtVerdict::High)] {
            let score = score_of(elo);
            let mut pooled = 0;
            for conditions in CONDITIONS {
                let mut errors = 0;
                for _ in 0..runs {
                    let verdict = run_to_verdict(test, || conditions.pair(score, &mut rng));
                    errors += u32::from(verdict != truth);
                }
                let case = format!("{test:?} at {elo} Elo, {conditions:?}: {errors} of {runs}");
                println!("{case}");
                assert!(f64::from(errors) <= allowed(runs), "{case}");
                pooled += errors;
            }
            assert!(
                f64::from(pooled) <= allowed(3 * runs),
                "{test:?} at {elo} Elo"
            );
            all_errors += pooled;
            all_runs += 3 * runs;
        }
    }
    // A test that erred far less would be playing needless games.
    let rate = f64::from(all_errors) / f64::from(all_runs);
    assert!((0.025..0.05).contains(&rate), "{rate}");
}

#[test]
fn with_two_results_the_ratio_is_the_binomial_one() {
    let mut standing = standing_of(&[1.0, 1.0], 30);
    for _ in 0..10 {
        standing.add_opening(&[0.0, 0.0]);
    }
    let likelihood = |elo| 30.0 * score_of(elo).ln() + 10.0 * score_of(-elo).ln();
    let ratio = Sprt::new(100.0, 150.0)
        .unwrap()
        .log_likelihood_ratio(&standing);
    assert!((ratio - (likelihood(150.0) - likelihood(100.0))).abs() < 1e-6);
}

#[test]
fn one_or_two_pairs_decide_only_when_they_are_that_unlikely() {
    let pairs = [[0.0, 0.0], [0.0, 0.5], [0.5, 0.5], [0.5, 1.0], [1.0, 1.0]];
    for (low, high) in [
        (0.0, 40.0),
        (-200.0, -150.0),
        (400.0, 500.0),
        (-100.0, 100.0),
    ] {
        let test = Sprt::new(low, high).unwrap();
        assert_eq!(test.verdict(&Standing::default()), None);
        for first in pairs {
            assert_eq!(test.verdict(&standing_of(&first, 1)), None);
            for second in pairs {
                let mut standing = standing_of(&first, 1);
                standing.add_opening(&second);
                assert_eq!(test.verdict(&standing), None);
            }
        }
    }
    // At -800 Elo, at most one pair in a hundred can be two wins.
    let verdict = Sprt::new(-800.0, 800.0)
        .unwrap()
        .verdict(&standing_of(&[1.0, 1.0], 1));
    assert_eq!(verdict, Some(SprtVerdict::High));
}

#[test]
fn huge_bounds_and_equal_results_reach_the_right_verdict() {
    use SprtVerdict::{High, Low};
    for (low, high, pair, expected) in [
        (0.0, 40.0, [1.0, 1.0], High),
        (0.0, 40.0, [0.5, 0.5], Low),
        (-40.0, 0.0, [1.0, 0.0], High),
        (0.0, 40.0, [0.0, 0.0], Low),
        (0.0, f64::MAX, [1.0, 1.0], High),
        (0.0, f64::MAX, [1.0, 0.5], Low),
        (f64::MIN, f64::MAX, [0.0, 0.0], Low),
        (1e6, 2e6, [1.0, 0.5], Low),
        (-2e300, -1e300, [0.5, 0.5], High),
    ] {
        let test = Sprt::new(low, high).unwrap();
        assert_eq!(run_to_verdict(test, || pair), expected, "{test:?}");
        let ratio = test.log_likelihood_ratio(&standing_of(&pair, 10_000));
        assert!(ratio.is_finite(), "{test:?}");
    }
}

#[test]
#[expect(clippy::float_cmp, reason = "the counts are exact")]
fn an_opening_of_any_length_is_one_observation() {
    let counts = |opening: &[f64]| standing_of(opening, 1).pentanomial();
    assert_eq!(counts(&[]), [0.0; 5]);
    assert_eq!(counts(&[1.0]), counts(&[1.0, 1.0]));
    assert_eq!(counts(&[1.0, 0.5, 1.0, 0.5]), counts(&[1.0, 0.5]));
    assert_eq!(counts(&[1.0, 1.0, 1.0, 0.5]), [0.0, 0.0, 0.0, 0.5, 0.5]);
}
