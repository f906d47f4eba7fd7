//! The window's end of a sweep, which runs in a worker of its own.

use std::io;
use std::sync::Arc;

use egui::Context;
use quisim_core::experiment::study::Swept;
use quisim_core::model::Draft;
use quisim_runner::message::{Order, Reply, Request, SweepNews, SweepOrder};
use quisim_runner::{Link, Worker};

/// Dropping it stops the sweep.
pub(crate) struct Sweeping {
    link: Link,
    draft: Arc<Draft>,
    /// The share that is done.
    pub fraction: f64,
}

impl Sweeping {
    pub(super) fn start(ctx: &Context, worker: &Worker, draft: &Arc<Draft>, order: SweepOrder) -> io::Result<Self> {
        let ctx = ctx.clone();
        let link = Link::start(worker, move || ctx.request_repaint())?;
        link.send(Request::Order(Order::Sweep(Box::new(order))));
        Ok(Self { link, draft: draft.clone(), fraction: 0.0 })
    }

    /// `None` while it is under way.
    pub fn outcome(&mut self) -> Option<Result<Swept, String>> {
        loop {
            match self.link.receive() {
                Ok(Some(Reply::Sweep(SweepNews::Progress(fraction)))) => self.fraction = fraction,
                Ok(Some(Reply::Sweep(SweepNews::Ended(outcome)))) => return Some(outcome),
                Ok(_) => return None,
                Err(gone) => {
                    return Some(Err(format!("The sweep has ended unexpectedly. {}", gone.cause(&self.draft))));
                }
            }
        }
    }
}
