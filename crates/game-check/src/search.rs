//! Minimax from the rules alone, without pruning or hints, to check the hints against.

use game_core::{Bounds, Game, Player, Score};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// Prevents stack overflow in a game with a low branching factor.
pub const MAX_DEPTH: u32 = 100;

/// The legal moves: none once there is a winner.
pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    if game.winner().is_some() {
        Vec::new()
    } else {
        game.moves().collect()
    }
}

pub fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv.clone());
    child
}

pub fn random_move<G: Game>(game: &G, rng: &mut Pcg64Mcg) -> Option<G::Move> {
    let mut moves = legal_moves(game);
    (!moves.is_empty()).then(|| moves.swap_remove(rng.random_range(0..moves.len())))
}

/// What iterative deepening within `nodes` nodes proves for `player`.
pub fn proven<G: Game>(game: &G, player: Player, mut nodes: u64) -> Bounds {
    let mut bounds = Bounds::UNKNOWN;
    for depth in 0..MAX_DEPTH {
        match search(game, depth, &mut nodes) {
            Some(found) => bounds = found,
            None => break,
        }
        if bounds.score().is_some() {
            break;
        }
    }
    if player == game.turn() {
        bounds
    } else {
        -bounds
    }
}

/// Bounds for the player to move from a full search to `depth`; `None` if the nodes run out.
fn search<G: Game>(game: &G, depth: u32, nodes: &mut u64) -> Option<Bounds> {
    *nodes = nodes.checked_sub(1)?;
    if let Some(outcome) = game.outcome() {
        return Some(Bounds::exact(Score::of(outcome, game.turn())));
    } else if depth == 0 {
        return Some(Bounds::new(Score::loss_in(1), Score::win_in(1)));
    }
    let mut best = Bounds::exact(Score::loss_in(0));
    for mv in game.moves() {
        let child = after(game, &mv);
        let bounds = search(&child, depth - 1, nodes)?;
        let for_mover = if child.turn() == game.turn() {
            bounds
        } else {
            -bounds
        };
        best = best_of(best, for_mover.delayed());
        if best.lower() == Score::win_in(1) {
            break;
        }
    }
    Some(best)
}

/// The bounds of a player who may choose between two moves.
pub fn best_of(a: Bounds, b: Bounds) -> Bounds {
    Bounds::new(a.lower().max(b.lower()), a.upper().max(b.upper()))
}

/// Whether some score satisfies both.
pub fn agree(a: Bounds, b: Bounds) -> bool {
    let both = a.intersect(b);
    both.lower() <= both.upper()
}
