//! A quantile in bounded memory.

use crate::math::stats::quantile;

/// Up to this many values the quantile is exact.
const MOST_EXACT: usize = 20_000;
/// Beyond that, values are counted in classes that share their first 9 binary digits: less than 0.2% wide.
const CLASS_SHIFT: u32 = 52 - 9;
/// Smaller and larger values share the outermost classes.
const CLASSED: (f64, f64) = (1e-20, 1e20);

#[derive(Clone, Default)]
pub(super) struct Percentile {
    /// The values other than 0, until they are too many.
    exact: Vec<f64>,
    is_classed: bool,
    zeros: u64,
    negative: Classes,
    positive: Classes,
}

/// Values of one sign, by their size.
#[derive(Clone, Default)]
struct Classes {
    first: usize,
    /// How many values, and their sum. Their mean is right for a class that holds one value many times.
    sums: Vec<(u64, f64)>,
}

impl Classes {
    #[inline]
    fn add(&mut self, value: f64) {
        let class = (value.abs().clamp(CLASSED.0, CLASSED.1).to_bits() >> CLASS_SHIFT) as usize;
        if class.wrapping_sub(self.first) >= self.sums.len() {
            self.widen(class);
        }
        let (count, sum) = &mut self.sums[class - self.first];
        (*count, *sum) = (*count + 1, *sum + value);
    }

    #[cold]
    fn widen(&mut self, class: usize) {
        if self.sums.is_empty() {
            self.first = class;
        }
        let added_below = self.first.saturating_sub(class);
        self.sums.splice(..0, std::iter::repeat_n((0, 0.0), added_below));
        self.first -= added_below;
        self.sums.resize(self.sums.len().max(class - self.first + 1), (0, 0.0));
    }
}

impl Percentile {
    /// `value` is not NaN.
    #[inline]
    pub fn add(&mut self, value: f64) {
        if value == 0.0 {
            self.zeros += 1;
        } else if self.is_classed {
            self.classify(value);
        } else {
            self.exact.push(value);
            if self.exact.len() > MOST_EXACT {
                self.is_classed = true;
                std::mem::take(&mut self.exact).into_iter().for_each(|value| self.classify(value));
            }
        }
    }

    #[inline]
    fn classify(&mut self, value: f64) {
        if value < 0.0 { self.negative.add(value) } else { self.positive.add(value) }
    }

    /// The quantile is NaN without values.
    pub fn at(&self, share: f64) -> f64 {
        if self.is_classed { self.by_classes(share) } else { self.exactly(share) }
    }

    fn exactly(&self, share: f64) -> f64 {
        let Some(last) = (self.zeros + self.exact.len() as u64).checked_sub(1) else { return f64::NAN };
        let (place, zeros) = (share * last as f64, self.zeros as f64);
        let negative = self.exact.iter().filter(|value| **value < 0.0).count() as f64;
        // One 0 stands for all, and takes the places that lie among them.
        let mut values = [&self.exact[..], if self.zeros > 0 { &[0.0] } else { &[] }].concat();
        let place = place - (place - negative).clamp(0.0, (zeros - 1.0).max(0.0));
        let share = place / (values.len() - 1).max(1) as f64;
        quantile(&mut values, share)
    }

    fn by_classes(&self, share: f64) -> f64 {
        let zeros = [(self.zeros, 0.0)];
        let mut rising = self.negative.sums.iter().rev().chain(&zeros).chain(&self.positive.sums);
        let place = (share * (rising.clone().map(|class| class.0).sum::<u64>() - 1) as f64).round();
        let mut passed = 0;
        let holds_place = |class: &&(u64, f64)| {
            passed += class.0;
            passed as f64 > place
        };
        rising.find(holds_place).map_or(f64::NAN, |class| class.1 / class.0 as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    #[test]
    fn it_is_exact_for_few_values_and_within_a_class_for_many() {
        for (count, zero_share, tolerance) in
            [(7, 0.5, 1e-12), (1000, 0.3, 1e-12), (1000, 0.95, 0.0), (90_000, 0.3, 0.002)]
        {
            let mut stream = Stream::own(count, 0, 0);
            let mut values: Vec<f64> =
                (0..count).map(|_| ((1.0 - zero_share) / stream.uniform()).ln().max(0.0)).collect();
            let mut percentile = Percentile::default();
            values.iter().for_each(|&value| percentile.add(value));
            let exact = quantile(&mut values, 0.9);
            assert!(
                (percentile.at(0.9) - exact).abs() <= tolerance * exact,
                "{count}: {} for {exact}",
                percentile.at(0.9)
            );
        }
    }

    #[test]
    fn values_may_be_negative() {
        for (count, tolerance) in [(101, 1e-12), (50_001, 0.002)] {
            let mut values: Vec<f64> = (0..count).map(|it| f64::from(it - count / 2)).chain([0.0; 9]).collect();
            let mut percentile = Percentile::default();
            values.iter().for_each(|&value| percentile.add(value));
            for share in [0.1, 0.5, 0.9] {
                let exact = quantile(&mut values, share);
                assert!((percentile.at(share) - exact).abs() <= tolerance * exact.abs(), "{count} at {share}");
            }
        }
    }
}
