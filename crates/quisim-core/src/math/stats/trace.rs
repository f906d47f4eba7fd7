//! The raw history of one input in one run.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::log::Log;

/// An observation, or a level that is none: the starting level, or that at which recording resumes. While recording
/// is switched off the level is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The time, negated for a level. Times are never negative, and runs keep millions of records.
    signed_time: f64,
    pub value: f64,
}

impl Record {
    #[inline]
    pub(crate) fn observation(time: f64, value: f64) -> Self {
        debug_assert!(time.is_sign_positive());
        Self { signed_time: time, value }
    }

    pub fn level(time: f64, value: f64) -> Self {
        Self { signed_time: -time.abs(), value }
    }

    #[inline]
    pub fn time(self) -> f64 {
        self.signed_time.abs()
    }

    #[inline]
    pub(crate) fn is_observation(self) -> bool {
        self.signed_time.is_sign_positive()
    }
}

/// Takes the records of one run in the order of their times.
pub(crate) trait Sink {
    fn record(&mut self, record: Record);

    /// Takes records that are all observations.
    fn observe_all(&mut self, records: &[Cell<Record>]) {
        records.iter().for_each(|record| self.record(record.get()));
    }
}

/// Keeps nothing.
impl Sink for () {
    fn record(&mut self, _: Record) {}
}

/// Records in the order of their times.
pub type Trace = Log<Record>;

impl Trace {
    pub(crate) fn observations(&self) -> impl Iterator<Item = Record> + Clone {
        self.iter().copied().filter(|record| record.is_observation())
    }
}
