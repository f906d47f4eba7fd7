//! How long a level takes to get somewhere, at a rate that depends on the level.

const PANELS: u32 = 16;
const TOLERANCE: f64 = 1e-11;
/// A jump in the rate is narrowed down this far.
const DEEPEST: u32 = 44;
const MOST_EVALUATIONS: u32 = 200_000;
/// Where the rate dies away at the target, this share of the way is taken to follow a power law.
const LAST_STRETCH: f64 = 1e-6;

/// The integral of 1 / `rate` from `start` to `target`, or NaN if the level never gets there.
pub(crate) fn travel_time(start: f64, target: f64, rate: impl Fn(f64) -> f64) -> f64 {
    if start == target {
        return 0.0;
    }
    let speed = |level: f64| (target - start).signum() * rate(level);
    let mut journey = Journey { speed: &speed, time: 0.0, evaluations: 0 };
    journey.complete(start, target).filter(|time| time.is_finite()).unwrap_or(f64::NAN)
}

struct Journey<'a> {
    speed: &'a dyn Fn(f64) -> f64,
    time: f64,
    evaluations: u32,
}

/// A level, and the time per unit of level there.
type Point = (f64, f64);

impl Journey<'_> {
    fn point(&mut self, level: f64) -> Option<Point> {
        self.evaluations += 1;
        let speed = (self.speed)(level);
        (speed > 0.0 && self.evaluations < MOST_EVALUATIONS).then_some((level, 1.0 / speed))
    }

    fn complete(&mut self, start: f64, target: f64) -> Option<f64> {
        let mut far = self.point(start)?;
        let end = if (self.speed)(target) == 0.0 { target + (start - target) * LAST_STRETCH } else { target };
        let last_stretch = if end == target { 0.0 } else { self.dying_away(end, target)? };
        for panel in (0..PANELS).rev() {
            let near = self.point(end + (start - end) * f64::from(panel) / f64::from(PANELS))?;
            let middle = self.point(far.0.midpoint(near.0))?;
            self.cover([far, middle, near], 0)?;
            far = near;
        }
        Some(self.time + last_stretch)
    }

    /// A speed like the root of the distance arrives; one in proportion to it never does.
    fn dying_away(&mut self, level: f64, target: f64) -> Option<f64> {
        let (far, near) = (self.point(level)?.1, self.point(level.midpoint(target))?.1);
        let power = (near / far).log2();
        (power < 0.999).then(|| (level - target).abs() * far / (1.0 - power))
    }

    /// Adaptive Simpson.
    fn cover(&mut self, [far, middle, near]: [Point; 3], depth: u32) -> Option<()> {
        let simpson = |[a, b, c]: [Point; 3]| (a.0 - c.0).abs() * (a.1 + 4.0 * b.1 + c.1) / 6.0;
        let first = [far, self.point(far.0.midpoint(middle.0))?, middle];
        let second = [middle, self.point(middle.0.midpoint(near.0))?, near];
        let (coarse, fine) = (simpson([far, middle, near]), simpson(first) + simpson(second));
        if depth == DEEPEST && self.time > 0.0 && fine > self.time * LAST_STRETCH {
            // No jump takes this long: the level stands still here.
            return None;
        } else if depth == DEEPEST || (fine - coarse).abs() <= TOLERANCE * (fine + self.time / 100.0) {
            self.time += fine + (fine - coarse) / 15.0;
            return Some(());
        }
        self.cover(first, depth + 1)?;
        self.cover(second, depth + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_match_closed_forms_also_at_jumps_and_a_vanishing_rate() {
        let cases = [
            (travel_time(20.0, 99.999, |level| (100.0 - level) / 10.0), 10.0 * (80.0f64 / 0.001).ln()),
            (travel_time(21.0, 5.0, |level| -(level - 5.0).sqrt() / 2.0), 16.0),
            (travel_time(0.0, 10.0, |level| if level < 3.3 { 1.0 } else { 4.0 }), 3.3 + 6.7 / 4.0),
            (travel_time(1.0, 1e9, |level| level), 1e9f64.ln()),
        ];
        for (time, exact) in cases {
            assert!((time / exact - 1.0).abs() < 1e-9, "{time} is not {exact}");
        }
    }

    #[test]
    fn a_target_behind_a_standstill_is_never_reached() {
        assert!(travel_time(8.0, 0.0, |level| -level).is_nan());
        assert!(travel_time(0.0, 9.0, |level| (level - 5.1).powi(2)).is_nan());
        assert!(travel_time(0.0, 9.0, |level| level.sqrt()).is_nan());
    }
}
