//! Guards the built-ins that descend into data by recursion, which boa does without a limit.

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use crate::script::limits::DATA_DEPTH;

pub(super) fn guard(context: &mut Context) -> JsResult<()> {
    let arrays = context.intrinsics().constructors().array().prototype();
    for name in [js_string!("flat"), js_string!("join"), js_string!("toLocaleString")] {
        check_before(&arrays, name, context, |this, _, context| check_depth(this, JsObject::is_array, 0, context))?;
    }
    check_before(&context.intrinsics().objects().json(), js_string!("stringify"), context, |_, arguments, context| {
        arguments.first().map_or(Ok(()), |value| check_depth(value, |object| !object.is_callable(), 0, context))
    })
}

type Check = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<()>;

fn check_before(owner: &JsObject, name: JsString, context: &mut Context, check: Check) -> JsResult<()> {
    let method = owner.get(name.clone(), context)?.to_object(context)?;
    let checked = NativeFunction::from_copy_closure_with_captures(
        move |this, arguments, method, context| {
            check(this, arguments, context)?;
            method.call(this, arguments, context)
        },
        method,
    );
    owner.set(name, checked.to_js_function(context.realm()), true, context).map(drop)
}

fn check_depth(
    value: &JsValue,
    is_entered: fn(&JsObject) -> bool,
    depth: usize,
    context: &mut Context,
) -> JsResult<()> {
    let Some(object) = value.as_object().filter(is_entered) else { return Ok(()) };
    if depth == DATA_DEPTH {
        let message = format!("the data holds itself, or nests more than {DATA_DEPTH} deep; flatten it");
        return Err(JsNativeError::typ().with_message(message).into());
    }
    for key in object.own_property_keys(context)? {
        // Not through `get`, which would run a getter twice.
        let property = object.borrow().properties().get(&key);
        property
            .as_ref()
            .and_then(|property| property.value())
            .map_or(Ok(()), |item| check_depth(item, is_entered, depth + 1, context))?;
    }
    Ok(())
}
