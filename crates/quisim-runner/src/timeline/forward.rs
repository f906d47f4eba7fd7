//! Going forward: by steps, by time, or as fast as can be.

use std::ops::ControlFlow;

use quisim_core::experiment::{Detail, State, Watch};

use super::journey::Journey;
use super::{Breakpoint, Moment, Step, Timeline};

/// Events between two looks at whether to go on.
const SLICE: u64 = 8192;

/// Why the way forward ended short of its goal.
pub(super) enum Halt {
    Watch,
    Breakpoint(Breakpoint),
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub moment: Moment,
    /// In the run of that moment, no event later than this is taken.
    pub time: f64,
    pub heeds_breakpoints: bool,
}

impl Goal {
    pub fn replay(moment: Moment) -> Self {
        Self { moment, time: f64::INFINITY, heeds_breakpoints: false }
    }
}

impl Timeline {
    /// One event, or a run's end, or the start of the next run.
    pub fn step(&mut self) {
        if !self.is_at_end() {
            self.take_step(Detail::All);
            self.snapshots.consider(&self.experiment, self.applied);
        }
    }

    /// Runs until the experiment ends, `watch` breaks off, or a breakpoint is met.
    pub fn run_to_end(&mut self, watch: &mut Watch) -> Option<Breakpoint> {
        self.breakpoints.look(self.model.diagram(), &self.experiment, &[]);
        let halt = self.forward(Goal { heeds_breakpoints: true, ..Goal::replay(Moment::LAST) }, watch);
        self.retell();
        match halt {
            ControlFlow::Break(Halt::Breakpoint(breakpoint)) => Some(breakpoint),
            _ => None,
        }
    }

    /// Lets `span` of model time pass, but not beyond a run's start or end. `listener` hears each step, and says how
    /// much it wants to hear of the next, or `None` to leave it at that.
    pub fn pass_time(&mut self, span: f64, mut listener: impl FnMut(&Step) -> Option<Detail>) -> Option<Breakpoint> {
        self.breakpoints.look(self.model.diagram(), &self.experiment, &[]);
        let (until, mut detail) = (self.clock + span, Some(Detail::All));
        while let Some(wanted) = detail.filter(|_| !self.is_at_end()) {
            if let ControlFlow::Break(met) = self.wait(until, true) {
                return met;
            }
            let was_running = self.experiment.state() == State::Running;
            self.take_step(wanted.max(Detail::Moves));
            self.snapshots.consider(&self.experiment, self.applied);
            detail = listener(&self.last_step).filter(|_| was_running && self.experiment.state() == State::Running);
            let met = self.breakpoints.look(self.model.diagram(), &self.experiment, &self.last_step);
            if wanted < Detail::All {
                self.last_step.clear();
            }
            if met.is_some() {
                self.retell();
                return met;
            }
        }
        None
    }

    /// Moves the clock and breaks off, if `until` or a breakpoint's time comes before the next step.
    fn wait(&mut self, until: f64, heeds_breakpoints: bool) -> ControlFlow<Option<Breakpoint>> {
        if self.experiment.state() != State::Running {
            return ControlFlow::Continue(());
        }
        let next = self.experiment.next_time();
        match self.breakpoints.next_time(self.clock) {
            Some(time) if heeds_breakpoints && time <= next.min(until) => {
                self.clock = time;
                ControlFlow::Break(Some(Breakpoint::Time(time)))
            }
            _ if until < next => {
                self.clock = until;
                ControlFlow::Break(None)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    pub(super) fn forward(&mut self, goal: Goal, watch: &mut Watch) -> ControlFlow<Halt> {
        while !self.is_at_end() && self.moment() < Some(goal.moment) && !self.has_ended(goal.moment) {
            let is_in_run = self.moment().is_some_and(|here| here.run == goal.moment.run);
            let goal = if is_in_run { goal } else { Goal { time: f64::INFINITY, ..goal } };
            if let ControlFlow::Break(met) = self.wait(goal.time, goal.heeds_breakpoints) {
                return met.map_or(ControlFlow::Continue(()), |met| ControlFlow::Break(Halt::Breakpoint(met)));
            }
            let for_breakpoints = self.breakpoints.detail().filter(|_| goal.heeds_breakpoints);
            if for_breakpoints.is_some() || self.is_following() {
                self.creep(goal, for_breakpoints.unwrap_or_default())?;
            } else {
                self.stride(goal, watch)?;
            }
            self.snapshots.consider(&self.experiment, self.applied);
            watch(&self.experiment).map_break(|()| Halt::Watch)?;
        }
        ControlFlow::Continue(())
    }

    /// How many events a run has is not known before it is over.
    fn has_ended(&self, goal: Moment) -> bool {
        self.moment().is_some_and(|here| here.is_over && here.run == goal.run)
    }

    fn is_following(&self) -> bool {
        self.journey.as_ref().and_then(Journey::frontier).is_some_and(|frontier| Some(frontier) == self.moment())
    }

    /// A step that somebody looks at.
    fn creep(&mut self, goal: Goal, detail: Detail) -> ControlFlow<Halt> {
        self.take_step(detail);
        let step = std::mem::take(&mut self.last_step);
        match goal.heeds_breakpoints.then(|| self.breakpoints.look(self.model.diagram(), &self.experiment, &step)) {
            Some(Some(met)) => ControlFlow::Break(Halt::Breakpoint(met)),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Many steps at once, up to the next moment that matters.
    fn stride(&mut self, goal: Goal, watch: &mut Watch) -> ControlFlow<Halt> {
        let here = self.moment();
        let frontier = self.journey.as_ref().and_then(Journey::frontier).filter(|&frontier| Some(frontier) > here);
        let edit = self.edits.get(self.applied).map(|edit| edit.moment);
        let stop = [frontier, edit].into_iter().flatten().fold(goal.moment, Moment::min);
        let is_free = !goal.heeds_breakpoints || self.breakpoints.is_empty();
        let mut flow = ControlFlow::Continue(());
        match here {
            _ if is_free && here.is_none_or(|here| here.run < stop.run) => {
                let (snapshots, applied) = (&mut self.snapshots, self.applied);
                self.experiment.run_up_to(stop.run, &mut |experiment| {
                    snapshots.consider(experiment, applied);
                    flow = watch(experiment);
                    flow
                });
            }
            Some(here) if !here.is_over => {
                let steps = if here.run == stop.run { stop.events - here.events } else { SLICE };
                let alarm = self.breakpoints.next_time(self.clock).filter(|_| goal.heeds_breakpoints);
                self.experiment.advance(steps.clamp(1, SLICE), alarm.map_or(goal.time, f64::next_down));
            }
            _ => self.experiment.start_next_run(),
        }
        self.arrive();
        self.last_step.clear();
        flow.map_break(|()| Halt::Watch)
    }

    fn take_step(&mut self, detail: Detail) {
        let is_following = self.is_following();
        self.experiment.set_detail(if is_following { detail.max(Detail::Moves) } else { detail });
        self.experiment.step();
        self.arrive();
        self.last_step = self.experiment.take_journal();
        self.experiment.set_detail(Detail::Nothing);
        if is_following && let (Some(reached), Some(journey)) = (self.moment(), &mut self.journey) {
            journey.record(reached, &self.last_step);
        }
    }

    pub(super) fn arrive(&mut self) {
        self.apply_edits();
        self.clock = self.experiment.progress().time;
    }
}
