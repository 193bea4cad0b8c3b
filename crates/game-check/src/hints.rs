//! The laws of the hints about a single position: bounds, candidates, previews and playouts.

use game_core::{Bounds, Candidate, Game, Outcome, Player, Score, Tally};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::driver::PLY_LIMIT;
use crate::failure::{CheckResult, Law, ensure};
use crate::move_hints::check_selection;
use crate::search::{after, agree, best_of, legal_moves, proven, random_move};

const GOAL_PLIES: u32 = 10;
const PLAYOUTS: u32 = 4_000;
/// Correct playouts differ by this many standard errors less than once in 10⁸ comparisons.
const SIGMAS: f64 = 6.0;

/// Checks the bounds, candidates and previews of an unfinished position against a search of about
/// `nodes` nodes.
pub fn check_proofs<G: Game>(game: &G, nodes: u64) -> CheckResult {
    let moves = legal_moves(game);
    let candidates: Vec<_> = game.candidates().collect();
    ensure!(
        !candidates.is_empty(),
        Candidates,
        "an unfinished game has no candidate"
    );
    check_selection(game, &candidates, Law::Candidates, "a candidate")?;
    ensure!(
        game.candidates().eq(candidates.iter().cloned()),
        RepeatableOrder,
        "two calls of `candidates` differ"
    );

    let claimed = game.bounds();
    let has_previews = candidates
        .iter()
        .any(|candidate| candidate.preview().is_some());
    let settled: Vec<_> = goals().map(|goal| (goal, game.settle(goal))).collect();
    let has_bounds = claimed != Bounds::UNKNOWN || settled.iter().any(|it| it.1 != Bounds::UNKNOWN);
    if !has_bounds && candidates.len() == moves.len() && !has_previews {
        return Ok(());
    }

    let nodes_per_move = (nodes / moves.len() as u64).max(1);
    let mut searched = Vec::new();
    let mut best = Bounds::exact(Score::loss_in(0));
    for mv in &moves {
        let bounds = proven(&after(game, mv), game.turn(), nodes_per_move).delayed();
        best = best_of(best, bounds);
        searched.push((mv, bounds));
    }
    ensure!(
        agree(claimed, best),
        Bounds,
        "`bounds` says {claimed}, but search proves {best}"
    );

    for (goal, claimed) in settled {
        ensure!(
            agree(claimed, best),
            Bounds,
            "`settle`, asked for a {goal}, says {claimed}, but search proves {best}"
        );
    }

    // An upper bound on the best candidate's score.
    let mut kept = Bounds::UNKNOWN.lower();
    for &(mv, bounds) in &searched {
        if let Some(candidate) = candidates.iter().find(|candidate| candidate.mv() == mv) {
            kept = kept.max(bounds.upper());
            check_preview(game, candidate, bounds)?;
        }
    }
    for (mv, bounds) in searched {
        ensure!(
            bounds.lower() <= kept,
            Candidates,
            "{mv:?} gets at least a {}, and no candidate more than a {kept}",
            bounds.lower()
        );
    }
    Ok(())
}

/// The goals that `settle` is tested with: a draw, any win, and each short win and loss.
fn goals() -> impl Iterator<Item = Score> {
    let near = (1..=GOAL_PLIES).flat_map(|plies| [Score::win_in(plies), Score::loss_in(plies)]);
    [Score::DRAW, Score::SLOWEST_WIN].into_iter().chain(near)
}

/// Checks a candidate's preview, if it has one, against what search proves of its move.
fn check_preview<G: Game>(
    game: &G,
    candidate: &Candidate<G::Move>,
    searched: Bounds,
) -> CheckResult {
    let Some((bounds, key)) = candidate.preview() else {
        return Ok(());
    };
    let mv = candidate.mv();
    let child = after(game, mv);
    ensure!(
        agree(bounds, searched),
        Preview,
        "the preview of {mv:?} says {bounds}, but search proves {searched}"
    );
    ensure!(
        child.outcome().is_none() || bounds == searched,
        Preview,
        "{mv:?} ends the game with a {searched}, but its preview says {bounds}"
    );
    ensure!(
        key.is_none() || key == child.symmetric_key(),
        Preview,
        "the preview of {mv:?} has {key:?}, not {:?}",
        child.symmetric_key()
    );
    Ok(())
}

/// Compares the batched playouts of an unfinished position with plain ones.
pub fn check_playouts<G: Game>(game: &G, seed: u64) -> CheckResult {
    let Some(batched) = game.playouts(PLAYOUTS, seed) else {
        return Ok(());
    };
    ensure!(
        game.playouts(PLAYOUTS, seed) == Some(batched),
        Playouts,
        "one seed gave two tallies"
    );
    for games in [1, 7, 37, PLAYOUTS] {
        let played = game
            .playouts(games, seed)
            .map_or(games.into(), Tally::games);
        ensure!(
            played == u64::from(games),
            Playouts,
            "asked for {games} games, it played {played}"
        );
    }

    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut plain = Tally::default();
    for _ in 0..PLAYOUTS {
        let mut game = game.clone();
        for _ in 0..PLY_LIMIT {
            let Some(mv) = random_move(&game, &mut rng) else {
                break;
            };
            game.play(mv);
        }
        plain.add(game.winner().map_or(Outcome::Draw, Outcome::Win), 1);
    }
    let counts = |tally: Tally| {
        [
            tally.wins(Player::First),
            tally.wins(Player::Second),
            tally.draws(),
        ]
    };
    for (a, b) in counts(batched).into_iter().zip(counts(plain)) {
        // The two-proportion z-test: with the pooled share p = (a + b) / 2n, the variance of
        // a - b is 2n p (1 - p).
        let variance = (a + b) as f64 * (1.0 - (a + b) as f64 / f64::from(2 * PLAYOUTS));
        ensure!(
            a.abs_diff(b) as f64 <= SIGMAS * variance.sqrt(),
            Playouts,
            "first, second and drawn are {:?} in batches, but {:?} one by one",
            counts(batched),
            counts(plain)
        );
    }
    Ok(())
}
