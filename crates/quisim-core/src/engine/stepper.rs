//! What works alongside the blocks of a model that takes steps in time.

use std::any::Any;

use dyn_clone::DynClone;

use super::{BlockId, Sim};
use crate::base::value::{Survivors, Value};

/// A step is an event of the stepper's that comes before the other events of its instant.
pub(crate) trait Stepper: Any + DynClone {
    /// Is called before the blocks are reset.
    fn reset(&self);

    /// Is called between the blocks' `init` and the initial sends. It may change the stored initial values.
    fn start(&self, sim: &Sim);

    /// See [`super::Keeper::keep_values`].
    fn keep_values(&self, survivors: &mut Survivors);

    /// The first events are scheduled.
    fn end_start_up(&self, sim: &Sim);

    /// The time of the next step, or Infinity.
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

    /// Whether it wants [`Stepper::notice_move`], which costs every move time.
    fn watches_moves(&self) -> bool;

    /// An entity is about to move out of a block, or into it.
    fn notice_move(&self, sim: &Sim, block: BlockId, is_entering: bool);
}

dyn_clone::clone_trait_object!(Stepper);

impl Sim {
    #[inline]
    pub fn stepper<T: Stepper>(&self) -> Option<&T> {
        (self.stepper.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The level that a Stock starts with, or the rate that a Flow asks for.
    pub fn integrand(&self, block: usize) -> Value {
        self.nodes[block].behaviour.integrand().map_or(Value::UNDEFINED, |integrand| integrand.formula(self))
    }

    #[inline]
    pub(super) fn with_stepper(&self, work: impl FnOnce(&dyn Stepper)) {
        if let Some(stepper) = &self.stepper {
            work(&**stepper);
        }
    }
}
