//! The event list: by time, then in the order of scheduling.

mod event;
mod far;

use std::cell::{Cell, RefCell};
use std::hint::cold_path;

pub(super) use self::event::Event;
use self::far::FarEvents;
use super::{BlockId, Detail, Entities, Entity, Happening, Sim};

/// Up to this many events, shifting a sorted array beats a heap. A power of two, so that indices need no checks.
const NEAR: usize = 64;

/// The sentinel lies at the bottom of the array. No time compares with NaN, which ends every search.
const SENTINEL: Event = Event { time: f64::NAN, serial: 0, block: BlockId::NONE, token: 0 };

/// The token of a block's alarm. No entity has so high an index.
const ALARM: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(super) struct EventList {
    /// The earliest events, with the very next one at `top`. There are none only if `far` is empty too.
    near: [Cell<Event>; NEAR],
    top: Cell<usize>,
    far: RefCell<FarEvents>,
    /// The earliest time in `far`; NaN if it is empty.
    far_time: Cell<f64>,
    serial: Cell<u64>,
    /// Cancelled timers stay in the list until they come up or outnumber the rest.
    cancelled: Cell<usize>,
    /// The serial of each block's alarm, or 0.
    alarms: RefCell<Vec<u64>>,
}

impl Default for EventList {
    fn default() -> Self {
        let (top, far, serial, cancelled, alarms) = Default::default();
        let (near, far_time) = ([const { Cell::new(SENTINEL) }; NEAR], Cell::new(f64::NAN));
        Self { near, top, far, far_time, serial, cancelled, alarms }
    }
}

impl EventList {
    pub fn clear(&self) {
        self.top.set(0);
        self.change_far(FarEvents::clear);
        self.cancelled.set(0);
        self.alarms.borrow_mut().clear();
    }

    /// Whether the event is to run. A timer that is, is thereby spent.
    #[inline(always)]
    pub fn claim(&self, event: &Event, entities: &Entities) -> bool {
        !event.is_timer() || self.spend_timer(event.block, event.token, event.serial, entities)
    }

    #[inline(never)]
    fn spend_timer(&self, block: BlockId, token: u32, serial: u64, entities: &Entities) -> bool {
        match token {
            ALARM => self.alarms.borrow()[block.index()] == serial && self.replace_alarm(block, 0) == serial,
            entity => entities.spend_timer(Entity(entity), serial),
        }
    }

    fn is_cancelled(&self, event: &Event, entities: &Entities) -> bool {
        let pending = || match event.token {
            ALARM => self.alarms.borrow()[event.block.index()],
            entity => entities.timer(Entity(entity)),
        };
        event.is_timer() && pending() != event.serial
    }

    fn replace_alarm(&self, block: BlockId, serial: u64) -> u64 {
        let alarms = &mut *self.alarms.borrow_mut();
        alarms.resize(alarms.len().max(block.index() + 1), 0);
        std::mem::replace(&mut alarms[block.index()], serial)
    }

    #[inline(always)]
    fn near(&self, index: usize) -> &Cell<Event> {
        &self.near[index % NEAR]
    }

    fn change_far(&self, change: impl FnOnce(&mut FarEvents)) {
        let far = &mut *self.far.borrow_mut();
        change(far);
        self.far_time.set(far.first_time());
    }

    #[inline(always)]
    fn push(&self, time: f64, block: BlockId, token: u32, is_timer: bool) -> u64 {
        self.serial.set(self.serial.get() + 2);
        let serial = self.serial.get() | u64::from(is_timer);
        if time >= self.far_time.get() {
            cold_path();
            self.push_far(time, serial, block, token);
            return serial;
        }
        let top = (self.top.get() + 1) % NEAR;
        self.top.set(top);
        let event = Event { time, serial, block, token };
        let mut place = &self.near[top];
        for earlier in self.near[..top].iter().rev().take_while(|event| event.get().time <= time) {
            place.set(earlier.get());
            place = earlier;
        }
        place.set(event);
        if top == NEAR - 1 {
            self.spill();
        }
        serial
    }

    /// For an event whose serial need not be the latest.
    fn push_in_turn(&self, event: Event) {
        if event.time >= self.far_time.get() && event > self.near[1].get() {
            return self.change_far(|far| far.push(event));
        }
        let top = self.top.get() + 1;
        self.top.set(top);
        let mut place = &self.near[top];
        for earlier in self.near[1..top].iter().rev().take_while(|earlier| earlier.get() <= event) {
            place.set(earlier.get());
            place = earlier;
        }
        place.set(event);
        if top == NEAR - 1 {
            self.spill();
        }
    }

    #[inline(never)]
    fn push_far(&self, time: f64, serial: u64, block: BlockId, token: u32) {
        self.far.borrow_mut().push(Event { time, serial, block, token });
    }

    /// Moves the later half of the array to `far`.
    #[cold]
    fn spill(&self) {
        let (later, earlier) = self.near[1..].split_at(NEAR / 2);
        self.change_far(|far| later.iter().for_each(|event| far.push(event.get())));
        later.iter().zip(earlier).for_each(|(place, event)| place.set(event.get()));
        self.top.set(earlier.len());
    }

    #[inline(never)]
    fn refill(&self) {
        self.change_far(|far| {
            self.top.set(if far.len() <= NEAR / 2 { far.len() } else { NEAR / 8 });
            for place in self.near[1..=self.top.get()].iter().rev() {
                place.set(far.pop().unwrap_or(SENTINEL));
            }
        });
    }

    /// The next event, which may be a cancelled timer. Its time is NaN if there is none.
    #[inline(always)]
    pub fn peek(&self) -> Event {
        self.near(self.top.get()).get()
    }

    /// There must be a next event.
    #[inline(always)]
    pub fn remove_next(&self) {
        self.top.set(self.top.get() - 1);
        if !self.far_time.get().is_nan() && self.top.get() == 0 {
            cold_path();
            self.refill();
        }
    }

    /// Infinity if there is none. Afterwards the next event is no cancelled timer.
    pub fn next_time(&self, entities: &Entities) -> f64 {
        while self.is_cancelled(&self.peek(), entities) {
            self.remove_next();
            self.cancelled.set(self.cancelled.get() - 1);
        }
        if self.top.get() == 0 { f64::INFINITY } else { self.peek().time }
    }

    #[inline(never)]
    fn count_cancelled(&self, entities: &Entities) {
        self.cancelled.set(self.cancelled.get() + 1);
        if self.cancelled.get() > 2 * NEAR && self.cancelled.get() * 2 > self.far.borrow().len() {
            self.change_far(|far| {
                let before = far.len();
                far.retain(|event| !self.is_cancelled(event, entities));
                self.cancelled.set(self.cancelled.get() - (before - far.len()));
            });
        }
    }

    /// The first `limit` of those that `wanted` picks, in order.
    pub fn first(&self, entities: &Entities, limit: usize, wanted: impl Fn(&Event) -> bool) -> Vec<Event> {
        let far = self.far.borrow();
        let all = self.near[1..=self.top.get()].iter().map(Cell::get).chain(far.iter());
        let mut events: Vec<Event> = all.filter(|event| wanted(event) && !self.is_cancelled(event, entities)).collect();
        if events.len() > limit {
            events.select_nth_unstable(limit);
            events.truncate(limit);
        }
        events.sort_unstable();
        // An alarm that is set to an earlier turn again revives the event of that.
        events.dedup();
        events
    }
}

impl Sim {
    #[inline(always)]
    pub fn schedule(&self, block: BlockId, delay: f64, token: u32) {
        self.add_event(block, delay, token, false);
    }

    /// An event that can be cancelled, with the entity as its token. An entity has one at a time.
    pub fn start_timer(&self, block: BlockId, delay: f64, entity: Entity) {
        let serial = self.add_event(block, delay, entity.0, true);
        self.entities.replace_timer(entity, serial);
    }

    #[inline]
    pub fn cancel_timer(&self, entity: Entity) {
        if self.entities.replace_timer(entity, 0) != 0 {
            self.events.count_cancelled(&self.entities);
        }
    }

    /// The block's one event that can be moved: it takes the place of the alarm before. An infinite delay sets none.
    pub fn set_alarm(&self, block: BlockId, delay: f64) {
        let serial = if delay < f64::INFINITY { self.add_event(block, delay, ALARM, true) } else { 0 };
        if self.events.replace_alarm(block, serial) != 0 {
            self.events.count_cancelled(&self.entities);
        }
    }

    /// A place in the order of the events of one instant, for [`Sim::set_alarm_at`].
    #[inline]
    pub fn reserve_turn(&self) -> u64 {
        self.events.serial.set(self.events.serial.get() + 2);
        self.events.serial.get() | 1
    }

    /// Sets the block's alarm as if that had been done when the turn was reserved. A turn keeps its time.
    pub fn set_alarm_at(&self, block: BlockId, due: Option<(f64, u64)>) {
        if let Some((time, serial)) = due {
            self.events.push_in_turn(Event { time, serial, block, token: ALARM });
        }
        if self.events.replace_alarm(block, due.map_or(0, |(_, serial)| serial)) != 0 {
            self.events.count_cancelled(&self.entities);
        }
    }

    #[inline(always)]
    fn add_event(&self, block: BlockId, delay: f64, token: u32, is_timer: bool) -> u64 {
        let time = self.now() + delay;
        if self.detail() == Detail::All {
            return self.add_noted_event(block, time, token, is_timer);
        }
        self.events.push(time, block, token, is_timer)
    }

    #[cold]
    fn add_noted_event(&self, block: BlockId, time: f64, token: u32, is_timer: bool) -> u64 {
        self.note(Detail::All, move |sim| Happening::Scheduled(sim.describe(time, block, token)));
        self.events.push(time, block, token, is_timer)
    }

    /// Whether an event is still to come.
    pub fn has_events(&self) -> bool {
        self.events.next_time(&self.entities) < f64::INFINITY
    }

    /// The times and tokens of a block's first events.
    pub fn events_of(&self, block: BlockId, limit: usize) -> Vec<(f64, u32)> {
        let events = self.events.first(&self.entities, limit, |event| event.block == block);
        events.iter().map(|event| (event.time, event.token)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    #[test]
    fn events_come_by_time_and_then_in_the_order_they_were_scheduled() {
        let mut stream = Stream::own(1, 0, 0);
        let (list, mut expected, mut now) = (EventList::default(), Vec::new(), 0.0);
        for token in 0..20_000 {
            let is_growing = token / 500 % 2 == 0;
            if stream.uniform() < if is_growing { 0.7 } else { 0.3 } {
                let time = now + (stream.uniform() * 10.0).floor();
                list.push(time, BlockId::new(0), token, false);
                expected.insert(expected.partition_point(|&(other, _)| other <= time), (time, token));
            } else {
                let next = (!expected.is_empty()).then(|| expected.remove(0));
                let event = Some(list.peek()).filter(|event| !event.time.is_nan()).inspect(|_| list.remove_next());
                assert_eq!(event.map(|event| (event.time, event.token)), next);
                now = next.map_or(now, |(time, _)| time);
            }
        }
    }
}
