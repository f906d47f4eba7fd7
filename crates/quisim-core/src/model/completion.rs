//! The names that code can use, for an editor to offer.

use super::Draft;
use crate::declaration::{Change, Kind, Role, Side};
use crate::graph::Block;
use crate::graph::Level;
use crate::script::can_be_bare;

impl Draft {
    /// What can follow `entity.`: the built-in attributes and those that the model writes, in alphabetical order.
    pub fn entity_attributes(&self) -> Vec<String> {
        self.bindings.writable(&self.graph).into_iter().flatten().map(|name| name.to_string()).collect()
    }
}

impl Level {
    /// The blocks that code can read by their ids, alone or with a member.
    pub fn bare_names(&self) -> impl Iterator<Item = &Block> {
        let has_members = |block: &Block| block.instance.is_some() || !members(block).is_empty();
        self.diagram.blocks.iter().filter(move |block| block.has_id && can_be_bare(&block.id) && has_members(block))
    }

    /// The blocks that an Assign can write.
    pub fn variables(&self) -> impl Iterator<Item = &Block> {
        self.bare_names().filter(|block| block.role() == Role::Variable)
    }

    /// What can follow an id and a dot, each with its help: the block's measures, then its numbers and truth values,
    /// or the blocks in an instance.
    pub fn members_of(&self, id: &str) -> Vec<(String, &'static str)> {
        let own = self.owner().and_then(|owner| self.whole.find(&format!("{}.{id}", owner.id)));
        let Some(block) = own.or_else(|| self.whole.find(id)) else { return Vec::new() };
        let inside = self.whole.blocks.iter().filter(|inner| inner.scope == Some(block) && inner.has_id);
        let inside = inside.map(|inner| (inner.own_id().to_owned(), inner.declaration.summary));
        inside.chain(members(&self.whole.blocks[block])).collect()
    }
}

fn members(block: &Block) -> Vec<(String, &'static str)> {
    let measures = block.ports(Side::Measure).iter().map(|port| (port.short_name(), port.socket.help));
    let attributes = block.declaration.attributes.iter().filter(|attribute| {
        attribute.change != Change::Repaint
            && (attribute.kind.is_number() || attribute.kind == Kind::Bool)
            && block.measure(Some(attribute.name)).is_none()
    });
    measures.chain(attributes.map(|attribute| (attribute.name.to_owned(), attribute.help))).collect()
}
