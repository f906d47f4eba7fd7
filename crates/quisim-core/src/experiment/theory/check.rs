//! Sets theory beside the result of a Statistics input.

use super::{LOAD, Prediction, StationTheory, Theory};
use crate::base::value::rounded;
use crate::blocks::types;
use crate::declaration::Side;
use crate::graph::{Attributes, Diagram};
use crate::math::stats::Estimate;
use crate::results::warmup::Warmup;

/// What theory has to say about one input of a Statistics block.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub prediction: Prediction,
    has_warm_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agreement {
    Covered,
    Missed,
    /// There is no interval, or no exact value.
    Open,
}

impl Theory {
    /// For each input of a Statistics block.
    pub fn expectations(&self, diagram: &Diagram, block: usize) -> Vec<Option<Expectation>> {
        let inputs =
            diagram.blocks.get(block).filter(|block| block.is(types::STATISTICS)).map(|it| it.count("numParameters"));
        (0..inputs.unwrap_or(0)).map(|input| self.expectation(diagram, block, input)).collect()
    }

    pub fn flaw_of(&self, station: &StationTheory) -> Option<&str> {
        self.predictions.get(&(station.server, LOAD))?.flaw()
    }

    /// `None` unless the input estimates the mean of a measure that theory deals with.
    pub fn expectation(&self, diagram: &Diagram, block: usize, input: usize) -> Option<Expectation> {
        let statistics = diagram.blocks.get(block).filter(|block| block.is(types::STATISTICS))?;
        let mut inputs = statistics.ports(Side::Input).iter();
        let [wire] = inputs.find(|port| port.index == Some(input))?.links[..] else { return None };
        let (link, measure) = (&diagram.links[wire], diagram.source(wire).1.socket.name);
        let prediction = self.predictions.get(&(link.from.block, measure))?;
        let is_level = measure == LOAD;
        let sees_all = !link.flag("noPush") && (is_level || !link.flag("noPushRepeats"));
        let is_mean = statistics.number("quantile").is_nan() && !statistics.flag("cumulative");
        if !sees_all || !is_mean || !super::inputs::is_always_active(statistics) {
            return None;
        }
        let prediction = match (is_level, statistics.flag("timeAverage")) {
            (true, false) => Prediction::None("a load is a mean over time, which needs timeAverage".to_owned()),
            (false, true) => Prediction::None("this is a mean over entities, which timeAverage distorts".to_owned()),
            _ => prediction.clone(),
        };
        Some(Expectation {
            prediction,
            has_warm_up: match statistics.setting("warmupWidth") {
                _ if statistics.flag("warmupMSER") => true,
                Some(own) => own.value.number() > 0.0,
                None => Warmup::of(diagram) != Warmup::NONE,
            },
        })
    }
}

impl Expectation {
    pub fn agreement(&self, estimate: &Estimate) -> Agreement {
        match self.prediction {
            Prediction::Exact(value) if estimate.half_width.is_finite() => {
                let is_covered = (estimate.mean - value).abs() <= estimate.half_width + 1e-9 * value.max(1.0);
                if is_covered { Agreement::Covered } else { Agreement::Missed }
            }
            _ => Agreement::Open,
        }
    }

    /// Such as `400: the interval covers it.`
    pub fn sentence(&self, estimate: &Estimate) -> String {
        let value = self.prediction.value().map(|value| format!("{}: ", rounded(value)));
        format!("{}{}.", value.unwrap_or_default(), self.remark(estimate))
    }

    /// How the estimate stands to the value, or why there is none.
    pub fn remark(&self, estimate: &Estimate) -> String {
        match (&self.prediction, self.agreement(estimate)) {
            (Prediction::None(flaw), _) => format!("no exact value, as {flaw}"),
            (Prediction::Approximate(_, flaw), _) => format!("Allen-Cunneen approximation, as {flaw}"),
            (_, Agreement::Covered) => "the interval covers it".to_owned(),
            (_, Agreement::Open) => "run several replications for an interval to check it with".to_owned(),
            (_, Agreement::Missed) if estimate.is_unsettled => {
                "the interval misses it; the runs are too short to settle".to_owned()
            }
            (_, Agreement::Missed) if self.has_warm_up => {
                "the interval misses it, as a few do by chance; try a longer run or a longer warm-up".to_owned()
            }
            (_, Agreement::Missed) => {
                "the interval misses it; runs start empty, so try a warm-up (Steering's warmup) or a longer run"
                    .to_owned()
            }
        }
    }
}
