//! Offers, sends and JavaScript recurse, within stated limits that need more stack than a thread has by default.

use std::process::ExitStatus;

/// In a browser it is part of the module's memory, where `web/build.rs` reserves it.
pub const STACK_BYTES: usize = if cfg!(target_family = "wasm") { 16 << 20 } else { 128 << 20 };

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

/// The limit in words. A browser has a smaller stack for the calls themselves, whose size it does not tell.
pub fn limit() -> String {
    if cfg!(target_family = "wasm") {
        "the limit of the browser's stack".to_owned()
    } else {
        format!("the limit of {} MB of stack", STACK_BYTES >> 20)
    }
}
