//! Short ways to declare and read flags, and the flags that several programs share.
//!
//! The programs use `clap`'s builder, since what its derive macro generates would nearly double
//! the time that this crate takes to compile.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use game_core::Dialect;
use game_host::Item;
use game_host::values::{parse_clock, parse_threads};

use super::failure::Failure;

/// `--name`, which takes no value.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help)
}

/// `--name VALUE`.
pub fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

/// An argument without a flag.
pub fn positional(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help)
}

/// The value of an argument, if it was given.
pub fn optional<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.get_one(name).cloned()
}

/// The value of an argument that is required, or has a default.
///
/// # Panics
/// If it is neither.
pub fn required<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    optional(matches, name).expect("clap gives this argument a value")
}

/// Whether this flag is on the command line. `false` if the program does not define it.
pub fn is_given(matches: &ArgMatches, name: &str) -> bool {
    matches.ids().any(|id| id == name)
        && matches.value_source(name) == Some(ValueSource::CommandLine)
}

/// `--seed N`.
pub fn seed_flag(help: &'static str) -> Arg {
    option("seed", "N", help).value_parser(value_parser!(u64))
}

/// `--threads N`.
pub fn threads_flag(help: &'static str) -> Arg {
    option("threads", "N", help).value_parser(parse_threads)
}

/// `--clock TIME+INC`.
pub fn clock_flag() -> Arg {
    option(
        "clock",
        "TIME+INC",
        "Each player's time for a game, and what each move adds, such as 10s+0.1s or 5m",
    )
    .value_parser(parse_clock)
}

/// `--book FILE` and `--no-book`.
pub fn book_flags() -> [Arg; 2] {
    [
        option(
            "book",
            "FILE",
            "Use this opening book in place of the built-in one",
        )
        .value_parser(value_parser!(PathBuf))
        .conflicts_with("no-book"),
        switch("no-book", "Use no opening book"),
    ]
}

/// `--zero-based`.
pub fn dialect_flag() -> Arg {
    switch(
        "zero-based",
        "Number moves from 0, as BitBully and Kaggle do",
    )
}

/// `item` with [`book_flags`] applied.
pub fn with_book(matches: &ArgMatches, item: &Item) -> Result<Item, Failure> {
    if matches.get_flag("no-book") {
        return Ok(item.clone());
    }
    Ok(item.with_book(optional::<PathBuf>(matches, "book").as_deref())?)
}

/// The same, and any [`dialect_flag`].
pub fn configured(matches: &ArgMatches, item: &Item) -> Result<Item, Failure> {
    let mut item = with_book(matches, item)?;
    if is_given(matches, "zero-based") {
        let start = item.start.numbered(Dialect::ZERO_BASED);
        item.start =
            start.ok_or_else(|| Failure::Usage("this game has no --zero-based form".into()))?;
    }
    Ok(item)
}
