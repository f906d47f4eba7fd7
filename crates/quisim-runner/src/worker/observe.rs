//! Reads the visible state off an experiment, without changing it.

use std::collections::BTreeMap;

use quisim_core::declaration::Side;
use quisim_core::experiment::{Activity, Experiment, Failure, Happening, State};
use quisim_core::graph::{Attributes, Diagram, Port};

use super::wording::spelled;
use crate::message::{BlockState, Frame, Inspection, Interest, Motion, Traffic};
use crate::timeline::{Step, Timeline};

const DRAWN_ENTITIES: usize = 48;
pub(super) const LISTED_ENTITIES: usize = 200;
const LISTED_EVENTS: usize = 200;
const LISTED_HAPPENINGS: usize = 400;
const DRAWN_MOVES: usize = 60;
const DRAWN_VALUES: usize = 60;

/// All that the experiment alone can tell.
pub(super) fn frame(diagram: &Diagram, experiment: &Experiment, interest: &Interest) -> Frame {
    experiment.refresh_measures();
    let progress = experiment.progress();
    let known = interest.blocks.iter().filter(|&&block| block < diagram.blocks.len() && !progress.is_elsewhere);
    Frame {
        loaded_by: 0,
        orders_done: 0,
        looks_done: 0,
        progress,
        clock: progress.time,
        natural_pace: None,
        blocks: known.map(|&block| (block, block_state(diagram, experiment, block))).collect(),
        scheduled: if progress.state == State::Running { experiment.scheduled(LISTED_EVENTS) } else { Vec::new() },
        account: Default::default(),
        console: Default::default(),
        motion: Motion::Jump,
        inspection: None,
        journey: None,
        breakpoint: None,
        failure: None,
        deadlock: None,
        warnings: Vec::new(),
    }
}

/// With what is only of use while it stands still or is animated.
pub(super) fn full_frame(diagram: &Diagram, timeline: &Timeline, interest: &Interest) -> Frame {
    let (experiment, step) = (timeline.experiment(), timeline.last_step());
    let mut frame = frame(diagram, experiment, interest);
    frame.clock = timeline.clock();
    frame.account =
        (step.iter().take(LISTED_HAPPENINGS).cloned().collect(), step.len().saturating_sub(LISTED_HAPPENINGS));
    frame.journey = timeline.journey().map(|(number, legs)| {
        let mut latest: Step = legs.rev().take(LISTED_HAPPENINGS).collect();
        latest.reverse();
        (number, latest)
    });
    let selected = interest.selected.filter(|&block| block < diagram.blocks.len());
    frame.inspection = selected.map(|block| inspect(experiment, block, frame.followed()));
    frame.console = experiment.console().clone();
    frame.failure = experiment.failure().map(|failure| Failure { diagnostic: spelled(failure.diagnostic), ..failure });
    frame.deadlock = if frame.scheduled.is_empty() { experiment.deadlock() } else { None };
    frame.warnings = experiment.warnings().into_iter().map(spelled).collect();
    frame
}

fn block_state(diagram: &Diagram, experiment: &Experiment, index: usize) -> BlockState {
    let block = &diagram.blocks[index];
    let input = |(number, port): (usize, &Port)| {
        let constant = || port.socket.attribute.map(|name| block.constant(name));
        experiment.input(index, number).or_else(constant).unwrap_or_default()
    };
    BlockState {
        units: experiment.units(index, DRAWN_ENTITIES),
        holding: experiment.holding(index, DRAWN_ENTITIES),
        inputs: block.ports(Side::Input).iter().enumerate().map(input).collect(),
        measures: (0..block.ports(Side::Measure).len()).map(|port| experiment.measure(index, port)).collect(),
    }
}

fn inspect(experiment: &Experiment, block: usize, followed: Option<u64>) -> Inspection {
    let entities = experiment.entities(block, LISTED_ENTITIES);
    let waiting = entities.iter().find(|entity| !matches!(entity.activity, Activity::Running { .. }));
    let candidates = followed.into_iter().chain(waiting.map(|entity| entity.tag.number));
    let place = |number| entities.iter().find(|it| it.tag.number == number).and_then(|it| it.whereabouts);
    let why = candidates
        .map(|number| (number, experiment.explain(place(number).unwrap_or(block), number)))
        .find(|(_, causes)| !causes.is_empty());
    Inspection { block, entities, why }
}

/// Gathers what there is to draw of some steps.
#[derive(Default)]
pub(super) struct TrafficLog {
    steps: Vec<Vec<Happening>>,
    counts: BTreeMap<usize, u64>,
    moves: usize,
    room_for_values: usize,
}

impl TrafficLog {
    pub fn with_values() -> Self {
        Self { room_for_values: DRAWN_VALUES, ..Self::default() }
    }

    pub fn add(&mut self, step: &Step) {
        let mut drawn = Vec::new();
        for (_, happening) in step {
            match happening {
                Happening::Moved { pipes, .. } => {
                    pipes.iter().for_each(|&pipe| *self.counts.entry(pipe).or_default() += 1);
                    self.moves += 1;
                }
                Happening::Sent { .. } | Happening::Drawn { .. } if self.room_for_values > 0 => {
                    self.room_for_values -= 1
                }
                _ => continue,
            }
            drawn.extend((self.moves <= DRAWN_MOVES).then(|| happening.clone()));
        }
        self.steps.extend((!drawn.is_empty()).then_some(drawn));
    }

    pub fn into_traffic(self) -> Traffic {
        Traffic { steps: (self.moves <= DRAWN_MOVES).then_some(self.steps), counts: self.counts.into_iter().collect() }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use quisim_core::host::stack;
    use quisim_core::{Model, Options};

    use super::*;

    #[test]
    fn blocks_show_no_state_while_other_threads_run_the_replications() {
        let model = Model::load(
            "Arrive { id: door } Leave { id: exit } Pipe { from: door.outlet; to: exit.inlet }
             Steering { duration: 100; replications: 50 }",
        );
        let (model, mut options) = (model.unwrap(), Options::default());
        options.threads = Some(2);
        let frames = stack::with_large_stack(|| {
            let (interest, mut frames) = (Interest { blocks: vec![0], ..Interest::default() }, Vec::new());
            Experiment::new(&model, &options).run_to_end(&mut |experiment| {
                frames.push(frame(model.diagram(), experiment, &interest));
                ControlFlow::Continue(())
            });
            frames
        });
        let (passed, _) = model.diagram().blocks[0].port("measureNumPassed").unwrap();
        let counts: Vec<_> = frames.iter().map(|frame| Some(frame.block(0)?.measures[passed].number())).collect();
        assert_eq!(counts[0], None);
        assert!(counts.last().unwrap().is_some() && counts.iter().flatten().all(|count| count.is_finite()));
    }
}
