//! MSER-5: the warm-up whose removal leaves the smallest standard error.

use super::sum::mean;
use super::trace::Trace;

pub(super) const GROUP: usize = 5;

/// How many values to drop from the start of `series`: a multiple of five, and at most half of them.
pub(super) fn values_to_drop(series: &[f64]) -> usize {
    GROUP * groups_to_drop(&series.chunks_exact(GROUP).map(|group| mean(group.iter().copied())).collect::<Vec<_>>())
}

pub(super) fn groups_to_drop(groups: &[f64]) -> usize {
    let (mut centre, mut squares) = (0.0, 0.0);
    let (mut best, mut least) = (0, f64::INFINITY);
    for (dropped, group) in groups.iter().enumerate().rev() {
        let kept = (groups.len() - dropped) as f64;
        let step = group - centre;
        centre += step / kept;
        squares += step * (group - centre);
        // A single group has no spread, which would always win.
        if 2 * dropped <= groups.len() && kept > 1.0 && squares / kept.powi(2) <= least {
            (best, least) = (dropped, squares / kept.powi(2));
        }
    }
    best
}

/// The warm-up that MSER-5 finds in the average of several replications.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Truncation {
    pub observations: usize,
    /// The mean time of the first observation kept; 0 if none is dropped.
    pub time: f64,
}

impl Truncation {
    /// The replications that have observations are cut to the shortest of them.
    pub fn of(replications: &[&Trace]) -> Self {
        let lengths = replications.iter().map(|trace| trace.observations().count());
        let mut groups = vec![0.0; lengths.filter(|length| *length > 0).min().unwrap_or(0) / GROUP];
        for trace in replications {
            // Sums serve as well as means, since a common factor does not move the minimum.
            for (index, record) in trace.observations().take(groups.len() * GROUP).enumerate() {
                groups[index / GROUP] += record.value;
            }
        }
        match GROUP * groups_to_drop(&groups) {
            0 => Self::default(),
            observations => {
                let first_kept = replications.iter().filter_map(|trace| trace.observations().nth(observations));
                Self { observations, time: mean(first_kept.map(|record| record.time())) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::stats::Record;

    fn settling(index: u32) -> f64 {
        if index < 20 { 100.0 } else { f64::from(9 + 2 * (index % 2)) }
    }

    #[test]
    fn finds_the_end_of_a_transient_in_the_first_half_only() {
        assert_eq!(values_to_drop(&(0..200).map(settling).collect::<Vec<_>>()), 20);
        assert_eq!(values_to_drop(&(0..200).map(f64::from).collect::<Vec<_>>()), 100);
        assert_eq!(values_to_drop(&[3.0; 100]), 0);
        assert_eq!(values_to_drop(&(0..10).map(f64::from).collect::<Vec<_>>()), 0);
        assert_eq!(values_to_drop(&[]), 0);
    }

    #[test]
    fn averages_the_time_over_replications() {
        let run =
            |gap: u32, length| (0..length).map(|i| Record::observation(f64::from(i * gap), settling(i))).collect();
        let runs: [Trace; 3] = [run(1, 200), run(3, 150), run(1, 0)];
        assert_eq!(Truncation::of(&runs.each_ref()), Truncation { observations: 20, time: 40.0 });
    }
}
