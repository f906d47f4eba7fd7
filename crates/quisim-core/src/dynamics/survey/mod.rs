//! What is known of a model's dynamics before it runs: who names whom, in which order, and what is wrong with that.

mod dependencies;
mod followed;
mod names;
mod pipes;
mod sites;

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

pub(super) use names::Target;
pub(super) use sites::ONLY_IN_A_RUN;

use super::compiled::Compiled;
use super::grid::{GRID_TOLERANCE, Grid};
use crate::diagnostic::{Diagnostic, Span};
use crate::graph::{Attributes, Block, End, Graph};
use crate::library::{Action, Function, Table, Unit};
use crate::limits;
use crate::script::{Program, Site};

type Prepared = [Option<Arc<dyn Any + Send + Sync>>];

/// A block's use of another by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub user: usize,
    pub used: usize,
    /// The id in the model's text. `None` for a Flow that is meant by its tag.
    pub span: Option<Span>,
}

/// The lists are by block unless they say otherwise.
#[derive(Default)]
pub(crate) struct Survey {
    pub references: Vec<Reference>,
    pub(super) programs: Vec<Option<Arc<Program>>>,
    pub tables: Vec<Option<Arc<Table>>>,
    ids: HashMap<String, usize>,
    tags: HashMap<Arc<str>, Vec<usize>>,
    /// By block and site; `None` where the name is only known as the code runs.
    pub(super) targets: Vec<Box<[Option<Target>]>>,
    /// The measures that each reads, by wire or by name.
    sources: Vec<Vec<End>>,
    /// All blocks, each after those it depends on, as far as loops allow.
    pub(super) order: Vec<usize>,
    pub(super) ranks: Vec<usize>,
    /// Whether a Flow or a memory depends on it.
    pub(super) feeds_rates: Vec<bool>,
    /// The blocks that are read by name.
    pub(super) watched: Vec<usize>,
    /// The measures whose history is read, with their numbers.
    pub(super) tracks: HashMap<End, usize>,
    /// The names of all components.
    pub(super) components: HashMap<String, usize>,
    /// The blocks whose code has functions that need steps.
    pub(super) stepping: Vec<usize>,
    /// The followed Functions that change with the time, and so are woken by each step.
    pub(super) timed: Vec<usize>,
    /// The Functions with patterns that may slope.
    pub(super) patterned: Vec<usize>,
    /// Flows, by the block whose entities set them off, in the order they move.
    pub(super) event_flows: Vec<Vec<usize>>,
    /// The block that steps are put down to.
    pub(super) leader: usize,
    pub(super) has_steps: bool,
    pub(super) grid: Grid,
    pub(super) is_dt_written: bool,
    pub(super) unit: Option<Unit>,
    /// 0 without steps, so that every edge keeps its time.
    pub(super) tolerance: f64,
    pub(super) is_rk4: bool,
}

fn is_continuous(block: &Block) -> bool {
    matches!(block.declaration.name, "Stock" | "Flow")
}

fn kept<T: Any + Send + Sync>(prepared: &Option<Arc<dyn Any + Send + Sync>>) -> Option<Arc<T>> {
    prepared.clone()?.downcast().ok()
}

impl Survey {
    pub fn is_needed(graph: &Graph, prepared: &Prepared) -> bool {
        let needs_model = |site: &Site| {
            !matches!(
                site.function.action,
                Action::Pure(_) | Action::Fold(_) | Action::If | Action::Time | Action::Draw(_)
            )
        };
        let uses = |block: usize, is_meant: &dyn Fn(&Site) -> bool| {
            kept::<Compiled>(&prepared[block]).is_some_and(|code| code.program.sites().iter().any(is_meant))
        };
        graph.blocks.iter().any(|block| is_continuous(block) || block.is("Table"))
            || (0..graph.blocks.len()).any(|block| uses(block, &needs_model))
            || followed::functions(graph, |_| Vec::new()).into_iter().any(|block| uses(block, &followed::reads_time))
    }

    pub fn new(text: &str, graph: &Graph, prepared: &Prepared) -> (Self, Vec<Diagnostic>) {
        let steering = graph.steering().map(|(index, _)| index);
        let mut survey = Self {
            programs: prepared.iter().map(|it| Some(kept::<Compiled>(it)?.program.clone())).collect(),
            tables: prepared.iter().map(kept).collect(),
            event_flows: vec![Vec::new(); graph.blocks.len()],
            grid: Grid::new(steering.map_or(1.0, |steering| graph.blocks[steering].number("dt"))),
            is_dt_written: steering.is_some_and(|steering| graph.blocks[steering].setting("dt").is_some()),
            unit: graph.unit(),
            is_rk4: steering.is_some_and(|steering| &*graph.blocks[steering].text("integration") == "rk4"),
            ..Self::default()
        };
        survey.index(graph);
        let mut errors = pipes::check(graph);
        if survey.components.len() > limits::COMPONENTS {
            let block = graph.blocks.iter().rfind(|block| !block.list("components").is_empty());
            errors.extend(block.map(|block| {
                let message = format!("{} is past the limit of {} components in a model", block.id, limits::COMPONENTS);
                Diagnostic::error(message).at(block.span_of("components")).help("use fewer")
            }));
        }
        survey.resolve_sites(text, graph, &mut errors);
        survey.order_blocks(text, graph, &mut errors);
        survey.timed = survey.timed_functions(graph);
        let first_to_step = graph.blocks.iter().position(is_continuous);
        let first_to_step = first_to_step.or(survey.stepping.iter().chain(&survey.timed).next().copied());
        survey.has_steps = first_to_step.is_some();
        survey.leader = steering.or(first_to_step).unwrap_or(0);
        survey.tolerance = if survey.has_steps { GRID_TOLERANCE * survey.grid.dt } else { 0.0 };
        errors.truncate(limits::DIAGNOSTICS);
        (survey, errors)
    }

    fn index(&mut self, graph: &Graph) {
        for (index, block) in graph.blocks.iter().enumerate() {
            if block.has_id {
                self.ids.insert(block.id.clone(), index);
            }
            if block.is("Flow") {
                self.tags.entry(block.text("tag")).or_default().push(index);
            }
            for component in block.list("components").iter() {
                let next = self.components.len();
                self.components.entry(component.to_string()).or_insert(next);
            }
            if block.flag("active") || block.wire_into("active").is_some() {
                self.stepping.extend(self.uses(index, Function::needs_steps).then_some(index));
            }
            let may_slope = |function: &Function| matches!(function.action, Action::Pattern(_) | Action::Series);
            self.patterned.extend((block.is("Function") && self.uses(index, may_slope)).then_some(index));
        }
    }

    pub(super) fn sites(&self, block: usize) -> &[Site] {
        self.programs[block].as_ref().map_or(&[], |program| program.sites())
    }

    pub(super) fn uses(&self, block: usize, is_meant: impl Fn(&Function) -> bool) -> bool {
        self.sites(block).iter().any(|site| is_meant(site.function))
    }

    pub(super) fn is_event_flow(&self, block: usize) -> bool {
        self.uses(block, |function| matches!(function.action, Action::EventFlow))
    }
}
