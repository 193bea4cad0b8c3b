//! WebAssembly has a heap, and nothing to map.

/// There are no such pages, but trees grow in steps of this size all the same.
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

/// A trial would grow the heap for good.
pub fn has_room_for(_bytes: usize) -> bool {
    true
}

/// Only threads ask, and there are none.
pub fn has_address_space_for(_bytes: usize) -> bool {
    false
}
