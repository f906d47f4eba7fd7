//! Blocks with the same code share one program.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use crate::declaration::{Kind, Side};
use crate::graph::{Attributes, Block};
use crate::script::{Program, ScriptError};

#[derive(Default)]
pub(crate) struct Programs(HashMap<Likeness, Arc<Program>>);

/// A block's type, its code and its numbers of inputs and measures.
type Likeness = (&'static str, Vec<Arc<str>>, [usize; 2]);

impl Programs {
    pub fn get_or_compile(
        &mut self,
        block: &Block,
        compile: impl FnOnce(&Block) -> Result<Program, ScriptError>,
    ) -> Result<Arc<Program>, ScriptError> {
        match self.0.entry(likeness(block)) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(place) => Ok(place.insert(Arc::new(compile(block)?)).clone()),
        }
    }
}

fn likeness(block: &Block) -> Likeness {
    let codes = block.declaration.attributes.iter().filter(|it| matches!(it.kind, Kind::Code | Kind::Expression));
    let counts = [Side::Input, Side::Measure].map(|side| block.ports(side).len());
    (block.declaration.name, codes.map(|attribute| block.text(attribute.name)).collect(), counts)
}
