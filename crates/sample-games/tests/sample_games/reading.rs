//! Every game reads back what it draws, and no text makes a reader panic.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use sample_games::game_core::general::{AsGeneral, GeneralGame, GeneralNotation, Turn};
use sample_games::game_core::{Diagram, Dialect, Grid, Mark, Notation, Player, write_moves};
use sample_games::{
    Breakthrough, DotsAndBoxes, EinStein, Hex, Kalah, Nim, Othello, OthelloBoard, Pig, Rolit,
    Tapatan,
};

/// Each position of a random game that a program would show, with the move that led to it.
fn positions<G: GeneralGame>(start: &G, rng: &mut Pcg64Mcg) -> Vec<(G, Option<G::Move>)> {
    let mut all = vec![(start.clone(), None)];
    while let Some((game, _)) = all
        .last()
        .filter(|it| it.0.turn() != Turn::Over && all.len() < 300)
    {
        let mv = game
            .moves()
            .collect::<Vec<_>>()
            .choose(rng)
            .unwrap()
            .clone();
        all.push((game.after(mv.clone()), Some(mv)));
    }
    all.retain(|(game, _)| game.turn() != Turn::Chance);
    all
}

fn check_diagrams<G: GeneralNotation + PartialEq + Debug>(start: &G) {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for (game, last_move) in (0..3)
        .flat_map(|_| positions(start, rng))
        .collect::<Vec<_>>()
    {
        for text in [last_move.as_ref(), None].map(|it| game.diagram(it).to_string()) {
            assert_eq!(start.parse_position(&text).as_ref(), Ok(&game), "\n{text}");
            // One slip of the hand may give an error or another position, but no panic.
            let mut chars: Vec<_> = text.chars().collect();
            let place = rand::RngExt::random_range(rng, 0..chars.len());
            chars[place] = *['é', '9', 'X', 'O', '\n', ' ', '+', '|', ':', '(']
                .choose(rng)
                .unwrap();
            if let Ok(other) = start.parse_position(&String::from_iter(chars)) {
                assert!(other.turn() == Turn::Over || other.moves().next().is_some());
            }
        }
    }
}

#[test]
fn every_diagram_reads_back() {
    check_diagrams(&AsGeneral(Nim::misere(&[3, 40, 0])));
    check_diagrams(&AsGeneral(Kalah::new()));
    check_diagrams(&AsGeneral(Othello::new()));
    check_diagrams(&AsGeneral(OthelloBoard::<4>::new()));
    check_diagrams(&AsGeneral(Tapatan::new()));
    check_diagrams(&AsGeneral(Hex::<11>::new()));
    check_diagrams(&AsGeneral(Hex::<2>::with_swap()));
    check_diagrams(&AsGeneral(Breakthrough::<5, 6>::new()));
    check_diagrams(&AsGeneral(DotsAndBoxes::<3, 2>::new()));
    check_diagrams(&Pig::new(3, 20).unwrap());
    check_diagrams(&EinStein::new());
    check_diagrams(&Rolit::new());
}

/// Two moves to a numbered line, as in PGN.
fn numbered(moves: &[String]) -> String {
    let line = |(number, pair): (u32, &[String])| format!("{number}. {}", pair.join(" "));
    let lines: Vec<_> = (1..).zip(moves.chunks(2)).map(line).collect();
    lines.join("\n")
}

fn check_moves_on_lines<G: Notation + PartialEq + Debug>(start: &G) {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for _ in 0..30 {
        let all = positions(&AsGeneral(start.clone()), rng);
        let moves: Vec<_> = all.iter().filter_map(|(_, mv)| mv.clone()).collect();
        let text = write_moves(start, &moves).join("\n");
        assert!(!Grid::resembles(&text), "\n{text}");
        let read = start.parse_position(&text, Dialect::STANDARD);
        assert_eq!(read.as_ref(), Ok(&all.last().unwrap().0.0), "\n{text}");
    }
}

#[test]
fn moves_on_lines_of_their_own_are_no_board() {
    check_moves_on_lines(&Othello::new());
    check_moves_on_lines(&Tapatan::new());
    check_moves_on_lines(&Hex::<2>::new());
    check_moves_on_lines(&Hex::<11>::new());
    check_moves_on_lines(&Breakthrough::<4, 5>::new());

    let wide = AsGeneral(Hex::<15>::new()).parse_position("o3 a1");
    assert_eq!(wide.unwrap().0.get(14, 2), Some(Player::First));
}

#[test]
fn a_line_of_obf_may_have_any_number_of_margins() {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for (game, _) in positions(&AsGeneral(Othello::new()), rng) {
        let cells = Notation::position_text(&game.0).unwrap().to_uppercase();
        let mut line = cells.replace('/', "").replace('.', "-").replace(':', " ");
        for note in ["", ";"].into_iter().chain([" G8:+18;"; 12]) {
            line += note;
            assert_eq!(line.parse().as_ref(), Ok(&game.0), "{line}");
        }
    }
}

#[test]
fn a_transcript_needs_neither_spaces_nor_passes() {
    let start = AsGeneral(OthelloBoard::<6>::new());
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    let mut passes = 0;
    for _ in 0..30 {
        let all = positions(&start, rng);
        let moves: Vec<_> = all.iter().filter_map(|(_, mv)| *mv).collect();
        let whole = write_moves(&start.0, &moves).concat();
        passes += whole.matches("pass").count();
        for text in [
            whole.replace("pass", ""),
            whole.replace("pass", "--"),
            whole.to_uppercase(),
            numbered(&write_moves(&start.0, &moves)),
        ] {
            assert_eq!(start.parse_position(&text).unwrap(), all.last().unwrap().0);
        }
    }
    assert!(passes > 5);
}

#[test]
fn three_by_three_is_read_as_people_draw_it() {
    for text in [
        " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "X|O|3\n4|X|6\n7|8|O",
        "  0 1 2\n0 X O .\n1 . X .\n2 . . O",
        "[[1, 2, 0], [0, 1, 0], [0, 0, 2]]",
        "x,o,b,b,x,b,b,b,o",
        "XO--X---O",
        "⚫⚪⬜\n⬜⚫⬜\n⬜⬜⚪",
        "🔴🔵⚪\n⚪🔴⚪\n⚪⚪🔵",
        "*O-/-*-/--O",
        "XO*/-X-/*-O",
        "X O 0\n0 X 0\n0 0 O",
        "['X', 'O', ' ']\n['', 'X', '']\n[None, None, 'O']",
        "array([[1, 2, 0],\n       [0, 1, 0],\n       [0, 0, 2]], dtype=int8)",
        "---------\n| X O   |\n|   X   |\n|     O |\n---------",
        "| | a | b | c |\n|-|-|-|-|\n| 1 | X | O | |\n| 2 | | X | |\n| 3 | | | O |",
        "Board 1:\nxo.\n.x.\n..o",
        "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
        "┌───┬───┬───┐\n│ X │ O │   │\n├───┼───┼───┤\n│   │ X │   │\n├───┼───┼───┤\n│   │   │ O │\n└───┴───┴───┘",
    ] {
        assert_eq!(
            Grid::parse(text, 3, 3).map(|it| it.to_string()),
            Ok("xo./.x./..o".into()),
            "\n{text}"
        );
    }
    for text in [
        "xo./.x./..o/...",
        "xo./.x/..o",
        "xo./.x./..o/junk",
        "xo.\n.1.\n..o",
        "xo.\n.x.\nxo\n..o",
        "1 2 0 0\n0 0 0\n0 0 0",
        "0 1 2 0\n0 0 0 0\n0 0 0 0",
        "x 0 .\n. x .\n. . .",
    ] {
        assert!(Grid::parse(text, 3, 3).is_err(), "\n{text}");
    }
}

#[test]
fn no_piece_or_mover_is_lost() {
    for (text, expected) in [
        ("b../.../...", "x../.../..."),
        ("100/000/000", "x../.../..."),
        ("x../...\n.../:o", "x../.../...:o"),
        ("bbb/bbb/bbb", ".../.../..."),
        ("⚪⚪⚪/⚪⚪⚪/⚪⚪⚪", ".../.../..."),
    ] {
        assert_eq!(Grid::parse(text, 3, 3).unwrap().to_string(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1_000)
    })]

    #[test]
    fn any_grids_diagram_reads_back(width in 1..14_usize, height in 1..14_usize, cells: [u8; 29]) {
        let cell = |x, y| usize::from(cells[(x + 13 * y) % 29]);
        let grid = Grid::new(width, height, |x, y| [None, Some(Player::First), Some(Player::Second)][cell(x, y) % 3]);
        let mark = |x, y| [Mark::Plain, Mark::LastMove, Mark::Winning][cell(x, y) / 100];
        for text in [Diagram::of_grid(&grid, mark).to_string(), grid.to_string()] {
            prop_assert!(Grid::resembles(&text) || width.min(height) == 1, "\n{}", text);
            prop_assert_eq!(Grid::parse(&text, width, height), Ok(grid.clone()), "\n{}", text);
        }
    }

    #[test]
    fn no_text_makes_a_reader_panic(
        text in "(\\PC{0,3}|[xoXO012.|/:;,+() \n-]{0,12}|heap 1:|first:|Score:|X to move.|turn's points;|die shows|[a-d][1-4]){0,9}",
        width in 0..5_usize,
        height in 0..5_usize,
    ) {
        let offsets = [
            Grid::parse(&text, width, height).err(),
            AsGeneral(Nim::default()).parse_position(&text).err(),
            AsGeneral(Kalah::new()).parse_position(&text).err(),
            AsGeneral(OthelloBoard::<4>::new()).parse_position(&text).err(),
            AsGeneral(Tapatan::new()).parse_position(&text).err(),
            AsGeneral(Hex::<2>::new()).parse_position(&text).err(),
            AsGeneral(Breakthrough::<2, 3>::new()).parse_position(&text).err(),
            AsGeneral(DotsAndBoxes::<1, 1>::new()).parse_position(&text).err(),
            Pig::default().parse_position(&text).err(),
            EinStein::new().parse_position(&text).err(),
            Rolit::new().parse_position(&text).err(),
        ];
        prop_assert!(offsets.iter().flatten().all(|error| error.offset() <= text.chars().count()));
    }
}
