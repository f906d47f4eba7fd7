//! Gives boa references to agents: one proxy for each agent, so that `==` tells them apart.

use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::JsProxy;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction};

use super::convert::{from_js, to_js};
use super::library::refusal;
use super::sandbox::with_host;
use crate::base::value::{Datum, Value};
use crate::script::rewrite::OUR_MARK;

/// The global with the proxies by their texts, and the property in which each has its text.
fn hidden() -> JsString {
    JsString::from(OUR_MARK)
}

/// Is called when code can no longer hold any.
pub(super) fn forget(context: &mut Context) -> JsResult<()> {
    context.global_object().delete_property_or_throw(hidden(), context).map(drop)
}

/// For a text such as `people#3`.
pub(super) fn reference(text: &str, context: &mut Context) -> JsResult<JsValue> {
    let (global, text) = (context.global_object(), JsString::from(text));
    if !global.has_own_property(hidden(), context)? {
        context.register_global_property(hidden(), JsObject::with_null_proto(), Attribute::CONFIGURABLE)?;
    }
    let known = global.get(hidden(), context)?.to_object(context)?;
    if !known.has_own_property(text.clone(), context)? {
        let target = ObjectInitializer::new(context).property(hidden(), text.clone(), Attribute::all()).build();
        let proxy = JsProxy::builder(target).get(get).set(set).build(context)?;
        known.create_data_property_or_throw(text.clone(), proxy, context)?;
    }
    known.get(text, context)
}

/// `None` for an object that is no reference.
pub(super) fn text_of(object: &JsObject, context: &mut Context) -> Option<String> {
    JsProxy::from_object(object.clone()).ok()?;
    Some(object.get(hidden(), context).ok()?.as_string()?.to_std_string_lossy())
}

/// A trap gets the target, the key and the new value.
fn get(_: &JsValue, given: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (text, key) = (text_in(given, context)?, given.get_or_undefined(1));
    let name = key.as_string().map(|name| name.to_std_string_lossy());
    match name.as_deref() {
        Some(OUR_MARK) => Ok(text.into()),
        None if key.as_symbol() != Some(JsSymbol::to_primitive()) => Ok(JsValue::undefined()),
        None | Some("toString" | "toJSON") => {
            let spell = NativeFunction::from_copy_closure_with_captures(|_, _, text, _| Ok(text.clone().into()), text);
            Ok(spell.to_js_function(context.realm()).into())
        }
        Some(name) => {
            let value = access(&text, name, None)?;
            Ok(to_js(&with_host(|environment| environment.pool().datum(value)), context))
        }
    }
}

fn set(_: &JsValue, given: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = given.get_or_undefined(1).to_string(context)?.to_std_string_lossy();
    let written = from_js(given.get_or_undefined(2), &|| "what is assigned".to_owned(), context)?;
    access(&text_in(given, context)?, &name, Some(written)).map(|_| true.into())
}

fn text_in(given: &[JsValue], context: &mut Context) -> JsResult<JsString> {
    given.get_or_undefined(0).to_object(context)?.get(hidden(), context)?.to_string(context)
}

fn access(agent: &JsString, name: &str, written: Option<Datum>) -> JsResult<Value> {
    with_host(|environment| {
        let value = |datum: &Datum| environment.pool().value(datum);
        environment.property(
            value(&(*agent.to_std_string_lossy()).into()),
            value(&name.into()),
            written.as_ref().map(value),
        )
    })
    .map_err(refusal)
}
