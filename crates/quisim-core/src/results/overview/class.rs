//! The value of Steering's `groupBy` that the entities of a group share.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::value::Datum;

/// Values that are written alike are one class, such as 2 and `"2"`. Numbers come first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Class {
    Number(f64),
    Text(Arc<str>),
}

impl Class {
    /// `None` for `undefined` and NaN.
    pub fn of(value: &Datum) -> Option<Self> {
        match value {
            Datum::Undefined => None,
            // Adding 0 turns -0 into it.
            Datum::Number(number) => (!number.is_nan()).then_some(Self::Number(number + 0.0)),
            Datum::Text(text) => {
                let number = text.parse().ok().map(Datum::Number).filter(|number| number.to_string() == **text);
                Some(number.and_then(|number| Self::of(&number)).unwrap_or_else(|| Self::Text(text.clone())))
            }
            other => Self::of(&other.to_string().as_str().into()),
        }
    }

    pub fn datum(&self) -> Datum {
        match self {
            Self::Number(number) => Datum::Number(*number),
            Self::Text(text) => Datum::Text(text.clone()),
        }
    }
}

impl Eq for Class {}

impl Ord for Class {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => own.total_cmp(other),
            (Self::Text(own), Self::Text(other)) => own.cmp(other),
            (Self::Number(_), Self::Text(_)) => Ordering::Less,
            (Self::Text(_), Self::Number(_)) => Ordering::Greater,
        }
    }
}

impl PartialOrd for Class {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.datum().fmt(f)
    }
}
