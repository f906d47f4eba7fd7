//! What travels on wires and sticks to entities.

mod pool;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use pool::{Pool, Survivors};
use serde::{Deserialize, Serialize};

/// A value that stands on its own: a constant of the model, or a result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Datum {
    #[default]
    Undefined,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<[Datum]>),
}

impl Datum {
    /// The items of a list and of the lists in it, in their order. Anything else is its own only leaf.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::List(items) => items.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// The value as people read it: a number as by [`rounded`].
    pub fn rounded(&self) -> String {
        if let Self::Number(number) = self { rounded(*number) } else { self.to_string() }
    }

    /// `true` and `false` count as 1 and 0; whatever else is no number is NaN.
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Bool(truth) => f64::from(*truth),
            _ => f64::NAN,
        }
    }
}

/// Sameness, not arithmetic equality: NaN equals NaN.
impl PartialEq for Datum {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => Value::from(*a).bits() == Value::from(*b).bits(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Datum {}

impl Hash for Datum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Undefined => {}
            Self::Bool(truth) => truth.hash(state),
            Self::Number(number) => Value::from(*number).bits().hash(state),
            Self::Text(text) => text.hash(state),
            Self::List(items) => items.hash(state),
        }
    }
}

/// Numbers keep their full precision, and text is not quoted.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined => f.write_str("undefined"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) if number.is_infinite() => {
                f.write_str(if *number > 0.0 { "Infinity" } else { "-Infinity" })
            }
            Self::Number(number) if *number != 0.0 && !(1e-7..1e21).contains(&number.abs()) => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}

impl From<f64> for Datum {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// A [`Datum`] in one register: a number as itself, anything else as the payload of a NaN. Texts and lists are
/// places in the run's [`Pool`]; whatever holds one from event to event names it in its `keep_values`. A reference to
/// an agent is a text such as `people#3` to a [`Datum`].
#[derive(Clone, Copy)]
pub(crate) struct Value(f64);

const TAG_UNDEFINED: u64 = 0x7ff9 << 48;
const TAG_BOOL: u64 = 0x7ffa << 48;
const TAG_POOLED: u64 = 0x7ffb << 48;
const TAG_AGENT: u64 = 0x7ffd << 48;

/// Tells a pooled list from a text.
const IS_LIST: u64 = 1 << 47;

impl Value {
    pub const UNDEFINED: Self = Self(f64::from_bits(TAG_UNDEFINED));
    pub const NAN: Self = Self(f64::NAN);
    pub const ZERO: Self = Self(0.0);
    pub const FALSE: Self = Self(f64::from_bits(TAG_BOOL));
    pub const TRUE: Self = Self(f64::from_bits(TAG_BOOL | 1));

    /// Wraps a number that is not the result of arithmetic on a [`Value::raw`], whose NaN would keep its payload.
    #[inline]
    pub fn plain(number: f64) -> Self {
        Self(number)
    }

    /// The number, or some NaN for every other value, truth values included.
    #[inline]
    pub fn raw(self) -> f64 {
        self.0
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.to_bits()
    }

    /// `true` and `false` count as 1 and 0; whatever else is no number is NaN.
    #[inline]
    pub fn number(self) -> f64 {
        if self.0.is_nan() { self.number_of_nan() } else { self.0 }
    }

    #[cold]
    fn number_of_nan(self) -> f64 {
        self.as_bool().map_or(f64::NAN, f64::from)
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.bits() & !1 == TAG_BOOL).then_some(self.bits() & 1 == 1)
    }

    #[inline]
    pub fn is_undefined(self) -> bool {
        self.bits() == TAG_UNDEFINED
    }

    /// Where a text or a list is in its [`Pool`].
    #[inline]
    pub fn pool_index(self) -> Option<u32> {
        (self.bits() >> 48 == TAG_POOLED >> 48).then_some(self.bits() as u32)
    }

    #[inline]
    pub fn is_list(self) -> bool {
        self.bits() >> 47 == (TAG_POOLED | IS_LIST) >> 47
    }

    /// A reference to an agent, which need not be alive.
    #[inline]
    pub fn agent(population: usize, index: u32) -> Self {
        Self(f64::from_bits(TAG_AGENT | (population as u64) << 32 | u64::from(index)))
    }

    /// The number of a reference's population, and its index.
    #[inline]
    pub fn as_agent(self) -> Option<(usize, u32)> {
        (self.bits() >> 48 == TAG_AGENT >> 48).then_some((usize::from((self.bits() >> 32) as u16), self.bits() as u32))
    }

    /// Whether it is a text, a list or a reference, which arithmetic has no use for. So are the values that only the fast
    /// machine has, whose tags lie among and right after these.
    #[inline]
    pub fn is_opaque(self) -> bool {
        (TAG_POOLED >> 48..=(TAG_AGENT >> 48) + 1).contains(&(self.bits() >> 48))
    }

    #[inline]
    pub fn is_text(self) -> bool {
        self.bits() >> 47 == TAG_POOLED >> 47
    }

    /// Whether it is NaN or `undefined`, which never count as observations.
    #[inline]
    pub fn is_missing(self) -> bool {
        self.number().is_nan() && !self.is_opaque()
    }

    /// Whether sending `other` after `self` is a repeat. NaN repeats NaN.
    #[inline]
    pub fn same(self, other: Self) -> bool {
        self.0 == other.0 || self.bits() == other.bits()
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        if number.is_nan() { Self::NAN } else { Self(number) }
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        // By way of a signed number, which converts in one instruction.
        Self(count as i64 as f64)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pool_index() {
            Some(index) => write!(f, "pooled {index}"),
            None if let Some(agent) = self.as_agent() => write!(f, "agent {agent:?}"),
            None => Pool::default().datum(*self).fmt(f),
        }
    }
}

/// Bits that sort as the numbers do. NaN comes last.
#[inline]
pub(crate) fn sortable(number: f64) -> u64 {
    // Adding 0 makes -0 tie with 0.
    let bits = (number + 0.0).to_bits();
    let sortable = if bits >> 63 == 1 { !bits } else { bits | 1 << 63 };
    if number.is_nan() { u64::MAX } else { sortable }
}

/// A number for people: at most six digits that matter, and all digits before the point.
pub fn rounded(number: f64) -> String {
    if number == 0.0 || !number.is_finite() {
        return Datum::Number(number + 0.0).to_string();
    }
    let short = if number.abs() >= 1e5 { Ok(number.round()) } else { format!("{number:.5e}").parse() };
    Datum::Number(short.unwrap_or(number)).to_string()
}
