//! What a build may replace, and what it may take from an earlier one.

use std::fs;
use std::io::ErrorKind;

use solvers::game_core::{Game, Key, Player, Score, StableId};
use solvers::{
    Book, BookBuilder, BookError, Exact, Limits, ProofError, Strategy, TablebaseBuilder,
    TablebaseError,
};
use tempfile::tempdir;
use tictactoe::TicTacToe;

use crate::positions::after;

/// Tic-tac-toe to 2 plies, as the first release of each format wrote it.
const JOURNAL_1: &[u8] = include_bytes!("tictactoe-v1.journal.bin");
const BOOK_2: &[u8] = include_bytes!("tictactoe-v2.book");

/// Tic-tac-toe under the same name and ids, perhaps with another winner or order of moves.
#[derive(Clone, Copy, Default)]
struct Variant {
    board: TicTacToe,
    first_always_wins: bool,
    is_reversed: bool,
}

const CHANGED: fn() -> Variant = || Variant {
    first_always_wins: true,
    ..Variant::default()
};

impl Game for Variant {
    type Move = <TicTacToe as Game>::Move;
    type Undo = <TicTacToe as Game>::Undo;

    fn turn(&self) -> Player {
        self.board.turn()
    }
    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let mut moves: Vec<_> = self.board.moves().collect();
        if self.is_reversed {
            moves.reverse();
        }
        moves.into_iter()
    }
    fn play(&mut self, mv: Self::Move) -> Self::Undo {
        self.board.play(mv)
    }
    fn unplay(&mut self, undo: Self::Undo) {
        self.board.unplay(undo);
    }
    fn winner(&self) -> Option<Player> {
        let is_over = self.first_always_wins && self.board.outcome().is_some();
        is_over.then_some(Player::First).or(self.board.winner())
    }
}

impl StableId for Variant {
    fn rules_id(&self) -> String {
        self.board.rules_id()
    }
    fn position_id(&self) -> Option<u128> {
        self.board.position_id()
    }
}

fn builder(plies: u16) -> BookBuilder {
    BookBuilder::new(plies).table_bytes(1 << 16)
}

#[test]
fn format_2_opens_for_the_same_play_in_any_order_of_moves_and_for_no_other() {
    for is_reversed in [false, true] {
        let start = Variant {
            is_reversed,
            ..Variant::default()
        };
        let book = Book::from_bytes(&start, BOOK_2).unwrap();
        assert_eq!((book.plies(), book.get(&start)), (2, Some(Score::DRAW)));
    }
    let changed = Book::from_bytes(&CHANGED(), BOOK_2);
    assert!(matches!(changed, Err(BookError::OtherRules)));
}

#[test]
fn a_journal_of_either_version_is_resumed_unless_the_rules_have_changed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("book");
    let journal = folder.path().join("book.journal");
    for is_version_1 in [true, false] {
        fs::write(&journal, JOURNAL_1).unwrap();
        let _ = fs::remove_file(&path);
        if !is_version_1 {
            let resumed = builder(2).build(&Variant::default(), &path, |it| panic!("{it:?}"));
            assert_eq!(resumed.unwrap().get(&Variant::default()), Some(Score::DRAW));
        }
        // With the old book there, and with the journal alone.
        for _ in 0..2 {
            let before = fs::read(&journal).unwrap();
            let refused = builder(2).build(&CHANGED(), &path, |_| {});
            assert!(matches!(refused, Err(BookError::OtherRules)));
            assert_eq!(fs::read(&journal).unwrap(), before);
            let _ = fs::remove_file(&path);
        }
        let book = builder(2).force().build(&CHANGED(), &path, |_| {}).unwrap();
        assert_eq!(
            book.get(&CHANGED()),
            solvers::textbook::minimax(&CHANGED()).1.into()
        );
    }
}

#[test]
fn a_book_without_a_fingerprint_that_contradicts_the_rules_is_an_error() {
    let book = Book::from_bytes(&CHANGED(), crate::book::VERSION_1).unwrap();
    // The book ends two plies in, where a search must look for the move that draws.
    let first = after(&CHANGED(), &(1, 1));
    let mut replies = first.moves().map(|mv| after(&first, &mv));
    let game = replies.find(|it| book.get(it).is_some()).unwrap();
    let report = Exact::new().book(book).search(&game, &Limits::new());
    assert_eq!(report.error, Some(ProofError::Contradiction));
    assert!(!report.value.is_proven() && report.known.score().is_none());
}

#[test]
fn a_deeper_book_or_a_larger_tablebase_is_kept_unless_forced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("book");
    let start = Variant::default();
    let mut later = start;
    later.play((1, 1));
    let len = || Book::open(&start, &path).unwrap().len();

    let deep = builder(3).build(&start, &path, |_| {}).unwrap().len();
    let shallow = builder(1).build(&start, &path, |_| {});
    assert!(matches!(shallow, Err(BookError::Deeper)) && len() == deep);

    let tablebase = |builder: TablebaseBuilder, from| match builder.build_book(from, &path, |_| {})
    {
        Ok(tablebase) => Some(tablebase.len()),
        Err(TablebaseError::Book(BookError::Deeper)) => None,
        Err(error) => panic!("{error}"),
    };
    assert_eq!(tablebase(TablebaseBuilder::new(), &later), None);
    let whole = tablebase(TablebaseBuilder::new(), &start);
    assert_eq!(tablebase(TablebaseBuilder::new(), &later), None);
    assert_eq!(whole, Some(len()));
    let part = tablebase(TablebaseBuilder::new().force(), &later);
    assert!(part == Some(len()) && part < whole);
}

#[test]
fn a_second_build_of_one_file_is_refused_before_any_work() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("book");
    let start = Variant::default();
    let mut refusals = 0;
    let first = TablebaseBuilder::new().build_book(&start, &path, |_| {
        let book = builder(1)
            .force()
            .build(&start, &path, |it| panic!("{it:?}"));
        let tablebase = TablebaseBuilder::new().build_book(&start, &path, |it| panic!("{it:?}"));
        for error in [book.unwrap_err().into(), tablebase.unwrap_err()] {
            let TablebaseError::Book(BookError::Io(error)) = error else {
                panic!("{error}");
            };
            refusals += usize::from(error.kind() == ErrorKind::ResourceBusy);
        }
    });
    assert!(refusals >= 2);
    assert_eq!(
        Book::open(&start, &path).unwrap().len(),
        first.unwrap().len()
    );
}

/// Take one or two stones. Only the larger piles have ids.
#[derive(Clone, Copy)]
struct Pile {
    stones: u32,
    turn: Player,
    last_stone_wins: bool,
    takes: [u32; 2],
}

impl Game for Pile {
    type Move = u32;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }
    fn moves(&self) -> impl Iterator<Item = u32> {
        self.takes.into_iter().filter(|&take| take <= self.stones)
    }
    fn play(&mut self, take: u32) -> Self {
        let before = *self;
        self.stones -= take;
        self.turn = self.turn.other();
        before
    }
    fn unplay(&mut self, before: Self) {
        *self = before;
    }
    fn winner(&self) -> Option<Player> {
        let winners = [self.turn, self.turn.other()];
        (self.stones == 0).then_some(winners[usize::from(self.last_stone_wins)])
    }
    fn key(&self) -> Option<Key> {
        let bits = 2 * u64::from(self.stones) + self.turn.index() as u64;
        Some(Key::exact(bits))
    }
}

impl StableId for Pile {
    fn rules_id(&self) -> String {
        "pile".into()
    }
    fn position_id(&self) -> Option<u128> {
        (self.stones > 390).then_some(self.stones.into())
    }
}

#[test]
fn the_fingerprint_sees_the_end_of_a_long_game_and_not_the_order_of_moves_without_ids() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("book");
    let mut pile = Pile {
        stones: 399,
        turn: Player::First,
        last_stone_wins: true,
        takes: [1, 2],
    };
    builder(1).build(&pile, &path, |_| {}).unwrap();
    pile.takes.reverse();
    assert_eq!(
        Book::open(&pile, &path).unwrap().get(&pile),
        Some(Score::loss_in(266))
    );
    pile.last_stone_wins = false;
    assert!(matches!(
        Book::open(&pile, &path),
        Err(BookError::OtherRules)
    ));
}
