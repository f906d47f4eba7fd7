//! The built-ins of the standard's Annex B that models use. Every browser has them.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let constructors = context.intrinsics().constructors();
    let (texts, dates, global) =
        (constructors.string().prototype(), constructors.date().prototype(), context.global_object());
    let natives: [(_, _, Native); 4] = [
        (&texts, "substr", substr),
        (&dates, "getYear", year),
        (&global, "escape", escape),
        (&global, "unescape", unescape),
    ];
    for (owner, name, native) in natives {
        let function = FunctionObjectBuilder::new(context.realm(), NativeFunction::from_fn_ptr(native));
        define(owner, name, function.name(JsString::from(name)).build().into(), context)?;
    }
    for (owner, alias, name) in
        [(&texts, "trimLeft", "trimStart"), (&texts, "trimRight", "trimEnd"), (&dates, "toGMTString", "toUTCString")]
    {
        define(owner, alias, owner.get(JsString::from(name), context)?, context)?;
    }
    // Without these, `RegExp.$1` would be `undefined` without a word.
    let refusal = "RegExp.$1 and its like are not there; use the list that `match` or `exec` gives";
    let refuse =
        NativeFunction::from_copy_closure(move |_, _, _| Err(JsNativeError::typ().with_message(refusal).into()));
    let (refuse, patterns) =
        (refuse.to_js_function(context.realm()), context.intrinsics().constructors().regexp().constructor());
    for name in "$1 $2 $3 $4 $5 $6 $7 $8 $9 input lastMatch lastParen leftContext rightContext".split(' ') {
        let property = PropertyDescriptor::builder().get(refuse.clone()).enumerable(false).configurable(true);
        patterns.define_property_or_throw(JsString::from(name), property, context)?;
    }
    Ok(())
}

/// `for ... in` must not list it.
fn define(owner: &JsObject, name: &str, method: JsValue, context: &mut Context) -> JsResult<()> {
    let property = PropertyDescriptor::builder().value(method).writable(true).enumerable(false).configurable(true);
    owner.define_property_or_throw(JsString::from(name), property, context).map(drop)
}

fn substr(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let text = this.require_object_coercible()?.to_string(context)?;
    let size = text.len() as i64;
    let start = arguments.get_or_undefined(0).to_integer_or_infinity(context)?.clamp_finite(-size, size);
    let start = if start < 0 { size + start } else { start };
    let length = match arguments.get_or_undefined(1) {
        length if length.is_undefined() => size - start,
        length => length.to_integer_or_infinity(context)?.clamp_finite(0, size - start),
    };
    Ok(text.slice(start as usize, (start + length) as usize).into())
}

fn year(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let full_year = this.to_object(context)?.get(js_string!("getFullYear"), context)?.to_object(context)?;
    full_year.call(this, &[], context)?.sub(&1900.into(), context)
}

fn escape(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => char::from(byte).to_string(),
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    let text: String = arguments.get_or_undefined(0).to_string(context)?.iter().map(escaped).collect();
    Ok(JsString::from(text).into())
}

fn unescape(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let text = arguments.get_or_undefined(0).to_string(context)?.to_vec();
    let (mut rest, mut units) = (&text[..], Vec::new());
    while let [first, ..] = rest {
        let escaped = |mark: &[u16], digits: usize| {
            let digits = rest.strip_prefix(mark)?.get(..digits)?;
            let add = |sum: u16, &digit: &u16| Some(sum * 16 + char::from_u32(digit.into())?.to_digit(16)? as u16);
            Some((digits.iter().try_fold(0, add)?, mark.len() + digits.len()))
        };
        let mark = b"%u".map(u16::from);
        let (unit, length) = escaped(&mark, 4).or_else(|| escaped(&mark[..1], 2)).unwrap_or((*first, 1));
        units.push(unit);
        rest = &rest[length..];
    }
    Ok(JsString::from(&units[..]).into())
}
