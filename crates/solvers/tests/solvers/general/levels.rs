//! The levels of a general game err, but not absurdly.

use sample_games::{Pig, PigMove};
use solvers::Limits;
use solvers::general::{self, GeneralGame, GeneralStrategy, Turn};

/// Pig without its key.
#[derive(Clone)]
struct Keyless(Pig);

impl GeneralGame for Keyless {
    type Move = PigMove;

    fn players(&self) -> usize {
        self.0.players()
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self) -> impl Iterator<Item = PigMove> {
        self.0.moves()
    }
    fn play(&mut self, mv: PigMove) {
        self.0.play(mv);
    }
    fn payoff(&self, player: usize) -> f64 {
        self.0.payoff(player)
    }
}

#[test]
fn no_level_holds_before_it_has_rolled() {
    let mut holds = 0;
    for seed in 0..12 {
        let level = 1 + seed as u32 % 3;
        let mut with_key = general::Level::new(level).seed(seed);
        let mut without = general::Level::new(level).seed(seed);
        let mut game = Pig::new(2 + seed as usize % 2, 30).unwrap();
        for ply in 0.. {
            let Some(mut mv) = general::random_move(&game, 1_000 * seed + ply).unwrap() else {
                break;
            };
            if game.turn() != Turn::Chance {
                let report = if seed < 6 {
                    with_key.search(&game, &Limits::new())
                } else {
                    without.search(&Keyless(game), &Limits::new())
                };
                mv = report.unwrap().best_move.unwrap();
                assert!(mv == PigMove::Roll || game.turn_total() > 0, "{game:?}");
                holds += u32::from(mv == PigMove::Hold);
            }
            game.play(mv);
        }
    }
    assert!(holds > 30, "{holds}");
}
