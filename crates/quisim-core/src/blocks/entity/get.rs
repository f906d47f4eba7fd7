use std::cell::Cell;

use crate::blocks::parts::attribute_name;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Input, Measure, Outlet, Parts, Passage, Sim, Stage, Verdict, facets,
};

const LOOK: Look =
    Look { size: [110, 80], lines: "M1 8C4.5 2 11.5 2 15 8C11.5 14 4.5 14 1 8Z", dots: &[[8.0, 8.0, 2.0]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Puts an attribute of each passing entity on a wire.",
        help: "The value goes out while the entity is being offered, in time to steer a Decide or to set the duration \
               of a Perform behind it. Every entity has number, color, symbol and innerEntitiesLength; blocks add \
               lastWait, lastDuration, meterTime and remainingDuration.",
        keywords: &["read", "attribute", "inspect"],
        attributes: &[Attribute::text("attribute", Kind::AttributeName, "", "The name of the attribute to read.")],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::input("parameterAttribute", "A", "attribute").read_per_use().on_request(),
            Socket::measure("measureValue", "V", "value", "The attribute of the entity last offered."),
        ],
        ..Declaration::new("Get", Group::Entity, Role::Passage, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Get {
    me: BlockId,
    name: Input,
    value: Measure,
    outlet: Outlet,
    /// Counts the values sent. An entity that keeps the current count has been reported, and nobody since.
    sends: Cell<u64>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Get {
        me: parts.me,
        name: parts.input("parameterAttribute"),
        value: parts.measure("measureValue"),
        outlet: parts.outlet("outlet"),
        sends: Cell::new(0),
    })
}

facets!(Get: Entrance, Passage);

impl Behaviour for Get {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Entrance for Get {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &[self.outlet])
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let Some(name) = attribute_name(sim, &self.name) else { return Verdict::Refuses };
        let value = sim.entities.get(entity, name);
        let reported = sim.entities.kept(entity, self.me);
        if reported.is_some_and(|(send, reported)| send == self.sends.get() && reported.same(value)) {
            return sim.offer_onward(self.outlet, entity).into();
        }
        self.sends.set(self.sends.get() + 1);
        sim.entities.keep(entity, self.me, self.sends.get(), value);
        sim.emit(self.value, value);
        sim.offer(self.outlet, entity).into()
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Leads(None, vec![self.outlet])
    }
}

impl Passage for Get {
    fn pass(&self, _: &Sim, _: Entity) {}
}
