//! A smoothing or delay whose stages are shorter than a step. Held slopes would throw such stages far past their input,
//! so they follow the exact solution for a held input: the limit of ever smaller steps.

use super::integral::Integral;

/// The first stage's slope stands for the held input, so that Runge-Kutta's mean of slopes is the mean of its inputs.
#[derive(Clone, Copy)]
pub(super) struct ShortStages {
    stage_time: f64,
}

impl ShortStages {
    pub fn new(stage_time: f64, dt: f64) -> Option<Self> {
        // A stage a trillion times shorter than a step is through at once, and a shorter one would overflow the slope.
        (stage_time < dt * (1.0 - 1e-9)).then(|| Self { stage_time: stage_time.max(dt * 1e-12) })
    }

    /// `balance` is the content that every stage tends to.
    pub fn aim(self, stages: &[Integral], balance: f64) {
        stages[0].slope.set((balance - stages[0].value.get()) / self.stage_time);
    }

    fn balance(self, stages: &[Integral]) -> f64 {
        stages[0].after(self.stage_time)
    }

    /// The shares of a content that have moved on by 0, 1, 2 and more stages, which follow Poisson's law.
    fn shares(self, elapsed: f64) -> impl Iterator<Item = f64> {
        let mean = elapsed / self.stage_time;
        let logarithms =
            (1..).scan(-mean, move |log, moves| Some(std::mem::replace(log, *log + (mean / f64::from(moves)).ln())));
        // Ten deviations past the mean nothing is left that a double could show.
        logarithms.map(f64::exp).take((mean + 10.0 * mean.sqrt() + 30.0) as usize)
    }

    pub fn content(self, stages: &[Integral], stage: usize, elapsed: f64) -> f64 {
        if elapsed <= 0.0 {
            return stages[stage].value.get();
        }
        blend(&stages[..=stage], self.balance(stages), self.shares(elapsed))
    }

    pub fn advance(self, stages: &[Integral], elapsed: f64) {
        let balance = self.balance(stages);
        let shares: Vec<f64> = self.shares(elapsed).take(stages.len()).collect();
        for (index, stage) in stages.iter().enumerate().rev() {
            stage.restart(blend(&stages[..=index], balance, shares.iter().copied()));
        }
    }
}

/// The content of the last of the `stages`.
fn blend(stages: &[Integral], balance: f64, shares: impl Iterator<Item = f64>) -> f64 {
    balance + stages.iter().rev().zip(shares).map(|(stage, share)| (stage.value.get() - balance) * share).sum::<f64>()
}
