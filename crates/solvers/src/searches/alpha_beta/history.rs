//! Move ordering that learns: a move that caused one cutoff tends to cause another.
//!
//! - The killer heuristic keeps two such moves for each ply (Akl and Newborn, 1977).
//! - The countermove heuristic keeps one for each previous move (Uiterwijk, 1992).
//! - The history heuristic keeps a score for every move (Schaeffer, 1983).
//!
//! The last two need [`Game::move_index`].

use game_core::{Game, Player};

/// History scores lie within this of 0.
pub const HISTORY_LIMIT: i32 = 1 << 13;

/// A [`Game::move_index`], together with the player who makes the move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveId(u32);

impl MoveId {
    /// For a game without move indices, and for a null move.
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn of<G: Game>(game: &G, mv: &G::Move) -> Self {
        match game.move_index(mv) {
            Some(index) if index < 1 << 16 => Self::new(index, game.turn()),
            _ => Self::NONE,
        }
    }

    #[inline]
    fn new(index: usize, player: Player) -> Self {
        Self((2 * index + player.index()) as u32)
    }
}

/// For each ply, the two moves that last caused a cutoff there, the latest first.
pub struct Killers<M>(Vec<[Option<M>; 2]>);

impl<M: Clone + Eq> Killers<M> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Makes room for this many plies.
    pub fn reserve(&mut self, plies: usize) {
        while self.0.len() < plies {
            self.0.push([None, None]);
        }
    }

    /// Rates moves at `ply`: 2 for the latest killer, 1 for the earlier, and 0 for the rest.
    #[inline]
    pub fn ratings(&self, ply: usize) -> impl Fn(&M) -> u8 {
        let [latest, earlier] = &self.0[ply];
        move |mv| 2 * u8::from(latest.as_ref() == Some(mv)) + u8::from(earlier.as_ref() == Some(mv))
    }

    #[inline]
    pub fn record_cutoff(&mut self, ply: usize, mv: &M) {
        let [latest, earlier] = &mut self.0[ply];
        if latest.as_ref() != Some(mv) {
            *earlier = latest.replace(mv.clone());
        }
    }
}

/// Each move's history score and countermove.
#[derive(Clone)]
pub struct History(Vec<(i32, MoveId)>);

impl History {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn score(&self, mv: MoveId) -> i32 {
        self.0.get(mv.0 as usize).map_or(0, |&(score, _)| score)
    }

    /// The move that last refuted `previous`, if any has.
    #[inline]
    pub fn countermove(&self, previous: MoveId) -> Option<MoveId> {
        let &(_, reply) = self.0.get(previous.0 as usize)?;
        (reply != MoveId::NONE).then_some(reply)
    }

    /// Notes that `mv`, in reply to `previous`, caused a cutoff in a search to `depth`.
    pub fn reward(&mut self, mv: MoveId, previous: MoveId, depth: u32) {
        self.add(mv, bonus(depth));
        if let Some((_, reply)) = self.entry(previous) {
            *reply = mv;
        }
    }

    /// Notes that `mv` was tried in vain before another move caused a cutoff.
    pub fn penalise(&mut self, mv: MoveId, depth: u32) {
        self.add(mv, -bonus(depth));
    }

    /// A score decays as it is updated, so it stays within the limit and favours recent news.
    fn add(&mut self, mv: MoveId, bonus: i32) {
        if let Some((score, _)) = self.entry(mv) {
            *score += bonus - *score * bonus.abs() / HISTORY_LIMIT;
        }
    }

    fn entry(&mut self, mv: MoveId) -> Option<&mut (i32, MoveId)> {
        let index = mv.0 as usize;
        if mv != MoveId::NONE && index >= self.0.len() {
            self.0
                .resize((index + 1).next_power_of_two(), (0, MoveId::NONE));
        }
        self.0.get_mut(index)
    }
}

/// Deep cutoffs are rarer than shallow ones, and say more.
fn bonus(depth: u32) -> i32 {
    16 * depth.min(12).pow(2) as i32
}
