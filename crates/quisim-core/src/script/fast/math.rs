//! JavaScript's arithmetic where it is not simply Rust's, to the last bit as boa has it.

use std::f64::consts;

use crate::script::trigonometry::TRIGONOMETRY;

/// One of a single argument ignores the second.
pub(super) type Function = fn(f64, f64) -> f64;

pub(super) fn constant(name: &str) -> Option<f64> {
    Some(match name {
        "E" => consts::E,
        "LN10" => consts::LN_10,
        "LN2" => consts::LN_2,
        "LOG10E" => consts::LOG10_E,
        "LOG2E" => consts::LOG2_E,
        "PI" => consts::PI,
        "SQRT1_2" => consts::FRAC_1_SQRT_2,
        "SQRT2" => consts::SQRT_2,
        _ => return None,
    })
}

/// A method of `Math`, and its number of arguments.
pub(super) fn method(name: &str) -> Option<(Function, usize)> {
    let of_one: Function = match name {
        "abs" => |x, _| x.abs(),
        "cbrt" => |x, _| x.cbrt(),
        "ceil" => |x, _| x.ceil(),
        "exp" => |x, _| x.exp(),
        "expm1" => |x, _| x.exp_m1(),
        "floor" => |x, _| x.floor(),
        "log" => |x, _| x.ln(),
        "log10" => |x, _| x.log10(),
        "log1p" => |x, _| x.ln_1p(),
        "log2" => |x, _| x.log2(),
        "round" => |x, _| if x.fract() == -0.5 { x.ceil() } else { x.round() },
        "sign" => |x, _| if x == 0.0 { x } else { x.signum() },
        "sqrt" => |x, _| x.sqrt(),
        "trunc" => |x, _| x.trunc(),
        "hypot" => return Some((libm::hypot, 2)),
        "pow" => return Some((power, 2)),
        _ => return TRIGONOMETRY.iter().find(|row| row.0 == name).map(|&(_, function, count)| (function, count)),
    };
    Some((of_one, 1))
}

pub(in crate::script) fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

pub(super) fn remainder(a: f64, b: f64) -> f64 {
    // Dividing integers is several times faster, and most operands are.
    let (whole_a, whole_b) = (a as u32, b as u32);
    if a > 0.0 && b > 0.0 && f64::from(whole_a) == a && f64::from(whole_b) == b {
        return (whole_a % whole_b).into();
    }
    (a % b).copysign(a)
}

/// The low 32 bits of the whole part, which is what bitwise operators work on.
pub(super) fn bits(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}
