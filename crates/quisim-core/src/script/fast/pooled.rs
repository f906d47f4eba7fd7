//! Operations on values that may be texts or lists. A text is a category: its place in the pool tells it from others.

use super::plan::{Items, Operands, Slot};
use crate::base::value::{Datum, Pool, Value};
use crate::script::library::Pure;
use crate::script::limits::VALUE_SIZE;

/// Each gives up where JavaScript would convert a text, or tell two equal lists apart.
#[derive(Clone, Copy)]
pub(super) enum Pooled {
    /// `a[b]`.
    Item(Operands),
    Length {
        to: Slot,
        from: Slot,
    },
    /// `a.indexOf(b)`. Gives up on NaN, which `includes` would find.
    Position(Operands),
    List {
        to: Slot,
        items: Items,
    },
    /// Over the items of a list, or else over the one number.
    Fold {
        to: Slot,
        from: Slot,
        function: Pure,
    },
}

impl Pooled {
    /// `None` gives up.
    #[inline(never)]
    pub fn run(self, slots: &mut [Value], pool: &Pool) -> Option<()> {
        let get = |slot: Slot| slots[usize::from(slot)];
        let (to, value) = match self {
            Self::Item(Operands { to, a, b }) => {
                let index = Some(get(b).raw()).filter(|index| !index.is_nan())?;
                let index = if index >= 0.0 && index.fract() == 0.0 { index as usize } else { usize::MAX };
                (to, pool.item(get(a), index)?)
            }
            Self::Length { to, from } => (to, pool.extent(get(from))?.0.into()),
            Self::Position(Operands { to, a, b }) => (to, position(get(a), get(b), pool)?),
            Self::List { to, items } => (to, list(&slots[items.first.into()..][..items.length.into()], pool)?),
            Self::Fold { to, from, function } => (to, function(&numbers(get(from), pool)?).into()),
        };
        slots[usize::from(to)] = value;
        Some(())
    }
}

/// `===`.
#[inline]
pub(super) fn are_identical(a: Value, b: Value) -> Option<bool> {
    if a.bits() != b.bits() {
        return Some(a.raw() == b.raw());
    }
    (!a.is_list()).then_some(a.bits() != Value::NAN.bits())
}

/// `==`.
#[inline]
pub(super) fn are_equal(a: Value, b: Value, pool: &Pool) -> Option<bool> {
    match (a.is_opaque(), b.is_opaque()) {
        (false, false) => Some(a.number() == b.number() || a.is_undefined() && b.is_undefined()),
        (true, true) => (!a.is_list() && !b.is_list()).then_some(a.same(b)),
        (true, false) => (b.is_undefined() || is_no_number(a, pool)).then_some(false),
        (false, true) => (a.is_undefined() || is_no_number(b, pool)).then_some(false),
    }
}

/// Whether JavaScript surely makes NaN of a text or a reference.
#[inline(never)]
fn is_no_number(value: Value, pool: &Pool) -> bool {
    let is_word = |text: &str| text.starts_with(char::is_alphabetic) && !text.starts_with("Infinity");
    value.as_agent().is_some() || !value.is_list() && matches!(pool.datum(value), Datum::Text(text) if is_word(&text))
}

fn position(list: Value, sought: Value, pool: &Pool) -> Option<Value> {
    let is_sought = |item: &Datum, sought: &Datum| match (item, sought) {
        (Datum::Number(item), Datum::Number(sought)) => item == sought,
        _ => item == sought,
    };
    match pool.datum(sought) {
        Datum::List(_) => None,
        Datum::Number(number) if number.is_nan() => None,
        sought => {
            let position = pool.with_items(list, |items| items.iter().position(|item| is_sought(item, &sought)))?;
            Some(position.map_or(Value::plain(-1.0), Value::from))
        }
    }
}

/// Lists within a list are left to boa, which limits their depth.
fn list(values: &[Value], pool: &Pool) -> Option<Value> {
    let item = |&value: &Value| (!value.is_list()).then(|| pool.datum(value));
    let list = pool.value(&Datum::List(values.iter().map(item).collect::<Option<_>>()?));
    pool.extent(list).filter(|&(_, size)| size <= VALUE_SIZE).map(|_| list)
}

fn numbers(value: Value, pool: &Pool) -> Option<Vec<Value>> {
    if !value.is_opaque() {
        return Some(vec![value]);
    }
    let number = |item: &Datum| (!matches!(item, Datum::Text(_) | Datum::List(_))).then(|| item.number().into());
    pool.with_items(value, |items| items.iter().map(number).collect())?
}
