use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::parts::{Kept, attribute_name};
use crate::blocks::{BlockType, Check};
use crate::declaration::{
    Attribute, Declaration, Group, Kind, Look, Preset, READ_ONLY_ATTRIBUTES, Role, Socket, Writes,
};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Input, Listener, Outlet, Parts, Passage, Sim, Stage, Verdict, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [110, 80], lines: "M2 14L2.8 10.2L11 2L14 5L5.8 13.2Z M9 4L12 7", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Writes an attribute on each entity that passes.",
        help: "Any name will do but number and innerEntitiesLength; color and symbol change how the entity is drawn. \
               The blocks behind it see the new value while they consider the entity, and if they refuse it, the old \
               value comes back.",
        keywords: &["assign", "attribute", "tag", "mark", "write"],
        attributes: &[
            Attribute::text("attribute", Kind::AttributeName, "", "The name of the attribute to write."),
            Attribute::new("value", Kind::Variant, Preset::None, "The value to write."),
        ],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::input("parameterAttribute", "A", "attribute").read_per_use().on_request(),
            Socket::input("parameterValue", "V", "value").read_per_use(),
        ],
        writes: &[Writes::NamedBy("attribute")],
        ..Declaration::new("Set", Group::Entity, Role::Passage, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let (block, name) = (check.block, check.block.text("attribute"));
    if READ_ONLY_ATTRIBUTES.contains(&&*name) {
        let error = Diagnostic::error(format!("{} cannot write {name}, which is read-only", block.id));
        check.report("attribute", error.help("choose another name"));
    }
}

#[derive(Clone)]
struct Set {
    me: BlockId,
    name: Input,
    value: Kept,
    outlet: Outlet,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Set {
        me: parts.me,
        name: parts.input("parameterAttribute"),
        value: Kept::new(parts, "parameterValue"),
        outlet: parts.outlet("outlet"),
    })
}

facets!(Set: Listener, Entrance, Passage);

impl Behaviour for Set {
    fn stage(&self, _: &Sim, _: Stage) {}
}

impl Listener for Set {
    fn receive(&self, sim: &Sim, input: usize, _: Value) {
        if self.value.input.is(input) && !sim.is_echo() {
            self.value.void();
        }
    }

    fn store(&self, _: &Sim, _: usize, _: Value) {}
}

impl Entrance for Set {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &[self.outlet])
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let Some(name) = attribute_name(sim, &self.name) else { return Verdict::Refuses };
        if name.is_read_only() {
            sim.reject(&self.name, sim.peek(&self.name), "a name that may be written");
            return Verdict::Refuses;
        }
        let (value, _) = self.value.read(sim, entity);
        sim.with_tentative(entity, name, value, || sim.offer_onward(self.outlet, entity)).into()
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Leads(None, vec![self.outlet])
    }
}

impl Passage for Set {
    fn pass(&self, _: &Sim, _: Entity) {}
}
