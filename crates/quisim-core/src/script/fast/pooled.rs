//! Operations on values that may be texts or lists. A text is a category: its place in the pool tells it from others.

use super::machine::{equal, identical};
use super::plan::{Items, Operands, Slot};
use crate::base::value::{Datum, Pool, Value};
use crate::script::library::Pure;
use crate::script::limits::VALUE_SIZE;

/// Each gives up where JavaScript would convert a text, or tell two equal lists apart.
#[derive(Clone, Copy)]
pub(super) enum Pooled {
    Truth {
        to: Slot,
        from: Slot,
    },
    Equal(Operands),
    Identical(Operands),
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
            Self::Truth { to, from } => (to, truth(get(from), pool).into()),
            Self::Equal(Operands { to, a, b }) => (to, are_equal(get(a), get(b), pool)?.into()),
            Self::Identical(Operands { to, a, b }) => (to, are_identical(get(a), get(b), pool)?.into()),
            Self::Item(Operands { to, a, b }) => {
                let index = Some(get(b).raw()).filter(|index| !index.is_nan())?;
                let index = if index >= 0.0 && index.fract() == 0.0 { index as usize } else { usize::MAX };
                let item = pool.with_items(get(a), |items| items.get(index).cloned())?;
                (to, pool.value(&item.unwrap_or_default()))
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

fn is_pooled(value: Value) -> bool {
    value.pool_index().is_some()
}

fn is_list(value: Value, pool: &Pool) -> bool {
    is_pooled(value) && pool.extent(value).is_some()
}

fn truth(value: Value, pool: &Pool) -> bool {
    match is_pooled(value) {
        true => is_list(value, pool) || !matches!(pool.datum(value), Datum::Text(text) if text.is_empty()),
        false => value.number().abs() > 0.0,
    }
}

fn are_identical(a: Value, b: Value, pool: &Pool) -> Option<bool> {
    if is_pooled(a) && a.same(b) { (!is_list(a, pool)).then_some(true) } else { Some(identical(a, b)) }
}

fn are_equal(a: Value, b: Value, pool: &Pool) -> Option<bool> {
    match (is_pooled(a), is_pooled(b)) {
        (false, false) => Some(equal(a, b)),
        (true, true) => (!is_list(a, pool) && !is_list(b, pool)).then_some(a.same(b)),
        _ => (a.is_undefined() || b.is_undefined()).then_some(false),
    }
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
    let item = |&value: &Value| (!is_list(value, pool)).then(|| pool.datum(value));
    let list = pool.value(&Datum::List(values.iter().map(item).collect::<Option<_>>()?));
    pool.extent(list).filter(|&(_, size)| size <= VALUE_SIZE).map(|_| list)
}

fn numbers(value: Value, pool: &Pool) -> Option<Vec<Value>> {
    if !is_pooled(value) {
        return Some(vec![value]);
    }
    let number = |item: &Datum| (!matches!(item, Datum::Text(_) | Datum::List(_))).then(|| item.number().into());
    pool.with_items(value, |items| items.iter().map(number).collect())?
}
