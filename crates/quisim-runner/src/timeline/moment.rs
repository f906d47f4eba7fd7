//! Places in an experiment. Runs are deterministic, so a place stands for a whole state.

use quisim_core::experiment::{Experiment, Progress, State};
use serde::{Deserialize, Serialize};

/// Edition and replication.
pub type RunNumber = (u64, u64);

/// Ordered as they are passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment {
    pub run: RunNumber,
    /// How many events of that run have been taken.
    pub events: u64,
    /// The run has ended or failed.
    pub is_over: bool,
}

impl Moment {
    pub const LAST: Self = Self::end_of((u64::MAX, 0));

    pub const fn after(run: RunNumber, events: u64) -> Self {
        Self { run, events, is_over: false }
    }

    pub const fn end_of(run: RunNumber) -> Self {
        Self { run, events: u64::MAX, is_over: true }
    }

    /// Gives `None` before the first run.
    pub fn of(progress: &Progress) -> Option<Self> {
        let (run, is_over) = ((progress.edition, progress.replication), progress.state != State::Running);
        (progress.state != State::Fresh).then_some(Self { run, events: progress.events, is_over })
    }

    /// One step earlier in the same run.
    pub(super) fn previous(self) -> Option<Self> {
        Some(Self::after(self.run, if self.is_over { self.events } else { self.events.checked_sub(1)? }))
    }

    pub(super) fn end_of_previous_run(self, experiment: &Experiment) -> Option<Self> {
        let run = match self.run {
            (edition, replication @ 1..) => (edition, replication - 1),
            (edition, 0) => {
                let earlier = experiment.finished_editions().get(edition.checked_sub(1)? as usize)?;
                (earlier.edition, earlier.replications.saturating_sub(1))
            }
        };
        Some(Self::end_of(run))
    }
}
