use super::archive::{self, Archive, Clearing};
use super::probe::{Keep, Probe};
use super::shared;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{Behaviour, Buffered, BulkReceiver, Listener, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::{Attributes, Block};
use crate::math::stats::{Batcher, Batching, Estimator};
use crate::results::{EnsembleSettings, EnsembleView, Run, Series, View};

const LOOK: Look = Look { size: [300, 180], lines: "M1 14C4 4 7 4 15 4 M8.5 7V10 M8.5 12V15 M8.5 .5V2.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Ensemble"),
        summary: "Shows how long the model takes to settle.",
        help: "A Welch plot: it averages the first observations of all replications, then the second ones and so on, and \
               smooths the result. Where the curve levels off, the warm-up is over; set that as Steering's \
               warmup. Use five replications or more.",
        keywords: &["welch", "warm-up", "transient", "steady state", "plot"],
        attributes: &[
            shared::INPUT_COUNT,
            shared::TIME_AVERAGE,
            Attribute::new(
                "batchWidth",
                Kind::PositiveFiniteReal,
                Preset::Derived("1, or with timeAverage a hundredth of the run"),
                "How many observations make a point or, with timeAverage, how much time.",
            )
            .or_nan()
            .recalculates(),
            Attribute::number(
                "windowWidth",
                Kind::NonNegativeInt,
                5.0,
                "How many neighbours on each side smooth a point.",
            )
            .recalculates(),
            Attribute::flag(
                "ragged",
                true,
                "Goes on to the end of the longest replication, with those that get so far.",
            )
            .recalculates(),
            Attribute::flag("timeAbscissa", true, "Puts each point at its observations' mean time, not at even steps.")
                .recalculates(),
            Attribute::flag("showMser", true, "Draws a line where the MSER-5 rule would end the warm-up.")
                .recalculates(),
            Attribute::flag("showRaw", false, "Also draws the curve before smoothing, faintly.").recalculates(),
            shared::LOG_SCALE,
            shared::SAME_SCALE,
            shared::ACTIVE,
        ],
        sockets: &[shared::INPUTS, Socket::ACTIVE],
        ..Declaration::new("EnsemblePlot", Group::Report, Role::Observer, LOOK)
    },
    check: Check::nothing,
    build,
};

pub(super) fn settings(block: &Block) -> EnsembleSettings {
    EnsembleSettings {
        by_time: block.flag("timeAverage"),
        width: shared::optional(block, "batchWidth"),
        is_ragged: block.flag("ragged"),
        half_window: block.count("windowWidth"),
        has_time_axis: block.flag("timeAbscissa"),
        shows_mser: block.flag("showMser"),
        shows_raw: block.flag("showRaw"),
        log_scale: block.flag("logScale"),
        same_scale: block.flag("sameScale"),
    }
}

#[derive(Clone)]
struct EnsemblePlot {
    settings: EnsembleSettings,
    probe: Probe<Batcher>,
    archive: Archive,
}

/// Stands in where the curve is made from the observations.
const UNDIVIDED: Batching = Batching::whole(Estimator::Mean);

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(EnsemblePlot {
        settings: settings(parts.block),
        probe: Probe::new(parts, Batcher::new(&UNDIVIDED, 0.0)),
        archive: Archive::new(parts, Clearing::EACH_EDITION),
    })
}

impl EnsemblePlot {
    fn open(&self, sim: &Sim) {
        let duration = sim.plan.get().duration;
        let spans = self.settings.batching(duration);
        self.probe.open(sim, &Batcher::new(&spans.unwrap_or(UNDIVIDED), duration), Keep::new(sim, spans.is_none()));
        self.check_limit(sim);
    }

    fn check_limit(&self, sim: &Sim) {
        let (me, mut ahead) = (self.archive.me, self.probe.with_sink(0, |batcher| batcher.clone()));
        ahead.advance(sim.now());
        if let Some(limit) = ahead.overflow() {
            sim.fail(me, Diagnostic::error(format!("{} is past a limit: {limit}", sim.id(me))));
        }
    }
}

facets!(EnsemblePlot: Listener, Buffered, Recorder);

impl Behaviour for EnsemblePlot {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => self.archive.begin_edition(),
            Stage::Schedule => self.open(sim),
            Stage::Close => self.check_limit(sim),
            Stage::Conclude => {
                self.archive.warn_of_omission(sim, self, "shorten the runs: the warm-up lies at their start")
            }
            _ => self.probe.stage(sim, stage),
        }
    }
}

impl Listener for EnsemblePlot {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.receive(sim, input, value);
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.store(sim, input, value);
    }
}

impl Buffered for EnsemblePlot {
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver> {
        self.probe.in_bulk()
    }
}

impl Recorder for EnsemblePlot {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        (0..self.probe.inputs()).for_each(|input| self.probe.with_sink(input, |batcher| batcher.finish(sim.now())));
        Box::new(self.probe.close(sim, |batcher, trace| Series::of_batches(trace, batcher.batches().clone())))
    }

    fn merge(&self, sim: &Sim, _: u64, record: RunRecord) {
        let mut run: Run = archive::unpack(record);
        if self.settings.batching(run.duration).is_some() {
            self.archive.spare(sim, &mut run);
        }
        self.archive.merge(run);
    }

    fn view(&self, sim: &Sim) -> View {
        let current =
            self.probe.current(sim, |batcher, trace| Series::of_batches(trace, batcher.provisional(sim.now())));
        View::Ensemble(EnsembleView {
            settings: self.settings,
            unit: sim.graph.unit(),
            recording: self.archive.with(current),
        })
    }
}
