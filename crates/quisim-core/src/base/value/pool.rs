//! The texts and lists of a run.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::{Datum, TAG_POOLED, Value};

/// Items and characters that may come in before anything is freed.
const LEAST_ALLOWANCE: usize = 1 << 18;
/// What a place in the pool takes itself, in items.
const OVERHEAD: usize = 4;

/// Holds each distinct text and list once, so that equal ones are equal [`Value`]s.
#[derive(Clone)]
pub(crate) struct Pool {
    store: RefCell<Store>,
    /// Items and characters that may still come in before the pool is crowded.
    allowance: Cell<usize>,
}

#[derive(Clone, Default)]
struct Store {
    places: Vec<Place>,
    vacant: Vec<u32>,
    /// An entry whose hash is taken is filed under the next free number.
    by_hash: HashMap<u64, u32>,
    /// So many places come first and are never freed.
    pinned: usize,
}

#[derive(Clone, Default)]
struct Place {
    /// Counts its entries, so that a value which has outlived its own is never taken for another.
    generation: u16,
    entry: Option<Entry>,
}

#[derive(Clone)]
struct Entry {
    content: Content,
    hash: u64,
    /// Items plus characters.
    size: usize,
}

#[derive(Clone)]
enum Content {
    Whole(Datum),
    /// The first so many items. The lists that grew out of one another share them.
    Grown(Rc<RefCell<Vec<Datum>>>, usize),
}

impl Content {
    fn datum(&self) -> Datum {
        match self {
            Self::Whole(datum) => datum.clone(),
            Self::Grown(items, length) => Datum::List(items.borrow()[..*length].into()),
        }
    }

    fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Grown(a, length), Self::Grown(b, other_length)) if Rc::ptr_eq(a, b) => length == other_length,
            _ => self.datum() == other.datum(),
        }
    }
}

/// Item by item, so that a list's hash goes on from that of its beginning.
fn hash_on(start: u64, items: &[Datum]) -> u64 {
    items.iter().fold(start, |hash, item| {
        let mut hasher = DefaultHasher::new();
        (hash, item).hash(&mut hasher);
        hasher.finish()
    })
}

fn size(datum: &Datum) -> usize {
    match datum {
        Datum::Text(text) => text.len(),
        Datum::List(items) => size_of_items(items),
        _ => 0,
    }
}

fn size_of_items(items: &[Datum]) -> usize {
    items.len() + items.iter().map(size).sum::<usize>()
}

impl Store {
    fn value(&self, index: u32) -> Value {
        let generation = u64::from(self.places[index as usize].generation);
        Value(f64::from_bits(TAG_POOLED | generation << 32 | u64::from(index)))
    }

    fn entry(&self, value: Value) -> Option<&Entry> {
        let index = value.pool_index().filter(|&index| self.value(index).same(value))?;
        self.places[index as usize].entry.as_ref()
    }

    fn file(&mut self, hash: u64, index: u32) {
        let mut key = hash;
        while *self.by_hash.entry(key).or_insert(index) != index {
            key = key.wrapping_add(1);
        }
    }

    fn find(&self, wanted: &Entry) -> Option<Value> {
        let filed = (0..).map_while(|step| self.by_hash.get(&wanted.hash.wrapping_add(step)));
        let is_wanted = |entry: &Entry| entry.hash == wanted.hash && entry.content.equals(&wanted.content);
        filed.map(|&index| self.value(index)).find(|&value| self.entry(value).is_some_and(is_wanted))
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self { store: RefCell::default(), allowance: Cell::new(LEAST_ALLOWANCE) }
    }
}

impl Pool {
    pub fn value(&self, datum: &Datum) -> Value {
        let hash = match datum {
            Datum::Undefined => return Value::UNDEFINED,
            Datum::Bool(truth) => return (*truth).into(),
            Datum::Number(number) => return (*number).into(),
            Datum::Text(_) => hash_on(1, std::slice::from_ref(datum)),
            Datum::List(items) => hash_on(0, items),
        };
        let size = size(datum);
        self.add(Entry { content: Content::Whole(datum.clone()), hash, size }, size)
    }

    /// A list's length and its size in items and characters. `None` for any other value.
    pub fn extent(&self, value: Value) -> Option<(usize, usize)> {
        let store = self.store.borrow();
        let entry = store.entry(value)?;
        match &entry.content {
            Content::Whole(Datum::List(items)) => Some((items.len(), entry.size)),
            Content::Whole(_) => None,
            Content::Grown(_, length) => Some((*length, entry.size)),
        }
    }

    /// Looks at a list's items without copying them. `None` for any other value.
    pub fn with_items<T>(&self, value: Value, look: impl FnOnce(&[Datum]) -> T) -> Option<T> {
        match &self.store.borrow().entry(value)?.content {
            Content::Whole(Datum::List(items)) => Some(look(items)),
            Content::Whole(_) => None,
            Content::Grown(items, length) => Some(look(&items.borrow()[..*length])),
        }
    }

    /// `list` with more items at its end. The time that this takes does not grow with a list that keeps growing.
    pub fn append(&self, list: Value, more: &[Datum]) -> Value {
        let base = self.store.borrow().entry(list).cloned().expect("the list is in the pool");
        let fits = |rest: &[Datum]| rest.is_empty() || rest.starts_with(more);
        let (items, length, copied) = match base.content {
            _ if more.is_empty() => return list,
            Content::Grown(items, length) if fits(&items.borrow()[length..]) => (items, length, 0),
            other => {
                let Datum::List(items) = other.datum() else { unreachable!("only a list has an extent") };
                (Rc::new(RefCell::new(items.to_vec())), items.len(), items.len())
            }
        };
        if items.borrow().len() == length {
            items.borrow_mut().extend_from_slice(more);
        }
        let (content, added) = (Content::Grown(items, length + more.len()), size_of_items(more));
        self.add(Entry { content, hash: hash_on(base.hash, more), size: base.size + added }, copied + added)
    }

    /// `weight` is how much of its size no other entry has.
    fn add(&self, entry: Entry, weight: usize) -> Value {
        let store = &mut *self.store.borrow_mut();
        if let Some(value) = store.find(&entry) {
            return value;
        }
        self.allowance.set(self.allowance.get().saturating_sub(weight + OVERHEAD));
        let index = store.vacant.pop().unwrap_or_else(|| {
            store.places.push(Place::default());
            store.places.len() as u32 - 1
        });
        store.file(entry.hash, index);
        store.places[index as usize].entry = Some(entry);
        store.value(index)
    }

    /// The text or list in this place.
    pub fn at(&self, index: u32) -> Value {
        self.store.borrow().value(index)
    }

    pub fn has_freed(&self, value: Value) -> bool {
        value.pool_index().is_some() && self.store.borrow().entry(value).is_none()
    }

    pub fn datum(&self, value: Value) -> Datum {
        if value.pool_index().is_some() {
            self.store.borrow().entry(value).expect("what holds a value names it in `keep_values`").content.datum()
        } else if let Some(truth) = value.as_bool() {
            Datum::Bool(truth)
        } else if value.is_undefined() {
            Datum::Undefined
        } else {
            Datum::Number(value.number())
        }
    }

    /// All that it holds now stays for ever: the model's constants.
    pub fn pin(&self) {
        let store = &mut *self.store.borrow_mut();
        store.pinned = store.places.len();
    }

    /// Whether so much has come in that freeing pays.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.allowance.get() == 0
    }

    /// Frees all but the values that `name_survivors` keeps.
    pub fn free_all_but(&self, name_survivors: impl FnOnce(&mut Survivors)) {
        let mut survivors = Survivors { is_kept: vec![false; self.store.borrow().places.len()], seen: 0 };
        name_survivors(&mut survivors);
        let store = &mut *self.store.borrow_mut();
        store.by_hash.clear();
        for (index, is_kept) in survivors.is_kept.into_iter().enumerate() {
            let place = &mut store.places[index];
            let Some(hash) = place.entry.as_ref().map(|entry| entry.hash) else { continue };
            if is_kept || index < store.pinned {
                store.file(hash, index as u32);
            } else {
                *place = Place { generation: place.generation.wrapping_add(1), entry: None };
                store.vacant.push(index as u32);
            }
        }
        // In a large model the search takes longer, so it is made less often.
        self.allowance.set(LEAST_ALLOWANCE.max(survivors.seen + OVERHEAD * store.by_hash.len()));
    }
}

/// The values that are still in use.
pub(crate) struct Survivors {
    is_kept: Vec<bool>,
    seen: usize,
}

impl Survivors {
    pub fn keep(&mut self, value: Value) {
        self.seen += 1;
        if let Some(index) = value.pool_index() {
            self.keep_place(index);
        }
    }

    pub fn keep_cells(&mut self, cells: &[Cell<Value>]) {
        cells.iter().for_each(|cell| self.keep(cell.get()));
    }

    pub fn keep_place(&mut self, index: u32) {
        self.is_kept[index as usize] = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(numbers: &[f64]) -> Vec<Datum> {
        numbers.iter().map(|&number| number.into()).collect()
    }

    #[test]
    fn only_pinned_and_kept_values_survive() {
        let pool = Pool::default();
        let pinned = pool.value(&"pinned".into());
        pool.pin();
        let [kept, lost] = ["kept", "lost"].map(|text| pool.value(&text.into()));
        pool.free_all_but(|survivors| survivors.keep(kept));
        let next = pool.value(&"next".into());
        assert_eq!(next.pool_index(), lost.pool_index());
        assert_eq!([pinned, kept, lost, next].map(|value| pool.has_freed(value)), [false, false, true, false]);
        assert!(pool.value(&"kept".into()).same(kept));
    }

    #[test]
    fn a_grown_list_equals_a_whole_one_and_leaves_its_beginnings_alone() {
        let pool = Pool::default();
        let list = |items: &[f64]| Datum::List(numbers(items).into());
        let one = pool.append(pool.value(&list(&[])), &numbers(&[1.0]));
        let [two, other, again, longer] =
            [&[2.0][..], &[3.0], &[2.0], &[2.0, 4.0]].map(|more| pool.append(one, &numbers(more)));
        assert!(two.same(again) && two.same(pool.value(&list(&[1.0, 2.0]))));
        let expected = [list(&[1.0]), list(&[1.0, 2.0]), list(&[1.0, 3.0]), list(&[1.0, 2.0, 4.0])];
        assert_eq!([one, two, other, longer].map(|value| pool.datum(value)), expected);
    }
}
