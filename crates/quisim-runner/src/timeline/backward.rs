//! Going to any moment, which for an earlier one means replaying.

use std::ops::ControlFlow;

use quisim_core::experiment::{Experiment, State, Watch};

use super::forward::{Goal, Halt};
use super::journey::Journey;
use super::{Moment, RunNumber, Timeline};

/// Without a snapshot, only a replay this short is made just for the account of its last step.
const CHEAP_REPLAY: u64 = 20_000;

impl Timeline {
    /// Undoes one [`Timeline::step`], as far as the start of the first run.
    pub fn step_back(&mut self, watch: &mut Watch) {
        let Some(origin) = self.moment() else { return };
        // A failure may have come with its event, or with the start of its run, and is then met again.
        let before_failure = origin.previous().and_then(Moment::previous).filter(|_| self.is_at_end());
        for target in
            [origin.previous(), before_failure, origin.end_of_previous_run(&self.experiment)].into_iter().flatten()
        {
            if self.seek(target, watch).is_break() || !self.is_at_end() {
                return;
            }
        }
    }

    pub fn go_to(&mut self, target: Moment, watch: &mut Watch) {
        let _ = self.seek(target, watch);
    }

    pub fn present_run(&self) -> RunNumber {
        self.moment().map_or((0, 0), |here| here.run)
    }

    /// Goes to a time of the present run.
    pub fn go_to_time(&mut self, time: f64, watch: &mut Watch) {
        self.go_to_time_in(self.present_run(), time, watch);
    }

    /// The way there can lead through earlier runs, so a journey that was broken off needs to know its run.
    pub fn go_to_time_in(&mut self, run: RunNumber, time: f64, watch: &mut Watch) {
        let saved = self.snapshots.before(run, time);
        let is_before = |here: &Moment| !here.is_over && self.experiment.progress().time <= time;
        let here = self.moment().filter(|here| here.run < run || here.run == run && is_before(here));
        self.rewind(here.map_or(saved, |here| here.max(saved)));
        if self.forward(Goal { time, ..Goal::replay(Moment::end_of(run)) }, watch).is_continue() {
            self.retell();
        }
    }

    /// Follows an entity of the present run from its creation on.
    pub fn follow(&mut self, number: u64, created: f64, watch: &mut Watch) {
        let Some(here) = self.moment() else { return };
        let clock = self.clock;
        self.journey = Some(Journey::new(number, self.snapshots.before(here.run, created)));
        if self.seek(here, watch).is_continue() {
            self.clock = clock;
        }
    }

    pub fn stop_following(&mut self) {
        self.journey = None;
    }

    /// Takes the last step on the way singly, so that there is an account of it.
    fn seek(&mut self, target: Moment, watch: &mut Watch) -> ControlFlow<Halt> {
        let approach = target.previous().unwrap_or(target);
        self.rewind(approach);
        self.forward(Goal::replay(approach), watch)?;
        if self.moment().is_some_and(|here| here < target && !here.is_over) {
            self.step();
        }
        ControlFlow::Continue(())
    }

    /// Takes the last step once more if nobody was listening, unless that would take long.
    pub fn retell(&mut self) {
        if !matches!(self.experiment.state(), State::Running | State::Failed) {
            return;
        }
        let Some(here) = self.moment().filter(|here| here.events > 0 && self.last_step.is_empty()) else { return };
        let here = if self.experiment.state() == State::Failed { Moment::after(here.run, here.events) } else { here };
        let Some(approach) = here.previous() else { return };
        let is_saved = self.snapshots.latest(approach).is_some_and(|saved| saved.moment.run == here.run);
        if is_saved || here.run == (0, 0) && here.events <= CHEAP_REPLAY {
            let (clock, had_failed) = (self.clock, self.experiment.state() == State::Failed);
            let _ = self.seek(here, &mut |_| ControlFlow::Continue(()));
            if had_failed {
                self.step();
            }
            self.clock = clock;
        }
    }

    /// Puts the experiment at the latest state that can be had without running, and is not after `limit`.
    fn rewind(&mut self, limit: Moment) {
        let frontier = self.journey.as_ref().filter(|journey| journey.is_of_run(limit)).and_then(Journey::frontier);
        let limit = frontier.map_or(limit, |frontier| frontier.min(limit));
        let here = self.moment().filter(|&here| here <= limit && !self.is_at_end());
        let saved = self.snapshots.latest(limit).map(|saved| saved.moment);
        if here.max(saved).is_some_and(|best| best.run == limit.run) || !self.restart(limit) {
            match self.snapshots.latest(limit).filter(|_| saved > here) {
                Some(saved) => (self.experiment, self.applied) = (saved.experiment.clone(), saved.edits),
                None if here.is_some() || self.moment().is_none() => return,
                None => (self.experiment, self.applied) = (Experiment::new(&self.model, &self.options), 0),
            }
        }
        self.last_step.clear();
        self.arrive();
    }

    /// Gets to the start of a run from a later state of it, which spares the runs before.
    fn restart(&mut self, limit: Moment) -> bool {
        if self.edits.iter().any(|edit| edit.moment.run == limit.run) {
            return false;
        }
        if self.moment().is_some_and(|here| here.run == limit.run) && self.experiment.restart_run() {
            return true;
        }
        let Some(saved) = self.snapshots.of_run(limit.run).next() else { return false };
        let mut experiment = saved.experiment.clone();
        let has_restarted = experiment.restart_run();
        if has_restarted {
            (self.experiment, self.applied) = (experiment, saved.edits);
        }
        has_restarted
    }
}
