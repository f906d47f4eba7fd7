//! The window of Quisim.

mod app;
mod canvas;
mod command;
mod document;
mod panels;
mod run;
mod widgets;

pub use app::launch::open;
#[doc(hidden)]
pub use app::{Editor, Options};
#[doc(hidden)]
pub use document::storage::Folders;
pub use run::serve_worker;
#[doc(hidden)]
pub use run::{Worker, timeline};
