//! What is known of a model's names before it runs: who names whom, in which order, and what is wrong with that.

mod attributes;
mod dependencies;
mod sites;
mod subscripts;
mod targets;

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use dependencies::reach;
pub(crate) use sites::{ONLY_IN_A_RUN, site_error};
pub(crate) use targets::Target;

use super::compiled::Compiled;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::declaration::Role;
use crate::graph::{Attributes, End, Graph};
use crate::script::library::{Action, Function, LookupTable, Unit};
use crate::script::{Program, Site};

/// A block's use of another by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub user: usize,
    pub used: usize,
    /// The block's own id in the model's text. `None` where that does not stand there, as for a Flow that is meant by
    /// its tag. A dotted id gives one reference for each of its parts.
    pub span: Option<Span>,
}

/// The lists are by block unless they say otherwise.
#[derive(Default)]
pub(crate) struct Bindings {
    pub references: Vec<Reference>,
    pub programs: Vec<Option<Arc<Program>>>,
    pub tables: Vec<Option<Arc<LookupTable>>>,
    /// What model time counts.
    pub(super) unit: Option<Unit>,
    ids: HashMap<String, usize>,
    tags: HashMap<Arc<str>, Vec<usize>>,
    /// What each name stands for, by block and site; `None` where the name is only known as the code runs.
    pub targets: Vec<Box<[Option<Target>]>>,
    /// The measures that each block reads, by wire or by name.
    pub sources: Vec<Vec<End>>,
    /// All blocks, each after those it depends on, as far as loops allow.
    pub order: Vec<usize>,
    pub(super) ranks: Vec<usize>,
    /// The blocks that are read by name.
    pub(super) watched: Vec<usize>,
    running_reads: usize,
}

fn kept<T: Any + Send + Sync>(prepared: &Option<Arc<dyn Any + Send + Sync>>) -> Option<Arc<T>> {
    prepared.clone()?.downcast().ok()
}

impl Bindings {
    pub fn new(
        text: &str,
        graph: &Graph,
        prepared: &[Option<Arc<dyn Any + Send + Sync>>],
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut bindings = Self {
            programs: prepared.iter().map(|it| Some(kept::<Compiled>(it)?.program.clone())).collect(),
            tables: prepared.iter().map(kept).collect(),
            unit: graph.unit(),
            ..Self::default()
        };
        for (index, block) in graph.blocks.iter().enumerate() {
            if block.can_be_named() {
                bindings.ids.insert(block.id.clone(), index);
            }
            let copies = block.copies.clone().into_iter().flatten().enumerate();
            bindings.ids.extend(copies.map(|(combination, copy)| (subscripts::copy_id(&block.id, combination), copy)));
            let places = block.namings.iter().flat_map(|naming| naming.places.clone());
            bindings.references.extend(places.map(|(used, span)| Reference { user: index, used, span }));
            if block.role() == Role::Flow {
                bindings.tags.entry(block.text("tag")).or_default().push(index);
            }
        }
        bindings.resolve_sites(text, graph, errors);
        if graph.blocks.iter().any(|block| block.copies.is_some() || block.role() == Role::State) {
            let mut seen = std::collections::HashSet::new();
            bindings.references.retain(|it| seen.insert((it.user, it.used, it.span.clone())));
        }
        bindings.check_attributes(text, graph, errors);
        bindings.order_blocks(text, graph, errors);
        bindings
    }

    pub fn sites(&self, block: usize) -> &[Site] {
        self.programs[block].as_ref().map_or(&[], |program| program.sites())
    }

    pub fn uses(&self, block: usize, is_meant: impl Fn(&Function) -> bool) -> bool {
        self.sites(block).iter().any(|site| is_meant(site.function))
    }

    /// Whether any block's code uses such a function.
    pub fn anybody_uses(&self, is_meant: impl Fn(&Function) -> bool) -> bool {
        (0..self.programs.len()).any(|block| self.uses(block, &is_meant))
    }

    pub fn is_event_flow(&self, block: usize) -> bool {
        self.uses(block, |function| matches!(function.action, Action::EventFlow))
    }
}
