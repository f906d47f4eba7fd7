//! What one run leaves behind.

use crate::blocks;
use crate::diagnostic::Diagnostic;
use crate::dynamics::{Dynamics, Survey};
use crate::engine::{Companion, Plan, Record, Sim, Symptoms};
use crate::model::{Draft, Model};
use crate::options::Options;
use crate::overview::Sample;

pub(super) struct Replication {
    /// One for each block that records, in their order.
    pub records: Vec<Record>,
    pub figures: Sample,
    pub events: u64,
    pub entities_inside: u64,
    pub has_used_global_stream: bool,
    pub warnings: Vec<Diagnostic>,
    pub symptoms: Option<Box<Symptoms>>,
}

pub(super) fn new_sim(model: &Model, options: &Options, plan: Plan) -> Sim {
    let Draft { text, graph, prepared, survey, .. } = model.draft();
    let survey = survey.clone().or_else(|| options.saves_run.then(|| Survey::new(text, graph, prepared).0.into()));
    let companion = survey.map(|survey| Box::new(Dynamics::new(survey, graph, options)) as Box<dyn Companion>);
    Sim::new(graph, prepared, options, plan, companion, blocks::build)
}

pub(super) fn figures(sim: &Sim) -> Sample {
    let blocks = sim.behaviours().enumerate().take_while(|_| sim.options.overview.is_some());
    blocks
        .flat_map(|(block, it)| it.figures(sim).into_iter().map(move |(figure, value)| (block, figure, value)))
        .collect()
}

impl Replication {
    /// Ends a run that has no events left. `None` if it has failed.
    pub fn finish(sim: &Sim) -> Option<Self> {
        if !sim.has_failed() {
            sim.finish_run();
        }
        (!sim.has_failed()).then(|| Self {
            records: sim.behaviours().filter_map(|behaviour| Some(behaviour.recorder()?.take_record(sim))).collect(),
            figures: figures(sim),
            events: sim.event_count(),
            entities_inside: (sim.entities.live() - sim.entities.spare.get()) as u64,
            has_used_global_stream: sim.has_used_global_stream(),
            warnings: sim.take_run_warnings().into_iter().chain(deadlock_warning(sim)).collect(),
            symptoms: sim.symptoms().map(Box::new),
        })
    }
}

fn deadlock_warning(sim: &Sim) -> Option<Diagnostic> {
    let cycle = sim.deadlock()?;
    let warning = Diagnostic::warning(format!("a run ends in a deadlock: {}", sim.describe_deadlock(&cycle)));
    let warning = warning.at(sim.graph.blocks[cycle[0].index()].span.clone());
    Some(warning.help("give the loop more room, or let fewer entities into it"))
}
