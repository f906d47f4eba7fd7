//! A run that can be watched. A worker owns the [`timeline`], and with it all of the model's code. A window speaks to
//! the worker in [`message`]s, over a [`Link`].

pub mod delta;
pub mod meaning;
pub mod message;
pub mod pace;
pub mod profiling;
pub mod timeline;
mod transport;
mod worker;

pub use transport::{Gone, Link, Worker, serve_worker};
