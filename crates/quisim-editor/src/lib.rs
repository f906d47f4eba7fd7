//! The window of Quisim.

mod app;
mod canvas;
mod command;
mod document;
mod panels;
mod platform;
mod run;
mod scene;
mod widgets;

pub use app::launch::open;
#[doc(hidden)]
pub use app::{Editor, Options};
#[doc(hidden)]
pub use document::storage::Folders;
#[doc(hidden)]
pub use quisim_runner::Worker;
pub use quisim_runner::serve_worker;
