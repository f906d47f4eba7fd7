//! Values for blocks that only record are handed over many at a time, which saves a call for each. Nobody can tell:
//! whatever could look at such a block first has the values handed over.

use std::cell::Cell;

use crate::math::stats::Record;

const LENGTH: usize = 128;
const OFF: usize = usize::MAX;

#[derive(Clone)]
pub(super) struct Buffer {
    filled: Cell<usize>,
    /// The buffer has no room empty for a measure with a receiver that has to hear at once.
    records: Box<[Cell<Record>]>,
}

impl Buffer {
    pub fn none() -> Self {
        Self { filled: Cell::new(OFF), records: Box::default() }
    }

    pub fn new() -> Self {
        Self { filled: Cell::new(OFF), records: vec![Cell::new(Record::observation(0.0, 0.0)); LENGTH].into() }
    }

    /// The buffer must be empty when it is switched.
    pub fn switch(&self, is_on: bool) {
        self.filled.set(if is_on { 0 } else { OFF });
    }

    /// `false` if it is off or full.
    #[inline(always)]
    pub fn push(&self, time: f64, value: f64) -> bool {
        let filled = self.filled.get();
        let Some(record) = self.records.get(filled) else { return false };
        record.set(Record::observation(time, value));
        self.filled.set(filled + 1);
        true
    }

    #[inline(always)]
    pub fn has_records(&self) -> bool {
        (1..=LENGTH).contains(&self.filled.get())
    }

    /// Empties the buffer, which must have records. They are good until the next push.
    pub fn drain(&self) -> &[Cell<Record>] {
        &self.records[..self.filled.replace(0)]
    }
}
