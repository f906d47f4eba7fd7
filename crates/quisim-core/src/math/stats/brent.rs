//! Brent's search for a local minimum, turned inside out: it proposes a guess and is told the cost there.

/// The shorter part of the golden section.
const GOLDEN: f64 = 0.381_966_011_250_105_1;

#[derive(Clone, Copy, Debug)]
struct Trial {
    x: f64,
    cost: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Brent {
    /// The minimum lies between these. Either may be infinite.
    lower: f64,
    upper: f64,
    guess: f64,
    /// The best trial, the second best, and the previous second best.
    trials: Option<[Trial; 3]>,
    last_step: f64,
    step_before: f64,
    /// The next step towards an infinite bound.
    stride: f64,
}

impl Brent {
    /// The bounds are in order and not NaN. The first guess is `start`, else their golden section, else 0.
    pub fn new(lower: f64, upper: f64, start: Option<f64>) -> Self {
        let golden = (1.0 - GOLDEN) * lower + GOLDEN * upper;
        let guess =
            [start, Some(golden)].into_iter().flatten().find(|x| x.is_finite()).unwrap_or(0.0).max(lower).min(upper);
        Self {
            lower,
            upper,
            guess,
            trials: None,
            last_step: 0.0,
            step_before: 0.0,
            stride: (0.1 * guess.abs()).max(1.0),
        }
    }

    /// Once the search has converged, this stays at the best guess.
    pub fn guess(&self) -> f64 {
        self.guess
    }

    /// The guess with the least cost so far.
    pub fn best(&self) -> f64 {
        self.trials.map_or(self.guess, |[best, ..]| best.x)
    }

    /// Takes the cost at the current guess and makes the next. NaN is worse than any cost.
    pub fn tell(&mut self, cost: f64) {
        let trial = Trial { x: self.guess, cost: if cost.is_nan() { f64::INFINITY } else { cost } };
        let trials = self.trials.map_or([trial; 3], |trials| self.narrow(trials, trial));
        self.trials = Some(trials);
        self.guess = (trials[0].x + self.step(trials)).max(self.lower.max(f64::MIN)).min(self.upper.min(f64::MAX));
    }

    fn narrow(&mut self, [best, second, third]: [Trial; 3], trial: Trial) -> [Trial; 3] {
        if trial.x == best.x {
            return [best, second, third];
        }
        if trial.cost < best.cost {
            *(if trial.x < best.x { &mut self.upper } else { &mut self.lower }) = best.x;
            return [trial, best, second];
        }
        *(if trial.x < best.x { &mut self.lower } else { &mut self.upper }) = trial.x;
        if trial.cost <= second.cost || second.x == best.x {
            [best, trial, second]
        } else if trial.cost <= third.cost || third.x == best.x || third.x == second.x {
            [best, second, trial]
        } else {
            [best, second, third]
        }
    }

    fn step(&mut self, trials: [Trial; 3]) -> f64 {
        let x = trials[0].x;
        let (below, above) = (x - self.lower, self.upper - x);
        let farther = if above >= below { above } else { -below };
        if farther.is_infinite() {
            let step = self.stride.copysign(farther);
            (self.step_before, self.last_step, self.stride) = (step, step, self.stride * 2.0);
            return step;
        }
        let tolerance = f64::EPSILON.sqrt() * x.abs() + 1e-12;
        if farther.abs() <= 2.0 * tolerance || farther.is_nan() {
            return 0.0;
        }
        let is_shrinking = |step: f64| self.step_before.abs() > tolerance && step.abs() < 0.5 * self.step_before.abs();
        let parabolic =
            Some(parabolic_step(trials)).filter(|step| is_shrinking(*step) && -below < *step && *step < above);
        (self.step_before, self.last_step) = match parabolic {
            Some(step) if (below + step).min(above - step) < 2.0 * tolerance => {
                (self.last_step, tolerance.copysign(farther))
            }
            Some(step) => (self.last_step, step),
            None => (farther, GOLDEN * farther),
        };
        self.last_step.abs().max(tolerance).copysign(self.last_step)
    }
}

/// The step from the best trial to the vertex of the parabola through all three; not finite if there is none.
fn parabolic_step([best, second, third]: [Trial; 3]) -> f64 {
    let r = (best.x - second.x) * (best.cost - third.cost);
    let q = (best.x - third.x) * (best.cost - second.cost);
    ((best.x - second.x) * r - (best.x - third.x) * q) / (2.0 * (q - r))
}

#[cfg(test)]
mod tests {
    use super::*;

    const INF: f64 = f64::INFINITY;

    fn search(lower: f64, upper: f64, start: Option<f64>, guesses: usize, cost: impl Fn(f64) -> f64) -> Brent {
        let mut brent = Brent::new(lower, upper, start);
        for _ in 0..guesses {
            assert!(brent.guess().is_finite() && (lower..=upper).contains(&brent.guess()));
            brent.tell(cost(brent.guess()));
        }
        brent
    }

    #[test]
    fn starts_where_the_reference_says() {
        assert!((Brent::new(0.0, 10.0, None).guess() - 3.82).abs() < 1e-3);
        let guesses = [(-INF, INF, None), (5.0, INF, None), (0.0, 1.0, Some(0.5)), (0.0, 1.0, Some(7.0))];
        assert_eq!(guesses.map(|(lower, upper, start)| Brent::new(lower, upper, start).guess()), [0.0, 5.0, 0.5, 1.0]);
    }

    #[test]
    fn solves_a_parabola_in_a_few_guesses_and_then_rests() {
        let parabola = |x: f64| (x - 7.0).powi(2) + 1.0;
        assert!((search(0.0, 10.0, None, 4, parabola).best() - 7.0).abs() < 1e-9);
        let converged = search(0.0, 10.0, None, 40, parabola);
        assert_eq!(converged.guess(), converged.best());
    }

    #[test]
    fn finds_minima_in_any_kind_of_interval() {
        for (lower, upper) in [(-INF, INF), (-500.0, INF), (-INF, 500.0), (-500.0, 500.0)] {
            for minimum in [-300.0, -0.2, 0.0, 41.0] {
                let best = search(lower, upper, None, 70, |x| (x - minimum).abs().powf(1.3)).best();
                assert!((best - minimum).abs() < 1e-4, "{best} is not {minimum} in {lower}..{upper}");
            }
        }
        assert!(search(2.0, 3.0, None, 50, |x| x).best() - 2.0 < 1e-6);
    }

    #[test]
    fn survives_costs_without_a_minimum() {
        assert!(search(-INF, INF, None, 2000, |x| -x).best() > 1e300);
        assert_eq!(search(-INF, INF, None, 100, |_| f64::NAN).best(), 0.0);
        assert!((search(0.0, 10.0, None, 60, |x| (x - 5.0).ln().powi(2)).best() - 6.0).abs() < 1e-5);
    }
}
