//! The code of `docs/guide.md`, compiled and run. A test holds the guide to this file.

#![allow(clippy::pedantic, reason = "the guide keeps its code short")]

#[rustfmt::skip]
mod guide {
    use solvers::game_core::{Bounds, Guess, Key, Score};
    use solvers::game_core::{Game, Player};

    const SIDE: usize = 5;

    #[derive(Clone, PartialEq)]
    struct Domineering {
        filled: [bool; SIDE * SIDE],
        turn: Player,
    }

    const START: Domineering = Domineering { filled: [false; SIDE * SIDE], turn: Player::First };

    impl Domineering {
        /// The pairs of empty cells where `player` could lay a domino.
        fn room(&self, player: Player) -> impl Iterator<Item = [usize; 2]> {
            let step = if player == Player::First { SIDE } else { 1 };
            let pairs = (0..SIDE * SIDE - step).map(move |cell| [cell, cell + step]);
            pairs.filter(move |&[a, b]| !self.filled[a] && !self.filled[b] && (step == SIDE || b % SIDE != 0))
        }
    }

    impl Game for Domineering {
        type Move = [usize; 2];
        type Undo = [usize; 2];

        fn turn(&self) -> Player { self.turn }
        fn moves(&self) -> impl Iterator<Item = [usize; 2]> { self.room(self.turn) }
        fn play(&mut self, [a, b]: [usize; 2]) -> [usize; 2] {
            (self.filled[a], self.filled[b], self.turn) = (true, true, self.turn.other());
            [a, b]
        }
        fn unplay(&mut self, [a, b]: [usize; 2]) {
            (self.filled[a], self.filled[b], self.turn) = (false, false, self.turn.other());
        }
        fn winner(&self) -> Option<Player> { self.moves().next().is_none().then(|| self.turn.other()) }

    fn key(&self) -> Option<Key> {
        let bits = self.filled.iter().fold(self.turn.index() as u64, |bits, &cell| bits << 1 | u64::from(cell));
        Some(Key::exact(bits))
    }

    fn bounds(&self) -> Bounds {
        const NOT_LAST_COLUMN: u32 = 0b01111_01111_01111_01111_01111;
        let empty = self.filled.iter().rev().fold(0, |cells, &filled| cells << 1 | u32::from(!filled));
        // The first cell of each place among `cells`, for dominoes whose other cell is `step` further.
        let places = |cells: u32, step: usize| cells & cells >> step & if step == 1 { NOT_LAST_COLUMN } else { !0 };
        // How many dominoes fit there side by side. Five cells in a line hold two at most.
        let fit = |cells, step: usize| {
            let all = places(cells, step);
            let first = all & !(all << step);
            let third = all & all << step & first << (2 * step);
            (first | third).count_ones()
        };
        let safe = |step, other: usize| fit(empty & !(places(empty, other) | places(empty, other) << other), step);
        let (own, enemy) = if self.turn == Player::First { (SIDE, 1) } else { (1, SIDE) };
        if safe(own, enemy) > fit(empty, enemy) {
            Bounds::at_least(Score::win_in(2 * fit(empty, enemy) + 1))
        } else if safe(enemy, own) >= fit(empty, own) {
            Bounds::at_most(Score::loss_in(2 * fit(empty, own)))
        } else {
            Bounds::UNKNOWN
        }
    }

    fn heuristic(&self) -> Option<Guess> {
        let room = |player| self.room(player).count() as i32;
        Some(Guess::new(500 * (room(self.turn) - room(self.turn.other()))))
    }
    }

    use solvers::game_core::{Diagram, Grid, Mark, Notation};

    impl Notation for Domineering {
        fn move_text(&self, &[cell, _]: &[usize; 2]) -> String {
            Grid::cell_name(cell % SIDE, cell / SIDE)
        }

        fn diagram(&self, last: Option<&[usize; 2]>) -> Diagram {
            let grid = Grid::new(SIDE, SIDE, |x, y| self.filled[y * SIDE + x].then_some(Player::First));
            let is_last = |x, y| last.is_some_and(|cells| cells.contains(&(y * SIDE + x)));
            Diagram::of_grid(&grid, |x, y| if is_last(x, y) { Mark::LastMove } else { Mark::Plain })
        }
    }

    fn main() -> std::process::ExitCode {
        game_cli::play(START)
    }

    #[test]
    fn check_it() {
        game_check::check(&START);
        game_check::Checker::new(&START).equality().notation().run().unwrap();
        let _program: fn() -> _ = main;
    }

    #[test]
    fn ask_for_the_best_move() {
        use solvers::{Limits, Mcts, Strategy};

        let (best_move, value) = solvers::minimax(&START);
        assert!(best_move.is_some());
        assert_eq!(value, -1); // The second player wins.

        // Most games are too big for that. These give a good move within a limit.
        let report = Mcts::new().search(&START, &Limits::new().time(std::time::Duration::from_millis(10)));
        println!("play {:?}: {}", report.best_move, report.value);
    }

    #[test]
    fn compare_two_versions() {
        use solvers::Limits;
        use arena::{Contestant, Match};
        use solvers::AlphaBeta;

        let limits = Limits::new().depth(2);
        let new = Contestant::new("heuristic", |_| AlphaBeta::new()).limits(limits.clone());
        let old = Contestant::new("no opinion", |_| AlphaBeta::with_evaluator(|_: &Domineering| Guess::EVEN)).limits(limits);
        let report = Match::new(START).games(400).play(&new, &old);
        println!("{report}");
        assert!(report.standing.elo().low > 0.0);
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
        use solvers::{Exact, Limits, Strategy};
        let reports = [0, 1, 2].map(|hints| Exact::new().search(&Stage(START, hints), &Limits::new()));
        for report in &reports {
            println!("{}: {} nodes in {:.2?}", report.value, report.nodes, report.time);
        }
        assert!(reports.windows(2).all(|pair| pair[0].value == pair[1].value && pair[0].nodes > pair[1].nodes));
        compare_two_versions();
    }
}

#[test]
fn every_line_of_code_in_the_docs_is_compiled() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let compiled = squeezed(include_str!("guide.rs"));
    for page in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let text = std::fs::read_to_string(page.unwrap().path()).unwrap();
        for block in text
            .split("```rust")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
        {
            // Later blocks add methods before the brace that ends an earlier one.
            assert!(
                compiled.contains(squeezed(block).trim_end_matches('}')),
                "not in this file:{block}"
            );
        }
    }
}
