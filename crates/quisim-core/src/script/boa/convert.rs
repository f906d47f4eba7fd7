//! Values on their way into and out of JavaScript.

use std::cell::Cell;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsError, JsNativeError, JsResult, JsString, JsValue, JsVariant};

use super::agents;
use super::sandbox::with_host;
use crate::base::value::Datum;
use crate::script::limits::{DATA_DEPTH, VALUE_SIZE};

/// Items and characters that may cross between two collections.
const TRAFFIC: usize = 1 << 21;

thread_local! {
    static CROSSED: Cell<usize> = const { Cell::new(0) };
}

/// boa collects by the number of its objects, however long their lists and texts are, which would be far too late.
pub(super) fn collect_garbage() {
    if CROSSED.get() > TRAFFIC {
        CROSSED.set(0);
        boa_engine::gc::force_collect();
    }
}

fn count_crossing(size: usize) {
    CROSSED.set(CROSSED.get().saturating_add(size));
}

pub(super) fn to_js(datum: &Datum, context: &mut Context) -> JsValue {
    match datum {
        Datum::Undefined => JsValue::undefined(),
        Datum::Bool(truth) => (*truth).into(),
        Datum::Number(number) => (*number).into(),
        Datum::Text(text) if with_host(|environment| environment.pool().agent(text)).is_some() => {
            agents::reference(text, context).unwrap_or_default()
        }
        Datum::Text(text) => {
            count_crossing(text.len());
            JsString::from(&**text).into()
        }
        Datum::List(items) => {
            count_crossing(items.len());
            let items: Vec<JsValue> = items.iter().map(|item| to_js(item, context)).collect();
            JsArray::from_iter(items, context).into()
        }
    }
}

/// `name` is what an error calls the value.
pub(super) fn from_js(value: &JsValue, name: &dyn Fn() -> String, context: &mut Context) -> JsResult<Datum> {
    Export { name, context, size: 0 }.datum(value, 0)
}

/// The items that code has added to a list of this length and size.
pub(super) fn appended(
    list: &JsArray,
    (length, size): (usize, usize),
    name: &dyn Fn() -> String,
    context: &mut Context,
) -> JsResult<Vec<Datum>> {
    Export { name, context, size }.items(list, length as u64, 0)
}

struct Export<'a> {
    name: &'a dyn Fn() -> String,
    context: &'a mut Context,
    size: usize,
}

impl Export<'_> {
    fn datum(&mut self, value: &JsValue, depth: usize) -> JsResult<Datum> {
        Ok(match value.variant() {
            JsVariant::Undefined | JsVariant::Null => Datum::Undefined,
            JsVariant::Boolean(truth) => Datum::Bool(truth),
            JsVariant::Integer32(number) => Datum::Number(number.into()),
            JsVariant::Float64(number) => Datum::Number(number),
            JsVariant::BigInt(number) => Datum::Number(number.to_f64()),
            JsVariant::String(text) => {
                self.grow(text.len())?;
                Datum::Text(text.to_std_string_lossy().into())
            }
            JsVariant::Object(object) if object.is_array() => {
                Datum::List(self.items(&JsArray::from_object(object)?, 0, depth)?.into())
            }
            JsVariant::Object(object) if let Some(text) = agents::text_of(&object, self.context) => {
                Datum::Text(text.into())
            }
            JsVariant::Object(_) | JsVariant::Symbol(_) => {
                let kind = value.type_of();
                let cause = format!("holds a value of type {kind}; send a number, a truth value, a text or a list");
                return Err(self.refusal(&cause));
            }
        })
    }

    fn items(&mut self, array: &JsArray, first: u64, depth: usize) -> JsResult<Vec<Datum>> {
        if depth == DATA_DEPTH {
            return Err(self.refusal(&format!("holds itself, or lists more than {DATA_DEPTH} deep; flatten it")));
        }
        let length = array.length(self.context)?;
        self.grow(usize::try_from(length.saturating_sub(first)).unwrap_or(usize::MAX))?;
        (first..length)
            .map(|index| array.get(index, self.context).and_then(|item| self.datum(&item, depth + 1)))
            .collect()
    }

    fn grow(&mut self, size: usize) -> JsResult<()> {
        count_crossing(size);
        self.size = self.size.saturating_add(size);
        if self.size > VALUE_SIZE {
            return Err(self.refusal(&format!("holds more than {VALUE_SIZE} items and characters; send less")));
        }
        Ok(())
    }

    fn refusal(&self, cause: &str) -> JsError {
        JsNativeError::typ().with_message(format!("{} {cause}", (self.name)())).into()
    }
}
