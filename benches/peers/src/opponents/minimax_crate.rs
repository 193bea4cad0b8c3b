//! Chess for the crate `minimax`, with the same move order, noisy moves and evaluation as ours.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use cozy_chess::Move;
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use solvers::game_core::{Candidate, Game, Outcome};

use crate::games::chess::Chess;
use crate::games::recorded::Recorded;

pub fn player(table_bytes: usize) -> impl FnMut(&Recorded, Instant) -> Move {
    let options = IterativeOptions::new()
        .with_table_byte_size(table_bytes)
        .with_quiescence_search_depth(8)
        .with_countermoves()
        .with_null_move_depth(2);
    let mut search = IterativeSearch::new(Rules, options);
    move |game, deadline| {
        let time = deadline.saturating_duration_since(Instant::now());
        loop {
            let state = State {
                game: game.clone(),
                root_ply: game.earlier.len(),
                stands_pat: false,
                give_up_at: Instant::now() + 2 * time + OVERRUN,
            };
            search.set_timeout(time);
            match catch_unwind(AssertUnwindSafe(|| search.choose_move(&state))) {
                Ok(Some(Action::Play(mv))) => return mv,
                // It gives no move if the time ends before its first iteration does.
                Ok(_) => return game.moves().next().unwrap(),
                Err(panic) if panic.is::<MissedTimeout>() => {}
                Err(panic) => resume_unwind(panic),
            }
        }
    }
}

/// Now and then the crate misses its timeout, and searches on for ever. So well past its time it
/// is unwound, and searches the move again.
struct MissedTimeout;

const OVERRUN: Duration = Duration::from_millis(100);

#[derive(Clone)]
struct State {
    game: Recorded,
    root_ply: usize,
    stands_pat: bool,
    give_up_at: Instant,
}

impl State {
    fn is_repetition(&self) -> bool {
        self.game.earlier.len() > self.root_ply && self.game.repetitions() > 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Play(Move),
    Null,
    /// Declines the captures, and leads to a quiet state of the same worth. Without this among
    /// the noisy moves, the crate's quiescence search plays far worse.
    StandPat,
}

struct Rules;

fn add_in_order(candidates: impl Iterator<Item = Candidate<Move>>, moves: &mut Vec<Action>) {
    // No position has more than 218 moves.
    let mut sorted: ArrayVec<_, 218> = candidates.map(|it| (-it.priority(), *it.mv())).collect();
    sorted.sort_by_key(|&(order, _)| order);
    moves.extend(sorted.iter().map(|&(_, mv)| Action::Play(mv)));
}

impl minimax::Game for Rules {
    type S = State;
    type M = Action;

    fn generate_moves(state: &State, moves: &mut Vec<Action>) -> Option<Winner> {
        let is_near_root = state.game.earlier.len() <= state.root_ply + 1;
        if is_near_root && Instant::now() > state.give_up_at {
            resume_unwind(Box::new(MissedTimeout));
        }
        if state.is_repetition() {
            return Some(Winner::Draw);
        }
        add_in_order(state.game.now.candidates(), moves);
        if moves.is_empty() {
            Self::get_winner(state)
        } else {
            None
        }
    }

    fn apply(state: &mut State, action: Action) -> Option<State> {
        let game = &mut state.game;
        match action {
            Action::Play(mv) => game.play(mv),
            Action::StandPat => state.stands_pat = true,
            Action::Null => game
                .earlier
                .push(game.now.null_move().expect("it was offered")),
        }
        None
    }

    fn undo(state: &mut State, action: Action) {
        match action {
            Action::StandPat => state.stands_pat = false,
            _ => state.game.unplay(()),
        }
    }

    fn get_winner(state: &State) -> Option<Winner> {
        if state.stands_pat {
            return None;
        } else if state.is_repetition() {
            return Some(Winner::Draw);
        }
        Some(match state.game.now.outcome()? {
            Outcome::Draw => Winner::Draw,
            Outcome::Win(_) => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash(state: &State) -> u64 {
        state.game.now.0.hash()
    }

    fn null_move(state: &State) -> Option<Action> {
        let now = &state.game.now;
        (!now.is_threatened() && now.has_pieces()).then_some(Action::Null)
    }

    fn table_index(action: Action) -> u16 {
        match action {
            Action::Play(mv) => Chess::index(mv) as u16,
            // No move goes from a1 to a1, so index 0 is free.
            _ => 0,
        }
    }

    fn max_table_index() -> u16 {
        Chess::INDICES as u16 - 1
    }
}

impl minimax::Evaluator for Rules {
    type G = Self;

    fn evaluate(&self, state: &State) -> i16 {
        let points = state.game.now.evaluate() as i16;
        if state.stands_pat { -points } else { points }
    }

    fn generate_noisy_moves(&self, state: &State, moves: &mut Vec<Action>) {
        let now = &state.game.now;
        if state.stands_pat {
            return;
        }
        if now.is_threatened() {
            add_in_order(now.candidates(), moves);
        } else {
            moves.push(Action::StandPat);
            add_in_order(now.noisy_moves(), moves);
        }
    }
}
