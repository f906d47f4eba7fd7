//! A worker in another process or thread, behind a pair of pipes.

use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use quisim_core::Diagnostic;
use quisim_core::host::{program, stack};
use quisim_core::results::saved_run::SavedRun;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Gone, Line};
use crate::message::{Reply, Request};
use crate::worker::Server;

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
    /// What has ended a wait.
    awaited: Option<Result<Reply, Gone>>,
    child: Option<Child>,
    last_words: Option<JoinHandle<String>>,
}

impl Link {
    /// `wake` is called when there is something to receive.
    pub fn start(worker: &Worker, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (program, arguments) = match worker {
            Worker::ThisProgram { arguments } => (program::path()?, arguments),
            Worker::Process { program, arguments } => (program.clone(), arguments),
            Worker::Thread => {
                let ((their_input, input), (output, their_output)) = (io::pipe()?, io::pipe()?);
                thread::Builder::new().spawn(move || serve(their_input, their_output, || {}))?;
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
        thread::Builder::new().spawn(move || outbox.iter().try_for_each(|request| write(&mut input, &request)))?;
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            match is_greeted(&mut output) {
                Ok(true) => {
                    while read(&mut output).is_ok_and(|reply| inbox.send(Ok(reply)).is_ok()) {
                        wake();
                    }
                }
                Ok(false) => drop(inbox.send(Err(Gone::OtherVersion))),
                Err(_) => {}
            }
            drop(inbox);
            wake();
        })?;
        Ok(Self { requests, replies, awaited: None, child: None, last_words: None })
    }

    pub fn send(&self, request: Request) {
        // That the worker is gone shows on receiving.
        let _ = self.requests.send(request);
    }

    /// Until there is something to receive. It holds up the thread, where a browser's would go on.
    pub async fn wait(&mut self, patience: Duration) {
        self.awaited = self.awaited.take().or_else(|| self.replies.recv_timeout(patience).ok());
    }

    pub fn receive(&mut self) -> Result<Option<Reply>, Gone> {
        match self.awaited.take().map_or_else(|| self.replies.try_recv(), Ok) {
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

/// Serves the window that started this process, over standard input and output, and ends when that window does.
pub fn serve_worker() {
    serve(io::stdin(), io::stdout(), || process::exit(0));
}

/// `hung_up` is called as soon as the input ends, also while the model's code is running.
fn serve(input: impl Read + Send + 'static, mut output: impl Write + Send + 'static, hung_up: fn()) {
    if greet(&mut output).is_err() {
        return hung_up();
    }
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while read(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        hung_up();
    });
    stack::with_large_stack(move || Server::new(Box::new(Pipes { requests, output })).serve());
}

struct Pipes<W> {
    requests: Receiver<Request>,
    output: W,
}

impl<W: Write + Send> Line for Pipes<W> {
    fn receive(&mut self, patience: Option<Duration>) -> Result<Request, RecvTimeoutError> {
        patience.map_or_else(|| Ok(self.requests.recv()?), |patience| self.requests.recv_timeout(patience))
    }

    fn try_receive(&mut self) -> Result<Request, TryRecvError> {
        self.requests.try_recv()
    }

    fn holds_up(&mut self, _: bool) -> bool {
        false
    }

    fn send(&mut self, reply: &Reply) {
        let _ = write(&mut self.output, reply);
    }

    fn save(&mut self, run: &SavedRun, path: &Path) -> Result<(), Diagnostic> {
        run.write(path)
    }
}

/// A worker's first message. Its form must stay as it is, so that any two versions can tell that they differ.
fn greet(out: &mut impl Write) -> io::Result<()> {
    write(out, &program::GREETING)
}

/// Whether the first message is that of this version.
fn is_greeted(source: &mut impl Read) -> io::Result<bool> {
    let mut expected = Vec::new();
    greet(&mut expected)?;
    let mut heard = vec![0; expected.len()];
    source.read_exact(&mut heard).map(|()| heard == expected)
}

fn write(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_stdvec(message).map_err(io::Error::other)?;
    out.write_all(&(bytes.len() as u64).to_le_bytes())?;
    out.write_all(&bytes)?;
    out.flush()
}

fn read<T: DeserializeOwned>(source: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    source.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    source.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
