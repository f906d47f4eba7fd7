//! What works alongside the blocks of a model that reads values by name.

use std::any::Any;

use dyn_clone::DynClone;

use super::{BlockId, Sim};
use crate::base::value::Survivors;
use crate::results::overview::{Figure, GroupFigures, Occupancy};

/// It only hears of the blocks that it watches, so events and moves keep their speed.
pub(crate) trait Watcher: Any + DynClone {
    /// The blocks whose sends it is told of.
    fn watched(&self) -> &[usize];

    /// Is called before the blocks are reset.
    fn reset(&self);

    /// See [`super::Keeper::keep_values`].
    fn keep_values(&self, survivors: &mut Survivors);

    /// The first events are scheduled.
    fn end_start_up(&self, sim: &Sim);

    /// A block has sent a value, or its state has changed.
    fn notice_change(&self, sim: &Sim, block: BlockId);

    /// Acts on what it has noticed; see [`Sim::call_watcher`].
    fn catch_up(&self, sim: &Sim);
}

dyn_clone::clone_trait_object!(Watcher);

impl Sim {
    #[inline]
    pub fn watcher<T: Watcher>(&self) -> Option<&T> {
        (self.watcher.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    pub(super) fn with_watcher(&self, work: impl FnOnce(&dyn Watcher)) {
        if let Some(watcher) = &self.watcher {
            work(&**watcher);
        }
    }

    /// Tells a block that something has changed which it depends on other than by a wire.
    pub fn react(&self, block: usize) {
        self.nodes[block].behaviour.reactive().into_iter().for_each(|reactive| reactive.wake_up(self));
    }

    pub fn announce_assignment(&self, variable: BlockId) {
        self.node(variable).behaviour.assignable().into_iter().for_each(|assignable| assignable.announce(self));
    }

    /// Gives `None` for a block without places for jobs.
    pub fn occupancy(&self, block: usize) -> Option<Occupancy> {
        self.nodes[block].behaviour.server().map(|server| server.occupancy(self))
    }

    /// A block's figures for the run so far. Empty unless the options have an overview.
    pub fn figures(&self, block: usize) -> Vec<(Figure, f64)> {
        self.nodes[block].behaviour.gauged().map_or_else(Vec::new, |it| it.figures(self))
    }

    pub fn groups(&self, block: usize) -> GroupFigures {
        self.nodes[block].behaviour.grouped().map_or_else(Vec::new, |it| it.groups(self))
    }

    /// Says that something has changed in a block that no measure shows.
    pub fn touch(&self, block: BlockId) {
        self.with_watcher(|watcher| watcher.notice_change(self, block));
    }
}
