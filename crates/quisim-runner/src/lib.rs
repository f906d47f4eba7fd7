//! A run that can be watched. A worker owns the [`timeline`], and with it all of the model's code. A window speaks to
//! the worker in [`message`]s, over a [`Link`].

pub mod delta;
mod link;
pub mod meaning;
pub mod message;
pub mod pace;
pub mod profiling;
pub mod timeline;
mod worker;

pub use link::{Gone, Link, Worker};
pub use worker::serve_worker;
