//! Frees the texts and lists that nothing holds any more.

use super::Sim;

impl Sim {
    /// Is called after code has run. If the pool is crowded, the next event is not simply run but prepared.
    #[inline(always)]
    pub fn watch_pool(&self) {
        if self.pool.is_crowded() {
            self.update_horizon();
        }
    }

    /// Only between events or the turns of a round, when no value is on its way.
    #[inline]
    pub fn free_unused_values(&self) {
        if !self.pool.is_crowded() {
            return;
        }
        self.pool.free_all_but(|survivors| {
            self.board.keep_values(survivors);
            self.entities.keep_values(survivors);
            self.nodes
                .iter()
                .filter_map(|node| node.behaviour.keeper())
                .for_each(|keeper| keeper.keep_values(survivors));
            self.with_watcher(|watcher| watcher.keep_values(survivors));
            self.populace().into_iter().for_each(|populace| populace.keep_values(survivors));
            self.with_stepper(|stepper| stepper.keep_values(survivors));
        });
        self.update_horizon();
    }
}
