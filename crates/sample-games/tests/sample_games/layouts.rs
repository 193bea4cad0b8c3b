//! A layout's text, and the notes that say what a move did.

use sample_games::Kalah;
use sample_games::game_core::{BoardStyle, Diagram, Grid, Layout, Mark, Notation, Player, Spot};

#[track_caller]
fn assert_draws(diagram: impl Into<Diagram>, expected: &[&str]) {
    let text = diagram.into().to_string();
    assert_eq!(
        text.lines().map(str::trim_end).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn walls_stacks_and_labels_are_drawn() {
    let mut board = Layout::grid(2, 2).with_style(BoardStyle::Walls);
    board
        .wall(Spot::Below(0, 0), None)
        .wall(Spot::RightOf(0, 1), Some(1));
    for owner in [Player::First, Player::First, Player::Second] {
        board.stone((1, 0), owner);
    }
    board
        .mark((1, 0), Mark::LastMove)
        .label((1, 1), 7)
        .neutral((0, 1), '*');
    assert_draws(
        board,
        &[
            "      a     b",
            " 1    .  (X2O)",
            "   =====",
            " 2    * #   7",
        ],
    );
}

#[test]
fn places_far_apart_are_drawn_side_by_side() {
    let mut board = Layout::new();
    board
        .line([(5, 900), (70_000, 3)])
        .line([(5, 3), (70_000, 900)]);
    assert_draws(board, &[" .   .", "   ×", " .   ."]);
    assert_draws(Layout::new().with_columns(1..), &[]);
}

#[test]
fn new_labels_leave_the_caption_alone() {
    let grid = Grid::new(2, 1, |_, _| None);
    let diagram = Diagram::of_grid(&grid, |_, _| Mark::Plain).text("a caption");
    assert_draws(
        diagram.map_labels(|it| it.to_uppercase()),
        &["    A  B", " 1  .  .", "a caption"],
    );
}

#[test]
fn a_note_counts_the_captured_seeds_and_no_sown_ones() {
    let game: Kalah = "1 0 0 0 0 9 0 2 2 2 2 5 2 0 | first".parse().unwrap();
    assert_eq!(game.move_note(&0).as_deref(), Some("captures 6 seeds"));
    assert_eq!(Kalah::new().move_note(&5), None);
}
