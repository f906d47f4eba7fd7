//! Offers, sends and JavaScript recurse, within stated limits that need more stack than a thread has by default.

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
