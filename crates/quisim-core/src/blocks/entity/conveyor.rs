use std::cell::{Cell, RefCell};

use super::belt::Belt;
use crate::base::value::Value;
use crate::blocks::parts::{Gauge, Switch};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Entity, Entrance, Entry, Gauged, HoldUp, Listener, Measure, Next, Outlet, Parts,
    Receiver, Sender, Sim, Stage, Timed, Verdict, facets,
};
use crate::graph::Attributes;
use crate::results::overview::{Figure, LineGauge};

const LOOK: Look = Look {
    size: [220, 80],
    lines: "M3.5 9H12.5A2.5 2.5 0 0 1 12.5 14H3.5A2.5 2.5 0 0 1 3.5 9Z",
    dots: &[[4.5, 5.4, 1.9], [11.5, 5.4, 1.9]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Carries entities over a distance, one behind the other.",
        help: "An entity gets on when the one before has moved by spacing, and is offered at the end. There is room \
               for length / spacing, rounded up. When the foremost cannot go on, the others close up behind it; \
               without accumulating, the whole belt stands and takes nothing, as it does while it is not active.",
        keywords: &["belt", "convey", "transport", "roller", "track", "lane", "travel"],
        attributes: &[
            Attribute::number("length", Kind::PositiveFiniteReal, 10.0, "From the start to the end, in any unit."),
            Attribute::number("speed", Kind::PositiveFiniteReal, 1.0, "How far it moves in a unit of time."),
            Attribute::number(
                "spacing",
                Kind::NonNegativeFiniteReal,
                1.0,
                "The least distance from one entity to the next.",
            ),
            Attribute::flag(
                "accumulating",
                true,
                "Entities close up behind one that cannot go on. Otherwise the whole belt stands.",
            ),
        ],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::ACTIVE,
            Socket::measure("measureLoad", "L", "load", "How many entities it carries.").level(),
        ],
        figures: &[Figure::Load],
        ..Declaration::new("Conveyor", Group::Entity, Role::Store, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Conveyor {
    me: BlockId,
    belt: RefCell<Belt>,
    is_accumulating: bool,
    switch: Switch,
    outlet: Outlet,
    load: Measure,
    gauge: Gauge<LineGauge>,
    /// The foremost entity, once it has got to the end.
    at_end: Cell<Option<Entity>>,
    /// The time on the belt's clock for which the alarm is set.
    alarm: Cell<f64>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let block = parts.block;
    Box::new(Conveyor {
        me: parts.me,
        belt: RefCell::new(Belt::new(block.number("length"), block.number("speed"), block.number("spacing"))),
        is_accumulating: block.flag("accumulating"),
        switch: Switch::new(parts),
        outlet: parts.outlet("outlet"),
        load: parts.measure("measureLoad"),
        gauge: Gauge::new(parts.options.overview, LineGauge::new),
        at_end: Cell::new(None),
        alarm: Cell::new(f64::INFINITY),
    })
}

impl Conveyor {
    /// After any change: stops or starts the belt, and sets the alarm for what happens next.
    fn update(&self, sim: &Sim) {
        let (now, is_blocked) = (sim.now(), self.at_end.get().is_some());
        self.belt.borrow_mut().set_standing(now, !self.switch.is_on() || is_blocked && !self.is_accumulating);
        sim.set_waiting(self.me, is_blocked);
        let belt = self.belt.borrow();
        let arrival = Some(belt.next_arrival()).filter(|_| !is_blocked);
        let opening = Some(belt.next_opening()).filter(|&time| belt.delay_until(now, time) > 0.0);
        let next = arrival.into_iter().chain(opening).filter(|_| !belt.stands()).fold(f64::INFINITY, f64::min);
        if self.alarm.replace(next) != next {
            sim.set_alarm(self.me, belt.delay_until(now, next));
        }
    }

    fn update_load(&self, sim: &Sim) {
        self.update(sim);
        let load = self.belt.borrow().riders.len();
        self.gauge.with(|gauge| gauge.set_length(sim.now(), load));
        sim.emit(self.load, load.into());
    }

    /// The foremost entity, if it has yet to get to the end and does so when the alarm goes off.
    fn arriving(&self, sim: &Sim) -> Option<Entity> {
        let belt = self.belt.borrow();
        let is_due = |time: f64| time <= self.alarm.get() || belt.delay_until(sim.now(), time) == 0.0;
        Some(belt.riders.front()?.0).filter(|_| self.at_end.get().is_none() && is_due(belt.next_arrival()))
    }

    fn activity(&self, sim: &Sim, index: usize) -> Activity {
        let belt = self.belt.borrow();
        let (progress, has_closed_up) = belt.progress(sim.now(), index);
        let (duration, remaining, is_blocked) = (belt.trip, belt.trip - progress, self.at_end.get().is_some());
        if is_blocked && index == 0 {
            Activity::Blocked
        } else if belt.stands() || is_blocked && has_closed_up {
            Activity::Halted { duration, remaining }
        } else {
            Activity::Running { duration, ends: sim.now() + remaining }
        }
    }

    fn describe_inactive(&self, sim: &Sim) -> Option<String> {
        (!self.switch.is_on()).then(|| format!("{} is not active", sim.title(self.me)))
    }
}

facets!(Conveyor: Listener, Timed, Entrance, Receiver, Sender, Gauged);

impl Behaviour for Conveyor {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.belt.borrow_mut().clear();
                self.switch.reset();
                self.at_end.set(None);
                self.alarm.set(f64::INFINITY);
                self.gauge.reset(sim, LineGauge::new);
                self.update(sim);
                sim.set_initial(self.me, self.load, Value::ZERO);
            }
            Stage::ReadStart if self.switch.read(sim) => self.update(sim),
            _ => {}
        }
    }
}

impl Listener for Conveyor {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        let was_on = self.switch.is_on();
        self.store(sim, input, value);
        if self.switch.is_on() && !was_on {
            sim.wake(self.me);
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, sim: &Sim, _: usize, value: Value) {
        if self.switch.set(value) {
            self.update(sim);
        }
    }
}

impl Timed for Conveyor {
    fn event(&self, sim: &Sim, _: u32) {
        if let Some(foremost) = self.arriving(sim) {
            self.at_end.set(Some(foremost));
            sim.mark_ready(foremost);
            sim.wake(self.me);
        }
        // No time equals it, so the alarm is set anew.
        self.alarm.set(f64::NAN);
        self.update(sim);
        if self.is_open(sim, 0) {
            sim.may_have_opened(self.me);
        }
    }

    fn describe_event(&self, sim: &Sim, _: u32) -> String {
        let arrival = |entity| format!("#{} gets to the end", sim.entities.number(entity));
        self.arriving(sim).map_or_else(|| "the start of the belt comes free".to_owned(), arrival)
    }
}

impl Entrance for Conveyor {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        let belt = self.belt.borrow();
        !belt.stands() && belt.delay_until(sim.now(), belt.next_opening()) == 0.0
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        if let Some(inactive) = self.describe_inactive(sim) {
            return Entry::Closed(inactive);
        }
        let (id, belt) = (sim.title(self.me), self.belt.borrow());
        let Some(&(foremost, _)) = belt.riders.front() else { return Entry::Open };
        match belt.delay_until(sim.now(), belt.next_opening()) {
            _ if belt.stands() => {
                Entry::Occupied(format!("{id} stands until #{} has gone on", sim.entities.number(foremost)), foremost)
            }
            f64::INFINITY => Entry::Occupied(format!("{id} is full, {0} of {0}", belt.room), foremost),
            0.0 => Entry::Open,
            delay => Entry::Closed(format!("the start of {id} is taken until {}", sim.when(sim.now() + delay))),
        }
    }
}

impl Receiver for Conveyor {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        self.belt.borrow_mut().enter(sim.now(), entity);
        self.update_load(sim);
        Next::Nothing
    }
}

impl Sender for Conveyor {
    fn offer(&self, sim: &Sim) {
        let Some(entity) = self.at_end.get().filter(|_| self.switch.is_on()) else { return };
        let Some(way) = sim.offer(self.outlet, entity) else { return };
        self.at_end.set(None);
        self.belt.borrow_mut().exit(sim.now());
        self.update_load(sim);
        sim.deliver(self.me, way, entity);
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let riders = &self.belt.borrow().riders;
        let listed = riders.iter().take(limit).enumerate().map(|(index, rider)| (rider.0, self.activity(sim, index)));
        (riders.len(), listed.collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        if let Some(inactive) = self.describe_inactive(sim) {
            return HoldUp::Because(inactive);
        }
        let index = self.belt.borrow().riders.iter().position(|rider| rider.0 == entity).unwrap_or(0);
        match (self.activity(sim, index), self.at_end.get()) {
            (Activity::Running { ends, .. }, _) => {
                let doubt = if index == 0 { "" } else { " at the earliest" };
                HoldUp::Because(format!("{} carries it to the end by {}{doubt}", sim.title(self.me), sim.when(ends)))
            }
            (_, Some(foremost)) if foremost != entity => {
                let (id, number) = (sim.title(self.me), sim.entities.number(foremost));
                HoldUp::Behind(format!("it is held up on {id} behind #{number}"), foremost)
            }
            _ => HoldUp::Outlets(vec![self.outlet]),
        }
    }
}

impl Gauged for Conveyor {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        let figures = self.gauge.with(|gauge| gauge.figures(sim.now())).into_iter();
        figures.filter(|(figure, _)| *figure == Figure::Length).map(|(_, load)| (Figure::Load, load)).collect()
    }
}
