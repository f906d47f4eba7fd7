//! A list that only grows and is cheap to clone.

use std::cell::Cell;
use std::ops::Index;
use std::sync::Arc;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CHUNK: usize = 256;

/// Full chunks are frozen and shared between clones, so a clone copies only the last few items.
#[derive(Clone, Debug, PartialEq)]
pub struct Log<T> {
    frozen: Option<Arc<Vec<Arc<[T]>>>>,
    tail: Vec<T>,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { frozen: None, tail: Vec::new() }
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
        Arc::make_mut(self.frozen.get_or_insert_default()).push(self.tail.drain(..).collect());
    }

    pub fn clear(&mut self) {
        self.frozen = None;
        self.tail.clear();
    }

    #[inline]
    fn chunks(&self) -> &[Arc<[T]>] {
        self.frozen.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chunks().len() * CHUNK + self.tail.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tail.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        match self.chunks().get(index / CHUNK) {
            Some(chunk) => chunk.get(index % CHUNK),
            None => self.tail.get(index - self.chunks().len() * CHUNK),
        }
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
        let (first, rest, tail): (&[_], &[_], &[_]) = match self.chunks().get(start / CHUNK..) {
            Some([first, rest @ ..]) => (&first[start % CHUNK..], rest, &self.tail),
            _ => (&[], &[], self.tail.get(start - self.chunks().len() * CHUNK..).unwrap_or_default()),
        };
        first.iter().chain(rest.iter().flat_map(|chunk| chunk.iter())).chain(tail)
    }

    /// The index of the first item that is not `before`, in a log ordered by that.
    pub(crate) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        let whole = self.chunks().partition_point(|chunk| before(&chunk[CHUNK - 1]));
        whole * CHUNK + self.chunks().get(whole).map_or(&self.tail[..], |chunk| chunk).partition_point(before)
    }
}

impl<T: Clone> Log<T> {
    /// How many items at the start are the very same memory as in `other`.
    pub(crate) fn shared_with(&self, other: &Self) -> usize {
        CHUNK * self.chunks().iter().zip(other.chunks()).take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs)).count()
    }

    /// The first `len` items, or all there are.
    pub fn start(&self, len: usize) -> Self {
        let len = len.min(self.len());
        let whole = len.saturating_sub(1) / CHUNK;
        let tail = self.since(whole * CHUNK).take(len - whole * CHUNK).cloned().collect();
        Self { frozen: (whole > 0).then(|| Arc::new(self.chunks()[..whole].to_vec())), tail }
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
    fn behaves_like_a_vector_at_every_length_around_a_chunk() {
        for length in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 3 * CHUNK + 7] {
            let log: Log<usize> = (0..length).collect();
            assert_eq!((log.len(), log.is_empty()), (length, length == 0));
            assert_eq!(log.last().copied(), length.checked_sub(1));
            for start in [0, 1, CHUNK - 1, CHUNK, 2 * CHUNK + 1, length, 9 * CHUNK] {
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
    }
}
