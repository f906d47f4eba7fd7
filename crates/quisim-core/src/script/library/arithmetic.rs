//! The arithmetic that is more than one operation.

use crate::base::value::Value;

pub(super) fn numbers(arguments: &[Value]) -> impl Iterator<Item = f64> {
    arguments.iter().map(|value| value.number())
}

/// As `Math.min`: NaN wins, and -0 is below 0.
#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    match a.partial_cmp(&b) {
        Some(order) if order.is_lt() || (order.is_eq() && a.is_sign_negative()) => a,
        Some(_) => b,
        None => f64::NAN,
    }
}

#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    -lesser(-a, -b)
}

pub(super) fn sum(arguments: &[Value]) -> f64 {
    numbers(arguments).fold(0.0, |sum, item| sum + item)
}

pub(super) fn least(arguments: &[Value]) -> f64 {
    numbers(arguments).fold(f64::INFINITY, lesser)
}

pub(super) fn greatest(arguments: &[Value]) -> f64 {
    numbers(arguments).fold(f64::NEG_INFINITY, greater)
}

pub(super) fn quotient_or(a: f64, b: f64, otherwise: f64) -> f64 {
    if b == 0.0 { otherwise } else { a / b }
}

pub(super) fn quotient(arguments: &[Value]) -> f64 {
    quotient_or(arguments[0].number(), arguments[1].number(), arguments.get(2).map_or(0.0, |x| x.number()))
}

pub(super) fn logarithm(arguments: &[Value]) -> f64 {
    let x = arguments[0].number();
    match arguments.get(1).map(|base| base.number()) {
        None => x.ln(),
        // These are exact at the powers of their base.
        Some(2.0) => x.log2(),
        Some(10.0) => x.log10(),
        Some(base) => x.ln() / base.ln(),
    }
}

pub(super) fn round(arguments: &[Value]) -> f64 {
    let (x, digits) = (arguments[0].number(), arguments.get(1).map_or(0.0, |digits| digits.number().trunc()));
    if digits == 0.0 || !x.is_finite() {
        x.round_ties_even()
    } else if digits > 0.0 {
        // Scaling would turn 2.675, which is stored as a little less, into an exact half.
        format!("{x:.*}", digits.min(340.0) as usize).parse().unwrap_or(x)
    } else if digits.is_nan() {
        digits
    } else {
        let unit = 10f64.powf((-digits).min(308.0));
        (x / unit).round_ties_even() * unit
    }
}
