//! Ties the functions with memory to their call sites and to the steps.

use super::Dynamics;
use super::network::Place;
use super::silent::Mode;
use crate::base::limits;
use crate::base::value::Value;
use crate::engine::Sim;
use crate::names::{Names, Reaction};
use crate::script::library::{Memory, Recall};

impl Dynamics {
    /// An error follows the function's name.
    pub(super) fn recall(
        &self,
        sim: &Sim,
        (block, site): (usize, usize),
        recall: Recall,
        arguments: &[Value],
        draw: &dyn Fn() -> f64,
    ) -> Result<Value, String> {
        recall.check(arguments)?;
        let (caller, moment) = (&self.callers[block], self.moment(sim));
        let visit = caller.sites[site].visits.replace(caller.sites[site].visits.get() + 1);
        if visit >= limits::MEMORIES {
            return Err(format!("is called more than the limit of {} times in one evaluation", limits::MEMORIES));
        }
        let memories = &mut *caller.sites[site].memories.borrow_mut();
        memories.resize(memories.len().max(visit + 1), None);
        let is_trial = matches!(self.mode.get(), Mode::Stage { .. });
        if memories[visit].is_none() {
            memories[visit] = Memory::start(recall, arguments)?;
            if memories.iter().flatten().next().is_some_and(|first| first.stages().len() * visit > limits::MEMORIES) {
                return Err(format!("keeps more than the limit of {} stages", limits::MEMORIES));
            }
        }
        let Some(memory) = &mut memories[visit] else {
            caller.lacks_start.set(true);
            return Ok(Value::NAN);
        };
        let (result, has_jumped) = memory.call(arguments, moment, draw);
        if self.is_real() && caller.reaction != Reaction::None {
            caller.next_due.set(caller.next_due.get().min(memory.next_jump(moment)));
            if has_jumped && !Names::expect(sim).is_glancing() {
                self.steps.request(block);
            }
        } else if is_trial && !memory.has_been_taken() {
            // Only a real call may start a memory.
            memories[visit] = None;
        }
        Ok(result)
    }

    pub(super) fn for_each_memory(&self, mut visit: impl FnMut(&mut Memory)) {
        self.plan.stepping.iter().for_each(|&block| self.callers[block].for_each_memory(&mut visit));
    }

    pub(super) fn take_arguments(&self, sim: &Sim) {
        for &block in &self.plan.stepping {
            let (caller, moment) = (&self.callers[block], self.moment(sim));
            let mut due = caller.due.get();
            caller.for_each_memory(|memory| {
                memory.take(moment);
                due = due.min(memory.next_jump(moment));
            });
            self.set_due(block, due);
        }
    }

    pub(super) fn delay_output(&self, sim: &Sim, block: usize) -> f64 {
        let Some(site) = self.bindings.first_delay(block) else { return f64::NAN };
        let output =
            || Some(self.callers[block].sites[site].memories.borrow().first()?.as_ref()?.output(self.moment(sim)));
        if self.mode.get() == Mode::Starting && output().is_none() {
            match self.network.places[block] {
                Place::Flow(flow) => self.refresh_wish(sim, flow),
                _ => drop(sim.preview_measure(block, 0)),
            }
        }
        output().unwrap_or(f64::NAN)
    }
}
