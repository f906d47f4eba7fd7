//! An experiment that goes both ways. Going back is replaying, from a snapshot where there is one, with the user's live
//! edits logged by their moments. Knows no window.

mod backward;
mod breakpoint;
mod forward;
mod journey;
mod moment;
mod snapshots;
#[cfg(test)]
mod tests;

use quisim_core::experiment::{Detail, Experiment, Happening, State};
use quisim_core::results::Budget;
use quisim_core::{Model, Options};

use self::breakpoint::Breakpoints;
pub use self::breakpoint::{Breakpoint, Comparison};
use self::journey::Journey;
pub use self::moment::{Moment, RunNumber};
use self::snapshots::Snapshots;

/// What happened in one step, with the times.
pub type Step = Vec<(f64, Happening)>;

#[derive(Clone, Copy)]
struct Edit {
    moment: Moment,
    block: usize,
    value: f64,
}

/// Like an [`Experiment`], a time line needs a large stack.
pub struct Timeline {
    model: Model,
    options: Options,
    experiment: Experiment,
    /// The time shown. It may lie between the last event and the next.
    clock: f64,
    edits: Vec<Edit>,
    /// How many of the edits the experiment has had.
    applied: usize,
    snapshots: Snapshots,
    breakpoints: Breakpoints,
    journey: Option<Journey>,
    /// The account of the last step; empty if the last step was not listened to.
    last_step: Step,
}

impl Timeline {
    /// The options a window runs with: all that its views need is kept. `seed` is for a model that has none.
    pub fn options(seed: u64) -> Options {
        let mut options = Options::default();
        (options.fallback_seed, options.keep_charts, options.keep_raw) = (Some(seed), true, true);
        options.shows_first_run = true;
        options
    }

    pub(crate) fn natural_pace(&self) -> f64 {
        crate::pace::natural(self.model(), &self.options)
    }

    /// Runs none of the model's code yet. A replay has to meet the same seed, so the options must fix one.
    pub fn new(model: &Model, options: &Options) -> Self {
        let mut options = options.clone();
        options.budget = Budget::of(model.diagram());
        Self {
            model: model.clone(),
            experiment: Experiment::new(model, &options),
            options,
            clock: 0.0,
            edits: Vec::new(),
            applied: 0,
            snapshots: Snapshots::default(),
            breakpoints: Breakpoints::default(),
            journey: None,
            last_step: Step::new(),
        }
    }

    /// A fresh timeline with the same edits, for a model of the same meaning whose blocks `renumber` finds.
    pub fn transplanted(&self, model: &Model, options: &Options, renumber: impl Fn(usize) -> usize) -> Self {
        let edits = self.edits.iter().map(|edit| Edit { block: renumber(edit.block), ..*edit }).collect();
        Self { edits, ..Self::new(model, options) }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    pub fn moment(&self) -> Option<Moment> {
        Moment::of(&self.experiment.progress())
    }

    pub fn clock(&self) -> f64 {
        self.clock
    }

    pub fn last_step(&self) -> &Step {
        &self.last_step
    }

    pub fn set_breakpoints(&mut self, breakpoints: &[Breakpoint]) {
        self.breakpoints = Breakpoints::new(breakpoints);
    }

    /// The followed entity's number, and what it has been through.
    pub fn journey(&self) -> Option<(u64, impl DoubleEndedIterator<Item = (f64, Happening)>)> {
        let (journey, here) = (self.journey.as_ref()?, self.moment()?);
        journey.is_of_run(here).then(|| (journey.number, journey.up_to(here)))
    }

    /// Gives a NumberInput a new value. The edits that lay ahead belong to a future that is gone.
    pub fn edit(&mut self, block: usize, value: f64) {
        if matches!(self.experiment.state(), State::Fresh | State::BetweenRuns) {
            self.step();
        }
        let Some(moment) = self.moment().filter(|moment| !moment.is_over) else { return };
        self.edits.truncate(self.applied);
        self.edits.push(Edit { moment, block, value });
        self.snapshots.forget_after(moment);
        self.experiment.set_detail(Detail::All);
        self.apply_edits();
        self.last_step = self.experiment.take_journal();
        self.experiment.set_detail(Detail::Nothing);
        if let Some(journey) = &mut self.journey {
            journey.forget_after(moment);
            if journey.frontier() == Some(moment) {
                journey.record(moment, &self.last_step);
            }
        }
    }

    fn apply_edits(&mut self) {
        while let Some(&edit) = self.edits.get(self.applied).filter(|edit| Some(edit.moment) <= self.moment()) {
            self.experiment.edit(edit.block, edit.value);
            self.applied += 1;
        }
    }

    fn is_at_end(&self) -> bool {
        matches!(self.experiment.state(), State::Finished | State::Failed)
    }
}
