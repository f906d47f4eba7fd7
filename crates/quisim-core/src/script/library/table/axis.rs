//! The keys of a table's rows, or of its columns.

use std::collections::HashMap;

use super::Interpolation;
use crate::base::diagnostic::nearest;
use crate::base::value::Datum;
use crate::io::data;
use crate::script::library::Lookup;

#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Number(f64),
    Text(&'a str),
}

#[derive(Debug)]
pub(super) struct Axis {
    pub labels: Vec<String>,
    /// If all are numbers or times. They rise.
    pub numbers: Option<Vec<f64>>,
    /// For keys that have to match.
    positions: Option<HashMap<String, usize>>,
}

/// A place between two neighbours, by the share of the way to the second.
#[derive(Clone, Copy)]
pub(super) struct Place(pub usize, pub f64);

impl Place {
    /// `keys` rise, and are not empty.
    pub fn among(keys: &[f64], key: f64, interpolation: Interpolation, lookup: Lookup) -> Self {
        let (below, last) = (keys.partition_point(|&other| other <= key).saturating_sub(1), keys.len() - 1);
        let is_outside = key < keys[0] || below == last;
        if interpolation == Interpolation::Step || last == 0 || is_outside && lookup == Lookup::Clamped {
            return Self(below, 0.0);
        }
        let first = below.min(last - 1);
        Self(first, (key - keys[first]) / (keys[first + 1] - keys[first]))
    }

    pub fn blend(self, value: impl Fn(usize) -> f64) -> f64 {
        let Self(index, share) = self;
        let first = value(index);
        if share == 0.0 { first } else { first + share * (value(index + 1) - first) }
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Key<'_> {
    /// The same for all keys that match.
    pub(super) fn plain(self) -> String {
        match self {
            Self::Number(number) => Datum::Number(number + 0.0).to_string(),
            Self::Text(text) => finite(text).map_or_else(|| text.trim().to_lowercase(), |it| Self::Number(it).plain()),
        }
    }

    /// A text may be written as in the file, such as `10%`.
    pub(super) fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number).filter(|number| !number.is_nan()),
            Self::Text(text) => finite(text).or_else(|| data::numbers(&[text], None).ok()?.pop()),
        }
    }
}

impl Axis {
    /// Also gives each key's place among the `labels`. They stand for their `times`, if given; a NaN leaves one out.
    pub fn new(
        labels: &[String],
        times: Option<Vec<f64>>,
        name: &str,
        interpolation: Interpolation,
    ) -> Result<(Self, Vec<usize>), String> {
        let numbers = times.or_else(|| labels.iter().map(|label| finite(label)).collect());
        let mut order: Vec<usize> = (0..labels.len()).collect();
        let twice = |at: usize| format!("its {name} have \"{}\" twice", labels[at]);
        if let Some(numbers) = &numbers {
            order.retain(|&at| !numbers[at].is_nan());
            order.sort_by(|&one, &other| numbers[one].total_cmp(&numbers[other]));
            if let Some(pair) = order.windows(2).find(|pair| numbers[pair[0]] == numbers[pair[1]]) {
                return Err(twice(pair[1]));
            }
        }
        let mut positions = (numbers.is_none() || interpolation == Interpolation::Exact).then(HashMap::new);
        if let Some(positions) = &mut positions {
            for (position, &at) in order.iter().enumerate() {
                let key = numbers.as_ref().map_or(Key::Text(&labels[at]), |numbers| Key::Number(numbers[at]));
                if positions.insert(key.plain(), position).is_some() {
                    return Err(twice(at));
                }
            }
        }
        let numbers = numbers.map(|numbers| order.iter().map(|&at| numbers[at]).collect());
        Ok((Self { labels: order.iter().map(|&at| labels[at].clone()).collect(), numbers, positions }, order))
    }

    /// The keys, if a lookup may fall between them.
    pub fn scale(&self) -> Option<&[f64]> {
        self.numbers.as_deref().filter(|_| self.positions.is_none())
    }

    pub fn place(&self, key: Key, interpolation: Interpolation, lookup: Lookup) -> Option<Place> {
        let Some(keys) = self.scale() else {
            let key = if self.numbers.is_some() { Key::Number(key.number()?) } else { key };
            return Some(Place(*self.positions.as_ref()?.get(&key.plain())?, 0.0));
        };
        Some(Place::among(keys, key.number()?, interpolation, lookup))
    }

    pub fn miss(&self, noun: &str, key: Key) -> String {
        let key = key.plain();
        match nearest(&key, self.labels.iter().map(String::as_str)).filter(|_| self.numbers.is_none()) {
            Some(meant) => format!("has no {noun} \"{key}\"; did you mean \"{meant}\"?"),
            None => format!("has no {noun} \"{key}\"; add it, or ask for another"),
        }
    }
}
