use std::cell::Cell;

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::blocks::parts::{Capacity, Line, Place, Ranking};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, Entrance, Entry, HoldUp, Measure, Next, Outlet, Parts, Receiver,
    Sender, Sim, Stage, Timed, Verdict, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [160, 100], lines: "M2.5 7.5V14H13.5V7.5 M8 11V1.8 M5 4.8L8 1.8L11 4.8", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Lets the items out of a packet, one by one.",
        help: "It works on one packet at a time. The items wait as in a Queue, and the packet follows by P when the \
               last has gone. Items beyond its capacity stay in the packet. A packet that a Batch made is dropped \
               if P has no pipe.",
        keywords: &["unbatch", "separate", "unload", "ungroup"],
        attributes: &[
            Attribute::number(
                "capacity",
                Kind::NonNegativeIntWithInfinity,
                f64::INFINITY,
                "The most items that it takes out of a packet.",
            ),
            Attribute::number(
                "renegeDuration",
                Kind::NonNegativeReal,
                f64::INFINITY,
                "Patience: after this long an item gives up and leaves by R.",
            ),
            Attribute::flag("ascending", true, "Begin with the packet's first item. Otherwise with its last."),
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "The packets come in here."),
            Socket::outlet("outlet", "O", "The items go on from here."),
            Socket::outlet("outRenege", "R", "Items that have run out of patience.").shown_with(&["renegeDuration"]),
            Socket::outlet("outPack", "P", "The emptied packets go on from here."),
            Socket::input("parameterCapacity", "C", "capacity").read_per_use(),
            Socket::input("parameterRenegeDuration", "RD", "renegeDuration").read_per_use(),
            Socket::measure("measureLoad", "L", "load", "How many items are waiting to go.").level(),
            Socket::measure(
                "measureWait",
                "LD",
                "time packed",
                "The latest item's time from being packed to going on.",
            )
            .time(),
            Socket::measure("measureHasPackage", "HP", "has packet", "1 while it has a packet, else 0.").level(),
        ],
        ..Declaration::new("Unpack", Group::Entity, Role::Store, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Unpack {
    me: BlockId,
    line: Line,
    capacity: Capacity,
    is_ascending: bool,
    outlet: Outlet,
    renege: Outlet,
    packet_outlet: Outlet,
    load: Measure,
    packed_for: Measure,
    has_packet: Measure,
    packet: Cell<Option<Entity>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Unpack {
        me: parts.me,
        line: Line::new(parts, Ranking::ARRIVAL),
        capacity: Capacity::new(parts.input("parameterCapacity")),
        is_ascending: parts.block.flag("ascending"),
        outlet: parts.outlet("outlet"),
        renege: parts.outlet("outRenege"),
        packet_outlet: parts.outlet("outPack"),
        load: parts.measure("measureLoad"),
        packed_for: parts.measure("measureWait"),
        has_packet: parts.measure("measureHasPackage"),
        packet: Cell::new(None),
    })
}

impl Unpack {
    fn hold(&self, sim: &Sim, packet: Option<Entity>) {
        self.packet.set(packet);
        sim.set_state(self.me, if packet.is_some() { Door::Closed } else { Door::Open }, packet.is_some());
        sim.store(self.has_packet, usize::from(packet.is_some()).into());
    }

    fn drop_packet(&self, sim: &Sim, packet: Entity) {
        if sim.entities.contents(packet, |contents| !contents.is_empty()) {
            let block = &sim.graph.blocks[self.me.index()];
            let warning = Diagnostic::warning(format!("{} drops packets that still have entities in them", block.id));
            sim.warn_in_run(warning.at(block.span_of("capacity")).help("raise its capacity, or pipe P"));
        }
        sim.dispose(self.me, packet);
        self.hold(sim, None);
        sim.may_have_opened(self.me);
        sim.send(self.has_packet);
    }

    /// Whether the item at that place has gone.
    fn send_away(&self, sim: &Sim, place: Place, outlet: Outlet) -> bool {
        let Some(item) = self.line.at(place) else { return false };
        let Some(way) = sim.offer(outlet, item.entity) else { return false };
        self.line.leave(sim, place, item.entity);
        sim.store(self.packed_for, Value::plain(sim.now() - item.since));
        sim.emit(self.load, self.line.len().into());
        sim.send(self.packed_for);
        sim.deliver(self.me, way, item.entity);
        true
    }
}

facets!(Unpack: Timed, Entrance, Receiver, Sender);

impl Behaviour for Unpack {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.line.reset();
            self.hold(sim, None);
            sim.set_initial(self.me, self.load, Value::ZERO);
            sim.set_initial(self.me, self.has_packet, Value::ZERO);
        }
    }
}

impl Timed for Unpack {
    fn event(&self, sim: &Sim, token: u32) {
        self.line.expire(sim, Entity(token));
        self.send_away(sim, Place::Overdue, self.renege);
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        Line::describe_timer(sim, token)
    }
}

impl Entrance for Unpack {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        false
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        let occupied = |packet| Entry::Occupied(format!("{} already has a packet", sim.title(self.me)), packet);
        self.packet.get().map_or(Entry::Open, occupied)
    }
}

impl Receiver for Unpack {
    fn take(&self, sim: &Sim, _: usize, packet: Entity) -> Next {
        self.capacity.read(sim);
        let mut items = sim.entities.contents(packet, std::mem::take);
        let count = self.capacity.get(sim).min(items.len());
        if self.is_ascending {
            items.drain(..count).for_each(|item| self.line.join(sim, item));
        } else {
            items.drain(items.len() - count..).rev().for_each(|item| self.line.join(sim, item));
        }
        sim.entities.contents(packet, |contents| *contents = items);
        self.hold(sim, Some(packet));
        sim.emit(self.load, count.into());
        sim.send(self.has_packet);
        Next::Offer
    }
}

impl Sender for Unpack {
    fn offer(&self, sim: &Sim) {
        if !self.line.is_empty() {
            if !self.send_away(sim, Place::Head, self.outlet) {
                self.send_away(sim, Place::Overdue, self.renege);
            }
        } else if let Some(packet) = self.packet.get()
            && !self.packet_outlet.is_piped()
            && sim.entities.is_wrapper(packet)
        {
            self.drop_packet(sim, packet);
        } else if let Some(packet) = self.packet.get()
            && let Some(way) = sim.offer(self.packet_outlet, packet)
        {
            self.hold(sim, None);
            sim.send(self.has_packet);
            sim.deliver(self.me, way, packet);
        }
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let activity = if self.line.is_empty() { Activity::Blocked } else { Activity::Standing };
        let packet = self.packet.get().map(|packet| (packet, activity));
        let held = self.line.listed(sim, limit).into_iter().chain(packet).take(limit);
        (self.line.len() + usize::from(packet.is_some()), held.collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        match self.line.at(Place::Head) {
            None => HoldUp::Outlets(vec![self.packet_outlet]),
            Some(head) if self.packet.get() == Some(entity) => HoldUp::Behind(
                format!("{} has items left to let out: {}", sim.title(self.me), self.line.len()),
                head.entity,
            ),
            Some(_) => self.line.hold_up(sim, entity, self.outlet, self.renege),
        }
    }
}
