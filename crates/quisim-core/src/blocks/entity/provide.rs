use crate::blocks::parts::Spawner;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Declaration, Group, Look, Role, Socket};
use crate::engine::{Activity, Behaviour, Entity, HoldUp, Parts, Sender, Sim, Stage, Timed, facets};

const LOOK: Look = Look {
    size: [110, 80],
    lines: "M7 8H14.5 M11 4.5L14.5 8L11 11.5",
    dots: &[[3.0, 3.2, 1.8], [3.0, 8.0, 1.8], [3.0, 12.8, 1.8]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "An endless supply: it always has an entity ready.",
        help: "The blocks behind it set the pace, so they must be able to say no: a Perform, a Pack, or a Meter or \
               Queue with a capacity. Or give it a limit, for a fixed number of pallets or trucks. An entity's sojourn \
               starts when it leaves.",
        keywords: &["supply", "warehouse", "unlimited", "raw material"],
        attributes: &[Spawner::LIMIT, Spawner::COLOR, Spawner::SYMBOL],
        sockets: &[Socket::OUTLET, Spawner::PASSED],
        ..Declaration::new("Provide", Group::Entity, Role::Source, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Provide {
    spawner: Spawner,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Provide { spawner: Spawner::new(parts) })
}

facets!(Provide: Timed, Sender);

impl Behaviour for Provide {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => self.spawner.reset(sim),
            Stage::Schedule if self.spawner.left() > 0.0 => sim.schedule(self.spawner.me, 0.0, 0),
            _ => {}
        }
    }
}

impl Timed for Provide {
    fn event(&self, sim: &Sim, _: u32) {
        // Up to its limit, it now has exactly one entity whenever an event has settled.
        sim.entities.spare.set(sim.entities.spare.get() + 1);
        self.offer(sim);
    }

    fn describe_event(&self, _: &Sim, _: u32) -> String {
        "supply begins".to_owned()
    }
}

impl Sender for Provide {
    fn offer(&self, sim: &Sim) {
        if self.spawner.entity().is_none() && self.spawner.left() > 0.0 {
            self.spawner.create(sim);
        }
        let Some(entity) = self.spawner.entity() else { return };
        let has_more = self.spawner.left() > 0.0;
        sim.entities.set_created(entity, sim.now());
        self.spawner.offer(sim, has_more);
        if !has_more && self.spawner.entity().is_none() {
            sim.entities.spare.set(sim.entities.spare.get() - 1);
        }
    }

    fn held(&self, _: &Sim, _: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.spawner.held(Activity::Standing)
    }

    fn hold_up(&self, _: &Sim, _: Entity) -> HoldUp {
        self.spawner.hold_up()
    }
}
