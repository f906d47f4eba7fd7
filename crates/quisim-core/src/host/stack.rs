//! Offers, sends and JavaScript recurse, within stated limits that need more stack than a thread has by default.

use std::process::ExitStatus;

pub const STACK_BYTES: usize = 128 << 20;

/// Does the work with [`STACK_BYTES`] of stack.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    super::current().with_large_stack(&mut || result = work.take().map(|work| work()));
    result.expect("a host does the work once")
}

/// Whether a process has ended as one does whose stack overflows: by ABRT or SEGV, or with STATUS_STACK_OVERFLOW.
pub fn has_overflowed(ending: ExitStatus) -> bool {
    #[cfg(unix)]
    return matches!(std::os::unix::process::ExitStatusExt::signal(&ending), Some(6 | 11));
    #[cfg(not(unix))]
    return ending.code() == Some(0xC000_00FD_u32.cast_signed());
}
