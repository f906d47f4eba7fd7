//! Gives boa `entity`, and the Variables that an Assign writes.

use std::cell::RefCell;

use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::{JsArray, JsProxy};
use boa_engine::property::{Attribute, PropertyDescriptor};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction};
use scoped_tls_hkt::scoped_thread_local;

use super::convert::{from_js, to_js};
use super::library::refusal;
use super::sandbox::with_host;
use crate::base::value::{Datum, Value};
use crate::script::environment::{Access, Environment};
use crate::script::library::Action;
use crate::script::program::Program;

/// What holds a value outside the code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// By the index of its name in the pool.
    Attribute(u32),
    /// By the first site that names it.
    Variable(usize),
}

/// A list that the code got as an array, and may change in place.
struct Loan {
    place: Place,
    list: Value,
    array: JsObject,
}

scoped_thread_local!(static LOANS: RefCell<Vec<Loan>>);

pub(super) fn register(program: &Program, context: &mut Context) -> JsResult<()> {
    for (index, site) in program.sites().iter().enumerate().filter(|(_, site)| site.is_global()) {
        let (mut owner, mut name) = (context.global_object(), JsString::from(&*site.name));
        // A Variable inside an instance is a property of that.
        for member in &site.members {
            if !owner.has_own_property(name.clone(), context)? {
                owner.create_data_property_or_throw(name.clone(), JsObject::with_null_proto(), context)?;
            }
            (owner, name) = (owner.get(name, context)?.to_object(context)?, JsString::from(&**member));
        }
        if owner.has_own_property(name.clone(), context)? {
            continue;
        } else if matches!(site.function.action, Action::Entity) {
            let entity = entity(context)?;
            context.register_global_property(name, entity, Attribute::empty())?;
            continue;
        }
        let place = Place::Variable(index);
        let get = NativeFunction::from_copy_closure(move |_, _, context| read(place, context));
        let set = NativeFunction::from_copy_closure(move |_, given, context| {
            write(place, given.get_or_undefined(0), context)
        });
        let [get, set] = [get, set].map(|native| native.to_js_function(context.realm()));
        owner.define_property_or_throw(name, PropertyDescriptor::builder().get(get).set(set).build(), context)?;
    }
    Ok(())
}

/// Runs code, and then writes back the lists that it has changed in place, if it may.
pub(super) fn with_loans(
    may_assign: bool,
    context: &mut Context,
    run: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    LOANS.set(&RefCell::default(), || {
        let result = run(context)?;
        for Loan { place, list, array } in LOANS.with(RefCell::take).into_iter().filter(|_| may_assign) {
            let value = export(&array.into(), context)?;
            if !value.same(list) {
                with_host(|environment| store(environment, place, value)).map_err(refusal)?;
            }
        }
        Ok(result)
    })
}

/// The traps get the target, the key and the new value.
fn entity(context: &mut Context) -> JsResult<JsProxy> {
    JsProxy::builder(JsObject::with_null_proto())
        .get(|_, given, context| attribute(given).map_or(Ok(JsValue::undefined()), |place| read(place, context)))
        .set(|_, given, context| match attribute(given) {
            Some(place) => write(place, given.get_or_undefined(2), context),
            None => Ok(false.into()),
        })
        .delete_property(|_, given, context| match attribute(given) {
            Some(place) => write(place, &JsValue::undefined(), context),
            None => Ok(true.into()),
        })
        .has(|_, given, _| attribute(given).map_or(Ok(false), has).map(JsValue::from))
        .own_keys(|_, _, context| {
            let names = with_host(|environment| environment.attribute_names()).map_err(refusal)?;
            Ok(JsArray::from_iter(names.iter().map(|name| JsString::from(&**name).into()), context).into())
        })
        .get_own_property_descriptor(|_, given, context| match attribute(given) {
            Some(place) if has(place)? => {
                let value = read(place, context)?;
                let mut descriptor = ObjectInitializer::new(context);
                for flag in ["writable", "enumerable", "configurable"] {
                    descriptor.property(JsString::from(flag), true, Attribute::all());
                }
                Ok(descriptor.property(JsString::from("value"), value, Attribute::all()).build().into())
            }
            _ => Ok(JsValue::undefined()),
        })
        .build(context)
}

/// `None` for a symbol, and for what `JSON.stringify` looks for in any object.
fn attribute(given: &[JsValue]) -> Option<Place> {
    let name = given.get_or_undefined(1).as_string()?.to_std_string_lossy();
    let name = (name != "toJSON" && name != crate::script::rewrite::OUR_MARK).then(|| Datum::Text(name.into()))?;
    with_host(|environment| environment.pool().value(&name)).pool_index().map(Place::Attribute)
}

fn has(place: Place) -> JsResult<bool> {
    let Place::Attribute(name) = place else { return Ok(true) };
    Ok(with_host(|environment| environment.attribute(environment.pool().at(name), Access::Ask))
        .map_err(refusal)?
        .same(Value::TRUE))
}

fn read(place: Place, context: &mut Context) -> JsResult<JsValue> {
    let value = with_host(|environment| match place {
        Place::Attribute(name) => environment.attribute(environment.pool().at(name), Access::Read),
        Place::Variable(site) => environment.call(site, &[]),
    });
    let list = value.map_err(refusal)?;
    LOANS.with(|loans| {
        if let Some(loan) = loans.borrow().iter().find(|loan| loan.place == place) {
            return Ok(loan.array.clone().into());
        }
        let value = to_js(&with_host(|environment| environment.pool().datum(list)), context);
        loans.borrow_mut().extend(value.as_object().filter(JsObject::is_array).map(|array| Loan {
            place,
            list,
            array,
        }));
        Ok(value)
    })
}

fn write(place: Place, value: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let exported = export(value, context)?;
    with_host(|environment| store(environment, place, exported)).map_err(refusal)?;
    LOANS.with(|loans| loans.borrow_mut().retain(|loan| loan.place != place));
    Ok(true.into())
}

fn export(value: &JsValue, context: &mut Context) -> JsResult<Value> {
    let datum = from_js(value, &|| "what is assigned".to_owned(), context)?;
    Ok(with_host(|environment| environment.pool().value(&datum)))
}

fn store(environment: &dyn Environment, place: Place, value: Value) -> Result<Value, String> {
    match place {
        Place::Attribute(name) => environment.attribute(environment.pool().at(name), Access::Write(value)),
        Place::Variable(site) => environment.assign(site, value),
    }
}
