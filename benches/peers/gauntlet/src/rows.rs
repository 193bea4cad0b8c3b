//! The gauntlet. A row is a game, our strategy and an opponent; to add one, add it to [`ROWS`].

use std::time::Instant;

use arena::Match;
use cozy_chess::Move;
use sample_games::{Breakthrough, Hex, Kalah, Othello};
use solvers::game_core::Game;
use solvers::{AlphaBeta, Mcts};

use crate::Line;
use crate::games::amazons::Amazons;
use crate::games::chess::Chess;
use crate::games::domineering::Domineering;
use crate::games::recorded::{Recorded, Unrecorded};
use crate::games::stripped::{RulesOnly, Stripped, WithRandomMove};
use crate::games::ultimate::Ultimate;
use crate::games::without::{IS_THREATENED, MOVE_INDEX, NOISY_MOVES, NULL_MOVE, RANDOM_MOVE};
use crate::hints;
use crate::matches::{Opponent, play};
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
    #[cfg(feature = "amazons")]
    Row {
        name: "amazons",
        about: "Amazons 6x6 with move_index, on which nothing was tuned, against UCT",
        target: "",
        run: |options| mcts(options, Amazons::START, uct::best_move),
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
    #[cfg(feature = "hint")]
    Row {
        name: "hint-chess-noisy",
        about: "Alpha-beta at chess, against itself without noisy_moves",
        target: "",
        run: |options| hints::alpha_beta::<_, NOISY_MOVES>(options, Chess::default()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-chess-threat",
        about: "Alpha-beta at chess, against itself without is_threatened",
        target: "",
        run: |options| hints::alpha_beta::<_, IS_THREATENED>(options, Chess::default()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-chess-null",
        about: "Alpha-beta at chess, against itself without null_move",
        target: "",
        run: |options| hints::alpha_beta::<_, NULL_MOVE>(options, Chess::default()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-chess-index",
        about: "Alpha-beta at chess, against itself without move_index",
        target: "",
        run: |options| hints::alpha_beta::<_, MOVE_INDEX>(options, Chess::default()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-hex-index",
        about: "MCTS at Hex, against itself without move_index",
        target: "",
        run: |options| hints::mcts::<_, MOVE_INDEX>(options, Hex::<9>::new()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-hex-random",
        about: "MCTS at Hex, against itself without random_move",
        target: "",
        run: |options| hints::mcts::<_, RANDOM_MOVE>(options, Hex::<9>::new()),
    },
    #[cfg(feature = "hint")]
    Row {
        name: "hint-othello-index",
        about: "MCTS at Othello, against itself without move_index",
        target: "",
        run: |options| hints::mcts::<_, MOVE_INDEX>(options, Othello::new()),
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
    play(options, terms, ours, |_| Opponent(opponent()))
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
        Opponent(move |game: &G, deadline| opponent(game, deadline, &mut rng))
    };
    play(options, Match::new(start), ours, theirs)
}
