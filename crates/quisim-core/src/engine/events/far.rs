//! The events that are not due soon. Sorting is put off: they wait in buckets by the leading digits of their times, and
//! a bucket is only split when its turn comes. So an event costs about the same however many there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use super::event::Event;

const DIGIT_BITS: usize = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const LEVELS: usize = 64_usize.div_ceil(DIGIT_BITS);
/// A bucket of up to this many is sorted rather than split.
const SMALL_BUCKET: usize = 16;
/// Up to this many events stay in the heap, so that small models never make the buckets.
const SMALL_HEAP: usize = 128;

#[derive(Clone)]
pub(super) struct FarEvents {
    /// The events whose time's bits are at most `edge`. The heap is empty only if the buckets are too.
    heap: BinaryHeap<Reverse<Event>>,
    edge: u64,
    /// The later events, by the level of the highest digit in which the time's bits differ from `edge`, and then by
    /// that digit.
    buckets: Vec<Vec<Event>>,
    /// For each level, a bit for each bucket in use.
    in_use: [u64; LEVELS],
    len: usize,
    /// The size of the heap at which `edge` is drawn back.
    crowded: usize,
}

impl Default for FarEvents {
    fn default() -> Self {
        let (heap, buckets, in_use, len) = Default::default();
        Self { heap, edge: u64::MAX, buckets, in_use, len, crowded: SMALL_HEAP }
    }
}

impl FarEvents {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The time of the first event; NaN if there is none.
    pub fn first_time(&self) -> f64 {
        self.heap.peek().map_or(f64::NAN, |first| first.0.time)
    }

    /// The events, in no order.
    pub fn iter(&self) -> impl Iterator<Item = Event> {
        self.heap.iter().map(|event| event.0).chain(self.buckets.iter().flatten().copied())
    }

    #[inline]
    pub fn push(&mut self, event: Event) {
        self.len += 1;
        self.file(event);
        if self.heap.len() > self.crowded {
            self.retain(|_| true);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Event> {
        let Reverse(first) = self.heap.pop()?;
        self.len -= 1;
        if self.heap.is_empty() {
            self.open_first_bucket();
        }
        Some(first)
    }

    /// Keeps the events that stay, and files them all afresh.
    #[cold]
    pub fn retain(&mut self, stays: impl Fn(&Event) -> bool) {
        let events: Vec<Event> = self.iter().filter(stays).collect();
        self.heap.clear();
        self.buckets.clear();
        self.buckets.resize_with(LEVELS * DIGITS, Vec::new);
        (self.in_use, self.len) = ([0; LEVELS], events.len());
        self.spread(&events);
        // Enough events have to come before the next time to pay for it, even if all are due at once.
        self.crowded = SMALL_HEAP.max(2 * self.heap.len()).max(self.len / 4);
    }

    #[inline(always)]
    fn file(&mut self, event: Event) {
        let bits = event.time.to_bits();
        if bits <= self.edge {
            return self.heap.push(Reverse(event));
        }
        let level = (bits ^ self.edge).ilog2() as usize / DIGIT_BITS;
        let digit = (bits >> (level * DIGIT_BITS)) as usize % DIGITS;
        self.in_use[level] |= 1 << digit;
        self.buckets[level * DIGITS + digit].push(event);
    }

    fn open_first_bucket(&mut self) {
        let Some(level) = self.in_use.iter().position(|digits| *digits != 0) else { return self.spread(&[]) };
        let digit = self.in_use[level].trailing_zeros() as usize;
        self.in_use[level] ^= 1 << digit;
        let mut bucket = take(&mut self.buckets[level * DIGITS + digit]);
        self.spread(&bucket);
        // If large buckets kept their memory, each in turn would come to hold enough for all events.
        if bucket.capacity() <= SMALL_HEAP {
            bucket.clear();
            self.buckets[level * DIGITS + digit] = bucket;
        }
    }

    /// Moves `edge` among these events, which come before all others, and files them.
    fn spread(&mut self, events: &[Event]) {
        let bits = events.iter().map(|event| event.time.to_bits());
        self.edge = if events.len() <= SMALL_BUCKET { bits.max() } else { bits.min() }.unwrap_or(u64::MAX);
        events.iter().for_each(|event| self.file(*event));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::BlockId;
    use crate::math::random::Stream;

    #[test]
    fn the_order_holds_for_close_wide_tied_and_endless_delays() {
        let delays: [fn(f64) -> f64; 5] = [
            |dice| dice,
            |dice| (dice * 4.0).floor(),
            |dice| (600.0 * (dice - 0.5)).exp(),
            |dice| dice * 1e-13,
            |dice| if dice < 0.3 { f64::INFINITY } else { dice },
        ];
        for (seed, delay) in (0..).zip(delays) {
            let (mut stream, mut far, mut expected) = (Stream::own(seed, 0, 0), FarEvents::default(), BTreeSet::new());
            let mut now = 1.0;
            for serial in 0..30_000_u64 {
                if serial % 7001 == 7000 {
                    far.retain(|event| !event.serial.is_multiple_of(3));
                    expected.retain(|event: &Event| !event.serial.is_multiple_of(3));
                    assert!(far.iter().collect::<BTreeSet<_>>() == expected);
                } else if stream.uniform() < if (serial / 3000).is_multiple_of(2) { 0.8 } else { 0.2 } {
                    let event = Event { time: now + delay(stream.uniform()), serial, block: BlockId::NONE, token: 0 };
                    far.push(event);
                    expected.insert(event);
                } else {
                    let (time, next) = (far.first_time(), expected.pop_first());
                    assert!(far.pop() == next && next.map_or(time.is_nan(), |next| next.time == time));
                    // The clock lags behind, as it does while the nearer events are run.
                    now = if time < 1e3 { now.midpoint(time) } else { now };
                }
                assert_eq!(far.len(), expected.len());
            }
        }
    }
}
