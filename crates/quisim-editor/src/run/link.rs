//! The window's end of the line to a worker. Nothing here waits.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use quisim_core::model::Draft;

use super::message::{self, Reply, Request};
use super::worker;

/// Where simulations run.
#[derive(Clone, Debug)]
pub enum Worker {
    /// This program's `worker` command, in a process that can be ended whatever the model's code does.
    Process { program: std::path::PathBuf, arguments: Vec<String> },
    /// For tests.
    Thread,
}

/// Dropping it ends the worker.
pub(super) struct Link {
    requests: Sender<Request>,
    replies: Receiver<Reply>,
    child: Option<Child>,
    last_words: Option<JoinHandle<String>>,
}

/// The worker has ended of itself, perhaps with a message.
pub(super) struct Gone(pub String);

impl Gone {
    /// A sentence, if anything is known. `draft` is what the worker was running.
    pub fn cause(&self, draft: &Draft) -> String {
        // All that a process can say when its stack overflows is this, from Rust's runtime.
        let crash = self.0.contains("overflowed its stack").then(|| draft.explain_crash()).flatten();
        crash.map_or_else(|| self.0.trim().to_owned(), |error| format!("Cause: {error}."))
    }
}

impl Link {
    /// `wake` is called when there is something to receive.
    pub fn start(worker: &Worker, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let Worker::Process { program, arguments } = worker else {
            let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
            thread::Builder::new().spawn(move || worker::serve(their_input, their_output, || {}))?;
            return Self::over(input, output, wake);
        };
        let mut command = Command::new(program);
        let mut child =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(input), Some(output), Some(errors)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let mut link = Self::over(input, output, wake)?;
        link.child = Some(child);
        link.last_words = Some(thread::Builder::new().spawn(|| io::read_to_string(errors).unwrap_or_default())?);
        Ok(link)
    }

    fn over(
        mut input: impl Write + Send + 'static,
        output: impl Read + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let ((requests, outbox), (inbox, replies)) = (mpsc::channel::<Request>(), mpsc::channel());
        thread::Builder::new()
            .spawn(move || outbox.iter().try_for_each(|request| message::write(&mut input, &request)))?;
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            while message::read(&mut output).is_ok_and(|reply| inbox.send(reply).is_ok()) {
                wake();
            }
            drop(inbox);
            wake();
        })?;
        Ok(Self { requests, replies, child: None, last_words: None })
    }

    pub fn send(&self, request: Request) {
        // That the worker is gone shows on receiving.
        let _ = self.requests.send(request);
    }

    pub fn receive(&mut self) -> Result<Option<Reply>, Gone> {
        match self.replies.try_recv() {
            Ok(reply) => Ok(Some(reply)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => {
                self.kill();
                Err(Gone(self.last_words.take().and_then(|reader| reader.join().ok()).unwrap_or_default()))
            }
        }
    }

    fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            // It may have ended already.
            let _ = child.kill();
            thread::spawn(move || child.wait());
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.kill();
    }
}
