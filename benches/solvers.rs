//! Solver speed, through the public functions. `peers/` has the comparisons with other crates.

#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

use std::hint::black_box;

use connect4::{BOOK, Board, Connect4};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use game_core::{Game, perft};
use sample_games::Othello;
use solvers::{AlphaBeta, Book, Exact, Limits, Mcts, MonteCarlo, Strategy};
use tictactoe::TicTacToe;

/// Times a fresh solver's search, and reports its nodes a second.
fn search<G: Game, S: Strategy<G>>(
    criterion: &mut Criterion,
    (group, name): (&str, &str),
    game: &G,
    limits: &Limits,
    solver: impl Fn() -> S,
) {
    let mut group = criterion.benchmark_group(group);
    group
        .sample_size(10)
        .throughput(Throughput::Elements(solver().search(game, limits).nodes));
    group.bench_function(name, |bench| {
        bench.iter_batched(
            &solver,
            |mut solver| solver.search(game, limits),
            BatchSize::PerIteration,
        )
    });
}

fn rules(criterion: &mut Criterion) {
    criterion.bench_function("perft/connect4 depth 7", |bench| {
        bench.iter(|| perft(black_box(&Connect4::new()), 7))
    });
}

fn exact(criterion: &mut Criterion) {
    criterion.bench_function("exact/tictactoe", |bench| {
        bench.iter(|| solvers::minimax(black_box(&TicTacToe::new())))
    });
    let board: Connect4 = "44443521".parse().expect("a legal position");
    search(
        criterion,
        ("exact", "connect4 after 8 plies"),
        &board,
        &Limits::new(),
        Exact::new,
    );
    search(
        criterion,
        ("exact", "connect4 6x5"),
        &Board::<6, 5>::new(),
        &Limits::new(),
        Exact::new,
    );
    criterion.bench_function("book/load", |bench| {
        bench.iter(|| Book::from_bytes(&board, black_box(BOOK)))
    });
}

fn monte_carlo(criterion: &mut Criterion) {
    let board = Connect4::new();
    let limits = Limits::new().nodes(1_000_000);
    search(
        criterion,
        ("playouts", "connect4"),
        &board,
        &limits,
        MonteCarlo::new,
    );
    search(
        criterion,
        ("playouts", "connect4 on 2 threads"),
        &board,
        &limits,
        || MonteCarlo::new().threads(2),
    );
    search(
        criterion,
        ("playouts", "othello"),
        &Othello::new(),
        &Limits::new().nodes(10_000),
        MonteCarlo::new,
    );
    criterion.bench_function("best_move_monte_carlo/connect4", |bench| {
        bench.iter(|| solvers::best_move_monte_carlo(black_box(&board)))
    });
}

fn heuristic_search(criterion: &mut Criterion) {
    search(
        criterion,
        ("alpha-beta", "connect4 depth 14"),
        &Connect4::new(),
        &Limits::new().depth(14),
        AlphaBeta::new,
    );
    search(
        criterion,
        ("alpha-beta", "othello depth 10"),
        &Othello::new(),
        &Limits::new().depth(10),
        AlphaBeta::new,
    );
    search(
        criterion,
        ("mcts", "connect4"),
        &Connect4::new(),
        &Limits::new().nodes(100_000),
        Mcts::new,
    );
}

criterion_group!(benches, rules, exact, monte_carlo, heuristic_search);
criterion_main!(benches);
