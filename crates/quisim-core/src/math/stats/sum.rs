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

/// Two sums that take the terms in turn, so that the processor can add two at once. The total does not depend on
/// whether they came singly or in pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TwinSum {
    rounded: [f64; 2],
    lost: [f64; 2],
}

impl TwinSum {
    fn twin(&self, index: usize) -> Sum {
        Sum { rounded: self.rounded[index], lost: self.lost[index] }
    }

    #[inline(always)]
    fn of(first: Sum, second: Sum) -> Self {
        Self { rounded: [first.rounded, second.rounded], lost: [first.lost, second.lost] }
    }

    #[inline]
    pub fn add(&mut self, term: f64) {
        let mut first = self.twin(0);
        first.add(term);
        *self = Self::of(self.twin(1), first);
    }

    #[inline(always)]
    pub fn add_pair(&mut self, terms: [f64; 2]) {
        let (mut first, mut second) = (self.twin(0), self.twin(1));
        first.add(terms[0]);
        second.add(terms[1]);
        *self = Self::of(first, second);
    }

    pub fn joined(&self) -> Sum {
        let mut sum = Sum { rounded: self.rounded[0], lost: self.lost[0] + self.lost[1] };
        sum.add(self.rounded[1]);
        sum
    }
}

/// The mean is NaN if there are no values.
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
