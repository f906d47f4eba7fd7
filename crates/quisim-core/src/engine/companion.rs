//! What works alongside the blocks of a model that takes steps in time or reads values by name.

use std::any::Any;

use dyn_clone::DynClone;

use super::{BlockId, Sim};
use crate::value::Survivors;

/// A step is an event of the companion's that comes before the other events of its instant.
pub(crate) trait Companion: Any + DynClone {
    /// The blocks whose sends it is told of.
    fn watched(&self) -> &[usize];

    /// Before the blocks are reset.
    fn reset(&self);

    /// Between the blocks' `init` and the initial sends. It may change the stored initial values.
    fn start(&self, sim: &Sim);

    /// The first events are scheduled.
    fn end_start_up(&self, sim: &Sim);

    /// Infinity if there is none.
    fn next_step(&self, sim: &Sim, next_event: f64) -> f64;

    /// The block that the step at this time is about, and what it does in words.
    fn describe_step(&self, sim: &Sim, time: f64) -> (BlockId, String);

    fn step(&self, sim: &Sim);

    /// The step at the run's end.
    fn last_step(&self, sim: &Sim);

    /// The instant has no more events. It is called again for as long as it says that it has sent something.
    fn conclude(&self, sim: &Sim) -> bool;

    /// Nothing will change before this time.
    fn pass_time(&self, sim: &Sim, until: f64);

    /// A block has sent a value, or its state has changed.
    fn notice_change(&self, sim: &Sim, block: BlockId);

    /// An entity is about to move out of a block, or into it.
    fn notice_move(&self, sim: &Sim, block: BlockId, is_entering: bool);

    /// See [`super::Behaviour::keep_values`].
    fn keep_values(&self, survivors: &mut Survivors);

    /// Acts on what it has noticed; see [`Sim::call_companion`].
    fn catch_up(&self, sim: &Sim);
}

dyn_clone::clone_trait_object!(Companion);

impl Sim {
    #[inline]
    pub fn companion<T: Companion>(&self) -> Option<&T> {
        (self.companion.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn accompany(&self, work: impl FnOnce(&dyn Companion)) {
        if let Some(companion) = &self.companion {
            work(&**companion);
        }
    }

    /// Says that something has changed in a block that no measure shows.
    pub fn touch(&self, block: BlockId) {
        self.accompany(|companion| companion.notice_change(self, block));
    }
}
