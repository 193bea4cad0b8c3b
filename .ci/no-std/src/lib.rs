//! Builds only if `game-core` does without `std`, whose panic handler would clash with this one.

#![no_std]

pub use game_core::Game;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
