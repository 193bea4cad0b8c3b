//! The laws of the hints that speak of one position.

use game_core::{Bounds, Game, Outcome, Player, Tally};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{Verdict, ensure};
use crate::truth::{after, agree, better, legal_moves, proven, random_move};

const PLAYOUTS: u32 = 4_000;
/// Honest playouts differ by this many standard errors less than once in a hundred million comparisons.
const SIGMAS: f64 = 6.0;

/// Checks the bounds, candidates and previews of an unfinished position, with a search of about `nodes` nodes.
pub fn check_proofs<G: Game>(game: &G, nodes: u64) -> Verdict {
    let (mover, moves) = (game.turn(), legal_moves(game));
    let candidates: Vec<_> = game.candidates().collect();
    ensure!(
        !candidates.is_empty(),
        Candidates,
        "an unfinished game has no candidate"
    );
    for (at, candidate) in candidates.iter().enumerate() {
        let mv = candidate.mv();
        ensure!(
            moves.contains(mv),
            Candidates,
            "{mv:?} is a candidate, but not a legal move"
        );
        ensure!(
            candidates[..at].iter().all(|other| other.mv() != mv),
            Candidates,
            "{mv:?} is a candidate twice"
        );
    }
    ensure!(
        game.candidates().eq(candidates.iter().cloned()),
        RepeatableOrder,
        "two calls of `candidates` differ"
    );
    let claimed = game.bounds();
    if claimed == Bounds::UNKNOWN
        && candidates.len() == moves.len()
        && candidates
            .iter()
            .all(|candidate| candidate.preview().is_none())
    {
        return Ok(());
    }

    let share = (nodes / moves.len() as u64).max(1);
    let truths: Vec<_> = moves
        .iter()
        .map(|mv| (mv, proven(&after(game, mv), mover, share).delayed()))
        .collect();
    let truth = truths
        .iter()
        .map(|&(_, bounds)| bounds)
        .reduce(better)
        .unwrap_or(Bounds::UNKNOWN);
    ensure!(
        agree(claimed, truth),
        Bounds,
        "`bounds` says {claimed}, but search proves {truth}"
    );

    let mut kept = Bounds::UNKNOWN.lower();
    for (mv, truth) in &truths {
        let Some(candidate) = candidates.iter().find(|candidate| candidate.mv() == *mv) else {
            continue;
        };
        kept = kept.max(truth.upper());
        let Some((bounds, key)) = candidate.preview() else {
            continue;
        };
        let child = after(game, mv);
        ensure!(
            agree(bounds, *truth),
            Preview,
            "the preview of {mv:?} says {bounds}, but search proves {truth}"
        );
        ensure!(
            child.outcome().is_none() || bounds == *truth,
            Preview,
            "{mv:?} ends the game with a {truth}, but its preview says {bounds}"
        );
        ensure!(
            key.is_none() || key == child.symmetric_key(),
            Preview,
            "the preview of {mv:?} has {key:?}, not {:?}",
            child.symmetric_key()
        );
    }
    for (mv, truth) in truths {
        ensure!(
            truth.lower() <= kept,
            Candidates,
            "{mv:?} gets at least a {}, and no candidate more than a {kept}",
            truth.lower()
        );
    }
    Ok(())
}

/// Compares the batched playouts of an unfinished position with plain ones.
pub fn check_playouts<G: Game>(game: &G, seed: u64, ply_limit: usize) -> Verdict {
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

    let (mut rng, mut plain) = (Pcg64Mcg::seed_from_u64(seed), Tally::default());
    for _ in 0..PLAYOUTS {
        let mut game = game.clone();
        for _ in 0..ply_limit {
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
