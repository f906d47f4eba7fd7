//! A sweep in a worker of its own: both ends of the line.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use egui::Context;
use quisim_core::study::{Shard, Sweep, Swept};

use super::link::{Gone, Link, Worker};
use super::message::{self, Order, Reply, Request, SweepNews, SweepOrder};

const BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// Dropping it stops the sweep.
pub(crate) struct Sweeping {
    link: Link,
    /// The share that is done.
    pub fraction: f64,
}

impl Sweeping {
    pub(super) fn start(ctx: &Context, worker: &Worker, order: SweepOrder) -> io::Result<Self> {
        let ctx = ctx.clone();
        let link = Link::start(worker, move || ctx.request_repaint())?;
        link.send(Request::Order(Order::Sweep(Box::new(order))));
        Ok(Self { link, fraction: 0.0 })
    }

    /// `None` while it is under way.
    pub fn outcome(&mut self) -> Option<Result<Swept, String>> {
        loop {
            match self.link.receive() {
                Ok(Some(Reply::Sweep(SweepNews::Progress(fraction)))) => self.fraction = fraction,
                Ok(Some(Reply::Sweep(SweepNews::Ended(outcome)))) => return Some(outcome),
                Ok(_) => return None,
                Err(Gone(last_words)) => return Some(Err(format!("The sweep has ended unexpectedly. {last_words}"))),
            }
        }
    }
}

/// The worker's end. It gives up once nobody reads its news.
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
        swept.warnings.splice(..0, sweep.warnings);
        Ok::<_, quisim_core::Diagnostic>(swept)
    };
    let (sender, ended) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || sender.send(run().map_err(|failure| failure.to_string())));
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
