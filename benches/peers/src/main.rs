//! Measures the solvers beside published crates. `docs/performance.md` has method and results.
//!
//! ```sh
//! cargo run --release                    # lists the measurements
//! cargo run --release -- playouts mcts   # runs those whose names start so
//! ```

mod adapters;
mod matches;
mod races;
mod studies;
mod work;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, job @ ..] = &args[..]
        && mode == "--work"
    {
        work::run(job);
        return ExitCode::SUCCESS;
    }
    let all: Vec<(&str, fn())> = [races::ALL, matches::ALL, studies::ALL].concat();
    let chosen: Vec<_> = all
        .iter()
        .filter(|(name, _)| args.iter().any(|arg| arg == "all" || name.starts_with(arg)))
        .collect();
    if chosen.is_empty() {
        eprintln!(
            "Name some of these, or all: {}",
            all.iter()
                .map(|(name, _)| *name)
                .collect::<Vec<_>>()
                .join(", ")
        );
        return ExitCode::from(2);
    }
    for (name, run) in chosen {
        println!("# {name}");
        run();
    }
    ExitCode::SUCCESS
}
