//! The rounds of a match: their openings, seats, dice and seeds.

use game_core::general::Teams;
use game_play::Kind;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::openings::Openings;
use crate::rounds::Terms;

/// Games with the same opening and the same dice, in which the contestants change seats.
pub struct Round {
    /// The first moves and outcomes, each as its index among the legal ones.
    pub opening: Vec<usize>,
    /// The seed of chance's later outcomes.
    pub dice: u64,
    /// For each game, the first contestant's seat, and a seed for each seat's strategy.
    pub games: Vec<(Option<usize>, Vec<u64>)>,
}

pub fn rounds<'a, G: Clone, K: Kind<G>>(
    start: &'a G,
    has_chance: bool,
    is_unfair: fn(&G) -> bool,
    terms: &Terms,
) -> impl Iterator<Item = Round> + use<'a, G, K> {
    let teams = Teams::of(&K::view(start.clone()));
    let players = teams.players();
    let plies = match (terms.opening_plies, players as u32) {
        (Some(plies), _) => plies..=plies,
        _ if has_chance => 0..=0,
        (_, 2) => 2..=8,
        (_, players) => 2 * players..=4 * players,
    };
    let mut seeds = Pcg64Mcg::seed_from_u64(terms.seed);
    let mut openings = Openings::new(seeds.next_u64(), plies);
    let mut games_left = terms.games;
    let shard = terms.shard;

    // Each opening depends on those before it, so a shard draws them all.
    let all = std::iter::from_fn(move || {
        let seats: Vec<_> = match (games_left, teams.count()) {
            (0, _) => return None,
            (1, 2) if !has_chance => vec![Some(0)],
            (_, 1) => vec![Some(0), None],
            _ => teams.leaders().map(Some).collect(),
        };
        games_left = games_left.saturating_sub(seats.len() as u64);
        let dice = seeds.next_u64();
        let game = |seat| (seat, (0..players).map(|_| seeds.next_u64()).collect());
        Some(Round {
            opening: openings.next(&K::view(start.clone()), &|it| is_unfair(K::game(it))),
            dice,
            games: seats.into_iter().map(game).collect(),
        })
    });
    let is_own = move |index| shard.is_none_or(|it| it.owns(index));
    (0..)
        .zip(all)
        .filter_map(move |(index, round)| is_own(index).then_some(round))
}
