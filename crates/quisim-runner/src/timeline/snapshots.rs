//! A bounded number of copies of the experiment, dense near the present and sparse far from it.

use std::time::Duration;

use quisim_core::experiment::Experiment;
use web_time::Instant;

use super::moment::{Moment, RunNumber};

const MOST: usize = 64;
/// The most entities in all copies together. One copy is always kept.
const MOST_ENTITIES: usize = 2_000_000;
const FEWEST_EVENTS_BETWEEN: u64 = 256;
const SHORTEST_PAUSE: Duration = Duration::from_millis(8);
/// Copying takes at most one part in this many of the time.
const THRIFT: u32 = 20;

pub(super) struct Snapshot {
    pub moment: Moment,
    pub time: f64,
    pub experiment: Experiment,
    /// How many of the logged edits it has had.
    pub edits: usize,
}

#[derive(Default)]
pub(super) struct Snapshots {
    /// The snapshots, in the order of their moments.
    kept: Vec<Snapshot>,
    not_before: Option<Instant>,
}

impl Snapshots {
    /// Takes a copy if one is due and possible.
    pub fn consider(&mut self, experiment: &Experiment, edits: usize) {
        let progress = experiment.progress();
        let Some(moment) = Moment::of(&progress).filter(|_| experiment.is_in_turn()) else { return };
        let earlier = self.latest(moment).map(|earlier| earlier.moment).filter(|earlier| earlier.run == moment.run);
        let is_last_run = moment.run == (progress.editions - 1, progress.replications - 1);
        let began = Instant::now();
        let is_time = self.not_before.is_none_or(|time| began >= time);
        let is_due = match earlier {
            Some(earlier) => is_time && moment.events - earlier.events >= FEWEST_EVENTS_BETWEEN,
            None => is_time || is_last_run,
        };
        if !is_due {
            return;
        }
        if let Some(experiment) = experiment.snapshot() {
            let place = self.kept.partition_point(|kept| kept.moment < moment);
            self.kept.insert(place, Snapshot { moment, time: progress.time, experiment, edits });
            self.thin_out(moment);
        }
        self.not_before = Some(Instant::now() + (began.elapsed() * THRIFT).max(SHORTEST_PAUSE));
    }

    fn thin_out(&mut self, present: Moment) {
        let entities = |kept: &[Snapshot]| kept.iter().map(|kept| kept.experiment.population()).sum::<usize>();
        while self.kept.len() > MOST || self.kept.len() > 1 && entities(&self.kept) > MOST_ENTITIES {
            let worths = (0..self.kept.len()).map(|index| (index, self.worth(index, present)));
            let least = worths.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
            self.kept.remove(least);
        }
    }

    /// The gap that dropping it would leave, against its distance from the present.
    fn worth(&self, index: usize, present: Moment) -> f64 {
        let moment = self.kept[index].moment;
        if moment.run != present.run {
            return 0.0;
        }
        let neighbour = |index: usize| self.kept.get(index).filter(|other| other.moment.run == present.run);
        let before = index.checked_sub(1).and_then(neighbour).map_or(0, |other| other.moment.events);
        let after = neighbour(index + 1).map_or(present.events.max(moment.events), |other| other.moment.events);
        (after - before + 1) as f64 / moment.events.abs_diff(present.events) as f64
    }

    pub fn latest(&self, limit: Moment) -> Option<&Snapshot> {
        self.kept[..self.kept.partition_point(|kept| kept.moment <= limit)].last()
    }

    pub fn of_run(&self, run: RunNumber) -> impl Iterator<Item = &Snapshot> {
        self.kept.iter().filter(move |kept| kept.moment.run == run)
    }

    /// A moment of the run from which a replay reaches all that happens at `time`.
    pub fn before(&self, run: RunNumber, time: f64) -> Moment {
        self.of_run(run).filter(|kept| kept.time < time).last().map_or(Moment::after(run, 0), |kept| kept.moment)
    }

    pub fn forget_after(&mut self, moment: Moment) {
        self.kept.retain(|kept| kept.moment <= moment);
    }
}
