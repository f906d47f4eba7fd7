use std::cell::Cell;

use crate::base::value::{Survivors, Value};
use crate::blocks::parts::selection;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Gate, Input, Keeper, Listener, Outlet, Parts, Passage, Resumer, Sim,
    Stage, Verdict, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [110, 80], lines: "M1 3H3.5L8 8H14.5 M1 13H3.5L8 8 M11.5 5L14.5 8L11.5 11", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Takes entities only from the inlet that S names.",
        help: "S is rounded down, and is read again after each entity. While it names no inlet, as its default of -1 \
               does, all are closed. To merge streams without choosing, simply pipe them to the same inlet.",
        keywords: &["merge", "join", "choose", "alternate"],
        attributes: &[
            Attribute::number("numInlets", Kind::PositiveInt, 2.0, "How many inlets it has."),
            Attribute::number("selectedInlet", Kind::Int, -1.0, "The inlet that is open, counted from 0."),
        ],
        sockets: &[
            Socket::inlet("inlets", "I", "Open while S is its number.").counted_by("numInlets"),
            Socket::OUTLET,
            Socket::input("parameterSelectedInlet", "S", "selectedInlet"),
        ],
        ..Declaration::new("Select", Group::Entity, Role::Passage, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Select {
    me: BlockId,
    input: Input,
    selector: Cell<Value>,
    inlets: usize,
    outlet: Outlet,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Select {
        me: parts.me,
        input: parts.input("parameterSelectedInlet"),
        selector: Cell::new(Value::UNDEFINED),
        inlets: parts.block.count("numInlets"),
        outlet: parts.outlet("outlet"),
    })
}

impl Select {
    fn selected(&self) -> Option<usize> {
        selection(self.selector.get(), self.inlets)
    }
}

facets!(Select: Listener, Resumer, Entrance, Passage, Gate, Keeper);

impl Behaviour for Select {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => self.selector.set(self.input.initial()),
            Stage::ReadStart => self.selector.set(sim.read(&self.input)),
            _ => {}
        }
    }
}

impl Listener for Select {
    fn receive(&self, sim: &Sim, _: usize, value: Value) {
        let before = self.selected();
        self.selector.set(value);
        if self.selected() != before {
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, _: &Sim, _: usize, value: Value) {
        self.selector.set(value);
    }
}

impl Resumer for Select {
    fn resume(&self, sim: &Sim) {
        self.receive(sim, 0, sim.read(&self.input));
    }
}

impl Entrance for Select {
    fn is_open(&self, sim: &Sim, inlet: usize) -> bool {
        self.still_passes(sim, inlet) && sim.is_open_behind(self.me, &[self.outlet])
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        sim.offer_onward(self.outlet, entity).into()
    }

    fn entry(&self, sim: &Sim, inlet: usize, _: Entity) -> Entry {
        let id = sim.title(self.me);
        match self.selected() {
            Some(selected) if selected == inlet => Entry::Leads(None, vec![self.outlet]),
            Some(selected) => Entry::Closed(format!("{id} selects inlet {selected}, not inlet {inlet}")),
            None => {
                Entry::Closed(format!("{id} selects no inlet: S is {}", sim.pool.datum(self.selector.get()).rounded()))
            }
        }
    }
}

impl Passage for Select {
    fn pass(&self, sim: &Sim, _: Entity) {
        if self.input.is_wired() {
            sim.resume_after_move(self.me);
        }
    }
}

impl Gate for Select {
    fn still_passes(&self, _: &Sim, inlet: usize) -> bool {
        self.selected() == Some(inlet)
    }
}

impl Keeper for Select {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep(self.selector.get());
    }
}
