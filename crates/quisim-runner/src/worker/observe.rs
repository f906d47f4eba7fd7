//! Reads the visible state off an experiment, without changing it.

use std::collections::{BTreeMap, HashMap, HashSet};

use quisim_core::declaration::Side;
use quisim_core::experiment::{Activity, Experiment, Failure, Happening, State};
use quisim_core::graph::{Attributes, Diagram, Port};

use super::wording::spelled;
use crate::message::{BlockState, Frame, Inspection, Interest, Motion, Traffic};
use crate::timeline::{Step, Timeline};

const DRAWN_ENTITIES: usize = 48;
pub(super) const LISTED_ENTITIES: usize = 200;
/// With more entities, the copy that a preview takes would slow the animation.
const MOST_ENTITIES_FOR_PREVIEWS: usize = 20_000;
const LISTED_AGENTS: usize = 50;
const LISTED_EVENTS: usize = 200;
const LISTED_HAPPENINGS: usize = 400;
const DRAWN_MOVES: usize = 60;
const DRAWN_FIRINGS: usize = 12;
const DRAWN_VALUES: usize = 60;

/// All that the experiment alone can tell.
pub(super) fn frame(diagram: &Diagram, experiment: &Experiment, interest: &Interest) -> Frame {
    experiment.refresh_measures();
    let progress = experiment.progress();
    let known = interest.blocks.iter().filter(|&&block| block < diagram.blocks.len() && !progress.is_elsewhere);
    let seats = |block| interest.seats.get(&block).map_or(DRAWN_ENTITIES, |&seats| seats.max(DRAWN_ENTITIES));
    let mut tenants = experiment.tenant_numbers(DRAWN_ENTITIES);
    let mut state = |block: usize| {
        let mut state = block_state(diagram, experiment, block, seats(block));
        state.units.iter_mut().for_each(|units| units.tenants = tenants.remove(&block).unwrap_or_default());
        state
    };
    Frame {
        loaded_by: 0,
        orders_done: 0,
        looks_done: 0,
        progress,
        clock: progress.time,
        natural_pace: None,
        blocks: known.map(|&block| (block, state(block))).collect(),
        entities_inside: experiment.entities_inside(),
        classes: experiment.classes_seen(),
        previews: BTreeMap::new(),
        hold_up: Vec::new(),
        agent: interest
            .agent
            .filter(|_| !progress.is_elsewhere)
            .and_then(|(block, index)| experiment.agent(block, index)),
        scheduled: if progress.state == State::Running { experiment.scheduled(LISTED_EVENTS) } else { Vec::new() },
        account: Default::default(),
        console: Default::default(),
        motion: Motion::Jump,
        inspection: None,
        journey: None,
        breakpoint: None,
        failure: None,
        deadlock: None,
        timing: Vec::new(),
        warnings: Vec::new(),
    }
}

/// With what is only of use while it stands still or is animated.
pub(super) fn full_frame(diagram: &Diagram, timeline: &Timeline, interest: &Interest) -> Frame {
    let (experiment, step) = (timeline.experiment(), timeline.last_step());
    let mut frame = frame(diagram, experiment, interest);
    frame.clock = timeline.clock();
    let told = without_repeated_refusals(step);
    let more = told.len().saturating_sub(LISTED_HAPPENINGS);
    frame.account = (told.into_iter().take(LISTED_HAPPENINGS).cloned().collect(), more);
    frame.journey = timeline.journey().map(|(number, legs)| {
        let mut latest: Step = legs.rev().take(LISTED_HAPPENINGS).collect();
        latest.reverse();
        (number, latest)
    });
    frame.hold_up = frame
        .journey
        .as_ref()
        .and_then(|(number, legs)| Some(experiment.explain(whereabouts(diagram, legs)?, *number)))
        .unwrap_or_default();
    frame.previews = previews(diagram, experiment, &interest.previews).unwrap_or_default();
    let selected = interest.selected.filter(|&block| block < diagram.blocks.len());
    frame.inspection = selected.map(|block| inspect(experiment, block, frame.followed()));
    frame.console = experiment.console().clone();
    frame.failure = experiment.failure().map(|failure| Failure { diagnostic: spelled(failure.diagnostic), ..failure });
    frame.deadlock = if frame.scheduled.is_empty() { experiment.deadlock() } else { None };
    frame.warnings = experiment.warnings().into_iter().map(spelled).collect();
    frame
}

/// The block at which a journey stands.
fn whereabouts(diagram: &Diagram, legs: &Step) -> Option<usize> {
    legs.iter().rev().find_map(|(_, leg)| match leg {
        Happening::Created { block, .. } | Happening::Left { block, .. } => Some(*block),
        Happening::Moved { pipes, .. } => Some(diagram.links[*pipes.last()?].to.block),
        _ => None,
    })
}

fn previews(diagram: &Diagram, experiment: &Experiment, blocks: &[usize]) -> Option<BTreeMap<usize, f64>> {
    let is_wanted = !blocks.is_empty() && experiment.population() <= MOST_ENTITIES_FOR_PREVIEWS;
    let ended = is_wanted.then(|| experiment.cut_short())??;
    let known = blocks.iter().filter(|&&block| diagram.blocks.get(block).is_some_and(|it| it.measure(None).is_some()));
    Some(known.map(|&block| (block, ended.measure(block, 0).number())).collect())
}

/// A refusal comes back through each passage on the way, and again whenever the entity's holder is woken in vain.
fn without_repeated_refusals(step: &Step) -> Vec<&(f64, Happening)> {
    let (mut is_told, mut offers, mut refused) = (vec![true; step.len()], HashMap::new(), HashSet::new());
    for (index, (_, happening)) in step.iter().enumerate() {
        match happening {
            Happening::Offered { entity, pipe } => _ = offers.insert((entity.number, *pipe), index),
            Happening::Refused { entity, pipe } => {
                let (key, before) = ((entity.number, *pipe), &step[..index]);
                let is_echo = matches!(before, [.., (_, Happening::Refused { entity: it, .. })] if it.number == key.0);
                let is_new = refused.insert(key);
                is_told[index] = is_new && !is_echo;
                offers.remove(&key).into_iter().for_each(|offer| is_told[offer] = is_new);
            }
            _ => {}
        }
    }
    step.iter().zip(is_told).filter_map(|(entry, is_told)| is_told.then_some(entry)).collect()
}

fn block_state(diagram: &Diagram, experiment: &Experiment, index: usize, seats: usize) -> BlockState {
    let block = &diagram.blocks[index];
    let input = |(number, port): (usize, &Port)| {
        let constant = || port.socket.attribute.map(|name| block.constant(name));
        experiment.input(index, number).or_else(constant).unwrap_or_default()
    };
    BlockState {
        units: experiment.units(index, DRAWN_ENTITIES),
        space: experiment.space(index),
        holding: experiment.holding(index, seats),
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
    let (population, indexes) = experiment.agents_in(block, LISTED_AGENTS).unwrap_or_default();
    let agents = indexes
        .into_iter()
        .filter_map(|index| Some(((population, index), experiment.agent(population, index)?)))
        .collect();
    Inspection { block, entities, agents, why }
}

/// Gathers what there is to draw of some steps.
#[derive(Default)]
pub(super) struct TrafficLog {
    steps: Vec<Vec<Happening>>,
    counts: BTreeMap<usize, u64>,
    moves: usize,
    firings: usize,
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
                Happening::Fired { .. } if self.firings < DRAWN_FIRINGS => self.firings += 1,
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
    fn a_refusal_is_told_once() {
        let model = Model::load(
            "Arrive { id: door } Queue { id: line } Assign { id: mark; code: 'entity.a = 1' } Perform { id: shut; capacity: 0 }
             Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: mark.inlet }
             Pipe { from: mark.outlet; to: shut.inlet }",
        );
        let model = model.unwrap();
        let step: Step = stack::with_large_stack(|| {
            let mut timeline = Timeline::new(&model, &Timeline::options(1));
            (0..2).for_each(|_| timeline.step());
            timeline.last_step().clone()
        });
        let is_refusal = |entry: &&(f64, Happening)| matches!(entry.1, Happening::Refused { .. });
        let twice = [step.clone(), step].concat();
        assert!(twice.iter().filter(is_refusal).count() >= 4, "{twice:?}");
        assert_eq!(without_repeated_refusals(&twice).into_iter().filter(is_refusal).count(), 1);
    }

    #[test]
    fn a_stop_keeps_the_state_that_a_run_without_end_has_reached() {
        let model = Model::load(
            "Arrive { id: door } Queue { id: line } Pipe { from: door.outlet; to: line.inlet }
             Steering { duration: Infinity; replications: 10 }",
        );
        let (model, mut options) = (model.unwrap(), Timeline::options(1));
        options.threads = Some(2);
        let waiting = stack::with_large_stack(|| {
            let (mut timeline, mut looks) = (Timeline::new(&model, &options), 0..3);
            timeline.run_to_end(&mut |_| looks.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(())));
            timeline.experiment().holding(1, 0).count
        });
        assert!(waiting > 1000, "{waiting}");
    }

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
