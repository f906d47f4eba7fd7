//! What the eye needs to judge a fit.

use super::family::Family;
use super::goodness::quantile;
use super::rounding::Rounding;
use super::{Fitting, Proposal};

const MOST_BARS: f64 = 40.0;
const MOST_POINTS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub from: f64,
    pub to: f64,
    /// The values in the bar, with the share of the censored values that belongs here.
    pub count: usize,
    /// How many of the values the proposal expects here.
    pub expected: f64,
}

impl Fitting {
    /// Bars of one round width, which holds a whole number of rounding steps.
    pub fn histogram(&self, proposal: &Proposal) -> Vec<Bar> {
        let (least, greatest, count) = (self.sorted[0], self.sorted[self.sorted.len() - 1], self.sorted.len() as f64);
        let Rounding { step, offset } = self.rounding;
        let unit = if step > 0.0 { step } else { 1.0 };
        let rough = ((greatest - least) / (1.3 * count.sqrt()).min(MOST_BARS)).max(step) / unit;
        let power = 10_f64.powf(rough.log10().floor());
        let width = unit * power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0);
        // With rounded values, an edge between two steps leaves no doubt where a value belongs.
        let origin = offset - step / 2.0;
        let start = ((least - origin) / width).floor() * width + origin;
        let below = |edge: f64| {
            let jumps = &self.jumps[..self.jumps.partition_point(|jump| jump.value < edge)];
            jumps.last().map_or(0, |jump| (jump.to * count).round() as usize)
        };
        let bar = |index: usize| {
            let (from, to) = (start + index as f64 * width, start + (index + 1) as f64 * width);
            let expected = count * (proposal.cdf(to) - proposal.cdf(from));
            Bar { from, to, count: below(to) - if index == 0 { 0 } else { below(from) }, expected }
        };
        (0..=MOST_BARS as usize + 1).map(bar).take_while(|bar| bar.from <= greatest).collect()
    }

    /// The proposal's density across the bars, as a count per bar.
    pub fn density(&self, proposal: &Proposal, bars: &[Bar]) -> Vec<[f64; 2]> {
        const STEPS_IN_A_BAR: usize = 10;
        if proposal.law.is_none_or(|law| law.family == Family::Poisson) {
            return bars.iter().flat_map(|bar| [[bar.from, bar.expected], [bar.to, bar.expected]]).collect();
        }
        let point = |bar: &Bar, step: usize| {
            let width = (bar.to - bar.from) / STEPS_IN_A_BAR as f64;
            let from = bar.from + step as f64 * width;
            // A step across 0, where most laws begin, would show a dip.
            let from = if from < 0.0 && from + width > 0.0 { 0.0 } else { from };
            let share = proposal.cdf(from + width) - proposal.cdf(from);
            [from + width / 2.0, share * (self.sorted.len() * STEPS_IN_A_BAR) as f64]
        };
        bars.iter().flat_map(|bar| (0..STEPS_IN_A_BAR).map(|step| point(bar, step))).collect()
    }

    /// The proposal's quantiles against the measurements. A good fit has them on the diagonal.
    pub fn quantile_pairs(&self, proposal: &Proposal) -> Vec<[f64; 2]> {
        let count = self.sorted.len();
        let gaps = count.min(MOST_POINTS) - 1;
        let pair = |rank: usize| {
            let share = (rank as f64 + 0.5) / count as f64;
            let jump = self.jumps.get(self.jumps.partition_point(|jump| jump.to < share))?;
            Some([quantile(|x| proposal.cdf(x), share), jump.value])
        };
        (0..=gaps).filter_map(|index| pair(index * (count - 1) / gaps)).collect()
    }
}
