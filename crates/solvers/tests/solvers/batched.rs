//! The search for neural networks, and its self-play.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Duration;

use solvers::game_core::Game;
use solvers::{
    BatchEvaluator, BatchedMcts, EvaluationError, Limits, Mcts, Prediction, SelfPlay, StopHandle,
    Strategy,
};

use crate::graph::Graph;
use crate::law_of_reports::check_every_node_limit;
use crate::positions::after;
use crate::random_graphs::{random_cyclic_graph, random_graph};

const PRIORS: usize = 256;

pub type Answer = Result<Vec<Prediction>, Box<dyn std::error::Error + Send + Sync>>;

#[expect(clippy::unnecessary_wraps, reason = "it is an evaluator")]
pub fn no_opinion<G>(batch: &[G]) -> Answer {
    Ok(vec![Prediction::new(0.0, [1.0; PRIORS]); batch.len()])
}

/// Knows each true result, and nothing of the moves.
#[expect(clippy::unnecessary_wraps, reason = "it is an evaluator")]
fn oracle(batch: &[Graph]) -> Answer {
    let result = |game: &Graph| game.true_outcome().value() * game.turn().sign();
    Ok(batch
        .iter()
        .map(|it| Prediction::new(result(it).into(), [1.0; PRIORS]))
        .collect())
}

fn indexed(graphs: impl Iterator<Item = Graph>) -> impl Iterator<Item = Graph> {
    graphs.filter(|game| game.node().guidance.has_move_index && game.outcome().is_none())
}

/// PUCT and Gumbel search, each at the given batch.
fn both<E: BatchEvaluator<Graph> + Copy>(evaluator: E, batch: usize) -> [BatchedMcts<E>; 2] {
    let search = || BatchedMcts::new(evaluator).batch(batch);
    [search(), search().gumbel(16)]
}

#[test]
fn the_law_of_reports_holds_at_every_node_limit() {
    let graphs = (0..120)
        .map(random_graph)
        .chain((0..30).map(random_cyclic_graph));
    for game in indexed(graphs) {
        let search = || BatchedMcts::new(no_opinion::<Graph> as fn(&[Graph]) -> Answer).batch(3);
        check_every_node_limit(&game, 40, search);
        check_every_node_limit(&game, 40, || search().gumbel(4).temperature(1.0));
        check_every_node_limit(&game, 40, || {
            search().root_noise(0.1, 1.0).temperature(2.0).tree_bytes(0)
        });
    }
}

#[test]
fn true_values_give_a_right_move_also_under_extra_turns() {
    let mut right = Vec::new();
    for game in indexed((0..400).map(random_graph)) {
        for mut search in both(oracle as fn(&[Graph]) -> Answer, 1) {
            let report = search.search(&game, &Limits::new().nodes(300));
            right.push(
                after(&game, &report.best_move.unwrap()).true_outcome() == game.true_outcome(),
            );
        }
    }
    // A mean also counts the bad moves that were tried, so it can mislead.
    let wrong = right.iter().filter(|&&it| !it).count();
    assert!(
        right.len() > 200 && wrong <= right.len() / 100,
        "{wrong} of {}",
        right.len()
    );
}

#[test]
fn gumbel_search_needs_only_one_visit_for_each_move() {
    for game in indexed((0..400).map(random_graph)) {
        let mut search = BatchedMcts::new(oracle as fn(&[Graph]) -> Answer).gumbel(PRIORS);
        let report = search.search(&game, &Limits::new().nodes(game.moves().count() as u64));
        let child = after(&game, &report.best_move.unwrap());
        assert_eq!(child.true_outcome(), game.true_outcome(), "{game:?}");
    }
}

#[test]
fn samples_have_the_signs_of_their_movers() {
    let mut extra_turns = 0;
    for start in indexed((0..100).map(random_graph)) {
        for search in both(oracle as fn(&[Graph]) -> Answer, 4) {
            let games = SelfPlay::new(&start, search).games(5).simulations(10);
            let games: Vec<_> = games.map(Result::unwrap).collect();
            assert_eq!(games.len(), 5);
            for samples in games {
                let mut game = start.clone();
                for sample in &samples {
                    assert_eq!(format!("{:?}", sample.position), format!("{game:?}"));
                    let legal = game
                        .moves()
                        .map(|mv| sample.policy[game.move_index(&mv).unwrap()]);
                    assert!(
                        (legal.sum::<f32>() - 1.0).abs() < 1e-4 && sample.policy.len() == PRIORS
                    );
                    game.try_play(sample.played).unwrap();
                    extra_turns += usize::from(game.turn() == sample.position.turn());
                }
                let winner = game.outcome().unwrap().winner();
                for sample in samples {
                    let expected =
                        winner.map_or(0, |it| if it == sample.position.turn() { 1 } else { -1 });
                    assert_eq!(sample.result as i32, expected);
                }
            }
        }
    }
    assert!(extra_turns > 100, "{extra_turns}");
}

type Board = sample_games::Hex<5>;

#[test]
fn batches_fill_with_distinct_leaves_from_one_search_and_from_many_games() {
    let sizes = RefCell::new(Vec::new());
    let recorder = |batch: &[Board]| {
        sizes.borrow_mut().push(batch.len());
        no_opinion(batch)
    };
    let report = BatchedMcts::new(recorder)
        .batch(16)
        .search(&Board::new(), &Limits::new().nodes(40));
    assert_eq!(sizes.take(), [1, 16, 16, 8]);
    assert!(report.visits.iter().all(|&(_, visits)| visits > 0));
    assert_eq!(
        (
            report.visits.iter().map(|it| it.1).sum::<u32>(),
            report.nodes
        ),
        (40, 40)
    );

    // Eight games leave seven eighths of each batch to virtual loss.
    for (games, batch) in [(40, 8), (8, 64)] {
        let search = BatchedMcts::new(recorder).batch(batch);
        let played = SelfPlay::new(&Board::new(), search)
            .games(games)
            .simulations(64);
        let lines = played.map(|game| game.unwrap().iter().map(|it| it.played).collect::<Vec<_>>());
        assert_eq!(lines.collect::<HashSet<_>>().len() as u64, games);
        let sizes = sizes.take();
        assert_eq!(sizes.iter().max(), Some(&batch));
        assert!(10 * sizes.iter().sum::<usize>() > 7 * batch * sizes.len());
    }
}

#[test]
fn priors_guide_the_search_and_noise_and_temperature_vary_it_by_the_seed() {
    let centre = |batch: &[Board]| {
        let priors: [f32; 25] = std::array::from_fn(|cell| if cell == 12 { 24.0 } else { 1.0 });
        Ok(vec![Prediction::new(0.0, priors); batch.len()])
    };
    let centre_moves = |adapt: fn(BatchedMcts<_>) -> BatchedMcts<_>| {
        let moves = || {
            let mut search = adapt(BatchedMcts::new(centre).seed(3));
            let mut next = || {
                search
                    .search(&Board::new(), &Limits::new().nodes(0))
                    .best_move
            };
            (0..400).map(|_| next()).collect::<Vec<_>>()
        };
        assert_eq!(moves(), moves());
        moves().iter().filter(|&&mv| mv == Some((2, 2))).count()
    };
    assert_eq!(centre_moves(|it| it), 400);
    assert_eq!(centre_moves(|it| it.gumbel(4)), 400);
    // The centre has half of the priors.
    assert!((170..230).contains(&centre_moves(|it| it.temperature(1.0))));
    assert!((170..230).contains(&centre_moves(|it| it.gumbel(4).temperature(1.0))));
    assert!(centre_moves(|it| it.root_noise(0.1, 1.0)) < 40);
}

#[test]
fn unfit_predictions_are_errors_that_name_the_cause() {
    type Spoil = fn(&mut Vec<Prediction>);
    let faults: [(Spoil, &str); 8] = [
        (|it| _ = it.pop(), "gave 7 predictions for 8 positions"),
        (
            |it| it.push(it[0].clone()),
            "gave 9 predictions for 8 positions",
        ),
        (|it| it[3].value = f32::NAN, "the value NaN"),
        (|it| it[3].value = -7.0, "the value -7"),
        (|it| it[3].priors[200] = f32::NAN, "the prior NaN"),
        (|it| it[3].priors[0] = f32::INFINITY, "the prior inf"),
        (|it| it[3].priors[0] = -1.0, "logits need a softmax"),
        (
            |it| it[3].priors.truncate(30),
            "gave 30 priors for one position, and 256",
        ),
    ];
    for (spoil, message) in faults {
        let spoilt = |batch: &[Board]| {
            let mut predictions = no_opinion(batch)?;
            if batch.len() > 1 {
                spoil(&mut predictions);
            }
            Ok(predictions)
        };
        let error = BatchedMcts::new(spoilt).try_search(&Board::new(), &Limits::new());
        assert!(
            error.unwrap_err().to_string().contains(message),
            "{message}"
        );
        let mut games = SelfPlay::new(&Board::new(), BatchedMcts::new(spoilt));
        assert!(
            games
                .next()
                .unwrap()
                .unwrap_err()
                .to_string()
                .contains(message)
        );
        assert!(games.next().is_none());
    }

    let error_of = |evaluator: fn(&[Board]) -> Answer| {
        let error = BatchedMcts::new(evaluator).try_search(&Board::new(), &Limits::new());
        error.unwrap_err().to_string()
    };
    assert!(error_of(|_| Err("no GPU".into())).ends_with("failed: no GPU"));
    assert!(error_of(|_| Ok(vec![Prediction::new(0.0, [1.0; 24])])).contains("the index 24"));
    let plain = (0..99)
        .map(random_graph)
        .find(|it| !it.node().guidance.has_move_index && it.outcome().is_none());
    let error = BatchedMcts::new(oracle as fn(&[Graph]) -> Answer)
        .try_search(&plain.unwrap(), &Limits::new());
    assert!(matches!(error, Err(EvaluationError::NoMoveIndex)));
}

#[test]
fn any_limit_ends_it_with_a_legal_move() {
    let stopped = StopHandle::new();
    stopped.stop();
    let all_zero: fn(&[Board]) -> Answer =
        |batch| Ok(vec![Prediction::new(1.0, [0.0; 25]); batch.len()]);
    let timed = |ms| Limits::new().time(Duration::from_millis(ms));
    for limits in [
        timed(0),
        timed(5),
        timed(5).depth(0),
        Limits::new().depth(1),
        Limits::until(&stopped),
    ] {
        for mut search in [
            BatchedMcts::new(all_zero),
            BatchedMcts::new(all_zero).gumbel(0),
        ] {
            let report = search.analyze(&Board::new(), &limits);
            assert!(Board::new().is_legal(&report.best_move.unwrap()) && report.moves.len() == 25);
        }
    }
    let mut games = SelfPlay::new(&Board::new(), BatchedMcts::new(all_zero)).stop(&stopped);
    assert!(games.next().is_none());
}

#[test]
fn plain_mcts_reports_its_visits_too() {
    let game = indexed((0..999).map(random_graph))
        .find(|game| Mcts::new().search(game, &Limits::new().nodes(20)).nodes == 20);
    let game = game.unwrap();
    let report = Mcts::new().search(&game, &Limits::new().nodes(20));
    assert!(report.visits.iter().map(|it| it.0).eq(game.moves()));
    assert_eq!(report.visits.iter().map(|it| it.1).sum::<u32>(), 20);
}
