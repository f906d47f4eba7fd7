//! What is known of a model's steps before it runs: whether it has any, how long they are, and who takes part.

mod followed;
mod pipes;
mod time_to_target;

pub(crate) use pipes::check as check_pipes;

use std::collections::HashMap;

use super::grid::{GRID_TOLERANCE, Grid};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::declaration::{Evaluation, Role};
use crate::graph::{Attributes, End, Graph, Origin};
use crate::names::{Bindings, reach, site_error};
use crate::script::library::{Action, Function, Past, Reading};

#[derive(Default)]
pub(crate) struct StepPlan {
    /// Whether a run needs [`super::Dynamics`] at all.
    pub is_needed: bool,
    /// By block: whether a Flow or a memory depends on it.
    pub(super) feeds_rates: Vec<bool>,
    /// The measures whose history is read, with their numbers.
    pub(super) tracks: HashMap<End, usize>,
    /// The names of all components.
    pub(super) components: HashMap<String, usize>,
    /// The blocks whose code has functions that need steps.
    pub(super) stepping: Vec<usize>,
    /// The followed Functions that change with the time, and so are woken by each step.
    pub timed: Vec<usize>,
    /// The Functions with patterns that may slope.
    pub(super) patterned: Vec<usize>,
    /// Flows, by the block whose entities set them off, in the order they move.
    pub(super) event_flows: Vec<Vec<usize>>,
    /// The Populations and Spaces with a `step`, each with the times of its rounds.
    pub(super) rounds: Vec<(usize, Grid)>,
    /// The block that steps are put down to.
    pub(super) leader: usize,
    pub(super) has_steps: bool,
    pub(super) grid: Grid,
    pub(super) is_dt_written: bool,
    /// 0 without steps, so that every edge keeps its time.
    pub(super) tolerance: f64,
    pub(super) is_rk4: bool,
}

/// Whether the block is a formula that chooses an entity's way by the clock, and so may come to choose another.
pub(super) fn opens_with_time(graph: &Graph, bindings: &Bindings, block: usize) -> bool {
    let chooses = |origin: Origin| {
        origin.evaluation == Evaluation::PerOffer && matches!(origin.attribute, "selectedOutlet" | "conditions")
    };
    graph.blocks[block].origin.is_some_and(chooses) && bindings.uses(block, |it| matches!(it.action, Action::Time))
}

impl StepPlan {
    pub fn new(text: &str, graph: &Graph, bindings: &Bindings, errors: &mut Vec<Diagnostic>) -> Self {
        let steering = graph.steering();
        let mut plan = Self {
            event_flows: vec![Vec::new(); graph.blocks.len()],
            timed: followed::timed_functions(graph, bindings),
            grid: Grid::new(steering.map_or(1.0, |(_, steering)| steering.number("dt"))),
            is_dt_written: steering.is_some_and(|(_, steering)| steering.setting("dt").is_some()),
            is_rk4: steering.is_some_and(|(_, steering)| &*steering.text("integration") == "rk4"),
            ..Self::default()
        };
        plan.list_blocks(graph, bindings, errors);
        plan.list_sites(text, graph, bindings, errors);
        plan.find_what_feeds_rates(graph, bindings);
        let first_to_step = graph.blocks.iter().position(|block| block.role().is_continuous());
        let first_to_step = first_to_step.or(plan.stepping.iter().chain(&plan.timed).next().copied());
        let first_to_step = first_to_step.or(plan.rounds.first().map(|(block, _)| *block));
        plan.has_steps = first_to_step.is_some();
        plan.is_needed = plan.has_steps
            || bindings.anybody_uses(Function::needs_dynamics)
            || (0..graph.blocks.len()).any(|block| opens_with_time(graph, bindings, block));
        plan.leader = steering.map(|(index, _)| index).or(first_to_step).unwrap_or(0);
        let shortest = plan.rounds.iter().map(|(_, grid)| grid.dt).fold(plan.grid.dt, f64::min);
        plan.tolerance = if plan.has_steps { GRID_TOLERANCE * shortest } else { 0.0 };
        plan
    }

    fn list_blocks(&mut self, graph: &Graph, bindings: &Bindings, errors: &mut Vec<Diagnostic>) {
        for (index, block) in graph.blocks.iter().enumerate() {
            for component in block.list("components").iter() {
                let next = self.components.len();
                self.components.entry(component.to_string()).or_insert(next);
            }
            if block.flag("active") || block.wire_into("active").is_some() {
                self.stepping.extend(bindings.uses(index, Function::needs_steps).then_some(index));
            }
            if matches!(block.role(), Role::Population | Role::Space)
                && block.flag("active")
                && !block.text("step").trim().is_empty()
            {
                self.rounds.push((index, Grid::new(block.number("interval"))));
            }
            let may_slope = |function: &Function| matches!(function.action, Action::Pattern(_) | Action::Series);
            self.patterned.extend((block.role() == Role::Function && bindings.uses(index, may_slope)).then_some(index));
        }
        if self.components.len() > limits::COMPONENTS {
            let block = graph.blocks.iter().rfind(|block| !block.list("components").is_empty());
            errors.extend(block.map(|block| {
                let message = format!("{} is past the limit of {} components in a model", block.id, limits::COMPONENTS);
                Diagnostic::error(message).at(block.span_of("components")).help("use fewer")
            }));
        }
    }

    fn list_sites(&mut self, text: &str, graph: &Graph, bindings: &Bindings, errors: &mut Vec<Diagnostic>) {
        for (user, block) in graph.blocks.iter().enumerate() {
            for (site, target) in bindings.resolved(user) {
                let mut checked = Ok(());
                match site.function.action {
                    _ if target.constant.is_some() => {}
                    Action::EventFlow => self.event_flows[target.end().block].push(user),
                    Action::Past(Past::Sample | Past::Statistic(_)) => {
                        for end in target.ends() {
                            let next = self.tracks.len();
                            self.tracks.entry(end).or_insert(next);
                        }
                    }
                    Action::Past(Past::TimeToTarget) => checked = time_to_target::check(bindings, graph, target),
                    Action::Read(Reading::Fraction) if let Some(name) = site.text(1) => {
                        checked = self.component(name).map(drop);
                    }
                    _ => {}
                }
                errors.extend(checked.err().map(|complaint| site_error(text, block, site, &complaint)));
            }
        }
        for flows in &mut self.event_flows {
            flows.sort_by(|&a, &b| graph.blocks[a].number("priority").total_cmp(&graph.blocks[b].number("priority")));
        }
    }

    fn find_what_feeds_rates(&mut self, graph: &Graph, bindings: &Bindings) {
        let role = |block: usize| graph.blocks[block].role();
        let flows = (0..graph.blocks.len()).filter(|&block| role(block) == Role::Flow);
        let with_rates = flows.chain(self.stepping.iter().copied()).map(|block| End { block, port: 0 });
        self.feeds_rates = vec![false; graph.blocks.len()];
        for end in reach(&bindings.sources, with_rates, |block| role(block) != Role::Stock) {
            self.feeds_rates[end.block] = true;
        }
    }

    /// An error follows the function's name.
    pub(super) fn component(&self, name: &str) -> Result<usize, String> {
        let unknown = || format!("names the component {name:?}, which no Stock or Flow lists in its components");
        self.components.get(name).copied().ok_or_else(unknown)
    }
}
