use std::cell::Cell;

use crate::base::limits::UNLIMITED_PLACES;
use crate::base::value::Value;
use crate::blocks::parts::{Capacity, Criterion, Ranking};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Entity, Entrance, Entry, HoldUp, Listener, Measure, Next, Outlet, Parts, Receiver,
    Resumer, Sender, Sim, Stage, Stay, Verdict, facets,
};
use crate::graph::Attributes;

const PACKET_INLET: usize = 1;

const LOOK: Look = Look { size: [130, 100], lines: "M2.5 7.5V14H13.5V7.5 M8 1V10 M5 7L8 10L11 7", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Puts entities into a packet, which goes on as one.",
        help: "The packet is an entity too and comes in at P, usually from a Provide; without one no item is taken. \
               Once it holds enough, it takes whatever else is at hand, up to its capacity, and leaves.",
        keywords: &["batch", "combine", "group", "load", "pallet", "assemble"],
        attributes: &[
            Attribute::number(
                "capacity",
                Kind::NonNegativeIntWithInfinity,
                f64::INFINITY,
                "The most items in a packet.",
            ),
            Attribute::new(
                "sufficiency",
                Kind::NonNegativeIntWithInfinity,
                Preset::Derived("as capacity"),
                "The fewest items that a packet leaves with.",
            ),
            Attribute::text(
                "criterion",
                Kind::AttributeName,
                "lastEntryTime",
                "The entity attribute that sorts a packet's items, lowest first. lastEntryTime keeps them as they came.",
            ),
        ],
        sockets: &[
            Socket::inlet("inlet", "I", "The items come in here."),
            Socket::inlet("inPacket", "P", "The packets come in here."),
            Socket::outlet("outlet", "O", "The filled packets go on from here."),
            Socket::input("parameterCapacity", "C", "capacity"),
            Socket::input("parameterSufficiency", "B", "sufficiency"),
            Socket::measure("measureLoad", "L", "load", "How many items are in the current packet.").level(),
            Socket::measure("measureLastLoad", "LL", "packet size", "How many items the latest packet left with."),
            Socket::measure("measureHasPackage", "HP", "has packet", "1 while it has a packet, else 0.").level(),
        ],
        ..Declaration::new("Pack", Group::Entity, Role::Store, LOOK)
    },
    check: Check::nothing,
    build,
};

#[derive(Clone)]
struct Pack {
    me: BlockId,
    capacity: Capacity,
    /// `None` if it follows the capacity.
    sufficiency: Option<Capacity>,
    ranking: Ranking,
    item_senders: Box<[BlockId]>,
    outlet: Outlet,
    load: Measure,
    last_load: Measure,
    has_packet: Measure,
    packet: Cell<Option<Entity>>,
    items: Cell<usize>,
    doing: Cell<Doing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Doing {
    Nothing,
    /// There is new room, and the items' senders have not heard of it.
    Calling,
    /// Items may still come at this instant. It resumes when nothing else moves.
    Gathering,
    Offering,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let sufficiency = parts.input("parameterSufficiency");
    let has_sufficiency = sufficiency.is_wired() || parts.block.setting("sufficiency").is_some();
    Box::new(Pack {
        me: parts.me,
        capacity: Capacity::new(parts.input("parameterCapacity")),
        sufficiency: has_sufficiency.then(|| Capacity::new(sufficiency)),
        ranking: Ranking::new(parts),
        item_senders: parts.senders("inlet"),
        outlet: parts.outlet("outlet"),
        load: parts.measure("measureLoad"),
        last_load: parts.measure("measureLastLoad"),
        has_packet: parts.measure("measureHasPackage"),
        packet: Cell::new(None),
        items: Cell::new(0),
        doing: Cell::new(Doing::Nothing),
    })
}

impl Pack {
    fn limits(&self) -> impl Iterator<Item = &Capacity> {
        std::iter::once(&self.capacity).chain(&self.sufficiency)
    }

    fn is_full(&self, sim: &Sim) -> bool {
        self.items.get() >= self.capacity.get(sim)
    }

    fn has_enough(&self, sim: &Sim) -> bool {
        self.limits().any(|limit| self.items.get() >= limit.get(sim))
    }

    fn hold(&self, sim: &Sim, packet: Option<Entity>) {
        self.packet.set(packet);
        self.items.set(packet.map_or(0, |packet| sim.entities.contents(packet, |items| items.len())));
        self.doing.set(Doing::Nothing);
        sim.set_waiting(self.me, packet.is_some());
        sim.store(self.load, self.items.get().into());
        sim.store(self.has_packet, usize::from(packet.is_some()).into());
    }

    fn take_packet(&self, sim: &Sim, packet: Entity) -> Next {
        self.limits().for_each(|limit| limit.read(sim));
        self.hold(sim, Some(packet));
        self.doing.set(Doing::Calling);
        if self.items.get() > 0 {
            sim.send(self.load);
        }
        sim.send(self.has_packet);
        Next::Offer
    }

    fn sort(&self, sim: &Sim, packet: Entity) {
        if self.ranking.criterion != Criterion::Entry {
            let mut items = sim.entities.contents(packet, std::mem::take);
            items.sort_by_key(|item| self.ranking.rank(sim, item.entity, 0));
            sim.entities.contents(packet, |contents| *contents = items);
        }
    }

    fn offer_packet(&self, sim: &Sim) {
        self.doing.set(Doing::Nothing);
        let Some(packet) = self.packet.get().filter(|_| self.has_enough(sim)) else { return };
        if sim.is_surely_closed(self.outlet) {
            return;
        }
        self.doing.set(Doing::Offering);
        let way = sim.offer(self.outlet, packet);
        self.doing.set(Doing::Nothing);
        let Some(way) = way else { return };
        self.sort(sim, packet);
        sim.store(self.last_load, self.items.get().into());
        self.hold(sim, None);
        for measure in [self.load, self.last_load, self.has_packet] {
            sim.send(measure);
        }
        sim.deliver(self.me, way, packet);
    }
}

facets!(Pack: Listener, Resumer, Entrance, Receiver, Sender);

impl Behaviour for Pack {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.limits().for_each(Capacity::reset);
                self.hold(sim, None);
                sim.set_initial(self.me, self.load, Value::ZERO);
                sim.set_initial(self.me, self.has_packet, Value::ZERO);
            }
            Stage::ReadStart => self.limits().for_each(|limit| limit.read(sim)),
            _ => {}
        }
    }
}

impl Listener for Pack {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        let has_changed = self.limits().any(|limit| limit.input.is(input) && limit.set(value));
        if has_changed && self.packet.get().is_some() && self.doing.get() != Doing::Offering {
            self.doing.set(Doing::Calling);
            sim.wake(self.me);
        }
    }

    fn store(&self, _: &Sim, input: usize, value: Value) {
        if let Some(limit) = self.limits().find(|limit| limit.input.is(input)) {
            limit.set(value);
        }
    }
}

impl Resumer for Pack {
    fn resume(&self, sim: &Sim) {
        if self.doing.get() == Doing::Gathering {
            self.offer_packet(sim);
        }
    }
}

impl Entrance for Pack {
    fn is_open(&self, sim: &Sim, inlet: usize) -> bool {
        match self.packet.get() {
            None => inlet == PACKET_INLET,
            Some(_) => inlet != PACKET_INLET && self.doing.get() != Doing::Offering && !self.is_full(sim),
        }
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, inlet: usize, _: Entity) -> Entry {
        let id = sim.title(self.me);
        match (self.packet.get(), inlet == PACKET_INLET) {
            (None, true) => Entry::Open,
            (None, false) => Entry::Closed(format!("{id} has no packet to fill")),
            (Some(packet), true) => Entry::Occupied(format!("{id} already has a packet"), packet),
            (Some(_), false) if Some(self.items.get()) < self.capacity.known() => Entry::Open,
            (Some(packet), false) => Entry::Occupied(self.capacity.explain_full(&id, self.items.get()), packet),
        }
    }
}

impl Receiver for Pack {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        let Some(packet) = self.packet.get() else { return self.take_packet(sim, entity) };
        sim.entities.contents(packet, |items| items.push(Stay { entity, since: sim.now() }));
        self.items.set(self.items.get() + 1);
        sim.emit(self.load, self.items.get().into());
        if self.is_full(sim) {
            Next::Offer
        } else if self.doing.get() == Doing::Nothing && self.has_enough(sim) {
            self.doing.set(Doing::Gathering);
            Next::Resume
        } else {
            Next::Nothing
        }
    }
}

impl Sender for Pack {
    fn offer(&self, sim: &Sim) {
        match self.doing.get() {
            _ if self.packet.get().is_none() => {}
            _ if self.is_full(sim) => self.offer_packet(sim),
            Doing::Nothing if !self.has_enough(sim) => {}
            Doing::Nothing | Doing::Calling => {
                self.doing.set(Doing::Gathering);
                sim.resume_at_rest(self.me);
                sim.wake_senders(&self.item_senders);
            }
            Doing::Gathering | Doing::Offering => {}
        }
    }

    fn held(&self, _: &Sim, _: usize) -> (usize, Vec<(Entity, Activity)>) {
        let is_ready = self.limits().any(|limit| limit.known().is_some_and(|items| self.items.get() >= items));
        let activity = if is_ready { Activity::Blocked } else { Activity::Standing };
        self.packet.get().map_or((0, Vec::new()), |packet| (1, vec![(packet, activity)]))
    }

    fn hold_up(&self, sim: &Sim, _: Entity) -> HoldUp {
        let (id, items) = (sim.title(self.me), self.items.get());
        match self.limits().filter_map(Capacity::known).min() {
            Some(needed) if items >= needed => HoldUp::Outlets(vec![self.outlet]),
            Some(needed) if needed < UNLIMITED_PLACES => {
                HoldUp::Because(format!("{id} has {items} of the {needed} items that a packet needs"))
            }
            _ => HoldUp::Because(format!("{id} has no capacity or sufficiency, so its packet is never complete")),
        }
    }
}
