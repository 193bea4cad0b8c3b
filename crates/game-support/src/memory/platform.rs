//! Anonymous mappings, on every platform but WebAssembly.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;

use super::{HUGE_PAGE, available};

/// Memory that optional growth leaves for the rest of the program, whose allocations abort on
/// failure.
const HEADROOM: usize = 32 << 20;

/// The size of all live [`Pages`]. The system counts a page only once it is touched.
static MAPPED: AtomicU64 = AtomicU64::new(0);

/// Memory that is aligned to a cache line.
#[derive(Debug)]
pub struct Pages(MmapMut);

impl Pages {
    /// The address of the first byte.
    pub fn as_mut_ptr(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        MAPPED.fetch_sub(self.0.len() as u64, Relaxed);
    }
}

/// At least `bytes` of zeros, or `None` if the system cannot back them.
pub fn zeroed(bytes: usize) -> Option<Pages> {
    if bytes > HUGE_PAGE && !can_be_backed(bytes) {
        return None;
    }
    let map = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    if bytes >= HUGE_PAGE {
        // Only advice: without huge pages the array works all the same.
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    MAPPED.fetch_add(map.len() as u64, Relaxed);
    Some(Pages(map))
}

/// Whether the program can use `bytes` more, and still have room to go on.
pub fn has_room_for(bytes: usize) -> bool {
    let bytes = bytes.saturating_add(HEADROOM);
    MmapMut::map_anon(bytes).is_ok() && can_be_backed(bytes)
}

fn can_be_backed(bytes: usize) -> bool {
    let free = available::bytes(Path::new("/"), MAPPED.load(Relaxed));
    free.is_none_or(|free| bytes as u64 <= free)
}

/// The same for `bytes` of address space, most of which will never be touched.
pub fn has_address_space_for(bytes: usize) -> bool {
    let mut options = memmap2::MmapOptions::new();
    options
        .len(bytes.saturating_add(HEADROOM))
        .no_reserve_swap();
    options.map_anon().is_ok()
}
