//! One file for each command: its arguments, and `execute`.

pub mod check;
pub mod compare;
pub mod completions;
pub mod draw;
pub mod examples;
pub mod fit;
pub mod fmt;
pub mod link;
pub mod merge;
pub mod open;
pub mod optimize;
pub mod record;
pub mod run;
pub mod sensitivity;
pub mod sweep;
pub mod theory;
