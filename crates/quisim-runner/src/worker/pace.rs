//! How much model time a second of animation shows.

use quisim_core::blocks::types;
use quisim_core::experiment::{Detail, Experiment, Happening, State};
use quisim_core::results::warmup::Warmup;
use quisim_core::{Model, Options};

const PILOT_EVENTS: usize = 300;
const HANDOVERS_A_SECOND: f64 = 1.2;
/// A model in which next to nothing happens is shown as if it had this many handovers.
const FEWEST_HANDOVERS: f64 = 12.0;
/// Levels are watched as they fill, so where there are Stocks an event that moves no entity counts as this many.
const STEP_OF_STOCKS: f64 = 0.15;

/// How many handovers an event takes the eye as long as.
fn weight(model: &Model, happenings: &[(f64, Happening)]) -> f64 {
    match happenings.iter().filter(|(_, what)| matches!(what, Happening::Moved { .. })).count() {
        0 if model.diagram().blocks.iter().any(|block| block.is(types::STOCK)) => STEP_OF_STOCKS,
        // A crowd that moves at once is one sight.
        moves => moves.clamp(1, 6) as f64,
    }
}

/// A pace that the eye can follow, found by a short run of its own.
pub(super) fn natural(model: &Model, options: &Options) -> f64 {
    let mut options = options.clone();
    options.warmup = Some(Warmup::NONE);
    let mut pilot = Experiment::new(model, &options);
    pilot.set_detail(Detail::Moves);
    pilot.step();
    let mut handovers: f64 = 0.0;
    for _ in 0..PILOT_EVENTS {
        if pilot.state() == State::Running {
            pilot.step();
            handovers += weight(model, &pilot.take_journal());
        }
    }
    let progress = pilot.progress();
    let span = [progress.time, progress.duration].into_iter().find(|span| span.is_normal()).unwrap_or(1.0);
    span / handovers.max(FEWEST_HANDOVERS) * HANDOVERS_A_SECOND
}

#[cfg(test)]
mod tests {
    use quisim_core::graph::Attributes;

    use super::*;
    use crate::timeline::Timeline;

    #[test]
    fn every_example_can_be_followed_by_eye() {
        let mut hard_to_follow = Vec::new();
        for example in quisim_examples::ALL {
            let (model, options) = (Model::load(example.text).unwrap(), Timeline::options(1));
            quisim_core::host::stack::with_large_stack(|| {
                let mut timeline = Timeline::new(&model, &options);
                timeline.step();
                let speed = model.diagram().steering().and_then(|(_, block)| block.setting("speed"));
                let pace = speed.map_or_else(|| natural(&model, &options), |speed| 1000.0 * speed.value.number());
                let mut events = 0.0;
                timeline.pass_time(30.0 * pace, |step| {
                    events += weight(&model, step).min(1.0);
                    (events < 500.0).then_some(Detail::Moves)
                });
                if !(5.0..=60.0).contains(&events) {
                    hard_to_follow.push((example.name, events));
                }
            });
        }
        assert_eq!(hard_to_follow, [], "events in the first half minute");
    }
}
