//! What works alongside the blocks of a model that has agents.

use std::any::Any;

use dyn_clone::DynClone;

use super::{BlockId, Detail, Entity, Happening, Sim};
use crate::base::value::{Survivors, Value};

pub(crate) trait Populace: Any + DynClone {
    /// Is called before the blocks are reset.
    fn reset(&self);

    /// Makes the first agents, between the blocks' `init` and the starting values of Stocks.
    fn populate(&self, sim: &Sim);

    /// The blocks' first events are scheduled.
    fn end_start_up(&self, sim: &Sim);

    /// Has each agent of a Population, or each cell of a Space, take its turn.
    fn round(&self, sim: &Sim, block: usize);

    /// Answers anew what code has once asked of a population; see [`crate::names::Probe`].
    fn recount(&self, block: usize, question: usize, about: Value) -> Value;

    /// Agents and cells.
    fn count(&self) -> usize;

    /// See [`super::Keeper::keep_values`].
    fn keep_values(&self, survivors: &mut Survivors);
}

dyn_clone::clone_trait_object!(Populace);

/// What a block of a state chart works out for the agents.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Clause {
    Count,
    Init,
    /// A Population's `step`, or a Transition's `action`.
    Act,
    Trigger,
    Guard,
}

impl Sim {
    #[inline]
    pub fn populace(&self) -> Option<&dyn Populace> {
        self.populace.as_deref()
    }

    /// Agents and cells.
    pub fn agent_count(&self) -> usize {
        self.populace().map_or(0, Populace::count)
    }

    #[inline]
    pub fn work_out(&self, block: usize, clause: Clause) -> Value {
        self.nodes[block].behaviour.on_clause(self, clause)
    }

    /// Has a Queue give up an entity. `false` if it does not hold that.
    pub fn recall(&self, queue: usize, entity: Entity) -> bool {
        self.nodes[queue].behaviour.recaller().is_some_and(|queue| queue.recall(self, entity))
    }

    /// Tells a listener that an agent has gone along some pipes of its chart.
    #[inline]
    pub fn note_firing(&self, block: BlockId, agent: Value, pipes: [Option<usize>; 2]) {
        self.note(Detail::Moves, move |sim| Happening::Fired {
            agent: sim.pool.datum(agent).to_string(),
            block: block.index(),
            pipes: pipes.into_iter().flatten().collect(),
        });
    }
}
