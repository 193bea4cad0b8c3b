//! Iterative principal-variation search for chess, with quiescence and MVV-LVA, and no table.

use std::time::Instant;

use cozy_chess::Move;
use solvers::game_core::{Candidate, Game};

use crate::games::recorded::Recorded;

const MATE: i32 = 30_000;

struct Search {
    game: Recorded,
    deadline: Instant,
    nodes: u64,
    /// The moves of every node on the current line.
    stack: Vec<Candidate<Move>>,
    best_move: Option<Move>,
}

pub fn best_move(game: &Recorded, deadline: Instant) -> Move {
    let mut search = Search {
        game: game.clone(),
        deadline,
        nodes: 0,
        stack: Vec::new(),
        best_move: None,
    };
    for depth in 1..64 {
        if search.pvs(depth, 0, -MATE, MATE).is_none() {
            break;
        }
    }
    search.best_move.or_else(|| game.moves().next()).unwrap()
}

impl Search {
    /// `None` once the time is up. From depth 0 down it is quiescence search.
    fn pvs(&mut self, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(128) && Instant::now() >= self.deadline {
            return None;
        } else if ply > 0 && self.game.repetitions() > 0 {
            return Some(0);
        }
        let now = &self.game.now;
        let first = self.stack.len();
        if depth > 0 || now.is_threatened() {
            self.stack.extend(now.candidates());
            if self.stack.len() == first {
                return Some(now.winner().map_or(0, |_| ply - MATE));
            }
        } else {
            alpha = alpha.max(now.evaluate());
            if alpha >= beta {
                return Some(alpha);
            }
            self.stack.extend(now.noisy_moves());
        }
        let previous_best = self.best_move.filter(|_| ply == 0);
        self.stack[first..].sort_by_key(|it| (Some(*it.mv()) != previous_best, -it.priority()));
        for at in first..self.stack.len() {
            let mv = *self.stack[at].mv();
            self.game.play(mv);
            // A later move gets the full window only if a null window shows that it is better.
            let scouts = at > first && depth > 0 && beta - alpha > 1;
            if !scouts || -self.pvs(depth - 1, ply + 1, -alpha - 1, -alpha)? > alpha {
                let score = -self.pvs(depth - 1, ply + 1, -beta, -alpha)?;
                if score > alpha && ply == 0 {
                    self.best_move = Some(mv);
                }
                alpha = alpha.max(score);
            }
            self.game.unplay(());
            if alpha >= beta {
                break;
            }
        }
        self.stack.truncate(first);
        Some(alpha)
    }
}
