//! Sums that lose nothing to rounding, however many terms they have.

use serde::{Deserialize, Serialize};

/// Keeps the rounding error of each addition (Knuth's two-sum), which takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sum {
    rounded: f64,
    lost: f64,
}

impl Sum {
    #[inline]
    pub fn add(&mut self, term: f64) {
        let rounded = self.rounded + term;
        let added = rounded - self.rounded;
        self.lost += (self.rounded - (rounded - added)) + (term - added);
        self.rounded = rounded;
    }

    pub fn total(&self) -> f64 {
        if self.rounded.is_finite() { self.rounded + self.lost } else { self.rounded }
    }

    /// The total divided by `weight`, rounded only once, so that the mean of equal values is that value.
    pub fn per(&self, weight: f64) -> f64 {
        let rough = self.rounded / weight;
        if rough.is_finite() { rough + ((-rough).mul_add(weight, self.rounded) + self.lost) / weight } else { rough }
    }
}

impl FromIterator<f64> for Sum {
    fn from_iter<I: IntoIterator<Item = f64>>(terms: I) -> Self {
        let mut sum = Self::default();
        terms.into_iter().for_each(|term| sum.add(term));
        sum
    }
}

/// NaN if there are no values.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut count = 0.0;
    let sum: Sum = values.into_iter().inspect(|_| count += 1.0).collect();
    sum.per(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_terms_survive_a_total_as_large_as_a_billion_billions() {
        let mut sum = Sum::default();
        sum.add(1e18);
        (0..100_000).for_each(|_| sum.add(1e9 + 0.25));
        sum.add(-1e18);
        assert_eq!(sum.total(), 1e14 + 25_000.0);
    }

    #[test]
    fn the_mean_of_equal_values_is_that_value() {
        for count in 1..200 {
            assert_eq!(mean(vec![0.1; count]), 0.1);
        }
    }

    #[test]
    fn infinity_stays_and_nothing_has_no_mean() {
        assert_eq!(mean([1.0, f64::INFINITY, 2.0]), f64::INFINITY);
        assert!(mean([]).is_nan());
    }
}
