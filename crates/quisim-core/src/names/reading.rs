//! The values that code reads by name.

use super::{Names, Probe, Target};
use crate::base::value::Value;
use crate::declaration::{Evaluation, Role};
use crate::engine::{Phase, Sim};
use crate::graph::End;
use crate::script::library::Reading;

impl Names {
    /// A value as it stands: nothing is read, drawn or sent for it.
    #[inline]
    pub fn probe(&self, sim: &Sim, probe: Probe) -> Value {
        if let Some(value) = self.continuum(sim).and_then(|continuum| continuum.probe(sim, probe)) {
            return value;
        }
        let occupancy = || sim.occupancy(probe.block).unwrap_or_default();
        match probe.reading {
            Reading::Capacity => occupancy().capacity.map_or(f64::INFINITY, |places| places as f64).into(),
            Reading::Available => occupancy().available().into(),
            Reading::Busy => occupancy().taken().into(),
            Reading::Idle => occupancy().idle().into(),
            Reading::Waiting => (occupancy().halted + occupancy().stopped).into(),
            Reading::Census if let Some(populace) = sim.populace() => {
                populace.recount(probe.block, probe.port, probe.about())
            }
            _ => sim.value(sim.measure(probe.block, probe.port)),
        }
    }

    /// Reads a value, and has the reader woken when it changes.
    #[inline]
    pub fn watch(&self, sim: &Sim, reader: usize, reading: Reading, end: End) -> Value {
        let probe = Probe::new(reading, end);
        let asked = match reading {
            Reading::Fresh if self.is_silent.get() => self.continuum(sim).and_then(|it| it.ask_silently(sim, end)),
            Reading::Fresh => Some(sim.ask_measure(end.block, end.port)),
            _ => None,
        };
        let mut value = asked.unwrap_or_else(|| self.probe(sim, probe));
        if sim.phase() < Phase::Running && reading == Reading::Current && value.is_missing() {
            value = self.start_early(sim, end).unwrap_or_else(|| self.probe(sim, probe));
        }
        self.note_read(reader, probe, value);
        value
    }

    /// A formula has its value from the start, also for a reader whose turn comes before its own. A silent reader is
    /// given what that value will be.
    #[cold]
    fn start_early(&self, sim: &Sim, End { block, port }: End) -> Option<Value> {
        let formulas = sim.graph.formulas_of(block).map(|(wire, _)| sim.graph.links[wire].from.block);
        let mut due = formulas.chain([block]).filter(|&formula| {
            sim.graph.blocks[formula].origin.is_some_and(|origin| origin.evaluation == Evaluation::Followed)
                && !self.readers[formula].has_sent.get()
                && !self.is_evaluating(formula)
        });
        match sim.graph.blocks[block].role() {
            Role::Variable => sim.react(block),
            _ if self.is_silent.get() => return due.next().and_then(|_| sim.preview_measure(block, port)),
            _ => due.for_each(|formula| sim.react(formula)),
        }
        None
    }

    pub(super) fn waiting(&self, sim: &Sim, reader: usize, target: &Target) -> f64 {
        let is_server = sim.occupancy(target.end().block).is_some();
        let own = self.watch(sim, reader, if is_server { Reading::Waiting } else { Reading::Current }, target.end());
        own.number() + self.sum_of_first_measures(sim, reader, target.related.iter())
    }

    pub fn sum_of_first_measures<'a>(&self, sim: &Sim, reader: usize, blocks: impl Iterator<Item = &'a usize>) -> f64 {
        blocks.fold(0.0, |sum, &block| sum + self.watch(sim, reader, Reading::Current, End { block, port: 0 }).number())
    }
}
