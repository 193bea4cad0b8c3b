//! What the rules and a game's hints say without search.

use std::cmp::Reverse;

use game_core::{Bounds, Candidate, Game, Player, Score};

use super::budget::{Budget, Stopped};
use super::position::Position;
use super::score::{UNFINISHED, seen_by};

/// What the rules and [`Game::bounds`] prove for `player`.
#[inline(always)]
pub fn static_bounds<G: Game>(game: &G, player: Player) -> Bounds {
    match game.outcome() {
        Some(outcome) => Bounds::exact(Score::of(outcome, player)),
        None => seen_by(player, game.turn(), game.bounds().intersect(UNFINISHED)),
    }
}

/// The mover's [`static_bounds`] for a move, found by playing it.
pub fn bounds_of_move<G: Game>(position: &mut Position<G>, mv: G::Move) -> Bounds {
    let mover = position.game().turn();
    position.play(mv);
    let bounds = static_bounds(position.game(), mover);
    position.unplay();
    bounds.delayed()
}

/// The mover's bounds for a candidate, from its preview.
#[inline]
pub fn previewed_bounds<M>(candidate: &Candidate<M>) -> Bounds {
    match candidate.preview() {
        Some((bounds, _)) => bounds,
        None => Bounds::UNKNOWN,
    }
}

/// Whether a move's bounds are inexact and allow an immediate win or loss.
///
/// Such bounds say less than the rules do, so a search must ask for [`static_bounds`] as well.
#[inline]
pub fn is_loose(bounds: Bounds) -> bool {
    let allows_end = bounds.lower() <= Score::loss_in(1) || bounds.upper() >= Score::win_in(1);
    allows_end && bounds.lower() != bounds.upper()
}

/// Whether the game may have noisy moves. The default `noisy_moves` iterator is zero-sized, so
/// without the hint this is a constant `false` and the quiescence search is compiled out.
#[inline(always)]
pub fn may_have_noisy_moves<G: Game>() -> bool {
    fn size_of_result<'a, G: 'a, I>(_: impl Fn(&'a G) -> I) -> usize {
        size_of::<I>()
    }
    size_of_result(G::noisy_moves) > 0
}

/// The move to fall back on when there is no time to search: the game's own first choice.
#[inline(never)]
pub fn first_choice<G: Game>(game: &G) -> Option<G::Move> {
    // Unlike `max_by_key`, this takes the first of equals.
    game.candidates()
        .min_by_key(|candidate| Reverse(candidate.priority()))
        .map(Candidate::into_move)
        .or_else(|| game.moves().next())
}

/// The index of each of the `game`'s candidates among its `moves`, in the game's order of priority.
pub fn by_priority<G: Game>(game: &G, moves: &[G::Move]) -> Vec<usize> {
    let mut ranked = Vec::new();
    for (place, candidate) in game.candidates().enumerate() {
        let priority = Reverse(candidate.priority());
        let index = find_from(place.min(moves.len()), moves, &candidate.into_move());
        ranked.extend(index.map(|index| (priority, index)));
    }
    indices_in_order(ranked)
}

/// Not generic, so that the sort is compiled once.
fn indices_in_order(mut ranked: Vec<(Reverse<i32>, usize)>) -> Vec<usize> {
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}

/// What [`Game::candidates`] says of one of the legal moves.
#[derive(Clone, Copy)]
pub struct Hinted {
    /// The move's index among [`Game::moves`].
    pub index: usize,
    pub priority: i32,
    pub bounds: Bounds,
}

/// Finds each of a game's `candidates` among `moves`, which are its legal moves.
///
/// Moves can only be compared for equality, so this is quadratic if candidates come in an order of
/// their own. It therefore watches the limits.
pub fn match_candidates<M: Eq>(
    candidates: impl Iterator<Item = Candidate<M>>,
    moves: &[M],
    budget: &Budget,
    matches: &mut Vec<Hinted>,
) -> Result<(), Stopped> {
    matches.clear();
    let mut start = 0;
    for (count, candidate) in candidates.enumerate() {
        budget.poll(count)?;
        // Most games keep the order of their moves, so each scan starts where the last one ended.
        if let Some(index) = find_from(start, moves, candidate.mv()) {
            matches.push(Hinted {
                index,
                priority: candidate.priority(),
                bounds: previewed_bounds(&candidate),
            });
            start = index + 1;
        }
    }
    Ok(())
}

/// The index of `mv` among `moves`, by a scan that begins at `start` and wraps around.
#[inline(always)]
pub fn find_from<M: Eq>(start: usize, moves: &[M], mv: &M) -> Option<usize> {
    let (before, after) = moves.split_at(start);
    let find = |part: &[M]| part.iter().position(|it| it == mv);
    find(after).map(|at| start + at).or_else(|| find(before))
}
