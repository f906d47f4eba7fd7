//! End-to-end tests: they start the real `quisim` program.

mod commands;
mod expectation;
mod extremes;
mod hardship;
mod library;
mod models;
mod pictures;
mod program;
mod reference;
mod run;
mod study;
#[cfg(feature = "editor")]
mod worker;
