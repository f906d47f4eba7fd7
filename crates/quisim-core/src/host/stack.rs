//! Offers, sends and JavaScript recurse, within stated limits that need more stack than a thread has by default.

use std::process::ExitStatus;
use std::thread;

pub const STACK_BYTES: usize = 128 << 20;

/// Does the work on a thread with [`STACK_BYTES`] of stack.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = thread.expect("the system should be able to start a thread").join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Whether a process has ended as one does whose stack overflows: by ABRT or SEGV, or with STATUS_STACK_OVERFLOW.
pub fn has_overflowed(ending: ExitStatus) -> bool {
    #[cfg(unix)]
    return matches!(std::os::unix::process::ExitStatusExt::signal(&ending), Some(6 | 11));
    #[cfg(not(unix))]
    return ending.code() == Some(0xC000_00FD_u32.cast_signed());
}
