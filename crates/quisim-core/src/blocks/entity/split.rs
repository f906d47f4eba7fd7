use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::base::value::Value;
use crate::blocks::parts::Headcount;
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Door, Entity, Entrance, Entry, HoldUp, Measure, Next, Outlet, Parts, Receiver,
    Sender, Sim, Stage, Verdict, facets,
};

const LOOK: Look = Look {
    size: [120, 80],
    lines: "M3 8H6L10 3.5H13 M6 8L10 12.5H13",
    dots: &[[2.6, 8.0, 1.9], [13.4, 3.5, 1.9], [13.4, 12.5, 1.9]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Makes copies of an entity, for work that goes on side by side.",
        help: "The original leaves by O and the copies by C, neither waiting for the other. Copies have its attributes \
               and its age, but hold no Resources. The next entity comes in when all have left. A Join brings them \
               together again.",
        keywords: &["clone", "copy", "duplicate", "fork", "separate", "parallel", "spawn"],
        attributes: &[Attribute::number(
            "copies",
            Kind::NonNegativeInt,
            1.0,
            "How many it makes besides the original.",
        )
        .evaluated(Evaluation::PerEntity)],
        sockets: &[
            Socket::INLET,
            Socket::outlet("outlet", "O", "The originals go on from here."),
            Socket::outlet("outCopies", "C", "The copies go on from here."),
            Socket::measure("measureLoad", "L", "load", "How many entities have yet to leave.").level(),
        ],
        ..Declaration::new("Split", Group::Entity, Role::Store, LOOK)
    },
    check: |check: &mut Check| Headcount::check(check, "copies"),
    build,
};

#[derive(Clone)]
struct Split {
    me: BlockId,
    count: Headcount,
    outlet: Outlet,
    copies_outlet: Outlet,
    load: Measure,
    original: Cell<Option<Entity>>,
    copies: RefCell<VecDeque<Entity>>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Split {
        me: parts.me,
        count: Headcount::new(parts, "copies"),
        outlet: parts.outlet("outlet"),
        copies_outlet: parts.outlet("outCopies"),
        load: parts.measure("measureLoad"),
        original: Cell::new(None),
        copies: RefCell::default(),
    })
}

impl Split {
    fn load(&self) -> usize {
        self.copies.borrow().len() + usize::from(self.original.get().is_some())
    }

    fn first_copy(&self) -> Option<Entity> {
        self.copies.borrow().front().copied()
    }

    fn update(&self, sim: &Sim) {
        let load = self.load();
        sim.set_state(self.me, if load == 0 { Door::Open } else { Door::Closed }, load > 0);
        sim.emit(self.load, load.into());
    }
}

facets!(Split: Entrance, Receiver, Sender);

impl Behaviour for Split {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.original.set(None);
            self.copies.borrow_mut().clear();
            sim.set_state(self.me, Door::Open, false);
            sim.set_initial(self.me, self.load, Value::ZERO);
        }
    }
}

impl Entrance for Split {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        self.load() == 0
    }

    fn accept(&self, sim: &Sim, inlet: usize, _: Entity) -> Verdict {
        Verdict::takes_if(self.is_open(sim, inlet))
    }

    fn entry(&self, sim: &Sim, _: usize, _: Entity) -> Entry {
        let Some(occupant) = self.original.get().or(self.first_copy()) else { return Entry::Open };
        let (id, load) = (sim.title(self.me), self.load());
        Entry::Occupied(format!("{id} splits one entity at a time, and has {load} left to send on"), occupant)
    }
}

impl Receiver for Split {
    fn take(&self, sim: &Sim, _: usize, original: Entity) -> Next {
        let count = sim.handling(original, || self.count.read(sim));
        let copies: Vec<Entity> =
            (0..count).take_while(|_| !sim.has_failed()).map(|_| sim.create_copy(self.me, original)).collect();
        sim.entities.found_family(original, &copies);
        self.original.set(Some(original));
        self.copies.replace(copies.into());
        self.update(sim);
        Next::Offer
    }
}

impl Sender for Split {
    fn offer(&self, sim: &Sim) {
        let accepted = |entity: Option<Entity>, outlet| Some((entity?, sim.offer(outlet, entity?)?));
        let (entity, way) = if let Some(going) = accepted(self.original.get(), self.outlet) {
            self.original.set(None);
            going
        } else if let Some(going) = accepted(self.first_copy(), self.copies_outlet) {
            self.copies.borrow_mut().pop_front();
            going
        } else {
            return;
        };
        self.update(sim);
        sim.deliver(self.me, way, entity);
    }

    fn held(&self, _: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        let copies = self.copies.borrow();
        let all = self.original.get().into_iter().chain(copies.iter().copied());
        (self.load(), all.take(limit).map(|entity| (entity, Activity::Blocked)).collect())
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        match self.first_copy().filter(|_| self.original.get() != Some(entity)) {
            None => HoldUp::Outlets(vec![self.outlet]),
            Some(first) if first == entity => HoldUp::Outlets(vec![self.copies_outlet]),
            Some(first) => {
                HoldUp::Behind(format!("the copies go in order, #{} first", sim.entities.number(first)), first)
            }
        }
    }
}
