//! Times the exact solvers on work that specialists' programs are known for.
//! `docs/performance.md` has the results.

mod dobutsu;
mod margins;
mod quixo;
mod tablebases;

use lexopt::prelude::*;

const USAGE: &str = "\
Usage: specialists WORK [--threads N] [--table-mb N] [--by-key]

  quixo, dobutsu                       a tablebase; --by-key leaves out the book
  kalah SEEDS                          the margin from the start
  othello                              the margins of the OBF lines on standard input
  othello-positions COUNT EMPTY SEED   prints such lines";

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

struct Options {
    threads: usize,
    table_mb: Option<usize>,
    by_key: bool,
}

fn main() -> Fallible {
    let mut options = Options {
        threads: 1,
        table_mb: None,
        by_key: false,
    };
    let mut words = Vec::new();
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Long("threads") => options.threads = parser.value()?.parse()?,
            Long("table-mb") => options.table_mb = Some(parser.value()?.parse()?),
            Long("by-key") => options.by_key = true,
            Value(word) => words.push(word.string()?),
            _ => words = vec![String::new()],
        }
    }
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["quixo"] => tablebases::quixo(&options),
        ["dobutsu"] => tablebases::dobutsu(&options),
        ["kalah", seeds] => margins::kalah(seeds.parse()?, &options),
        ["othello"] => margins::othello(&std::io::read_to_string(std::io::stdin())?, &options),
        ["othello-positions", count, empty, seed] => {
            margins::print_othello_positions(count.parse()?, empty.parse()?, seed.parse()?);
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            std::process::exit(2)
        }
    }
}

/// The place of each set bit.
fn ones(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        place
    })
}
