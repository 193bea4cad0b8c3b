//! The code of `docs/dice.md`.

use board_game_ai::prelude::*;

#[derive(Clone, Default)]
struct TwentyOne { totals: [u8; 3], mover: usize, is_rolling: bool }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step { Roll, Stand, Dice(u8) }

impl GeneralGame for TwentyOne {
    type Move = Step;

    fn players(&self) -> usize { 3 }
    fn turn(&self) -> Turn {
        if self.mover == 3 { Turn::Over } else if self.is_rolling { Turn::Chance } else { Turn::Player(self.mover) }
    }
    fn moves(&self) -> impl Iterator<Item = Step> {
        if self.is_rolling { (2..=12).map(Step::Dice).collect() } else { vec![Step::Roll, Step::Stand] }.into_iter()
    }
    fn weight(&self, step: &Step) -> u32 {
        if let Step::Dice(sum) = step { 6 - u32::from(sum.abs_diff(7)) } else { 1 } // Ways to roll it.
    }
    fn play(&mut self, step: Step) {
        self.is_rolling = step == Step::Roll;
        let total = &mut self.totals[self.mover];
        match step {
            Step::Roll => {}
            Step::Dice(sum) if *total + sum <= 21 => *total += sum,
            Step::Dice(_) => { *total = 0; self.mover += 1 }
            Step::Stand => self.mover += 1,
        }
    }
    fn payoff(&self, player: usize) -> f64 {
        let is_best = |total: &&u8| self.totals.iter().all(|other| other <= total);
        f64::from(is_best(&&self.totals[player])) / self.totals.iter().filter(is_best).count() as f64
    }

    fn key(&self) -> Option<Key> {
        let [a, b, c] = self.totals;
        let turn = 2 * self.mover as u8 + u8::from(self.is_rolling);
        Some(Key::exact(u32::from_le_bytes([a, b, c, turn]).into()))
    }
}

impl GeneralNotation for TwentyOne {
    fn move_text(&self, step: &Step) -> String {
        if let Step::Dice(sum) = step { sum.to_string() } else { format!("{step:?}").to_lowercase() }
    }

    fn diagram(&self, _last: Option<&Step>) -> Diagram {
        Diagram::new().text(format!("Totals: {:?}\n", self.totals))
    }
}

fn main() -> std::process::ExitCode {
    game_cli::general::play(TwentyOne::default())
}

#[test]
fn the_rules_keep_the_laws() {
    game_check::general::check(&TwentyOne::default());
}

#[test]
fn solve_and_compare() {
    let start = TwentyOne::default();
    assert_eq!(solvers::general::best_move_mcts(&start, 10_000, 7), Some(Step::Roll));

    let (best_move, payoffs) = expectimax(&start);
    assert_eq!(best_move, Some(Step::Roll));
    assert!(payoffs[0] < payoffs[1] && payoffs[1] < payoffs[2]); // It pays to go last.

    use arena::general::{Contestant, Match};
    use solvers::general::Random;

    let perfect = Contestant::new("perfect", |_| Expectimax::new());
    let random = Contestant::new("random", |seed| Random::new().seed(seed));
    let report = Match::new(start).games(90).play(&perfect, &random).unwrap();
    println!("{report}");
    assert!(report.standing.elo().low > 0.0);
}
