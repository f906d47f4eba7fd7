//! A measure's samples, with statistics over any stretch of them in logarithmic time.

/// How many samples, or summaries, make a summary of the next tier.
const FAN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Statistic {
    Sum,
    Mean,
    Least,
    Greatest,
    Area,
}

/// A time and a value.
type TimedValue = (f64, f64);

#[derive(Clone, Default)]
pub(crate) struct Samples {
    samples: Vec<TimedValue>,
    tiers: Vec<Vec<Summary>>,
}

#[derive(Clone, Copy)]
struct Summary {
    count: f64,
    sum: f64,
    least: f64,
    greatest: f64,
    area: f64,
    first: TimedValue,
    last: TimedValue,
}

impl Summary {
    fn of(sample: TimedValue) -> Self {
        let value = sample.1;
        Self { count: 1.0, sum: value, least: value, greatest: value, area: 0.0, first: sample, last: sample }
    }

    fn then(self, later: Self) -> Self {
        Self {
            count: self.count + later.count,
            sum: self.sum + later.sum,
            least: self.least.min(later.least),
            greatest: self.greatest.max(later.greatest),
            area: self.area + (later.first.0 - self.last.0) * (self.last.1 + later.first.1) / 2.0 + later.area,
            first: self.first,
            last: later.last,
        }
    }
}

/// `newest` is a sample that follows the stored ones.
impl Samples {
    /// What is no number is no sample.
    pub fn push(&mut self, time: f64, value: f64) {
        if value.is_nan() {
            return;
        }
        self.samples.push((time, value));
        let (mut tier, mut count) = (0, self.samples.len());
        while count.is_multiple_of(FAN) {
            let summary = (count - FAN..count).map(|index| self.part(tier, index)).reduce(Summary::then);
            self.tiers.resize_with(self.tiers.len().max(tier + 1), Vec::new);
            self.tiers[tier].extend(summary);
            (tier, count) = (tier + 1, count / FAN);
        }
    }

    fn part(&self, tier: usize, index: usize) -> Summary {
        tier.checked_sub(1).map_or_else(|| Summary::of(self.samples[index]), |tier| self.tiers[tier][index])
    }

    /// The last one at or before `time`.
    pub fn at(&self, time: f64, newest: Option<TimedValue>) -> Option<f64> {
        let stored = || self.samples[..self.samples.partition_point(|sample| sample.0 <= time)].last().copied();
        Some(newest.filter(|sample| sample.0 <= time).or_else(stored)?.1)
    }

    /// NaN if there is no sample from `from` to `to`.
    pub fn statistic(&self, statistic: Statistic, from: f64, to: f64, newest: Option<TimedValue>) -> f64 {
        let mut next = self.samples.partition_point(|sample| sample.0 < from);
        let end = self.samples.partition_point(|sample| sample.0 <= to);
        let parts = std::iter::from_fn(|| {
            let fits = |tier: &u32| next.is_multiple_of(FAN.pow(*tier)) && next + FAN.pow(*tier) <= end;
            let tier = (0..=self.tiers.len() as u32).take_while(fits).last()?;
            let part = self.part(tier as usize, next / FAN.pow(tier));
            next += FAN.pow(tier);
            Some(part)
        });
        let newest = newest.filter(|sample| (from..=to).contains(&sample.0)).map(Summary::of);
        parts.chain(newest).reduce(Summary::then).map_or(f64::NAN, |summary| match statistic {
            Statistic::Sum => summary.sum,
            Statistic::Mean => summary.sum / summary.count,
            Statistic::Least => summary.least,
            Statistic::Greatest => summary.greatest,
            Statistic::Area => summary.area,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Stream;

    #[test]
    fn any_stretch_gives_what_a_plain_pass_over_it_gives() {
        let mut stream = Stream::own(1, 0, 0);
        let values: Vec<f64> = (0..5000).map(|_| (stream.uniform() * 1e4).floor()).collect();
        let mut samples = Samples::default();
        values.iter().enumerate().for_each(|(time, &value)| samples.push(time as f64, value));
        for _ in 0..200 {
            let mut ends = [(); 2].map(|()| (stream.uniform() * 5000.0) as usize);
            ends.sort_unstable();
            let stretch = &values[ends[0]..=ends[1]];
            let of = |statistic| samples.statistic(statistic, ends[0] as f64, ends[1] as f64, None);
            assert_eq!(of(Statistic::Sum), stretch.iter().sum::<f64>());
            assert_eq!(of(Statistic::Least), stretch.iter().copied().fold(f64::INFINITY, f64::min));
            assert_eq!(of(Statistic::Area), stretch.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).sum::<f64>());
        }
    }
}
