//! The system's allocator with a cap. Rust can only abort when memory is refused, so a thread that asks for too much
//! waits here instead, until the watchdog has told the user and ended the process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::time::Duration;

const COUNTERS: usize = 64;
/// Roughly what the system adds to each allocation.
const OVERHEAD: isize = 16;
/// The counters are summed whenever one of them passes a multiple of 2 to this power.
const SUM_EVERY: u32 = 20;

#[derive(Clone, Copy)]
pub enum Shortage {
    Limit,
    System,
}

/// On a cache line of its own, so that threads do not slow one another down.
#[repr(align(128))]
struct Counter(AtomicIsize);

static BYTES: [Counter; COUNTERS] = [const { Counter(AtomicIsize::new(0)) }; COUNTERS];
static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);
static LIMIT: OnceLock<isize> = OnceLock::new();
static SHORTAGE: OnceLock<Shortage> = OnceLock::new();

thread_local! {
    static COUNTER: Cell<Option<&'static Counter>> = const { Cell::new(None) };
    static IS_EXEMPT: Cell<bool> = const { Cell::new(false) };
}

/// From now on somebody must watch [`shortage`].
pub fn cap(bytes: isize) {
    LIMIT.get_or_init(|| bytes);
}

pub fn exempt_this_thread() {
    IS_EXEMPT.set(true);
}

pub fn shortage() -> Option<Shortage> {
    SHORTAGE.get().copied()
}

/// Whether the counter has passed a mark.
#[inline]
fn count(bytes: isize) -> bool {
    let counter = COUNTER.get().unwrap_or_else(|| {
        let counter = &BYTES[THREADS_SEEN.fetch_add(1, Relaxed) % COUNTERS];
        COUNTER.set(Some(counter));
        counter
    });
    let before = counter.0.fetch_add(bytes, Relaxed);
    before >> SUM_EVERY != before.wrapping_add(bytes) >> SUM_EVERY
}

#[inline]
fn grant(bytes: isize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if count(bytes) && bytes > 0 {
        check_sum(bytes);
    }
    let pointer = allocate();
    if pointer.is_null() {
        run_short(Shortage::System);
        count(-bytes);
    }
    pointer
}

#[cold]
fn check_sum(asked: isize) {
    let sum = BYTES.iter().fold(0, |sum: isize, counter| sum.wrapping_add(counter.0.load(Relaxed)));
    if LIMIT.get().is_some_and(|limit| sum.max(asked) > *limit) {
        run_short(Shortage::Limit);
    }
}

#[cold]
fn run_short(shortage: Shortage) {
    while LIMIT.get().is_some() && !IS_EXEMPT.get() {
        SHORTAGE.get_or_init(|| shortage);
        std::thread::sleep(Duration::MAX);
    }
}

fn weight(layout: Layout) -> isize {
    layout.size().cast_signed().saturating_add(OVERHEAD)
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

// SAFETY: every method hands its arguments to `System` as they are and returns its answer, so callers' promises are
// exactly those that `System` needs. The counting around that neither allocates nor unwinds.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        grant(weight(layout), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        grant(weight(layout), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        grant(size.cast_signed() - layout.size().cast_signed(), || unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-weight(layout));
        unsafe { System.dealloc(pointer, layout) }
    }
}
