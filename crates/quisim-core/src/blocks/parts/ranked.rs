//! Things in the order of their ranks.

use std::collections::BTreeMap;

use super::Rank;

/// Up to this many, shifting an array beats a tree.
const FEW: usize = 32;

#[derive(Clone)]
pub(crate) struct Ranked<T> {
    /// The first one last. Empty while `many` is in use.
    few: Vec<(u128, T)>,
    many: BTreeMap<u128, T>,
}

fn key(rank: Rank) -> u128 {
    u128::from(rank.0) << 64 | u128::from(rank.1)
}

fn ranked<T>((key, item): (u128, T)) -> (Rank, T) {
    (((key >> 64) as u64, key as u64), item)
}

impl<T> Default for Ranked<T> {
    fn default() -> Self {
        Self { few: Vec::new(), many: BTreeMap::new() }
    }
}

impl<T: Copy> Ranked<T> {
    pub fn clear(&mut self) {
        self.few.clear();
        self.many.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.few.len() + self.many.len()
    }

    #[inline]
    pub fn insert(&mut self, rank: Rank, item: T) {
        let new = (key(rank), item);
        if !self.many.is_empty() || self.few.len() == FEW {
            return self.insert_among_many(new);
        }
        let mut at = self.few.len();
        self.few.push(new);
        while at > 0 && self.few[at - 1].0 < new.0 {
            self.few[at] = self.few[at - 1];
            at -= 1;
        }
        self.few[at] = new;
    }

    #[inline(never)]
    fn insert_among_many(&mut self, (key, item): (u128, T)) {
        self.many.extend(self.few.drain(..));
        self.many.insert(key, item);
    }

    #[inline]
    pub fn remove(&mut self, rank: Rank) {
        match self.few.iter().rposition(|entry| entry.0 == key(rank)) {
            Some(at) if at + 1 == self.few.len() => self.few.truncate(at),
            Some(at) => drop(self.few.remove(at)),
            None => self.remove_among_many(key(rank)),
        }
    }

    #[inline(never)]
    fn remove_among_many(&mut self, key: u128) {
        self.many.remove(&key);
        if self.many.len() == FEW / 4 {
            self.few.extend(std::mem::take(&mut self.many).into_iter().rev());
        }
    }

    pub fn get(&self, rank: Rank) -> Option<T> {
        let among_few = self.few.iter().find(|entry| entry.0 == key(rank)).map(|entry| &entry.1);
        among_few.or_else(|| self.many.get(&key(rank))).copied()
    }

    #[inline]
    pub fn first(&self) -> Option<(Rank, T)> {
        self.few.last().copied().or_else(|| self.many.first_key_value().map(|(key, item)| (*key, *item))).map(ranked)
    }

    #[inline]
    pub fn last(&self) -> Option<(Rank, T)> {
        self.few.first().copied().or_else(|| self.many.last_key_value().map(|(key, item)| (*key, *item))).map(ranked)
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<(Rank, T)> {
        self.first().inspect(|first| self.remove(first.0))
    }

    #[inline]
    pub fn pop_last(&mut self) -> Option<(Rank, T)> {
        self.last().inspect(|last| self.remove(last.0))
    }

    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.few.iter().rev().map(|entry| &entry.1).chain(self.many.values())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    #[test]
    fn it_keeps_its_order_as_it_grows_and_shrinks() {
        let (mut stream, mut ranked, mut expected) = (Stream::own(1, 0, 0), Ranked::default(), BTreeMap::new());
        for turn in 0..4000_u64 {
            let (is_growing, dice) = (turn / 200 % 2 == 0, stream.uniform());
            if stream.uniform() < if is_growing { 0.7 } else { 0.25 } {
                ranked.insert(((dice * 9.0) as u64, turn), turn);
                expected.insert(((dice * 9.0) as u64, turn), turn);
            } else if dice < 0.3 {
                assert_eq!(ranked.pop_first(), expected.pop_first());
            } else if dice < 0.6 {
                assert_eq!(ranked.pop_last(), expected.pop_last());
            } else if let Some(&rank) = expected.keys().nth(expected.len() / 2) {
                assert_eq!(ranked.get(rank), expected.remove(&rank));
                ranked.remove(rank);
            }
            assert!(ranked.items().eq(expected.values()) && ranked.len() == expected.len());
        }
    }
}
