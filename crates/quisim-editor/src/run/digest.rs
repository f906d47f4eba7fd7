//! Turns results into tables and plots aside from the window, with the settings that the report blocks have now.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use egui::Context;
use quisim_core::graph::Diagram;
use quisim_picture::live::Results;
use quisim_runner::delta::{Delta, Received};
use web_time::Instant;

use crate::platform;

const LONGEST_REST: Duration = Duration::from_millis(400);

pub(super) enum News {
    Results(u64, Box<Delta>),
    /// It describes the results from this number of orders on.
    Diagram(u64, Arc<Diagram>),
}

#[derive(Default)]
pub(super) struct Digest {
    news: Vec<News>,
    /// It is taken along by the work under way, and comes back with the results and the time that they took.
    known: Known,
    under_way: Option<Receiver<(Known, Option<Results>, Duration)>>,
    rests_until: Option<Instant>,
}

#[derive(Default)]
struct Known {
    received: Received,
    orders_done: u64,
    diagram: Option<(u64, Arc<Diagram>)>,
}

impl Digest {
    /// It is taken up at the next update, for which the worker's answer or the edit wakes the window.
    pub fn tell(&mut self, news: News) {
        self.news.push(news);
    }

    /// Once each frame. Gives the results, if there are new ones.
    pub fn update(&mut self, ctx: &Context) -> Option<Results> {
        let mut latest = None;
        if let Some(under_way) = &self.under_way {
            // Only a fault of ours loses the work, and then no more results come.
            let (known, results, took) = under_way.try_recv().ok()?;
            (self.known, latest, self.under_way) = (known, results, None);
            // The rest leaves the processor to the simulation, or in a browser to the page.
            self.rests_until = Some(Instant::now() + (3 * took).min(LONGEST_REST));
        }
        match self.rests_until.and_then(|end| end.checked_duration_since(Instant::now())) {
            _ if self.news.is_empty() => {}
            Some(rest) => ctx.request_repaint_after(rest),
            None => {
                let (mut known, news) = (std::mem::take(&mut self.known), std::mem::take(&mut self.news));
                self.under_way = Some(platform::spawn(ctx, async move || {
                    let began = Instant::now();
                    let results = known.digest(news);
                    (known, results, began.elapsed())
                }));
            }
        }
        latest
    }
}

impl Known {
    fn digest(&mut self, news: Vec<News>) -> Option<Results> {
        for news in news {
            match news {
                News::Results(orders_done, delta) => {
                    self.received.apply(*delta);
                    self.orders_done = orders_done;
                }
                News::Diagram(first_order, diagram) => self.diagram = Some((first_order, diagram)),
            }
        }
        let (_, diagram) = self.diagram.as_ref().filter(|(first_order, _)| self.orders_done >= *first_order)?;
        Some(Results::new(self.orders_done, diagram, self.received.outcome.clone()?))
    }
}
