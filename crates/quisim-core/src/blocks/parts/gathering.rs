//! Entities that wait in groups: the heart of Join and Batch.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap, VecDeque};

use super::Gauge;
use crate::base::value::{Survivors, Value};
use crate::declaration::Socket;
use crate::engine::{Activity, Berth, BlockId, Door, Entity, Input, Measure, Parts, Sim, Stay};
use crate::results::overview::{Figure, LineGauge};

/// The turn of the entity that began the group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupId(u64);

#[derive(Clone)]
pub(crate) struct WaitingGroup<T> {
    /// In the order they came.
    pub members: VecDeque<Stay>,
    /// `None` once it takes no more members.
    pub key: Option<Value>,
    /// What the block notes of it.
    pub notes: T,
}

#[derive(Clone)]
pub(crate) struct Gathering<T> {
    me: BlockId,
    key: Option<Input>,
    groups: RefCell<BTreeMap<GroupId, WaitingGroup<T>>>,
    /// The groups that take members, by the bits of their keys.
    open: RefCell<HashMap<u64, GroupId>>,
    turns: Cell<u64>,
    count: Cell<usize>,
    load: Measure,
    wait: Measure,
    gauge: Gauge<LineGauge>,
}

impl Gathering<()> {
    pub const LOAD: Socket = Socket::measure("measureLoad", "L", "load", "How many entities are waiting here.").level();
    pub const WAIT: Socket =
        Socket::measure("measureWait", "LW", "wait", "The wait of each member, as its group goes on.").time();
}

/// Equal keys have equal bits.
fn bits(key: Value) -> u64 {
    if key.raw() == 0.0 { 0 } else { key.bits() }
}

impl<T: Default> Gathering<T> {
    pub fn new(parts: &Parts) -> Self {
        let (groups, open, turns, count) = Default::default();
        Self {
            me: parts.me,
            key: parts.formulas("key").pop(),
            groups,
            open,
            turns,
            count,
            load: parts.measure("measureLoad"),
            wait: parts.measure("measureWait"),
            gauge: Gauge::new(parts.options.overview, LineGauge::new),
        }
    }

    pub fn reset(&self, sim: &Sim) {
        self.groups.borrow_mut().clear();
        self.open.borrow_mut().clear();
        self.turns.set(0);
        self.count.set(0);
        self.gauge.reset(sim, LineGauge::new);
        sim.set_state(self.me, Door::Open, false);
        sim.set_initial(self.me, self.load, Value::ZERO);
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// `None` if the block has no `key`.
    pub fn read_key(&self, sim: &Sim, entity: Entity) -> Option<Value> {
        let input = self.key.as_ref()?;
        let key = sim.handling(entity, || sim.read(input));
        if key.is_missing() {
            sim.reject(input, key, "a number or a text");
        }
        Some(key)
    }

    /// Puts the entity into the open group with this key, or else into a new one. [`Self::send_load`] is to follow.
    pub fn admit(&self, sim: &Sim, entity: Entity, key: Option<Value>) -> GroupId {
        let turn = self.turns.replace(self.turns.get() + 1);
        let id = key.map_or(GroupId(turn), |key| *self.open.borrow_mut().entry(bits(key)).or_insert(GroupId(turn)));
        let begin = || WaitingGroup { members: VecDeque::with_capacity(1), key, notes: T::default() };
        self.groups.borrow_mut().entry(id).or_insert_with(begin).members.push_back(Stay { entity, since: sim.now() });
        sim.entities.set_berth(entity, Berth { rank: (id.0, turn), overdue: 0 });
        self.set_count(sim, self.count.get() + 1);
        id
    }

    fn set_count(&self, sim: &Sim, count: usize) {
        self.count.set(count);
        self.gauge.with(|gauge| gauge.set_length(sim.now(), count));
        sim.store(self.load, count.into());
    }

    pub fn send_load(&self, sim: &Sim) {
        sim.send(self.load);
    }

    /// A member's group, and its turn among all that have come to the block.
    pub fn place_of(&self, sim: &Sim, member: Entity) -> (GroupId, u64) {
        let (id, turn) = sim.entities.berth(member).rank;
        (GroupId(id), turn)
    }

    /// `access` must send and offer nothing.
    pub fn with<R>(&self, id: GroupId, access: impl FnOnce(&mut WaitingGroup<T>) -> R) -> R {
        access(self.groups.borrow_mut().get_mut(&id).expect("a group lasts as long as it has members"))
    }

    pub fn find<R>(&self, look: impl FnMut(&WaitingGroup<T>) -> Option<R>) -> Option<R> {
        self.groups.borrow().values().find_map(look)
    }

    /// The next entity with the group's key begins another.
    pub fn close(&self, id: GroupId) {
        if let Some(key) = self.with(id, |group| group.key.take()) {
            self.open.borrow_mut().remove(&bits(key));
        }
    }

    /// Takes out a group's first members, and tells whether any are left. [`Self::send_exits`] is to follow.
    pub fn remove(&self, sim: &Sim, id: GroupId, most: usize) -> (Vec<Stay>, bool) {
        let (gone, has_more) = self.with(id, |WaitingGroup { members, .. }| {
            let gone: Vec<Stay> = members.drain(..most.min(members.len())).collect();
            (gone, !members.is_empty())
        });
        if !has_more {
            self.close(id);
            self.groups.borrow_mut().remove(&id);
        }
        self.set_count(sim, self.count.get() - gone.len());
        (gone, has_more)
    }

    pub fn send_exits(&self, sim: &Sim, gone: &[Stay]) {
        self.send_load(sim);
        for wait in gone.iter().map(|member| sim.now() - member.since) {
            self.gauge.with(|gauge| gauge.exit(sim.now(), wait, true, false));
            sim.emit(self.wait, Value::plain(wait));
        }
    }

    /// For [`crate::engine::Sender::held`]: the groups that are `ready`, in that order, and then the others.
    pub fn held(
        &self,
        ready: impl Iterator<Item = GroupId>,
        is_ready: impl Fn(&WaitingGroup<T>) -> bool,
        limit: usize,
    ) -> (usize, Vec<(Entity, Activity)>) {
        let groups = self.groups.borrow();
        let in_order = ready.map(|id| &groups[&id]).chain(groups.values().filter(|group| !is_ready(group)));
        let members = in_order.flat_map(|group| &group.members).take(limit);
        (self.count.get(), members.map(|it| (it.entity, Activity::Waiting { since: it.since })).collect())
    }

    pub fn figures(&self, sim: &Sim) -> Vec<(Figure, f64)> {
        let mut figures = self.gauge.with(|gauge| gauge.figures(sim.now()));
        figures.retain(|(figure, _)| matches!(figure, Figure::Length | Figure::Wait));
        figures
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.groups.borrow().values().filter_map(|group| group.key).for_each(|key| survivors.keep(key));
    }

    /// Such as " with the key red", or nothing.
    pub fn describe_key(&self, sim: &Sim, key: Option<Value>) -> String {
        let abridged = |key| sim.pool.datum(key).rounded().chars().take(40).collect::<String>();
        key.filter(|_| self.has_key()).map_or_else(String::new, |key| format!(" with the key {}", abridged(key)))
    }
}
