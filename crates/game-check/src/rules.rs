//! The laws of the required methods.

use std::fmt::Debug;

use game_core::general::AsGeneral;
use game_core::{Bounds, Game, Guess, Outcome, Player};

use crate::failure::{CheckResult, Law, Violation, ensure, forbid};
use crate::search::{after, legal_moves};

/// The state that the required methods expose.
#[derive(Debug, PartialEq, Eq)]
pub struct Snapshot<M> {
    turn: Player,
    winner: Option<Player>,
    moves: Vec<M>,
}

impl<M: Debug + Eq> Snapshot<M> {
    pub fn of<G: Game<Move = M>>(game: &G) -> Self {
        Self {
            turn: game.turn(),
            winner: game.winner(),
            moves: legal_moves(game),
        }
    }

    /// The first difference, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        value_difference("`turn`", &self.turn, &other.turn)
            .or_else(|| value_difference("`winner`", &self.winner, &other.winner))
            .or_else(|| list_difference("`moves`", &self.moves, &other.moves))
    }
}

/// The first difference between two positions' snapshots.
pub fn difference<G: Game>(a: &AsGeneral<G>, b: &AsGeneral<G>) -> Option<String> {
    Snapshot::of(&a.0).difference(&Snapshot::of(&b.0))
}

/// How two values called `name` differ, in words.
pub fn value_difference<T: Debug + PartialEq>(name: &str, a: &T, b: &T) -> Option<String> {
    (a != b).then(|| format!("{name} is {a:?} against {b:?}"))
}

/// Where two lists called `name` first differ, in words.
pub fn list_difference<T: Debug + PartialEq>(name: &str, a: &[T], b: &[T]) -> Option<String> {
    let at = (0..a.len().max(b.len())).find(|&at| a.get(at) != b.get(at))?;
    value_difference(&format!("item {at} of {name}"), &a.get(at), &b.get(at))
}

/// Checks that `list` gives the same distinct moves each time, and returns them.
pub fn check_listing<G: Clone, M: Eq + Debug>(
    game: &G,
    list: fn(&G) -> Vec<M>,
) -> Result<Vec<M>, Violation> {
    let moves = list(game);
    ensure!(
        moves == list(game) && moves == list(&game.clone()),
        RepeatableOrder,
        "two calls of `moves` differ"
    );
    for (at, mv) in moves.iter().enumerate() {
        ensure!(
            !moves[..at].contains(mv),
            DistinctMoves,
            "{mv:?} is listed twice"
        );
    }
    Ok(moves)
}

pub fn check_moves<G: Game>(game: &G) -> CheckResult {
    let moves = check_listing(game, legal_moves)?;
    // Each call may list all the moves again, so a long list gets a sample.
    for mv in moves.iter().step_by(moves.len() / 16 + 1) {
        ensure!(
            game.is_legal(mv),
            LegalMoves,
            "{mv:?} is listed, but `is_legal` refuses it"
        );
    }
    let expected = game
        .winner()
        .map(Outcome::Win)
        .or(moves.is_empty().then_some(Outcome::Draw));
    ensure!(
        game.outcome() == expected,
        LegalMoves,
        "`outcome` is {:?}, but `winner` and `moves` give {expected:?}",
        game.outcome()
    );
    Ok(())
}

/// The bounds, heuristic and threat, of an unfinished game.
fn cheap_hints<G: Game>(game: &G) -> Option<(Bounds, Option<Guess>, bool)> {
    let hints = || (game.bounds(), game.heuristic(), game.is_threatened());
    game.outcome().is_none().then(hints)
}

/// A position's `==`, where the game has one.
pub type Equality<G> = Option<fn(&G, &G) -> bool>;

/// Returns a function that describes how a position differs from `original`, if it does.
pub fn difference_from<G: Game>(
    original: &G,
    is_equal: Equality<G>,
) -> impl Fn(&G) -> Option<String> {
    let snapshot = Snapshot::of(original);
    let hints = (original.key(), cheap_hints(original));
    move |game| {
        if let Some(difference) = Snapshot::of(game).difference(&snapshot) {
            Some(difference)
        } else if (game.key(), cheap_hints(game)) != hints {
            Some("`key`, `bounds`, `heuristic` or `is_threatened` has changed".into())
        } else if is_equal.is_some_and(|is_equal| !is_equal(game, original)) {
            Some("the position is not `==` to what it was".into())
        } else {
            None
        }
    }
}

/// Plays and unplays each move on `reused`, which must stay like `fresh`, a copy that has never had
/// a move taken back.
///
/// Both advance through the whole game, so state that `unplay` fails to restore is caught once it
/// affects play.
pub fn check_unplay<G: Game>(reused: &mut G, fresh: &G, is_equal: Equality<G>) -> CheckResult {
    let difference = difference_from(fresh, is_equal);
    let context = "after earlier moves were played and unplayed,";
    forbid(Law::Unplay, context, difference(reused))?;
    for mv in &legal_moves(fresh) {
        let undo = reused.play(mv.clone());
        let got = reused.winner();
        let expected = after(fresh, mv).winner();
        ensure!(
            got == expected,
            Unplay,
            "after other moves were played and unplayed, \
             {mv:?} gives the winner {got:?}, not {expected:?}"
        );
        reused.unplay(undo);
        let context = format_args!("after {mv:?} was played and unplayed,");
        forbid(Law::Unplay, context, difference(reused))?;
    }
    Ok(())
}
