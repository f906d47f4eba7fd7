//! Which picture stands for whom in a model.

use std::collections::HashMap;

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::experiment::EntityTag;
use quisim_core::graph::Diagram;

use crate::{Sort, Symbol};

pub struct Cast {
    /// Those that blocks set or suggest.
    own: HashMap<usize, &'static Symbol>,
    /// For an entity whose source suggests none.
    usual: &'static Symbol,
}

impl Default for Cast {
    fn default() -> Self {
        Self::of(&Diagram::default())
    }
}

impl Cast {
    pub fn of(diagram: &Diagram) -> Self {
        let own =
            || diagram.blocks.iter().enumerate().filter_map(|(index, block)| Some((index, Symbol::of_block(block)?)));
        let first = own().find(|(block, _)| diagram.blocks[*block].role() == Role::Source).map(|(_, symbol)| symbol);
        let has = |sort| own().any(|(_, symbol)| symbol.sort == sort);
        let handles_goods = diagram.blocks.iter().any(|block| block.is(types::CONVEYOR) || block.is(types::PACK));
        let is_industry = handles_goods || has(Sort::Machine) && !has(Sort::Person);
        Self { own: own().collect(), usual: first.unwrap_or(Symbol::the(if is_industry { "box" } else { "person" })) }
    }

    pub fn entity(&self, tag: &EntityTag) -> &'static Symbol {
        let own = if tag.symbol.is_empty() { None } else { Symbol::named(&tag.symbol) };
        own.or_else(|| self.of_block(tag.origin?)).unwrap_or(self.usual)
    }

    pub(crate) fn of_block(&self, block: usize) -> Option<&'static Symbol> {
        self.own.get(&block).copied()
    }

    pub(crate) fn usual(&self) -> &'static Symbol {
        self.usual
    }

    /// For the units of a Resource.
    pub(crate) fn unit(&self, resource: usize) -> &'static Symbol {
        self.of_block(resource).unwrap_or(Symbol::the(if self.usual.sort == Sort::Person { "clerk" } else { "worker" }))
    }
}
