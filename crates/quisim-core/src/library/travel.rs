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
    let (way, direction) = ((target - start).abs(), (target - start).signum());
    if way == 0.0 {
        return 0.0;
    }
    // By the distance still to go, which stays precise where it matters most.
    let speed = |distance: f64| direction * rate(if distance == way { start } else { target - direction * distance });
    let mut journey = Journey { speed: &speed, time: 0.0, evaluations: 0 };
    journey.complete(way).filter(|_| way.is_finite()).unwrap_or(f64::NAN)
}

struct Journey<'a> {
    speed: &'a dyn Fn(f64) -> f64,
    time: f64,
    evaluations: u32,
}

/// A distance to go, and the time per unit of distance there.
type Point = (f64, f64);

impl Journey<'_> {
    fn point(&mut self, distance: f64) -> Option<Point> {
        self.evaluations += 1;
        let speed = (self.speed)(distance);
        (speed > 0.0 && self.evaluations < MOST_EVALUATIONS).then_some((distance, 1.0 / speed))
    }

    fn complete(&mut self, way: f64) -> Option<f64> {
        let mut far = self.point(way)?;
        let end = if (self.speed)(0.0) == 0.0 { way * LAST_STRETCH } else { 0.0 };
        let last_stretch = if end > 0.0 { self.dying_away(end)? } else { 0.0 };
        for panel in (0..PANELS).rev() {
            let near = self.point(end + (way - end) * f64::from(panel) / f64::from(PANELS))?;
            let middle = self.point(far.0.midpoint(near.0))?;
            self.cover([far, middle, near], 0)?;
            far = near;
        }
        Some(self.time + last_stretch)
    }

    /// A speed like the root of the distance arrives; one in proportion to it never does.
    fn dying_away(&mut self, distance: f64) -> Option<f64> {
        let (far, near) = (self.point(distance)?.1, self.point(distance / 2.0)?.1);
        let power = (near / far).log2();
        (power < 0.999).then(|| distance * far / (1.0 - power))
    }

    /// Adaptive Simpson.
    fn cover(&mut self, [far, middle, near]: [Point; 3], depth: u32) -> Option<()> {
        let simpson = |[a, b, c]: [Point; 3]| (a.0 - c.0) * (a.1 + 4.0 * b.1 + c.1) / 6.0;
        let first = [far, self.point(far.0.midpoint(middle.0))?, middle];
        let second = [middle, self.point(middle.0.midpoint(near.0))?, near];
        let (coarse, fine) = (simpson([far, middle, near]), simpson(first) + simpson(second));
        if depth == DEEPEST || (fine - coarse).abs() <= TOLERANCE * (fine + self.time / 100.0) {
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
