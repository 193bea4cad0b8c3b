//! Connect Four against published numbers, a naive board and plain search.

mod hints;
mod rules;
mod solving;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}

fn after<G: connect4::game_core::Game>(game: &G, mv: G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}
