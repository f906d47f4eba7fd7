use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::base::value::{Survivors, Value};
use crate::blocks::parts::{Gathering, GroupId, Headcount};
use crate::blocks::{BlockType, Check};
use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Activity, Behaviour, BlockId, Entity, Entrance, Entry, Gauged, HoldUp, Keeper, Next, Outlet, Parts, Receiver,
    Sender, Sim, Stage, Timed, Verdict, facets,
};
use crate::graph::Attributes;
use crate::results::overview::Figure;

const LOOK: Look = Look {
    size: [160, 90],
    lines: "M2 2H14V14H2Z",
    dots: &[[5.6, 5.6, 1.5], [10.4, 5.6, 1.5], [5.6, 10.4, 1.5], [10.4, 10.4, 1.5]],
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Gathers entities into packets, by number or by time.",
        help: "A batch is ready when it has size entities, or its oldest has waited timeout. Late-comers join until it \
               can go on. The packet has the attributes and the age of its first member, and \
               entity.innerEntitiesLength counts its members. An Unpack lets them out again.",
        keywords: &["group", "lot", "bundle", "collect", "accumulate", "oven", "bus", "load"],
        attributes: &[
            Attribute::number("size", Kind::PositiveIntWithInfinity, 2.0, "The most entities in a packet."),
            Attribute::number(
                "timeout",
                Kind::NonNegativeReal,
                f64::INFINITY,
                "When the oldest has waited this long, a smaller packet may go.",
            ),
            Attribute::new(
                "key",
                Kind::Expression,
                Preset::None,
                "Only entities for which this formula is equal go together, such as entity.type.",
            )
            .evaluated(Evaluation::PerEntity),
        ],
        sockets: &[
            Socket::INLET,
            Socket::outlet("outlet", "O", "The packets go on from here."),
            Gathering::LOAD,
            Gathering::WAIT,
        ],
        figures: &[Figure::Length, Figure::Wait],
        ..Declaration::new("Batch", Group::Entity, Role::Store, LOOK)
    },
    check: |check: &mut Check| Headcount::check(check, "size"),
    build,
};

#[derive(Clone)]
struct Batch {
    me: BlockId,
    gathering: Gathering<Notes>,
    size: usize,
    timeout: f64,
    outlet: Outlet,
    /// By the turn of their oldest members.
    ready: RefCell<BTreeMap<u64, GroupId>>,
}

#[derive(Clone, Default)]
struct Notes {
    ready_since: Option<f64>,
    /// The packet on offer. It lasts from one offer to the next, and so do its draws and its claims.
    draft: Option<Entity>,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    Box::new(Batch {
        me: parts.me,
        gathering: Gathering::new(parts),
        size: parts.block.count("size"),
        timeout: parts.block.number("timeout"),
        outlet: parts.outlet("outlet"),
        ready: RefCell::default(),
    })
}

impl Batch {
    fn next(&self) -> Option<GroupId> {
        self.ready.borrow().values().next().copied()
    }

    fn make_ready(&self, sim: &Sim, oldest: Entity, since: f64) {
        let (id, turn) = self.gathering.place_of(sim, oldest);
        self.gathering.with(id, |group| group.notes.ready_since = Some(since));
        self.ready.borrow_mut().insert(turn, id);
        sim.cancel_timer(oldest);
        sim.set_waiting(self.me, true);
    }

    /// For a group that has changed and was not ready. One that is still not, and has a new oldest, gets a timer.
    fn review(&self, sim: &Sim, id: GroupId, has_new_oldest: bool) {
        let (oldest, last) = self.gathering.with(id, |it| (it.members[0], it.members.get(self.size - 1).copied()));
        let due = (oldest.since + self.timeout).min(last.map_or(f64::INFINITY, |last| last.since));
        if due <= sim.now() {
            self.make_ready(sim, oldest.entity, due);
        } else if has_new_oldest && due < f64::INFINITY {
            let delay = if oldest.since == sim.now() { self.timeout } else { due - sim.now() };
            sim.start_timer(self.me, delay, oldest.entity);
        }
    }

    /// The group's packet, with those who have come since the last offer.
    fn fill_draft(&self, sim: &Sim, id: GroupId) -> Entity {
        self.gathering.with(id, |group| {
            let draft = *group.notes.draft.get_or_insert_with(|| {
                let draft = sim.entities.draft_packet(group.members[0].entity);
                sim.mark_ready_since(draft, group.notes.ready_since.unwrap_or(sim.now()));
                draft
            });
            let count = self.size.min(group.members.len());
            sim.entities.contents(draft, |contents| contents.extend(group.members.range(contents.len()..count)));
            sim.entities.number_draft(draft);
            draft
        })
    }
}

facets!(Batch: Timed, Entrance, Receiver, Sender, Gauged, Keeper);

impl Behaviour for Batch {
    fn stage(&self, sim: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.gathering.reset(sim);
            self.ready.borrow_mut().clear();
        }
    }
}

impl Timed for Batch {
    fn event(&self, sim: &Sim, token: u32) {
        self.make_ready(sim, Entity(token), sim.now());
        self.offer(sim);
    }

    fn describe_event(&self, sim: &Sim, token: u32) -> String {
        format!("the batch of #{} times out", sim.entities.number(Entity(token)))
    }
}

impl Entrance for Batch {
    fn is_open(&self, _: &Sim, _: usize) -> bool {
        true
    }

    fn accept(&self, _: &Sim, _: usize, _: Entity) -> Verdict {
        Verdict::Takes
    }

    fn entry(&self, _: &Sim, _: usize, _: Entity) -> Entry {
        Entry::Open
    }
}

impl Receiver for Batch {
    fn take(&self, sim: &Sim, _: usize, entity: Entity) -> Next {
        let key = self.gathering.read_key(sim, entity).unwrap_or(Value::ZERO);
        let id = self.gathering.admit(sim, entity, Some(key));
        let (here, was_ready) = self.gathering.with(id, |it| (it.members.len(), it.notes.ready_since.is_some()));
        if !was_ready {
            self.review(sim, id, here == 1);
        }
        self.gathering.send_load(sim);
        // A packet that has grown may be welcome where it was refused.
        if self.next() == Some(id) && here <= self.size { Next::Offer } else { Next::Nothing }
    }
}

impl Sender for Batch {
    fn offer(&self, sim: &Sim) {
        let Some(id) = self.next() else { return };
        let packet = self.fill_draft(sim, id);
        let Some(way) = sim.offer(self.outlet, packet) else { return };
        sim.make_packet(self.me, packet);
        self.ready.borrow_mut().pop_first();
        self.gathering.with(id, |group| group.notes = Notes::default());
        let (gone, has_more) = self.gathering.remove(sim, id, self.size);
        if has_more {
            self.review(sim, id, true);
        }
        sim.set_waiting(self.me, self.next().is_some());
        self.gathering.send_exits(sim, &gone);
        sim.deliver(self.me, way, packet);
    }

    fn held(&self, _: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.gathering.held(self.ready.borrow().values().copied(), |group| group.notes.ready_since.is_some(), limit)
    }

    fn hold_up(&self, sim: &Sim, entity: Entity) -> HoldUp {
        let (name, (id, _)) = (sim.title(self.me), self.gathering.place_of(sim, entity));
        let lack = self.gathering.with(id, |group| {
            let (here, key) = (group.members.len(), self.gathering.describe_key(sim, group.key));
            let size = (self.size < usize::MAX).then(|| format!(" of {}", self.size));
            let due = Some(group.members[0].since + self.timeout).filter(|due| due.is_finite());
            let end = due.map_or_else(String::new, |due| format!(", and waits for more until {}", sim.when(due)));
            group
                .notes
                .ready_since
                .is_none()
                .then(|| format!("{name} has {here}{}{key}{end}", size.unwrap_or_default()))
        });
        let Some(next) = self.next().filter(|_| lack.is_none()) else {
            return HoldUp::Because(lack.unwrap_or_default());
        };
        self.gathering.with(next, |group| {
            let (first, count) = (group.members[0].entity, self.size.min(group.members.len()));
            let text = match group.members.iter().take(count).any(|member| member.entity == entity) {
                true => format!("its batch of {count} is ready"),
                false => format!("the batch of #{} goes first", sim.entities.number(first)),
            };
            HoldUp::Group(text, vec![(group.notes.draft.unwrap_or(first), self.outlet)])
        })
    }
}

impl Gauged for Batch {
    fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        self.gathering.figures(sim)
    }
}

impl Keeper for Batch {
    fn keep_values(&self, survivors: &mut Survivors) {
        self.gathering.keep_values(survivors);
    }
}
