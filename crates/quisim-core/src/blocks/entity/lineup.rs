use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Survivors, Value};
use crate::blocks::parts::Capacity;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Booking, Entity, Entrance, Entry, HoldUp, Keeper, Listener, Measure, Next, Outlet,
    Parts, Receiver, Resumer, Sender, Sim, Stage, Stay, Verdict, Way, facets,
};
use crate::graph::Attributes;

const LOOK: Look = Look {
    size: [130, 100],
    lines: "M13.5 1V15 M1 3.2H6 M1 8H6 M1 12.8H6",
    dots: &[[9.4, 3.2, 1.8], [9.4, 8.0, 1.8], [9.4, 12.8, 1.8]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Holds entities from several streams until they can go together.",
        help: "Each lane has room for one entity. When enough lanes are filled the others close, and the group leaves \
               as soon as every member has a way on, each by the outlet of its own lane.",
        keywords: &["synchronize", "match", "wait for all", "rendezvous", "assembly"],
        attributes: &[
            Attribute::number("numConnectors", Kind::PositiveInt, 2.0, "How many lanes it has."),
            Attribute::new(
                "neededEntities",
                Kind::PositiveInt,
                Preset::Derived("as numConnectors"),
                "How many filled lanes make a group.",
            ),
        ],
        sockets: &[
            Socket::inlet("inlets", "I", "The way into a lane.").counted_by("numConnectors"),
            Socket::outlet("outlets", "O", "The way out of a lane.").counted_by("numConnectors"),
            Socket::input("parameterNeededEntities", "C", "neededEntities"),
            Socket::measure("measureNumAvailable", "L", "load", "How many lanes are filled.").level(),
        ],
        ..Declaration::new("Lineup", Group::Entity, Role::Store, LOOK)
    },
    check,
    build,
};

fn check(check: &mut Check) {
    let block = check.block;
    let (needed, lanes) = (block.count("neededEntities"), block.count("numConnectors"));
    if needed > lanes {
        let error = Diagnostic::error(format!("neededEntities of {} is {needed}, but it has {lanes} lanes", block.id));
        check.report("neededEntities", error.help("lower it, or raise numConnectors"));
    }
}

#[derive(Clone)]
struct Lineup {
    me: BlockId,
    /// `None` if every lane is needed.
    needed: Option<Capacity>,
    outlets: Box<[Outlet]>,
    measure: Measure,
    lanes: Box<[Cell<Option<Stay>>]>,
    load: Cell<usize>,
    /// The group has been let go; whoever is still here belongs to it.
    is_leaving: Cell<bool>,
    bookings: RefCell<VecDeque<(usize, Booking)>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let (needed, outlets) = (parts.input("parameterNeededEntities"), parts.outlets("outlets"));
    Box::new(Lineup {
        me: parts.me,
        needed: (needed.is_wired() || parts.block.setting("neededEntities").is_some()).then(|| Capacity::new(needed)),
        measure: parts.measure("measureNumAvailable"),
        lanes: outlets.iter().map(|_| Cell::new(None)).collect(),
        outlets: outlets.into(),
        load: Cell::new(0),
        is_leaving: Cell::new(false),
        bookings: RefCell::default(),
    })
}

impl Lineup {
    fn needed(&self, sim: &Sim) -> usize {
        self.needed.as_ref().map_or(self.lanes.len(), |needed| needed.get(sim).clamp(1, self.lanes.len()))
    }

    fn is_complete(&self, sim: &Sim) -> bool {
        self.is_leaving.get() || self.load.get() >= self.needed(sim)
    }

    fn members(&self) -> impl Iterator<Item = (usize, Stay)> {
        self.lanes.iter().enumerate().filter_map(|(lane, stay)| Some((lane, stay.get()?)))
    }

    fn fill(&self, sim: &Sim, lane: usize, stay: Option<Stay>) {
        self.lanes[lane].set(stay);
        self.load.set(if stay.is_some() { self.load.get() + 1 } else { self.load.get() - 1 });
        sim.set_waiting(self.me, self.load.get() > 0);
        sim.emit(self.measure, self.load.get().into());
    }

    /// Lets the group go if every member has a way on.
    fn book_all(&self, sim: &Sim) {
        if !self.members().all(|(lane, _)| sim.is_open_behind(self.me, &[self.outlets[lane]])) {
            return;
        }
        let book =
            |(lane, Stay { entity, .. })| Some((lane, sim.book(entity, || sim.offer(self.outlets[lane], entity))?));
        if let Some(bookings) = self.members().map(book).collect() {
            self.bookings.replace(bookings);
            self.is_leaving.set(true);
        }
    }

    /// Those with a booking go in the order of their lanes; one refused after all is offered again after them.
    fn next_to_leave(&self, sim: &Sim) -> Option<(usize, Entity, Way)> {
        let next_booking = || self.bookings.borrow_mut().pop_front();
        let offer = |lane: usize, entity| Some((lane, entity, sim.offer(self.outlets[lane], entity)?));
        let booked = std::iter::from_fn(next_booking).find_map(|(lane, booking)| {
            let entity = self.lanes[lane].get()?.entity;
            sim.redeem_if_open(entity, booking).map(|way| (lane, entity, way)).or_else(|| offer(lane, entity))
        });
        booked.or_else(|| self.members().find_map(|(lane, stay)| offer(lane, stay.entity)))
    }
}

facets!(Lineup: Listener, Resumer, Entrance, Receiver, Sender, Keeper);

impl Behaviour for Lineup {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => {
                self.needed.iter().for_each(Capacity::reset);
                self.lanes.iter().for_each(|lane| lane.set(None));
                self.load.set(0);
                self.is_leaving.set(false);
                self.bookings.borrow_mut().clear();
                sim.set_waiting(self.me, false);
                sim.set_initial(self.me, self.measure, Value::ZERO);
            }
            Stage::ReadStart => self.needed.iter().for_each(|needed| needed.read(sim)),
            _ => {}
        }
    }
}

impl Listener for Lineup {
    fn receive(&self, sim: &Sim, _: usize, value: Value) {
        if self.needed.as_ref().is_some_and(|needed| needed.set(value)) {
            sim.wake(self.me);
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, _: &Sim, _: usize, value: Value) {
        if let Some(needed) = &self.needed {
            needed.set(value);
        }
    }
}

impl Resumer for Lineup {
    fn resume(&self, sim: &Sim) {
        self.needed.iter().for_each(|needed| needed.read(sim));
    }
}

impl Entrance for Lineup {
    fn is_open(&self, sim: &Sim, lane: usize) -> bool {
        self.lanes[lane].get().is_none() && !self.is_complete(sim)
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, lane: usize, _: Entity) -> Entry {
        let id = sim.title(self.me);
        match (self.lanes[lane].get(), self.members().next()) {
            (Some(stay), _) => Entry::Occupied(format!("{id} already has an entity at inlet {lane}"), stay.entity),
            (None, Some((_, stay))) if self.is_complete(sim) => {
                Entry::Occupied(format!("{id} has its group, so the other inlets are closed"), stay.entity)
            }
            _ => Entry::Open,
        }
    }
}

impl Receiver for Lineup {
    fn take(&self, sim: &Sim, lane: usize, entity: Entity) -> Next {
        self.fill(sim, lane, Some(Stay { entity, since: sim.now() }));
        Next::Offer
    }
}

impl Sender for Lineup {
    fn offer(&self, sim: &Sim) {
        if !self.is_leaving.get() && self.load.get() > 0 && self.is_complete(sim) {
            self.book_all(sim);
        }
        let Some((lane, entity, way)) = self.is_leaving.get().then(|| self.next_to_leave(sim)).flatten() else {
            return;
        };
        self.fill(sim, lane, None);
        if self.load.get() == 0 {
            self.is_leaving.set(false);
            sim.resume_after_move(self.me);
        }
        sim.deliver(self.me, way, entity);
    }

    fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let is_complete = sim.without_failing(|| self.is_complete(sim));
        let activity = |since| if is_complete { Activity::Blocked } else { Activity::Waiting { since } };
        (self.load.get(), self.members().take(limit).map(|(_, stay)| (stay.entity, activity(stay.since))).collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        let id = sim.title(self.me);
        let members = self.members().map(|(lane, stay)| (stay.entity, self.outlets[lane]));
        if self.is_leaving.get() {
            return HoldUp::Outlets(members.filter(|member| member.0 == entity).map(|member| member.1).collect());
        }
        let missing = self.needed(sim).saturating_sub(self.load.get());
        let empty = self.lanes.iter().enumerate().filter(|(_, stay)| stay.get().is_none());
        let empty: Vec<String> = empty.map(|(lane, _)| lane.to_string()).collect();
        match (missing, empty.len()) {
            (0, _) => HoldUp::Group(format!("{id} lets its group go only when all can"), members.collect()),
            (1, 1) => HoldUp::Because(format!("{id} still needs inlet {}", empty[0])),
            _ if missing == empty.len() => HoldUp::Because(format!("{id} still needs inlets {}", empty.join(", "))),
            _ => HoldUp::Because(format!("{id} still needs {missing} of the inlets {}", empty.join(", "))),
        }
    }
}

impl Keeper for Lineup {
    fn keep_values(&self, survivors: &mut Survivors) {
        self.bookings.borrow().iter().for_each(|(_, booking)| booking.keep_values(survivors));
    }
}
