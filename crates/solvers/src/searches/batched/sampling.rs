//! The random numbers of a search.

use std::f64::consts::TAU;

use rand::RngExt;
use rand::distr::Open01;
use rand_pcg::Pcg64Mcg;

use super::tree::arg_max;

fn uniform(rng: &mut Pcg64Mcg) -> f64 {
    rng.sample(Open01)
}

pub fn gumbel(rng: &mut Pcg64Mcg) -> f32 {
    -(-uniform(rng).ln()).ln() as f32
}

/// Samples an index with probability proportional to `weight^(1 / temperature)`.
///
/// It uses the Gumbel-max trick, so there is no power to overflow.
pub fn by_temperature(weights: &[f32], temperature: f32, rng: &mut Pcg64Mcg) -> Option<usize> {
    let scores = weights
        .iter()
        .map(|weight| weight.ln() + temperature * gumbel(rng));
    arg_max(scores.enumerate())
}

/// A sample of `count` components from the symmetric Dirichlet distribution.
pub fn dirichlet(count: usize, alpha: f32, rng: &mut Pcg64Mcg) -> Vec<f32> {
    let logs: Vec<_> = (0..count)
        .map(|_| log_of_gamma(alpha.into(), rng))
        .collect();
    let greatest = logs.iter().copied().fold(f64::MIN, f64::max);
    let weights = || logs.iter().map(|log| (log - greatest).exp());
    let total: f64 = weights().sum();
    weights().map(|weight| (weight / total) as f32).collect()
}

/// The logarithm of a gamma variate. The variate itself would underflow for a small `shape`.
///
/// It draws for `shape + 1` by rejection, and scales that down (Marsaglia and Tsang, 2000).
fn log_of_gamma(shape: f64, rng: &mut Pcg64Mcg) -> f64 {
    let d = shape + 2.0 / 3.0;
    loop {
        let normal = (-2.0 * uniform(rng).ln()).sqrt() * (TAU * uniform(rng)).cos();
        let v = (1.0 + normal / (9.0 * d).sqrt()).powi(3);
        if v > 0.0 && uniform(rng).ln() < normal * normal / 2.0 + d * (1.0 - v + v.ln()) {
            return (d * v).ln() + uniform(rng).ln() / shape;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machinery::playout::rng_for;

    #[test]
    fn dirichlet_noise_has_its_mean_and_variance() {
        let rng = &mut rng_for(1, 0);
        for alpha in [0.001, 0.3, 5.0] {
            let firsts: Vec<_> = (0..20_000).map(|_| dirichlet(4, alpha, rng)[0]).collect();
            let mean = firsts.iter().sum::<f32>() / 20_000.0;
            let variance = firsts.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / 20_000.0;
            let expected = 0.25 * 0.75 / (4.0 * alpha + 1.0);
            assert!((mean - 0.25).abs() < 0.01, "{alpha}: {mean}");
            assert!(
                (variance / expected - 1.0).abs() < 0.05,
                "{alpha}: {variance}"
            );
        }
    }

    #[test]
    fn temperature_sharpens_or_flattens_the_weights() {
        let rng = &mut rng_for(1, 0);
        for (temperature, expected) in [(0.0, 1.0), (0.5, 0.9), (1.0, 0.75), (100.0, 0.5)] {
            let mut counts = [0_u16; 3];
            for _ in 0..10_000 {
                counts[by_temperature(&[1.0, 0.0, 3.0], temperature, rng).unwrap()] += 1;
            }
            assert_eq!(counts[1], 0);
            assert!(
                (f32::from(counts[2]) / 1e4 - expected).abs() < 0.02,
                "{counts:?}"
            );
        }
    }
}
