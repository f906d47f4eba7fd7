//! The last line of defence: ends the process with a message where a model takes more memory or time than it may, in a
//! place where the engine cannot step in.

mod allocator;
mod exit;
mod supervisor;

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{panic, thread};

use quisim_core::Diagnostic;
use quisim_core::base::limits;
use quisim_core::host::stack;
use quisim_core::script::watchdog::{self, Call};

use self::allocator::Shortage;
pub use self::exit::{exit, finish_saving};
pub use self::supervisor::{end_with_parent, ended_abruptly, supervise};

const TICK: Duration = Duration::from_millis(50);
/// Given back to a system that has run out, so that the message can still be made.
const RESERVE_BYTES: usize = 4 << 20;

static DEADLINE: OnceLock<(Instant, Duration)> = OnceLock::new();

/// Guards this process for the rest of its life. `report` gets its last words.
pub fn start(megabytes: u32, report: fn(&Diagnostic)) {
    // Quisim catches the panics of boa, and reports them as errors of the block.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !watchdog::is_inside() {
            usual_hook(panic);
        }
    }));
    let reserve = std::hint::black_box(Vec::<u8>::with_capacity(RESERVE_BYTES));
    let watchdog = thread::Builder::new().spawn(move || {
        allocator::exempt_this_thread();
        report(&watch(megabytes, reserve));
        exit(1)
    });
    if watchdog.is_ok() {
        exit::defer_term();
        allocator::cap(isize::try_from(u64::from(megabytes) * 1_000_000).unwrap_or(isize::MAX));
    }
}

/// The process ends once both times have passed. Its last words name only the first.
pub fn end_after(timeout: Duration, grace: Duration) {
    DEADLINE.get_or_init(|| (Instant::now() + grace, timeout));
}

pub fn timed_out(timeout: Duration) -> Diagnostic {
    let unit = if timeout == Duration::from_secs(1) { "second" } else { "seconds" };
    Diagnostic::error(format!("the run takes longer than the limit of {} {unit}", timeout.as_secs_f64()))
        .help("shorten the experiment, or raise the limit with --timeout")
}

/// As many as are wanted, or else as there are processors, but no more than leave most of a limited address space
/// (`ulimit -v`) to the model.
pub fn threads(wanted: Option<NonZeroUsize>) -> usize {
    #[cfg(unix)]
    let space = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let space = u64::MAX;
    let room = usize::try_from(space / (6 * stack::STACK_BYTES as u64)).unwrap_or(usize::MAX);
    wanted.map_or_else(processors, NonZeroUsize::get).min(room.max(1))
}

/// Each table of a run's results, or of a workbook, is an open file until all of them are written.
pub fn allow_many_files() {
    // Where the system refuses, only a model with a thousand tables notices, and is told.
    #[cfg(unix)]
    let _ = rlimit::increase_nofile_limit(2 * limits::BLOCKS as u64);
}

fn processors() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Counts ticks rather than time, so that a computer may sleep in the middle of a call.
fn watch(megabytes: u32, reserve: Vec<u8>) -> Diagnostic {
    let (processors, mut calls) = (processors(), 0);
    loop {
        thread::sleep(TICK);
        exit::obey_term();
        if let Some(shortage) = allocator::shortage() {
            drop(reserve);
            return out_of_memory(shortage, megabytes, oldest(watchdog::age_calls(0.0)));
        }
        let share_of_processor = processors as f64 / calls.max(processors) as f64;
        let under_way = watchdog::age_calls(TICK.as_secs_f64() * share_of_processor);
        calls = under_way.len();
        let oldest = oldest(under_way);
        if let Some(call) = oldest.as_ref().filter(|call| call.seconds > limits::SECONDS_IN_ONE_CALL) {
            let (code, limit) = (call.author.describe(), limits::SECONDS_IN_ONE_CALL);
            return Diagnostic::error(format!("{code} is past the limit of {limit} seconds for one evaluation"))
                .help("look for work without end, a huge array or text, or a regular expression that tries too much");
        }
        if let Some((_, timeout)) = DEADLINE.get().filter(|(start, timeout)| start.elapsed() >= *timeout) {
            let mut error = timed_out(*timeout);
            error.message.extend(oldest.map(|call| format!(", and is ended in {}", call.author.describe())));
            return error;
        }
    }
}

fn oldest(calls: Vec<Call>) -> Option<Call> {
    calls.into_iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn out_of_memory(shortage: Shortage, megabytes: u32, call: Option<Call>) -> Diagnostic {
    let (culprit, advice) = match call {
        Some(call) => (call.author.describe(), "look for an array or text that grows without end"),
        None => ("the model".to_owned(), "record less, or look for a line that grows without end"),
    };
    match shortage {
        Shortage::Limit => Diagnostic::error(format!("{culprit} asks for memory past the limit of {megabytes} MB"))
            .help(format!("{advice}, or raise the limit with --max-memory")),
        Shortage::System => {
            Diagnostic::error(format!("{culprit} asks for memory past the limit that the system sets")).help(advice)
        }
    }
}
