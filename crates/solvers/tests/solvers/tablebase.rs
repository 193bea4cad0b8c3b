//! Tablebases against a plain fixed point and published counts.

use connect4::Connect4;
use solvers::game_core::{Game, Player, Score};
use solvers::{
    Book, BookError, Exact, Limits, Request, StopHandle, Strategy, Tablebase, TablebaseBuilder,
    TablebaseError,
};

use crate::graph::{Graph, Keys, Node};
use crate::positions::{TICTACTOE, first_positions};
use crate::random_graphs::{large_cyclic_graph, random_cyclic_graph};

fn assert_plays_perfectly(player: &mut dyn Strategy<Graph>, start: &Graph) {
    for game in first_positions(start, 150) {
        let report = player.run(&game, Request::new(&Limits::new()).all_moves().whole_line());
        game.assert_perfect(&report);
        assert!(report.moves.iter().all(|(_, it)| it.score().is_some()));
    }
}

#[test]
fn every_score_and_move_is_right_on_any_number_of_threads() {
    let graphs = (0..200).map(random_cyclic_graph);
    for (seed, start) in (0..).zip(graphs.chain((0..6).map(large_cyclic_graph))) {
        let start = start.bare([Keys::Own, Keys::WideHighBits][seed as usize % 2]);
        let builder = TablebaseBuilder::new().threads(1 + seed as usize % 3);
        let tablebase = builder.build(&start, |_| {}).unwrap();
        let positions = start.reachable();
        assert!(
            positions
                .iter()
                .all(|it| tablebase.get(it) == Some(it.score()))
        );
        let unfinished = positions.iter().filter(|it| it.outcome().is_none());
        assert_eq!(tablebase.len(), unfinished.count());
        assert_plays_perfectly(&mut tablebase.seed(seed), &start);
    }
}

#[test]
fn tictactoe_has_the_published_number_of_positions() {
    let mut last = None;
    let start = TICTACTOE[0].bare(Keys::HighBits);
    let built = TablebaseBuilder::new().build(&start, |&progress| last = Some(progress));
    let tablebase = built.unwrap();
    assert_eq!(tablebase.len(), 5_478 - 958);
    let last = last.unwrap();
    let decisive = tablebase.scores().filter(|&score| score != Score::DRAW);
    assert_eq!([last.found, last.explored], [tablebase.len(); 2]);
    assert_eq!(last.decided, decisive.count());
    assert_eq!(
        Some(last.plies),
        tablebase.scores().filter_map(Score::plies).max()
    );
}

#[test]
fn a_win_too_distant_to_count_is_still_approached() {
    // The first player may wait for ever, or walk on.
    let length = 30_000;
    let step = |at: usize| Node::new(Player::First, None, vec![at, at + 1]);
    let end = Node::new(Player::Second, Some(Player::First), Vec::new());
    let nodes = (0..length).map(step).chain([end]).collect();
    let start = Graph::positions("a long walk", nodes, &[0])[0].bare(Keys::HighBits);
    let mut tablebase = Tablebase::build(&start).unwrap();
    assert_eq!(tablebase.get(&start), Some(Score::SLOWEST_WIN));
    assert_eq!(tablebase.search(&start, &Limits::new()).best_move, Some(1));
}

#[test]
fn outside_its_positions_it_claims_only_what_it_knows() {
    let mut tablebase = Tablebase::build(&TICTACTOE[1].bare(Keys::HighBits)).unwrap();
    let mut unknown = 0;
    for game in TICTACTOE.iter().map(|game| game.bare(Keys::HighBits)) {
        game.assert_honest(&tablebase.analyze(&game, &Limits::new()));
        unknown += usize::from(tablebase.get(&game).is_none());
    }
    assert!(unknown > 1_000);
}

#[test]
fn a_stored_one_is_a_book_that_needs_no_search() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..10 {
        let start = random_cyclic_graph(seed).bare(Keys::None);
        let path = folder.path().join(format!("{seed}.book"));
        let built = TablebaseBuilder::new().build_book(&start, &path, |_| {});
        assert_plays_perfectly(&mut built.unwrap(), &start);
        let mut solver = Exact::new().book(Book::open(&start, &path).unwrap());
        assert_plays_perfectly(&mut solver, &start);
        assert_eq!(solver.search(&start, &Limits::new()).nodes, 1);

        let error = TablebaseBuilder::new().build_book(&TICTACTOE[0], &path, |_| {});
        assert!(matches!(
            error,
            Err(TablebaseError::Book(BookError::WrongGame { .. }))
        ));
        assert!(Book::open(&start, &path).is_ok());
    }
}

#[test]
fn a_build_that_cannot_finish_says_why_and_how_far_it_got() {
    for keys in [Keys::None, Keys::BadHash] {
        let error = Tablebase::build(&TICTACTOE[0].bare(keys)).unwrap_err();
        assert!(matches!(error, TablebaseError::NoKey));
    }
    let builder = TablebaseBuilder::new().threads(2).max_bytes(4 << 20);
    let Err(TablebaseError::TooLarge(so_far)) = builder.build(&Connect4::new(), |_| {}) else {
        panic!("Connect Four fits 4 MiB");
    };
    assert!(so_far.bytes <= 4 << 20 && 0 < so_far.explored && so_far.explored < so_far.found);

    let handle = StopHandle::new();
    let builder = builder.max_bytes(usize::MAX).stop(&handle);
    let stopped = builder.build(&Connect4::new(), |_| handle.stop());
    assert!(matches!(stopped, Err(TablebaseError::Stopped(so_far)) if so_far.found > 0));
}
