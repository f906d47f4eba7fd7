//! Gives boa the state that the fast machine has built up. What were one object stay one.

use boa_engine::object::builtins::{JsArray, JsMap, JsSet};
use boa_engine::property::Attribute;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, Source, js_string};

use super::convert::to_js;
use crate::base::value::{Pool, Value};
use crate::script::fast::{Machine, Object, assigned, is_null, object_index};
use crate::script::rewrite::OUR_MARK;

/// boa has run `context`, so each constant exists, and only needs the contents that it has now.
pub(super) fn adopt(machine: &Machine, pool: &Pool, context: &mut Context) -> JsResult<()> {
    let mut adoption =
        Adoption { objects: machine.objects(), twins: vec![None; machine.objects().len()], unfilled: Vec::new(), pool };
    for (name, value, _) in machine.globals().filter(|(.., is_variable)| !is_variable) {
        if let Some(index) = object_index(value).filter(|&index| adoption.twins[index].is_none()) {
            adoption.pair(index, context.eval(Source::from_bytes(name))?.to_object(context)?);
        }
    }
    let (held, mut assignments) = (JsArray::from_iter([], context), String::new());
    let variables =
        machine.globals().filter(|(.., is_variable)| *is_variable).map(|(name, value, _)| (name.to_owned(), value));
    let measures = machine
        .measure_slots()
        .iter()
        .enumerate()
        .filter_map(|(index, &it)| Some((format!("M[{index}]"), assigned(it)?)));
    for (place, (name, value)) in variables.chain(measures).enumerate() {
        held.push(adoption.value(value, context), context)?;
        assignments += &format!("{name} = {OUR_MARK}Held[{place}];");
    }
    while let Some((index, twin)) = adoption.unfilled.pop() {
        adoption.fill(index, &twin, context)?;
    }
    // Only code can assign a global that was declared with `let`.
    context.register_global_property(JsString::from(format!("{OUR_MARK}Held")), held, Attribute::CONFIGURABLE)?;
    context.eval(Source::from_bytes(&format!("M = []; {assignments} delete globalThis.{OUR_MARK}Held"))).map(drop)
}

struct Adoption<'a> {
    objects: &'a [Object],
    twins: Vec<Option<JsObject>>,
    unfilled: Vec<(usize, JsObject)>,
    pool: &'a Pool,
}

impl Adoption<'_> {
    fn pair(&mut self, index: usize, twin: JsObject) -> JsObject {
        self.unfilled.push((index, twin.clone()));
        self.twins[index].insert(twin).clone()
    }

    fn value(&mut self, value: Value, context: &mut Context) -> JsValue {
        match object_index(value) {
            None if is_null(value) => JsValue::null(),
            None => to_js(&self.pool.datum(value), context),
            Some(index) if let Some(twin) = &self.twins[index] => twin.clone().into(),
            Some(index) => {
                let twin = match self.objects[index] {
                    Object::Array(_) => JsArray::from_iter([], context).into(),
                    Object::Plain(_) => JsObject::with_object_proto(context.intrinsics()),
                    Object::Map(_) => JsMap::new(context).into(),
                    Object::Set(_) => JsSet::new(context).into(),
                };
                self.pair(index, twin).into()
            }
        }
    }

    fn fill(&mut self, index: usize, twin: &JsObject, context: &mut Context) -> JsResult<()> {
        let object = &self.objects[index];
        match object {
            Object::Array(_) => _ = twin.set(js_string!("length"), 0, true, context)?,
            Object::Plain(_) => {
                for key in twin.own_property_keys(context)? {
                    twin.delete_property_or_throw(key, context)?;
                }
            }
            Object::Map(_) => drop(JsMap::from_object(twin.clone())?.clear(context)?),
            Object::Set(_) => JsSet::from_object(twin.clone()).iter().for_each(JsSet::clear),
        }
        for (key, value) in object.entries() {
            let (key, value) = (self.value(key, context), assigned(value).map(|value| self.value(value, context)));
            match (object, value) {
                (Object::Set(_), _) => JsSet::from_object(twin.clone())
                    .iter()
                    .try_for_each(|set| set.add(key.clone(), context).map(drop))?,
                (Object::Map(_), Some(value)) => drop(JsMap::from_object(twin.clone())?.set(key, value, context)?),
                (_, Some(value)) => {
                    _ = twin.create_data_property_or_throw(key.to_property_key(context)?, value, context)?
                }
                (_, None) => {}
            }
        }
        if let Object::Array(items) = object {
            twin.set(js_string!("length"), items.len(), true, context)?;
        }
        Ok(())
    }
}
