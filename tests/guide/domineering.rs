//! The code of `docs/guide.md`.

use board_game_ai::prelude::*;

const SIDE: usize = 5;

#[derive(Clone, Hash, PartialEq)]
struct Domineering {
    filled: [bool; SIDE * SIDE],
    turn: Player,
}

const START: Domineering = Domineering { filled: [false; SIDE * SIDE], turn: Player::First };

impl Domineering {
    /// The pairs of empty cells where `player` could lay a domino.
    fn room(&self, player: Player) -> impl Iterator<Item = [usize; 2]> {
        let step = if player == Player::First { SIDE } else { 1 };
        (0..SIDE * SIDE - step)
            .map(move |cell| [cell, cell + step])
            .filter(move |&[_, b]| step == SIDE || b % SIDE != 0) // Not across the right edge.
            .filter(|&[a, b]| !self.filled[a] && !self.filled[b])
    }
}

impl Game for Domineering {
    type Move = [usize; 2];
    type Undo = [usize; 2];

    fn turn(&self) -> Player { self.turn }
    fn moves(&self) -> impl Iterator<Item = [usize; 2]> { self.room(self.turn) }
    fn play(&mut self, cells: [usize; 2]) -> [usize; 2] {
        for cell in cells { self.filled[cell] = true }
        self.turn = self.turn.other();
        cells
    }
    fn unplay(&mut self, cells: [usize; 2]) {
        for cell in cells { self.filled[cell] = false }
        self.turn = self.turn.other();
    }
    fn winner(&self) -> Option<Player> { self.moves().next().is_none().then(|| self.turn.other()) }

    fn key(&self) -> Option<Key> {
        let mut bits = self.turn.index() as u64;
        for cell in self.filled {
            bits = bits << 1 | u64::from(cell);
        }
        Some(Key::exact(bits))
    }

    fn bounds(&self) -> Bounds {
        // The mover can lay at most one domino in each of their places.
        let mut mover_at_most = 0;
        let mut taken = [false; SIDE * SIDE];
        for [a, b] in self.room(self.turn) {
            mover_at_most += 1;
            if mover_at_most > 2 {
                return Bounds::UNKNOWN; // With more room, the proof seldom works.
            }
            taken[a] = true;
            taken[b] = true;
        }
        // The opponent can count on places that overlap neither those nor each other.
        let mut opponent_at_least = 0;
        for [a, b] in self.room(self.turn.other()) {
            if !taken[a] && !taken[b] {
                opponent_at_least += 1;
                taken[a] = true;
                taken[b] = true;
            }
        }
        if opponent_at_least >= mover_at_most {
            Bounds::at_most(Score::loss_in(2 * mover_at_most))
        } else {
            Bounds::UNKNOWN
        }
    }

    fn heuristic(&self) -> Option<Guess> {
        let room = |player| self.room(player).count() as i32;
        Some(Guess::new(500 * (room(self.turn) - room(self.turn.other()))))
    }
}

impl Notation for Domineering {
    fn move_text(&self, &[cell, _]: &[usize; 2]) -> String {
        Grid::cell_name(cell % SIDE, cell / SIDE)
    }

    fn diagram(&self, last: Option<&[usize; 2]>) -> Diagram {
        let owner = |x: usize, y: usize| self.filled[y * SIDE + x].then_some(Player::First);
        let grid = Grid::new(SIDE, SIDE, owner);
        let is_last = |x, y| last.is_some_and(|cells| cells.contains(&(y * SIDE + x)));
        Diagram::of_grid(&grid, |x, y| if is_last(x, y) { Mark::LastMove } else { Mark::Plain })
    }

    fn clicks(&self, &[cell, _]: &[usize; 2]) -> Vec<(usize, usize)> {
        vec![(cell % SIDE, cell / SIDE)]
    }
}

fn main() -> std::process::ExitCode {
    game_cli::play(START)
}

impl Cells for Domineering {
    fn size(&self) -> (usize, usize) { (SIDE, SIDE) }
    fn states(&self) -> u8 { 2 }
    fn cell(&self, x: usize, y: usize) -> u8 { self.filled[y * SIDE + x].into() }
}

#[test]
fn check_it() {
    game_check::check(&START);
    game_check::Checker::new(&START).equality().notation().cells().run().unwrap();
}

#[test]
fn get_a_player() {
    let agent = learning::learn(&START, std::time::Duration::from_secs(1), 1).unwrap();

    let limits = Limits::new().time(std::time::Duration::from_millis(10));
    let report = agent.clone().search(&START, &limits);
    println!("play {:?}: {}", report.best_move, report.value);
    assert!(report.best_move.is_some());
}

fn seat_it(agent: &learning::Agent<Domineering>) -> std::process::ExitCode {
    let entry = game_cli::Entry::new("domineering", START).judge_by(agent.model());
    let terminal = game_cli::Cli::new(game_cli::Play::new()).game(entry);
    terminal.run()
}

#[test]
fn ask_for_the_best_move() {
    // `Auto` proves what it can, and otherwise gives a good move within the limits.
    let limits = Limits::new().time(std::time::Duration::from_millis(10));
    let report = Auto::new().search(&START, &limits);
    println!("play {:?}: {}", report.best_move, report.value);

    // `minimax` is always exact, however long that takes.
    let (best_move, value) = minimax(&START);
    assert!(best_move.is_some());
    assert_eq!(value, -1); // The second player wins.
}

#[test]
fn an_interface_of_your_own() {
    let mut game = game_play::GameInProgress::new(START);
    game.seat(1, AlphaBeta::new(), Limits::new().depth(4)); // The second player.
    game.play([0, SIDE]).unwrap();
    game.play_ai().unwrap(); // In a frame loop, call `poll`, which never waits.
    assert_eq!(game.moves().len(), 2);
}

#[test]
fn compare_two_versions() {
    use arena::{Contestant, Match};

    let limits = Limits::new().depth(2);
    let new = Contestant::new("heuristic", |_| AlphaBeta::new()).limits(limits.clone());
    let no_opinion = |_: &Domineering| Guess::EVEN;
    let old = Contestant::new("no opinion", |_| AlphaBeta::with_evaluator(no_opinion))
        .limits(limits);
    let report = Match::new(START).games(400).play(&new, &old);
    println!("{report}");
    assert!(report.standing.elo().low > 0.0);
}

#[test]
fn learn_a_better_heuristic() {
    use arena::{Contestant, Match};

    let model = learning::Trainer::new(&START).games(20_000).run().unwrap();

    let limits = Limits::new().depth(2);
    let learned = Contestant::new("learned", |_| AlphaBeta::with_evaluator(model.clone()));
    let written = Contestant::new("written", |_| AlphaBeta::new()).limits(limits.clone());
    let report = Match::new(START).games(400).play(&learned.limits(limits), &written);
    assert!(report.standing.elo().low > 0.0);
    println!("{report}");
}

/// The game with only its first so many hints.
#[derive(Clone)]
struct Stage(Domineering, usize);

impl Game for Stage {
    type Move = [usize; 2];
    type Undo = [usize; 2];

    fn turn(&self) -> Player { self.0.turn }
    fn moves(&self) -> impl Iterator<Item = [usize; 2]> { self.0.moves() }
    fn play(&mut self, cells: [usize; 2]) -> [usize; 2] { self.0.play(cells) }
    fn unplay(&mut self, cells: [usize; 2]) { self.0.unplay(cells) }
    fn winner(&self) -> Option<Player> { self.0.winner() }
    fn key(&self) -> Option<Key> { if self.1 >= 1 { self.0.key() } else { None } }
    fn bounds(&self) -> Bounds { if self.1 >= 2 { self.0.bounds() } else { Bounds::UNKNOWN } }
}

#[test]
#[ignore = "prints the gain of each hint"]
fn each_hint_saves_nodes() {
    let solve = |hints| Exact::new().search(&Stage(START, hints), &Limits::new());
    let reports = [0, 1, 2].map(solve);
    for report in &reports {
        println!("{}: {} nodes in {:.2?}", report.value, report.nodes, report.time);
    }
    for pair in reports.windows(2) {
        assert_eq!(pair[0].value, pair[1].value);
        assert!(pair[0].nodes > pair[1].nodes);
    }
    compare_two_versions();
    learn_a_better_heuristic();
}
