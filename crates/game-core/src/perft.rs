use alloc::vec::Vec;

use crate::Game;

/// Counts the sequences of exactly `depth` moves, to test rules against published numbers.
///
/// Games that end sooner do not count.
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    let mut game = game.clone();
    // An explicit stack, so that no depth overflows the call stack. Each pending move is paired
    // with its ply.
    let mut waiting: Vec<(usize, G::Move)> = Vec::new();
    let mut undos = Vec::new();
    let mut count = 0;
    loop {
        match depth as usize - undos.len() {
            0 => count += 1,
            _ if game.winner().is_some() => {}
            1 => count += game.moves().count() as u64,
            _ => waiting.extend(game.moves().map(|mv| (undos.len(), mv))),
        }
        let Some((ply, mv)) = waiting.pop() else {
            return count;
        };
        for undo in undos.drain(ply..).rev() {
            game.unplay(undo);
        }
        undos.push(game.play(mv));
    }
}
