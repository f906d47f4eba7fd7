//! What one run leaves behind.

use crate::agents::Agents;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Pool;
use crate::blocks::{self, types};
use crate::dynamics::Dynamics;
use crate::engine::Populace;
use crate::engine::options::Options;
use crate::engine::{Driver, Plan, RunRecord, Stepper, Symptoms, Watcher};
use crate::model::{Draft, Model};
use crate::names::Names;
use crate::results::overview::{BlockFigures, Settings};
use crate::script::library::{Action, Function};

pub(super) struct Replication {
    /// One for each block that records, in their order.
    pub records: Vec<RunRecord>,
    pub figures: Vec<BlockFigures>,
    pub events: u64,
    pub entities_inside: u64,
    pub has_used_global_stream: bool,
    pub warnings: Vec<Diagnostic>,
    pub symptoms: Option<Box<Symptoms>>,
}

pub(super) fn new_sim(model: &Model, options: &Options, plan: Plan) -> Driver {
    let Draft { graph, prepared, bindings, steps, agents, .. } = model.draft();
    let dynamics = (steps.is_needed || options.saves_run)
        .then(|| Box::new(Dynamics::new(bindings.clone(), steps.clone(), graph, options)) as Box<dyn Stepper>);
    let continuum = dynamics.as_ref().map(|_| Dynamics::continuum as _);
    let names = (dynamics.is_some() || agents.is_needed || bindings.anybody_uses(Function::needs_names))
        .then(|| Box::new(Names::new(bindings.clone(), graph, continuum)) as Box<dyn Watcher>);
    let reads_figures = bindings.anybody_uses(|function| matches!(function.action, Action::Figure));
    let overview = options.overview.or_else(|| reads_figures.then(|| Settings::of(graph)));
    let options = &Options { overview, ..options.clone() };
    let populace =
        |pool: &Pool| agents.is_needed.then(|| Box::new(Agents::new(agents.clone(), pool)) as Box<dyn Populace>);
    let mut sim = Driver::new(graph, prepared, options, plan, (names, dynamics), populace, blocks::build);
    if graph.blocks.iter().any(|block| block.is(types::RESULT)) {
        sim.close_in_order(&bindings.order);
    }
    sim
}

pub(super) fn figures(sim: &Driver) -> Vec<BlockFigures> {
    let blocks = (0..sim.graph.blocks.len()).take_while(|_| sim.options.overview.is_some());
    let all = blocks.map(|block| BlockFigures { block, figures: sim.figures(block), groups: sim.groups(block) });
    all.filter(|block| !block.figures.is_empty()).collect()
}

impl Replication {
    /// Ends a run that has no events left. `None` if it has failed.
    pub fn finish(sim: &Driver) -> Option<Self> {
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

fn deadlock_warning(sim: &Driver) -> Option<Diagnostic> {
    let deadlock = sim.deadlock()?;
    let warning = Diagnostic::warning(format!("a run ends in a deadlock: {}", deadlock.summary(sim)));
    let claims = deadlock.claims(sim).map(|claims| claims + "; ").unwrap_or_default();
    Some(warning.at(sim.graph.blocks[deadlock.blocks[0].index()].span.clone()).help(claims + deadlock.advice()))
}
