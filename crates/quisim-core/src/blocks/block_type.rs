use std::any::Any;
use std::sync::Arc;

use super::programs::Programs;
use crate::base::diagnostic::Diagnostic;
use crate::declaration::Declaration;
use crate::engine::{Behaviour, Parts};
use crate::graph::{Block, Structure};
use crate::io::folder::Folder;
use crate::script::library::Calendar;

/// What a check has worked out for every run of its block, such as compiled code.
pub(crate) type Prepared = Arc<dyn Any + Send + Sync>;

pub(crate) struct BlockType {
    pub declaration: Declaration,
    /// Finds what the attributes' types cannot, at load. It also sees blocks of a model with errors.
    pub check: fn(&mut Check),
    pub build: fn(&mut Parts) -> Box<dyn Behaviour>,
}

pub(crate) struct Check<'a> {
    pub text: &'a Arc<str>,
    pub folder: &'a Folder,
    pub calendar: Option<Calendar>,
    pub block: &'a Block,
    /// What the block's indices of others refer to.
    pub graph: &'a Structure,
    pub programs: &'a mut Programs,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub prepared: Option<Prepared>,
}

impl Check<'_> {
    /// For a block type whose attributes' types say it all.
    pub fn nothing(_: &mut Check) {}

    /// Unless it has a place of its own, the diagnostic points at the attribute.
    pub fn report(&mut self, attribute: &str, mut diagnostic: Diagnostic) {
        diagnostic.span.get_or_insert_with(|| self.block.span_of(attribute));
        self.diagnostics.push(diagnostic);
    }

    /// Whether the block is a formula of a Transition.
    pub fn is_of_transition(&self) -> bool {
        self.block
            .origin
            .is_some_and(|origin| self.graph.blocks[origin.block].role() == crate::declaration::Role::Transition)
    }

    /// For [`Parts::prepared`].
    pub fn keep(&mut self, prepared: impl Any + Send + Sync) {
        self.prepared = Some(Arc::new(prepared));
    }
}
