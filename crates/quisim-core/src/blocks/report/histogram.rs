use std::cell::RefCell;

use super::archive::{self, Archive, Clearing};
use super::probe::{Keep, Probe, trace_only};
use super::shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{Behaviour, Buffered, BulkReceiver, Listener, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::{Attributes, Block};
use crate::math::stats::{Spread, Weigher};
use crate::results::{HistogramSettings, HistogramView, Raw, Run, View};

const MOST_BUCKETS: usize = 100_000;

const LOOK: Look =
    Look { size: [260, 160], lines: "M1.5 14V8H5.8V2.5H10.2V6H14.5V14Z M5.8 8V14 M10.2 6V14", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Shows how values are distributed.",
        help: "Each bar is the share of an input's values that fall into its range. For a level such as a queue's length, \
               set timeAverage to get the share of time.",
        keywords: &["distribution", "bars", "frequency", "bins", "plot"],
        attributes: &[
            shared::INPUT_COUNT,
            shared::TIME_AVERAGE,
            Attribute::number(
                "numBuckets",
                Kind::NonNegativeInt,
                0.0,
                "How many bars there are. With 0 it suits them to the data.",
            )
            .recalculates(),
            Attribute::flag("resetOnRunStart", false, "Shows only the latest run, not all of them together."),
            shared::ACTIVE,
        ],
        sockets: &[shared::INPUTS, Socket::ACTIVE],
        ..Declaration::new("Histogram", Group::Report, Role::Observer, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    if check.block.count("numBuckets") > MOST_BUCKETS {
        let error = Diagnostic::error(format!("{} has more buckets than the limit of {MOST_BUCKETS}", check.block.id));
        check.report("numBuckets", error.help("set fewer, or 0 to have them chosen"));
    }
}

pub(super) fn settings(block: &Block) -> HistogramSettings {
    HistogramSettings { by_time: block.flag("timeAverage"), buckets: block.count("numBuckets").min(MOST_BUCKETS) }
}

#[derive(Clone)]
struct Histogram {
    settings: HistogramSettings,
    resets: bool,
    probe: Probe<Weigher>,
    archive: Archive,
    /// For each input, of the runs that are merged.
    spreads: RefCell<Vec<Spread>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (settings, resets) = (settings(parts.block), parts.block.flag("resetOnRunStart"));
    Box::new(Histogram {
        settings,
        resets,
        probe: Probe::new(parts, Weigher::new(settings.by_time, 0.0)),
        archive: Archive::new(parts, Clearing { replications: resets, editions: resets }),
        spreads: RefCell::new(vec![Spread::default(); parts.block.count("numParameters")]),
    })
}

impl Histogram {
    fn spreads_of_run(&self, sim: &Sim) -> Vec<Spread> {
        (0..self.probe.inputs())
            .map(|input| self.probe.with_sink(input, |weigher| weigher.clone().spread(sim.now())))
            .collect()
    }

    fn add_run(&self, spreads: &mut Vec<Spread>, of_run: Vec<Spread>) {
        if self.resets {
            *spreads = of_run;
        } else {
            spreads.iter_mut().zip(&of_run).for_each(|(spread, of_run)| spread.merge(of_run));
        }
    }
}

facets!(Histogram: Listener, Buffered, Recorder);

impl Behaviour for Histogram {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Schedule => self.probe.open(
                sim,
                &Weigher::new(self.settings.by_time, sim.plan.get().cut.time),
                Keep::new(sim, false),
            ),
            Stage::Conclude => {
                self.archive.warn_of_omission(sim, self, "no bar can hold them, so the shares are of the rest")
            }
            _ => self.probe.stage(sim, stage),
        }
    }
}

impl Listener for Histogram {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        let Some(record) = self.probe.late(sim, input, value) else { return self.probe.receive(sim, input, value) };
        self.archive.amend(|run| run.series[input].trace.push(record));
        if !self.settings.by_time {
            self.spreads.borrow_mut()[input].add(record.value, 1.0);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.store(sim, input, value);
    }
}

impl Buffered for Histogram {
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver> {
        self.probe.in_bulk()
    }
}

impl Recorder for Histogram {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        Box::new((self.spreads_of_run(sim), self.probe.close(sim, trace_only)))
    }

    fn merge(&self, sim: &Sim, _: u64, record: RunRecord) {
        let (spreads, mut run): (Vec<Spread>, Run) = archive::unpack(record);
        self.add_run(&mut self.spreads.borrow_mut(), spreads);
        self.archive.spare(sim, &mut run);
        // One run without records is enough to tell a recalculation that it lacks them.
        let is_told = self.archive.merged().runs.last().is_some_and(|last| last.raw == Raw::None);
        if run.raw != Raw::None || !is_told {
            self.archive.merge(run);
        }
    }

    fn view(&self, sim: &Sim) -> View {
        let (current, mut spreads) = (self.probe.current(sim, trace_only), self.spreads.borrow().clone());
        if current.is_some() {
            self.add_run(&mut spreads, self.spreads_of_run(sim));
        }
        let buckets = spreads.iter().map(|spread| spread.buckets(self.settings.buckets)).collect();
        View::Histogram(HistogramView { settings: self.settings, buckets, recording: self.archive.with(current) })
    }
}
