//! Builds the large tablebases, and holds them to the published counts.

use std::collections::HashMap;
use std::time::Instant;

use solvers::game_core::{Game, Score, StableId};
use solvers::{Tablebase, TablebaseBuilder};

use crate::dobutsu::Dobutsu;
use crate::quixo::{Quixo, every_board};
use crate::{Fallible, Options};

const MAX_BYTES: usize = 8_000_000_000;

/// Builds by stable ids and writes the book, or with `--by-key` builds by keys alone.
fn build<G: StableId + Send + Sync>(start: &G, options: &Options) -> Fallible<Tablebase<G>> {
    let builder = TablebaseBuilder::new()
        .threads(options.threads)
        .max_bytes(MAX_BYTES);
    let began = Instant::now();
    let mut bytes = 0;
    let mut explored_at = None;
    let on_progress = |progress: &solvers::TablebaseProgress| {
        bytes = bytes.max(progress.bytes);
        if progress.plies > 0 {
            explored_at.get_or_insert(began.elapsed());
        }
    };
    let tablebase = if options.by_key {
        builder.build(start, on_progress)?
    } else {
        let path = std::env::temp_dir().join(format!("specialists-{}.book", std::process::id()));
        let tablebase = builder.build_book(start, &path, on_progress)?;
        println!("The book has {} MB.", path.metadata()?.len() / 1_000_000);
        std::fs::remove_file(path)?;
        tablebase
    };
    println!(
        "{} positions in {:.1?}, {:.1?} of it to explore, and {} MB.",
        tablebase.len(),
        began.elapsed(),
        explored_at.unwrap_or_default(),
        bytes / 1_000_000
    );
    Ok(tablebase)
}

/// The wins, draws and losses.
fn tally(scores: impl Iterator<Item = Score>) -> [usize; 3] {
    let mut counts = [0; 3];
    scores.for_each(|score| counts[(1 - score.rank().signum()) as usize] += 1);
    counts
}

pub fn quixo(options: &Options) -> Fallible {
    let tablebase = build(&Quixo::START, options)?;
    assert_eq!(tablebase.get(&Quixo::START), Some(Score::win_in(21)));
    if !options.by_key {
        let counts = tally_every_board(&tablebase);
        assert_eq!(counts, [26_434_489, 1_608_496, 15_003_736]);
        println!("All 3^16 boards add up to the counts of Tanaka, Bonnet, Tixeuil and Tamura.");
    }
    Ok(())
}

/// The published counts include boards that no game reaches, so this solves those by iteration.
fn tally_every_board(tablebase: &Tablebase<Quixo>) -> [usize; 3] {
    let missing = every_board().filter(|board| tablebase.get(board).is_none());
    let boards: HashMap<_, _> = missing.map(|it| (it.position_id(), it)).collect();
    let mut scores: HashMap<_, _> = boards.keys().map(|&id| (id, Score::DRAW)).collect();
    loop {
        let score = |it: &Quixo| {
            tablebase
                .get(it)
                .unwrap_or_else(|| scores[&it.position_id()])
        };
        let best = |board: &Quixo| {
            let of_move = |mv| {
                let mut child = *board;
                child.play(mv);
                -score(&child).delayed()
            };
            board.moves().map(of_move).max().unwrap_or(Score::DRAW)
        };
        let next: HashMap<_, _> = boards.iter().map(|(&id, it)| (id, best(it))).collect();
        if next == scores {
            return tally(every_board().map(|board| score(&board)));
        }
        scores = next;
    }
}

pub fn dobutsu(options: &Options) -> Fallible {
    let tablebase = build(&Dobutsu::START, options)?;
    // The last of the published 78 plies is the capture of the lion.
    assert_eq!(tablebase.get(&Dobutsu::START), Some(Score::loss_in(77)));
    if !options.by_key {
        assert_eq!(
            tally(tablebase.scores()),
            [56_474_473, 2_682_700, 40_328_395]
        );
        println!("The wins, draws and losses are Tanaka's.");
    }
    Ok(())
}

#[test]
fn the_games_keep_the_laws() {
    use game_check::Checker;
    Checker::new(&Quixo::START)
        .equality()
        .stable_id()
        .games(10)
        .run()
        .unwrap();
    Checker::new(&Dobutsu::START)
        .equality()
        .stable_id()
        .run()
        .unwrap();
}
