//! Brings a copy of a view up to date without sending again what it already holds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recording::{Raw, Recording, Run};
use super::view::View;
use crate::math::stats::Log;

/// A view without the part that it shares with an earlier one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    rest: View,
    /// How many of the earlier view's finished runs it starts with.
    shared_runs: usize,
    /// How much the next run shares with the earlier view's next run: rows, then each input's records and batches.
    shared_items: Vec<usize>,
}

impl View {
    /// Any `earlier` view will do: one of another edition, or one from before a step back. The less they share, the
    /// larger the update.
    pub fn update_since(&self, earlier: Option<&Self>) -> Update {
        self.update(earlier, false)
    }

    /// The same without the observations that only a recalculation reads, which in a long run are nearly all of it.
    pub fn lean_update_since(&self, earlier: Option<&Self>) -> Update {
        self.update(earlier, matches!(self, Self::Statistics(_) | Self::Histogram(_)))
    }

    fn update(&self, earlier: Option<&Self>, is_lean: bool) -> Update {
        let mut update = Update { rest: self.clone(), shared_runs: 0, shared_items: Vec::new() };
        let thin = |run: &mut Arc<Run>| {
            if is_lean {
                Arc::make_mut(run).drop_records(Raw::None);
            }
        };
        let earlier = earlier.and_then(Self::recording);
        let Some(recording) = update.rest.recording_mut() else { return update };
        if let Some(earlier) = earlier {
            let frozen = recording.runs.shared_with(&earlier.runs);
            let pairs = recording.runs.since(frozen).zip(earlier.runs.since(frozen));
            update.shared_runs = frozen + pairs.take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs)).count();
        }
        let mut runs: Vec<_> = recording.runs.since(update.shared_runs).cloned().collect();
        runs.iter_mut().chain(&mut recording.current).for_each(thin);
        let next = runs.first_mut().or(recording.current.as_mut());
        if let (Some(next), Some(earlier)) = (next, earlier.and_then(|earlier| run_at(earlier, update.shared_runs))) {
            update.shared_items = strip(Arc::make_mut(next), earlier);
        }
        recording.runs = runs.into_iter().collect();
        update
    }
}

impl Update {
    /// `earlier` equals the view that this update was made against.
    pub fn apply(mut self, earlier: Option<&View>) -> View {
        if let (Some(recording), Some(earlier)) = (self.rest.recording_mut(), earlier.and_then(View::recording)) {
            let mut runs: Vec<_> = recording.runs.iter().cloned().collect();
            let next = runs.first_mut().or(recording.current.as_mut());
            if let (Some(next), Some(earlier)) = (next, run_at(earlier, self.shared_runs)) {
                restore(Arc::make_mut(next), earlier, &self.shared_items);
            }
            recording.runs = earlier.runs.start(self.shared_runs);
            recording.runs.extend(runs);
        }
        self.rest
    }
}

fn run_at(recording: &Recording, index: usize) -> Option<&Arc<Run>> {
    recording.runs.get(index).or(recording.current.as_ref())
}

fn strip(run: &mut Run, earlier: &Run) -> Vec<usize> {
    fn strip_log<T: Clone>(log: &mut Log<T>, earlier: &Log<T>) -> usize {
        let shared = log.shared_with(earlier);
        if shared > 0 {
            *log = log.since(shared).cloned().collect();
        }
        shared
    }
    let mut shared = vec![strip_log(&mut run.rows, &earlier.rows)];
    for (series, earlier) in run.series.iter_mut().zip(&earlier.series) {
        shared.extend([strip_log(&mut series.trace, &earlier.trace), strip_log(&mut series.batches, &earlier.batches)]);
    }
    shared
}

fn restore(run: &mut Run, earlier: &Run, shared: &[usize]) {
    fn restore_log<T: Clone>(log: &mut Log<T>, earlier: &Log<T>, shared: Option<&usize>) {
        if let Some(&shared @ 1..) = shared {
            let rest = std::mem::replace(log, earlier.start(shared));
            log.extend(rest.iter().cloned());
        }
    }
    let mut shared = shared.iter();
    restore_log(&mut run.rows, &earlier.rows, shared.next());
    for (series, earlier) in run.series.iter_mut().zip(&earlier.series) {
        restore_log(&mut series.trace, &earlier.trace, shared.next());
        restore_log(&mut series.batches, &earlier.batches, shared.next());
    }
}
