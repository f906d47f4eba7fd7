//! The worker's end of a sweep.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use quisim_core::experiment::study::{Shard, Sweep};

use super::wording::spelled;
use crate::message::{self, Reply, SweepNews, SweepOrder};

const BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// Gives up once nobody reads its news.
pub(super) fn serve(order: SweepOrder, mut output: impl Write) {
    let (fraction, is_unwanted) = (AtomicU64::new(0), AtomicBool::new(false));
    let watch = |done: f64| {
        fraction.store(done.to_bits(), Relaxed);
        if is_unwanted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let run = || {
        let model = order.source.load()?;
        let sweep = Sweep::new(&model, &order.options, order.variations)?;
        let mut swept = sweep.run(Shard::WHOLE, &watch)?;
        swept.warnings = sweep.warnings.into_iter().chain(swept.warnings).map(spelled).collect();
        Ok::<_, quisim_core::Diagnostic>(swept)
    };
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || sender.send(run().map_err(|failure| spelled(failure).to_string())));
        loop {
            let news = match ended.recv_timeout(BETWEEN_NEWS) {
                Ok(outcome) => SweepNews::Ended(outcome),
                Err(mpsc::RecvTimeoutError::Timeout) => SweepNews::Progress(f64::from_bits(fraction.load(Relaxed))),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            };
            is_unwanted.store(message::write(&mut output, &Reply::Sweep(news)).is_err(), Relaxed);
        }
    });
}
