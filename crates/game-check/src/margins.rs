//! The laws of [`Scored`] games.

use game_core::{Game, Outcome, Scored};

use crate::failure::{CheckResult, ensure};
use crate::search::{MAX_DEPTH, after, legal_moves};

/// Checks a position's margin, and its hints if plain search reaches the end in `nodes` nodes.
pub fn check<G: Scored>(game: &G, mut nodes: u64) -> CheckResult {
    if let Some(outcome) = game.outcome() {
        let margin = game.margin();
        ensure!(
            margin.signum() == i32::from(Outcome::value(outcome)),
            Margin,
            "the result is {outcome}, but the first player's margin is {margin}"
        );
        return Ok(());
    }
    let moves = legal_moves(game);
    let candidates: Vec<_> = game.margin_candidates().map(|it| it.mv().clone()).collect();
    let is_sound = |(at, mv)| moves.contains(mv) && !candidates[..at].contains(mv);
    ensure!(
        !candidates.is_empty() && candidates.iter().enumerate().all(is_sound),
        MarginCandidates,
        "the candidates are {candidates:?}, but the legal moves are {moves:?}"
    );

    let estimate = game.margin_estimate();
    ensure!(
        estimate.is_none_or(f32::is_finite),
        MarginEstimate,
        "it is {estimate:?}"
    );

    let sign = i64::from(game.turn().sign());
    let lead = |mv| Some((sign * final_margin(&after(game, mv), 1, &mut nodes)?, mv));
    let Some(leads) = moves.iter().map(lead).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    let best = leads.iter().map(|&(lead, _)| lead).max().unwrap_or(0);
    let margin = sign * best;
    let claimed = game.margin_bounds();
    ensure!(
        claimed.contains(margin as i32),
        MarginBounds,
        "`margin_bounds` says {claimed}, but perfect play gives the first player {margin}"
    );
    for offset in [-1_000, -8, -2, -1, 0, 1, 2, 8, 1_000] {
        let goal = (margin as i32).saturating_add(offset).max(1 - i32::MAX);
        let claimed = game.settle_margin(goal);
        ensure!(
            claimed.contains(margin as i32),
            MarginBounds,
            "`settle_margin({goal})` says {claimed}, but perfect play gives the first player {margin}"
        );
    }
    ensure!(
        leads
            .iter()
            .any(|&(lead, mv)| lead == best && candidates.contains(mv)),
        MarginCandidates,
        "the mover's margins are {leads:?}, and the candidates only {candidates:?}"
    );
    Ok(())
}

/// How two positions with one gain key differ in what their movers gain, if search can tell.
pub fn gain_difference<G: Scored>(a: &G, b: &G, nodes: u64) -> Option<String> {
    let gain = |game: &G| {
        let gained = final_margin(game, 0, &mut { nodes })? - i64::from(game.margin());
        Some(gained * i64::from(Game::turn(game).sign()))
    };
    let x = gain(a)?;
    let y = gain(b)?;
    (x != y).then(|| format!("the movers go on to gain {x} and {y}"))
}

/// The first player's margin under perfect play; `None` if the nodes run out.
fn final_margin<G: Scored>(game: &G, ply: u32, nodes: &mut u64) -> Option<i64> {
    *nodes = nodes.checked_sub(1).filter(|_| ply < MAX_DEPTH)?;
    let sign = i64::from(game.turn().sign());
    let mut best = None;
    for mv in legal_moves(game) {
        best = best.max(Some(
            sign * final_margin(&after(game, &mv), ply + 1, nodes)?,
        ));
    }
    Some(best.map_or_else(|| game.margin().into(), |best| sign * best))
}
