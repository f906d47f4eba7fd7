//! Entities waiting in order, with limited patience: the heart of Queue and Unpack.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::hint::cold_path;

use super::{Criterion, Rank, Ranked, Ranking};
use crate::engine::{Activity, Berth, BlockId, Entity, HoldUp, Input, Outlet, Parts, Sim, Stay};

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Head,
    Tail,
    /// The one whose patience ran out first.
    Overdue,
}

#[derive(Clone)]
pub(crate) struct Line {
    me: BlockId,
    ranking: Ranking,
    patience: Input,
    store: RefCell<Store>,
    len: Cell<usize>,
    turn: Cell<u64>,
}

#[derive(Clone)]
enum Store {
    /// Entities come and go at the ends only.
    Plain(VecDeque<Stay>),
    Ranked {
        waiting: Ranked<Stay>,
        overdue: BTreeMap<u64, Rank>,
    },
}

impl Store {
    #[inline(always)]
    fn at(&self, place: Place) -> Option<Stay> {
        match (self, place) {
            (Self::Plain(waiting), Place::Head) => waiting.front().copied(),
            (Self::Plain(waiting), Place::Tail) => waiting.back().copied(),
            (Self::Plain(_), Place::Overdue) => None,
            (Self::Ranked { waiting, .. }, Place::Head) => waiting.first().map(|(_, stay)| stay),
            (Self::Ranked { waiting, .. }, Place::Tail) => waiting.last().map(|(_, stay)| stay),
            (Self::Ranked { waiting, overdue }, Place::Overdue) => waiting.get(*overdue.first_key_value()?.1),
        }
    }

    #[inline(always)]
    fn remove(&mut self, sim: &Sim, place: Place, entity: Entity) {
        match (self, place) {
            (Self::Plain(waiting), Place::Head) => drop(waiting.pop_front()),
            (Self::Plain(waiting), _) => drop(waiting.pop_back()),
            (Self::Ranked { waiting, overdue }, _) => {
                let berth = sim.entities.berth(entity);
                waiting.remove(berth.rank);
                if berth.overdue != 0 {
                    overdue.remove(&berth.overdue);
                }
                sim.cancel_timer(entity);
            }
        }
    }
}

impl Line {
    pub fn new(parts: &Parts, ranking: Ranking) -> Self {
        let patience = parts.input("parameterRenegeDuration");
        let is_plain = ranking.criterion == Criterion::Entry
            && patience.initial().raw() == f64::INFINITY
            && !parts.graph.has_recall;
        let store = match is_plain {
            true => Store::Plain(VecDeque::new()),
            false => Store::Ranked { waiting: Ranked::default(), overdue: BTreeMap::new() },
        };
        Self { me: parts.me, ranking, patience, store: RefCell::new(store), len: Cell::new(0), turn: Cell::new(0) }
    }

    pub fn reset(&self) {
        match &mut *self.store.borrow_mut() {
            Store::Plain(waiting) => waiting.clear(),
            Store::Ranked { waiting, overdue } => {
                waiting.clear();
                overdue.clear();
            }
        }
        self.len.set(0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.get()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn next_turn(&self) -> u64 {
        self.turn.set(self.turn.get() + 1);
        self.turn.get()
    }

    /// Reads the entity's patience and puts it in its place.
    #[inline(always)]
    pub fn join(&self, sim: &Sim, stay: Stay) {
        self.len.set(self.len() + 1);
        match &mut *self.store.borrow_mut() {
            Store::Plain(waiting) if self.ranking.is_ascending => return waiting.push_back(stay),
            Store::Plain(waiting) => return waiting.push_front(stay),
            Store::Ranked { .. } => cold_path(),
        }
        self.join_ranked(sim, stay);
    }

    #[inline(never)]
    fn join_ranked(&self, sim: &Sim, stay: Stay) {
        let rank = self.ranking.rank(sim, stay.entity, self.next_turn());
        if let Store::Ranked { waiting, .. } = &mut *self.store.borrow_mut() {
            waiting.insert(rank, stay);
        }
        sim.entities.set_berth(stay.entity, Berth { rank, overdue: 0 });
        let patience = sim.handling(stay.entity, || sim.read_duration(&self.patience));
        if patience < f64::INFINITY {
            sim.start_timer(self.me, patience, stay.entity);
        }
    }

    /// For an entity that passes straight through: its patience is read all the same, once per entity.
    #[inline]
    pub fn skip(&self, sim: &Sim, entity: Entity) {
        if self.patience.is_wired() {
            sim.handling(entity, || sim.read_duration(&self.patience));
        }
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> Option<Stay> {
        self.store.borrow().at(place)
    }

    /// Removes the head of a line that has neither ranks nor timers. `None` for any other.
    #[inline(always)]
    pub fn leave_plainly(&self) -> Option<Stay> {
        let Store::Plain(waiting) = &mut *self.store.borrow_mut() else { return None };
        waiting.pop_front().inspect(|_| self.len.set(self.len() - 1))
    }

    /// Removes the entity that [`Line::at`] gave for this place.
    #[inline(always)]
    pub fn leave(&self, sim: &Sim, place: Place, entity: Entity) {
        self.len.set(self.len() - 1);
        self.store.borrow_mut().remove(sim, place, entity);
    }

    /// Only a line with ranks can tell, as each has in a model that recalls entities.
    pub fn holds(&self, sim: &Sim, entity: Entity) -> bool {
        let Store::Ranked { waiting, .. } = &*self.store.borrow() else { return false };
        waiting.get(sim.entities.berth(entity).rank).is_some_and(|stay| stay.entity == entity)
    }

    /// The entity's timer is due.
    pub fn expire(&self, sim: &Sim, entity: Entity) {
        let berth = Berth { overdue: self.next_turn(), ..sim.entities.berth(entity) };
        sim.entities.set_berth(entity, berth);
        if let Store::Ranked { overdue, .. } = &mut *self.store.borrow_mut() {
            overdue.insert(berth.overdue, berth.rank);
        }
    }

    /// Whether a newcomer would be served before the last in line.
    pub fn would_overtake(&self, sim: &Sim, newcomer: Entity) -> bool {
        match &*self.store.borrow() {
            Store::Plain(waiting) => !self.ranking.is_ascending && !waiting.is_empty(),
            Store::Ranked { waiting, .. } => {
                waiting.last().is_some_and(|(last, _)| self.ranking.rank(sim, newcomer, self.turn.get() + 1) < last)
            }
        }
    }

    pub fn listed(&self, sim: &Sim, limit: usize) -> Vec<(Entity, Activity)> {
        let listing = |stay: &Stay| match self.is_overdue(sim, stay.entity) {
            true => (stay.entity, Activity::Overdue { since: stay.since }),
            false => (stay.entity, Activity::Waiting { since: stay.since }),
        };
        match &*self.store.borrow() {
            Store::Plain(waiting) => waiting.iter().take(limit).map(listing).collect(),
            Store::Ranked { waiting, .. } => waiting.items().take(limit).map(listing).collect(),
        }
    }

    fn is_overdue(&self, sim: &Sim, entity: Entity) -> bool {
        matches!(&*self.store.borrow(), Store::Ranked { .. }) && sim.entities.berth(entity).overdue != 0
    }

    pub fn describe_timer(sim: &Sim, token: u32) -> String {
        format!("patience of #{} runs out", sim.entities.number(Entity(token)))
    }

    pub fn hold_up(&self, sim: &Sim, entity: Entity, outlet: Outlet, renege: Outlet) -> HoldUp {
        let listed = self.listed(sim, usize::MAX);
        let ahead = listed.iter().position(|(other, _)| *other == entity).unwrap_or(0);
        let id = sim.title(self.me);
        match (ahead, self.is_overdue(sim, entity)) {
            (0, false) => HoldUp::Outlets(vec![outlet]),
            (0, true) => HoldUp::Outlets(vec![outlet, renege]),
            (_, true) => {
                HoldUp::Group(format!("it has run out of patience in {id}, but R is closed"), vec![(entity, renege)])
            }
            (_, false) => {
                let (head, place) = (listed[0].0, ahead + 1);
                let text = format!("it is number {place} in {id}, where #{} goes first", sim.entities.number(head));
                HoldUp::Behind(text, head)
            }
        }
    }
}
