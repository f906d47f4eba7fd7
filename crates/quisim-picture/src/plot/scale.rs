//! An axis: its range, and round numbers along it.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// Below `high`, and above 0 if the scale is logarithmic.
    pub low: f64,
    pub high: f64,
    pub is_log: bool,
}

/// Differences of numbers up to this size stay finite.
const LARGEST: f64 = 1e300;

impl Scale {
    /// Exactly this range, or a unit around it if it is a single number.
    pub(super) fn linear([low, high]: [f64; 2]) -> Self {
        let [low, high] = [low, high].map(|end| end.clamp(-LARGEST, LARGEST));
        let high = if high - low > 1e-9 * low.abs().max(1e-200) { high } else { low + low.abs().max(1.0) };
        Self { low, high, is_log: false }
    }

    /// Between round numbers, and from 0 unless that would flatten the values.
    pub(super) fn around([low, high]: [f64; 2]) -> Self {
        let low = if low > 0.0 && (low < high / 2.0 || low == high) { 0.0 } else { low };
        let Self { low, high, .. } = Self::linear([low, high]);
        let step = round_step((high - low) / 8.0);
        Self::linear([(low / step).floor() * step, (high / step).ceil() * step])
    }

    /// Between powers of ten. Both ends are above 0.
    pub(super) fn logarithmic(range: [f64; 2]) -> Self {
        let [low, high] = range.map(|end| end.clamp(1.0 / LARGEST, LARGEST).log10());
        Self { low: 10f64.powf(low.floor()), high: 10f64.powf(high.ceil().max(low.floor() + 1.0)), is_log: true }
    }

    /// Where a value lies, from 0 at the low end to 1 at the high one. What has no logarithm lies at 0.
    pub fn share(&self, value: f64) -> f64 {
        match self.is_log {
            true if value <= 0.0 => 0.0,
            true => (value.log10() - self.low.log10()) / (self.high.log10() - self.low.log10()),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    /// The opposite of [`Scale::share`].
    pub fn value(&self, share: f64) -> f64 {
        let between = |low: f64, high: f64| low + share * (high - low);
        if self.is_log {
            10f64.powf(between(self.low.log10(), self.high.log10()))
        } else {
            between(self.low, self.high)
        }
    }

    /// At most `steps + 1` round values with their labels, no closer than `least_step`.
    pub fn ticks(&self, steps: usize, least_step: f64) -> Vec<(f64, String)> {
        let steps = steps.clamp(1, 50) as f64;
        if self.is_log {
            let (low, high) = (self.low.log10().round() as i32, self.high.log10().round() as i32);
            let powers = (low..=high).step_by((f64::from(high - low) / steps).ceil().max(1.0) as usize);
            return powers.map(|power| 10f64.powi(power)).map(|value| (value, text::number(value))).collect();
        }
        let step = round_step((self.high - self.low) / steps).max(least_step);
        let label = |value: f64| match step {
            1e-6..1e9 if value != 0.0 => text::fixed(value, (-step.log10().floor()).max(0.0) as usize),
            _ => text::number(value),
        };
        let multiples = (self.low / step - 1e-6).ceil() as i64..=(self.high / step + 1e-6).floor() as i64;
        multiples.map(|multiple| multiple as f64 * step).map(|value| (value, label(value))).collect()
    }
}

/// The next 1, 2 or 5 times a power of ten.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&step| step >= least * 0.999).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale) -> Vec<String> {
        scale.ticks(4, 0.0).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(Scale::around([0.3, 5.7])), ["0", "2", "4", "6"]);
        assert_eq!(labels(Scale::around([10.01, 10.08])), ["10.02", "10.04", "10.06", "10.08"]);
        assert_eq!(labels(Scale::logarithmic([0.2, 70.0])), ["0.1", "1", "10", "100"]);
    }

    #[test]
    fn any_range_has_a_scale() {
        for range in [[0.0, 0.0], [-3.0, -3.0], [f64::MIN, f64::MAX], [1e-320, 2e-320], [1e18, 1e18 + 512.0]] {
            let scale = Scale::around(range);
            assert!(scale.low < scale.high && (1..=6).contains(&labels(scale).len()), "{range:?}");
        }
    }
}
