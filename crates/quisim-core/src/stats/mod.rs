//! Estimates from observations. Knows no engine.

mod batches;
mod brent;
mod ensemble;
mod estimate;
mod histogram;
mod log;
mod mser;
mod quantile;
mod sum;
mod tally;
mod trace;

pub use batches::{Batch, Batcher, Batching, MOST_BATCHES, Overflow};
pub use brent::Brent;
pub use ensemble::{Curve, Ensemble};
pub use estimate::{Estimate, Sample, student_t};
pub use histogram::{Buckets, Spread, Weigher};
pub use log::Log;
pub use mser::Truncation;
pub use quantile::{quantile, weighted_quantile};
pub use sum::{Sum, mean};
pub use tally::{Estimator, MOST_QUANTILE_VALUES};
pub use trace::{Record, Sink, Trace};
