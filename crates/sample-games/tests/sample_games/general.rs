//! The general games against their laws and their rules. `benches/peers/openspiel.py` also compares
//! them with OpenSpiel.

use game_check::general::Checker;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use sample_games::game_core::general::{GeneralGame, GeneralNotation, Turn, perft};
use sample_games::{EinStein, Pig, Rolit};

#[test]
fn the_laws_hold() {
    for (players, goal) in [(2, 100), (3, 1), (4, 250)] {
        let start = Pig::new(players, goal).unwrap();
        Checker::new(&start).notation().games(4).run().unwrap();
    }
    Checker::new(&EinStein::new())
        .notation()
        .games(20)
        .run()
        .unwrap();
    Checker::new(&Rolit::new())
        .notation()
        .games(10)
        .run()
        .unwrap();
}

fn texts<G: GeneralNotation>(game: &G) -> String {
    game.moves()
        .map(|mv| game.move_text(&mv))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_one_loses_the_turns_points_and_enough_must_be_banked() {
    let after = |text| Pig::new(3, 10).unwrap().parse_position(text).unwrap();
    let text = after("roll 4 hold roll 6 roll 1 roll").position_text();
    assert_eq!(text.unwrap(), "to 10: 4 0 0 | 0 | third rolls");
    assert_eq!(texts(&after("4 0 0 | 6 | first")), "hold");
    let won = after("hold roll 5 roll 5 hold");
    assert_eq!(
        (won.turn(), [0, 1, 2].map(|it| won.payoff(it))),
        (Turn::Over, [0.0, 1.0, 0.0])
    );
}

#[test]
fn a_missing_cube_lets_its_neighbours_in_number_move() {
    assert_eq!(perft(&EinStein::new(), 2), 720 * 720);
    let moves = |die| {
        let text = format!("2...5/...../...../...../6..a. | first {die}");
        texts(&EinStein::new().parse_position(&text).unwrap())
    };
    assert_eq!(moves(1), "a1b1 a1a2 a1b2");
    assert_eq!(moves(3), "a1b1 a1a2 a1b2 e1e2");
    assert_eq!(moves(5), "e1e2");
    assert_eq!(moves(6), "a5b5");
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1 | 0 | first", "2 to 4 players"),
        ("to 0: 0 0 | 0 | first", "goal is from 1"),
        ("0 0 | 0 | third", "has no score"),
        ("100 0 | 0 | second", "after the goal"),
        ("99 0 | 200 | first", "enough points"),
        ("0 0 | 0", "expected a position"),
        ("roll 7", "7"),
    ] {
        let error = Pig::default().parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    for (text, cause) in [
        ("11.../...../...../...../...a. | first", "twice"),
        ("1..../...../...../...../...a | first", "25"),
        ("1...é/...../...../...../...a. | first", "1 to 6"),
        ("1..../...../...../...../...a. | third", "first or second"),
        ("1..../...../...../...../...a. | first 7", "a die"),
        ("...../...../...../...../...a1 | first", "after a win"),
    ] {
        let error = EinStein::new()
            .parse_position(text)
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

type Board = [Option<usize>; 64];

/// The cells from `cell` on in each direction, up to an empty one or the edge.
fn rays(board: &Board, cell: u8) -> impl Iterator<Item = Vec<usize>> {
    (0..9).filter(|&way| way != 4).map(move |way| {
        let point = |step| {
            (
                i32::from(cell % 8) + step * (way % 3 - 1),
                i32::from(cell / 8) + step * (way / 3 - 1),
            )
        };
        let points = (1..)
            .map(point)
            .take_while(|(x, y)| (0..8).contains(x) && (0..8).contains(y));
        points
            .map(|(x, y)| (8 * y + x) as usize)
            .take_while(|&it| board[it].is_some())
            .collect()
    })
}

fn turned(board: &Board, cell: u8, mover: usize) -> Vec<usize> {
    let enclosed = |ray: Vec<usize>| {
        let own = ray.iter().position(|&it| board[it] == Some(mover));
        ray[..own.unwrap_or(0)].to_vec()
    };
    rays(board, cell).flat_map(enclosed).collect()
}

#[test]
fn rolit_agrees_with_plain_loops() {
    let cells =
        |game: &Rolit| -> Board { std::array::from_fn(|cell| game.get(cell % 8, cell / 8)) };
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..100 {
        let mut game = Rolit::new();
        let mut board = cells(&game);
        for mover in (0..3).cycle().take(60) {
            let empty = || (0..64).filter(|&cell| board[usize::from(cell)].is_none());
            let mut moves: Vec<_> = empty()
                .filter(|&it| !turned(&board, it, mover).is_empty())
                .collect();
            if moves.is_empty() {
                moves.extend(empty().filter(|&it| rays(&board, it).any(|ray| !ray.is_empty())));
            }
            assert_eq!(game.turn(), Turn::Player(mover));
            assert_eq!(game.moves().collect::<Vec<_>>(), moves);
            let mv = *moves.choose(&mut rng).unwrap();
            for cell in turned(&board, mv, mover).into_iter().chain([mv.into()]) {
                board[cell] = Some(mover);
            }
            game.play(mv);
            assert_eq!(cells(&game), board);
        }
        assert_eq!(game.turn(), Turn::Over);
        let counts = [0, 1, 2].map(|player| board.iter().filter(|&&it| it == Some(player)).count());
        let wins = counts.map(|count| f64::from(Some(&count) == counts.iter().max()));
        let shares = wins.map(|win| win / wins.iter().sum::<f64>());
        assert!((0..3).map(|player| game.payoff(player)).eq(shares));
    }
}
