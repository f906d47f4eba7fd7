//! A share of a sweep.

use std::fmt;
use std::str::FromStr;

use super::variation::MOST_COMBINATIONS;

/// Takes every `count`th combination, so that slow regions of a sweep are shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub(super) number: usize,
    pub(super) count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn has(self, combination: usize) -> bool {
        combination % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        let numbers = numbers.filter(|(number, count)| (1..=*count).contains(number) && *count <= MOST_COMBINATIONS);
        let (number, count) =
            numbers.ok_or(format!("write K/N with K from 1 to N, such as 2/8; N is at most {MOST_COMBINATIONS}"))?;
        Ok(Self { number, count })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
