//! Judges from pilot runs when a quantity has forgotten how the runs start, and whether they are long enough to tell.
//!
//! MSER-5 alone cuts too little where a slow climb drowns in noise, as in a queue near full load. The runs' *memory*
//! shows that case: if a run of length T holds only k independent values, its mean varies 1/k as much as a single
//! value does, and the memory is T / k. A start is forgotten after about two memories.

use super::mser::{GROUP, groups_to_drop};

const GROUPS: usize = 100;
/// How often a run is sampled, evenly over its length.
pub(crate) const SAMPLES: usize = GROUPS * GROUP;
const MEMORIES_TO_FORGET: f64 = 2.0;
/// The difference that shows a start-up, in standard errors. Chance moves MSER-5's cut about, so the part before it has
/// to differ from the rest.
const CLEAR_START: f64 = 3.0;
/// The difference that shows a drift, in standard errors. It is strict, as a model has many quantities and one false
/// alarm marks all its figures.
const CLEAR_DRIFT: f64 = 4.5;
/// The drift that is ignored, as a share of the level. Without noise any drift is clear, however small.
const HARMLESS_DRIFT: f64 = 0.01;
/// The swing that is ignored, as a share of the deviation over time. A cycle that all runs share seldom fits a whole
/// number of times into a part.
const HARMLESS_SWING: f64 = 0.75;

/// The samples of one quantity: for each run, the mean and the variance of each group.
#[derive(Clone, Default)]
pub(crate) struct Course(Vec<[Group; GROUPS]>);

#[derive(Clone, Copy, Default)]
struct Group {
    mean: f64,
    variance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settling {
    /// The warm-up as a share of the runs' length, at most half.
    pub warmup: f64,
    /// How many memories the rest lasts. 0 if it still rises or falls.
    pub memories: f64,
}

/// The mean, and the variance about it.
fn moments(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    // Offsets from the first value give equal values a variance of exactly 0.
    let (count, first) = (values.clone().count() as f64, values.clone().next().unwrap_or(0.0));
    let offset = values.clone().map(|value| value - first).sum::<f64>() / count;
    (first + offset, values.map(|value| (value - first - offset).powi(2)).sum::<f64>() / count)
}

fn level(groups: &[Group]) -> f64 {
    moments(groups.iter().map(|group| group.mean)).0
}

impl Course {
    pub fn add_run(&mut self, samples: &[f64; SAMPLES]) {
        self.0.push(std::array::from_fn(|group| {
            let (mean, variance) = moments(samples[group * GROUP..][..GROUP].iter().copied());
            Group { mean, variance }
        }));
    }

    /// Tells whether the runs settle, which takes several of them.
    pub fn settling(&self) -> Settling {
        let found = groups_to_drop(&(0..GROUPS).map(|group| self.average(group)).collect::<Vec<_>>());
        let cut = if found > 0 && self.changes(0, found, CLEAR_START) { found } else { 0 };
        let memory = self.memory(cut);
        // Less than the step between samples is no measurement.
        let forgetting = Some(MEMORIES_TO_FORGET * memory).filter(|share| share * SAMPLES as f64 >= 1.0);
        let warmup = (cut as f64 / GROUPS as f64).max(forgetting.unwrap_or(0.0)).min(0.5);
        let kept = (warmup * GROUPS as f64) as usize;
        let drifts = self.changes(kept, usize::midpoint(kept, GROUPS), CLEAR_DRIFT);
        Settling { warmup, memories: if drifts { 0.0 } else { (1.0 - warmup) / memory } }
    }

    fn average(&self, group: usize) -> f64 {
        moments(self.0.iter().map(|run| run[group].mean)).0
    }

    /// Whether the groups from `start` to `middle` differ from the later ones, by more than so many standard errors.
    fn changes(&self, start: usize, middle: usize, errors: f64) -> bool {
        let (change, variance) = moments(self.0.iter().map(|run| level(&run[middle..]) - level(&run[start..middle])));
        let (later, swing) = moments((middle..GROUPS).map(|group| self.average(group)));
        let error = (variance / (self.0.len() - 1) as f64).sqrt();
        change.abs() > (errors * error).max(HARMLESS_DRIFT * later.abs()).max(HARMLESS_SWING * swing.sqrt())
    }

    /// The memory of the groups from `start` on, as a share of the runs' length.
    fn memory(&self, start: usize) -> f64 {
        let variance_in = |run: &[Group; GROUPS]| {
            let groups = run[start..].iter();
            moments(groups.clone().map(|group| group.mean)).1 + moments(groups.map(|group| group.variance)).0
        };
        let (within, _) = moments(self.0.iter().map(variance_in));
        let (_, between) = moments(self.0.iter().map(|run| level(&run[start..])));
        // What is drawn once for each run has nothing to forget.
        if within > 0.0 { between / (between + within) * (GROUPS - start) as f64 / GROUPS as f64 } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    /// `next` is given the sample's number, the value before, and noise from -0.5 to 0.5.
    fn settling(next: impl Fn(f64, f64, f64) -> f64) -> Settling {
        let (mut course, mut stream) = (Course::default(), Stream::own(1, 0, 0));
        for _ in 0..20 {
            let mut value = 0.0;
            course.add_run(&std::array::from_fn(|sample| {
                value = next(sample as f64, value, stream.uniform() - 0.5);
                value
            }));
        }
        course.settling()
    }

    #[test]
    fn a_clear_start_is_cut() {
        let found = settling(|sample, _, noise| if sample < 100.0 { noise } else { 10.0 + noise });
        assert!((0.2..0.25).contains(&found.warmup) && found.memories > 100.0, "{found:?}");
    }

    #[test]
    fn constants_noise_and_cycles_need_next_to_no_warm_up() {
        assert_eq!(settling(|_, _, _| 0.1), Settling { warmup: 0.0, memories: f64::INFINITY });
        let cycle = settling(|sample, _, _| f64::from(sample % 53.0 < 10.0));
        for found in [settling(|_, _, noise| noise), cycle] {
            assert!(found.warmup < 0.05 && found.memories > 100.0, "{found:?}");
        }
    }

    #[test]
    fn a_trend_and_a_long_memory_are_unsettled() {
        assert_eq!(settling(|sample, _, noise| sample + 100.0 * noise).memories, 0.0);
        assert!(settling(|_, before, noise| (before + noise).max(0.0)).memories < 4.0);
    }
}
