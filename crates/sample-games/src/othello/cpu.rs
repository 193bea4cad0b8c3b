//! Lets a search choose its instructions once. Choosing at every flip costs a tenth of its time.

/// The bitboard's steps, on one kind of CPU.
pub trait Cpu: Copy {
    fn placements(self, own: u64, opponent: u64) -> u64;

    fn flips(self, cell: u8, own: u64, opponent: u64) -> u64;

    /// Calls `step` out of line, as recursion needs. What is inlined into it gets this CPU's
    /// instructions.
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
