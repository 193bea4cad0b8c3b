//! Players that are learned from the rules and `Hash` alone, and from a heuristic.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use learning::game_core::{Game, Guess, Player};
use learning::{Agent, Model, ModelError, TrainError, Trainer, Unreadable, learn};
use solvers::{Evaluator, Limits, Strategy};
use tictactoe::TicTacToe;

/// Wythoff's game: take any number from one heap, or as many from both. Whoever cannot, loses.
#[derive(Clone)]
struct Wythoff {
    heaps: [u8; 2],
    turn: Player,
    heuristic: fn([u8; 2]) -> Option<i32>,
    hash: fn([u8; 2], &mut dyn Hasher),
}

const START: Wythoff = Wythoff {
    heaps: [11, 14],
    turn: Player::First,
    heuristic: |_| None,
    hash: |heaps, mut to| heaps.hash(&mut to),
};

/// The mover loses just at `(⌊nφ⌋, ⌊nφ²⌋)` (Wythoff, 1907).
fn is_lost([one, other]: [u8; 2]) -> bool {
    let golden = f64::midpoint(1.0, 5.0_f64.sqrt());
    one.min(other) == (f64::from(one.abs_diff(other)) * golden) as u8
}

impl Hash for Wythoff {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.hash)(self.heaps, hasher);
    }
}

impl Game for Wythoff {
    type Move = [u8; 2];
    type Undo = [u8; 2];

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = [u8; 2]> {
        let all = (1..=14).flat_map(|n| [[n, 0], [0, n], [n, n]]);
        all.filter(|it| it[0] <= self.heaps[0] && it[1] <= self.heaps[1])
    }

    fn play(&mut self, taken: [u8; 2]) -> [u8; 2] {
        self.turn = self.turn.other();
        let left = [0, 1].map(|heap| self.heaps[heap] - taken[heap]);
        std::mem::replace(&mut self.heaps, left)
    }

    fn unplay(&mut self, heaps: [u8; 2]) {
        (self.heaps, self.turn) = (heaps, self.turn.other());
    }

    fn winner(&self) -> Option<Player> {
        (self.heaps == [0, 0]).then(|| self.turn.other())
    }

    fn heuristic(&self) -> Option<Guess> {
        (self.heuristic)(self.heaps).map(Guess::new)
    }
}

fn trained(start: &Wythoff, games: u64) -> Model<Wythoff> {
    Trainer::from_hash(start).games(games).run().unwrap()
}

fn positions(start: &Wythoff) -> impl Iterator<Item = Wythoff> {
    let heaps = (1..=10).flat_map(|one| (1..=13).map(move |other| [one, other]));
    heaps.map(|heaps| Wythoff { heaps, ..*start })
}

/// How many of the won positions an agent spoils, when it looks one move ahead.
fn errors(model: Model<Wythoff>, start: &Wythoff) -> usize {
    let agent = Agent::new(model);
    let spoils = |game: &Wythoff| {
        let report = agent.clone().search(game, &Limits::new().depth(1));
        let mut after = game.clone();
        after.play(report.best_move.unwrap());
        !is_lost(after.heaps)
    };
    positions(start)
        .filter(|it| !is_lost(it.heaps))
        .filter(spoils)
        .count()
}

#[test]
fn it_learns_a_game_from_its_hash_and_plays_alike_once_saved() {
    assert!(errors(trained(&START, 0), &START) > 50);
    let mut model = trained(&START, 8_000);
    let mut opened = Agent::from_bytes(&START, &model.to_bytes())
        .unwrap()
        .model();
    assert!(positions(&START).all(|it| model.evaluate(&it) == opened.evaluate(&it)));
    assert_eq!(opened.to_bytes(), model.to_bytes());
    let errors = errors(model, &START);
    assert!(errors <= 5, "{errors}");
}

#[test]
fn the_heuristic_judges_until_the_network_has_matched_it() {
    let perfect = Wythoff {
        heuristic: |heaps| Some(if is_lost(heaps) { -100 } else { 100 }),
        ..START
    };
    let mut model = learn(&perfect, Duration::from_nanos(1), 1).unwrap().model();
    assert!(model.defers_to_heuristic());
    assert!(positions(&perfect).all(|it| Some(model.evaluate(&it)) == it.heuristic()));
    assert!(
        Agent::from_bytes(&perfect, &model.to_bytes())
            .unwrap()
            .model()
            .defers_to_heuristic()
    );

    let misleading = Wythoff {
        heuristic: |heaps| Some(i32::from(heaps[0]) - i32::from(heaps[1])),
        ..START
    };
    let model = trained(&misleading, 8_000);
    assert!(!model.defers_to_heuristic());
    let errors = errors(model, &misleading);
    assert!(errors <= 5, "{errors}");
}

#[test]
fn a_player_that_would_be_misread_is_refused() {
    let start = Wythoff {
        heuristic: |heaps| Some(heaps[0].into()),
        ..START
    };
    let bytes = trained(&start, 1).to_bytes();
    let error = |start| Agent::from_bytes(&start, &bytes).unwrap_err();
    // Other fields, and other widths and byte orders, as on other platforms.
    let hashes: [fn([u8; 2], &mut dyn Hasher); 3] = [
        |[one, other], mut to| [other, one].hash(&mut to),
        |heaps, mut to| heaps.map(u32::from).hash(&mut to),
        |heaps, mut to| (true, heaps).hash(&mut to),
    ];
    for hash in hashes {
        assert!(matches!(
            error(Wythoff { hash, ..start }),
            ModelError::WrongGame { .. }
        ));
    }
    assert!(matches!(error(START), ModelError::WrongHeuristic));

    let start = TicTacToe::new();
    let [of_cells, of_hash] = [Trainer::new, Trainer::from_hash]
        .map(|new| new(&start).games(1).run().unwrap().to_bytes());
    assert!(matches!(
        Model::from_bytes(&start, &of_hash),
        Err(ModelError::ReadsHash)
    ));
    assert!(matches!(
        Agent::from_bytes(&start, &of_cells),
        Err(ModelError::ReadsCells)
    ));
}

#[test]
fn a_hash_that_shows_nothing_is_an_error() {
    let blank = Wythoff {
        hash: |_, _| {},
        ..START
    };
    let error = learn(&blank, Duration::from_secs(60), 1).unwrap_err();
    assert_eq!(error, TrainError::Unreadable(Unreadable::Opaque));
}

#[test]
fn an_agent_can_be_shared_and_levelled() {
    fn shared<T: Clone + Send + Sync>(agent: T) -> T {
        agent
    }
    let agent = shared(learn(&START, Duration::from_millis(20), 1).unwrap());
    let opening = |seed| {
        agent
            .level(1)
            .seed(seed)
            .search(&START, &Limits::new())
            .best_move
    };
    assert_eq!(opening(1), opening(1));
    assert!((2..10).any(|seed| opening(seed) != opening(1)));
}
