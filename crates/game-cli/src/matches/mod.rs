//! A match between two players.

mod args;
mod contestants;
mod output;
mod records;
mod shard;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arena::general::{Contestant, Match, MatchReport};
use clap::{ArgMatches, Command};
use game_host::Item;
use game_host::erased::{AnyGame, AnyMove};
use solvers::general::SearchError;

use self::args::Args;
pub use self::contestants::{contestant, match_from};
use self::output::Style;
use self::records::Records;
use crate::failure::{Failure, Finished, note};
use crate::flags::{self, required};
use crate::interrupt::Interrupt;
use crate::program::Runnable;
use crate::progress_bar::ProgressBar;
use crate::shards::files_to_merge;

/// Plays a match between two AIs, and reports which is stronger.
///
/// ```no_run
/// use game_cli::{Arena, Cli, Entry};
///
/// // Try `mcts:nodes=1000 random --games 200`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Arena::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Arena;

impl Arena {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Runnable for Arena {
    fn describe(&self, command: Command) -> Command {
        args::describe(command)
    }

    fn seats_players(&self) -> bool {
        true
    }

    fn run(&self, matches: &ArgMatches, item: &Item) -> Finished {
        let is_json = required::<String>(matches, "format") == "json";
        if let Some(files) = files_to_merge(matches) {
            return shard::merge(&files, matches, item, is_json);
        }
        let item = flags::configured(matches, item)?;
        let args = Args::read(matches, &item)?;
        let warning = OnceLock::new();
        let seat = |spec| contestant(spec, args.clock.is_some(), &warning);
        let both = [seat(&args.player)?, seat(&args.opponent)?];
        let records = Records::open(args.records.as_deref(), &item.start)?;
        let records = Arc::new(Mutex::new(records));

        let interrupt = Interrupt::catch();
        let (kept, stop) = (Arc::clone(&records), interrupt.handle().clone());
        let start = item.start.clone();
        let terms = match_from(&item.start).stop(&stop).on_game(move |game| {
            let mut records = kept.lock().unwrap_or_else(PoisonError::into_inner);
            records.add(|| game.to_text(&start), &stop);
        });
        let report = play(terms, &both, &args)?;
        let is_interrupted = interrupt.handle().is_stopped();
        drop(interrupt);

        warning.get().into_iter().for_each(note);
        let style = Style {
            is_json,
            has_payoffs: !item.start.is_two_player(),
            has_sprt: args.sprt.is_some(),
            seed: args.seed,
        };
        let printed = match args.shard {
            Some(shard) if is_interrupted => Err(Failure::Data(format!(
                "shard {shard} was interrupted; run it again"
            ))),
            Some(shard) => shard::print(shard, &report, &style, matches, &item, &args),
            None => {
                if is_interrupted {
                    note("Interrupted. This is the result so far.");
                }
                output::print(&report, &style).map_err(Failure::from)
            }
        };
        let mut records = records.lock().unwrap_or_else(PoisonError::into_inner);
        records.close()?;
        printed
    }
}

fn play(
    terms: Match<AnyGame>,
    [player, opponent]: &[Contestant<'_, AnyGame>; 2],
    args: &Args,
) -> Result<MatchReport<AnyMove>, SearchError> {
    let mut terms = terms.games(args.games).seed(args.seed);
    terms = match args.shard {
        Some(shard) => terms.shard(shard),
        None => terms.discard_games(),
    };
    if let Some((time, increment)) = args.clock {
        terms = terms.clock(time, increment);
    }
    if let Some(test) = args.sprt {
        terms = terms.sprt(test);
    }
    if let Some(plies) = args.opening_plies {
        terms = terms.opening_plies(plies);
    }
    let mut bar = ProgressBar::default();
    let total = args
        .games
        .div_ceil(args.shard.map_or(1, |it| it.count().into()));
    bar.show(0, Some(total), "");
    terms.play_in_parallel(player, opponent, args.threads, |so_far| {
        let standing = &so_far.standing;
        let (wins, draws, losses) = (standing.wins(), standing.draws(), standing.losses());
        let message = format!("+{wins} ={draws} -{losses}, Elo {}", standing.elo());
        bar.show(so_far.games_played() as u64, Some(total), &message);
    })
}
