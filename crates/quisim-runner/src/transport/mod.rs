//! The line between a window and its worker: pipes on the desktop, and a Web Worker's messages in the browser. Each has
//! a [`Link`] for the window's end, which waits only when asked to, and a [`Line`] for the worker's.

#[cfg_attr(not(target_family = "wasm"), path = "pipes.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod system;

use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use quisim_core::Diagnostic;
use quisim_core::host::program;
use quisim_core::model::Draft;
use quisim_core::results::saved_run::SavedRun;

pub use self::system::{Link, Worker, serve_worker};
use crate::message::{Reply, Request};

/// Why there is no worker any more.
pub enum Gone {
    /// The worker has ended, with what it has written to standard error.
    Ended(String),
    StackOverflow(String),
    OtherVersion,
}

impl Gone {
    /// A sentence, if anything is known. `draft` is what the worker was running.
    pub fn cause(&self, draft: &Draft) -> String {
        match (self, draft.explain_crash()) {
            (Self::StackOverflow(_), Some(error)) => format!("Cause: {error}."),
            (Self::Ended(words) | Self::StackOverflow(words), _) => words.trim().to_owned(),
            (Self::OtherVersion, _) => format!("Cause: {}.", program::OTHER_VERSION),
        }
    }
}

/// The worker's end.
pub(crate) trait Line: Send {
    /// Without `patience` it waits for as long as it takes. A line that cannot wait acts as if it were disconnected, and
    /// has the worker serve again later.
    fn receive(&mut self, patience: Option<Duration>) -> Result<Request, RecvTimeoutError>;

    fn try_receive(&mut self) -> Result<Request, TryRecvError>;

    /// Whether a request is held up until the worker stops serving. `only_urgent` asks for [`Request::is_urgent`] ones.
    fn holds_up(&mut self, only_urgent: bool) -> bool;

    /// That the window is gone shows on receiving.
    fn send(&mut self, reply: &Reply);

    fn save(&mut self, run: &SavedRun, path: &Path) -> Result<(), Diagnostic>;
}
