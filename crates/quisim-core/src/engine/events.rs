//! The event list: by time, then in the order of scheduling.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::{BlockId, Detail, Entities, Entity, Happening, Sim};

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub time: f64,
    /// Counts up in twos; odd for an entity's timer, which can be cancelled.
    serial: u64,
    pub block: BlockId,
    pub token: u32,
}

impl Event {
    /// Times are never negative, so their bits sort like they do.
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.time.to_bits()) << 64 | u128::from(self.serial)
    }

    pub fn is_timer(&self) -> bool {
        self.serial & 1 == 1
    }

    fn is_cancelled(&self, entities: &Entities) -> bool {
        self.is_timer() && entities.timer(Entity(self.token)) != self.serial
    }
}

impl Ord for Event {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Event {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Event {}

/// Up to this many events, shifting a sorted array beats a heap.
const NEAR: usize = 32;

#[derive(Clone, Default)]
pub(super) struct EventList {
    /// The earliest events, the very next one last. Empty only if `far` is.
    near: Vec<Event>,
    far: BinaryHeap<Reverse<Event>>,
    serial: u64,
    /// Cancelled timers stay in the list until they come up or outnumber the rest.
    cancelled: usize,
}

impl EventList {
    pub fn clear(&mut self) {
        self.near.clear();
        self.far.clear();
        self.cancelled = 0;
    }

    #[inline]
    fn push(&mut self, time: f64, block: BlockId, token: u32, is_timer: bool) -> u64 {
        self.serial += 2;
        let event = Event { time, serial: self.serial | u64::from(is_timer), block, token };
        if self.far.peek().is_some_and(|first| first.0.time <= time) {
            self.push_far(event);
            return event.serial;
        }
        self.near.push(event);
        let mut at = self.near.len() - 1;
        while at > 0 && self.near[at - 1].time <= time {
            self.near[at] = self.near[at - 1];
            at -= 1;
        }
        self.near[at] = event;
        if self.near.len() > NEAR {
            self.spill();
        }
        event.serial
    }

    #[inline(never)]
    fn push_far(&mut self, event: Event) {
        self.far.push(Reverse(event));
    }

    #[cold]
    fn spill(&mut self) {
        self.far.extend(self.near.drain(..NEAR / 2).map(Reverse));
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.near.extend(std::iter::from_fn(|| self.far.pop()).take(NEAR / 4).map(|event| event.0));
        self.near.reverse();
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Event> {
        let event = self.near.pop();
        if self.near.is_empty() && !self.far.is_empty() {
            self.refill();
        }
        event
    }

    /// Infinity if there is none.
    #[inline]
    pub fn next_time(&mut self, entities: &Entities) -> f64 {
        if self.cancelled > 0 {
            self.skip_cancelled(entities);
        }
        self.near.last().map_or(f64::INFINITY, |event| event.time)
    }

    #[inline(never)]
    fn skip_cancelled(&mut self, entities: &Entities) {
        if self.cancelled > NEAR && self.cancelled * 2 > self.far.len() {
            self.near.retain(|event| !event.is_cancelled(entities));
            self.far.retain(|event| !event.0.is_cancelled(entities));
            self.cancelled = 0;
            if self.near.is_empty() {
                self.refill();
            }
        }
        while self.near.last().is_some_and(|event| event.is_cancelled(entities)) {
            self.pop();
            self.cancelled -= 1;
        }
    }

    /// The first `limit` of those that `wanted` picks, in order.
    pub fn first(&self, entities: &Entities, limit: usize, wanted: impl Fn(&Event) -> bool) -> Vec<Event> {
        let all = self.near.iter().chain(self.far.iter().map(|event| &event.0));
        let mut events: Vec<Event> =
            all.filter(|event| wanted(event) && !event.is_cancelled(entities)).copied().collect();
        if events.len() > limit {
            events.select_nth_unstable(limit);
            events.truncate(limit);
        }
        events.sort_unstable();
        events
    }
}

impl Sim {
    #[inline]
    pub fn schedule(&self, block: BlockId, delay: f64, token: u32) {
        self.add_event(block, delay, token, false);
    }

    /// An event that can be cancelled, with the entity as its token. An entity has one at a time.
    pub fn start_timer(&self, block: BlockId, delay: f64, entity: Entity) {
        let serial = self.add_event(block, delay, entity.0, true);
        self.entities.replace_timer(entity, serial);
    }

    pub fn cancel_timer(&self, entity: Entity) {
        if self.entities.replace_timer(entity, 0) != 0 {
            self.events.borrow_mut().cancelled += 1;
        }
    }

    #[inline]
    fn add_event(&self, block: BlockId, delay: f64, token: u32, is_timer: bool) -> u64 {
        let time = self.now() + delay;
        self.note(Detail::All, move |sim| Happening::Scheduled(sim.describe(time, block, token)));
        self.events.borrow_mut().push(time, block, token, is_timer)
    }

    /// The times and tokens of a block's first events.
    pub fn events_of(&self, block: BlockId, limit: usize) -> Vec<(f64, u32)> {
        let events = self.events.borrow().first(&self.entities, limit, |event| event.block == block);
        events.iter().map(|event| (event.time, event.token)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Stream;

    #[test]
    fn events_come_by_time_and_then_in_the_order_they_were_scheduled() {
        let mut stream = Stream::own(1, 0, 0);
        let (mut list, mut expected, mut now) = (EventList::default(), Vec::new(), 0.0);
        for token in 0..20_000 {
            let is_growing = token / 500 % 2 == 0;
            if stream.uniform() < if is_growing { 0.7 } else { 0.3 } {
                let time = now + (stream.uniform() * 10.0).floor();
                list.push(time, BlockId::new(0), token, false);
                expected.insert(expected.partition_point(|&(other, _)| other <= time), (time, token));
            } else {
                let next = (!expected.is_empty()).then(|| expected.remove(0));
                assert_eq!(list.pop().map(|event| (event.time, event.token)), next);
                now = next.map_or(now, |(time, _)| time);
            }
        }
    }
}
