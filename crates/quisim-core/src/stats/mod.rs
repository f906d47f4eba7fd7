//! Estimates from observations. Knows no engine.
