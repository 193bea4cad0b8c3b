use std::collections::HashSet;

use connect4::game_core::{Game, Outcome, PlayError, Player, StableId, perft};
use connect4::{Board, Connect4, Shape, Size};
use game_check::Checker;
use proptest::prelude::*;

use crate::{after, seeded};

#[test]
fn perft_matches() {
    let counts = [
        7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234, 39_394_572,
    ];
    assert_eq!(
        (1..=9)
            .map(|depth| perft(&Connect4::new(), depth))
            .collect::<Vec<_>>(),
        counts
    );
}

/// The distinct positions of each ply.
pub fn levels<const W: usize, const H: usize>() -> impl Iterator<Item = HashSet<Board<W, H>>>
where
    Size<W, H>: Shape,
{
    std::iter::successors(Some(HashSet::from([Board::new()])), |level| {
        let next: HashSet<_> = level
            .iter()
            .flat_map(|board| board.moves().map(move |column| after(board, column)))
            .collect();
        (!next.is_empty()).then_some(next)
    })
}

#[test]
fn position_counts_match_oeis() {
    let all = [
        1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275, 558_186,
    ];
    let mirrored = [1, 4, 25, 121, 568, 2_144, 8_231, 27_473, 92_244, 279_241];
    for ((all, mirrored), level) in all.into_iter().zip(mirrored).zip(levels::<7, 6>()) {
        assert_eq!(
            level.iter().map(Game::key).collect::<HashSet<_>>().len(),
            all
        );
        assert_eq!(
            level
                .iter()
                .map(Game::symmetric_key)
                .collect::<HashSet<_>>()
                .len(),
            mirrored
        );
        assert_eq!(
            level
                .iter()
                .map(StableId::position_id)
                .collect::<HashSet<_>>()
                .len(),
            mirrored
        );
    }
}

#[test]
fn small_boards_have_tromps_position_counts() {
    assert_eq!(
        levels::<4, 4>().map(|level| level.len()).sum::<usize>(),
        161_029
    );
    assert_eq!(
        levels::<5, 4>().map(|level| level.len()).sum::<usize>(),
        3_945_711
    );
}

#[test]
fn stable_ids_never_change() {
    let id = |moves: &str| moves.parse::<Connect4>().unwrap().position_id();
    assert_eq!(Connect4::new().rules_id(), "connect4 7x6");
    assert_eq!(id("start"), u128::from_str_radix("1000000", 3).ok());
    assert_eq!(id("441"), u128::from_str_radix("1000120001", 3).ok());
}

#[test]
fn a_win_on_the_last_cell_is_a_win() {
    let board: Connect4 = "211131416572345677654327654322345677654321"
        .parse()
        .unwrap();
    assert_eq!(
        (board.stones(), board.outcome()),
        (42, Some(Outcome::Win(Player::Second)))
    );
}

#[test]
fn filling_a_gap_makes_five() {
    let board: Connect4 = "112244553".parse().unwrap();
    assert_eq!(
        board.winning_cells(),
        [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]
    );
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let mut board: Connect4 = "111111".parse().unwrap();
    let before = board;
    assert_eq!(board.try_play(0), Err(PlayError::Full("column 1".into())));
    assert_eq!(
        board.try_play(7),
        Err(PlayError::Missing("column 8".into()))
    );
    assert!(matches!(
        board.try_play(usize::MAX),
        Err(PlayError::Missing(_))
    ));
    assert_eq!(board, before);
    assert_eq!(
        "1212121".parse::<Connect4>().unwrap().try_play(3),
        Err(PlayError::GameOver)
    );
}

/// Columns of stones, and the definition of a win.
struct Naive(Vec<Vec<Player>>);

impl Naive {
    fn get(&self, column: usize, row: usize) -> Option<Player> {
        self.0.get(column)?.get(row).copied()
    }

    fn winner(&self) -> Option<Player> {
        let cells = (0..self.0.len())
            .flat_map(|column| (0..self.0[column].len()).map(move |row| (column, row)));
        cells
            .flat_map(|cell| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| (cell, step)))
            .find_map(|((column, row), (right, up))| {
                let owner = self.get(column, row);
                owner.filter(|_| {
                    (1..4).all(|n| {
                        self.get(column + n * right, row.wrapping_add_signed(n as isize * up))
                            == owner
                    })
                })
            })
    }
}

fn follows_the_naive_board<const W: usize, const H: usize>(choices: &[usize])
where
    Size<W, H>: Shape,
{
    let (mut board, mut naive, mut earlier) =
        (Board::<W, H>::new(), Naive(vec![vec![]; W]), vec![]);
    for choice in choices {
        let open: Vec<_> = (0..W)
            .filter(|&column| naive.0[column].len() < H && naive.winner().is_none())
            .collect();
        assert_eq!(board.moves().collect::<Vec<_>>(), open);
        let Some(&column) = open.get(choice % open.len().max(1)) else {
            break;
        };
        naive.0[column].push([Player::First, Player::Second][earlier.len() % 2]);
        earlier.push((board, board.play(column)));
        assert_eq!(board.winner(), naive.winner());
        assert!(
            (0..=W)
                .all(|column| (0..=H).all(|row| board.get(column, row) == naive.get(column, row)))
        );
    }
    assert_eq!(board.to_string().parse(), Ok(board));
    for (before, undo) in earlier.into_iter().rev() {
        board.unplay(undo);
        assert_eq!(board, before);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn bitboards_follow_a_naive_board(choices in prop::collection::vec(0..1000_usize, 0..130)) {
        follows_the_naive_board::<4, 4>(&choices);
        follows_the_naive_board::<7, 6>(&choices);
        follows_the_naive_board::<8, 7>(&choices);
        follows_the_naive_board::<8, 8>(&choices);
        follows_the_naive_board::<9, 7>(&choices);
        follows_the_naive_board::<10, 6>(&choices);
        follows_the_naive_board::<4, 31>(&choices);
        follows_the_naive_board::<16, 7>(&choices);
    }
}

#[test]
fn the_laws_hold() {
    Checker::new(&Connect4::new())
        .equality()
        .notation()
        .stable_id()
        .run()
        .unwrap();
    Checker::new(&Board::<5, 5>::new())
        .equality()
        .notation()
        .stable_id()
        .run()
        .unwrap();
    Checker::new(&Board::<10, 6>::new())
        .equality()
        .notation()
        .stable_id()
        .games(20)
        .run()
        .unwrap();
}
