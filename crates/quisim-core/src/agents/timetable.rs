//! The agents that one Transition is going to fire for, the earliest first.

const ABSENT: u32 = u32::MAX;
const CHILDREN: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A time or an integrated rate, from 0 up.
    pub due: f64,
    /// Decides between equal ones.
    pub turn: u64,
    pub slot: u32,
}

/// A heap that knows where each agent is in it.
#[derive(Clone, Default)]
pub(super) struct Timetable {
    entries: Vec<Entry>,
    places: Vec<u32>,
}

impl Entry {
    #[inline(always)]
    fn key(&self) -> u128 {
        u128::from(self.due.to_bits()) << 64 | u128::from(self.turn)
    }
}

impl Timetable {
    pub fn clear(&mut self) {
        self.entries.drain(..).for_each(|entry| self.places[entry.slot as usize] = ABSENT);
    }

    #[inline]
    pub fn first(&self) -> Option<Entry> {
        self.entries.first().copied()
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Option<Entry> {
        self.entries.get(*self.places.get(slot)? as usize).copied()
    }

    /// In place of any entry that the agent has.
    pub fn set(&mut self, slot: usize, due: f64, turn: u64) {
        if slot >= self.places.len() {
            self.places.resize(slot + 1, ABSENT);
        }
        let entry = Entry { due, turn, slot: slot as u32 };
        if self.places[slot] == ABSENT {
            self.places[slot] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.settle(self.places[slot] as usize, entry);
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        let Some(place) = self.places.get_mut(slot).filter(|place| **place != ABSENT) else { return };
        let place = std::mem::replace(place, ABSENT) as usize;
        if let Some(last) = self.entries.pop().filter(|_| place < self.entries.len()) {
            self.settle(place, last);
        }
    }

    /// Puts an entry into the hole at `place`, or as far above or below that as it belongs.
    fn settle(&mut self, mut place: usize, entry: Entry) {
        let start = place;
        while place > 0 && entry.key() < self.entries[(place - 1) / CHILDREN].key() {
            place = self.fill(place, (place - 1) / CHILDREN);
        }
        while place >= start && CHILDREN * place + 1 < self.entries.len() {
            let children = CHILDREN * place + 1..(CHILDREN * (place + 1) + 1).min(self.entries.len());
            match children.min_by_key(|&child| self.entries[child].key()) {
                Some(child) if self.entries[child].key() < entry.key() => place = self.fill(place, child),
                _ => break,
            }
        }
        (self.entries[place], self.places[entry.slot as usize]) = (entry, place as u32);
    }

    /// Gives the new hole.
    #[inline(always)]
    fn fill(&mut self, hole: usize, from: usize) -> usize {
        self.entries[hole] = self.entries[from];
        self.places[self.entries[hole].slot as usize] = hole as u32;
        from
    }
}
