//! Each window has a folder of its own, with a lock that the system lets go of when the program ends in any way. A
//! copy whose lock is free is an orphan.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use quisim_core::base::diagnostic::Diagnostic;

use super::Work;
use crate::platform::write;

const LOCK: &str = "lock";
const COPY: &str = "model.qml";
const ORIGIN: &str = "origin.txt";
const BELONGINGS: &str = "belongings.zlib";

/// Writes on a thread of its own, so that a slow disk never holds up typing.
pub(crate) struct Recovery {
    folder: PathBuf,
    kept: Option<Work>,
    writer: Option<(Sender<Option<Work>>, JoinHandle<File>)>,
    failures: Receiver<Diagnostic>,
}

impl Recovery {
    /// `wake` is called when there is a [`Self::failure`] to fetch.
    pub fn start(parent: &Path, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let folder = tempfile::Builder::new().prefix("window-").tempdir_in(parent)?.keep();
        let lock = File::create(folder.join(LOCK))?;
        lock.lock()?;
        Ok(Self::in_folder(folder, lock, None, wake))
    }

    /// Goes on with an orphan's copy, so that at no moment there is none.
    pub fn adopt(Orphan { work, folder, lock }: Orphan, wake: impl Fn() + Send + 'static) -> Self {
        Self::in_folder(folder, lock, Some(work), wake)
    }

    fn in_folder(folder: PathBuf, lock: File, kept: Option<Work>, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let target = folder.clone();
        let thread = thread::spawn(move || {
            write_copies(&target, &receiver, |failure| {
                _ = report.send(failure);
                wake();
            });
            lock
        });
        Self { folder, kept, writer: Some((sender, thread)), failures }
    }

    /// Why the latest copy that failed, since the last call, could not be written.
    pub fn failure(&self) -> Option<Diagnostic> {
        self.failures.try_iter().last()
    }

    /// `work` is `None` while nothing is unsaved.
    pub fn keep(&mut self, work: Option<Work>) {
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| work != self.kept) {
            _ = sender.send(work.clone());
            self.kept = work;
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            drop(thread.join());
        }
        if self.kept.is_none() {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}

fn write_copies(folder: &Path, receiver: &Receiver<Option<Work>>, report: impl Fn(Diagnostic)) {
    let mut written = None;
    while let Ok(first) = receiver.recv() {
        // After a failure the last copy stays, and the next edit tries again.
        match receiver.try_iter().last().unwrap_or(first) {
            Some(work) => {
                let origin = work.origin.as_deref().and_then(Path::to_str).unwrap_or_default();
                let belongings = work.new_belongings(written.as_ref());
                let outcome = belongings
                    .map_or(Ok(()), |packed| write(&folder.join(BELONGINGS), &packed))
                    .and(write(&folder.join(ORIGIN), origin.as_bytes()))
                    .and(write(&folder.join(COPY), work.text.as_bytes()));
                written = outcome.map_err(&report).ok().map(|()| work);
            }
            None => _ = fs::remove_file(folder.join(COPY)),
        }
    }
}

/// Unsaved work of a window that is gone.
pub(crate) struct Orphan {
    pub work: Work,
    folder: PathBuf,
    /// Keeps other windows from offering it too.
    lock: File,
}

impl Orphan {
    pub fn find_all(parent: &Path) -> Vec<Self> {
        fs::read_dir(parent).into_iter().flatten().flatten().filter_map(|entry| Self::claim(entry.path())).collect()
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let lock = File::open(folder.join(LOCK)).ok().filter(|lock| lock.try_lock().is_ok())?;
        let origin = fs::read_to_string(folder.join(ORIGIN)).ok().filter(|path| !path.is_empty()).map(PathBuf::from);
        match fs::read_to_string(folder.join(COPY)) {
            Ok(text) => {
                let work = Work::restored(text, origin, &fs::read(folder.join(BELONGINGS)).unwrap_or_default());
                return Some(Self { work, folder, lock });
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => _ = fs::remove_dir_all(folder),
            Err(_) => {}
        }
        None
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(COPY)
    }

    pub fn discard(self) {
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}
