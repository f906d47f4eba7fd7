//! The rounds of agents, each of which is part of a step.

use std::cell::Cell;

use super::Dynamics;
use crate::engine::Sim;
use crate::names::Names;

/// How many rounds each block of the plan has had.
#[derive(Clone)]
pub(super) struct Rounds(Box<[Cell<u64>]>);

impl Rounds {
    pub fn new(blocks: usize) -> Self {
        Self(vec![Cell::new(0); blocks].into())
    }

    pub fn reset(&self) {
        self.0.iter().for_each(|done| done.set(0));
    }
}

impl Dynamics {
    /// Each block with the time of its next round, and the count of those that it has had.
    fn rounds(&self) -> impl Iterator<Item = (usize, f64, &Cell<u64>)> {
        self.plan
            .rounds
            .iter()
            .zip(&self.rounds.0)
            .map(|(&(block, grid), done)| (block, grid.time((done.get() + 1) as f64), done))
    }

    pub(super) fn time_of_next_round(&self) -> f64 {
        self.rounds().map(|(_, time, _)| time).fold(f64::INFINITY, f64::min)
    }

    /// The first block whose round is due by then, and that round in words.
    pub(super) fn reason_for_round(&self, until: f64) -> Option<(usize, String)> {
        self.rounds()
            .find(|(_, time, _)| *time <= until)
            .map(|(block, _, done)| (block, format!("round {}", done.get() + 1)))
    }

    /// The step is open, and its levels have been sent.
    pub(super) fn take_rounds(&self, sim: &Sim, until: f64) {
        for (block, _, done) in self.rounds().filter(|(_, time, _)| *time <= until) {
            Names::expect(sim).act_on_changes(sim);
            done.set(done.get() + 1);
            sim.populace().into_iter().for_each(|populace| populace.round(sim, block));
        }
    }
}
