use crate::blocks::parts::RESOURCES;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Look, Preset, Role, Socket};
use crate::engine::{Behaviour, BlockId, Entity, Entrance, Entry, Outlet, Parts, Passage, Sim, Stage, Verdict, facets};
use crate::graph::Attributes;

const LOOK: Look =
    Look { size: [120, 80], lines: "M1 7.5H11V14.5H1Z M9 7.5V4.5A3 3 0 0 1 15 4.5V6", dots: &[[6.0, 11.0, 1.3]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Frees the units that an entity has seized.",
        help: "They are freed as the entity moves through, so it keeps them for as long as the next block refuses it. \
               What the contents of a packet hold stays with them. Leaving the model frees everything.",
        keywords: &["free", "return", "give back", "deallocate"],
        attributes: &[Attribute::new(
            "resources",
            RESOURCES,
            Preset::Derived("all"),
            "The Resources whose units it frees. An empty list means all, as the default does.",
        )],
        sockets: &[Socket::INLET, Socket::OUTLET],
        ..Declaration::new("Release", Group::Entity, Role::Passage, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Release {
    me: BlockId,
    /// `None` for all.
    resources: Option<Box<[BlockId]>>,
    outlet: Outlet,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let named = || parts.block.named("resources").map(BlockId::new).collect();
    let resources = (!parts.block.list("resources").is_empty()).then(named);
    Box::new(Release { me: parts.me, resources, outlet: parts.outlet("outlet") })
}

facets!(Release: Entrance, Passage);

impl Behaviour for Release {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Entrance for Release {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &[self.outlet])
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        sim.offer_onward(self.outlet, entity).into()
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Leads(None, vec![self.outlet])
    }
}

impl Passage for Release {
    fn pass(&self, sim: &Sim, entity: Entity) {
        sim.release(entity, |supply| self.resources.as_ref().is_none_or(|named| named.contains(&supply)));
    }
}
