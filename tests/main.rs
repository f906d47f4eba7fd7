//! End-to-end tests: they start the real `quisim` program.

mod api;
mod browser;
mod commands;
mod decisions;
mod expectation;
mod extremes;
mod figures;
mod file_type;
mod fits;
mod hardship;
mod intervals;
mod javascript;
mod layers;
mod library;
mod models;
#[cfg(unix)]
mod output;
mod own_folder;
mod pictures;
mod program;
mod reference;
mod run;
mod study;
mod warnings;
mod web_worker;
#[cfg(windows)]
mod windows;
#[cfg(feature = "editor")]
mod worker;
