//! How well a model plays after a fixed time of training.

use std::time::Duration;

use arena::Match;
use connect4::Connect4;
use learning::{Model, Trainer};
use sample_games::{Hex, Kalah, Othello};
use solvers::game_core::{Cells, Game};
use solvers::{AlphaBeta, Limits, Mcts, Report, Request, Strategy};

use super::exact::{PonsSet, perfect_player};
use crate::Fallible;
use crate::games::stripped::{RulesOnly, Stripped, WithKey};
use crate::matches::Matches;
use crate::options::Options;
use crate::table::{Table, count, proportion};

pub fn matches(options: &Options) -> Fallible<Table> {
    const HEURISTIC: &str = "`AlphaBeta` with the game's heuristic";
    const MCTS: &str = "`Mcts` without hints";
    let mut matches = Matches::new(options, ["Game and training", "Opponent"], 10);
    let all = &mut matches;
    play(options, all, ["Othello", HEURISTIC], Othello::new(), |_| {
        AlphaBeta::new()
    })?;
    play(
        options,
        all,
        ["Connect Four", HEURISTIC],
        Connect4::new(),
        |_| AlphaBeta::new(),
    )?;
    play(
        options,
        all,
        ["Hex 7×7", MCTS],
        Hex::<7>::new(),
        WithoutHints::new,
    )?;
    play(
        options,
        all,
        ["Kalah", MCTS],
        Kalah::new(),
        WithoutHints::new,
    )?;
    Ok(matches.table)
}

/// Trains a model, and plays alpha-beta with it against `theirs`.
fn play<G: Cells<Move: Send> + Send + Sync, S: Strategy<G>>(
    options: &Options,
    matches: &mut Matches,
    [game, opponent]: [&str; 2],
    start: G,
    theirs: fn(u64) -> S,
) -> Fallible {
    let time = options.training_time(15);
    let model: Model<G> = Trainer::new(&start)
        .time(time)
        .threads(2)
        .seed(options.seed)
        .run()?;
    let label = format!("{game}: {} games in {time:?}", count(model.games()));
    let ours = |_| AlphaBeta::with_evaluator(model.clone());
    matches.play([&label, opponent], 100, Match::new(start), ours, theirs);
    Ok(())
}

struct WithoutHints<G: Game>(Mcts<RulesOnly<G>>);

impl<G: Game> WithoutHints<G> {
    fn new(seed: u64) -> Self {
        Self(Mcts::new().seed(seed))
    }
}

impl<G: Game> Strategy<G> for WithoutHints<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        self.0.search(&Stripped(game.clone()), request.limits())
    }
}

/// How often a Connect Four model's move keeps the game-theoretic result, in each of Pons's sets.
///
/// In training and in play, the game has a key and no other hint.
pub fn long_training(options: &Options) -> Fallible<Table> {
    let mut sets = Vec::new();
    for name in ["L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"] {
        let set = PonsSet::read(name, options.size(1_000, 2))?;
        sets.push((name, set.ok_or("it needs REFERENCE_DATA")?));
    }
    let start: WithKey<_> = Stripped(Connect4::new());
    let model = learning::train(&start, options.training_time(600), options.seed);
    let mut judge = perfect_player().outcome_only();
    let mut outcome = |board: &Connect4| judge.search(board, &Limits::new()).value.outcome();
    let limits = Limits::new().time(Duration::from_millis(10));

    let mut table = Table::new(&["Set", "Positions", "Result kept (95% interval)"]);
    for (name, PonsSet { boards, .. }) in sets {
        let mut kept = 0;
        for &(mut board) in &boards {
            let before = outcome(&board);
            let report = AlphaBeta::with_evaluator(model.clone()).search(&Stripped(board), &limits);
            board.play(report.best_move.ok_or("the game is over")?);
            kept += usize::from(outcome(&board) == before);
        }
        table.row(&[&name, &boards.len(), &proportion(kept, boards.len())]);
    }
    Ok(table)
}
