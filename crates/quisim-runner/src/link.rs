//! The window's end of the line to a worker. Nothing here waits.

use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use quisim_core::host::program;
use quisim_core::host::stack;
use quisim_core::model::Draft;

use crate::message::{self, Reply, Request};
use crate::worker;

/// Where simulations run.
#[derive(Clone, Debug)]
pub enum Worker {
    /// This program's `worker` command, in a process that can be ended whatever the model's code does.
    ThisProgram { arguments: Vec<String> },
    /// The same for a window that is part of another program, such as a test.
    Process { program: PathBuf, arguments: Vec<String> },
    /// A thread of this process, for tests.
    Thread,
}

/// Dropping it ends the worker.
pub struct Link {
    requests: Sender<Request>,
    replies: Receiver<Result<Reply, Gone>>,
    child: Option<Child>,
    last_words: Option<JoinHandle<String>>,
}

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

impl Link {
    /// `wake` is called when there is something to receive.
    pub fn start(worker: &Worker, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (program, arguments) = match worker {
            Worker::ThisProgram { arguments } => (program::path()?, arguments),
            Worker::Process { program, arguments } => (program.clone(), arguments),
            Worker::Thread => {
                let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
                thread::Builder::new().spawn(move || worker::serve(their_input, their_output, || {}))?;
                return Self::over(input, output, wake);
            }
        };
        let mut command = Command::new(program);
        #[cfg(windows)] // CREATE_NO_WINDOW: the child of a process without a console would open one.
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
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
            match is_greeted(&mut output) {
                Ok(true) => {
                    while message::read(&mut output).is_ok_and(|reply| inbox.send(Ok(reply)).is_ok()) {
                        wake();
                    }
                }
                Ok(false) => drop(inbox.send(Err(Gone::OtherVersion))),
                Err(_) => {}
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
            Ok(reply) => reply.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => {
                // A process that has closed its output by ending keeps its exit status.
                let ending = self.kill().and_then(|mut child| child.wait().ok());
                let words = self.last_words.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
                Err(if ending.is_some_and(stack::has_overflowed) {
                    Gone::StackOverflow(words)
                } else {
                    Gone::Ended(words)
                })
            }
        }
    }

    fn kill(&mut self) -> Option<Child> {
        let mut child = self.child.take()?;
        // It may have ended already.
        let _ = child.kill();
        Some(child)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(mut child) = self.kill() {
            thread::spawn(move || child.wait());
        }
    }
}

/// A worker's first message. Its form must stay as it is, so that any two versions can tell that they differ.
pub(crate) fn greet(out: &mut impl Write) -> io::Result<()> {
    message::write(out, &program::GREETING)
}

/// Whether the first message is that of this version.
fn is_greeted(source: &mut impl Read) -> io::Result<bool> {
    let mut expected = Vec::new();
    greet(&mut expected)?;
    let mut heard = vec![0; expected.len()];
    source.read_exact(&mut heard).map(|()| heard == expected)
}
