//! The systems' own libraries differ in the last digit of these methods of `Math`, and moving agents blow that up. So both
//! paths, the function library and the agents' geometry use `libm`.

type Function = fn(f64, f64) -> f64;

/// Each with its name and its number of arguments.
pub(super) const TRIGONOMETRY: [(&str, Function, usize); 10] = [
    ("acos", |x, _| libm::acos(x), 1),
    ("asin", |x, _| libm::asin(x), 1),
    ("atan", |x, _| libm::atan(x), 1),
    ("cos", |x, _| libm::cos(x), 1),
    ("cosh", |x, _| libm::cosh(x), 1),
    ("sin", |x, _| libm::sin(x), 1),
    ("sinh", |x, _| libm::sinh(x), 1),
    ("tan", |x, _| libm::tan(x), 1),
    ("tanh", |x, _| libm::tanh(x), 1),
    ("atan2", libm::atan2, 2),
];
