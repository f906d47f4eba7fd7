use std::cell::{Cell, RefCell};
use std::hint::{cold_path, select_unpredictable};

use super::eviction;
use crate::base::value::Value;
use crate::blocks::parts::{Capacity, GroupedGauge, Line, Place, Ranking};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::Recaller;
use crate::engine::{
    Activity, Behaviour, BlockId, Booking, Door, Entity, Entrance, Entry, Gate, Gauged, Grouped, HoldUp, Listener,
    Measure, Name, Next, Outlet, Parts, Passage, Receiver, Sender, Sim, Stage, Stay, Timed, Verdict, Way, facets,
};
use crate::graph::Attributes;
use crate::results::overview::{Figure, GroupFigures, LineGauge};

const EVICTION_TRIGGERS: [&str; 2] = ["evictExcess", "preemptive"];

const LOOK: Look =
    Look { size: [160, 100], lines: "M1 3.5H15V12.5H1", dots: &[[3.0, 8.0, 1.6], [7.1, 8.0, 1.6], [11.2, 8.0, 1.6]] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Holds entities until the next block takes them.",
        help: "Only the first in line is offered; if it is refused, all wait. An entity that finds the line empty and \
               the next block free goes straight through, even at a capacity of 0. Those out of patience leave by R, \
               and the last in line can be evicted by E. While R or E is closed, they stay.",
        keywords: &["line", "buffer", "wait", "storage", "fifo", "lifo", "priority"],
        attributes: &[
            Attribute::number(
                "capacity",
                Kind::NonNegativeIntWithInfinity,
                f64::INFINITY,
                "How many may wait at once.",
            ),
            Attribute::number(
                "renegeDuration",
                Kind::NonNegativeReal,
                f64::INFINITY,
                "Patience: after this long an entity gives up and leaves by R.",
            ),
            Attribute::text(
                "criterion",
                Kind::AttributeName,
                "lastEntryTime",
                "The entity attribute that sets the order. lastEntryTime stands for the order of arrival.",
            ),
            Attribute::flag("ascending", true, "Serve the lowest or earliest first. Otherwise the highest or latest."),
            Attribute::flag(
                "evictExcess",
                false,
                "When the capacity falls below the load, send the last ones out by E.",
            ),
            Attribute::flag(
                "preemptive",
                false,
                "When it is full, a newcomer that ranks higher pushes the last one out by E.",
            ),
        ],
        sockets: &[
            Socket::INLET,
            Socket::OUTLET,
            Socket::outlet("outRenege", "R", "Entities that have run out of patience.").shown_with(&["renegeDuration"]),
            Socket::outlet("outEvict", "E", "Entities that were evicted or pushed out.").shown_with(&EVICTION_TRIGGERS),
            Socket::input("parameterCapacity", "C", "capacity"),
            Socket::input("parameterRenegeDuration", "RD", "renegeDuration").read_per_use(),
            Socket::measure("measureLoad", "L", "length", "How many are waiting.").level(),
            Socket::measure("measureWait", "LW", "wait", "How long the latest entity to go had waited.").time(),
        ],
        figures: &[Figure::Length, Figure::Wait, Figure::Wait90, Figure::ServedWithin, Figure::GaveUp],
        splits_figures: true,
        ..Declaration::new("Queue", Group::Entity, Role::Line, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    eviction::warn_of_idle_outlet(check, EVICTION_TRIGGERS);
    eviction::warn_of_missing_pipe(check, EVICTION_TRIGGERS);
}

#[derive(Clone)]
struct Queue {
    me: BlockId,
    line: Line,
    capacity: Capacity,
    /// While it is shorter than this, and not empty, it takes any entity without a look.
    open_below: Cell<usize>,
    evicts_excess: bool,
    is_preemptive: bool,
    outlet: Outlet,
    renege: Outlet,
    evict: Outlet,
    has_side_exits: bool,
    load: Measure,
    wait: Measure,
    gauge: GroupedGauge<LineGauge>,
    is_offering: Cell<bool>,
    /// The way out for the entity that the newcomer just accepted will push out.
    push_out: RefCell<Option<Booking>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Queue {
        me: parts.me,
        line: Line::new(parts, Ranking::new(parts)),
        capacity: Capacity::new(parts.input("parameterCapacity")),
        open_below: Cell::new(0),
        evicts_excess: parts.block.flag("evictExcess"),
        is_preemptive: parts.block.flag("preemptive"),
        outlet: parts.outlet("outlet"),
        renege: parts.outlet("outRenege"),
        evict: parts.outlet("outEvict"),
        has_side_exits: parts.block.is_linked("outRenege") || parts.block.is_linked("outEvict"),
        load: parts.measure("measureLoad"),
        wait: parts.measure("measureWait"),
        gauge: GroupedGauge::new(parts, LineGauge::new),
        is_offering: Cell::new(false),
        push_out: RefCell::new(None),
    })
}

impl Queue {
    #[inline(always)]
    fn publish(&self, sim: &Sim) {
        let load = self.line.len();
        let door = if load < self.open_below.get() {
            select_unpredictable(load == 0, Door::Ask, Door::Open)
        } else {
            cold_path();
            if load == 0 || self.is_preemptive || self.capacity.known().is_none() { Door::Ask } else { Door::Closed }
        };
        sim.set_state(self.me, door, load > 0);
    }

    fn follow_capacity(&self, sim: &Sim) {
        self.open_below.set(self.capacity.known().filter(|_| !self.is_preemptive).unwrap_or(0));
        self.publish(sim);
        sim.set_relays(self.me, self.is_preemptive || self.capacity.known() == Some(0));
    }

    #[inline(always)]
    fn find_way(&self, sim: &Sim, stay: Stay, outlet: Outlet) -> Option<Way> {
        self.gauge.offering(
            sim,
            stay.entity,
            #[inline(always)]
            || {
                let wait = Value::plain(sim.now() - stay.since);
                self.is_offering.set(true);
                let way = sim.with_tentative(stay.entity, Name::LAST_WAIT, wait, || sim.offer(outlet, stay.entity));
                self.is_offering.set(false);
                way
            },
        )
    }

    /// An open door needs no offer.
    #[inline(always)]
    fn find_way_on(&self, sim: &Sim, head: Stay) -> Option<Way> {
        let Some(way) = sim.open_door(self.outlet) else { return self.find_way(sim, head, self.outlet) };
        sim.entities.set(head.entity, Name::LAST_WAIT, Value::plain(sim.now() - head.since));
        Some(way)
    }

    /// Whether the entity at that place has gone.
    fn send_away(&self, sim: &Sim, place: Place, outlet: Outlet) -> bool {
        let Some(stay) = self.line.at(place) else { return false };
        let Some(way) = self.find_way(sim, stay, outlet) else { return false };
        self.release(sim, place, stay, way);
        true
    }

    fn release(&self, sim: &Sim, place: Place, stay: Stay, way: Way) {
        self.line.leave(sim, place, stay.entity);
        self.see_off(sim, place, stay, way);
    }

    /// For an entity that has left the line.
    #[inline(always)]
    fn see_off(&self, sim: &Sim, place: Place, stay: Stay, way: Way) {
        self.publish(sim);
        let wait = sim.now() - stay.since;
        let (is_served, gives_up) = (matches!(place, Place::Head), matches!(place, Place::Overdue));
        self.gauge.with(|gauge| gauge.set_length(sim.now(), self.line.len()));
        self.gauge.for_entity(sim, stay.entity, move |gauge| gauge.exit(sim.now(), wait, is_served, gives_up));
        sim.emit_both((self.load, self.line.len().into()), (self.wait, Value::plain(wait)));
        sim.deliver_and(self.me, way, stay.entity, || {
            (self.has_side_exits || !sim.is_surely_closed(self.outlet)) && !self.line.is_empty()
        });
    }

    #[inline(never)]
    fn offer_everywhere(&self, sim: &Sim) {
        if !sim.is_surely_closed(self.outlet)
            && let Some(head) = self.line.at(Place::Head)
            && let Some(way) = self.find_way_on(sim, head)
        {
            self.line.leave(sim, Place::Head, head.entity);
            return self.see_off(sim, Place::Head, head, way);
        } else if !self.has_side_exits {
            return;
        }
        let has_excess = || self.evicts_excess && self.line.len() > self.capacity.get(sim);
        if !self.send_away(sim, Place::Overdue, self.renege) && has_excess() {
            self.send_away(sim, Place::Tail, self.evict);
        }
    }

    /// The general case of [`Entrance::accept`].
    #[inline(never)]
    fn judge(&self, sim: &Sim, entity: Entity) -> Verdict {
        if !self.line.is_empty() {
            if self.is_preemptive {
                self.push_out.take();
            }
            let admits = self.line.len() < self.capacity.get(sim) || self.book_push_out(sim, entity);
            return if admits { Verdict::Takes } else { Verdict::Refuses };
        }
        let mut is_cycle = false;
        let way = sim.with_tentative(entity, Name::LAST_WAIT, Value::ZERO, || {
            self.gauge.offering(sim, entity, || {
                let way = sim.offer_through(self.me, self.outlet, entity);
                is_cycle = way.is_none();
                way?
            })
        });
        match way {
            Some(way) => Verdict::Passes(way),
            None if !is_cycle && self.capacity.get(sim) > 0 => Verdict::Parks,
            None => Verdict::Refuses,
        }
    }

    fn has_victim(&self) -> bool {
        let is_exactly_full = !self.line.is_empty() && self.capacity.known() == Some(self.line.len());
        self.is_preemptive && is_exactly_full && !self.is_offering.get()
    }

    #[inline(never)]
    fn book_push_out(&self, sim: &Sim, newcomer: Entity) -> bool {
        let victim = self.line.at(Place::Tail).filter(|_| self.has_victim() && self.line.would_overtake(sim, newcomer));
        let Some(victim) = victim else { return false };
        let booking = sim.book(victim.entity, || sim.nested(self.me, || self.find_way(sim, victim, self.evict))?);
        let is_booked = booking.is_some();
        self.push_out.replace(booking);
        is_booked
    }

    #[inline(never)]
    fn push_out(&self, sim: &Sim) {
        if let (Some(booking), Some(victim)) = (self.push_out.take(), self.line.at(Place::Tail)) {
            self.release(sim, Place::Tail, victim, sim.redeem(victim.entity, booking));
        }
    }
}

facets!(Queue: Listener, Timed, Entrance, Passage, Gate, Receiver, Sender, Recaller, Gauged, Grouped);

impl Behaviour for Queue {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.line.reset();
                self.gauge.reset(sim);
                self.capacity.reset();
                sim.set_initial(self.me, self.load, Value::ZERO);
            }
            Stage::ReadStart => self.capacity.read(sim),
            _ => return,
        }
        self.follow_capacity(sim);
    }
}

impl Listener for Queue {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        let before = self.capacity.known();
        self.store(sim, input, value);
        if self.evicts_excess && self.capacity.known() < Some(self.line.len()) && self.capacity.known() != before {
            sim.wake(self.me);
        } else if self.capacity.known() != before {
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.capacity.input.is(input) && self.capacity.set(value) {
            self.follow_capacity(sim);
        }
    }
}

impl Timed for Queue {
    fn event(&self, sim: &Sim, token: u32) {
        self.line.expire(sim, Entity(token));
        self.send_away(sim, Place::Overdue, self.renege);
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        Line::describe_timer(sim, token)
    }
}

impl Entrance for Queue {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        self.line.len() < self.capacity.get(sim)
            || self.line.is_empty() && sim.is_open_behind(self.me, &[self.outlet])
            || self.has_victim() && sim.is_open_behind(self.me, &[self.evict])
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        if !self.line.is_empty() {
            return self.judge(sim, entity);
        } else if let Some(way) = sim.open_door(self.outlet) {
            sim.entities.set(entity, Name::LAST_WAIT, Value::ZERO);
            return Verdict::Passes(way);
        }
        if sim.is_surely_closed(self.outlet) && self.open_below.get() > 0 {
            Verdict::Parks
        } else {
            self.judge(sim, entity)
        }
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        let (id, load) = (sim.title(self.me), self.line.len());
        let full = self.capacity.explain_full(&id, load);
        match self.line.at(Place::Head) {
            _ if Some(load) < self.capacity.known() => Entry::Open,
            None => Entry::Leads(Some(format!("{id} has no waiting room")), vec![self.outlet]),
            Some(_) if self.has_victim() && self.line.would_overtake(sim, entity) => {
                Entry::Leads(Some(format!("{full}, and its last entity cannot be pushed out")), vec![self.evict])
            }
            Some(head) => Entry::Occupied(full, head.entity),
        }
    }
}

impl Passage for Queue {
    fn pass(&self, sim: &Sim, entity: Entity) {
        self.line.skip(sim, entity);
        self.gauge.for_entity(sim, entity, move |gauge| gauge.exit(sim.now(), 0.0, true, false));
        sim.emit(self.wait, Value::ZERO);
    }
}

impl Gate for Queue {
    fn still_passes(&self, _: &Sim, _: usize) -> bool {
        self.line.is_empty()
    }
}

impl Receiver for Queue {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        if self.is_preemptive {
            cold_path();
            self.push_out(sim);
        }
        self.line.join(sim, Stay { entity, since: sim.now() });
        self.gauge.with(move |gauge| gauge.set_length(sim.now(), self.line.len()));
        self.publish(sim);
        sim.emit(self.load, self.line.len().into());
        if !self.has_side_exits && sim.is_surely_closed(self.outlet) { Next::Nothing } else { Next::Offer }
    }
}

impl Sender for Queue {
    fn offer(&self, sim: &Sim) {
        if let Some(way) = sim.open_door(self.outlet)
            && let Some(head) = self.line.leave_plainly()
        {
            sim.entities.set(head.entity, Name::LAST_WAIT, Value::plain(sim.now() - head.since));
            return self.see_off(sim, Place::Head, head, way);
        }
        self.offer_everywhere(sim);
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        (self.line.len(), self.line.listed(sim, limit))
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        self.line.hold_up(sim, entity, self.outlet, self.renege)
    }
}

impl Recaller for Queue {
    fn recall(&self, sim: &Sim, entity: Entity) -> bool {
        if !self.line.holds(sim, entity) {
            return false;
        }
        self.line.leave(sim, Place::Overdue, entity);
        self.publish(sim);
        self.gauge.with(|gauge| gauge.set_length(sim.now(), self.line.len()));
        sim.dispose(self.me, entity);
        sim.emit(self.load, self.line.len().into());
        sim.wake(self.me);
        sim.may_have_opened(self.me);
        true
    }
}

impl Gauged for Queue {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gauge.with(|gauge| gauge.figures(sim.now()))
    }
}

impl Grouped for Queue {
    fn groups(&self, _: &Sim) -> GroupFigures {
        self.gauge.groups(LineGauge::wait_figures)
    }
}
