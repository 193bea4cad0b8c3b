//! `Auto` against each search that it chooses among, on every game of the gauntlets.

use sample_games::Hex;
use solvers::game_core::Game;
use solvers::{AlphaBeta, Auto, Mcts};

use super::author::{self, Entry, Pairing};
use crate::Fallible;
use crate::duels::{self, Duel, Side};
use crate::games::amazons::Amazons;
use crate::games::chess::Chess;
use crate::games::stripped::{RulesOnly, Stripped};
use crate::games::ultimate::Ultimate;
use crate::options::Options;
use crate::table::Table;

const RIVALS: [&str; 2] = ["alpha-beta", "mcts"];

/// The games of the section `gauntlet`.
const GAUNTLET: &[Entry] = &[
    ("chess", |o, p| duel(o, p, Chess::default())),
    ("hex", |o, p| duel(o, p, Hex::<9>::new())),
    ("hex-bare", |o, p| duel(o, p, bare(Hex::<9>::new()))),
    ("ultimate-bare", |o, p| duel(o, p, bare(Ultimate::START))),
    ("amazons-6", |o, p| duel(o, p, Amazons::START)),
];

/// `--player` names the rivals here.
pub fn matches(options: &Options) -> Fallible<Table> {
    let entries = Vec::from_iter(author::entries().chain(GAUNTLET.iter().copied()));
    let entries = author::chosen(options, &entries, |it| it.0)?;
    let mut table = duels::table();
    let named = RIVALS.map(|rival| options.players(rival).contains(&rival).then_some(rival));
    for rival in named.into_iter().flatten() {
        let label = format!("auto against {rival}");
        let pairing = Pairing {
            ours: "auto",
            theirs: Some(rival),
        };
        let mut results = Vec::new();
        for &(game, play) in &entries {
            let duel = play(options, pairing);
            duel.add_to(&mut table, game, &label);
            results.push((game, duel));
        }
        duels::add_summary(&mut table, &label, &results);
    }
    Ok(table)
}

fn bare<G>(game: G) -> RulesOnly<G> {
    Stripped(game)
}

fn duel<G: Game<Move: Send> + Sync + 'static>(
    options: &Options,
    pairing: Pairing,
    start: G,
) -> Duel {
    let side = |name| match name {
        Some("alpha-beta") => Side::new(|_| AlphaBeta::new()),
        Some("mcts") => Side::new(|seed| Mcts::new().seed(seed)),
        _ => Side::new(|seed| Auto::new().seed(seed)),
    };
    Duel::play(
        options,
        start,
        [&side(Some(pairing.ours)), &side(pairing.theirs)],
    )
}
