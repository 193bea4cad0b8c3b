//! WebAssembly has a heap, and nothing to map.

#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct CacheLine(#[expect(dead_code, reason = "it is read through a pointer")] [u8; 64]);

/// Memory that is aligned to a cache line.
pub type Pages = Vec<CacheLine>;

/// At least `bytes` of zeros, or `None` if the heap cannot grow.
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
