//! Random numbers, statistics and fitting.

pub mod fit;
pub mod random;
pub mod stats;
