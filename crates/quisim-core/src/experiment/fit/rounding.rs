//! Finds out what measurements were rounded to.

/// Each value stands for all that lie within half a step of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rounding {
    /// 0 for values that count as exact.
    pub step: f64,
    /// How far the values lie above multiples of the step, as the midpoints of classes do.
    pub offset: f64,
}

impl Rounding {
    /// Rounding that is too fine to sway a test does not count, unless it explains a 0.
    pub fn of(sorted: &[f64], deviation: f64) -> Self {
        let distinct: Vec<f64> = sorted.chunk_by(|a, b| a == b).map(|tie| tie[0]).collect();
        // A few lone values lie on some grid by chance.
        let shows_classes = distinct.len() >= 10 || distinct.len() >= 3 && sorted.len() >= 2 * distinct.len();
        let written = (0..7).find_map(|decimals| Self::decimal(&distinct, 10_f64.powi(decimals), shows_classes));
        let written = written.unwrap_or_default();
        if super::is_whole(sorted) {
            return written;
        }
        let converted = Self::converted(&distinct).filter(|converted| converted.step > 1.5 * written.step);
        let rounding = converted.unwrap_or(written);
        let matters = sorted[0] == 0.0 || rounding.step * (sorted.len() as f64).sqrt() > 0.2 * deviation;
        if matters { rounding } else { Self::default() }
    }

    /// The coarsest grid through the values, if `scale` makes them whole.
    fn decimal(distinct: &[f64], scale: f64, may_be_offset: bool) -> Option<Self> {
        let whole = |value: f64| {
            let scaled = value * scale;
            let is_whole = (scaled - scaled.round()).abs() <= 1e-15 * scaled.abs() && scaled.abs() < 1e15;
            is_whole.then_some(scaled.round() as i64)
        };
        let origin = if may_be_offset { whole(distinct[0])? } else { 0 };
        let mut divisor = 0;
        for &value in distinct {
            let mut other = (whole(value)? - origin).abs();
            while other > 0 {
                (divisor, other) = (other, divisor % other);
            }
        }
        Some(Self { step: divisor as f64 / scale, offset: origin.checked_rem_euclid(divisor)? as f64 / scale })
    }

    /// Finds the rounding of values that were rounded in another unit, such as whole seconds given in minutes.
    fn converted(distinct: &[f64]) -> Option<Self> {
        const TOLERANCE: f64 = 0.05;
        let mut step = distinct.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
        for value in distinct.iter().filter(|value| **value != 0.0) {
            let steps = (value / step).round();
            if steps == 0.0 || steps.abs() > 1e9 || (value / step - steps).abs() > TOLERANCE {
                return None;
            }
            step = value / steps;
        }
        (distinct.len() >= 10).then_some(Self { step, offset: 0.0 })
    }

    pub fn gives_midpoints(self) -> bool {
        self.offset != 0.0
    }

    /// Keeps a value of 0 or more from becoming negative.
    pub fn round(self, value: f64) -> f64 {
        if self.step == 0.0 {
            return value;
        }
        let rounded = ((value - self.offset) / self.step).round() * self.step + self.offset;
        if rounded < 0.0 && value >= 0.0 { self.offset } else { rounded }
    }

    /// Where the class of the last possible value up to `x` ends.
    pub fn edge(self, x: f64) -> f64 {
        if self.step == 0.0 {
            return x;
        }
        (((x - self.offset) / self.step + 1e-9).floor() + 0.5) * self.step + self.offset
    }
}
