//! One scheduled event, and its place in the order.

use std::cmp::Ordering;

use crate::engine::BlockId;

#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub time: f64,
    /// Counts up in twos; odd for an entity's timer and a block's alarm, which can be cancelled.
    pub(super) serial: u64,
    pub block: BlockId,
    pub token: u32,
}

impl Event {
    /// Times are never negative, so their bits sort like they do.
    #[inline]
    fn key(&self) -> u128 {
        u128::from(self.time.to_bits()) << 64 | u128::from(self.serial)
    }

    #[inline(always)]
    pub(super) fn is_timer(&self) -> bool {
        self.serial & 1 == 1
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
