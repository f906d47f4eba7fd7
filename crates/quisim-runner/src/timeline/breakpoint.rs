//! Conditions that pause a run.

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::experiment::{Detail, Experiment, Happening};
use quisim_core::graph::Diagram;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Above,
    AtLeast,
    Equal,
    AtMost,
    Below,
}

impl Comparison {
    pub const ALL: [Self; 5] = [Self::Above, Self::AtLeast, Self::Equal, Self::AtMost, Self::Below];

    pub fn symbol(self) -> &'static str {
        [">", "≥", "=", "≤", "<"][self as usize]
    }

    fn holds(self, value: f64, limit: f64) -> bool {
        [value > limit, value >= limit, value == limit, value <= limit, value < limit][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Breakpoint {
    /// Stops before the events of this time, in every run.
    Time(f64),
    /// An entity enters this block, or is created in it. A Resource has units taken, or a Downtime takes some down.
    /// An agent enters a State or is born, or a Transition fires.
    Entry(usize),
    /// The condition holds after a step, and did not before. With dimensions, it holds for any copy.
    Measure { block: usize, port: usize, comparison: Comparison, limit: f64 },
}

#[derive(Default)]
pub(super) struct Breakpoints {
    /// Each with a count at the last look, or with 1 if its condition held then.
    list: Vec<(Breakpoint, f64)>,
}

impl Breakpoints {
    pub fn new(breakpoints: &[Breakpoint]) -> Self {
        Self { list: breakpoints.iter().map(|&breakpoint| (breakpoint, f64::NAN)).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn next_time(&self, clock: f64) -> Option<f64> {
        let times = self.list.iter().filter_map(|(breakpoint, _)| match *breakpoint {
            Breakpoint::Time(time) => (time > clock).then_some(time),
            _ => None,
        });
        times.reduce(f64::min)
    }

    /// What they must be told of each step; `None` if they need not see single steps.
    pub fn detail(&self) -> Option<Detail> {
        let needs = self.list.iter().filter_map(|(breakpoint, _)| match breakpoint {
            Breakpoint::Time(_) => None,
            Breakpoint::Entry(_) => Some(Detail::Moves),
            Breakpoint::Measure { .. } => Some(Detail::Nothing),
        });
        needs.max()
    }

    /// The first one that a step has met.
    pub fn look(
        &mut self,
        diagram: &Diagram,
        experiment: &Experiment,
        step: &[(f64, Happening)],
    ) -> Option<Breakpoint> {
        let mut met = None;
        for (breakpoint, last) in &mut self.list {
            let is_met = match *breakpoint {
                Breakpoint::Time(_) => false,
                Breakpoint::Entry(block) if diagram.blocks[block].role() == Role::Downtime => {
                    let down = experiment.measure(block, 0).number();
                    std::mem::replace(last, down) < down
                }
                // Code can move agents into a State with no Transition.
                Breakpoint::Entry(block) if diagram.blocks[block].role() == Role::State => {
                    let count = experiment.measure(block, 0).number();
                    std::mem::replace(last, count) < count
                        || step.iter().any(|(_, happening)| enters(diagram, happening, block))
                }
                Breakpoint::Entry(block) => step.iter().any(|(_, happening)| enters(diagram, happening, block)),
                Breakpoint::Measure { block, port, comparison, limit } => {
                    if diagram.blocks[block].is(types::STEERING) {
                        experiment.refresh_measures();
                    }
                    let holds =
                        experiment.measure(block, port).leaves().iter().any(|it| comparison.holds(it.number(), limit));
                    std::mem::replace(last, f64::from(holds)) != 1.0 && holds
                }
            };
            met = met.or(is_met.then_some(*breakpoint));
        }
        met
    }
}

fn enters(diagram: &Diagram, happening: &Happening, wanted: usize) -> bool {
    match happening {
        Happening::Created { block, .. } => *block == wanted,
        Happening::Moved { pipes, .. } => pipes.iter().map(|&pipe| &diagram.links[pipe]).any(|pipe| {
            let is_inside =
                |block| diagram.blocks[wanted].instance.as_ref().is_some_and(|it| it.contents.contains(&block));
            pipe.to.block == wanted || is_inside(pipe.to.block) && !is_inside(pipe.from.block)
        }),
        Happening::Fired { block, pipes, .. } => {
            *block == wanted || pipes.iter().any(|&pipe| diagram.links[pipe].to.block == wanted)
        }
        Happening::Units { resource, is_taken, .. } => *is_taken && *resource == wanted,
        _ => false,
    }
}
