//! Streams and distributions. Knows no engine.
