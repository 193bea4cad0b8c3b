//! Every solver against plain exhaustive search, theory, and the faults that users of such software report.

mod alpha_beta;
mod book;
mod exact;
mod faults;
mod games;
mod mcts;
mod monte_carlo;
mod oracle;
