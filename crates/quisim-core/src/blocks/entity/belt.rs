//! Where the entities on a Conveyor are. Each change costs the same however many it carries.
//!
//! Distances are given as the time it takes to travel them, and times by the belt's own clock, which stands while the
//! belt does. An entity has come as far as its time on the belt allows, and as those ahead of it allow: a gap behind
//! the end for each of them, and one behind the last that has left.

use std::collections::VecDeque;

use crate::engine::Entity;

/// Times that differ by less than this share are taken to differ by rounding alone.
const ROUNDING: f64 = 1e-14;

#[derive(Clone)]
pub(super) struct Belt {
    /// From the start to the end.
    pub trip: f64,
    /// From one entity to the next.
    gap: f64,
    pub room: usize,
    /// Each with when it entered, the foremost first.
    pub riders: VecDeque<(Entity, f64)>,
    last_exit: f64,
    /// By the run's clock.
    stands_since: Option<f64>,
    time_stood: f64,
}

impl Belt {
    pub fn new(length: f64, speed: f64, spacing: f64) -> Self {
        Self {
            trip: length / speed,
            gap: spacing.min(length) / speed,
            // 2.1 / 0.3 is a little more than 7.
            room: ((length / spacing * (1.0 - ROUNDING)).ceil() as usize).max(1),
            riders: VecDeque::new(),
            last_exit: f64::NEG_INFINITY,
            stands_since: None,
            time_stood: 0.0,
        }
    }

    pub fn clear(&mut self) {
        self.riders.clear();
        (self.last_exit, self.stands_since, self.time_stood) = (f64::NEG_INFINITY, None, 0.0);
    }

    fn clock(&self, now: f64) -> f64 {
        self.stands_since.unwrap_or(now) - self.time_stood
    }

    pub fn stands(&self) -> bool {
        self.stands_since.is_some()
    }

    pub fn set_standing(&mut self, now: f64, stands: bool) {
        match self.stands_since {
            None if stands => self.stands_since = Some(now),
            Some(since) if !stands => (self.stands_since, self.time_stood) = (None, self.time_stood + (now - since)),
            _ => {}
        }
    }

    pub fn enter(&mut self, now: f64, entity: Entity) {
        self.riders.push_back((entity, self.clock(now)));
    }

    pub fn exit(&mut self, now: f64) {
        self.riders.pop_front();
        self.last_exit = self.clock(now);
    }

    /// When the foremost gets to the end; never if there is none.
    pub fn next_arrival(&self) -> f64 {
        self.riders.front().map_or(f64::INFINITY, |(_, entered)| (entered + self.trip).max(self.last_exit + self.gap))
    }

    /// When the next may enter; never while it is full.
    pub fn next_opening(&self) -> f64 {
        let count = self.riders.len();
        match self.riders.back() {
            None => f64::NEG_INFINITY,
            Some(_) if count >= self.room => f64::INFINITY,
            Some((_, entered)) => {
                (entered + self.gap).max(self.last_exit + ((count + 1) as f64 * self.gap - self.trip))
            }
        }
    }

    /// How long the belt has to run until that time of its clock.
    pub fn delay_until(&self, now: f64, time: f64) -> f64 {
        let delay = time - self.clock(now);
        if delay <= ROUNDING * now { 0.0 } else { delay }
    }

    /// How far the rider at this index has come, and whether it has closed up to a foremost one at the end.
    pub fn progress(&self, now: f64, index: usize) -> (f64, bool) {
        let (clock, ahead) = (self.clock(now), index as f64 * self.gap);
        let behind_last = self.trip - self.gap + (clock - self.last_exit) - ahead;
        let progress = (clock - self.riders[index].1).min(behind_last);
        let furthest = self.trip - ahead;
        (progress.min(furthest).max(0.0), progress >= furthest)
    }
}
