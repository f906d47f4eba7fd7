//! One file for each command: its arguments, and `execute`.

pub mod check;
pub mod completions;
pub mod draw;
pub mod examples;
pub mod fmt;
pub mod open;
pub mod run;
