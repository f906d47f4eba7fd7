//! A quantile of waits in bounded memory.

use crate::math::stats::quantile;

/// Up to this many values the quantile is exact.
const MOST_EXACT: usize = 20_000;
/// Beyond that, values are counted in classes that share their first 9 binary digits: less than 0.2% wide.
const CLASS_SHIFT: u32 = 52 - 9;
/// Smaller and larger values share the outermost classes.
const CLASSED: (f64, f64) = (1e-20, 1e20);

#[derive(Clone, Default)]
pub(super) struct Percentile {
    exact: Vec<f64>,
    zeros: u64,
    first_class: usize,
    /// How many values, and their sum. Their mean is right for a class that holds one value many times.
    classes: Vec<(u64, f64)>,
}

impl Percentile {
    /// `value` is not negative.
    #[inline]
    pub fn add(&mut self, value: f64) {
        if value == 0.0 {
            self.zeros += 1;
        } else if !self.classes.is_empty() {
            self.classify(value);
        } else {
            self.exact.push(value);
            if self.exact.len() > MOST_EXACT {
                std::mem::take(&mut self.exact).into_iter().for_each(|value| self.classify(value));
            }
        }
    }

    #[inline]
    fn classify(&mut self, value: f64) {
        let class = (value.clamp(CLASSED.0, CLASSED.1).to_bits() >> CLASS_SHIFT) as usize;
        if class.wrapping_sub(self.first_class) >= self.classes.len() {
            self.widen(class);
        }
        let (count, sum) = &mut self.classes[class - self.first_class];
        (*count, *sum) = (*count + 1, *sum + value);
    }

    #[cold]
    fn widen(&mut self, class: usize) {
        if self.classes.is_empty() {
            self.first_class = class;
        }
        let added_below = self.first_class.saturating_sub(class);
        self.classes.splice(..0, std::iter::repeat_n((0, 0.0), added_below));
        self.first_class -= added_below;
        self.classes.resize(self.classes.len().max(class - self.first_class + 1), (0, 0.0));
    }

    /// NaN without values.
    pub fn at(&self, share: f64) -> f64 {
        let classed: u64 = self.classes.iter().map(|class| class.0).sum();
        let Some(last) = (self.zeros + classed + self.exact.len() as u64).checked_sub(1) else { return f64::NAN };
        // The place among the values above 0, where -1 is the last of the zeros.
        let place = share * last as f64 - self.zeros as f64;
        if place <= -1.0 {
            0.0
        } else if classed == 0 {
            quantile(&mut [&[0.0], &self.exact[..]].concat(), (place + 1.0) / self.exact.len() as f64)
        } else {
            let mut passed = 0;
            let holds_place = |class: &&(u64, f64)| {
                passed += class.0;
                passed as f64 > place.round().max(0.0)
            };
            self.classes.iter().find(holds_place).map_or(f64::NAN, |class| class.1 / class.0 as f64)
        }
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
}
