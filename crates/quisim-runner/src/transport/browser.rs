//! A Web Worker. It gets no message while it is at work, so it asks the page's bells whether one is held up.

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use quisim_browser::page::{self, WebWorker};
use quisim_browser::{milliseconds, worker};
use quisim_core::Diagnostic;
use quisim_core::results::saved_run::SavedRun;
use web_time::Instant;

use super::{Gone, Line};
use crate::message::{Reply, Request};
use crate::worker::Server;

/// Listening for a bell takes about a millisecond.
const BETWEEN_LISTENS: Duration = Duration::from_millis(60);

/// Where simulations run: there is only one kind of place.
#[derive(Clone, Debug)]
pub struct Worker;

/// Dropping it ends the worker.
pub struct Link(WebWorker);

impl Link {
    /// `wake` is called when there is something to receive.
    pub fn start(_: &Worker, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        page::start_worker(wake).map(Self).map_err(io::Error::other)
    }

    pub fn send(&self, request: Request) {
        let bytes = postcard::to_stdvec(&request).expect("every request can be serialised");
        self.0.send(&bytes, request.is_urgent());
    }

    /// Until there is something to receive.
    pub async fn wait(&mut self, patience: Duration) {
        self.0.wait(milliseconds(patience)).await;
    }

    pub fn receive(&mut self) -> Result<Option<Reply>, Gone> {
        match (self.0.receive(), self.0.last_words()) {
            (Some(bytes), _) => postcard::from_bytes(&bytes).map(Some).map_err(|_| Gone::OtherVersion),
            (None, None) => Ok(None),
            (None, Some(words)) if self.0.has_overflowed() => Err(Gone::StackOverflow(words)),
            (None, Some(words)) => Err(Gone::Ended(words)),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// Serves the requests that have come. The Web Worker calls it after each, and when a wait is over.
pub fn serve_worker() {
    thread_local!(static SERVER: RefCell<Server> = Server::new(Box::new(Messages { listened: Instant::now() })).into());
    SERVER.with_borrow_mut(Server::serve);
}

struct Messages {
    listened: Instant,
}

impl Line for Messages {
    fn receive(&mut self, patience: Option<Duration>) -> Result<Request, RecvTimeoutError> {
        self.try_receive().map_err(|_| {
            if patience == Some(Duration::ZERO) {
                return RecvTimeoutError::Timeout;
            }
            patience.into_iter().for_each(|patience| worker::serve_after(milliseconds(patience)));
            RecvTimeoutError::Disconnected
        })
    }

    fn try_receive(&mut self) -> Result<Request, TryRecvError> {
        let bytes = worker::receive().ok_or(TryRecvError::Empty)?;
        self.listened = Instant::now();
        postcard::from_bytes(&bytes).map_err(|_| TryRecvError::Disconnected)
    }

    fn holds_up(&mut self, only_urgent: bool) -> bool {
        if self.listened.elapsed() < BETWEEN_LISTENS {
            return false;
        }
        let has_rung = worker::has_rung(only_urgent);
        self.listened = if has_rung { self.listened } else { Instant::now() };
        has_rung
    }

    fn send(&mut self, reply: &Reply) {
        worker::send(&postcard::to_stdvec(reply).expect("every reply can be serialised"));
    }

    fn save(&mut self, run: &SavedRun, path: &Path) -> Result<(), Diagnostic> {
        let text = run.text().map_err(|error| Diagnostic::error(error.to_string()))?;
        worker::download(&path.to_string_lossy(), &text);
        Ok(())
    }
}
