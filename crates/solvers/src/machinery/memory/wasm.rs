//! WebAssembly has a heap, and nothing to map.

/// WebAssembly has no huge pages, but trees still grow in steps of this size.
pub const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone)]
#[repr(align(64))]
pub struct CacheLine(#[expect(dead_code, reason = "it is read through a pointer")] [u8; 64]);

pub type Pages = Vec<CacheLine>;

pub fn zeroed(bytes: usize) -> Option<Pages> {
    let lines = bytes.div_ceil(size_of::<CacheLine>());
    let mut pages = Vec::new();
    pages.try_reserve_exact(lines).ok()?;
    pages.resize(lines, CacheLine([0; 64]));
    Some(pages)
}

/// Always true: a trial allocation would grow the heap permanently.
pub fn has_room_for(_bytes: usize) -> bool {
    true
}

/// Only asked before starting threads, and WebAssembly has none.
pub fn has_address_space_for(_bytes: usize) -> bool {
    false
}
