//! What each search does on a few positions, node for node, as Stockfish's bench signature has it.
//!
//! A change that only moves code leaves `signature.txt` as it is. One that is meant to change a search
//! replaces it with what the failure prints.

use std::fmt::{Debug, Write};

use connect4::Connect4;
use sample_games::{DotsAndBoxes, EinStein, Hex, Kalah, Othello, Pig, Tapatan};
use solvers::game_core::Game;
use solvers::general::{self, GeneralStrategy};
use solvers::{
    AlphaBeta, BatchedMcts, Exact, ExactMargin, Level, Limits, Mcts, MonteCarlo, Report, Strategy,
    random_move,
};

use crate::batched::no_opinion;

#[derive(Default)]
struct Signature(String);

impl Signature {
    /// A search with a node limit always uses it all, so its line, value and visits count too.
    fn add<M: Debug, V: Debug>(&mut self, name: &str, report: &Report<M, V>) {
        let details = format!("{:?} {:.4?} {:?}", report.line, report.value, report.visits);
        let checksum = crc32fast::hash(details.as_bytes());
        let Report { nodes, depth, .. } = report;
        writeln!(
            self.0,
            "{name}: {nodes} nodes, depth {depth}, {checksum:08x}"
        )
        .unwrap();
    }

    fn of_guessers<G: Game>(&mut self, name: &str, game: &G) {
        let nodes = |count| Limits::new().nodes(count);
        let searches: [(_, &mut dyn Strategy<G>, _); 5] = [
            ("alpha-beta", &mut AlphaBeta::new(), nodes(30_000)),
            ("depth 6", &mut AlphaBeta::new(), Limits::new().depth(6)),
            ("mcts", &mut Mcts::new(), nodes(3_000)),
            ("monte-carlo", &mut MonteCarlo::new(), nodes(3_000)),
            ("level 4", &mut Level::new(4), Limits::new()),
        ];
        for (search, strategy, limits) in searches {
            self.add(
                &format!("{search}, {name}"),
                &strategy.search(game, &limits),
            );
        }
    }
}

fn after_random_plies<G: Game>(mut game: G, plies: u64) -> G {
    for seed in 0..plies {
        game.play(random_move(&game, seed).unwrap());
    }
    game
}

#[test]
fn no_search_has_changed() {
    let mut all = Signature::default();
    let unlimited = &Limits::new();
    let some = &Limits::new().nodes(3_000);
    let connect4: Connect4 = "44443521".parse().unwrap();
    let othello = after_random_plies(Othello::new(), 45);
    let kalah = after_random_plies(Kalah::new(), 30);
    let dots = DotsAndBoxes::<2, 3>::new();

    all.add(
        "exact, connect4",
        &Exact::new().search(&connect4, unlimited),
    );
    all.add("exact, kalah", &Exact::new().search(&kalah, unlimited));
    all.add("exact, othello", &Exact::new().search(&othello, unlimited));
    all.add(
        "exact, tapatan",
        &Exact::new().analyze(&Tapatan::new(), unlimited),
    );
    all.add(
        "margin, othello",
        &ExactMargin::new().search(&othello, unlimited),
    );
    all.add(
        "margin, kalah",
        &ExactMargin::new().search(&kalah, unlimited),
    );
    all.add("margin, dots", &ExactMargin::new().search(&dots, unlimited));

    all.of_guessers("connect4", &connect4);
    all.of_guessers("othello", &after_random_plies(Othello::new(), 12));
    all.of_guessers("kalah", &Kalah::new());
    let hex = Hex::<7>::new();
    all.add("mcts, hex", &Mcts::new().search(&hex, some));
    let batched = || BatchedMcts::new(no_opinion::<Hex<7>>).batch(8);
    all.add("puct, hex", &batched().search(&hex, some));
    all.add("gumbel, hex", &batched().gumbel(16).search(&hex, some));

    let pig = Pig::new(3, 12).unwrap();
    let report = general::Expectimax::new().search(&pig, unlimited);
    all.add("expectimax, pig", &report.unwrap());
    let report = general::Mcts::new().search(&pig, some);
    all.add("general mcts, pig", &report.unwrap());
    let mut einstein = EinStein::new();
    for seed in 0..7 {
        let mv = general::random_move(&einstein, seed).unwrap().unwrap();
        general::GeneralGame::play(&mut einstein, mv);
    }
    let report = general::Expectimax::new().search(&einstein, &Limits::new().depth(4));
    all.add("expectimax, einstein", &report.unwrap());

    assert!(
        all.0.lines().eq(include_str!("signature.txt").lines()),
        "\n{}",
        all.0
    );
}
