//! What a run shows of mistakes that the model's text does not give away. Looking changes no result.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::{Input, Sim, Stage};
use crate::graph::Graph;

/// Later replications are not looked at, so that very many short ones lose no time.
const WATCHED_REPLICATIONS: u64 = 20;
/// Lines are counted this often while the number of events doubles, between two stretches of the event loop.
const COUNTS_PER_DOUBLING: u64 = 16;
const FEWEST_EVENTS_BETWEEN_COUNTS: u64 = 4;
/// A look ahead copies the run.
const MOST_LOOKS_AHEAD: u32 = 8;
const MOST_COPIED_ENTITIES: usize = 100_000;
const TIMES_LOOKED_AT: u32 = 256;

/// How many entities wait in each of [`Symptoms::lines`] after a number of events.
pub(crate) type Count = (u64, Vec<u32>);

#[derive(Clone, Default)]
pub(crate) struct Symptoms {
    /// The blocks in which entities can wait to go on, each with the port of its load.
    pub lines: Vec<(usize, usize)>,
    /// The counts of the latest half of the run's events.
    pub counts: Vec<Count>,
    /// The inputs, by block and port, at which a negative duration was read.
    pub negative_durations: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Default)]
pub(super) struct Examination {
    symptoms: RefCell<Symptoms>,
    knows_lines: Cell<bool>,
    looks_ahead: Cell<u32>,
}

fn lines(graph: &Graph) -> Vec<(usize, usize)> {
    // A block without a way on is a store, or is warned of as a dead end.
    let holders = graph.blocks.iter().enumerate().filter(|(_, block)| block.is_linked("outlet"));
    holders.filter_map(|(index, block)| Some((index, block.port("measureLoad")?.0))).collect()
}

impl Examination {
    pub fn reset(&self, graph: &Graph) {
        let symptoms = &mut *self.symptoms.borrow_mut();
        if !self.knows_lines.replace(true) {
            symptoms.lines = lines(graph);
        }
        symptoms.counts.clear();
        symptoms.negative_durations.clear();
        self.looks_ahead.set(0);
    }
}

impl Sim {
    fn is_examined(&self) -> bool {
        self.replication() < WATCHED_REPLICATIONS
    }

    /// The number of events after which the lines are counted next.
    pub(super) fn next_count(&self) -> u64 {
        let (events, lines) = (self.event_count(), self.clock.examination.symptoms.borrow().lines.len() as u64);
        if lines == 0 || !self.is_examined() {
            return u64::MAX;
        }
        let doubled = (events + 1).next_power_of_two();
        let stride = (doubled / 2 / COUNTS_PER_DOUBLING).max(lines.next_power_of_two());
        (events + 1).next_multiple_of(stride.max(FEWEST_EVENTS_BETWEEN_COUNTS))
    }

    pub(super) fn count_lines(&self) {
        let (events, Symptoms { lines, counts, .. }) =
            (self.event_count(), &mut *self.clock.examination.symptoms.borrow_mut());
        let waiting = |&(block, port): &(usize, usize)| {
            let running = self.occupancy(block).map_or(0, |occupancy| occupancy.running);
            (self.value(self.measure(block, port)).number() as u32).saturating_sub(running as u32)
        };
        counts.retain(|&(earlier, _)| earlier >= events / 2 && earlier < events);
        counts.push((events, lines.iter().map(waiting).collect()));
    }

    #[cold]
    pub(super) fn note_negative_duration(&self, input: &Input) {
        let mut symptoms = self.clock.examination.symptoms.borrow_mut();
        symptoms.negative_durations.insert((input.block.index(), input.port as usize));
    }

    /// The symptoms of a run that has ended.
    pub fn symptoms(&self) -> Option<Symptoms> {
        self.is_examined().then(|| {
            self.count_lines();
            self.clock.examination.symptoms.borrow().clone()
        })
    }

    /// A read draws and runs code, so a copy of the run is asked. `None` if that would cost too much.
    fn copy_to_ask(&self, input: &Input) -> Option<Self> {
        let looks = &self.clock.examination.looks_ahead;
        let is_affordable = looks.get() < MOST_LOOKS_AHEAD && self.entities.live() <= MOST_COPIED_ENTITIES;
        (input.is_wired() && self.is_examined() && is_affordable && !self.has_failed()).then(|| {
            looks.set(looks.get() + 1);
            self.clone()
        })
    }

    fn reads_finite(&self, input: &Input) -> bool {
        !self.has_failed() && self.read(input).number().is_finite() && !self.has_failed()
    }

    /// Whether an input that has just given infinity would give a finite number later in the run, if only the clock
    /// moved.
    #[cold]
    pub fn turns_finite_in_time(&self, input: &Input) -> bool {
        let (now, rest) = (self.now(), self.plan.get().duration - self.now());
        let Some(copy) = self.copy_to_ask(input).filter(|_| rest.is_finite()) else { return false };
        // Code whose state cannot be copied starts afresh, and is trusted only if it then gives infinity too.
        for block in (0..self.nodes.len()).filter(|&block| !self.nodes[block].is_cloneable()) {
            [Stage::Experiment, Stage::Init]
                .into_iter()
                .for_each(|stage| copy.nodes[block].behaviour.stage(&copy, stage));
        }
        !copy.reads_finite(input)
            && (1..TIMES_LOOKED_AT).any(|step| {
                copy.leap_to(now + rest * f64::from(step) / f64::from(TIMES_LOOKED_AT));
                copy.reads_finite(input)
            })
    }

    /// Whether a read would give a finite number in the present state.
    #[cold]
    pub fn is_finite_by_now(&self, input: &Input) -> bool {
        self.nodes.iter().all(|node| node.is_cloneable())
            && self.copy_to_ask(input).is_some_and(|copy| copy.reads_finite(input))
    }
}
