//! Built-ins whose results for numbers and texts differ in boa from those in browsers.

use std::cmp::Ordering;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};

use super::sandbox::wrap_method;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let constructors = context.intrinsics().constructors();
    let (numbers, texts) = (constructors.number().prototype(), constructors.string().prototype());
    wrap_method(&numbers, js_string!("toExponential"), context, to_exponential)?;
    wrap_method(&texts, js_string!("localeCompare"), context, locale_compare)
}

/// boa rounds a tie to the even digit, and the language away from 0.
fn to_exponential(
    this: &JsValue,
    arguments: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let result = original.call(this, arguments, context)?;
    let text = result.to_string(context)?.to_std_string_lossy();
    let (Some(number), Some((kept, exponent))) = (this.as_number(), text.split_once('e')) else { return Ok(result) };
    // No number has more digits.
    let exact = format!("{number:.800e}");
    let dropped = exact.split_once('e').and_then(|(digits, _)| digits.strip_prefix(kept));
    let is_tie = dropped.is_some_and(|dropped| dropped.trim_start_matches('.').trim_end_matches('0') == "5");
    if !is_tie || arguments.get_or_undefined(0).is_undefined() {
        return Ok(result);
    }
    // The last digit is even, so nothing is carried.
    let (front, last) = kept.split_at(kept.len() - 1);
    Ok(JsString::from(format!("{front}{}e{exponent}", char::from(last.as_bytes()[0] + 1))).into())
}

/// boa compares code units, so that "B" precedes "a". This is the order of a dictionary, in any locale.
fn locale_compare(this: &JsValue, arguments: &[JsValue], _: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let is_numeric = match arguments.get_or_undefined(2).as_object() {
        Some(options) => options.get(js_string!("numeric"), context)?.to_boolean(),
        None => false,
    };
    let normalize = context.intrinsics().constructors().string().prototype().get(js_string!("normalize"), context)?;
    let mut decomposed = |text: &JsValue| -> JsResult<String> {
        let text = text.to_string(context)?.into();
        let text = normalize.to_object(context)?.call(&text, &[js_string!("NFD").into()], context)?;
        Ok(text.to_string(context)?.to_std_string_lossy())
    };
    let (a, b) = (decomposed(this)?, decomposed(arguments.get_or_undefined(0))?);
    Ok((dictionary_order(&a, &b, is_numeric) as i32).into())
}

/// By the letters, then by their accents, then lower case first.
fn dictionary_order(a: &str, b: &str, is_numeric: bool) -> Ordering {
    let key = |text: &str| {
        let lower: Vec<char> = text.to_lowercase().chars().collect();
        let is_accent = |sign: &char| ('\u{300}'..'\u{370}').contains(sign);
        let (mut letters, mut accents) = (Vec::new(), Vec::new());
        let joins = |a: &char, b: &char| is_accent(b) || (is_numeric && a.is_ascii_digit() && b.is_ascii_digit());
        for group in lower.chunk_by(joins) {
            let (marks, base): (String, String) = group.iter().partition(|sign| is_accent(sign));
            let base = if is_numeric { base.trim_start_matches('0').to_owned() } else { base };
            letters.push((group[0].is_alphanumeric(), group[0].is_alphabetic(), base.chars().count(), base));
            accents.push(marks);
        }
        (letters, accents, text.chars().filter(|sign| sign.is_alphabetic()).map(char::is_uppercase).collect::<Vec<_>>())
    };
    key(a).cmp(&key(b))
}
