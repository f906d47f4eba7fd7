//! Guards the built-ins that descend into data by recursion, which boa does without a limit.

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, js_string};

use super::sandbox::wrap_method;
use crate::script::limits::DATA_DEPTH;

pub(super) fn guard(context: &mut Context) -> JsResult<()> {
    let arrays = context.intrinsics().constructors().array().prototype();
    for name in [js_string!("flat"), js_string!("join"), js_string!("toLocaleString")] {
        wrap_method(&arrays, name, context, |this, arguments, original, context| {
            check_depth(this, JsObject::is_array, 0, context)?;
            original.call(this, arguments, context)
        })?;
    }
    let json = context.intrinsics().objects().json();
    wrap_method(&json, js_string!("stringify"), context, |this, arguments, original, context| {
        check_depth(arguments.get_or_undefined(0), |object| !object.is_callable(), 0, context)?;
        original.call(this, arguments, context)
    })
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
