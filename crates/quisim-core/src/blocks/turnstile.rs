//! A block that exists for tests alone. They show that this one file is all that a new type needs.

use std::cell::Cell;

use crate::blocks::{BlockType, Check};
use crate::declaration::{Declaration, Group, Look, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, Entrance, Entry, HoldUp, Next, Outlet, Parts, Receiver, Sender, Sim,
    Stage, Verdict, facets,
};

const LOOK: Look = Look { size: [170, 120], lines: "M8 1V15 M2 4L14 12 M2 12L14 4", dots: &[[8.0, 8.0, 2.0]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Holds one entity until the next block takes it.",
        sockets: &[Socket::INLET, Socket::OUTLET],
        ..Declaration::new("Turnstile", Group::Entity, Role::Store, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Turnstile {
    me: BlockId,
    outlet: Outlet,
    entity: Cell<Option<Entity>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Turnstile { me: parts.me, outlet: parts.outlet("outlet"), entity: Cell::new(None) })
}

impl Turnstile {
    fn hold(&self, sim: &Sim, entity: Option<Entity>) {
        self.entity.set(entity);
        sim.set_state(self.me, if entity.is_some() { Door::Closed } else { Door::Open }, entity.is_some());
    }
}

facets!(Turnstile: Entrance, Receiver, Sender);

impl Behaviour for Turnstile {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.hold(sim, None);
        }
    }
}

impl Entrance for Turnstile {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        self.entity.get().is_none()
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        self.entity.get().map_or(Entry::Open, |held| Entry::Occupied(format!("{} is taken", sim.title(self.me)), held))
    }
}

impl Receiver for Turnstile {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        self.hold(sim, Some(entity));
        Next::Offer
    }
}

impl Sender for Turnstile {
    fn offer(&self, sim: &Sim) {
        if let Some(entity) = self.entity.get()
            && let Some(way) = sim.offer(self.outlet, entity)
        {
            self.hold(sim, None);
            sim.deliver(self.me, way, entity);
        }
    }

    fn held(&self, _: &Sim, _: usize) -> (usize, Vec<(Entity, Activity)>) {
        let held: Vec<_> = self.entity.get().map(|entity| (entity, Activity::Blocked)).into_iter().collect();
        (held.len(), held)
    }

    fn hold_up(&self, _: &Sim, _: Entity) -> HoldUp {
        HoldUp::Outlets(vec![self.outlet])
    }
}
