//! Exact Connect Four, on Pascal Pons's benchmark sets.

use std::process::Command;

use connect4::{BOOK, Connect4};
use rivals::{Run, TABLE_BYTES};
use solvers::game_core::{Game, Score};
use solvers::{Book, Exact, Limits, Strategy, Value};

use crate::Fallible;
use crate::options::{Options, path_from, reference_lines};
use crate::race::{RIVALS, Races, execute};
use crate::table::Table;

pub fn connect4(options: &Options) -> Fallible<Table> {
    let c4 = path_from("C4")?;
    let rivals = Some(RIVALS.clone());
    let mut races = Races::new(options.size(3, 1));
    for (name, count, peer, program, args) in [
        ("L2_R2", options.size(1_000, 20), "c4", &c4, None),
        ("L1_R2", options.size(100, 2), "c4", &c4, None),
        ("L1_R3", options.size(10, 1), "c4", &c4, None),
        (
            "L2_R2",
            options.size(1_000, 20),
            "`connect-four-ai` 1.0.0",
            &rivals,
            Some("solve"),
        ),
    ] {
        let work = format!("{name}, first {count}");
        let Some(set) = PonsSet::read(name, count)? else {
            races.skip(&work, peer);
            continue;
        };
        let set = &set;
        let theirs = program.as_ref().map(|program| {
            move || {
                let mut command = Command::new(program);
                let (seconds, output) = execute(command.args(args), &set.moves.join("\n"))?;
                let scores: Result<Vec<i32>, _> = output.lines().map(str::parse).collect();
                Ok(Run::new(seconds, scores?))
            }
        });
        races.run_if(&work, peer, || set.solve(1), theirs)?;
    }
    Ok(races.table)
}

/// The first positions of one of Pons's sets.
pub struct PonsSet {
    moves: Vec<String>,
    pub boards: Vec<Connect4>,
    scores: Vec<i32>,
}

impl PonsSet {
    /// `None` without the reference data.
    pub fn read(name: &str, count: usize) -> Fallible<Option<Self>> {
        let parse = |line: &String| -> Fallible<(String, Connect4, i32)> {
            let (moves, score) = line.split_once(' ').ok_or("a line has no score")?;
            Ok((moves.into(), moves.parse()?, score.parse()?))
        };
        let Some(lines) = reference_lines(&format!("pons/Test_{name}"), count)? else {
            return Ok(None);
        };
        let (moves, boards, scores) = lines.iter().map(parse).collect::<Fallible<_>>()?;
        Ok(Some(Self {
            moves,
            boards,
            scores,
        }))
    }

    /// Solves the positions with one table, and checks their scores.
    pub fn solve(&self, threads: usize) -> Fallible<Run> {
        let run = Run::time(|| {
            let mut solver = Exact::new()
                .table_bytes(TABLE_BYTES)
                .unwrap()
                .threads(threads);
            let score = |board| pons_score(board, solver.search(board, &Limits::new()).value);
            Vec::from_iter(self.boards.iter().map(score))
        });
        if run.answer != format!("{:?}", self.scores) {
            return Err(format!("our scores are not Pons's: {}", run.answer).into());
        }
        Ok(run)
    }
}

/// One more than the stones that the winner has left, and negative if the mover loses.
fn pons_score(board: &Connect4, value: Value) -> i32 {
    let sign = i32::from(value.outcome().unwrap().value() * board.turn().sign());
    let plies = value.score().and_then(Score::plies);
    sign * plies.map_or(0, |plies| (44 - board.stones() - plies) as i32 / 2)
}

pub fn perfect_player() -> Exact<Connect4> {
    Exact::new().book(Book::from_bytes(&Connect4::new(), BOOK).unwrap())
}
