//! Checks for free memory before growing on the heap, where a failed allocation aborts the process.

use game_support::memory::{can_allocate, has_room_for};

/// How much a structure may grow between checks of free memory.
const STEP_BYTES: usize = 4 << 20;

/// Watches a structure that grows in many small allocations.
#[derive(Default)]
pub struct GrowthWatch {
    /// Its size when the system was last asked.
    bytes: usize,
}

impl GrowthWatch {
    /// Whether the system has room for the structure to go on growing, now that it takes `bytes`.
    pub fn allows(&mut self, bytes: usize) -> bool {
        if bytes >= self.bytes + STEP_BYTES {
            if !has_room_for(STEP_BYTES) {
                return false;
            }
            self.bytes = bytes;
        }
        true
    }
}

/// Makes room for `more` items, if that takes at most `spare_bytes` and the system has the memory.
///
/// It grows by a quarter, so that little of a cap goes to unused capacity.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize, spare_bytes: usize) -> Option<()> {
    let missing = more.saturating_sub(items.capacity() - items.len());
    if missing == 0 {
        return Some(());
    }
    let spare = spare_bytes / size_of::<T>().max(1);
    let growth = (items.capacity() / 4 + 64).min(spare / 2).max(missing);
    let capacity = items.capacity() + growth;
    (growth <= spare && can_allocate(growth * size_of::<T>())).then_some(())?;
    items.try_reserve_exact(capacity - items.len()).ok()
}

/// The memory that `items` has taken, whether in use or not.
pub const fn capacity_bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

/// The assumed heap size of a position, since that cannot be measured.
pub const fn heap_bytes<G>() -> usize {
    if std::mem::needs_drop::<G>() { 512 } else { 0 }
}
