//! A match between two players.

mod args;
mod contestants;
mod output;
mod records;
mod watch;

use std::sync::OnceLock;

use arena::{ContestantOf, Kind, Match, MatchOf, ReportOf, general};
use clap::{ArgMatches, Command};
use game_play::erased::general::AnyGeneralGame;
use game_play::item::{GeneralItem, MenuItem};

use self::args::Args;
pub use self::contestants::contestant;
use self::contestants::general_contestant;
use self::records::Records;
use self::watch::Watch;
use crate::failure::{Finished, note};
use crate::flags;
use crate::program::{Program, Runnable};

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

impl Program for Arena {}

impl Runnable for Arena {
    fn describe(&self, command: Command) -> Command {
        args::describe(command)
    }

    fn seats_players(&self) -> bool {
        true
    }

    // The arena brings an exact solver of its own, for the openings. `inline` leaves both to be
    // compiled by a crate that uses this program, so other crates do not pay.
    #[inline]
    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished {
        let args = Args::read(matches, &game.custom)?;
        let searches = flags::searches(matches, game)?;
        let warning = OnceLock::new();
        let seat = |spec| contestant(spec, &searches, &warning);
        let both = [seat(&args.player)?, seat(&args.opponent)?];
        let start = AnyGeneralGame::of_two_player(game.start.clone());
        let mut records = Records::open(args.records.as_deref(), &start)?;
        let terms = Match::new(game.start.clone());
        let report = play(terms, &both, &args, &mut records, |it| {
            it.to_text(&game.start)
        });
        finish(&report, false, &args, records, &warning)
    }

    #[inline]
    fn run_general(&self, matches: &ArgMatches, game: &GeneralItem) -> Finished {
        let args = Args::read(matches, &game.custom)?;
        let warning = OnceLock::new();
        let seat = |spec| general_contestant(spec, &game.searches, args.clock.is_some(), &warning);
        let both = [seat(&args.player)?, seat(&args.opponent)?];
        let mut records = Records::open(args.records.as_deref(), &game.start)?;
        let terms = general::Match::new(game.start.clone());
        let report = play(terms, &both, &args, &mut records, |it| {
            it.to_text(&game.start)
        })?;
        finish(&report, true, &args, records, &warning)
    }
}

fn play<G: Sync, K: Kind<G, Record: Send>>(
    mut terms: MatchOf<G, K>,
    [player, opponent]: &[ContestantOf<'_, G, K>; 2],
    args: &Args,
    records: &mut Records,
    to_text: impl Fn(&K::Record) -> String,
) -> K::Checked<ReportOf<K::Record>> {
    let mut watch = Watch::begin(args.games);
    let stop = watch.stop_handle().clone();
    terms = terms
        .games(args.games)
        .seed(args.seed)
        .stop(&stop)
        .discard_games();
    if let Some((time, increment)) = args.clock {
        terms = terms.clock(time, increment);
    }
    if let Some(test) = args.sprt {
        terms = terms.sprt(test);
    }
    if let Some(plies) = args.opening_plies {
        terms = terms.opening_plies(plies);
    }
    let on_game = |record: &K::Record| records.add(&|| to_text(record), &stop);
    let report = terms.play_and_record(player, opponent, args.threads, on_game, |so_far| {
        watch.show(so_far.games_played(), &so_far.standing);
    });
    watch.end();
    report
}

fn finish<R>(
    report: &ReportOf<R>,
    has_payoffs: bool,
    args: &Args,
    records: Records,
    clock_warning: &OnceLock<String>,
) -> Finished {
    if let Some(warning) = clock_warning.get() {
        note(warning);
    }
    let printed = output::print(report, has_payoffs, args);
    records.close()?;
    Ok(printed?)
}
