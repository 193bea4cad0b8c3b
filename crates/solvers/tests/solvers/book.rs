use std::fs;

use connect4::{BOOK, Board, Connect4};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sample_games::Nim;
use solvers::game_core::{Game, Score};
use solvers::{Book, BookBuilder, BookError, Exact, Limits, StopHandle, Strategy};
use tempfile::tempdir;
use tictactoe::TicTacToe;

use crate::positions::{
    CONNECT4, KALAH, NIM, TICTACTOE, after, every_position, first_positions, random_positions,
};

/// Tic-tac-toe to 1 ply, as the first release of format 1 wrote it. Every later one must read it.
pub const VERSION_1: &[u8] = include_bytes!("tictactoe-v1.book");

#[test]
fn format_1_stays_readable() {
    let book = Book::from_bytes(&TicTacToe::new(), VERSION_1).unwrap();
    let stored: Vec<_> = every_position(TicTacToe::new())
        .iter()
        .filter_map(|board| book.get(board))
        .collect();
    assert_eq!(
        (book.plies(), book.len(), stored),
        (1, 19, vec![Score::DRAW; 19])
    );
}

#[test]
fn a_book_has_true_scores_and_leaves_the_solver_perfect() {
    let folder = tempdir().unwrap();
    for (number, start) in [&TICTACTOE[0], &CONNECT4[0], &NIM[60], &KALAH[1]]
        .into_iter()
        .enumerate()
    {
        let path = folder.path().join(number.to_string());
        let builder = BookBuilder::new(2)
            .threads(2)
            .table_bytes(1 << 20)
            .extend_above(30);
        builder.build(start, &path, |_| {}).unwrap();
        let book = Book::open(start, &path).unwrap();
        let mut solver = Exact::new().book(book.clone());
        for game in first_positions(start, 2_000) {
            assert!(
                book.get(&game).is_none_or(|score| score == game.score()),
                "{game:?}"
            );
            game.assert_perfect(&solver.analyze(&game, &Limits::new()));
        }
        assert_eq!(
            Exact::new().book(book).search(start, &Limits::new()).nodes,
            1
        );
    }
}

#[test]
fn a_stopped_or_killed_build_resumes_without_losing_work() {
    let folder = tempdir().unwrap();
    let start = Board::<6, 5>::new();
    let handle = StopHandle::new();
    let path = folder.path().join("6x5.book");
    let journal = folder.path().join("6x5.book.journal");
    let mut done = 0;
    let stopped = BookBuilder::new(3)
        .stop(&handle)
        .build(&start, &path, |progress| {
            done = progress.done;
            if done >= 10 {
                handle.stop();
            }
        });
    assert!(matches!(stopped, Err(BookError::Stopped)) && !path.exists());

    // A kill in the middle of a write tears the last record.
    let bytes = fs::read(&journal).unwrap();
    fs::write(&journal, &bytes[..bytes.len() - 3]).unwrap();
    let mut first_reported = None;
    let book = BookBuilder::new(3)
        .threads(2)
        .build(&start, &path, |progress| {
            _ = first_reported.get_or_insert(progress.done)
        })
        .unwrap();
    assert_eq!(
        (first_reported, book.get(&start)),
        (Some(done), Some(Score::DRAW))
    );
}

#[test]
fn a_build_keeps_to_its_size_and_overwrites_only_its_own_book() {
    let folder = tempdir().unwrap();
    let start = Board::<5, 4>::new();
    let path = folder.path().join("5x4.book");
    let build = |bytes| {
        BookBuilder::new(1)
            .extend_above(100)
            .max_bytes(bytes)
            .force()
            .build(&start, &path, |_| {})
    };
    assert!(build(usize::MAX).unwrap().len() > build(200).unwrap().len());
    assert!(matches!(build(10), Err(BookError::TooLarge)) && fs::read(&path).unwrap().len() <= 200);
    assert!(matches!(
        BookBuilder::new(1).build(&TicTacToe::new(), &path, |_| {}),
        Err(BookError::WrongGame { .. })
    ));
    fs::write(&path, "my notes").unwrap();
    assert!(
        matches!(build(200), Err(BookError::NotABook)) && fs::read(&path).unwrap() == b"my notes"
    );
}

#[test]
fn a_book_for_one_variant_is_not_used_for_another() {
    let folder = tempdir().unwrap();
    let book = BookBuilder::new(1)
        .build(&Nim::new(&[1, 1]), folder.path().join("nim.book"), |_| {})
        .unwrap();
    assert_eq!(book.get(&Nim::misere(&[1, 1])), None);
}

#[test]
fn each_bad_file_has_its_own_error() {
    let read = |bytes: &[u8]| Book::from_bytes(&TicTacToe::new(), bytes).unwrap_err();
    assert!(
        (0..VERSION_1.len()).all(|len| matches!(read(&VERSION_1[..len]), BookError::Truncated))
    );
    assert!(matches!(read(b"4455 18\n"), BookError::NotABook));
    assert!(matches!(
        read(&[&VERSION_1[..8], &[3], &VERSION_1[9..]].concat()),
        BookError::Newer(3)
    ));
    assert!(matches!(
        read(&[VERSION_1, b"\n"].concat()),
        BookError::Damaged
    ));
    assert_eq!(
        read(BOOK).to_string(),
        r#"the book is for "connect4 7x6", not for "tictactoe""#
    );
}

#[test]
fn the_shipped_book_is_complete_and_agrees_with_search() {
    let book = Book::from_bytes(&Connect4::new(), BOOK).unwrap();
    assert!(BOOK.len() <= 1_200_000 && book.plies() == 8);
    let mut with_book = Exact::new().book(book.clone());
    let mut without = Exact::new();
    for stones in 0..=8 {
        for board in random_positions(&Connect4::new(), 300, |board| board.stones() == stones) {
            let report = with_book.search(&board, &Limits::new());
            assert!(
                report.value.score() == book.get(&board) && report.nodes == 1,
                "{board}: {report:?}"
            );
        }
    }
    for board in random_positions(&Connect4::new(), 15, |board| board.stones() == 8) {
        let child = after(
            &board,
            &with_book.search(&board, &Limits::new()).best_move.unwrap(),
        );
        assert_eq!(
            without.search(&board, &Limits::new()).value.score(),
            book.get(&board),
            "{board}"
        );
        assert_eq!(
            without
                .search(&child, &Limits::new())
                .value
                .score()
                .map(|score| -score.delayed()),
            book.get(&board),
            "{board}"
        );
    }
}

#[test]
fn damage_is_always_an_error() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..3_000 {
        let mut bytes = VERSION_1.to_vec();
        for _ in 0..rng.random_range(1..5) {
            bytes[rng.random_range(0..VERSION_1.len())] ^= rng.random_range(1..=255_u8);
        }
        assert!(bytes == VERSION_1 || Book::from_bytes(&TicTacToe::new(), &bytes).is_err());
    }
}

#[test]
fn junk_under_a_good_checksum_is_an_error_or_a_usable_book() {
    let start = TicTacToe::new();
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for count in (0..60).cycle().take(3_000) {
        // Bytes of all ones make for overlong numbers.
        let junk_byte = |_| if rng.random() { rng.random() } else { 0xFF };
        let junk: Vec<u8> = (0..count).map(junk_byte).collect();
        let length = (29 + junk.len() as u64 + 4).to_le_bytes();
        let mut bytes = [&VERSION_1[..10], &length, &VERSION_1[18..29], &junk].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match Book::from_bytes(&start, &bytes) {
            Ok(book) => {
                let found = start
                    .moves()
                    .filter_map(|cell| book.get(&after(&start, &cell)));
                assert!(found.count() <= book.len());
            }
            Err(error) => assert!(matches!(error, BookError::Damaged)),
        }
    }
}

#[test]
fn a_bad_byte_anywhere_in_a_journals_records_costs_one_position_at_most() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("4x4.book");
    let journal = folder.path().join("4x4.book.journal");
    let build = || {
        let mut reports = Vec::new();
        let builder = BookBuilder::new(2).table_bytes(1 << 16);
        builder
            .build(&Board::<4, 4>::new(), &path, |it| reports.push(*it))
            .unwrap();
        reports
    };
    assert!(build().len() > 10);
    let whole = fs::read(&journal).unwrap();
    let header = "GAMEBOOK JOURNAL 1\n connect4 4x4".len();
    // Then come the start's id, the checksum of play and their CRC. No record goes with those.
    let fingerprint = whole[header..].split_inclusive(|&byte| byte < 0x80).take(2);
    let records = header + fingerprint.flatten().count() + 4;
    for at in header..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 0xC1;
        fs::write(&journal, bytes).unwrap();
        let reports = build();
        assert_eq!(
            reports.iter().filter(|it| it.total > 0).count(),
            usize::from(at >= records),
            "byte {at}"
        );
        assert_eq!(reports[0].damaged_records, 1, "byte {at}");
    }
}
