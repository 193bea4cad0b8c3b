//! A match between two players.

mod args;
mod contestants;
mod output;
mod records;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arena::general::{Contestant, Match, MatchReport};
use clap::{ArgMatches, Command};
use game_host::Item;
use game_host::erased::{AnyGame, AnyMove};
use solvers::general::SearchError;

use self::args::Args;
pub use self::contestants::{contestant, match_from};
use self::records::Records;
use crate::failure::{Finished, note};
use crate::flags;
use crate::interrupt::Interrupt;
use crate::program::Runnable;
use crate::progress_bar::ProgressBar;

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
        let item = flags::configured(matches, item)?;
        let args = Args::read(matches, &item)?;
        let warning = OnceLock::new();
        let seat = |spec| contestant(spec, args.clock.is_some(), &warning);
        let both = [seat(&args.player)?, seat(&args.opponent)?];
        let records = Records::open(args.records.as_deref(), &item.start)?;
        let records = Arc::new(Mutex::new(records));

        let interrupt = Interrupt::catch();
        let (kept, stop) = (Arc::clone(&records), interrupt.handle().clone());
        let terms = match_from(&item.start).stop(&stop).on_game(move |game| {
            let mut records = kept.lock().unwrap_or_else(PoisonError::into_inner);
            records.add(game, &stop);
        });
        let report = play(terms, &both, &args)?;
        if interrupt.handle().is_stopped() {
            note("Interrupted. This is the result so far.");
        }
        drop(interrupt);

        warning.get().into_iter().for_each(note);
        let printed = output::print(&report, !item.start.is_two_player(), &args);
        let mut records = records.lock().unwrap_or_else(PoisonError::into_inner);
        records.close()?;
        Ok(printed?)
    }
}

fn play(
    terms: Match<AnyGame>,
    [player, opponent]: &[Contestant<'_, AnyGame>; 2],
    args: &Args,
) -> Result<MatchReport<AnyMove>, SearchError> {
    let mut terms = terms.games(args.games).seed(args.seed).discard_games();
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
    bar.show(0, Some(args.games), "");
    terms.play_in_parallel(player, opponent, args.threads, |so_far| {
        let standing = &so_far.standing;
        let (wins, draws, losses) = (standing.wins(), standing.draws(), standing.losses());
        let message = format!("+{wins} ={draws} -{losses}, Elo {}", standing.elo());
        bar.show(so_far.games_played() as u64, Some(args.games), &message);
    })
}
