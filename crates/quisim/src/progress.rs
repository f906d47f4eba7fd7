//! Runs an experiment under the user's eyes: with a progress bar, and until Ctrl+C.

use std::io::{IsTerminal, stderr};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::experiment::study;
use quisim_core::experiment::{Experiment, Progress, Watch};
use quisim_core::host::stack;
use quisim_core::{Model, Options, Outcome};

use crate::console::Printer;
use crate::failure::INTERRUPTED;
use crate::guard;

const QUIET_START: Duration = Duration::from_millis(500);
const BETWEEN_UPDATES: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

/// The time for work that was asked to stop to end and be saved, before the process is ended.
const GRACE: Duration = Duration::from_secs(3);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DEADLINE: OnceLock<Option<Instant>> = OnceLock::new();

/// From now on Ctrl+C ends a run early, and only a second one ends the program.
pub fn catch_interrupt() {
    // Without a handler Ctrl+C still ends the program, only with no results.
    let _ = ctrlc::set_handler(|| {
        // A script may be too busy to notice the first one.
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            guard::exit(INTERRUPTED.into());
        }
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on the work ends after this long as it does at Ctrl+C, with what is known.
pub fn stop_after(timeout: Duration) {
    DEADLINE.get_or_init(|| Instant::now().checked_add(timeout));
    guard::end_after(timeout, GRACE);
}

/// `drive` takes the experiment to its end, or until the watch breaks off. After Ctrl+C the outcome is partial.
pub fn run_with(
    model: &Model,
    options: &Options,
    drive: impl FnOnce(&mut Experiment, &mut Watch) -> Result<(), Diagnostic> + Send,
) -> Result<Outcome, Diagnostic> {
    stack::with_large_stack(|| {
        let mut experiment = Experiment::new(model, options);
        let mut bar = stderr().is_terminal().then(Bar::new);
        let mut printer = Printer::new(model.diagram());
        let driven = drive(&mut experiment, &mut |experiment| {
            if printer.is_behind(experiment) {
                Bar::make_way(bar.as_ref(), || printer.catch_up(experiment));
            }
            if let Some(bar) = &mut bar {
                bar.update(|| (experiment.progress().fraction, describe(&experiment.progress())));
            }
            unless_interrupted()
        });
        drop(bar);
        printer.finish(&experiment);
        driven?;
        match experiment.failure() {
            Some(failure) => Err(failure.diagnostic),
            None => Ok(experiment.outcome()),
        }
    })
}

/// For a study, which tells from any thread how far it has come and what it knows.
pub fn study<T>(work: impl FnOnce(&study::Watch) -> T) -> T {
    let bar = stderr().is_terminal().then(|| Mutex::new(Bar::new()));
    work(&|fraction, news| {
        if let Some(mut bar) = bar.as_ref().and_then(|bar| bar.try_lock().ok()) {
            bar.update(|| (fraction, crate::terminal::printable(news)));
        }
        unless_interrupted()
    })
}

/// For work that tells which share of it is done.
pub fn watched<T>(work: impl FnOnce(&mut dyn FnMut(f64) -> ControlFlow<()>) -> T) -> T {
    let mut bar = stderr().is_terminal().then(Bar::new);
    work(&mut |fraction| {
        bar.iter_mut().for_each(|bar| bar.update(|| (fraction, String::new())));
        unless_interrupted()
    })
}

fn unless_interrupted() -> ControlFlow<()> {
    let is_late = DEADLINE.get().copied().flatten().is_some_and(|deadline| Instant::now() >= deadline);
    if is_interrupted() || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Leaves nothing on the screen when dropped.
struct Bar {
    shown: Option<ProgressBar>,
    next_update: Instant,
}

impl Bar {
    fn new() -> Self {
        Self { shown: None, next_update: Instant::now() + QUIET_START }
    }

    fn make_way(bar: Option<&Self>, write: impl FnOnce()) {
        match bar.and_then(|bar| bar.shown.as_ref()) {
            Some(shown) => shown.suspend(write),
            None => write(),
        }
    }

    /// `progress` gives the share that is done, and a message.
    fn update(&mut self, progress: impl FnOnce() -> (f64, String)) {
        if Instant::now() < self.next_update {
            return;
        }
        self.next_update = Instant::now() + BETWEEN_UPDATES;
        let (fraction, message) = progress();
        let position = (fraction * STEPS as f64) as u64;
        let bar = self.shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:24} {percent:>3}%  {elapsed}  {wide_msg}");
            ProgressBar::new(STEPS).with_style(style.expect("the template is valid")).with_position(position)
        });
        bar.set_position(position);
        bar.set_message(message);
    }
}

fn describe(progress: &Progress) -> String {
    let Progress { edition, editions, replication, replications, time, .. } = progress;
    match (editions, replications) {
        (1, 1) => format!("time {time:.0}"),
        (1, _) => format!("run {} of {replications}", replication + 1),
        _ => format!("edition {edition} of 0 to {}, run {} of {replications}", editions - 1, replication + 1),
    }
}
