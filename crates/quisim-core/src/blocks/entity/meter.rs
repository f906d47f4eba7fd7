use std::cell::Cell;

use crate::base::value::Value;
use crate::blocks::parts::{Capacity, ResetInput, Switch};
use crate::blocks::{BlockType, Check};
use crate::declaration::{ACTIVE, Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Door, Entity, Entrance, Entry, Gate, Listener, Measure, Name, Outlet, Parts, Passage, Sim,
    Stage, Verdict, facets,
};

const LOOK: Look =
    Look { size: [110, 80], lines: "M2.7 13A6.6 6.6 0 1 1 13.3 13 M8 9.5L11 5.5", dots: &[[8.0, 9.5, 1.7]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Counts the entities that pass, and can close after so many.",
        help: "With a capacity it is a quota: behind a Provide it lets exactly that many entities into the model. A \
               reset starts the count again. Each entity gets the time of passing in its attribute meterTime.",
        keywords: &["counter", "count", "gate", "quota", "limit"],
        attributes: &[
            Attribute::number(
                "capacity",
                Kind::NonNegativeIntWithInfinity,
                f64::INFINITY,
                "How many may pass before it closes.",
            ),
            ACTIVE,
        ],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::input("parameterCapacity", "C", "capacity"),
            Socket::wire_input("parameterReset", "R", "reset", "A change to anything but 0 puts the count back to 0."),
            Socket::ACTIVE,
            Socket::measure("measureNumPassed", "N", "count", "How many have passed since the last reset.").counter(),
            Socket::measure("measureLastInterval", "LI", "interval", "The time between the latest two entities.")
                .time(),
            Socket::measure("measureLastTime", "LT", "time", "When the latest entity passed.").time(),
        ],
        ..Declaration::new("Meter", Group::Entity, Role::Passage, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Meter {
    me: BlockId,
    capacity: Capacity,
    active: Switch,
    reset: ResetInput,
    outlet: Outlet,
    passed: Measure,
    interval: Measure,
    time: Measure,
    is_sending: Cell<bool>,
    is_reset_due: Cell<bool>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Meter {
        me: parts.me,
        capacity: Capacity::new(parts.input("parameterCapacity")),
        active: Switch::new(parts),
        reset: ResetInput::new(parts),
        outlet: parts.outlet("outlet"),
        passed: parts.measure("measureNumPassed"),
        interval: parts.measure("measureLastInterval"),
        time: parts.measure("measureLastTime"),
        is_sending: Cell::new(false),
        is_reset_due: Cell::new(false),
    })
}

impl Meter {
    fn count(&self, sim: &Sim) -> usize {
        sim.value(self.passed).raw() as usize
    }

    /// Tells the engine when its own condition shuts it, which saves asking.
    fn publish(&self, sim: &Sim) {
        let is_shut = !self.active.is_on() || self.capacity.known().is_some_and(|places| self.count(sim) >= places);
        sim.set_state(self.me, if is_shut { Door::Closed } else { Door::Ask }, false);
    }

    /// A reset that its own sending causes follows that sending.
    fn reset_if_due(&self, sim: &Sim) {
        self.is_sending.set(true);
        while self.is_reset_due.take() && sim.spend(self.me, 1) {
            sim.store(self.passed, Value::ZERO);
            sim.may_have_opened(self.me);
            sim.nested(self.me, || sim.send(self.passed));
        }
        self.is_sending.set(false);
        self.publish(sim);
    }

    /// Whether it may have opened.
    fn follow(&self, sim: &Sim, input: usize, value: Value) -> bool {
        let has_changed = if self.capacity.input.is(input) { self.capacity.set(value) } else { self.active.set(value) };
        self.publish(sim);
        has_changed
    }
}

facets!(Meter: Listener, Entrance, Passage, Gate);

impl Behaviour for Meter {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.capacity.reset();
                self.active.reset();
                self.reset.reset();
                sim.set_initial(self.me, self.passed, Value::ZERO);
            }
            Stage::ReadStart => {
                self.active.read(sim);
                self.capacity.read(sim);
                self.reset.fires(sim.read(&self.reset.input));
            }
            _ => return,
        }
        self.publish(sim);
    }
}

impl Listener for Meter {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        if !self.reset.input.is(input) {
            if self.follow(sim, input, value) {
                sim.may_have_opened(self.me);
            }
        } else if self.reset.fires(value) {
            self.is_reset_due.set(true);
            if !self.is_sending.get() {
                self.reset_if_due(sim);
            }
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.reset.input.is(input) {
            self.reset.fires(value);
        } else {
            self.follow(sim, input, value);
        }
    }
}

impl Entrance for Meter {
    fn is_open(&self, sim: &Sim, inlet: usize) -> bool {
        self.still_passes(sim, inlet) && sim.is_open_behind(self.me, &[self.outlet])
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let now = Value::plain(sim.now());
        sim.with_tentative(entity, Name::METER_TIME, now, || sim.offer_onward(self.outlet, entity)).into()
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        let (id, count) = (sim.title(self.me), self.count(sim));
        match self.capacity.known() {
            _ if !self.active.is_on() => Entry::Closed(format!("{id} is not active")),
            Some(places) if count < places => Entry::Leads(None, vec![self.outlet]),
            Some(places @ 1..) => Entry::Closed(format!("{id} has let its quota through, {count} of {places}")),
            _ => Entry::Closed(self.capacity.explain_full(&id, count)),
        }
    }
}

impl Passage for Meter {
    fn pass(&self, sim: &Sim, _: Entity) {
        let interval = sim.now() - sim.value(self.time).raw();
        sim.count(self.passed);
        sim.store(self.interval, interval.into());
        sim.store(self.time, Value::plain(sim.now()));
        self.is_sending.set(true);
        sim.send(self.passed);
        if !interval.is_nan() {
            sim.send(self.interval);
        }
        sim.send(self.time);
        self.reset_if_due(sim);
    }
}

impl Gate for Meter {
    fn still_passes(&self, sim: &Sim, _: usize) -> bool {
        self.active.is_on() && self.count(sim) < self.capacity.get(sim)
    }
}
