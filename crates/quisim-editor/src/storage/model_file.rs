//! The file that a model came from, and changes that others make to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(500);

pub(crate) struct ModelFile {
    path: PathBuf,
    /// Raised by the watching thread, which ends when this is dropped.
    is_touched: Arc<AtomicBool>,
}

impl ModelFile {
    /// Calls `wake` when the file may have changed, so that an idle window need not poll.
    pub fn watch(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_touched = Arc::new(AtomicBool::new(false));
        let (watched, flag) = (path.clone(), Arc::downgrade(&is_touched));
        let mut seen = stamp(&watched);
        thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                let now = stamp(&watched);
                if std::mem::replace(&mut seen, now) != now {
                    flag.store(true, Ordering::Relaxed);
                    wake();
                }
                drop(flag);
                thread::sleep(POLL);
            }
        });
        Self { path, is_touched }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn take_touched(&self) -> bool {
        self.is_touched.swap(false, Ordering::Relaxed)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
