//! `Auto`: perfect on small games, the right search on large ones, and frank where it is blind.

use std::time::Duration;

use connect4::Connect4;
use sample_games::{Hex, Othello};
use solvers::game_core::{Game, Guess, Player};
use solvers::{AlphaBeta, Auto, Level, Limits, Strategy, Warning};

use crate::graph::{Graph, Keys};
use crate::law_of_reports::check_every_node_limit;
use crate::positions::{NIM, TICTACTOE, first_positions};
use crate::random_graphs::{random_cyclic_graph, random_graph};

#[test]
fn it_keeps_the_law_of_reports_at_every_node_limit() {
    for game in (0..60).map(random_graph) {
        check_every_node_limit(&game, 80, || Auto::new().max_bytes(1 << 14).unwrap());
    }
    for game in TICTACTOE.iter().step_by(400) {
        let solver = || Auto::new().max_bytes(1 << 14).unwrap();
        if game.outcome().is_none() {
            check_every_node_limit(&game.bare(Keys::None), 150, solver);
        }
    }
}

#[test]
fn it_plays_small_games_perfectly_under_each_kind_of_limit() {
    let long = Duration::from_secs(60);
    let cyclic = (0..40).flat_map(|seed| first_positions(&random_cyclic_graph(seed), 3));
    let real = TICTACTOE.iter().step_by(50).chain(NIM.iter().step_by(7));
    let games = cyclic.filter(|it| it.keys == Keys::Own);
    for game in games.chain(real.map(|it| it.bare(Keys::Own))) {
        for limits in [
            Limits::new(),
            Limits::new().nodes(10_000),
            Limits::new().time(long),
        ] {
            game.assert_perfect(&Auto::new().seed(1).search(&game, &limits));
        }
        let report = Auto::new().analyze(&game, &Limits::new());
        for (mv, value) in report.moves {
            assert_eq!(value.score(), Some(game.score_of_move(mv)), "{game:?}");
        }
    }
}

#[test]
fn a_hopeless_proof_costs_little_and_a_node_limit_repeats() {
    let limits = Limits::new().nodes(64_000);
    let run = || {
        let mut report = Auto::new().seed(3).search(&Othello::new(), &limits);
        report.time = Duration::ZERO;
        report
    };
    let report = run();
    assert_eq!(report, run());
    // All but a sixty-fourth of the nodes went to alpha-beta.
    let alone = AlphaBeta::new().search(&Othello::new(), &Limits::new().nodes(63_000));
    assert_eq!((report.line, report.value), (alone.line, alone.value));
}

#[test]
fn an_evaluator_replaces_the_playouts() {
    let start: Graph = TICTACTOE
        .iter()
        .find(|it| it.moves().count() == 9)
        .unwrap()
        .bare(Keys::None);
    let gloomy = |_: &Graph| Guess::new(-5_000);
    let limits = Limits::new().depth(1);
    for report in [
        Auto::with_evaluator(gloomy).search(&start, &limits),
        Level::with_evaluator(3, gloomy).search(&start, &limits),
    ] {
        assert_eq!(report.value.guess, Some(Guess::new(5_000)));
    }
}

/// Eight moves, which matter only in the first few plies. Then the game drifts for `length` plies.
#[derive(Clone)]
struct Drift {
    played: u32,
    /// The first moves, as digits in base 8.
    opening: u32,
    sum: u32,
    length: u32,
    has_winner: bool,
}

impl Drift {
    fn new(length: u32, has_winner: bool) -> Self {
        Self {
            played: 0,
            opening: 0,
            sum: 0,
            length,
            has_winner,
        }
    }
}

impl Game for Drift {
    type Move = u32;
    type Undo = Self;

    fn turn(&self) -> Player {
        [Player::First, Player::Second][self.played as usize % 2]
    }
    fn moves(&self) -> impl Iterator<Item = u32> {
        0..if self.played < self.length { 8 } else { 0 }
    }
    fn play(&mut self, mv: u32) -> Self {
        let before = self.clone();
        if self.played < 4 {
            self.opening = 8 * self.opening + mv;
        }
        self.played += 1;
        self.sum += mv;
        before
    }
    fn unplay(&mut self, before: Self) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        // Unless the first move is 5, the second player wins by playing 7 twice.
        if self.played == 4 && self.opening & 0o707 == 0o707 && self.opening >> 9 != 5 {
            return Some(Player::Second);
        }
        let is_over = self.played == self.length && self.has_winner;
        is_over.then(|| [Player::First, Player::Second][self.sum as usize % 2])
    }
}

#[test]
fn where_playouts_tell_nothing_it_says_so_and_still_sees_tactics() {
    for (game, warning) in [
        (Drift::new(u32::MAX, false), Warning::EndlessPlayouts),
        (Drift::new(60, false), Warning::DrawnPlayouts),
        (Drift::new(400, true), Warning::NoisyPlayouts),
    ] {
        let report = Auto::new().search(&game, &Limits::new().nodes(4_000));
        assert_eq!((report.best_move, report.warning), (Some(5), Some(warning)));
        let report = Level::new(2).search(&game, &Limits::new());
        assert_eq!(report.warning, Some(warning));
    }
}

#[test]
fn it_does_not_cry_wolf() {
    fn play<G: Game>(mut game: G, player: &mut dyn Strategy<G>, nodes: u64) {
        loop {
            let report = player.search(&game, &Limits::new().nodes(nodes));
            assert_eq!(report.warning, None);
            let Some(mv) = report.best_move else { return };
            game.play(mv);
        }
    }
    for nodes in [5, 300] {
        play(Hex::<11>::new(), &mut Auto::new(), nodes);
        let mut by_playouts = Auto::with_evaluator(solvers::Playouts::new(1));
        play(Connect4::new(), &mut by_playouts, nodes);
    }
}
