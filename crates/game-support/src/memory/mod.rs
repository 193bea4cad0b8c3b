//! Pages from the operating system, and whether it has more.

#[cfg(not(target_family = "wasm"))]
mod available;
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod platform;

pub(crate) use self::platform::has_address_space_for;
pub use self::platform::{Pages, has_room_for, zeroed};

/// The size of a huge page on x86-64. Trees grow in such steps on every platform.
pub const HUGE_PAGE: usize = 2 << 20;

/// Whether `bytes` can be allocated. Asking takes time, so less than 1 MiB is assumed to fit.
pub fn can_allocate(bytes: usize) -> bool {
    bytes < 1 << 20 || has_room_for(bytes)
}
