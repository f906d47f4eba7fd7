use crate::blocks::parts::{Code, Dice, await_change_in};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Gate, Outlet, Parts, Passage, Reactive, Sim, Stage, Stateful, Verdict,
    facets,
};
use crate::graph::Attributes;
use crate::names::Compiled;
use crate::script::Program;

const LOOK: Look =
    Look { size: [130, 80], lines: "M1.5 5L6.5 11 M6.5 5L1.5 11 M9.5 6.3H14.5 M9.5 9.7H14.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Sets attributes of each entity that passes, and Variables.",
        help: "Its code is statements such as entity.type = DISC(1, 0.3, 2, 0.7); stock -= 2. The blocks behind it see \
               the new values while they consider the entity. If they refuse it, the old values come back, and at the \
               next offer the code runs again with the same draws.",
        keywords: &["set", "attribute", "tag", "classify", "variable", "statement"],
        attributes: &[Attribute::text(
            "code",
            Kind::Code,
            "",
            "Runs for each entity. It may assign the entity's attributes, Variables, and what it declares with let.",
        )
        .added_as("\"entity.type = 1\"")],
        sockets: &[Socket::INLET, Socket::OUTLET],
        ..Declaration::new("Assign", Group::Entity, Role::Passage, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    Code::check(check, |block, ids| Program::assign(&block.text("code"), ids));
}

#[derive(Clone)]
struct Assign {
    me: BlockId,
    code: Code,
    names_variables: bool,
    outlet: Outlet,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Assign {
        me: parts.me,
        code: Code::with_dice(parts, Dice::for_attribute(parts, "code", true)),
        names_variables: parts.prepared::<Compiled>().program.sites().iter().any(|site| site.is_assignable),
        outlet: parts.outlet("outlet"),
    })
}

facets!(Assign: Entrance, Passage, Gate, Reactive, Stateful);

impl Behaviour for Assign {
    fn stage(&self, _: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.code.reset();
        }
    }
}

impl Entrance for Assign {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &[self.outlet])
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        self.code.changes.begin_offer();
        let has_run = sim.handling(entity, || self.code.evaluate(sim, &[]));
        sim.say(self.me, || format!("assigns {}", self.code.changes.describe(sim, entity)));
        let way = has_run.then(|| sim.offer_onward(self.outlet, entity)).flatten();
        self.code.changes.end_offer(sim, entity, way.is_some());
        if way.is_none() {
            await_change_in(sim, self.me);
        }
        way.into()
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Leads(None, vec![self.outlet])
    }
}

impl Passage for Assign {
    fn pass(&self, sim: &Sim, _: Entity) {
        self.code.changes.commit(sim);
    }
}

impl Gate for Assign {
    /// Another entity may have changed the Variables since, so the code has to run again.
    fn still_passes(&self, _: &Sim, _: usize) -> bool {
        !self.names_variables
    }
}

impl Reactive for Assign {
    fn wake_up(&self, sim: &Sim) {
        sim.may_have_opened(self.me);
    }
}

impl Stateful for Assign {
    fn carries_state(&self) -> bool {
        self.code.carries_state()
    }

    fn is_cloneable(&self) -> bool {
        self.code.is_cloneable()
    }
}
