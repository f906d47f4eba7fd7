//! Turns results into tables and plots on a thread of its own, with the settings that the report blocks have now.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use quisim_core::graph::Diagram;
use quisim_picture::live::Results;
use quisim_runner::delta::{Delta, Received};

const LONGEST_REST: Duration = Duration::from_millis(400);

pub(super) enum News {
    Results(u64, Box<Delta>),
    /// It describes the results from this number of orders on.
    Diagram(u64, Arc<Diagram>),
}

pub(super) struct Digest {
    news: Sender<News>,
    results: Receiver<Results>,
}

impl Digest {
    pub fn start(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let ((news, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().spawn(move || digest(&inbox, &outbox, wake))?;
        Ok(Self { news, results })
    }

    pub fn tell(&self, news: News) {
        // Only a fault of ours ends the thread early, and then no more results come.
        let _ = self.news.send(news);
    }

    pub fn latest(&self) -> Option<Results> {
        self.results.try_iter().last()
    }
}

fn digest(inbox: &Receiver<News>, outbox: &Sender<Results>, wake: impl Fn()) -> Option<()> {
    let (mut received, mut orders_done) = (Received::default(), 0);
    let (mut first_order, mut diagram) = (u64::MAX, Arc::default());
    loop {
        for news in [inbox.recv().ok()?].into_iter().chain(inbox.try_iter()) {
            match news {
                News::Results(done, delta) => {
                    received.apply(*delta);
                    orders_done = done;
                }
                News::Diagram(from, new) => (first_order, diagram) = (from, new),
            }
        }
        if let Some(outcome) = received.outcome.clone().filter(|_| orders_done >= first_order) {
            let began = Instant::now();
            outbox.send(Results::new(orders_done, &diagram, outcome)).ok()?;
            wake();
            // Leaves the processor to the simulation.
            thread::sleep((3 * began.elapsed()).min(LONGEST_REST));
        }
    }
}
