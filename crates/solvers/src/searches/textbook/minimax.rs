//! Minimax (von Neumann, 1928; Shannon, 1950), in its negamax form.
//!
//! A finished game is worth its result. Any other position is worth, to the player to move, the
//! most that one of their moves is worth.

use game_core::{Game, Score};

use crate::vocabulary::SEARCH_PLY_LIMIT;

/// A best move, and the score of the player to move, from trying every line of play to its end.
///
/// Of equal moves it takes the first. A finished game has no move. The time grows exponentially
/// with the depth, so only small games ever finish.
///
/// ```
/// use solvers::game_core::Score;
///
/// let board: tictactoe::TicTacToe = "xx./oo./...:o".parse()?;
/// assert_eq!(solvers::textbook::minimax(&board), (Some((2, 1)), Score::win_in(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If a line goes on for over [`SEARCH_PLY_LIMIT`] plies, as it does where positions repeat.
pub fn minimax<G: Game>(game: &G) -> (Option<G::Move>, Score) {
    search(&mut game.clone(), SEARCH_PLY_LIMIT)
}

fn search<G: Game>(game: &mut G, depth: u32) -> (Option<G::Move>, Score) {
    let mover = game.turn();
    if let Some(outcome) = game.outcome() {
        return (None, Score::of(outcome, mover));
    }
    assert!(
        depth > 0,
        "play repeats or goes on for over {SEARCH_PLY_LIMIT} plies; `solvers::minimax` solves that, \
         given an exact key"
    );

    let moves: Vec<G::Move> = game.moves().collect();
    let mut best_move = None;
    let mut best_score = Score::loss_in(0);
    for mv in moves {
        let undo = game.play(mv.clone());
        let (_, mut score) = search(game, depth - 1);
        // What is good for the opponent is bad for us. After an extra turn, the score is ours.
        if game.turn() != mover {
            score = -score;
        }
        game.unplay(undo);

        // From here the end is one move further away, so quick wins and slow losses come first.
        score = score.delayed();
        if score > best_score {
            best_move = Some(mv);
            best_score = score;
        }
    }
    (best_move, best_score)
}
