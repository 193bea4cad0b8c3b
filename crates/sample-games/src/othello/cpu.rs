//! Lets a search dispatch on CPU features once. Dispatching at every flip costs 10% of its time.

/// The bitboard operations for one instruction set.
pub trait Cpu: Copy {
    fn placements(self, own: u64, opponent: u64) -> u64;

    fn flips(self, cell: u8, own: u64, opponent: u64) -> u64;

    /// Calls `step` out of line, as recursion needs. Code inlined into it is compiled with this
    /// CPU's target features.
    fn call(self, step: impl FnOnce() -> i32) -> i32;
}

/// Evaluates `step` through [`Cpu::call`].
macro_rules! out_of_line {
    ($cpu:expr, $step:expr) => {
        $cpu.call(
            #[inline(always)]
            move || $step,
        )
    };
}
pub(super) use out_of_line;
