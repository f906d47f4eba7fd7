//! The event loop.

use std::cmp::Reverse;
use std::hint::cold_path;

use super::Pause;
use crate::base::value::Value;
use crate::engine::events::Event;
use crate::engine::{BlockId, Detail, Driver, Happening, Stage, Stepper};

const BUFFERED_EVENTS: u64 = 512;
const EVENTS_PER_AUDIT: u64 = 1 << 22;

impl Driver {
    /// When the next step happens: an event, or the run's end.
    pub fn next_time(&self) -> f64 {
        let next = self.next_event_or_step().min(self.plan.get().duration);
        if self.is_cut_short() || next == f64::INFINITY { self.now() } else { next.max(self.now()) }
    }

    fn next_event(&self) -> f64 {
        self.events.next_time(&self.entities)
    }

    fn next_event_or_step(&self) -> f64 {
        let event = self.next_event();
        self.stepper.as_ref().map_or(event, |stepper| event.min(stepper.next_step(self, event)))
    }

    /// Runs up to `count` events, none of them later than `until`. The state after a given number of events does not
    /// depend on where the run paused before.
    pub fn advance(&self, mut count: u64, until: f64) -> Pause {
        loop {
            let audit = (self.event_count() + 1).next_multiple_of(EVENTS_PER_AUDIT);
            let census = self.next_count();
            let stretch = count.min(audit.min(census) - self.event_count());
            let pause = self.run_stretch(stretch, until);
            if pause != Pause::AsAsked || self.event_count() < audit.min(census) {
                return pause;
            }
            if census <= audit {
                self.count_lines();
            }
            if audit <= census {
                self.stage(Stage::Audit);
            }
            count -= stretch;
        }
    }

    fn run_stretch(&self, count: u64, until: f64) -> Pause {
        // For a few events, going through the buffers would cost more than it saves.
        let is_buffering = count >= BUFFERED_EVENTS;
        self.clock.is_buffering.set(is_buffering);
        if is_buffering {
            self.set_buffering(true);
        }
        let pause = match &self.stepper {
            Some(stepper) => self.run_events_with(&**stepper, count, until),
            None => self.run_events(count, until),
        };
        if self.clock.is_buffering.take() {
            self.set_buffering(false);
        }
        self.cursor.move_to(BlockId::NONE);
        pause
    }

    fn run_events(&self, count: u64, until: f64) -> Pause {
        let clock = &self.clock;
        clock.until.set(until);
        self.update_horizon();
        for _ in 0..count {
            let mut event = self.events.peek();
            if event.time < clock.horizon.get() && event.time > self.now() && self.events.claim(&event, &self.entities)
            {
                clock.now.set(event.time);
                clock.ticked.set(event.time);
                self.renew_work();
            } else {
                cold_path();
                if let Some(pause) = self.prepare_event(until) {
                    return pause;
                }
                event = self.events.peek();
            }
            self.run_event(event);
        }
        Pause::AsAsked
    }

    #[inline(always)]
    fn run_event(&self, event: Event) {
        self.events.remove_next();
        self.clock.events.set(self.event_count() + 1);
        self.cursor.move_to(event.block);
        self.node(event.block).behaviour.on_event(self, event.token);
        self.settle();
    }

    #[inline(never)]
    fn run_events_with(&self, stepper: &dyn Stepper, count: u64, until: f64) -> Pause {
        let steering = self.graph.steering().map_or(BlockId::NONE, |(block, _)| BlockId::new(block));
        for _ in 0..count {
            self.free_unused_values();
            if until < f64::INFINITY && self.next_time() > until {
                return Pause::AsAsked;
            } else if !self.approach_event() {
                return Pause::RunIsOver;
            }
            let event = self.next_event();
            if event > self.now() || stepper.next_step(self, event) <= self.now() {
                self.clock.events.set(self.event_count() + 1);
                self.note(Detail::All, |sim| Happening::Event(sim.describe_step(stepper, sim.now())));
                self.cursor.move_to(steering);
                stepper.step(self);
                self.settle();
            } else if self.admit_event() {
                self.run_event(self.events.peek());
            }
            while self.next_event() > self.now() && stepper.conclude(self) {
                self.settle();
            }
        }
        Pause::AsAsked
    }

    /// Is called for every event that is not simply the next one at a later time. Gives `None` if the event is to run.
    #[inline(never)]
    fn prepare_event(&self, until: f64) -> Option<Pause> {
        self.free_unused_values();
        let time = self.next_event();
        if time < self.clock.horizon.get() {
            self.tick(time);
        } else if self.next_time() > until {
            return Some(Pause::AsAsked);
        } else if !self.approach_event() {
            return Some(Pause::RunIsOver);
        }
        (!self.admit_event()).then_some(Pause::RunIsOver)
    }

    /// The bookkeeping for the next event, whose time has come. `false` if the run has failed.
    fn admit_event(&self) -> bool {
        let event = self.events.peek();
        self.note(Detail::All, move |sim| Happening::Event(sim.describe(event.time, event.block, event.token)));
        self.events.claim(&event, &self.entities);
        self.spend(event.block, 1)
    }

    /// Takes the clock to the next event, by way of marks and the sending of the time, either of which may change
    /// what that event is. `false` if the run ends first.
    #[inline(never)]
    fn approach_event(&self) -> bool {
        loop {
            let (time, duration) = (self.next_event_or_step(), self.plan.get().duration);
            let mark = self.next_mark();
            if self.is_cut_short() || time.min(duration) == f64::INFINITY {
                return false;
            }
            self.with_stepper(|stepper| stepper.pass_time(self, time.min(mark).min(duration)));
            if mark <= time && mark < duration {
                self.pass_marks(mark);
            } else if time >= duration {
                return false;
            } else if let (true, Some(measure)) = (self.tick(time), self.clock.measure) {
                self.emit(measure, Value::plain(time));
            } else {
                return true;
            }
            self.settle();
        }
    }

    fn pass_marks(&self, time: f64) {
        self.set_buffering(false);
        if time > self.clock.now.replace(time) {
            self.renew_work();
        }
        while self.next_mark() == time {
            let Some(Reverse((_, block))) = self.clock.marks.borrow_mut().pop() else { break };
            if self.spend(BlockId::new(block), 1) {
                self.nodes[block].behaviour.marker().expect("a block that adds a mark is a Marker").mark(self);
            }
        }
        self.set_buffering(self.clock.is_buffering.get());
        self.update_horizon();
    }
}
