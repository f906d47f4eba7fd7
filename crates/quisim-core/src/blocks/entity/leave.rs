use crate::blocks::{BlockType, Check};
use crate::declaration::{Declaration, Group, Socket};
use crate::engine::{Behaviour, BlockId, Door, Entity, Measure, Next, Parts, Sim, Stage};
use crate::value::Value;

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes entities out of the model.",
        help: "It is always open. A packet counts as one entity, and what is packed in it goes too.",
        keywords: &["sink", "exit", "dispose", "end", "departure"],
        sockets: &[
            Socket::INLET,
            Socket::measure("measureNumPassed", "N", "count", "How many entities have left here.").counter(),
            Socket::measure("measureSojourn", "LS", "sojourn", "How long the latest entity was in the model."),
        ],
        ..Declaration::new("Leave", Group::Entity)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Leave {
    me: BlockId,
    passed: Measure,
    sojourn: Measure,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Leave {
        me: parts.me,
        passed: parts.measure("measureNumPassed"),
        sojourn: parts.measure("measureSojourn"),
    })
}

impl Behaviour for Leave {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            sim.set_state(self.me, Door::Open, false);
            sim.set_initial(self.me, self.passed, Value::ZERO);
        }
    }

    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        sim.count(self.passed);
        sim.store(self.sojourn, Value::plain(sim.dispose(self.me, entity)));
        sim.send(self.passed);
        sim.send(self.sojourn);
        Next::Nothing
    }
}
