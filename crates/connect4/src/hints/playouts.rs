//! Uniformly random games, many at a time.
//!
//! Each draw takes a column number from a power of two and stands still if that
//! column is full or missing, which leaves the legal moves exactly equally likely.

use game_core::{Outcome, Tally};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::bits::{Bits, Kernel, Lanes};
use crate::lines::{fours, playable};
use crate::position::Position;
use crate::shape::Layout;

/// Games in flight. It is the same on every CPU, so that a seed gives one result everywhere.
const SEATS: usize = 16;
/// The draws between restarts. More would waste draws on finished games, and fewer would waste bookkeeping.
const DRAWS_A_STEP: usize = 3;

/// Plays `games` games from `start`.
#[inline]
pub fn playouts<S: Layout>(start: &Position<S>, games: u32, seed: u64) -> Tally {
    S::Bits::dispatch(Playouts { start, games, seed })
}

#[derive(Clone, Copy)]
struct Playouts<'a, S: Layout> {
    start: &'a Position<S>,
    games: u32,
    seed: u64,
}

impl<S: Layout> Kernel<S::Bits> for Playouts<'_, S> {
    type Output = Tally;

    #[inline(always)]
    fn run<L: Lanes<S::Bits>>(self) -> Tally {
        let Self { start, games, seed } = self;
        let mut tally = Tally::default();
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        if start.is_won() || start.plies_left() == 0 {
            let winner = start.is_won().then(|| start.turn().other());
            tally.add(winner.map_or(Outcome::Draw, Outcome::Win), games.into());
        } else if (games as usize) < SEATS / 2 {
            for _ in 0..games {
                tally.add(play_one(*start, &mut rng), 1);
            }
        } else {
            let mut seats = Seats::new(start, games);
            while seats.games_left != [S::Bits::ZERO; SEATS] {
                for dice in &mut seats.dice {
                    *dice = rng.next_u64().into();
                }
                for _ in 0..u64::BITS as usize / draw_bits::<S>() / DRAWS_A_STEP {
                    seats.step::<L>(start);
                }
            }
            let sum =
                |counts: [S::Bits; SEATS]| counts.into_iter().map(Bits::low_word).sum::<u64>();
            let (wins, mover_wins) = (sum(seats.wins), sum(seats.mover_wins));
            tally.add(Outcome::Win(start.turn()), mover_wins);
            tally.add(Outcome::Win(start.turn().other()), wins - mover_wins);
            tally.add(Outcome::Draw, u64::from(games) - wins);
        }
        tally
    }
}

/// The random bits that one draw uses.
#[inline(always)]
const fn draw_bits<S: Layout>() -> usize {
    S::WIDTH.next_power_of_two().ilog2() as usize
}

/// The playable cell in the column that the low bits of `dice` name, if there is one.
#[inline(always)]
fn drawn_cell<S: Layout, L: Lanes<S::Bits>>(filled: L, dice: L) -> L {
    let column = dice & L::number((1 << draw_bits::<S>()) - 1);
    playable::<S, L>(filled)
        & L::splat(S::column(0)).shifted(L::number(0).plus_times(column, S::STRIDE as i32))
}

#[inline(always)]
fn play_one<S: Layout>(mut position: Position<S>, rng: &mut Pcg64Mcg) -> Outcome {
    loop {
        let mut dice = S::Bits::from(rng.next_u64());
        for _ in 0..u64::BITS as usize / draw_bits::<S>() {
            let cell = drawn_cell::<S, _>(position.filled, dice);
            dice = dice >> draw_bits::<S>();
            position.mover = position.mover ^ (position.filled & cell.if_any());
            position.filled = position.filled | cell;
            position.stones += u32::from(cell.any());
            if position.is_won() {
                return Outcome::Win(position.turn().other());
            } else if position.plies_left() == 0 {
                return Outcome::Draw;
            }
        }
    }
}

/// The games in flight, as one array for each field so that they load straight into lanes.
struct Seats<S: Layout> {
    /// The stones of whoever moved last.
    waiter: [S::Bits; SEATS],
    filled: [S::Bits; SEATS],
    /// A mask: whether the last move was by the player to move at the start.
    mover_was_last: [S::Bits; SEATS],
    /// Unused random bits.
    dice: [S::Bits; SEATS],
    /// Each seat plays a fixed share. Stopping at a shared total would favour short games.
    games_left: [S::Bits; SEATS],
    wins: [S::Bits; SEATS],
    /// The wins of the player to move at the start.
    mover_wins: [S::Bits; SEATS],
}

impl<S: Layout> Seats<S> {
    #[inline(always)]
    fn new(start: &Position<S>, games: u32) -> Self {
        let zeros = [S::Bits::ZERO; SEATS];
        Self {
            waiter: [start.waiter(); SEATS],
            filled: [start.filled; SEATS],
            mover_was_last: zeros,
            dice: zeros,
            games_left: std::array::from_fn(|seat| {
                ((u64::from(games) + seat as u64) / SEATS as u64).into()
            }),
            wins: zeros,
            mover_wins: zeros,
        }
    }

    /// Draws a few times for every seat, then restarts the games that have ended.
    #[inline(always)]
    fn step<L: Lanes<S::Bits>>(&mut self, start: &Position<S>) {
        let one = S::Bits::ONE;
        for at in (0..SEATS).step_by(L::LEN) {
            let (mut waiter, mut filled) =
                (L::load(&self.waiter[at..]), L::load(&self.filled[at..]));
            let (mut dice, mut mover_was_last) = (
                L::load(&self.dice[at..]),
                L::load(&self.mover_was_last[at..]),
            );
            // A game plays on past its first four, which alone counts, so that no draw waits for a check.
            let (mut goes_on, mut mover_won) = (L::number(-1), L::number(0));
            for _ in 0..DRAWS_A_STEP {
                let cell = drawn_cell::<S, L>(filled, dice);
                dice = dice >> draw_bits::<S>();
                filled = filled | cell;
                waiter = waiter ^ (filled & cell.if_any());
                mover_was_last = mover_was_last ^ cell.if_any();
                mover_won = goes_on.choose(mover_was_last, mover_won);
                goes_on = goes_on & fours::<S, L>(waiter).if_none();
            }
            let over = !goes_on | (filled ^ S::BOARD).if_none();
            let games_left = L::load(&self.games_left[at..]);
            let counted = games_left.if_any() & one;

            dice.store(&mut self.dice[at..]);
            over.choose(L::splat(start.waiter()), waiter)
                .store(&mut self.waiter[at..]);
            over.choose(L::splat(start.filled), filled)
                .store(&mut self.filled[at..]);
            (mover_was_last & !over).store(&mut self.mover_was_last[at..]);
            (games_left - (over & counted)).store(&mut self.games_left[at..]);
            (L::load(&self.wins[at..]) + (!goes_on & counted)).store(&mut self.wins[at..]);
            (L::load(&self.mover_wins[at..]) + (!goes_on & counted & mover_won))
                .store(&mut self.mover_wins[at..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use game_core::{Game, Player};

    use super::*;
    use crate::bits::portable;
    use crate::{Board, Connect4, Shape, Size};

    /// The exact chances that the first and the second player win a random game.
    fn chances<G: Game + Copy + Eq + std::hash::Hash>(
        game: G,
        known: &mut HashMap<G, [f64; 2]>,
    ) -> [f64; 2] {
        if let Some(outcome) = game.outcome() {
            return [Player::First, Player::Second]
                .map(|player| (outcome == Outcome::Win(player)).into());
        } else if let Some(&chances) = known.get(&game) {
            return chances;
        }
        let mut sum = [0.0; 2];
        for mv in game.moves() {
            let mut child = game;
            child.play(mv);
            let chances = chances(child, known);
            sum = [0, 1].map(|side| sum[side] + chances[side] / game.moves().count() as f64);
        }
        known.insert(game, sum);
        sum
    }

    fn assert_near(tally: Tally, expected: [f64; 2], rounding: f64) {
        let games = tally.games() as f64;
        for (player, chance) in [Player::First, Player::Second].into_iter().zip(expected) {
            let error = (tally.wins(player) as f64 / games - chance).abs();
            assert!(
                error <= 4.5 * (chance * (1.0 - chance) / games).sqrt() + rounding,
                "{tally:?} against {expected:?}"
            );
        }
    }

    fn check_every_path<const W: usize, const H: usize>(board: Board<W, H>)
    where
        Size<W, H>: Shape,
    {
        let expected = chances(board, &mut HashMap::new());
        // One game at a time, a few for each seat, and very many for each.
        for (games, calls) in [(1, 200_000), (37, 10_000), (1_000_000, 1)] {
            let mut total = Tally::default();
            for seed in 0..calls {
                let tally = playouts(&board.0, games, seed);
                assert_eq!(
                    tally,
                    portable(Playouts {
                        start: &board.0,
                        games,
                        seed
                    })
                );
                total += tally;
            }
            assert_eq!(total.games(), u64::from(games) * calls);
            assert_near(total, expected, 1e-12);
        }
    }

    #[test]
    fn every_path_meets_the_exact_chances() {
        check_every_path(Board::<4, 4>::new());
        check_every_path::<5, 4>("33332".parse().unwrap());
        check_every_path::<7, 6>("21113141657234567765432765432".parse().unwrap());
        check_every_path::<9, 7>(late_board());
    }

    fn late_board<const W: usize, const H: usize>() -> Board<W, H>
    where
        Size<W, H>: Shape,
    {
        // Fills the board from the left with moves that do not win.
        let mut board = Board::new();
        let is_quiet = |board: &Board<W, H>, column| {
            let mut child = *board;
            child.play(column);
            child.outcome().is_none()
        };
        while board.0.plies_left() > 14 {
            let column = board
                .moves()
                .find(|&column| is_quiet(&board, column))
                .unwrap();
            board.play(column);
        }
        board
    }

    #[test]
    fn the_empty_board_meets_the_published_chances() {
        assert_near(
            playouts(&Connect4::new().0, 3_000_000, 1),
            [0.5555, 0.4419],
            4e-4,
        );
    }
}
