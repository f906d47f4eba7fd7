//! All that loading and running need from outside: files, the clock, threads and a large stack. The rest of the core
//! asks the [`Host`] for these, so that another platform needs only another implementation.

pub mod console;
mod native;
pub mod program;
pub mod stack;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

pub use native::Native;
pub(crate) use native::require_file;

/// What every thread of a [`Host::spread`] does.
pub type Task<'a> = Box<dyn Fn() + Send + Sync + 'a>;

pub trait Host: Sync {
    /// A file's first `most_bytes` bytes. What could take forever to read, such as a device or a pipe, is refused.
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>>;

    /// Checks that a file exists and, with its links followed, is one of `roots` or lies below one. The answer must not
    /// depend on what exists outside them.
    fn admit(&self, path: &Path, roots: &[&Path]) -> Result<(), Refusal>;

    /// The time since 1970. It seeds a model that has no seed, and paces threads.
    fn now(&self) -> Duration;

    /// How many threads are worth running at once.
    fn processors(&self) -> usize;

    /// Calls `work` once, with [`stack::STACK_BYTES`] of stack.
    fn with_large_stack(&self, work: &mut (dyn FnMut() + Send));

    /// Runs `task` on each of so many new threads while this one runs `meanwhile`, and waits for all. `task` is dropped
    /// when the last thread has ended. A host that cannot start the threads fails, and calls neither.
    fn spread(&self, threads: usize, stack_bytes: usize, task: Task, meanwhile: &mut dyn FnMut()) -> io::Result<()>;

    /// Is told of each entry into boa, for a host whose watchdog cannot look at this thread.
    fn enter_boa(&self) {}
}

/// Why a file may not be read.
pub enum Refusal {
    /// The name leads to this place outside, as far as that can be told without looking there.
    Outside(PathBuf),
    Unreadable(io::Error),
}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// Replaces the [`Native`] host for the whole process. Returns false if a host is already in use.
pub fn install(host: &'static dyn Host) -> bool {
    HOST.set(host).is_ok()
}

pub(crate) fn current() -> &'static dyn Host {
    *HOST.get_or_init(|| &Native)
}

/// Works on several items at once, starting them in their order, and returns the results in that order. Without
/// threads it works on one after the other.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    stack_bytes: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let task = || {
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for index in claims.take_while(|&index| index < items.len()) {
            let result = work(&items[index]);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    if current().spread(threads.min(items.len()).max(1), stack_bytes, Box::new(task), &mut || {}).is_err() {
        stack::with_large_stack(task);
    }
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
