//! Tic-tac-toe against its published numbers.

use std::collections::HashSet;

use game_check::Checker;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe::TicTacToe;
use tictactoe::game_core::{Game, PlayError, Player, PositionError, Tally};

fn visit(mut board: TicTacToe, games: &mut Tally, seen: &mut HashSet<TicTacToe>) {
    seen.insert(board);
    if let Some(outcome) = board.outcome() {
        return games.add(outcome, 1);
    }
    for cell in board.moves().collect::<Vec<_>>() {
        let undo = board.play(cell);
        visit(board, games, seen);
        board.unplay(undo);
    }
}

#[test]
fn games_and_positions_match_oeis() {
    let (mut games, mut seen) = (Tally::default(), HashSet::new());
    visit(TicTacToe::new(), &mut games, &mut seen);
    assert_eq!(
        [
            games.wins(Player::First),
            games.wins(Player::Second),
            games.draws()
        ],
        [131_184, 77_904, 46_080]
    );
    assert_eq!(seen.len(), 5_478);
    assert_eq!(
        seen.iter()
            .filter(|board| board.outcome().is_some())
            .count(),
        958
    );
    assert_eq!(
        seen.iter()
            .map(Game::symmetric_key)
            .collect::<HashSet<_>>()
            .len(),
        765
    );
}

#[test]
fn exactly_the_reachable_grids_are_accepted() {
    let mut seen = HashSet::new();
    for starter in [Player::First, Player::Second] {
        visit(
            TicTacToe::from_rows([[None; 3]; 3], starter).unwrap(),
            &mut Tally::default(),
            &mut seen,
        );
    }
    let owner = |code: u32, cell: u32| {
        [None, Some(Player::First), Some(Player::Second)][(code / 3_u32.pow(cell) % 3) as usize]
    };
    let grids =
        (0..3_u32.pow(9)).map(|code| [0, 1, 2].map(|y| [0, 1, 2].map(|x| owner(code, 3 * y + x))));
    let accepted = grids.flat_map(|rows| {
        [Player::First, Player::Second].map(|turn| TicTacToe::from_rows(rows, turn))
    });
    assert_eq!(accepted.flatten().collect::<HashSet<_>>(), seen);
}

#[test]
fn errors_say_which_and_where() {
    let mut board: TicTacToe = "b2".parse().unwrap();
    assert_eq!(
        board.try_play((1, 1)),
        Err(PlayError::Taken("cell b2".into()))
    );
    assert_eq!(
        board.try_play((3, 0)),
        Err(PlayError::Missing("cell d1".into()))
    );
    assert_eq!(board.to_string(), ".../.x./...:o");
    let cause = |text: &str| text.parse::<TicTacToe>().unwrap_err().kind().clone();
    assert_eq!(
        cause("xx./.../..."),
        PositionError::StoneCounts {
            first: 2,
            second: 0
        }
        .into()
    );
    assert_eq!(
        cause("x../.../...:x"),
        PositionError::WrongTurn(Player::First).into()
    );
    assert_eq!(
        cause("xxx/ooo/..."),
        PositionError::PlayedOn(Player::First).into()
    );
    assert_eq!(cause("a1 a2 b1 b2 c1 c2"), PlayError::GameOver.into());
}

#[test]
fn the_laws_hold() {
    Checker::new(&TicTacToe::new())
        .equality()
        .notation()
        .stable_id()
        .games(200)
        .run()
        .unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(2_000) })]

    #[test]
    fn any_text_reads_back_or_is_an_error(text in "\\PC{0,12}|([a-d][0-4] ){0,9}|[xo.]{3}/[xo.]{3}/[xo.]{3}(:[xo])?") {
        match text.parse::<TicTacToe>() {
            Ok(board) => prop_assert_eq!(board.to_string().parse(), Ok(board)),
            Err(error) => prop_assert!(error.offset() <= text.chars().count()),
        }
    }
}
