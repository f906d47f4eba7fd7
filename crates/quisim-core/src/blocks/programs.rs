//! Blocks with the same code share one program.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use crate::declaration::{Kind, Role, Side};
use crate::graph::{Attributes, Block, Port};
use crate::script::{Ids, Named, Program, ScriptError};

pub(crate) struct Programs {
    ids: Ids,
    /// A formula also differs by whether it has `self`.
    known: HashMap<(Likeness, bool), Arc<Program>>,
}

/// A block's type, its code and its numbers of inputs and measures.
type Likeness = (&'static str, Vec<Arc<str>>, [usize; 2]);

impl Programs {
    pub fn new(blocks: &[Block]) -> Self {
        let named = |block: &Block| {
            (
                block.id.clone(),
                Named {
                    declaration: block.declaration,
                    is_fresh: is_fresh(block),
                    has_dimensions: block.has_dimensions(),
                },
            )
        };
        Self { ids: blocks.iter().filter(|block| block.can_be_named()).map(named).collect(), known: HashMap::new() }
    }

    pub fn get_or_compile(
        &mut self,
        (block, has_self): (&Block, bool),
        compile: impl FnOnce(&Block, &Ids) -> Result<Program, ScriptError>,
    ) -> Result<Arc<Program>, ScriptError> {
        match self.known.entry((likeness(block), has_self)) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(place) => Ok(place.insert(Arc::new(compile(block, &self.ids)?)).clone()),
        }
    }
}

/// Whether a block only has news when it is asked: a random block, or a Function that no wire triggers.
fn is_fresh(block: &Block) -> bool {
    let triggers =
        |port: &Port| port.index.is_some_and(|it| it < block.count("numParameters")) && !port.links.is_empty();
    block.role() == Role::Random || (block.role() == Role::Function && !block.ports(Side::Input).iter().any(triggers))
}

fn likeness(block: &Block) -> Likeness {
    let codes = block.declaration.attributes.iter().filter(|it| matches!(it.kind, Kind::Code | Kind::Expression));
    let counts = [Side::Input, Side::Measure].map(|side| block.ports(side).len());
    (block.declaration.name, codes.map(|attribute| block.text(attribute.name)).collect(), counts)
}
