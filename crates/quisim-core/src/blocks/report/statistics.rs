use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::archive::{self, Archive, Clearing};
use super::probe::{Keep, Probe};
use super::shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Behaviour, Buffered, BulkReceiver, Listener, Marker, Measure, Parts, Recorder, RunRecord, Sim, Stage, facets,
};
use crate::graph::{Attributes, Block};
use crate::math::stats::{Batch, Batcher, Batching, Estimator, MOST_BATCHES};
use crate::results::{MOST_RECORDS, Raw, Run, Series, StatisticsSettings, StatisticsView, View};

const LOOK: Look = Look { size: [230, 90], lines: "M8 2V14 M4 2H12 M4 14H12", dots: &[[8.0, 8.0, 2.5]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Stats"),
        summary: "A mean with its confidence interval.",
        help: "It averages what is sent to each input. For a level such as a queue's length set timeAverage, and for a \
               counter set cumulative. An interval takes several replications, or several batches of one long run. \
               Steering's warmup leaves out the start, while the model still fills up.",
        keywords: &["mean", "average", "interval", "result", "percentile", "utilisation", "throughput"],
        attributes: &[
            shared::INPUT_COUNT,
            shared::TIME_AVERAGE,
            Attribute::flag("cumulative", false, "Takes how much a counter has grown, in place of a mean.").recalculates(),
            Attribute::number(
                "quantile",
                Kind::Real01Closed,
                f64::NAN,
                "Takes this quantile of each batch in place of its mean: 0.9 for the 90th percentile, 1 for the maximum.",
            )
            .recalculates(),
            shared::CONFIDENCE,
            Attribute::new(
                "warmupWidth",
                Kind::NonNegativeFiniteReal,
                Preset::Derived("Steering's warmup"),
                "How much of each run's start this block leaves out, in place of the model's warm-up.",
            )
            .formerly("warmupDuration")
            .recalculates(),
            Attribute::flag("warmupMSER", false, "Unless warmupWidth is above 0, finds its own warm-up from the data by the MSER-5 rule.")
                .recalculates(),
            Attribute::number("numBatches", Kind::PositiveInt, 1.0, "Into how many equal parts a run is cut after its warm-up.")
                .recalculates(),
            Attribute::new(
                "batchWidth",
                Kind::NonNegativeReal,
                Preset::Derived("from numBatches"),
                "The length of a batch. It wins over numBatches.",
            )
            .or_nan()
            .formerly("batchDuration")
            .recalculates(),
            Attribute::flag("timeWidths", true, "Switch it off to give warm-up and batches in observations, not in time.")
                .recalculates(),
            shared::AR1,
            shared::ACTIVE,
        ],
        sockets: &[
            shared::INPUTS,
            Socket::ACTIVE,
            Socket::measure("measures", "M", "batch result", "An input's result for a batch, sent as the batch ends.")
                .counted_by("numParameters"),
            Socket::measure("measures", "MM", "mean", "An input's mean over all replications, sent as the edition ends.")
                .counted_by("numParameters"),
        ],
        ..Declaration::new("Statistics", Group::Report, Role::Observer, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    shared::check_confidence(check);
    if check.block.count("numBatches") > MOST_BATCHES {
        let error = Diagnostic::error(format!("{} has more batches than the limit of {MOST_BATCHES}", check.block.id));
        check.report("numBatches", error.help("a few dozen are enough for an interval"));
    }
}

pub(super) fn settings(block: &Block) -> StatisticsSettings {
    let estimator = match (shared::optional(block, "quantile"), block.flag("timeAverage")) {
        (Some(share), true) => Estimator::TimeQuantile(share),
        (Some(share), false) => Estimator::Quantile(share),
        _ if block.flag("cumulative") => Estimator::Increase,
        (None, true) => Estimator::TimeMean,
        (None, false) => Estimator::Mean,
    };
    let own_warmup = shared::optional(block, "warmupWidth");
    let (by_time, warmup) = (block.flag("timeWidths"), own_warmup.unwrap_or(0.0));
    let width = shared::optional(block, "batchWidth").filter(|width| *width > 0.0);
    StatisticsSettings {
        batching: Batching { by_time, warmup, width, count: block.count("numBatches"), ..Batching::whole(estimator) },
        finds_warmup: block.flag("warmupMSER") && warmup == 0.0,
        has_own_warmup: own_warmup.is_some() || block.flag("warmupMSER"),
        confidence: shared::confidence(block),
    }
}

#[derive(Clone)]
struct Statistics {
    settings: StatisticsSettings,
    probe: Probe<Batcher>,
    archive: Archive,
    /// For each input, how many batches it has sent in this run.
    sent: Box<[Cell<usize>]>,
    /// The run, from when it closes until it is taken.
    closed: RefCell<Option<Run>>,
    /// The edition with the warm-up that MSER-5 has found.
    revised: RefCell<Option<StatisticsView>>,
    batch_results: Box<[Measure]>,
    means: Box<[Measure]>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (settings, measures) = (settings(parts.block), parts.measures("measures"));
    let (batch_results, means) = measures.split_at(measures.len() / 2);
    Box::new(Statistics {
        settings,
        probe: Probe::new(parts, Batcher::new(&settings.batching, 0.0)),
        archive: Archive::new(parts, Clearing::EACH_EDITION),
        sent: means.iter().map(|_| Cell::new(0)).collect(),
        closed: RefCell::default(),
        revised: RefCell::default(),
        batch_results: batch_results.into(),
        means: means.iter().map(|&mean| parts.lasting(mean)).collect(),
    })
}

impl Statistics {
    fn batching(&self, sim: &Sim) -> Batching {
        self.settings.batching_under(sim.plan.get().cut)
    }

    fn open(&self, sim: &Sim) {
        let (batching, duration) = (self.batching(sim), sim.plan.get().duration);
        let needs_hindsight = batching.needs_hindsight(duration);
        let meanwhile = if needs_hindsight { Batching { count: 1, ..batching } } else { batching };
        let keep = Keep::new(sim, needs_hindsight || self.settings.finds_warmup);
        self.probe.open(sim, &Batcher::new(&meanwhile, duration), keep);
        self.sent.iter().for_each(|sent| sent.set(0));
        self.check_limits(sim);
        self.mark_boundary(sim);
    }

    fn mark_boundary(&self, sim: &Sim) {
        if let Some(boundary) = self.probe.with_sink(0, |batcher| batcher.next_boundary()) {
            sim.add_mark(self.archive.me, boundary);
        }
    }

    fn fail(&self, sim: &Sim, cause: impl std::fmt::Display) {
        sim.fail(self.archive.me, Diagnostic::error(format!("{} is past a limit: {cause}", sim.id(self.archive.me))));
    }

    fn check_limits(&self, sim: &Sim) {
        if let Some(limit) =
            (0..self.probe.inputs()).find_map(|input| self.probe.with_sink(input, |batcher| batcher.overflow()))
        {
            self.fail(sim, limit);
        } else if self.probe.is_cut() && self.settings.batching.needs_hindsight(sim.plan.get().duration) {
            let cause =
                format!("numBatches would have to divide more than {MOST_RECORDS} observations; set batchWidth");
            self.fail(sim, cause);
        }
    }

    /// Sends the batches that are new, in their order. `batch` gives an input's batch by its position.
    fn send_batches(&self, sim: &Sim, batch: impl Fn(usize, usize) -> Option<Batch>) {
        let next = |input: usize| batch(input, self.sent[input].get());
        let inputs = 0..self.sent.len();
        while let Some(index) = inputs.clone().filter_map(next).map(|batch| batch.index).min() {
            let due = |input| Some((input, next(input).filter(|batch| batch.index == index)?.value));
            inputs
                .clone()
                .filter_map(due)
                .for_each(|(input, value)| sim.store(self.batch_results[input], value.into()));
            for (input, _) in inputs.clone().filter_map(due) {
                self.sent[input].update(|sent| sent + 1);
                sim.send(self.batch_results[input]);
            }
        }
    }

    fn close(&self, sim: &Sim) {
        (0..self.probe.inputs()).for_each(|input| self.probe.with_sink(input, |batcher| batcher.finish(sim.now())));
        self.check_limits(sim);
        let mut run = self.probe.close(sim, |batcher, trace| Series::of_batches(trace, batcher.batches().clone()));
        if self.settings.batching.needs_hindsight(run.duration) && !sim.has_failed() {
            self.divide_in_hindsight(sim, &mut run);
        }
        self.send_batches(sim, |input, position| run.series[input].batches.get(position).copied());
        self.closed.replace(Some(run));
    }

    fn divide_in_hindsight(&self, sim: &Sim, run: &mut Run) {
        match run.rebatched(&self.batching(sim)) {
            Ok(divided) => *run = divided,
            Err(limit) => self.fail(sim, limit),
        }
        if !self.settings.finds_warmup && !sim.options.keep_raw {
            run.drop_records(Raw::None);
        }
    }

    fn as_run(&self, sim: &Sim) -> StatisticsView {
        let current =
            self.probe.current(sim, |batcher, trace| Series::of_batches(trace, batcher.provisional(sim.now())));
        StatisticsView {
            settings: self.settings,
            warmup: self.batching(sim).warmup,
            recording: self.archive.with(current),
        }
    }

    fn store_means(&self, sim: &Sim, view: &StatisticsView) {
        self.means
            .iter()
            .zip(view.estimates())
            .for_each(|(&measure, (_, estimate))| sim.store(measure, estimate.mean.into()));
    }

    fn summarise(&self, sim: &Sim) {
        let view = self.as_run(sim);
        self.store_means(sim, &view);
        self.means.iter().filter(|&&mean| !sim.value(mean).is_missing()).for_each(|&mean| sim.send(mean));
        let batching = self.batching(sim);
        let has_warmup = batching.warmup > 0.0 || batching.start > 0.0;
        let help = if has_warmup {
            "run for longer, or shorten the warm-up"
        } else {
            "run for longer, or check that numbers are sent to it"
        };
        self.archive.warn_of_empty_runs(sim, help);
        if self.settings.finds_warmup {
            self.find_warmup(sim, &view);
        }
    }

    fn find_warmup(&self, sim: &Sim, view: &StatisticsView) {
        match StatisticsView::from_raw(&view.recording, self.settings) {
            Ok(mut revised) => {
                let spared = |run: &Arc<Run>| {
                    let mut run = Run::clone(run);
                    self.archive.spare(sim, &mut run);
                    Arc::new(run)
                };
                revised.recording.runs = revised.recording.runs.iter().map(spared).collect();
                self.revised.replace(Some(revised));
            }
            Err(cause) => {
                let help = "find the warm-up with shorter runs, and set it as warmupWidth";
                self.archive.warn(sim, &format!("has no warm-up, since MSER-5 could not be applied: {cause}"), help);
            }
        }
    }

    /// The block's own measures show the revision, once everybody has been sent and has read the run's results.
    fn show_revision(&self, sim: &Sim) {
        let Some(view) = &*self.revised.borrow() else { return };
        self.store_means(sim, view);
        for (&measure, series) in
            self.batch_results.iter().zip(view.recording.runs.last().iter().flat_map(|run| &run.series))
        {
            sim.store(measure, series.batches.last().map_or(f64::NAN, |batch| batch.value).into());
        }
    }
}

facets!(Statistics: Listener, Marker, Buffered, Recorder);

impl Behaviour for Statistics {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => {
                self.archive.begin_edition();
                self.revised.take();
            }
            Stage::Schedule => self.open(sim),
            Stage::Audit => self.check_limits(sim),
            Stage::Close => self.close(sim),
            Stage::Summarise => self.summarise(sim),
            Stage::Inspect => self.show_revision(sim),
            _ => self.probe.stage(sim, stage),
        }
    }
}

impl Listener for Statistics {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.receive(sim, input, value);
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.store(sim, input, value);
    }
}

impl Marker for Statistics {
    fn mark(&self, sim: &Sim) {
        (0..self.probe.inputs()).for_each(|input| self.probe.with_sink(input, |batcher| batcher.advance(sim.now())));
        self.check_limits(sim);
        self.mark_boundary(sim);
        self.send_batches(sim, |input, position| {
            self.probe.with_sink(input, |batcher| batcher.batches().get(position).copied())
        });
    }
}

impl Buffered for Statistics {
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver> {
        self.probe.in_bulk()
    }
}

impl Recorder for Statistics {
    fn take_record(&self, _: &Sim) -> RunRecord {
        Box::new(self.closed.take().expect("a run closes before its record is taken"))
    }

    fn merge(&self, sim: &Sim, _: u64, record: RunRecord) {
        let mut run: Run = archive::unpack(record);
        if !self.settings.finds_warmup {
            self.archive.spare(sim, &mut run);
        }
        self.archive.merge(run);
    }

    fn view(&self, sim: &Sim) -> View {
        View::Statistics(self.revised.borrow().clone().unwrap_or_else(|| self.as_run(sim)))
    }
}
