//! The gauntlet. A row is a game, our strategy and an opponent; to add one, add it to [`ROWS`].

use std::time::Instant;

use arena::Match;
use cozy_chess::Move;
use sample_games::{Breakthrough, Hex, Kalah};
use solvers::game_core::Game;
use solvers::{AlphaBeta, Mcts};

use crate::Line;
use crate::games::chess::Chess;
use crate::games::domineering::Domineering;
use crate::games::recorded::{Recorded, Unrecorded};
use crate::games::stripped::{RulesOnly, Stripped, WithRandomMove};
use crate::games::ultimate::Ultimate;
use crate::matches::play;
use crate::opponents::{minimax_crate, pvs, rave, uct};
use crate::options::Options;
use crate::races::race;

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    /// Our share of the points, or how many times as fast we are.
    pub target: &'static str,
    pub run: fn(&Options) -> Vec<Line>,
}

pub const ROWS: &[Row] = &[
    #[cfg(feature = "chess")]
    Row {
        name: "chess-minimax",
        about: "Chess against the crate minimax",
        target: "75%",
        run: |options| chess(options, || minimax_crate::player(TABLE_BYTES)),
    },
    #[cfg(feature = "chess")]
    Row {
        name: "chess-pvs",
        about: "Chess against principal-variation search with quiescence",
        target: "85%",
        run: |options| chess(options, || pvs::best_move),
    },
    #[cfg(feature = "hex")]
    Row {
        name: "hex-rave",
        about: "Hex 9x9 with all its hints, against MCTS with RAVE",
        target: "60%",
        run: |options| mcts(options, Hex::<9>::new(), rave::best_move),
    },
    #[cfg(feature = "hex")]
    Row {
        name: "hex-bare",
        about: "Hex 9x9 without hints, against UCT that draws moves without listing them",
        target: "60%",
        run: |options| {
            let start: RulesOnly<_> = Stripped(Hex::<9>::new());
            mcts(options, start, |game, end, rng| {
                uct::best_move(&game.0, end, rng)
            })
        },
    },
    #[cfg(feature = "hex")]
    Row {
        name: "hex-listed",
        about: "The same, but UCT has only the five rule methods too",
        target: "60%",
        run: |options| {
            let start: RulesOnly<_> = Stripped(Hex::<9>::new());
            mcts(options, start, uct::best_move)
        },
    },
    #[cfg(feature = "ultimate")]
    Row {
        name: "ultimate-bare",
        about: "Ultimate tic-tac-toe without hints, against UCT that draws moves without listing",
        target: "60%",
        run: |options| {
            let start: RulesOnly<_> = Stripped(Ultimate::START);
            mcts(options, start, |game, end, rng| {
                uct::best_move(&game.0, end, rng)
            })
        },
    },
    #[cfg(feature = "ultimate")]
    Row {
        name: "ultimate-listed",
        about: "The same, but UCT has only the five rule methods too",
        target: "60%",
        run: |options| {
            let start: RulesOnly<_> = Stripped(Ultimate::START);
            mcts(options, start, uct::best_move)
        },
    },
    #[cfg(feature = "ultimate")]
    Row {
        name: "ultimate-random",
        about: "The same, but both sides have random_move",
        target: "60%",
        run: |options| {
            let start: WithRandomMove<_> = Stripped(Ultimate::START);
            mcts(options, start, uct::best_move)
        },
    },
    #[cfg(feature = "solve")]
    Row {
        name: "solve-breakthrough",
        about: "Breakthrough 4x5, two rows of pawns, a key alone, against depth-first search",
        target: "1.5x",
        run: |options| race(options, Breakthrough::<4, 5>::with_rows(2)),
    },
    #[cfg(feature = "solve")]
    Row {
        name: "solve-domineering",
        about: "The same for Domineering 6x6",
        target: "1.5x",
        run: |options| race(options, Domineering::<6, 6>::START),
    },
    #[cfg(feature = "solve")]
    Row {
        name: "solve-kalah",
        about: "The same for Kalah with nine seeds a side, which has extra turns and is drawn",
        target: "1.5x",
        run: |options| race(options, KALAH.parse::<Kalah>().unwrap()),
    },
];

const TABLE_BYTES: usize = 4 << 20;
const KALAH: &str = "1 1 1 2 2 2 0 1 1 1 2 2 2 0 | first";

/// Our alpha-beta at chess. A third repetition or 300 plies is a draw.
fn chess<P>(options: &Options, opponent: fn() -> P) -> Vec<Line>
where
    P: FnMut(&Recorded, Instant) -> Move,
{
    // Two plies give only 400 openings, and much the same games.
    let terms = Match::new(Recorded::new(Chess::default()))
        .opening_plies(4)
        .max_plies(300);
    let ours = |_| Unrecorded(AlphaBeta::new().table_bytes(TABLE_BYTES).unwrap());
    play(options, terms, ours, |_| opponent())
}

/// Our MCTS against an opponent that keeps nothing but its random numbers from move to move.
fn mcts<G: Game<Move: Send> + Sync>(
    options: &Options,
    start: G,
    opponent: fn(&G, Instant, &mut fastrand::Rng) -> G::Move,
) -> Vec<Line> {
    let ours = |seed| Mcts::new().seed(seed);
    let theirs = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        move |game: &G, deadline| opponent(game, deadline, &mut rng)
    };
    play(options, Match::new(start), ours, theirs)
}
