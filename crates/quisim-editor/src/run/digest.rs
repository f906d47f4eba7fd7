//! Turns results into tables and plots on a thread of its own, with the settings that the report blocks have now.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use quisim_core::experiment::theory::{Expectation, Theory};
use quisim_core::graph::Diagram;
use quisim_core::io::table::ResultTable;
use quisim_core::results::View;
use quisim_core::results::overview::Overview;
use quisim_core::{Outcome, blocks};
use quisim_picture::plot::Plot;
use quisim_runner::delta::{Delta, Received};

const LONGEST_REST: Duration = Duration::from_millis(400);

/// All that a run has yielded so far, ready to be shown.
pub(super) struct Results {
    pub orders_done: u64,
    pub diagram: Arc<Diagram>,
    pub outcome: Outcome,
    /// By block.
    pub sheets: BTreeMap<usize, Sheet>,
}

/// What one report block shows.
pub(super) struct Sheet {
    /// Of the latest edition.
    pub view: View,
    pub table: ResultTable,
    pub plot: Option<Plot>,
    /// For each input of a Statistics block.
    pub theory: Vec<Option<Expectation>>,
    /// What it leaves out, or why it is not recalculated.
    pub caveat: Option<String>,
    /// It shows an earlier setting of its block, as the present one needs a new run.
    pub is_stale: bool,
}

impl Results {
    pub fn overview(&self) -> Option<&Overview> {
        self.outcome.editions.last()?.overview.as_ref()
    }

    /// With a column for the edition if there are several.
    pub fn overview_table(&self) -> Option<ResultTable> {
        match &self.outcome.editions[..] {
            [only] => Some(self.overview()?.table().marked(only.cut.is_unsettled, |_, _| true)),
            _ => self.outcome.overview_table().or_else(|| Some(self.overview()?.table())),
        }
    }

    fn new(orders_done: u64, diagram: &Arc<Diagram>, mut outcome: Outcome) -> Self {
        let mut refusals = BTreeMap::new();
        for edition in &mut outcome.editions {
            // A label can change without a new run.
            let overviewed = edition.overview.iter_mut().flat_map(|overview| &mut overview.blocks);
            overviewed
                .filter(|block| block.block < diagram.blocks.len())
                .for_each(|block| block.title = diagram.title(block.block));
            for (index, (result, block)) in edition.blocks.iter_mut().zip(&diagram.blocks).enumerate() {
                match result.view.as_ref().map(|view| blocks::recalculate(view, block)) {
                    Some(Ok(view)) => result.view = Some(view),
                    Some(Err(refusal)) => drop(refusals.insert(index, refusal)),
                    None => {}
                }
            }
        }
        let theory = LazyCell::new(|| Theory::of(diagram));
        let sheet = |index: usize| {
            let view = outcome.editions.last()?.blocks.get(index)?.view.clone()?;
            let omission = || Some(format!("{} {}", diagram.title(index), view.omission()?));
            let is_stale = refusals.contains_key(&index);
            let caveat = refusals.remove(&index).or_else(omission);
            let theory = theory.expectations(diagram, index);
            let table = outcome.table_with_names(index)?;
            Some((index, Sheet { theory, table, plot: Plot::of(&view), caveat, is_stale, view }))
        };
        let sheets = (0..diagram.blocks.len()).filter_map(sheet).collect();
        Self { orders_done, diagram: diagram.clone(), outcome, sheets }
    }
}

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
