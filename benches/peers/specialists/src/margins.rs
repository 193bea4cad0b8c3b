//! Exact margins in Kalah and Othello.

use std::time::Instant;

use sample_games::{Kalah, Othello};
use solvers::game_core::{Game, MarginBounds, Player, Scored};
use solvers::{AlphaBeta, ExactMargin, Limits, Strategy, random_move};

use crate::{Fallible, Options};

/// Solves the positions with one solver, and checks the margins that are given.
fn solve<G: Scored + Send>(games: &[(G, Option<i32>)], options: &Options) -> Fallible {
    let began = Instant::now();
    let mut solver = ExactMargin::new().threads(options.threads);
    if let Some(mebibytes) = options.table_mb {
        solver = solver.table_bytes(mebibytes << 20)?;
    }
    for (game, expected) in games {
        let report = solver.search(game, &Limits::new());
        let margin = report
            .value
            .margin
            .and_then(MarginBounds::margin)
            .ok_or("unproven")?;
        println!("{margin:+3} in {:.2?}, {} nodes", report.time, report.nodes);
        assert_eq!(margin, expected.unwrap_or(margin));
    }
    println!("All: {:.2?}", began.elapsed());
    Ok(())
}

pub fn kalah(seeds: u8, options: &Options) -> Fallible {
    let holes = std::array::from_fn(|hole| if hole % 7 == 6 { 0 } else { seeds });
    solve(&[(Kalah::from_holes(holes, Player::First)?, None)], options)
}

/// Solves lines of 64 cells and the mover, which may go on as in `; A2:+38;`.
pub fn othello(text: &str, options: &Options) -> Fallible {
    let read = |line: &str| -> Fallible<(Othello, Option<i32>)> {
        let cells = line.to_lowercase().replace('-', ".");
        let rows: Option<Vec<_>> = (0..8).map(|row| cells.get(8 * row..8 * row + 8)).collect();
        let (rows, mover) = rows.zip(cells.get(65..66)).ok_or("a line is too short")?;
        let margin = line.split([':', ';']).nth(2).map(str::parse).transpose()?;
        Ok((format!("{}:{mover}", rows.join("/")).parse()?, margin))
    };
    let games: Fallible<Vec<_>> = text.lines().map(read).collect();
    solve(&games?, options)
}

/// Prints such lines from games of alpha-beta against itself, after random openings.
pub fn print_othello_positions(count: usize, empty_cells: u32, first_seed: u64) {
    let play = |seed: u64| {
        let mut game = Othello::new();
        let mut player = AlphaBeta::new();
        for ply in 0.. {
            if game.discs(Player::First) + game.discs(Player::Second) == 64 - empty_cells {
                break;
            }
            let mv = match ply {
                ..8 => random_move(&game, 64 * seed + ply),
                _ => player.search(&game, &Limits::new().depth(5)).best_move,
            };
            game.play(mv?);
        }
        game.outcome().is_none().then_some(game)
    };
    for game in (first_seed..).filter_map(play).take(count) {
        let letter = |owner: Option<Player>| owner.map_or('-', |it| ['X', 'O'][it.index()]);
        let cells: String = (0..64)
            .map(|cell| letter(game.get(cell % 8, cell / 8)))
            .collect();
        println!("{cells} {}", letter(Some(game.turn())));
    }
}
