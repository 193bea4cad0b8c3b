//! The large tablebases, checked against the published counts.

use std::collections::HashMap;
use std::process::Command;
use std::time::Instant;

use rivals::Run;
use solvers::game_core::{Game, Score, StableId};
use solvers::{Tablebase, TablebaseBuilder, random_move};

use crate::Fallible;
use crate::games::dobutsu::Dobutsu;
use crate::games::quixo::{Quixo, every_board};
use crate::options::{Options, cores, path_from};
use crate::race::{Races, execute};
use crate::table::{Table, duration};

const MAX_BYTES: usize = 8_000_000_000;

pub fn quixo(options: &Options) -> Fallible<Table> {
    // A tile never turns blank again, so few positions follow a late one.
    let mut start = Quixo::START;
    for seed in 0..options.size(0, 12) {
        random_move(&start, seed).map(|mv| start.play(mv));
    }
    let ours = || {
        let (tablebase, seconds) = build(&start, 1)?;
        if !options.quick {
            assert_eq!(tablebase.get(&start), Some(Score::win_in(21)));
            assert_eq!(
                tally_every_board(&tablebase),
                [26_434_489, 1_608_496, 15_003_736]
            );
        }
        Ok(Run::new(seconds, ()))
    };
    let theirs = path_from("QUIXO_CPP")?
        .filter(|_| !options.quick)
        .map(|program| {
            move || {
                let folder = tempfile::tempdir()?;
                std::fs::create_dir(folder.path().join("results"))?;
                let (seconds, _) = execute(Command::new(&program).current_dir(&folder), "")?;
                Ok(Run::new(seconds, ()))
            }
        });
    let mut races = Races::new(1);
    races.run_if("Every position of Quixo 4×4", "`quixo-cpp`", ours, theirs)?;
    Ok(races.table)
}

pub fn dobutsu(_: &Options) -> Fallible<Table> {
    let (tablebase, seconds) = build(&Dobutsu::START, cores())?;
    // The last of the published 78 plies is the capture of the lion.
    assert_eq!(tablebase.get(&Dobutsu::START), Some(Score::loss_in(77)));
    assert_eq!(
        tally(tablebase.scores()),
        [56_474_473, 2_682_700, 40_328_395]
    );
    let mut table = Table::new(&["Game", "Positions", "Threads", "Time"]);
    table.row(&[
        &"Dōbutsu shōgi",
        &tablebase.len(),
        &cores(),
        &duration(seconds),
    ]);
    Ok(table)
}

/// The tablebase, and the seconds taken to build it and write it as a book.
fn build<G: StableId + Send + Sync>(start: &G, threads: usize) -> Fallible<(Tablebase<G>, f64)> {
    let folder = tempfile::tempdir()?;
    let builder = TablebaseBuilder::new()
        .threads(threads)
        .max_bytes(MAX_BYTES);
    let began = Instant::now();
    let tablebase = builder.build_book(start, folder.path().join("book"), |_| {})?;
    Ok((tablebase, began.elapsed().as_secs_f64()))
}

/// The wins, draws and losses.
fn tally(scores: impl Iterator<Item = Score>) -> [usize; 3] {
    let mut counts = [0; 3];
    scores.for_each(|score| counts[(1 - score.rank().signum()) as usize] += 1);
    counts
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
