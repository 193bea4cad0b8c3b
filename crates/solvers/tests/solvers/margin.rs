//! Exact margins against plain minimax and known values.

use sample_games::{DotsAndBoxes, Kalah, Othello, OthelloBoard, OthelloMove};
use solvers::game_core::{Game, Key, MarginBounds, Player, Scored};
use solvers::{ExactMargin, Limits, Report, Request, Strategy, best_margin, random_move};

use crate::positions::{after, random_positions};

/// The first player's margin, by plain minimax.
fn truth<G: Scored>(game: &G) -> i32 {
    if game.outcome().is_some() {
        return game.margin();
    }
    let sign = i32::from(game.turn().sign());
    let leads = game.moves().map(|mv| sign * truth(&after(game, &mv)));
    sign * leads.max().unwrap()
}

/// The law of reports: every bound is true, and each move of the line keeps to the value.
#[track_caller]
fn assert_honest<G: Scored>(game: &G, report: &Report<G::Move>) {
    let lead = |position: &G| truth(position) * i32::from(game.turn().sign());
    let bounds = report.value.margin.unwrap();
    assert!(bounds.contains(lead(game)), "{report:?}");
    assert_eq!(report.best_move.is_none(), game.outcome().is_some());
    assert_eq!(report.best_move.as_ref(), report.line.first());
    if let Some(outcome) = report.value.outcome() {
        assert_eq!(i32::from(outcome.value()), truth(game).signum());
    }
    let mut position = game.clone();
    for mv in &report.line {
        position.try_play(mv.clone()).ok().unwrap();
        assert!(bounds.contains(lead(&position)), "{report:?}");
    }
    for (mv, value) in &report.moves {
        assert!(
            value.margin.unwrap().contains(lead(&after(game, mv))),
            "{report:?}"
        );
    }
}

/// Checks positions `plies` random moves from `start`, at many limits and then without one.
fn check_endings<G: Scored>(start: &G, plies: u64) {
    let mut warm = ExactMargin::new();
    for seed in 0..12 {
        let mut game = start.clone();
        for ply in 0..plies {
            if let Some(mv) = random_move(&game, 100 * seed + ply) {
                game.play(mv);
            }
        }
        let mut tiny = ExactMargin::new().table_bytes(256).unwrap();
        for limits in [0, 1, 3, 10, 30]
            .map(|n| [Limits::new().nodes(n), Limits::new().depth(n as u32)])
            .as_flattened()
        {
            assert_honest(
                &game,
                &tiny.run(&game, Request::new(limits).all_moves().whole_line()),
            );
        }
        for solver in [
            &mut tiny,
            &mut warm,
            &mut ExactMargin::new().table_bytes(0).unwrap(),
        ] {
            let report = solver.run(&game, Request::new(&Limits::new()).all_moves().whole_line());
            assert_honest(&game, &report);
            let mut values = report
                .moves
                .iter()
                .map(|(_, value)| value)
                .chain([&report.value]);
            assert!(values.all(|value| value.margin.unwrap().margin().is_some()));
            assert_eq!(report.moves.is_empty(), game.outcome().is_some());
            let end = report
                .line
                .iter()
                .fold(game.clone(), |game, mv| after(&game, mv));
            assert!(end.outcome().is_some());
        }
        assert_eq!(best_margin(&game).1, truth(&game));
    }
}

fn kalah(seeds: u8) -> Kalah {
    let holes = std::array::from_fn(|hole| if hole % 7 == 6 { 0 } else { seeds });
    Kalah::from_holes(holes, Player::First).unwrap()
}

#[test]
fn endings_agree_with_minimax_under_any_limit() {
    check_endings(&OthelloBoard::<4>::new(), 5);
    check_endings(&DotsAndBoxes::<3, 2>::new(), 11);
    let ending: Kalah = "0 0 1 2 0 1 9 0 0 0 1 2 1 7 | first".parse().unwrap();
    check_endings(&ending, 3);
}

/// A game with its key and none of [`Scored`]'s hints, or with an estimate that is nonsense.
#[derive(Clone)]
struct Unhinted {
    game: Othello,
    has_estimate: bool,
}

impl Game for Unhinted {
    type Move = OthelloMove;
    type Undo = Othello;

    fn turn(&self) -> Player {
        self.game.turn()
    }
    fn moves(&self) -> impl Iterator<Item = OthelloMove> {
        self.game.moves()
    }
    fn play(&mut self, mv: OthelloMove) -> Othello {
        self.game.play(mv)
    }
    fn unplay(&mut self, before: Othello) {
        self.game.unplay(before);
    }
    fn winner(&self) -> Option<Player> {
        self.game.winner()
    }
    fn key(&self) -> Option<Key> {
        self.game.key()
    }
}

impl Scored for Unhinted {
    fn margin(&self) -> i32 {
        self.game.margin()
    }
    fn margin_estimate(&self) -> Option<f32> {
        assert!(self.outcome().is_none());
        let nonsense = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -3.5, 0.0, 70.0];
        self.has_estimate
            .then_some(nonsense[(self.key()?.bits() % 7) as usize])
    }
}

#[test]
fn othellos_hints_change_no_margin_and_nor_does_a_wild_estimate() {
    let is_late = |game: &Othello| game.discs(Player::First) + game.discs(Player::Second) == 52;
    for game in random_positions(&Othello::new(), 12, is_late) {
        let margins = |report: Report<OthelloMove>| {
            let best = report
                .moves
                .iter()
                .find(|it| Some(it.0) == report.best_move);
            assert_eq!(best.unwrap().1, report.value);
            report.moves
        };
        let hinted = margins(ExactMargin::new().analyze(&game, &Limits::new()));
        for has_estimate in [false, true] {
            let plain = Unhinted { game, has_estimate };
            assert_eq!(
                margins(ExactMargin::new().analyze(&plain, &Limits::new())),
                hinted
            );
            // The best move's margin was found at the root, so this checks it from below.
            let (best, margin) = best_margin(&plain);
            assert_eq!(best_margin(&after(&game, &best.unwrap())).1, margin);
        }
    }
}

#[test]
fn starts_have_their_known_margins() {
    assert_eq!(best_margin(&OthelloBoard::<4>::new()).1, -10);
    assert_eq!([1, 2].map(|seeds| best_margin(&kalah(seeds)).1), [2, 6]);
    assert_eq!(best_margin(&DotsAndBoxes::<2, 3>::new()).1, -2);
    let game = DotsAndBoxes::<2, 4>::new();
    let report = ExactMargin::new().threads(2).search(&game, &Limits::new());
    assert_eq!(report.value.margin, Some(MarginBounds::exact(2)));
    assert_eq!(best_margin(&after(&game, &report.best_move.unwrap())).1, 2);
}

/// Players take coins from either end of a row.
#[derive(Clone)]
struct Coins {
    row: Vec<i32>,
    margin: i32,
    turn: Player,
}

impl Game for Coins {
    type Move = usize;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.row.len()).filter(|&at| at == 0 || at + 1 == self.row.len())
    }

    fn play(&mut self, at: usize) -> Self {
        let before = self.clone();
        self.margin += self.row.remove(at) * i32::from(self.turn.sign());
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let leader = [Player::Second, Player::First][usize::from(self.margin > 0)];
        (self.row.is_empty() && self.margin != 0).then_some(leader)
    }
}

impl Scored for Coins {
    fn margin(&self) -> i32 {
        self.margin
    }

    /// No two coins are alike.
    fn gain_key(&self) -> Option<Key> {
        Some(Key::exact(
            u64::from(self.row[0] as u32) << 8 | self.row.len() as u64,
        ))
    }
}

#[test]
fn margins_of_any_size_are_exact() {
    for scale in [1, 1_000, 32_767, 10_000_000] {
        let row = [3, -7, 12, 1, 30, -2, 9, 21, 5, -14, 8].map(|coin| coin * scale + coin);
        let start = Coins {
            row: row.to_vec(),
            margin: 0,
            turn: Player::Second,
        };
        check_endings(&start, 2);
    }
}
