//! The window of Quisim.

mod app;
mod canvas;
mod chooser;
mod code;
mod command;
mod document;
mod edit;
mod gallery;
mod highlight;
mod hints;
mod info;
mod launch;
mod paint;
mod palette;
mod picker;
mod problems;
mod properties;
mod run;
mod search;
mod session;
mod storage;
mod study;
mod style;
mod widgets;

#[doc(hidden)]
pub use app::{Editor, Options};
pub use launch::open;
pub use run::serve_worker;
#[doc(hidden)]
pub use run::{Worker, timeline};
#[doc(hidden)]
pub use storage::Folders;
