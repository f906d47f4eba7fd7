//! The checks that all distributions share.

use std::fmt;

/// Why no distribution has the given parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterError {
    /// The attribute at fault.
    pub parameter: &'static str,
    /// Continues a sentence that begins with the attribute's name.
    pub cause: String,
}

impl ParameterError {
    #[cold]
    pub(super) fn new(parameter: &'static str, cause: impl Into<String>) -> Self {
        Self { parameter, cause: cause.into() }
    }
}

impl fmt::Display for ParameterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.parameter, self.cause)
    }
}

impl std::error::Error for ParameterError {}

pub(super) type Checked<T> = Result<T, ParameterError>;

pub(super) fn number(parameter: &'static str, value: f64) -> Checked<()> {
    if value.is_nan() { Err(ParameterError::new(parameter, "is not a number")) } else { Ok(()) }
}

pub(super) fn finite(parameter: &'static str, value: f64) -> Checked<()> {
    number(parameter, value)?;
    if value.is_infinite() { Err(ParameterError::new(parameter, "must be finite")) } else { Ok(()) }
}

pub(super) fn non_negative(parameter: &'static str, value: f64) -> Checked<()> {
    number(parameter, value)?;
    if value < 0.0 { Err(ParameterError::new(parameter, format!("is {value}, but must be 0 or more"))) } else { Ok(()) }
}

/// The closed interval on which a distribution is conditioned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub lower: f64,
    pub upper: f64,
}

impl Bounds {
    pub const NONE: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub(super) const NON_NEGATIVE: Self = Self::new(0.0, f64::INFINITY);

    pub const fn new(lower: f64, upper: f64) -> Self {
        Self { lower, upper }
    }

    /// The part of these bounds in which a distribution has values at all.
    pub(super) fn within(self, support: Self) -> Checked<Self> {
        let Self { lower, upper } = self;
        number("lower", lower)?;
        number("upper", upper)?;
        if lower > upper {
            return Err(ParameterError::new("lower", format!("is {lower}, but must not be above upper ({upper})")));
        }
        if lower > support.upper {
            let cause = format!("is {lower}, but the distribution has no value above {}", support.upper);
            return Err(ParameterError::new("lower", cause));
        }
        if upper < support.lower {
            let cause = format!("is {upper}, but the distribution has no value below {}", support.lower);
            return Err(ParameterError::new("upper", cause));
        }
        Ok(Self::new(lower.max(support.lower), upper.min(support.upper)))
    }

    /// Requires finite bounds, for a distribution that fills them.
    pub(super) fn finite(self) -> Checked<Self> {
        finite("lower", self.lower)?;
        finite("upper", self.upper)?;
        if self.width() == f64::INFINITY {
            return Err(ParameterError::new("upper", "is too far from lower to compute with"));
        }
        self.within(Self::NONE)
    }

    pub(super) fn excludes_everything(self) -> ParameterError {
        let Self { lower, upper } = self;
        ParameterError::new("lower", format!("({lower}) and upper ({upper}) have no possible value between them"))
    }

    pub(super) fn width(self) -> f64 {
        self.upper - self.lower
    }

    pub(super) fn contains(self, x: f64) -> bool {
        self.lower <= x && x <= self.upper
    }

    pub(super) fn nearest(self, x: f64) -> f64 {
        x.max(self.lower).min(self.upper)
    }
}
