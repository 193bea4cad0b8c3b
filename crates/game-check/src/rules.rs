//! The laws of the required methods.

use game_core::{Game, Key, Outcome, Player};

use crate::failure::{Verdict, ensure};
use crate::truth::{after, legal_moves};

/// All that the rules show of a position.
#[derive(Debug, PartialEq, Eq)]
pub struct View<M> {
    turn: Player,
    winner: Option<Player>,
    moves: Vec<M>,
}

impl<M: std::fmt::Debug + Eq> View<M> {
    pub fn of<G: Game<Move = M>>(game: &G) -> Self {
        Self {
            turn: game.turn(),
            winner: game.winner(),
            moves: legal_moves(game),
        }
    }

    /// The first difference, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self.turn != other.turn {
            Some(format!(
                "`turn` is {:?} against {:?}",
                self.turn, other.turn
            ))
        } else if self.winner != other.winner {
            Some(format!(
                "`winner` is {:?} against {:?}",
                self.winner, other.winner
            ))
        } else {
            let at = (0..self.moves.len().max(other.moves.len()))
                .find(|&at| self.moves.get(at) != other.moves.get(at))?;
            Some(format!(
                "item {at} of `moves` is {:?} against {:?}",
                self.moves.get(at),
                other.moves.get(at)
            ))
        }
    }
}

pub fn check_moves<G: Game>(game: &G) -> Verdict {
    let moves = legal_moves(game);
    ensure!(
        moves == legal_moves(game) && moves == legal_moves(&game.clone()),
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

/// Plays and unplays each move on `worn`, which must stay like `fresh`, a copy that has never unplayed.
///
/// Both go on through the game, so state that `unplay` forgets shows once it matters.
pub fn check_unplay<G: Game>(
    worn: &mut G,
    fresh: &G,
    is_equal: Option<fn(&G, &G) -> bool>,
) -> Verdict {
    let hints = |game: &G| -> (Option<Key>, _) {
        (
            game.key(),
            game.outcome()
                .is_none()
                .then(|| (game.bounds(), game.heuristic())),
        )
    };
    let (view, expected_hints) = (View::of(fresh), hints(fresh));
    let difference = |worn: &G| {
        let other = || {
            (hints(worn) != expected_hints)
                .then(|| "`key`, `bounds` or `heuristic` has changed".into())
        };
        let unequal = || {
            is_equal
                .is_some_and(|is_equal| !is_equal(worn, fresh))
                .then(|| "the position is not `==` to what it was".into())
        };
        View::of(worn)
            .difference(&view)
            .or_else(other)
            .or_else(unequal)
    };
    let found = difference(worn);
    ensure!(
        found.is_none(),
        Unplay,
        "after earlier moves were played and unplayed, {}",
        found.unwrap_or_default()
    );
    for mv in &view.moves {
        let undo = worn.play(mv.clone());
        let (got, expected) = (worn.winner(), after(fresh, mv).winner());
        ensure!(
            got == expected,
            Unplay,
            "after other moves were played and unplayed, {mv:?} gives the winner {got:?}, not {expected:?}"
        );
        worn.unplay(undo);
        let found = difference(worn);
        ensure!(
            found.is_none(),
            Unplay,
            "after {mv:?} was played and unplayed, {}",
            found.unwrap_or_default()
        );
    }
    Ok(())
}
