//! What JavaScript does with texts, arrays and objects. Each operation gives `None` where it would have to convert
//! something in earnest, or tell two equal lists of the pool apart.

use std::collections::VecDeque;
use std::sync::Arc;

use super::heap::{Heap, Object, is_null, is_nullish, object_index};
use super::plan::{assigned, unassigned};
use crate::base::value::{Datum, Pool, Value};
use crate::script::limits::{DATA_DEPTH, VALUE_SIZE};
use crate::script::rewrite::OUR_MARK;

/// What the pool takes for a text beside its characters.
const TEXT_OVERHEAD: usize = 16;

/// Every object has these without being given them.
fn is_inherited(name: &str) -> bool {
    const METHODS: [&str; 7] = [
        "constructor",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable",
        "toLocaleString",
        "toString",
        "valueOf",
    ];
    METHODS.contains(&name) || name.starts_with("__")
}

/// Whether neither an object nor a reference has a meaning of its own for it.
pub(super) fn is_plain_name(name: &str) -> bool {
    !is_inherited(name) && name != "toJSON" && !name.contains(OUR_MARK)
}

/// A number that can be an array's index.
#[inline]
pub(super) fn index(value: Value) -> Option<usize> {
    let index = value.raw() as u32;
    (f64::from(index) == value.raw() && index != u32::MAX).then_some(index as usize)
}

/// `None` for a text, an array or the like.
#[inline(always)]
pub(super) fn number(value: Value) -> Option<f64> {
    match value.raw() {
        number if !number.is_nan() => Some(number),
        _ if value.is_opaque() => is_null(value).then_some(0.0),
        _ => Some(value.as_bool().map_or(f64::NAN, f64::from)),
    }
}

/// A hole reads as `undefined`.
#[inline]
pub(super) fn present(item: Option<Value>) -> Value {
    item.and_then(assigned).unwrap_or(Value::UNDEFINED)
}

/// `===`.
#[inline]
pub(super) fn are_identical(a: Value, b: Value) -> Option<bool> {
    if a.bits() != b.bits() {
        return Some(a.raw() == b.raw());
    }
    (!a.is_list()).then_some(a.bits() != Value::NAN.bits())
}

fn spelling(number: f64) -> Arc<str> {
    ryu_js::Buffer::new().format(number).into()
}

/// A text is its place in the pool. An array is on the heap, or in code that changes none, a list of the pool.
pub(super) struct Store<'a> {
    pub heap: &'a mut Heap,
    pub pool: &'a Pool,
}

impl Store<'_> {
    pub fn text(&mut self, value: Value) -> Option<Arc<str>> {
        let Datum::Text(text) = self.pool.datum(Some(value).filter(|it| it.is_text())?) else { return None };
        self.heap.spend_looking(text.len()).map(|()| text)
    }

    pub fn new_text(&mut self, text: &str) -> Option<Value> {
        self.heap.spend(TEXT_OVERHEAD + text.len())?;
        Some(self.pool.value(&text.into())).filter(|value| value.is_text())
    }

    /// As `String` gives it.
    pub fn spelt(&mut self, value: Value) -> Option<Arc<str>> {
        match value {
            _ if is_null(value) => Some("null".into()),
            _ if value.is_opaque() => self.text(value),
            _ if value.raw().is_nan() => Some(self.pool.datum(value).to_string().into()),
            _ => Some(spelling(value.raw())),
        }
    }

    /// `+` where the result is no plain sum.
    #[cold]
    pub fn add(&mut self, a: Value, b: Value) -> Option<Value> {
        if let (Some(a), Some(b)) = (number(a), number(b)) {
            return Some((a + b).into());
        }
        (a.is_text() || b.is_text()).then_some(())?;
        let joined = [self.spelt(a)?, self.spelt(b)?].concat();
        self.new_text(&joined)
    }

    #[inline(never)]
    pub fn is_true(&self, value: Value) -> bool {
        if value.is_text() || !value.is_opaque() { self.pool.is_true(value) } else { !is_null(value) }
    }

    /// `==`.
    #[inline(never)]
    pub fn are_equal(&mut self, a: Value, b: Value) -> Option<bool> {
        let is_array = |value: Value| value.is_list() || object_index(value).is_some();
        match (a.is_opaque(), b.is_opaque()) {
            _ if a.is_text() && b.is_text() => Some(a.same(b)),
            _ if is_nullish(a) || is_nullish(b) => Some(is_nullish(a) && is_nullish(b)),
            (false, false) => Some(a.number() == b.number()),
            (true, true) if is_array(a) == is_array(b) => are_identical(a, b),
            (true, true) => None,
            (true, false) => self.is_no_number(a).then_some(false),
            (false, true) => self.is_no_number(b).then_some(false),
        }
    }

    /// Whether JavaScript surely makes NaN of a text or a reference.
    #[inline(never)]
    fn is_no_number(&mut self, value: Value) -> bool {
        let is_word = |text: Arc<str>| text.starts_with(char::is_alphabetic) && !text.starts_with("Infinity");
        value.as_agent().is_some() || self.text(value).is_some_and(is_word)
    }

    /// For two texts.
    #[cold]
    pub fn order(&mut self, a: Value, b: Value) -> Option<std::cmp::Ordering> {
        Some(self.text(a)?.encode_utf16().cmp(self.text(b)?.encode_utf16()))
    }

    /// The one form that a plain object has for all that spells the same.
    pub fn key(&mut self, key: Value) -> Option<Value> {
        if !key.raw().is_nan() {
            return Some(Value::plain(key.raw() + 0.0));
        }
        let text = self.spelt(key).filter(|text| !is_inherited(text))?;
        match text.parse::<f64>() {
            Ok(number) if !number.is_nan() && spelling(number) == text => Some(number.into()),
            _ if key.is_text() => Some(key),
            _ => self.new_text(&text),
        }
    }

    /// `holder[key]`.
    #[inline(never)]
    pub fn item(&mut self, holder: Value, key: Value) -> Option<Value> {
        match self.heap.object(holder) {
            Some(Object::Array(items)) if let Some(index) = index(key) => Some(present(items.get(index).copied())),
            Some(Object::Plain(entries)) if let Some(&value) = entries.get(&key.bits()) => Some(value),
            _ => self.unusual_item(holder, key),
        }
    }

    #[inline(never)]
    fn unusual_item(&mut self, holder: Value, key: Value) -> Option<Value> {
        let key = if is_nullish(key) && holder.is_list() { Value::plain(-1.0) } else { self.key(key)? };
        let place = index(key).unwrap_or(usize::MAX);
        match self.heap.object(holder) {
            Some(Object::Plain(entries)) => Some(present(entries.get(&key.bits()).copied())),
            _ if key.is_text() => {
                let name = self.text(key)?;
                match (&*name, self.heap.object(holder)) {
                    ("size", Some(Object::Map(entries) | Object::Set(entries))) => Some(entries.len().into()),
                    ("undefined" | "true" | "false" | "NaN", Some(Object::Array(_))) => Some(Value::UNDEFINED),
                    ("length", _) => self.length(holder).map(Value::from),
                    _ => None,
                }
            }
            Some(Object::Array(items)) => Some(present(items.get(place).copied())),
            Some(_) => None,
            None if holder.is_list() => self.pool.item(holder, place),
            None => {
                let text = self.text(holder).filter(|text| text.is_ascii())?;
                text.get(place..place.saturating_add(1)).map_or(Some(Value::UNDEFINED), |letter| self.new_text(letter))
            }
        }
    }

    /// Of an array or a text.
    #[inline]
    pub fn length(&mut self, holder: Value) -> Option<usize> {
        match self.heap.array(holder) {
            Some(items) => Some(items.len()),
            None if holder.is_list() => self.pool.extent(holder).map(|(length, _)| length),
            None => self.text(holder).map(|text| text.encode_utf16().count()),
        }
    }

    /// `holder[key] = value`.
    #[inline(never)]
    pub fn set_item(&mut self, holder: Value, key: Value, value: Value) -> Option<()> {
        let place = match self.heap.object(holder)? {
            Object::Array(items) => index(key).filter(|&index| index < items.len()),
            Object::Plain(entries) => entries.get_index_of(&key.bits()),
            _ => return None,
        };
        match place {
            Some(place) => self.heap.replace(holder, place, value),
            None => self.add_item(holder, key, value),
        }
    }

    #[inline(never)]
    fn add_item(&mut self, holder: Value, key: Value, value: Value) -> Option<()> {
        let (key, length) = (self.key(key)?, self.heap.object(holder)?.len());
        match (self.heap.object(holder)?, index(key)) {
            (Object::Plain(entries), _) => match entries.get_index_of(&key.bits()) {
                Some(place) => self.heap.replace(holder, place, value),
                None => self.heap.insert(holder, length, (key, value)),
            },
            (_, Some(index)) => {
                self.resize(holder, length.max(index + 1))?;
                self.heap.replace(holder, index, value)
            }
            _ => self.text(key).filter(|name| &**name == "length").and_then(|_| self.resize(holder, index(value)?)),
        }
    }

    pub fn resize(&mut self, array: Value, length: usize) -> Option<()> {
        let before = self.heap.array(array)?.len();
        self.heap.spend(length.abs_diff(before))?;
        (length..before).rev().try_for_each(|place| self.heap.remove(array, place).map(drop))?;
        (before..length).try_for_each(|place| self.heap.insert(array, place, (Value::ZERO, unassigned())))
    }

    /// An array of the heap with the same items, for looking through.
    pub fn items(&mut self, array: Value) -> Option<&VecDeque<Value>> {
        let array = if array.is_list() {
            let items = (0..self.pool.extent(array)?.0).map(|place| self.pool.item(array, place));
            self.heap.add_array(items.collect::<Option<Vec<_>>>()?)?
        } else {
            array
        };
        self.heap.array(array)
    }

    /// Copies a list of the pool to the heap, with all that is in it.
    #[inline(never)]
    pub fn import(&mut self, value: Value) -> Option<Value> {
        if !value.is_list() {
            return Some(value);
        }
        let items = Vec::from(self.items(value)?.clone());
        let items = items.into_iter().map(|item| self.import(item)).collect::<Option<Vec<_>>>()?;
        self.heap.add_array(items)
    }

    /// A value as the model has it. boa has the words for what cannot leave the code.
    #[inline(never)]
    pub fn export(&mut self, value: Value) -> Option<Value> {
        let mut size = 0;
        let datum = self.datum(value, 0, &mut size)?;
        self.heap.spend(size).map(|()| self.pool.value(&datum))
    }

    /// `size` counts up its items and characters.
    pub fn datum(&self, value: Value, depth: usize, size: &mut usize) -> Option<Datum> {
        let mut grow = |more: usize| {
            *size += more;
            (*size <= VALUE_SIZE).then_some(())
        };
        if object_index(value).is_some() {
            let items = self.heap.array(value).filter(|_| depth < DATA_DEPTH)?;
            grow(items.len())?;
            let items = items.iter().map(|&item| self.datum(present(Some(item)), depth + 1, size));
            return items.collect::<Option<_>>().map(Datum::List);
        }
        let datum = if is_null(value) { Datum::Undefined } else { self.pool.datum(value) };
        match &datum {
            Datum::Text(text) => grow(text.len())?,
            Datum::List(items) if items.iter().any(|item| matches!(item, Datum::List(_))) => return None,
            Datum::List(_) => grow(self.pool.extent(value).filter(|_| depth < DATA_DEPTH)?.1)?,
            _ => {}
        }
        Some(datum)
    }
}
