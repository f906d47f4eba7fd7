//! Estimates from observations. Knows no engine.

mod batches;
mod brent;
mod ensemble;
mod estimate;
mod histogram;
mod log;
mod mser;
mod pooling;
mod quantile;
mod reducer;
mod settling;
mod sum;
mod trace;

pub use batches::Overflow;
pub(crate) use batches::{Batch, Batcher, Batching, MOST_BATCHES};
pub(crate) use brent::Brent;
pub use ensemble::{Curve, Ensemble};
pub(crate) use estimate::student_t;
pub use estimate::{Estimate, Sample};
pub use histogram::Buckets;
pub(crate) use histogram::{Spread, Weigher};
pub use log::Log;
pub(crate) use mser::Truncation;
pub(crate) use pooling::{Pooled, Pooler};
pub(crate) use quantile::quantile;
pub(crate) use reducer::Estimator;
pub(crate) use settling::{Course, SAMPLES, Settling};
pub(crate) use sum::{Sum, mean};
pub(crate) use trace::Sink;
pub use trace::{Record, Trace};
