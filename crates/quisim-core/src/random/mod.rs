//! Streams and distributions. Knows no engine.

mod stream;

pub use stream::Stream;
