//! What one block measures of itself during one run.

use super::percentile::Percentile;
use super::{Figure, Settings};
use crate::base::value::Value;
use crate::math::stats::Sum;

/// The areas under several levels, from the end of the warm-up.
#[derive(Clone)]
struct Areas<const N: usize> {
    levels: [f64; N],
    since: f64,
    /// Added up plainly, which is quicker, and moved to `areas` before the rounding can build up.
    recent: [f64; N],
    recent_spans: u32,
    areas: [Sum; N],
}

const MOST_RECENT: u32 = 64;

impl<const N: usize> Areas<N> {
    fn new(warmup: f64) -> Self {
        Self { levels: [0.0; N], since: warmup, recent: [0.0; N], recent_spans: 0, areas: [Sum::default(); N] }
    }

    #[inline]
    fn set(&mut self, now: f64, levels: [f64; N]) {
        let held = std::mem::replace(&mut self.levels, levels);
        if now > self.since {
            let span = now - std::mem::replace(&mut self.since, now);
            self.recent.iter_mut().zip(held).for_each(|(area, level)| *area += level * span);
            self.recent_spans += 1;
            if self.recent_spans == MOST_RECENT {
                self.gather();
            }
        }
    }

    #[cold]
    fn gather(&mut self) {
        self.areas.iter_mut().zip(self.recent).for_each(|(area, recent)| area.add(recent));
        (self.recent, self.recent_spans) = ([0.0; N], 0);
    }

    fn until(&self, now: f64) -> [f64; N] {
        let mut closed = self.clone();
        closed.set(now, self.levels);
        closed.gather();
        closed.areas.map(|area| area.total())
    }
}

/// A value that holds until the next one.
#[derive(Clone)]
pub(crate) struct LevelGauge {
    warmup: f64,
    level: Areas<1>,
}

impl LevelGauge {
    pub fn new(_: Settings, warmup: f64) -> Self {
        Self { warmup, level: Areas::new(warmup) }
    }

    pub fn set(&mut self, now: f64, level: f64) {
        self.level.set(now, [level]);
    }

    pub fn figures(&self, now: f64) -> Vec<(Figure, f64)> {
        vec![(Figure::Mean, self.level.until(now)[0] / span(self.warmup, now))]
    }
}

/// The time that counts so far; NaN while the warm-up lasts.
fn span(warmup: f64, now: f64) -> f64 {
    if now > warmup { now - warmup } else { f64::NAN }
}

#[derive(Clone)]
pub(crate) struct LineGauge {
    settings: Settings,
    warmup: f64,
    length: Areas<1>,
    waits: Sum,
    percentile: Percentile,
    exits: f64,
    served_within: f64,
    gave_up: f64,
}

impl LineGauge {
    pub fn new(settings: Settings, warmup: f64) -> Self {
        let (waits, percentile) = Default::default();
        Self {
            settings,
            warmup,
            length: Areas::new(warmup),
            waits,
            percentile,
            exits: 0.0,
            served_within: 0.0,
            gave_up: 0.0,
        }
    }

    #[inline(never)]
    pub fn set_length(&mut self, now: f64, length: usize) {
        self.length.set(now, [length as i64 as f64]);
    }

    /// An entity that is neither served nor gives up is evicted.
    #[inline(never)]
    pub fn exit(&mut self, now: f64, wait: f64, is_served: bool, gives_up: bool) {
        if now >= self.warmup {
            self.waits.add(wait);
            self.percentile.add(wait);
            self.exits += 1.0;
            self.served_within += f64::from(is_served && wait <= self.settings.served_within);
            self.gave_up += f64::from(gives_up);
        }
    }

    pub fn figures(&self, now: f64) -> Vec<(Figure, f64)> {
        [vec![(Figure::Length, self.length.until(now)[0] / span(self.warmup, now))], self.wait_figures()].concat()
    }

    pub fn wait_figures(&self) -> Vec<(Figure, f64)> {
        vec![
            (Figure::Wait, self.waits.per(self.exits)),
            (Figure::Wait90, self.percentile.at(0.9)),
            (Figure::ServedWithin, self.served_within / self.exits),
            (Figure::GaveUp, self.gave_up / self.exits),
        ]
    }
}

/// How the places of a Perform, or the units of a Resource, are used. No job is counted twice.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occupancy {
    pub running: usize,
    pub blocked: usize,
    /// Jobs that have lost their place or their units.
    pub halted: usize,
    /// Jobs that keep their place while they lack a Resource.
    pub stopped: usize,
    /// Jobs on places that are down.
    pub on_down: usize,
    /// Places that are down, with a job or without.
    pub down: usize,
    /// The number of places; `None` if it is unlimited.
    pub capacity: Option<usize>,
}

impl Occupancy {
    pub fn taken(self) -> usize {
        self.running + self.blocked + self.stopped + self.on_down
    }

    pub fn available(self) -> f64 {
        match self.capacity {
            Some(places) => places.saturating_sub(self.down) as f64,
            None if self.down > 0 => 0.0,
            None => f64::INFINITY,
        }
    }

    pub fn idle(self) -> f64 {
        (self.available() - (self.taken() - self.on_down) as f64).max(0.0)
    }
}

/// Its shares are of place-time: each place counts for as long as it exists. A place that has been taken away goes on
/// counting while a job still sits on it; a job halted by a newcomer has no place, and is in the load alone.
#[derive(Clone)]
pub(crate) struct ServerGauge {
    warmup: f64,
    /// Load, then the places that are working, blocked, halted, idle and down.
    areas: Areas<6>,
    most_places: usize,
}

impl ServerGauge {
    pub fn new(_: Settings, warmup: f64) -> Self {
        Self { warmup, areas: Areas::new(warmup), most_places: 0 }
    }

    #[inline(always)]
    pub fn set(&mut self, now: f64, occupancy: Occupancy) {
        let Occupancy { running, blocked, halted, stopped, down, capacity, .. } = occupancy;
        let down = if capacity.is_some() { down } else { 0 };
        let (taken, places) = (running + blocked + stopped + down, capacity.unwrap_or(0));
        self.most_places = self.most_places.max(places).max(taken);
        let halted_places = halted.min(self.most_places - taken);
        let idle = places.saturating_sub(taken + halted_places);
        let counts = [occupancy.taken() + halted, running, blocked, halted_places + stopped, idle, down];
        let mut levels = counts.map(|count| count as i64 as f64);
        if capacity.is_none() {
            levels[4] = f64::NAN;
        }
        self.areas.set(now, levels);
    }

    pub fn figures(&self, now: f64, shows_down: bool) -> Vec<(Figure, f64)> {
        let [load, places @ ..] = self.areas.until(now);
        let total: f64 = places.iter().sum();
        let shares = [Figure::Working, Figure::Blocked, Figure::Halted, Figure::Idle]
            .into_iter()
            .chain(shows_down.then_some(Figure::Down))
            .zip(places.map(|area| area / total));
        [(Figure::Load, load / span(self.warmup, now))].into_iter().chain(shares).collect()
    }
}

#[derive(Clone)]
pub(crate) struct ResourceGauge {
    units: ServerGauge,
    waits: Sum,
    grants: f64,
}

impl ResourceGauge {
    pub fn new(settings: Settings, warmup: f64) -> Self {
        Self { units: ServerGauge::new(settings, warmup), waits: Sum::default(), grants: 0.0 }
    }

    /// `wait` is that of a claim which has just been granted.
    pub fn set(&mut self, now: f64, units: Occupancy, wait: Option<f64>) {
        self.units.set(now, Occupancy { halted: 0, ..units });
        if let Some(wait) = wait.filter(|_| now >= self.units.warmup) {
            self.waits.add(wait);
            self.grants += 1.0;
        }
    }

    pub fn figures(&self, now: f64) -> Vec<(Figure, f64)> {
        let mut figures = self.units.figures(now, true);
        figures.retain(|(figure, _)| !matches!(figure, Figure::Blocked | Figure::Halted));
        figures.push((Figure::Wait, self.waits.per(self.grants)));
        figures
    }
}

#[derive(Clone)]
pub(crate) struct ExitGauge {
    warmup: f64,
    sojourns: Sum,
    exits: f64,
}

impl ExitGauge {
    pub fn new(_: Settings, warmup: f64) -> Self {
        Self { warmup, sojourns: Sum::default(), exits: 0.0 }
    }

    #[inline(never)]
    pub fn exit(&mut self, now: f64, sojourn: f64) {
        if now >= self.warmup {
            self.sojourns.add(sojourn);
            self.exits += 1.0;
        }
    }

    pub fn figures(&self, now: f64) -> Vec<(Figure, f64)> {
        vec![
            (Figure::Throughput, self.exits / span(self.warmup, now)),
            (Figure::Sojourn, self.sojourns.per(self.exits)),
        ]
    }
}

/// One value for each entity.
#[derive(Clone)]
pub(crate) struct ValueGauge {
    warmup: f64,
    sum: Sum,
    count: f64,
    percentile: Percentile,
    /// Truth values alone have a share, but no percentile worth giving.
    has_numbers: bool,
}

impl ValueGauge {
    pub fn new(_: Settings, warmup: f64) -> Self {
        Self { warmup, sum: Sum::default(), count: 0.0, percentile: Percentile::default(), has_numbers: false }
    }

    pub fn add(&mut self, now: f64, value: Value) {
        if now >= self.warmup {
            self.has_numbers |= value.as_bool().is_none();
            let value = value.number();
            self.sum.add(value);
            self.count += 1.0;
            self.percentile.add(value);
        }
    }

    pub fn figures(&self) -> Vec<(Figure, f64)> {
        let percentile = if self.has_numbers { self.percentile.at(0.9) } else { f64::NAN };
        vec![(Figure::Mean, self.sum.per(self.count)), (Figure::P90, percentile)]
    }
}
