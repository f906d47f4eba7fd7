//! Sorts by the code's comparator. boa leaves that to Rust's sort, which panics if the comparator contradicts itself.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction, js_string};

use super::sandbox::wrap_method;
use crate::script::sorting::merge_sort;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let constructors = context.intrinsics().constructors();
    for prototype in [constructors.array().prototype(), constructors.typed_array().prototype()] {
        for name in [js_string!("sort"), js_string!("toSorted")] {
            wrap_method(&prototype, name, context, sort)?;
        }
    }
    Ok(())
}

fn sort(this: &JsValue, arguments: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(comparator) = arguments.get_or_undefined(0).as_callable() else {
        return original.call(this, arguments, context);
    };
    // With all items equal, boa's method only checks, copies, and moves `undefined` and holes to the end.
    let all_equal = NativeFunction::from_fn_ptr(|_, _, _| Ok(0.into())).to_js_function(context.realm());
    let list = original.call(this, &[all_equal.into()], context)?.to_object(context)?;
    let mut items = Vec::new();
    for index in 0..list.get(js_string!("length"), context)?.to_length(context)? {
        match list.get(index, context)? {
            item if item.is_undefined() => break,
            item => items.push(item),
        }
    }
    merge_sort(&mut items, |a, b| -> JsResult<bool> {
        Ok(comparator.call(&JsValue::undefined(), &[a.clone(), b.clone()], context)?.to_number(context)? < 0.0)
    })?;
    for (index, item) in items.into_iter().enumerate() {
        list.set(index, item, true, context)?;
    }
    Ok(list.into())
}
