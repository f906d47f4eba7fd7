//! How much model time a second of animation shows.

use quisim_core::blocks::types;
use quisim_core::experiment::{Detail, Experiment, Happening, State};
use quisim_core::graph::Attributes;
use quisim_core::io::data::Unit;
use quisim_core::results::warmup::Warmup;
use quisim_core::{Model, Options};
use serde::{Deserialize, Serialize};

const PILOT_EVENTS: usize = 300;
const SIGHTS_A_SECOND: f64 = 2.0;
/// A model that starts quietly, as at night, still shows so many sights in so many seconds.
const OPENING_SIGHTS: f64 = 36.0;
const OPENING_SECONDS: f64 = 24.0;
/// A model in which next to nothing happens is shown as if it had this many sights.
const FEWEST_SIGHTS: f64 = 20.0;
/// Levels are watched as they fill, so where there are Stocks an event that moves no entity counts as this many.
const STEP_OF_STOCKS: f64 = 0.15;
const LEAST_CROWD: usize = 50;
const SECONDS_OF_A_CROWD: f64 = 30.0;
const ROUNDS_A_SECOND: f64 = 10.0;

/// The paces from a second to a day that people say, in seconds.
const CLOCK_PACES: [f64; 17] = [
    1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 7200.0, 10800.0, 21600.0,
    43200.0,
];

/// A pace as the user sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Speed {
    /// Steering's, if the model sets one.
    pub normal: Option<f64>,
    /// How many round paces faster than normal.
    pub steps: i32,
}

impl Speed {
    pub const STEPS: std::ops::RangeInclusive<i32> = -8..=16;

    /// `natural` is asked only if the model sets no pace.
    pub fn pace(self, unit: Option<Unit>, natural: impl FnOnce() -> Option<f64>) -> Option<f64> {
        let (normal, paces) = (self.normal.or_else(natural)?, round_paces(unit));
        let stepped = match self.steps {
            0 => None,
            1.. => paces.iter().filter(|&&pace| pace > 1.01 * normal).nth(self.steps as usize - 1),
            _ => paces.iter().rev().filter(|&&pace| pace < 0.99 * normal).nth(-self.steps as usize - 1),
        };
        Some(stepped.copied().unwrap_or(normal * 2f64.powi(self.steps)))
    }
}

/// In rising order, and in the model's unit.
fn round_paces(unit: Option<Unit>) -> Vec<f64> {
    let decades =
        |powers: std::ops::Range<i32>| powers.flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
    let Some(unit) = unit else { return decades(-9..13).collect() };
    let days = decades(0..6).map(|days| days * Unit::Day.seconds());
    decades(-6..0).chain(CLOCK_PACES).chain(days).map(|seconds| seconds / unit.seconds()).collect()
}

pub(crate) fn has_moves(happenings: &[(f64, Happening)]) -> bool {
    happenings.iter().any(|(_, what)| matches!(what, Happening::Moved { .. } | Happening::Fired { .. }))
}

/// How much there is to see of an event. All that it moves is one sight.
fn weight(model: &Model, happenings: &[(f64, Happening)]) -> f64 {
    match has_moves(happenings) {
        true => 1.0,
        false if model.diagram().blocks.iter().any(|block| block.is(types::STOCK)) => STEP_OF_STOCKS,
        false => 0.5,
    }
}

/// Many agents are watched as a whole, so the pace follows from the run's length and from their rounds.
fn of_a_crowd(model: &Model, started: &Experiment) -> Option<f64> {
    let in_rounds =
        model.diagram().blocks.iter().filter(|block| block.role().moves_agents() && !block.text("step").is_empty());
    let pace = in_rounds
        .map(|block| ROUNDS_A_SECOND * block.number("interval"))
        .fold(started.progress().duration / SECONDS_OF_A_CROWD, f64::min);
    (pace.is_normal() && started.population() - started.entities_inside() >= LEAST_CROWD).then_some(pace)
}

/// A round pace at which something happens every second, found by a short run of its own.
pub(crate) fn natural(model: &Model, options: &Options) -> f64 {
    let mut options = options.clone();
    options.warmup = Some(Warmup::NONE);
    let mut pilot = Experiment::new(model, &options);
    pilot.set_detail(Detail::Moves);
    pilot.step();
    let paces = round_paces(model.diagram().unit()).into_iter();
    if let Some(exact) = of_a_crowd(model, &pilot) {
        return paces.take_while(|&pace| pace <= exact).last().unwrap_or(exact);
    }
    let (mut sights, mut last, mut opening) = (0.0_f64, f64::NAN, 0.0);
    for _ in 0..PILOT_EVENTS {
        if pilot.state() == State::Running {
            pilot.step();
            let (weight, time) = (weight(model, &pilot.take_journal()), pilot.progress().time);
            // Events at one instant are seen as one.
            sights += if std::mem::replace(&mut last, time) == time { 0.2 * weight } else { weight };
            opening = if sights <= OPENING_SIGHTS { time } else { opening };
        }
    }
    let progress = pilot.progress();
    let span = [progress.time, progress.duration].into_iter().find(|span| span.is_normal()).unwrap_or(1.0);
    let exact = (span / sights.max(FEWEST_SIGHTS) * SIGHTS_A_SECOND).max(opening / OPENING_SECONDS);
    { paces }.find(|&pace| pace >= 0.8 * exact).unwrap_or(exact)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timeline::Timeline;

    #[test]
    fn in_every_example_something_happens_each_second() {
        let mut hard_to_follow = Vec::new();
        for example in quisim_examples::ALL {
            let (model, options) = (Model::load(example.text).unwrap(), Timeline::options(1));
            quisim_core::host::stack::with_large_stack(|| {
                let mut timeline = Timeline::new(&model, &options);
                timeline.step();
                let speed = model.diagram().steering().and_then(|(_, block)| block.setting("speed"));
                let pace = speed.map_or_else(|| natural(&model, &options), |speed| 1000.0 * speed.value.number());
                let mut sights = 0.0;
                timeline.pass_time(30.0 * pace, |step| {
                    sights += weight(&model, step);
                    (sights < 500.0).then_some(Detail::Moves)
                });
                let has_ended = timeline.experiment().state() != State::Running;
                let is_crowd =
                    timeline.experiment().population() - timeline.experiment().entities_inside() >= LEAST_CROWD;
                if sights > 250.0 && !is_crowd || sights < 30.0 && !has_ended {
                    hard_to_follow.push((example.name, sights));
                }
            });
        }
        assert_eq!(hard_to_follow, [], "sights in the first half minute");
    }

    #[test]
    fn the_speed_goes_by_round_steps() {
        let pace = |normal, steps, unit| Speed { normal: Some(normal), steps }.pace(unit, || None).unwrap();
        assert_eq!(
            [-2, -1, 0, 1, 2, 3].map(|steps| pace(2.0, steps, Some(Unit::Minute))),
            [0.5, 1.0, 2.0, 5.0, 10.0, 15.0]
        );
        assert_eq!([-1, 0, 1].map(|steps| pace(130.0, steps, None)), [100.0, 130.0, 200.0]);
    }
}
