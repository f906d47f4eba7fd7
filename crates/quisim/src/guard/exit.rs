//! Ends the process early, but never in the middle of replacing files.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{process, thread};

use quisim_core::io::files;
use signal_hook::consts::SIGTERM;

use super::allocator;

static IS_TERMINATED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

pub fn exit(status: i32) -> ! {
    finish_saving();
    process::exit(status)
}

/// Waits for files that are being replaced. No others can be afterwards.
pub fn finish_saving() {
    // A thread that has run out of memory never goes on.
    while !files::forbid_commits() && allocator::shortage().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
}

/// From now on somebody must call [`obey_term`] every so often.
pub(super) fn defer_term() {
    // Without a handler TERM still ends the program, only at once.
    let _ = signal_hook::flag::register(SIGTERM, IS_TERMINATED.get_or_init(Arc::default).clone());
}

pub(super) fn obey_term() {
    if IS_TERMINATED.get().is_some_and(|flag| flag.load(Relaxed)) {
        finish_saving();
        let _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
        // The first process of a container is spared by signals that it does not handle.
        process::exit(128 + SIGTERM);
    }
}
