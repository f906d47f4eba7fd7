//! The file that a model came from, and changes that others make to it or to its data files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(500);

type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct ModelFile {
    path: PathBuf,
    /// The watching thread ends when this is dropped.
    watched: Arc<Mutex<Watched>>,
}

struct Watched {
    /// The model's file, then its data files.
    seen: Vec<(PathBuf, Stamp)>,
    is_touched: bool,
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ModelFile {
    /// Calls `wake` when the file may have changed, so that an idle window need not poll.
    pub fn watch(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let watched = Arc::new(Mutex::new(Watched { seen: vec![(path.clone(), stamp(&path))], is_touched: false }));
        let shared = Arc::downgrade(&watched);
        thread::spawn(move || {
            while let Some(watched) = shared.upgrade() {
                // A slow disk must not hold the lock, which the window takes in every frame.
                let before = lock(&watched).seen.clone();
                let now: Vec<_> = before.iter().map(|(path, _)| (path.clone(), stamp(path))).collect();
                if now != before {
                    *lock(&watched) = Watched { seen: now, is_touched: true };
                    wake();
                }
                drop(watched);
                thread::sleep(POLL);
            }
        });
        Self { path, watched }
    }

    /// Watches these data files too. Their names are relative to the model.
    pub fn watch_data(&self, names: impl Iterator<Item = impl AsRef<str>>) {
        let paths = names.map(|name| self.path.parent().unwrap_or(&self.path).join(name.as_ref()));
        // Only on the model's own drive: Windows sends the user's login to any server that a path names.
        let paths: Vec<PathBuf> = paths.filter(|path| path.iter().next() == self.path.iter().next()).collect();
        let seen = &mut lock(&self.watched).seen;
        if !seen[1..].iter().map(|(path, _)| path).eq(&paths) {
            seen.truncate(1);
            seen.extend(paths.iter().map(|path| (path.clone(), stamp(path))));
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn take_touched(&self) -> bool {
        std::mem::take(&mut lock(&self.watched).is_touched)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
