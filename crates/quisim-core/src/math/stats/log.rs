//! A list that only grows and is cheap to clone.

use std::cell::Cell;
use std::ops::Index;
use std::sync::Arc;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CHUNK: usize = 256;
/// How many chunks a shelf holds.
const SHELF: usize = 128;

type Shelf<T> = Vec<Arc<[T]>>;

/// Full chunks are frozen and shared between clones, so a clone copies only the last few items. The chunks stand on
/// shared shelves, so that growing after a clone copies one shelf, and not the list of all chunks.
#[derive(Clone, Debug, PartialEq)]
pub struct Log<T> {
    shelves: Option<Arc<Vec<Arc<Shelf<T>>>>>,
    chunks: usize,
    tail: Vec<T>,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { shelves: None, chunks: 0, tail: Vec::new() }
    }
}

impl<T> Log<T> {
    #[inline]
    pub fn push(&mut self, item: T) {
        if self.tail.len() == CHUNK {
            self.freeze();
        }
        self.tail.push(item);
    }

    pub(crate) fn extend_from_cells(&mut self, mut items: &[Cell<T>])
    where
        T: Copy,
    {
        while !items.is_empty() {
            if self.tail.len() == CHUNK {
                self.freeze();
            }
            let (fitting, rest) = items.split_at(items.len().min(CHUNK - self.tail.len()));
            self.tail.extend(fitting.iter().map(Cell::get));
            items = rest;
        }
    }

    #[cold]
    fn freeze(&mut self) {
        let chunk = self.tail.drain(..).collect();
        self.shelve(chunk);
    }

    fn shelve(&mut self, chunk: Arc<[T]>) {
        let shelves = Arc::make_mut(self.shelves.get_or_insert_default());
        shelves.resize_with(self.chunks / SHELF + 1, Arc::default);
        Arc::make_mut(&mut shelves[self.chunks / SHELF]).push(chunk);
        self.chunks += 1;
    }

    pub fn clear(&mut self) {
        (self.shelves, self.chunks) = (None, 0);
        self.tail.clear();
    }

    fn shelves(&self) -> &[Arc<Shelf<T>>] {
        self.shelves.as_deref().map_or(&[], Vec::as_slice)
    }

    fn chunk(&self, index: usize) -> &Arc<[T]> {
        &self.shelves()[index / SHELF][index % SHELF]
    }

    /// The tail counts as the chunk after the frozen ones.
    fn items_of(&self, chunk: usize) -> &[T] {
        if chunk < self.chunks { self.chunk(chunk) } else { &self.tail }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chunks * CHUNK + self.tail.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        (index < self.len()).then(|| &self.items_of(index / CHUNK)[index % CHUNK])
    }

    pub fn last(&self) -> Option<&T> {
        self.tail.last()
    }

    /// The last item is never shared, so it may still change.
    pub(crate) fn last_mut(&mut self) -> Option<&mut T> {
        self.tail.last_mut()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.since(0)
    }

    /// The items from index `start` on.
    pub(crate) fn since(&self, start: usize) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let chunk = (start / CHUNK).min(self.chunks);
        let first = self.items_of(chunk).get(start - chunk * CHUNK..).unwrap_or_default();
        first.iter().chain((chunk + 1..self.chunks + 1).flat_map(|chunk| self.items_of(chunk)))
    }

    /// The index of the first item that is not `before`, in a log ordered by that.
    pub(crate) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        let is_before = |chunk: &Arc<[T]>| before(&chunk[CHUNK - 1]);
        let shelves = self.shelves().partition_point(|shelf| shelf.last().is_some_and(is_before));
        let shelf = self.shelves().get(shelves);
        let whole = shelf.map_or(self.chunks, |shelf| shelves * SHELF + shelf.partition_point(is_before));
        whole * CHUNK + self.items_of(whole).partition_point(before)
    }
}

impl<T: Clone> Log<T> {
    /// How many items at the start are the very same memory as in `other`.
    pub(crate) fn shared_with(&self, other: &Self) -> usize {
        let (shelves, chunks) = (self.shelves().iter().zip(other.shelves()), self.chunks.min(other.chunks));
        let shelved = chunks.min(SHELF * shelves.take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs)).count());
        CHUNK * (shelved..chunks).find(|&index| !Arc::ptr_eq(self.chunk(index), other.chunk(index))).unwrap_or(chunks)
    }

    /// The first `len` items, or all there are.
    pub fn start(&self, len: usize) -> Self {
        let len = len.min(self.len());
        let whole = len.saturating_sub(1) / CHUNK;
        let full_shelves = &self.shelves()[..whole / SHELF];
        let mut start = Self {
            shelves: (whole > 0).then(|| Arc::new(full_shelves.to_vec())),
            chunks: full_shelves.len() * SHELF,
            tail: self.items_of(whole)[..len - whole * CHUNK].to_vec(),
        };
        (start.chunks..whole).for_each(|index| start.shelve(self.chunk(index).clone()));
        start
    }
}

impl<T> Index<usize> for Log<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is within the log")
    }
}

impl<T> Extend<T> for Log<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> FromIterator<T> for Log<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut log = Self::default();
        log.extend(items);
        log
    }
}

impl<T: Serialize> Serialize for Log<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|item| items.serialize_element(item))?;
        items.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Log<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_like_a_vector_at_every_length_around_a_chunk_and_a_shelf() {
        let shelf = SHELF * CHUNK;
        for length in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 3 * CHUNK + 7, shelf, shelf + 1, 2 * shelf + 300] {
            let log: Log<usize> = (0..length).collect();
            assert_eq!((log.len(), log.is_empty()), (length, length == 0));
            assert_eq!(log.last().copied(), length.checked_sub(1));
            for start in [0, 1, CHUNK - 1, CHUNK, 2 * CHUNK + 1, length, 9 * CHUNK, shelf, shelf + CHUNK + 1] {
                assert!(log.since(start).copied().eq(start..length));
                assert_eq!(log.start(start), (0..start.min(length)).collect());
                assert_eq!(log.get(start), (start < length).then_some(&start));
                assert_eq!(log.partition_point(|item| *item < start), start.min(length));
            }
            assert_eq!(ron::from_str::<Log<usize>>(&ron::to_string(&log).unwrap()).unwrap(), log);
        }
    }

    #[test]
    fn clones_share_their_past_and_not_their_future() {
        let mut log: Log<usize> = (0..1000).collect();
        let mut clone = log.clone();
        log.extend(1000..2000);
        clone.extend([7; 500]);
        assert_eq!(log.shared_with(&clone), 3 * CHUNK);
        assert_eq!((log[1200], clone[1200]), (1200, 7));

        log.extend(2000..100_000);
        let clone = log.clone();
        assert_eq!(log.shared_with(&clone), 390 * CHUNK);
        log.extend(100_000..101_000);
        assert_eq!([log.shared_with(&clone), log.shared_with(&log.start(70_000))], [390 * CHUNK, 273 * CHUNK]);
        assert!(Arc::ptr_eq(&log.shelves()[2], &clone.shelves()[2]));
    }
}
