//! Random numbers and statistics.

pub mod random;
pub mod stats;
