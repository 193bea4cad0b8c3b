//! The search that a game's author writes: iterative alpha-beta with one killer move and no table.

use std::time::Instant;

use solvers::game_core::{Game, Guess, Key, Player};

use super::Choice;

const WIN: i32 = 30_000;
const MAX_DEPTH: usize = 64;

struct Search<'a, G: Game> {
    game: G,
    history: &'a [Key],
    deadline: Instant,
    nodes: u64,
    /// The moves of every node on the current line.
    stack: Vec<G::Move>,
    /// For each ply, the last move to cut off. At the root it is the best move so far.
    killers: Vec<Option<G::Move>>,
}

pub fn search<G: Game>(game: &G, history: &[Key], deadline: Instant) -> Choice<G::Move> {
    let mut search = Search {
        game: game.clone(),
        history,
        deadline,
        nodes: 0,
        stack: Vec::new(),
        killers: vec![None; MAX_DEPTH],
    };
    let mut depth = 0;
    // An unfinished iteration counts: it tries the best move first, so only a better one replaces it.
    while depth < MAX_DEPTH
        && let Some(score) = search.negamax(depth + 1, 0, -WIN, WIN)
    {
        depth += 1;
        if score.abs() > Guess::MAX.points() {
            break;
        }
    }
    let best = search.killers[0].take().or_else(|| game.moves().next());
    Choice {
        mv: best.unwrap(),
        depth: depth as u32,
        nodes: search.nodes,
    }
}

impl<G: Game> Search<'_, G> {
    /// `None` once the time is up.
    fn negamax(&mut self, depth: usize, ply: usize, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        let mover = self.game.turn();
        if self.nodes.is_multiple_of(64) && Instant::now() >= self.deadline {
            return None;
        } else if let Some(winner) = self.game.winner() {
            return Some(if winner == mover {
                WIN - ply as i32
            } else {
                ply as i32 - WIN
            });
        } else if ply == 1 && self.game.key().is_some_and(|it| self.history.contains(&it)) {
            return Some(0);
        } else if depth == 0 {
            return Some(self.game.heuristic().map_or(0, Guess::points));
        }
        let first = self.stack.len();
        // `for_each` runs nested iterators as nested loops, which `extend` does not.
        self.game.moves().for_each(|mv| self.stack.push(mv));
        let moves = &mut self.stack[first..];
        if moves.is_empty() {
            return Some(0);
        } else if let Some(at) = moves
            .iter()
            .position(|it| Some(it) == self.killers[ply].as_ref())
        {
            moves.swap(0, at);
        }
        for at in first..self.stack.len() {
            let undo = self.game.play(self.stack[at].clone());
            let score = self.score_for(mover, depth - 1, ply + 1, alpha, beta)?;
            self.game.unplay(undo);
            if score >= beta || (ply == 0 && score > alpha) {
                self.killers[ply] = Some(self.stack[at].clone());
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        self.stack.truncate(first);
        Some(alpha)
    }

    /// After an extra turn the score keeps its sign.
    fn score_for(
        &mut self,
        player: Player,
        depth: usize,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        if self.game.turn() == player {
            self.negamax(depth, ply, alpha, beta)
        } else {
            Some(-self.negamax(depth, ply, -beta, -alpha)?)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use sample_games::Kalah;
    use solvers::minimax;

    use super::*;
    use crate::games::tuning::ataxx::Ataxx;

    #[test]
    fn it_keeps_a_win_through_extra_turns() {
        let mut game: Kalah = "0 0 0 1 2 1 0 0 0 0 1 1 1 0 | first".parse().unwrap();
        let value = |game: &Kalah| minimax(game).1;
        let expected = value(&game);
        while game.outcome().is_none() {
            assert_eq!(value(&game), expected);
            game.play(search(&game, &[], Instant::now() + Duration::from_secs(5)).mv);
        }
        assert_eq!(game.winner().map_or(0, Player::sign), expected);
    }

    /// With no time it still finishes one ply, which takes fewer nodes than a look at the clock.
    #[test]
    fn it_scores_a_repetition_as_a_draw() {
        let game = Ataxx::START;
        let best = search(&game, &[], Instant::now()).mv;
        let mut seen = game;
        seen.play(best);
        let other = search(&game, &[seen.key().unwrap()], Instant::now()).mv;
        assert!(other != best && game.is_legal(&other));
    }
}
