use std::cell::Cell;

use crate::base::value::Value;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{Behaviour, BlockId, Computer, Input, Listener, Measure, Parts, Sim, Stage, facets};

const LOOK: Look = Look { size: [110, 60], lines: "M6.5 2L4.8 14 M11.2 2L9.5 14 M2.5 5.8H14 M2 10.2H13.5", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "A constant, or a display for a wired value.",
        help: "Use it to set several inputs from one place. With a wire at V it shows that value and hands it on.",
        keywords: &["constant", "parameter", "display", "variable"],
        attributes: &[Attribute::number("value", Kind::Real, 0.0, "The number that it supplies.").or_nan()],
        sockets: &[
            Socket::input("parameterValue", "V", "value"),
            Socket::measure("measureValue", "N", "value", "The number."),
        ],
        ..Declaration::new("Number", Group::Value, Role::Relay, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Number {
    me: BlockId,
    input: Input,
    measure: Measure,
    is_busy: Cell<bool>,
    is_previewing: Cell<bool>,
    /// What came back while it was sending.
    pending: Cell<Option<Value>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Number {
        me: parts.me,
        input: parts.input("parameterValue"),
        measure: parts.measure("measureValue"),
        is_busy: Cell::new(false),
        is_previewing: Cell::new(false),
        pending: Cell::new(None),
    })
}

impl Number {
    fn while_busy(&self, sim: &Sim, work: impl FnOnce()) {
        self.is_busy.set(true);
        sim.nested(self.me, || {
            work();
            while let Some(value) = self.pending.take().filter(|_| sim.spend(self.me, 1)) {
                sim.emit(self.measure, value);
            }
        });
        self.is_busy.set(false);
    }
}

facets!(Number: Listener, Computer);

impl Behaviour for Number {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset && !self.input.is_wired() {
            sim.set_initial(self.me, self.measure, self.input.initial());
        }
    }
}

impl Listener for Number {
    fn receive(&self, sim: &Sim, _: usize, value: Value) {
        if self.is_busy.get() {
            self.pending.set(Some(value).filter(|&value| !sim.value(self.measure).same(value)));
        } else if sim.spend(self.me, 1) {
            self.while_busy(sim, || sim.emit(self.measure, value));
        }
    }

    fn store(&self, sim: &Sim, _: usize, value: Value) {
        sim.store(self.measure, value);
    }
}

impl Computer for Number {
    fn answer(&self, sim: &Sim, _: usize, wire: u32) -> Option<Value> {
        if self.input.is_wired() && !self.is_busy.get() {
            self.while_busy(sim, || {
                let before = sim.value(self.measure);
                let (value, is_drawn) = sim.read_noting_draws(&self.input);
                self.pending.set(None);
                sim.store(self.measure, value);
                if is_drawn || !before.same(value) {
                    sim.send_aside(self.measure, wire, is_drawn);
                }
            });
        }
        None
    }

    fn preview(&self, sim: &Sim, _: usize) -> Option<Value> {
        if self.is_previewing.replace(true) {
            return None;
        }
        let value = sim.nested(self.me, || sim.preview(&self.input)).flatten();
        self.is_previewing.set(false);
        value
    }
}
