//! The methods and functions of JavaScript that take no callback.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use super::heap::{Entries, Object, is_local, is_null, is_nullish};
use super::plan::{assigned, unassigned};
use super::store::{Store, are_identical, index, present};
use crate::base::value::{Value, sortable};
use crate::script::library::{greater, lesser};
use crate::script::sorting::merge_sort;

/// A method gets its receiver first. `None` gives up.
pub(super) type Builtin = fn(&mut Store, &[Value]) -> Option<Value>;

/// With whether it changes its receiver.
pub(super) fn method(name: &str) -> Option<(Builtin, bool)> {
    let changing: Builtin = match name {
        "push" => push,
        "pop" => |store, all| take(store, all[0], |length| length - 1),
        "shift" => |store, all| take(store, all[0], |_| 0),
        "unshift" => |store, all| put_in(store, all[0], 0, &all[1..]),
        "splice" => splice,
        "fill" => |store, all| {
            let places = range(store.heap.array(all[0])?.len(), all.get(2..)?)?;
            store.heap.spend_looking(places.len())?;
            places.into_iter().try_for_each(|place| store.heap.replace(all[0], place, all[1])).map(|()| all[0])
        },
        "reverse" => {
            |store, all| reworked(store, all[0]).map(|items| items.make_contiguous().reverse()).map(|()| all[0])
        }
        "set" | "add" => set,
        "delete" => |store, all| {
            let place = collection(store, all[0])?.get_index_of(&map_key(*all.get(1)?)?);
            place.map_or(Some(Value::FALSE), |place| store.heap.remove(all[0], place).map(|_| Value::TRUE))
        },
        "clear" => |store, all| {
            let (Object::Map(entries) | Object::Set(entries)) = store.heap.rework(all[0])? else { return None };
            entries.clear();
            Some(Value::UNDEFINED)
        },
        _ => return Some((looking_method(name)?, false)),
    };
    Some((changing, true))
}

fn looking_method(name: &str) -> Option<Builtin> {
    Some(match name {
        "indexOf" => |store, all| Some(position(store, all)?.map_or(Value::plain(-1.0), Value::from)),
        "includes" => |store, all| match all[0].is_text() {
            true => texts(store, all).map(|[text, part]| text.contains(&*part).into()),
            false => Some(position(store, all)?.is_some().into()),
        },
        "at" => |store, all| {
            let (place, length) = (all.get(1)?.raw(), store.length(all[0])? as f64);
            store.item(
                all[0],
                Some(if place < 0.0 { place + length } else { place }).filter(|it| it.fract() == 0.0)?.into(),
            )
        },
        "slice" => slice,
        "concat" => |store, all| {
            let mut joined = store.items(all[0])?.clone();
            for &more in &all[1..] {
                if is_array(store, more) {
                    joined.extend(store.items(more)?)
                } else {
                    joined.push_back(more)
                }
                store.heap.spend(joined.len())?;
            }
            store.heap.add_array(joined)
        },
        "join" => |store, all| {
            let between = all.get(1).map_or(Some(",".into()), |&text| store.text(text))?;
            let mut words = Vec::new();
            for item in store.items(all[0])?.clone().into_iter().map(|item| present(Some(item))) {
                words.push(if is_nullish(item) { "".into() } else { store.spelt(item)? });
                store.heap.spend(words.last()?.len() + between.len())?;
            }
            store.new_text(&words.join(&between))
        },
        "get" => |store, all| match store.heap.object(all[0])? {
            Object::Map(entries) => Some(present(entries.get(&map_key(*all.get(1)?)?).copied())),
            _ => None,
        },
        "has" => |store, all| Some(collection(store, all[0])?.contains_key(&map_key(*all.get(1)?)?).into()),
        "startsWith" => |store, all| texts(store, all).map(|[text, part]| text.starts_with(&*part).into()),
        "endsWith" => |store, all| texts(store, all).map(|[text, part]| text.ends_with(&*part).into()),
        "toUpperCase" => |store, all| ascii(store, all[0]).and_then(|text| store.new_text(&text.to_uppercase())),
        "toLowerCase" => |store, all| ascii(store, all[0]).and_then(|text| store.new_text(&text.to_lowercase())),
        "trim" => |store, all| ascii(store, all[0]).and_then(|text| store.new_text(text.trim())),
        "split" => |store, all| {
            let [text, between] = texts(store, all).filter(|[_, between]| !between.is_empty())?;
            let parts = text.split(&*between).map(|part| store.new_text(part)).collect::<Option<Vec<_>>>()?;
            store.heap.add_array(parts)
        },
        _ => return None,
    })
}

/// Such as `Object.keys`; `owner` is empty for `String`. Each has exactly one argument.
pub(super) fn function(owner: &str, name: &str) -> Option<Builtin> {
    Some(match (owner, name) {
        ("", "String") => |store, all| store.spelt(all[0]).and_then(|text| store.new_text(&text)),
        ("", "Number") => |store, all| match all[0].is_opaque() {
            true => store.key(all[0]).filter(|number| !number.is_opaque()),
            false => Some(all[0].number().into()),
        },
        ("", "Array") => |store, all| {
            let array = store.heap.add_array([])?;
            store.resize(array, index(all[0])?).map(|()| array)
        },
        ("Array", "isArray") => |store, all| Some(is_array(store, all[0]).into()),
        ("Number", "isFinite") => |_, all| Some(all[0].raw().is_finite().into()),
        ("Number", "isInteger") => |_, all| Some((all[0].raw().fract() == 0.0).into()),
        ("Number", "isNaN") => |_, all| Some((all[0].bits() == Value::NAN.bits()).into()),
        ("Object", "keys") => keys,
        ("Object", "values") => |store, all| listed(store, all[0], |_, (_, value)| Some(value)),
        ("Object", "entries") => |store, all| {
            listed(store, all[0], |store, (key, value)| {
                spelt_key(store, key).and_then(|key| store.heap.add_array([key, value]))
            })
        },
        _ => return None,
    })
}

pub(super) fn array(store: &mut Store, items: &[Value]) -> Option<Value> {
    store.heap.add_array(items.to_vec())
}

/// Keys and values take turns.
pub(super) fn object(store: &mut Store, all: &[Value]) -> Option<Value> {
    let entries = all.chunks_exact(2).map(|pair| Some((store.key(pair[0])?.bits(), pair[1]))).collect::<Option<_>>()?;
    store.heap.add(Object::Plain(entries))
}

pub(super) fn push(store: &mut Store, all: &[Value]) -> Option<Value> {
    put_in(store, all[0], store.heap.array(all[0])?.len(), &all[1..])
}

/// `...` in an array.
pub(super) fn extend(store: &mut Store, all: &[Value]) -> Option<Value> {
    let more = Vec::from_iter(store.items(all[1])?.iter().map(|&item| present(Some(item))));
    put_in(store, all[0], store.heap.array(all[0])?.len(), &more)
}

/// Lets only an array pass.
pub(super) fn require_array(store: &mut Store, all: &[Value]) -> Option<Value> {
    is_array(store, all[0]).then_some(all[0])
}

/// An item for a callback, which would not be called for a hole.
pub(super) fn dense_item(store: &mut Store, all: &[Value]) -> Option<Value> {
    let place = index(all[1])?;
    store.heap.array(all[0]).map_or_else(|| store.pool.item(all[0], place), |items| assigned(*items.get(place)?))
}

/// `key in holder`, with the key first.
pub(super) fn has_key(store: &mut Store, all: &[Value]) -> Option<Value> {
    let key = store.key(all[0])?;
    Some(Value::from(match store.heap.object(all[1])? {
        Object::Plain(entries) => entries.contains_key(&key.bits()),
        Object::Array(items) => items.get(index(key)?).copied().and_then(assigned).is_some(),
        _ => return None,
    }))
}

/// The operator.
pub(super) fn delete(store: &mut Store, all: &[Value]) -> Option<Value> {
    let key = store.key(all[1])?;
    let Object::Plain(entries) = store.heap.object(all[0])? else { return None };
    entries
        .get_index_of(&key.bits())
        .into_iter()
        .try_for_each(|place| store.heap.remove(all[0], place).map(drop))
        .map(|()| Value::TRUE)
}

pub(super) fn keys(store: &mut Store, all: &[Value]) -> Option<Value> {
    listed(store, all[0], |store, (key, _)| spelt_key(store, key))
}

pub(super) const TYPE_NAMES: [&str; 5] = ["number", "string", "boolean", "undefined", "object"];

/// The value is followed by [`TYPE_NAMES`].
pub(super) fn type_of(_: &mut Store, all: &[Value]) -> Option<Value> {
    let value = present(Some(all[0]));
    let kinds = [value.is_text(), value.as_bool().is_some(), value.is_undefined(), value.is_opaque()];
    Some(all[kinds.iter().position(|&is| is).map_or(1, |kind| kind + 2)])
}

pub(super) fn least(store: &mut Store, all: &[Value]) -> Option<Value> {
    Some(numbers(store, all[0])?.into_iter().map(Value::number).fold(f64::INFINITY, lesser).into())
}

pub(super) fn greatest(store: &mut Store, all: &[Value]) -> Option<Value> {
    Some(numbers(store, all[0])?.into_iter().map(Value::number).fold(f64::NEG_INFINITY, greater).into())
}

pub(super) fn numbers(store: &mut Store, array: Value) -> Option<Vec<Value>> {
    let length = store.length(array)?;
    store.heap.spend_looking(length)?;
    store.items(array)?.iter().map(|item| (!item.is_opaque()).then(|| item.number().into())).collect()
}

/// Sorts an array by a second one of numbers, and keeps the order of equals. Gives how many comparisons that took.
pub(super) fn sort_by_keys(store: &mut Store, all: &[Value]) -> Option<Value> {
    let keys = numbers(store, all[1]).filter(|keys| !keys.iter().any(|key| key.raw().is_nan()))?;
    // Nothing else bounds the time of a sort in a loop.
    store.heap.spend(2 * keys.len() * keys.len().max(1).ilog2() as usize)?;
    let items = reworked(store, all[0])?;
    let mut pairs = Vec::from_iter(keys.into_iter().map(|key| sortable(key.raw())).zip(items.drain(..)));
    let mut comparisons = 0_usize;
    let Ok(()) = merge_sort(&mut pairs, |a, b| {
        comparisons += 1;
        Ok::<_, Infallible>(a.0 < b.0)
    });
    items.extend(pairs.into_iter().map(|pair| pair.1));
    Some(comparisons.into())
}

fn is_array(store: &Store, value: Value) -> bool {
    value.is_list() || store.heap.array(value).is_some()
}

fn reworked<'a>(store: &'a mut Store, array: Value) -> Option<&'a mut VecDeque<Value>> {
    if let Object::Array(items) = store.heap.rework(array)? { Some(items) } else { None }
}

/// Gives the new length.
fn put_in(store: &mut Store, array: Value, first: usize, items: &[Value]) -> Option<Value> {
    let length = store.heap.array(array)?.len() + items.len();
    (first..)
        .zip(items)
        .try_for_each(|(place, &item)| store.heap.insert(array, place, (Value::ZERO, item)))
        .map(|()| length.into())
}

fn take(store: &mut Store, array: Value, place: fn(usize) -> usize) -> Option<Value> {
    match store.heap.array(array)?.len() {
        0 => Some(Value::UNDEFINED),
        length => Some(present(Some(store.heap.remove(array, place(length))?))),
    }
}

/// A start and an end, which count from the back if they are below 0.
fn range(length: usize, ends: &[Value]) -> Option<Range<usize>> {
    let place = |given: Option<&Value>, otherwise: usize| match given.filter(|it| !it.is_undefined()) {
        None => Some(otherwise),
        Some(given) if given.is_opaque() => None,
        Some(given) if given.number() <= -1.0 => Some(length.saturating_sub(-given.number() as usize)),
        Some(given) => Some(length.min(given.number() as usize)),
    };
    let start = place(ends.first(), 0)?;
    Some(start..place(ends.get(1), length)?.max(start))
}

fn slice(store: &mut Store, all: &[Value]) -> Option<Value> {
    if all[0].is_text() {
        let text = ascii(store, all[0])?;
        return store.new_text(&text[range(text.len(), &all[1..])?]);
    }
    let items = store.items(all[0])?;
    let part = Vec::from_iter(items.range(range(items.len(), &all[1..])?).copied());
    store.heap.add_array(part)
}

fn splice(store: &mut Store, all: &[Value]) -> Option<Value> {
    let rest = range(store.heap.array(all[0])?.len(), all.get(1..2)?)?;
    let count = all.get(2).map_or(Some(usize::MAX), |count| (!count.is_opaque()).then(|| count.number() as usize))?;
    let removed =
        (0..count.min(rest.len())).map(|_| store.heap.remove(all[0], rest.start)).collect::<Option<Vec<_>>>()?;
    put_in(store, all[0], rest.start, all.get(3..).unwrap_or_default())?;
    store.heap.add_array(removed)
}

/// Leaves alone what `indexOf` and `includes` disagree about.
fn position(store: &mut Store, all: &[Value]) -> Option<Option<usize>> {
    let &[holder, sought] = all else { return None };
    if holder.is_text() {
        return Some(ascii(store, holder)?.find(&*store.text(sought)?));
    }
    (are_identical(sought, sought)? && !sought.is_undefined()).then_some(())?;
    let items = store.items(holder)?;
    let (position, length) = (items.iter().position(|item| item.same(sought)), items.len());
    store.heap.spend_looking(position.unwrap_or(length)).map(|()| position)
}

/// A text whose bytes are its characters.
fn ascii(store: &mut Store, text: Value) -> Option<Arc<str>> {
    store.text(text).filter(|text| text.is_ascii())
}

fn texts(store: &mut Store, all: &[Value]) -> Option<[Arc<str>; 2]> {
    let &[first, second] = all else { return None };
    Some([store.text(first)?, store.text(second)?])
}

/// The entries of a Map or a Set.
fn collection<'a>(store: &'a Store, value: Value) -> Option<&'a Entries> {
    if let Object::Map(entries) | Object::Set(entries) = store.heap.object(value)? { Some(entries) } else { None }
}

fn map_key(key: Value) -> Option<u64> {
    (is_null(key) || !is_local(key) && !key.is_list()).then(|| if key.raw() == 0.0 { 0 } else { key.bits() })
}

/// A Map's `set`, or a Set's `add`; the compiler has seen to the number of arguments.
fn set(store: &mut Store, all: &[Value]) -> Option<Value> {
    let (key, entries, value) = match (store.heap.object(all[0])?, all) {
        (Object::Map(entries), &[_, key, value]) => (map_key(key)?, entries, value),
        (Object::Set(entries), &[_, key]) => (map_key(key)?, entries, unassigned()),
        _ => return None,
    };
    match (entries.get_index_of(&key), entries.len()) {
        (Some(place), _) => store.heap.replace(all[0], place, value)?,
        (None, end) => store.heap.insert(all[0], end, (Value::plain(f64::from_bits(key)), value))?,
    }
    Some(all[0])
}

fn spelt_key(store: &mut Store, key: Value) -> Option<Value> {
    if key.is_text() { Some(key) } else { store.spelt(key).and_then(|text| store.new_text(&text)) }
}

/// An array with an item for each entry of an object: first those whose keys are indexes, in rising order.
fn listed(store: &mut Store, holder: Value, item: fn(&mut Store, (Value, Value)) -> Option<Value>) -> Option<Value> {
    let object = store.heap.object(holder).filter(|it| matches!(it, Object::Plain(_) | Object::Array(_)))?;
    let mut entries = Vec::from_iter(object.entries().filter(|entry| assigned(entry.1).is_some()));
    entries.sort_by_key(|entry| index(entry.0).unwrap_or(usize::MAX));
    let items = entries.into_iter().map(|entry| item(store, entry)).collect::<Option<Vec<_>>>()?;
    store.heap.add_array(items)
}
