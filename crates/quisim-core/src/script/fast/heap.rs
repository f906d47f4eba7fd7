//! The arrays and objects of one machine. Changes to them can be undone until the evaluation has ended.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::value::{Survivors, Value};

const TAG_OBJECT: u64 = 0x7ffe << 48;
const NULL: u64 = 0x7ffc << 48 | 1;

/// Items and characters that one evaluation may make. boa, which collects garbage as it runs, takes over beyond that.
const ALLOWANCE: usize = 1 << 23;
/// So many items are looked at or moved for the price of making one.
const LOOKS_FOR_AN_ITEM: usize = 32;
/// What an object takes itself, in items.
const OVERHEAD: usize = 12;
const LEAST_BETWEEN_COLLECTIONS: usize = 1024;
const SHORT_LOG: usize = 64;

#[inline]
pub(super) fn null() -> Value {
    Value::plain(f64::from_bits(NULL))
}

#[inline]
pub(in crate::script) fn is_null(value: Value) -> bool {
    value.bits() == NULL
}

#[inline]
pub(super) fn is_nullish(value: Value) -> bool {
    value.is_undefined() || is_null(value)
}

#[inline]
pub(in crate::script) fn object_index(value: Value) -> Option<usize> {
    (value.bits() >> 48 == TAG_OBJECT >> 48).then_some(value.bits() as u32 as usize)
}

/// Whether it means nothing outside the machine.
#[inline]
pub(super) fn is_local(value: Value) -> bool {
    object_index(value).is_some() || is_null(value)
}

fn reference(index: usize) -> Value {
    Value::plain(f64::from_bits(TAG_OBJECT | index as u64))
}

/// By the bits of the key, in the order in which they came.
pub(super) type Entries = IndexMap<u64, Value, FxBuildHasher>;

#[derive(Clone)]
pub(in crate::script) enum Object {
    /// A hole is unassigned.
    Array(VecDeque<Value>),
    /// A key that spells a number is that number.
    Plain(Entries),
    Map(Entries),
    Set(Entries),
}

impl Object {
    pub fn len(&self) -> usize {
        match self {
            Self::Array(items) => items.len(),
            Self::Plain(entries) | Self::Map(entries) | Self::Set(entries) => entries.len(),
        }
    }

    /// An array's keys are its indexes.
    pub fn entry(&self, place: usize) -> Option<(Value, Value)> {
        match self {
            Self::Array(items) => Some((place.into(), *items.get(place)?)),
            Self::Plain(entries) | Self::Map(entries) | Self::Set(entries) => {
                entries.get_index(place).map(|(&key, &value)| (Value::plain(f64::from_bits(key)), value))
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        (0..).map_while(|place| self.entry(place))
    }

    #[inline]
    fn value_mut(&mut self, place: usize) -> &mut Value {
        match self {
            Self::Array(items) => &mut items[place],
            Self::Plain(entries) | Self::Map(entries) | Self::Set(entries) => &mut entries[place],
        }
    }

    fn insert(&mut self, place: usize, (key, value): (Value, Value)) {
        match self {
            Self::Array(items) if place == items.len() => items.push_back(value),
            Self::Array(items) => items.insert(place, value),
            Self::Plain(entries) | Self::Map(entries) | Self::Set(entries) => {
                entries.shift_insert(place, key.bits(), value);
            }
        }
    }

    fn remove(&mut self, place: usize) {
        match self {
            Self::Array(items) => drop(items.remove(place)),
            Self::Plain(entries) | Self::Map(entries) | Self::Set(entries) => drop(entries.shift_remove_index(place)),
        }
    }

    /// How many others move when an entry comes or goes there.
    fn displaced(&self, place: usize) -> usize {
        if matches!(self, Self::Array(_)) { place.min(self.len() - place) } else { self.len() - place }
    }
}

#[derive(Clone)]
enum Undo {
    Replace(usize, Value),
    Remove(usize),
    Insert(usize, (Value, Value)),
    Restore(Box<Object>),
}

/// Every method that gives an `Option` gives `None` once the allowance is spent.
#[derive(Clone, Default)]
pub(super) struct Heap {
    objects: Vec<Object>,
    /// For each object: the last evaluation whose changes to it need no entry in the log, as it was made or copied then.
    exemptions: Vec<u64>,
    evaluation: u64,
    log: Vec<(usize, Undo)>,
    spent: usize,
    /// Since the last collection, less what survived that.
    growth: isize,
}

impl Heap {
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    #[inline]
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.objects.get(object_index(value)?)
    }

    #[inline]
    pub fn array(&self, value: Value) -> Option<&VecDeque<Value>> {
        if let Object::Array(items) = self.object(value)? { Some(items) } else { None }
    }

    #[inline]
    pub fn spend(&mut self, items: usize) -> Option<()> {
        self.spent = self.spent.saturating_add(items);
        (self.spent <= ALLOWANCE).then_some(())
    }

    #[inline]
    pub fn spend_looking(&mut self, items: usize) -> Option<()> {
        self.spend(items / LOOKS_FOR_AN_ITEM)
    }

    pub fn add(&mut self, object: Object) -> Option<Value> {
        self.spend(OVERHEAD + object.len())?;
        self.objects.push(object);
        self.exemptions.push(self.evaluation);
        Some(reference(self.objects.len() - 1))
    }

    pub fn add_array(&mut self, items: impl Into<VecDeque<Value>>) -> Option<Value> {
        self.add(Object::Array(items.into()))
    }

    #[inline]
    pub fn replace(&mut self, object: Value, place: usize, value: Value) -> Option<()> {
        let index = self.prepare(object, |old| Some(Undo::Replace(place, old.entry(place)?.1)))?;
        *self.objects[index].value_mut(place) = value;
        Some(())
    }

    /// An array takes no notice of the key.
    pub fn insert(&mut self, object: Value, place: usize, entry: (Value, Value)) -> Option<()> {
        self.spend(1 + self.object(object)?.displaced(place) / LOOKS_FOR_AN_ITEM)?;
        let index = self.prepare(object, |_| Some(Undo::Remove(place)))?;
        self.objects[index].insert(place, entry);
        Some(())
    }

    pub fn remove(&mut self, object: Value, place: usize) -> Option<Value> {
        let entry = self.object(object)?.entry(place)?;
        self.spend_looking(self.object(object)?.displaced(place))?;
        let index = self.prepare(object, |_| Some(Undo::Insert(place, entry)))?;
        self.objects[index].remove(place);
        Some(entry.1)
    }

    /// For a change to all of it.
    pub fn rework(&mut self, object: Value) -> Option<&mut Object> {
        self.spend(self.object(object)?.len())?;
        let index = object_index(object)?;
        self.save_whole(index);
        self.objects.get_mut(index)
    }

    /// Logs how to undo a change, and gives the object's index. A copy takes over once the log is the longer.
    #[inline]
    fn prepare(&mut self, object: Value, undo: impl FnOnce(&Object) -> Option<Undo>) -> Option<usize> {
        let index = object_index(object)?;
        if self.log.len() > SHORT_LOG && self.log.len() > self.objects[index].len() {
            self.save_whole(index);
        } else if self.exemptions[index] != self.evaluation {
            self.log.push((index, undo(&self.objects[index])?));
        }
        Some(index)
    }

    fn save_whole(&mut self, index: usize) {
        if std::mem::replace(&mut self.exemptions[index], self.evaluation) != self.evaluation {
            self.log.push((index, Undo::Restore(Box::new(self.objects[index].clone()))));
        }
    }

    pub fn undo(&mut self) {
        while let Some((index, undo)) = self.log.pop() {
            let object = &mut self.objects[index];
            match undo {
                Undo::Replace(place, value) => *object.value_mut(place) = value,
                Undo::Remove(place) => object.remove(place),
                Undo::Insert(place, entry) => object.insert(place, entry),
                Undo::Restore(old) => *object = *old,
            }
        }
    }

    #[inline]
    pub fn is_touched(&self) -> bool {
        self.spent | self.log.len() != 0
    }

    /// Ends an evaluation. The roots are all that the code can still reach objects by.
    #[inline(never)]
    pub fn commit(&mut self, roots: &mut [Value]) {
        self.log.clear();
        self.evaluation += 1;
        self.growth += std::mem::take(&mut self.spent) as isize;
        if self.growth > LEAST_BETWEEN_COLLECTIONS as isize {
            self.collect(roots);
        }
    }

    #[cold]
    fn collect(&mut self, roots: &mut [Value]) {
        let mut old = Vec::from_iter(self.objects.drain(..).map(Ok::<Object, usize>));
        let mut carry_over = |value: Value, kept: &mut Vec<Object>| {
            let Some(index) = object_index(value) else { return value };
            let place = *old[index].as_ref().err().unwrap_or(&kept.len());
            kept.extend(std::mem::replace(&mut old[index], Err(place)));
            reference(place)
        };
        let (kept, mut size, mut next) = (&mut self.objects, roots.len(), 0);
        roots.iter_mut().for_each(|root| *root = carry_over(*root, kept));
        while let Some(length) = kept.get(next).map(Object::len) {
            for place in 0..length {
                let value = *kept[next].value_mut(place);
                *kept[next].value_mut(place) = carry_over(value, kept);
            }
            (size, next) = (size + OVERHEAD + length, next + 1);
        }
        self.exemptions.truncate(kept.len());
        self.growth = -(size as isize);
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        for (key, value) in self.objects.iter().flat_map(Object::entries) {
            survivors.keep(key);
            survivors.keep(value);
        }
    }
}
