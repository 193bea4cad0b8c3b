//! What a model learns, and the trainer's options.

use std::collections::HashSet;
use std::hash::Hash;
use std::time::Duration;

use learning::game_core::Cells;
use learning::{Model, Trainer, train};
use sample_games::{Kalah, OthelloBoard, Tapatan};
use solvers::{Evaluator, Limits, Mcts, StopHandle, Strategy, TablebaseBuilder};
use tictactoe::TicTacToe;

/// Among the reachable positions in which a move can spoil the true result, the share in which the
/// move that the model likes best does not.
fn accuracy<G: Cells + Eq + Hash + Send + Sync>(start: &G, model: &mut Model<G>) -> f64 {
    let mut tablebase = TablebaseBuilder::new().build(start, |_| {}).unwrap();
    let mut seen = HashSet::new();
    let mut waiting = std::collections::VecDeque::from([start.clone()]);
    let mut kept = Vec::new();
    while let Some(game) = waiting.pop_front().filter(|_| kept.len() < 500) {
        let moves: Vec<_> = game.moves().collect();
        let children = moves.iter().map(|mv| {
            let mut child = game.clone();
            child.play(mv.clone());
            child
        });
        let children: Vec<_> = children.collect();
        let mut result = |child: &G| {
            let outcome = tablebase.search(child, &Limits::new()).value.outcome();
            outcome.unwrap().value() * game.turn().sign()
        };
        let results: Vec<_> = children.iter().map(&mut result).collect();
        if results.iter().min() != results.iter().max() {
            let mut priors = Vec::new();
            model.priors(&game, &moves, &mut priors);
            let liked = (0..moves.len()).max_by(|&a, &b| priors[a].total_cmp(&priors[b]));
            kept.push(Some(&results[liked.unwrap()]) == results.iter().max());
        }
        let is_new = |child: &G| child.outcome().is_none() && seen.insert(child.clone());
        waiting.extend(children.into_iter().filter(is_new));
    }
    kept.iter().filter(|&&it| it).count() as f64 / kept.len() as f64
}

#[track_caller]
fn assert_learns<G: Cells + Eq + Hash + Send + Sync>(
    start: &G,
    games: u64,
    threads: usize,
    least: f64,
) {
    let trainer = |games| Trainer::new(start).threads(threads).games(games);
    let before = accuracy(start, &mut trainer(0).run().unwrap());
    let after = accuracy(start, &mut trainer(games).run().unwrap());
    assert!(
        before < least - 0.1 && after >= least,
        "from {before} to {after}"
    );
}

#[test]
fn it_learns_tictactoe_on_one_thread_and_on_several() {
    assert_learns(&TicTacToe::new(), 5_000, 1, 0.98);
    assert_learns(&TicTacToe::new(), 10_000, 3, 0.95);
}

#[test]
fn it_learns_with_passes() {
    assert_learns(&OthelloBoard::<4>::new(), 5_000, 1, 0.95);
}

#[test]
fn it_learns_with_extra_turns() {
    let start: Kalah = "0 0 0 3 2 1 0 0 0 0 3 2 1 0 | first".parse().unwrap();
    assert_learns(&start, 5_000, 1, 0.85);
}

#[test]
fn it_learns_where_play_repeats() {
    assert_learns(&Tapatan::new(), 3_000, 1, 0.95);
}

#[test]
fn mirror_images_are_judged_alike_and_for_the_mover() {
    let start = OthelloBoard::<4>::new();
    let mut model = Trainer::new(&start).games(2_000).run().unwrap();
    assert!(
        model.evaluate(&start).expected() < -0.3,
        "the first player loses"
    );
    let game: OthelloBoard<4> = "b1 a1 a2".parse().unwrap();
    for image in game.mirror_images() {
        assert_eq!(model.evaluate(&image), model.evaluate(&game));
    }
}

#[test]
fn mcts_plays_by_it() {
    let model = Trainer::new(&TicTacToe::new()).games(3_000).run().unwrap();
    // Only the centre holds the draw, which a few simulations cannot see.
    let corner: TicTacToe = "a1".parse().unwrap();
    let report = Mcts::with_evaluator(model).search(&corner, &Limits::new().nodes(3));
    assert_eq!(report.best_move, Some((1, 1)));
}

#[test]
fn a_seed_and_a_number_of_games_give_the_same_bytes() {
    let trainer = |seed| Trainer::new(&TicTacToe::new()).games(1_500).seed(seed);
    let bytes = trainer(1).run().unwrap().to_bytes();
    let slowly = trainer(1)
        .threads(1)
        .run_with_progress(|_| std::thread::sleep(Duration::from_millis(5)));
    assert_eq!(slowly.unwrap().to_bytes(), bytes);
    assert_ne!(trainer(2).run().unwrap().to_bytes(), bytes);
}

#[test]
fn a_resumed_model_keeps_what_it_knew() {
    let start = OthelloBoard::<4>::new();
    let mut first = Trainer::new(&start)
        .games(5_000)
        .name("small")
        .run()
        .unwrap();
    let saved = Model::from_bytes(&start, &first.to_bytes()).unwrap();
    let resumed = |games| {
        Trainer::new(&start)
            .resume(&saved)
            .games(games)
            .run()
            .unwrap()
    };
    assert_eq!(resumed(0).to_bytes(), first.to_bytes());
    let mut later = resumed(500);
    assert_eq!((later.games(), later.name()), (5_500, "small"));
    assert!(accuracy(&start, &mut later) > accuracy(&start, &mut first) - 0.02);
}

#[test]
fn each_limit_ends_it() {
    fn is_shareable(_: &(impl Evaluator<TicTacToe> + Clone + Send + Sync)) {}

    let start = TicTacToe::new();
    let model = train(&start, Duration::ZERO, 0);
    is_shareable(&model);
    assert_eq!(model.games(), 0);
    assert_eq!(
        Trainer::new(&start)
            .games(777)
            .threads(2)
            .run()
            .unwrap()
            .games(),
        777
    );

    let stop = StopHandle::new();
    let mut seen = 0;
    let model = Trainer::new(&start)
        .stop(&stop)
        .run_with_progress(|so_far| {
            assert_eq!(so_far.games, so_far.model.games());
            seen = so_far.games;
            stop.stop();
        });
    assert!(seen > 0 && model.unwrap().games() == seen);
}

#[test]
fn no_untrained_model_comes_back_as_a_success() {
    let start = OthelloBoard::<4>::new();
    assert!(train(&start, Duration::from_nanos(1), 0).games() > 0);
    let stop = StopHandle::new();
    stop.stop();
    let stopped = Trainer::new(&start).stop(&stop).run();
    assert_eq!(stopped.unwrap_err(), learning::TrainError::Stopped);
}
