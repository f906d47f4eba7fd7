//! Streams and distributions. Knows no engine.

mod bell;
mod distribution;
mod memoryless;
mod parameter;
mod pert;
mod pieces;
mod smooth;
mod stream;
mod summary;
#[cfg(test)]
mod tests;
mod triangle;

pub use distribution::Distribution;
pub use parameter::{Bounds, ParameterError};
pub(crate) use pieces::Pieces;
pub(crate) use stream::SmallStream;
pub use stream::Stream;
pub use summary::{Moments, Outline};
pub(crate) use triangle::Triangle;
