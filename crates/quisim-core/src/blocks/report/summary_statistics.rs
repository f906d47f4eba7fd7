use super::archive::{self, Archive, Clearing};
use super::probe::{Keep, Probe};
use super::shared;
use crate::base::value::Value;
use crate::blocks::BlockType;
use crate::blocks::types;
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Side, Socket};
use crate::engine::{Behaviour, Listener, Measure, Parts, Recorder, RunRecord, Sim, Stage, facets};
use crate::graph::{Block, Graph, walk};
use crate::math::stats::Pooler;
use crate::results::{Run, Series, SummarySettings, SummaryView, View};

const LOOK: Look = Look { size: [230, 90], lines: "M8 1.5V10.5 M3 6H13 M3 13.8H13", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Summary"),
        summary: "An interval for results that you have derived.",
        help: "Wire a Statistics block's M into it, through a Function that works out what you want to know of each \
               batch, such as a cost or whether a target was met. Each value counts once, and the figures are sent when \
               the edition ends.",
        keywords: &["estimate", "interval", "deviation", "derived", "sample"],
        attributes: &[
            shared::CONFIDENCE,
            Attribute::number(
                "quantile",
                Kind::Real01Closed,
                f64::NAN,
                "Which quantile Q gives: of the replications' means or, with one replication, of its values.",
            )
            .recalculates(),
            shared::AR1,
            shared::ACTIVE,
        ],
        sockets: &[
            Socket::wire_input("parameterValue", "V", "value", "Each value sent during a run is one result."),
            Socket::ACTIVE,
            Socket::measure("measureMean", "M", "mean", "The mean of the replications' means."),
            Socket::measure("measureHalfWidth", "±", "half-width", "How far the interval reaches to either side."),
            Socket::measure("measureLower", "L", "lower limit", "Where the interval begins."),
            Socket::measure("measureUpper", "U", "upper limit", "Where the interval ends."),
            Socket::measure(
                "measureSd",
                "SD",
                "deviation",
                "The standard deviation of the replications' means, or of one run's values.",
            ),
            Socket::measure("measureN", "N", "count", "How many values there were in all."),
            Socket::measure("measureQuantile", "Q", "quantile", "The chosen quantile.").shown_with(&["quantile"]),
        ],
        ..Declaration::new("SummaryStatistics", Group::Report, Role::Observer, LOOK)
    },
    check: shared::check_confidence,
    build,
};

pub(super) fn settings(block: &Block) -> SummarySettings {
    SummarySettings { confidence: shared::confidence(block), quantile: shared::optional(block, "quantile") }
}

#[derive(Clone)]
struct SummaryStatistics {
    settings: SummarySettings,
    /// A Statistics block has left out a warm-up already, perhaps a shorter one of its own.
    follows_statistics: bool,
    probe: Probe<Pooler>,
    archive: Archive,
    measures: [Measure; 7],
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let settings = settings(parts.block);
    let names =
        ["measureMean", "measureHalfWidth", "measureLower", "measureUpper", "measureSd", "measureN", "measureQuantile"];
    Box::new(SummaryStatistics {
        settings,
        follows_statistics: follows_statistics(parts.graph, parts.me.index()),
        probe: Probe::new(parts, Pooler::default()),
        archive: Archive::new(parts, Clearing::EACH_EDITION),
        measures: names.map(|name| parts.lasting(parts.measure(name))),
    })
}

/// Whether values from a Statistics block or a Result reach it, at once or by way of other blocks that compute.
fn follows_statistics(graph: &Graph, me: usize) -> bool {
    let sources = |block| graph.neighbours(block, Side::Input);
    let computing = |block| sources(block).filter(|&source| graph.blocks[source].declaration.group == Group::Value);
    walk::depth_first([me], computing)
        .flat_map(sources)
        .any(|source| [types::STATISTICS, types::RESULT].contains(&graph.blocks[source].declaration))
}

impl SummaryStatistics {
    fn summary_view(&self, sim: &Sim) -> SummaryView {
        SummaryView {
            settings: self.settings,
            recording: self.archive.with(self.probe.current(sim, Series::of_values)),
        }
    }

    fn summarise(&self, sim: &Sim) {
        let figures = self.summary_view(sim).summary().figures();
        self.measures.iter().zip(figures).for_each(|(&measure, figure)| sim.store(measure, figure.into()));
        self.measures
            .iter()
            .filter(|&&measure| !sim.value(measure).is_missing())
            .for_each(|&measure| sim.send(measure));
        self.archive.warn_of_empty_runs(
            sim,
            "it counts values sent during a run, such as a Statistics block's M but not its MM",
        );
        self.archive.warn_of_omission(sim, self, "for the quantile of so many, use a Statistics block");
    }
}

facets!(SummaryStatistics: Listener, Recorder);

impl Behaviour for SummaryStatistics {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::BeginEdition => self.archive.begin_edition(),
            Stage::Schedule => {
                self.probe.open(sim, &Pooler::default(), Keep::new(sim, self.settings.quantile.is_some()))
            }
            Stage::Summarise => self.summarise(sim),
            _ => self.probe.stage(sim, stage),
        }
    }
}

impl Listener for SummaryStatistics {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if self.follows_statistics || sim.now() >= sim.plan.get().cut.time {
            self.probe.receive(sim, input, value);
        } else {
            self.probe.store(sim, input, value);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        self.probe.store(sim, input, value);
    }
}

impl Recorder for SummaryStatistics {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        Box::new(self.probe.close(sim, Series::of_values))
    }

    fn merge(&self, sim: &Sim, _: u64, record: RunRecord) {
        let mut run: Run = archive::unpack(record);
        if self.settings.quantile.is_none() {
            self.archive.spare(sim, &mut run);
        }
        self.archive.merge(run);
    }

    fn view(&self, sim: &Sim) -> View {
        View::Summary(self.summary_view(sim))
    }
}
