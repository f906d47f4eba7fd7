//! Keeps the window's copy of the results up to date, sending only what is new.

use quisim_core::experiment::Experiment;
use quisim_core::results::{Update, View};
use quisim_core::{EditionResult, Outcome};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Delta {
    /// How many editions stay as they are.
    kept: usize,
    /// The outcome with the editions that follow those, but without their views.
    rest: Outcome,
    /// For each of these editions and each block: its view, against the one that went before.
    updates: Vec<Vec<Option<Update>>>,
}

/// What the worker remembers of the window's copy.
#[derive(Default)]
pub(crate) struct Sent {
    finished: usize,
    /// The window recalculates, so it needs the observations too.
    shares_raw: bool,
    /// For each block, the view that was sent last.
    views: Vec<Option<View>>,
}

/// The window's copy.
#[derive(Default)]
pub struct Received {
    pub outcome: Option<Outcome>,
    views: Vec<Option<View>>,
}

impl Sent {
    /// Starts over for a window that has nothing yet, or nothing that can be built on.
    pub fn afresh(&self) -> Self {
        Self { shares_raw: self.shares_raw, ..Self::default() }
    }

    pub fn share_raw(&mut self) {
        if !std::mem::replace(&mut self.shares_raw, true) {
            *self = self.afresh();
        }
    }

    /// An edition that has been gone back into may turn out differently.
    pub fn note(&mut self, experiment: &Experiment) {
        self.finished = self.finished.min(experiment.finished_editions().len());
    }

    pub fn catch_up(&mut self, experiment: &Experiment) -> Delta {
        self.note(experiment);
        let (kept, mut rest) = (self.finished, experiment.outcome());
        rest.editions.drain(..kept);
        self.finished = experiment.finished_editions().len();
        let updates = rest.editions.iter_mut().map(|edition| self.take_views(edition)).collect();
        Delta { kept, rest, updates }
    }

    fn take_views(&mut self, edition: &mut EditionResult) -> Vec<Option<Update>> {
        self.views.resize(edition.blocks.len(), None);
        let since = if self.shares_raw { View::update_since } else { View::lean_update_since };
        let updates = edition.blocks.iter_mut().zip(&mut self.views).map(|(block, earlier)| {
            let update = block.view.as_ref().map(|view| since(view, earlier.as_ref()));
            *earlier = block.view.take();
            update
        });
        updates.collect()
    }
}

impl Received {
    pub fn apply(&mut self, Delta { kept, mut rest, updates }: Delta) {
        for (edition, updates) in rest.editions.iter_mut().zip(updates) {
            self.views.resize(edition.blocks.len(), None);
            for ((block, earlier), update) in edition.blocks.iter_mut().zip(&mut self.views).zip(updates) {
                *earlier = update.map(|update| update.apply(earlier.as_ref()));
                block.view = earlier.clone();
            }
        }
        let earlier = self.outcome.take().into_iter().flat_map(|outcome| outcome.editions);
        rest.editions.splice(..0, earlier.take(kept));
        self.outcome = Some(rest);
    }
}
