//! Asks a game its rules, and turns an impossible answer into an error.

use game_core::general::{GeneralGame, MAX_PLAYERS, Turn};

use crate::vocabulary::{Payoffs, Report, Request, SearchError, Searched};

/// A payoff for each player, and 0 for those that the game does not have.
pub type PayoffVector<T = f64> = [T; MAX_PLAYERS];

/// The game's turn, if this position keeps the laws of [`GeneralGame`].
///
/// # Errors
/// If the number of players, the player to move or a payoff is out of range, or nothing can happen
/// in a game that goes on.
pub fn checked_turn<G: GeneralGame>(game: &G) -> Result<Turn, SearchError> {
    let players = game.players();
    if !(1..=MAX_PLAYERS).contains(&players) {
        return Err(SearchError::Players(players));
    }
    let turn = turn(game, players)?;
    endless_payoffs(game, players)?;
    if turn == Turn::Over {
        payoffs(game, players)?;
    } else if game.moves().next().is_none() {
        return Err(SearchError::NoMove);
    } else if turn == Turn::Chance && game.moves().all(|outcome| game.weight(&outcome) == 0) {
        return Err(SearchError::ZeroWeights);
    }
    Ok(turn)
}

/// The report for a finished game, or for a forced move on a game clock, which saves time for
/// later.
///
/// It also checks the position that a search starts from.
pub fn without_search<G: GeneralGame>(
    game: &G,
    request: &Request<'_, G::Move, Payoffs>,
) -> Result<Option<Report<G::Move, Payoffs>>, SearchError> {
    let is_on_clock = request.limits.game_clock().is_some();
    Ok(match checked_turn(game)? {
        Turn::Over => {
            let players = game.players();
            let payoffs = Payoffs::exact(&payoffs(game, players)?[..players]);
            Some(Report::general(None, payoffs))
        }
        Turn::Player(_) if is_on_clock && game.moves().nth(1).is_none() => {
            Some(unsearched_report(game, request.all_moves)?)
        }
        _ => None,
    })
}

/// The report of no search: the first move, and the game's own guess.
pub fn unsearched_report<G: GeneralGame>(game: &G, all_moves: bool) -> Searched<G::Move> {
    let players = game.players();
    let payoffs = Payoffs::estimate(&guess(game, players)?[..players]);
    let first = game.moves().next().filter(|_| game.turn() != Turn::Chance);
    let mut report = Report::general(first, payoffs);
    if all_moves {
        report.moves = possible_moves(game).map(|mv| (mv, payoffs)).collect();
    }
    Ok(report)
}

/// The first tie-break among moves that pay the mover alike, which every search shares.
///
/// No later move can displace a win, so a search may stop at one and still know all payoffs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Win {
    No,
    /// The mover gets 1, and the others nothing.
    Sole,
    /// The move ends the game, and the mover gets 1.
    AtOnce,
}

impl Win {
    /// For a move with these `payoffs`, which are right to within `rounding`.
    #[inline]
    pub fn of<T: Copy + Into<f64>>(
        payoffs: &[T],
        mover: usize,
        ends_game: bool,
        rounding: T,
    ) -> Self {
        let own = payoffs[mover].into();
        let total = || payoffs.iter().map(|&it| it.into()).sum::<f64>();
        if own < 1.0 - rounding.into() {
            Self::No
        } else if ends_game {
            Self::AtOnce
        } else if total() - own <= rounding.into() {
            Self::Sole
        } else {
            Self::No
        }
    }
}

/// The player's moves, or the outcomes that can happen.
pub fn possible_moves<G: GeneralGame>(game: &G) -> impl Iterator<Item = G::Move> {
    let is_chance = game.turn() == Turn::Chance;
    let moves = game.moves();
    moves.filter(move |mv| !is_chance || game.weight(mv) > 0)
}

#[inline(always)]
pub fn turn<G: GeneralGame>(game: &G, players: usize) -> Result<Turn, SearchError> {
    match game.turn() {
        _ if game.players() != players => Err(SearchError::PlayersChanged),
        Turn::Player(player) if player >= players => {
            Err(SearchError::NoSuchPlayer { player, players })
        }
        turn => Ok(turn),
    }
}

/// The weight of an outcome on chance's `turn`, and 1 for a player's move.
#[inline(always)]
pub fn weight<G: GeneralGame>(game: &G, turn: Turn, mv: &G::Move) -> u32 {
    if turn == Turn::Chance {
        game.weight(mv)
    } else {
        1
    }
}

/// An error unless some of a position's `moves` can happen, by their `total` weight.
#[inline(always)]
pub fn check_moves(moves: usize, total: u64) -> Result<(), SearchError> {
    match (moves, total) {
        (0, _) => Err(SearchError::NoMove),
        (_, 0) => Err(SearchError::ZeroWeights),
        _ => Ok(()),
    }
}

/// The bits of the game's key, if a search may rest on them.
#[inline(always)]
pub fn key<G: GeneralGame>(game: &G, trusts_hashes: bool) -> Option<u128> {
    let key = game.key()?;
    (key.is_exact() || trusts_hashes).then(|| key.bits())
}

#[inline]
pub fn payoffs<G: GeneralGame>(game: &G, players: usize) -> Result<PayoffVector, SearchError> {
    if game.players() != players {
        return Err(SearchError::PlayersChanged);
    }
    ask_each("payoff", players, |player| game.payoff(player))
}

pub fn endless_payoffs<G: GeneralGame>(
    game: &G,
    players: usize,
) -> Result<PayoffVector, SearchError> {
    ask_each("endless_payoff", players, |player| {
        game.endless_payoff(player)
    })
}

/// The static evaluation of an unfinished game: its heuristic, or else the payoffs of endless play.
#[inline]
pub fn guess<G: GeneralGame>(game: &G, players: usize) -> Result<PayoffVector, SearchError> {
    let Some(first) = game.heuristic(0) else {
        return endless_payoffs(game, players);
    };
    ask_each("heuristic", players, |player| match player {
        0 => first,
        _ => (game.heuristic(player)).unwrap_or_else(|| game.endless_payoff(player)),
    })
}

#[inline(always)]
fn ask_each(
    method: &'static str,
    players: usize,
    ask: impl Fn(usize) -> f64,
) -> Result<PayoffVector, SearchError> {
    let mut payoffs = [0.0; MAX_PLAYERS];
    for (player, payoff) in payoffs[..players].iter_mut().enumerate() {
        *payoff = ask(player);
        if !(0.0..=1.0).contains(payoff) {
            return Err(SearchError::Payoff {
                method,
                player,
                payoff: *payoff,
            });
        }
    }
    Ok(payoffs)
}
