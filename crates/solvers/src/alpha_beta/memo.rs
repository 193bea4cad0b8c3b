//! What alpha-beta keeps in the table.

use super::merit::Merit;
use crate::table::Record;

/// The depth of a search that reached the end of every line that mattered.
pub const TO_THE_END: u32 = 255;
/// Stands for no move, and for moves too far down the list to name.
const NO_MOVE: u32 = (1 << 13) - 1;

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memo {
    pub merit: Merit,
    /// The true merit is no less.
    pub is_floor: bool,
    /// The true merit is no more.
    pub is_ceiling: bool,
    pub depth: u32,
    /// Some lines may have been searched less deeply.
    pub is_selective: bool,
    /// The best move's place among the game's candidates.
    pub place: Option<u32>,
}

impl Memo {
    /// Whether this says all that a search to `depth` within the window would.
    #[inline(always)]
    pub fn answers(&self, depth: u32, alpha: Merit, beta: Merit) -> bool {
        self.depth >= depth.min(TO_THE_END)
            && (self.is_floor && (self.is_ceiling || self.merit >= beta)
                || self.is_ceiling && self.merit <= alpha)
    }
}

impl From<Memo> for Record {
    #[inline(always)]
    fn from(memo: Memo) -> Self {
        let place = memo.place.unwrap_or(NO_MOVE).min(NO_MOVE);
        let data = u32::from(memo.merit.0 as u16)
            | u32::from(memo.is_floor) << 16
            | u32::from(memo.is_ceiling) << 17
            | u32::from(memo.is_selective) << 18
            | place << 19;
        Self {
            data,
            worth: memo.depth as u8,
        }
    }
}

impl From<Record> for Memo {
    #[inline(always)]
    fn from(Record { data, worth }: Record) -> Self {
        Self {
            merit: Merit((data as i16).into()),
            is_floor: data >> 16 & 1 == 1,
            is_ceiling: data >> 17 & 1 == 1,
            depth: worth.into(),
            is_selective: data >> 18 & 1 == 1,
            place: Some(data >> 19).filter(|&place| place != NO_MOVE),
        }
    }
}
