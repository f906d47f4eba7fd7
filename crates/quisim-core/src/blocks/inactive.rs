//! Stands in for a block with `active: false` that has no input to switch it on again.

use crate::declaration::Group;
use crate::engine::{Behaviour, BlockId, Door, Entity, Entry, Parts, Sim, Stage};

#[derive(Clone)]
struct Inactive {
    me: BlockId,
    /// An entity block's levels and counters still start at 0.
    counters: Option<Box<dyn Behaviour>>,
}

pub(super) fn wrap(parts: &Parts, behaviour: Box<dyn Behaviour>) -> Box<dyn Behaviour> {
    Box::new(Inactive { me: parts.me, counters: (parts.block.declaration.group == Group::Entity).then_some(behaviour) })
}

impl Behaviour for Inactive {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if let (Stage::Reset, Some(counters)) = (stage, &self.counters) {
            counters.stage(sim, stage);
            sim.set_state(self.me, Door::Closed, false);
            sim.set_relays(self.me, false);
        }
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Closed(format!("{} is not active", sim.id(self.me)))
    }
}
