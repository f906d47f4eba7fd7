//! The top of a model, or the inside of one instance: what a canvas shows, and what a gesture edits.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Block, Diagram, End, Instance, Link, Naming, Port, Setting, Structure};
use crate::base::value::Datum;

#[derive(Clone, Debug, Default)]
pub struct Level {
    /// One block or link for each item, with ids, values and sockets as they are written. Inside an instance it begins
    /// with the blocks of the top level, which can be named there but are not drawn.
    pub diagram: Arc<Diagram>,
    pub whole: Arc<Diagram>,
    /// The instance's index in the whole diagram.
    pub scope: Option<usize>,
    /// For each of its blocks, the index in the whole diagram.
    pub blocks: Vec<usize>,
    /// The same for its links, which so stand in rising order.
    pub links: Vec<usize>,
    /// For each block of the whole diagram, the index here.
    places: Vec<Option<usize>>,
}

impl Level {
    pub fn of(whole: &Arc<Diagram>, scope: Option<usize>) -> Self {
        let within = |scope| (0..whole.blocks.len()).filter(move |&block| whole.blocks[block].scope == scope);
        let hiding: HashSet<&str> = within(scope).map(|block| whole.blocks[block].own_id()).collect();
        let outer = within(None).filter(|&block| !hiding.contains(&*whole.blocks[block].id));
        let blocks: Vec<usize> = outer.chain(within(scope)).collect();
        let mut places = vec![None; whole.blocks.len()];
        blocks.iter().enumerate().for_each(|(place, &block)| places[block] = Some(place));
        let links = (0..whole.links.len()).filter(|&link| whole.links[link].scope == scope).collect();
        let mut level = Self { diagram: whole.clone(), whole: whole.clone(), scope, blocks, links, places };
        if whole.blocks.iter().any(|block| block.instance.is_some()) {
            level.diagram = Arc::new(Diagram(level.as_written()));
        }
        level
    }

    /// The index here of a block of the whole diagram.
    pub fn place(&self, block: usize) -> Option<usize> {
        *self.places.get(block)?
    }

    /// What is drawn for a block of the whole diagram: itself, or the instance that it is in.
    pub fn stand_in(&self, block: usize) -> Option<usize> {
        let mut outwards = std::iter::successors(Some(block), |&block| self.whole.blocks[block].scope);
        self.place(outwards.find(|&block| self.whole.blocks[block].scope == self.scope)?)
    }

    /// The index here of a link of the whole diagram.
    pub fn link_place(&self, link: usize) -> Option<usize> {
        self.links.binary_search(&link).ok()
    }

    /// The instance that this is the inside of.
    pub fn owner(&self) -> Option<&Block> {
        Some(&self.whole.blocks[self.scope?])
    }

    /// The owner's Parameters and Ports.
    pub fn instance(&self) -> Option<&Instance> {
        self.owner()?.instance.as_deref()
    }

    /// The index in the syntax tree of the Submodel that its items stand in.
    pub fn definition(&self) -> Option<usize> {
        Some(self.instance()?.definition)
    }

    fn as_written(&self) -> Structure {
        let mut blocks: Vec<Block> = self.blocks.iter().map(|&block| self.block(&self.whole.blocks[block])).collect();
        let here = |end: End| End {
            block: self.place(end.block).expect("a link names blocks of its own level or the top"),
            ..end
        };
        let mut links = Vec::new();
        for link in self.links.iter().map(|&link| &self.whole.links[link]) {
            let [from, to] = link.named.map(here);
            for (end, side) in [(from, link.kind.source_side()), (to, link.kind.target_side())] {
                blocks[end.block].ports[side as usize][end.port].links.push(links.len());
            }
            links.push(Link { from, to, named: [from, to], scope: None, ..link.clone() });
        }
        blocks.iter_mut().flat_map(|block| block.ports.iter_mut().flatten()).for_each(|port| port.links.reverse());
        for opening in self.instance().into_iter().flat_map(|it| &it.ports) {
            let End { block, port } = here(opening.end.named);
            blocks[block].ports[opening.side as usize][port]
                .exposed_as
                .get_or_insert_with(|| opening.name.as_str().into());
        }
        Structure { blocks, links }
    }

    /// Without its links.
    fn block(&self, original: &Block) -> Block {
        let naming = |naming: &Naming| Some(Naming { block: self.place(naming.block)?, ..naming.clone() });
        let mut block = Block {
            id: original.own_id().to_owned(),
            scope: None,
            is_outside: original.scope != self.scope,
            settings: original.settings.iter().map(as_written).collect(),
            namings: original.namings.iter().filter_map(naming).collect(),
            named_by: original.named_by.iter().filter_map(|&user| self.place(user)).collect(),
            ..original.clone()
        };
        block.ports.iter_mut().flatten().for_each(|port| port.links.clear());
        for opening in original.instance.iter().flat_map(|instance| &instance.ports) {
            let End { block: inner, port } = opening.end.real;
            let socket = self.whole.blocks[inner].ports(opening.side)[port].socket;
            let port = Port { alias: Some(opening.name.as_str().into()), ..Port::new(socket, None, 0) };
            block.ports[opening.side as usize].push(port);
        }
        block
    }
}

/// A value that is a Parameter's stays, so that the block is drawn as it is in this instance.
fn as_written(setting: &Setting) -> Setting {
    let names_blocks = setting.attribute.kind.names_blocks();
    match &setting.expansion {
        Some(expansion) if !expansion.is_bound || names_blocks && matches!(expansion.written, Datum::List(_)) => {
            let value = setting.attribute.accept(&expansion.written).unwrap_or_else(|_| expansion.written.clone());
            Setting { value, expansion: None, ..setting.clone() }
        }
        _ => setting.clone(),
    }
}
