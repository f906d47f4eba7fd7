use super::archive::{self, Archive, Clearing};
use super::probe::{Keep, Probe, trace_only};
use super::shared;
use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Look, Role, Socket};
use crate::engine::{Behaviour, Buffered, BulkReceiver, Listener, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::{Attributes, Block};
use crate::results::{ChartSettings, ChartView, View};

const LOOK: Look = Look { size: [300, 180], lines: "M2 1.5V14H15 M4.5 10.5H7.5V4.5H11V8H14.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Plots values over time.",
        help: "Each input is a line that keeps its height until the next value comes. Runs follow each other from left \
               to right, unless you overlay them or have them cleared.",
        keywords: &["plot", "graph", "line", "time series", "trace"],
        attributes: &[
            shared::INPUT_COUNT,
            Attribute::flag("overlayReplications", false, "An edition's replications share one stretch of the x axis.")
                .recalculates(),
            Attribute::flag("overlayEditions", false, "The editions share one stretch of the x axis.").recalculates(),
            shared::clears_replications(false).added_as("true"),
            shared::clears_editions(false),
            Attribute::flag(
                "timeAbscissa",
                true,
                "Switch it off to give every value one step to the right, whenever it came.",
            )
            .recalculates(),
            shared::LOG_SCALE,
            shared::SAME_SCALE,
            shared::ACTIVE,
        ],
        sockets: &[shared::INPUTS, Socket::ACTIVE],
        ..Declaration::new("Chart", Group::Report, Role::Observer, LOOK)
    },
    check: Check::nothing,
    build,
};

pub(super) fn settings(block: &Block) -> ChartSettings {
    ChartSettings {
        overlays_replications: block.flag("overlayReplications"),
        overlays_editions: block.flag("overlayEditions"),
        has_time_axis: block.flag("timeAbscissa"),
        log_scale: block.flag("logScale"),
        same_scale: block.flag("sameScale"),
    }
}

#[derive(Clone)]
struct Chart {
    settings: ChartSettings,
    probe: Probe<()>,
    archive: Archive,
}

/// A chart that nobody will look at.
#[derive(Clone)]
struct Unwatched;

facets!(Unwatched: Listener);

impl Behaviour for Unwatched {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Listener for Unwatched {
    fn receive(&self, _: &Sim, _: usize, _: Value) {}

    fn store(&self, _: &Sim, _: usize, _: Value) {}
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    // Reading `active` may draw a variate, and results must not depend on who looks.
    if !parts.options.keep_charts && !parts.options.keep_raw && !parts.input("parameterActive").is_wired() {
        return Box::new(Unwatched);
    }
    Box::new(Chart {
        settings: settings(parts.block),
        probe: Probe::new(parts, ()),
        archive: Archive::new(parts, Clearing::of(parts.block)).limited_to(parts.options.budget.drawn),
    })
}

facets!(Chart: Listener, Buffered, Recorder);

impl Behaviour for Chart {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => self.archive.begin_edition(),
            Stage::Schedule => {
                let is_shown = sim.options.keep_charts || sim.options.keep_raw;
                self.probe.open(
                    sim,
                    &(),
                    if is_shown { Keep::Needed(sim.options.budget.drawn) } else { Keep::Nothing },
                );
            }
            Stage::Conclude => {
                self.archive.warn_of_omission(sim, self, "set clearBetweenReplications, or shorten the runs")
            }
            _ => self.probe.stage(sim, stage),
        }
    }
}

impl Listener for Chart {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        match self.probe.late(sim, input, value) {
            Some(record) => self.archive.amend(|run| run.series[input].trace.push(record)),
            None => self.probe.receive(sim, input, value),
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.store(sim, input, value);
    }
}

impl Buffered for Chart {
    fn bulk_receiver(&self) -> Option<&dyn BulkReceiver> {
        self.probe.in_bulk()
    }
}

impl Recorder for Chart {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        Box::new(self.probe.close(sim, trace_only))
    }

    fn merge(&self, _: &Sim, _: u64, record: RunRecord) {
        self.archive.merge(archive::unpack(record));
    }

    fn view(&self, sim: &Sim) -> View {
        View::Chart(ChartView {
            settings: self.settings,
            most: sim.options.budget.drawn,
            unit: sim.graph.unit(),
            recording: self.archive.with(self.probe.current(sim, trace_only)),
        })
    }
}
