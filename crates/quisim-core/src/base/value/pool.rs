//! The texts and lists of a run.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use super::IS_LIST;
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
    /// The ids of the populations, by their numbers.
    populations: Vec<Arc<str>>,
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
    /// References, which are slow to spell out.
    Agents(Rc<[Value]>),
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
    fn datum(&self, content: &Content) -> Datum {
        match content {
            Content::Whole(datum) => datum.clone(),
            Content::Grown(items, length) => Datum::List(items.borrow()[..*length].into()),
            Content::Agents(agents) => Datum::List(agents.iter().filter_map(|&agent| self.spelt(agent)).collect()),
        }
    }

    fn spelt(&self, agent: Value) -> Option<Datum> {
        let (population, index) = agent.as_agent()?;
        Some(Datum::Text(format!("{}#{index}", self.populations[population]).into()))
    }

    fn are_equal(&self, a: &Content, b: &Content) -> bool {
        match (a, b) {
            (Content::Grown(a, length), Content::Grown(b, other_length)) if Rc::ptr_eq(a, b) => length == other_length,
            (Content::Agents(a), Content::Agents(b)) => a.iter().map(|it| it.bits()).eq(b.iter().map(|it| it.bits())),
            _ => self.datum(a) == self.datum(b),
        }
    }

    fn value(&self, index: u32) -> Value {
        let Place { generation, entry } = &self.places[index as usize];
        let is_text = matches!(entry, Some(Entry { content: Content::Whole(Datum::Text(_)), .. }));
        let kind = (u64::from(*generation) << 32 | IS_LIST) ^ if is_text { IS_LIST } else { 0 };
        Value(f64::from_bits(TAG_POOLED | kind | u64::from(index)))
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
        let is_wanted = |entry: &Entry| entry.hash == wanted.hash && self.are_equal(&entry.content, &wanted.content);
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
            Datum::Text(text) if let Some(agent) = self.agent(text) => return agent,
            Datum::Text(_) => hash_on(1, std::slice::from_ref(datum)),
            Datum::List(items) => hash_on(0, items),
        };
        let size = size(datum);
        self.add(Entry { content: Content::Whole(datum.clone()), hash, size }, size)
    }

    /// Has texts such as `people#3` stand for references.
    pub fn name_populations(&self, ids: Vec<Arc<str>>) {
        self.store.borrow_mut().populations = ids;
    }

    /// The reference that a text stands for.
    pub fn agent(&self, text: &str) -> Option<Value> {
        let store = self.store.borrow();
        let (id, written) = text.rsplit_once('#').filter(|_| !store.populations.is_empty())?;
        let index = written.parse().ok().filter(|index: &u32| index.to_string() == written)?;
        Some(Value::agent(store.populations.iter().position(|it| **it == *id)?, index))
    }

    pub fn list_of_agents(&self, agents: Rc<[Value]>) -> Value {
        let hash = agents
            .iter()
            .fold(0, |hash: u64, agent| (hash.rotate_left(23) ^ agent.bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let size = agents.len();
        self.add(Entry { content: Content::Agents(agents), hash, size }, size)
    }

    /// `undefined` past the end of a list, and `None` for any other value.
    pub fn item(&self, list: Value, index: usize) -> Option<Value> {
        if let Content::Agents(agents) = &self.store.borrow().entry(list)?.content {
            return Some(agents.get(index).copied().unwrap_or(Value::UNDEFINED));
        }
        Some(self.value(&self.with_items(list, |items| items.get(index).cloned())?.unwrap_or_default()))
    }

    /// A list's length and its size in items and characters. `None` for any other value.
    pub fn extent(&self, value: Value) -> Option<(usize, usize)> {
        let store = self.store.borrow();
        let entry = store.entry(value)?;
        match &entry.content {
            Content::Whole(Datum::List(items)) => Some((items.len(), entry.size)),
            Content::Whole(_) => None,
            Content::Grown(_, length) => Some((*length, entry.size)),
            Content::Agents(agents) => Some((agents.len(), entry.size)),
        }
    }

    /// Looks at a list's items without copying them. `None` for any other value.
    pub fn with_items<T>(&self, value: Value, look: impl FnOnce(&[Datum]) -> T) -> Option<T> {
        let store = self.store.borrow();
        match &store.entry(value)?.content {
            Content::Agents(agents) => Some(look(&Vec::from_iter(agents.iter().filter_map(|&it| store.spelt(it))))),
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
                let Datum::List(items) = self.store.borrow().datum(&other) else {
                    unreachable!("only a list has an extent")
                };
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

    /// As JavaScript has it.
    #[inline]
    pub fn is_true(&self, value: Value) -> bool {
        match value.is_opaque() {
            true => value.is_list() || self.store.borrow().entry(value).is_none_or(|text| text.size > 0),
            false => value.as_bool().unwrap_or_else(|| value.raw().abs() > 0.0),
        }
    }

    pub fn has_freed(&self, value: Value) -> bool {
        value.pool_index().is_some() && self.store.borrow().entry(value).is_none()
    }

    pub fn datum(&self, value: Value) -> Datum {
        if value.pool_index().is_some() {
            let store = self.store.borrow();
            store.datum(&store.entry(value).expect("what holds a value names it in `keep_values`").content)
        } else if let Some(spelt) = value.as_agent().and_then(|_| self.store.borrow().spelt(value)) {
            spelt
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
