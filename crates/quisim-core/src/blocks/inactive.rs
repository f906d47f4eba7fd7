//! Stands in for a block with `active: false` that has no input to switch it on again.

use crate::declaration::Group;
use crate::engine::{Behaviour, BlockId, Door, Entity, Entrance, Entry, Parts, Sim, Stage, Verdict, facets};

#[derive(Clone)]
struct Inactive {
    me: BlockId,
    /// An entity block's levels and counters still start at 0.
    counters: Option<Box<dyn Behaviour>>,
}

pub(super) fn wrap(parts: &Parts, behaviour: Box<dyn Behaviour>) -> Box<dyn Behaviour> {
    Box::new(Inactive {
        me: parts.me,
        counters: matches!(parts.block.declaration.group, Group::Entity | Group::Agent).then_some(behaviour),
    })
}

facets!(Inactive: Entrance);

impl Behaviour for Inactive {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if let (Stage::Reset, Some(counters)) = (stage, &self.counters) {
            counters.stage(sim, stage);
            sim.set_state(self.me, Door::Closed, false);
            sim.set_relays(self.me, false);
        }
    }
}

impl Entrance for Inactive {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        false
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Closed(format!("{} is not active", sim.title(self.me)))
    }
}
