//! Editions and replications. Stepping, animating and running in a batch all drive an [`Experiment`].

mod clock;
mod diagnosis;
pub mod fit;
mod inspect;
mod parallel;
mod pilot;
mod replication;
pub mod study;
#[cfg(test)]
mod tests;
pub mod theory;
mod warmup;

use std::ops::ControlFlow;

pub use inspect::EntityDetails;
use serde::{Deserialize, Serialize};

pub use crate::engine::{Activity, Cause, Detail, EntityTag, Happening, Holding, Scheduled, UnitState, UnitStates};

use self::diagnosis::Diagnosis;
use self::replication::Replication;
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;
use crate::blocks;
use crate::declaration::Side;
use crate::engine::options::Options;
use crate::engine::{Driver, Pause, Plan, Stage};
use crate::host::stack;
use crate::model::Model;
use crate::results::overview::{Gathered, Overview, Settings};
use crate::results::precision::LEAST_REPLICATIONS;
use crate::results::warmup::{Cut, Finding, Warmup};
use crate::results::{BlockResult, EditionResult, Outcome};

/// How many events run between two looks at whether to go on.
const SLICE: u64 = 8192;

/// The overview's figures in each replication of an edition, by block and key.
type FigureLog = std::collections::BTreeMap<(usize, &'static str), Vec<f64>>;

impl Model {
    /// Runs all editions and replications.
    pub fn run(&self, options: &Options) -> Result<Outcome, Diagnostic> {
        self.run_watched(options, |_| ControlFlow::Continue(()))
    }

    /// Runs as [`Model::run`] does, and every few thousand events tells `watch` the share of the work that is done, from
    /// 0 to 1. `Break` cancels the run; the outcome then [is partial](Outcome::is_partial). A JavaScript call that is
    /// under way cannot be cancelled.
    pub fn run_watched(
        &self,
        options: &Options,
        mut watch: impl FnMut(f64) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, Diagnostic> {
        stack::with_large_stack(|| {
            let mut experiment = Experiment::new(self, options);
            experiment.run_to_end(&mut |experiment| watch(experiment.progress().fraction));
            experiment.failure().map_or_else(|| Ok(experiment.outcome()), |failure| Err(failure.diagnostic))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// None of the model's code has run.
    Fresh,
    Running,
    /// A run has ended and another is to come.
    BetweenRuns,
    Finished,
    /// It stands at the event that failed.
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub block: usize,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub state: State,
    pub seed: u64,
    pub edition: u64,
    pub editions: u64,
    /// The run under way, or the one that has just ended.
    pub replication: u64,
    pub replications: u64,
    /// Of that run.
    pub events: u64,
    pub time: f64,
    pub duration: f64,
    /// Of the whole experiment, from 0 to 1.
    pub fraction: f64,
    /// Other threads are running the replications, so there is no run here to look into.
    pub is_elsewhere: bool,
}

/// Is called every so often during a long run, and says whether to go on.
pub type Watch<'a> = dyn FnMut(&Experiment) -> ControlFlow<()> + 'a;

/// A model on its way through its editions and replications. It needs a thread with [`stack::STACK_BYTES`] of stack,
/// and stays on it.
#[derive(Clone)]
pub struct Experiment {
    model: Model,
    sim: Driver,
    state: State,
    first_seed: Option<u64>,
    finished: Vec<EditionResult>,
    /// The edition under way.
    totals: Option<Totals>,
    warmup: Warmup,
    /// What the pilot runs of the latest edition have found.
    finding: Option<Finding>,
    /// As asked for. The run also keeps figures that only a Result reads.
    overview: Option<Settings>,
    figures: Gathered,
    /// Only where a study asks for it.
    figure_log: Option<FigureLog>,
    /// What earlier pilot runs have found, for a study that runs one model again and again.
    known_cut: Option<Cut>,
    diagnosis: Diagnosis,
    /// While other threads are at work: the replications that they have run part of, as a number of whole ones.
    work_elsewhere: Option<f64>,
    has_used_global_stream: bool,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    replications: u64,
    events: u64,
    entities_inside: u64,
    stopped_at: Option<f64>,
}

impl Experiment {
    pub fn new(model: &Model, options: &Options) -> Self {
        Self {
            model: model.clone(),
            sim: replication::new_sim(model, options, blocks::default_plan(options)),
            state: State::Fresh,
            first_seed: None,
            finished: Vec::new(),
            totals: None,
            warmup: options.warmup.unwrap_or_else(|| Warmup::of(model.diagram())),
            finding: None,
            overview: options.overview,
            figures: Gathered::default(),
            figure_log: None,
            known_cut: None,
            diagnosis: Diagnosis::default(),
            work_elsewhere: None,
            has_used_global_stream: false,
        }
    }

    pub fn state(&self) -> State {
        if self.sim.has_failed() { State::Failed } else { self.state }
    }

    pub fn failure(&self) -> Option<Failure> {
        self.sim.failure().map(|(block, diagnostic)| Failure { block: block.index(), diagnostic })
    }

    /// A copy that goes on exactly as this one would. `None` where JavaScript state cannot be copied.
    pub fn snapshot(&self) -> Option<Self> {
        self.sim.is_cloneable().then(|| Self { work_elsewhere: None, ..self.clone() })
    }

    /// One event, or a run's end, or the start of the next run.
    pub fn step(&mut self) {
        match self.state() {
            State::Running => self.advance(1, f64::INFINITY),
            _ => self.start_next_run(),
        }
    }

    /// Takes up to `steps` steps within the run under way, none of them later than `until`. The run's end is a step.
    pub fn advance(&mut self, steps: u64, until: f64) {
        if self.state() == State::Running && self.sim.advance(steps, until) == Pause::RunIsOver {
            self.end_run();
        }
    }

    /// Does nothing unless the state is `Fresh` or `BetweenRuns`.
    pub fn start_next_run(&mut self) {
        if let Some(totals) = self.open_edition(&mut |_| ControlFlow::Continue(())) {
            self.sim.start_run(totals.replications);
            self.state = State::Running;
        }
    }

    /// Plans the next edition if none is under way. `None` if no run can start now.
    fn open_edition(&mut self, watch: &mut Watch) -> Option<Totals> {
        if self.state() == State::Fresh {
            self.state = State::BetweenRuns;
            self.diagnosis.begin(&self.model, &self.sim);
            self.sim.stage_and_settle(Stage::Experiment);
            self.sim.stage_and_settle(Stage::FirstEdition);
            if self.sim.is_stopped() {
                self.state = State::Finished;
            }
        }
        if self.state() == State::BetweenRuns && self.totals.is_none() {
            let edition = self.finished.len() as u64;
            self.sim.set_edition(edition);
            if self.sim.options.precision.is_some() {
                self.plan_replications(self.sim.options.replications.unwrap_or(1));
                self.sim.plan_edition();
                self.plan_replications(self.sim.plan.get().replications.max(LEAST_REPLICATIONS));
            } else {
                self.sim.plan_edition();
            }
            self.first_seed.get_or_insert(self.sim.plan.get().seed);
            if edition < self.sim.plan.get().editions {
                (self.totals, self.finding) = (Some(Totals::default()), None);
                self.sim.set_cut(Cut::default());
                self.figures = Gathered::default();
                self.figure_log.iter_mut().for_each(FigureLog::clear);
            } else {
                self.state = State::Finished;
            }
        }
        let totals = self.totals.filter(|_| self.state() == State::BetweenRuns)?;
        self.choose_warmup(watch).is_continue().then_some(totals)
    }

    fn end_run(&mut self) {
        let Some(replication) = Replication::finish(&self.sim) else { return };
        self.merge(replication);
        if self.sim.is_stopped() {
            self.totals.iter_mut().for_each(|totals| totals.stopped_at = Some(self.sim.now()));
            diagnosis::warn_of_lost_runs(&self.sim);
        }
        self.state = State::BetweenRuns;
        if self.sim.is_stopped() || (self.merged() >= self.sim.plan.get().replications && !self.plan_more()) {
            self.end_edition();
        }
    }

    /// Adds replications if the intervals are still wider than the options allow.
    fn plan_more(&self) -> bool {
        let count = self.sim.options.precision.and_then(|precision| precision.next_count(&self.current_edition()?));
        count.map(|count| self.plan_replications(count)).is_some()
    }

    fn plan_replications(&self, replications: u64) {
        self.sim.plan.set(Plan { replications, ..self.sim.plan.get() });
    }

    fn merged(&self) -> u64 {
        self.totals.map_or(0, |totals| totals.replications)
    }

    fn merge(&mut self, replication: Replication) {
        let totals = self.totals.get_or_insert_default();
        let recorders = self.sim.behaviours().filter_map(|behaviour| behaviour.recorder());
        for (recorder, record) in recorders.zip(replication.records) {
            recorder.merge(&self.sim, totals.replications, record);
        }
        self.figures.add(&replication.figures);
        if let Some(log) = &mut self.figure_log {
            for block in &replication.figures {
                for (figure, value) in &block.figures {
                    log.entry((block.block, figure.key())).or_default().push(*value);
                }
            }
        }
        totals.replications += 1;
        totals.events += replication.events;
        totals.entities_inside += replication.entities_inside;
        self.has_used_global_stream |= replication.has_used_global_stream;
        replication.symptoms.into_iter().for_each(|symptoms| self.diagnosis.add(*symptoms));
        replication.warnings.into_iter().for_each(|warning| self.sim.warn(warning));
    }

    fn end_edition(&mut self) {
        self.diagnosis.conclude(&self.model, &self.sim);
        self.warn_of_warmup();
        if self.overview.is_some() {
            diagnosis::warn_of_groups(&self.model, &self.sim, &self.figures);
        }
        self.sim.stage_and_settle(Stage::Summarise);
        self.sim.stage_and_settle(Stage::Conclude);
        if self.sim.is_last_edition() {
            self.sim.stage_and_settle(Stage::LastEdition);
            self.warn_of_idle_seed();
            self.state = State::Finished;
        }
        self.finished.extend(self.current_edition());
        let precision = self.sim.options.precision;
        if let Some(warning) = precision.and_then(|precision| precision.shortfall(self.finished.last()?)) {
            self.sim.warn(warning);
        }
        self.totals = None;
    }

    fn warn_of_idle_seed(&self) {
        let has_own_streams = self.sim.draws() > 0;
        let has_used_global_stream = self.has_used_global_stream || self.sim.has_used_global_stream();
        if self.sim.options.seed.is_some() && has_own_streams && !has_used_global_stream {
            let (seed, reseed) = (Setting::Seed, Setting::Reseed);
            let message = format!("{seed} changes nothing, as every block that draws has a seed of its own");
            let warning = Diagnostic::warning(message).help(format!("{reseed} gives all of them new numbers"));
            self.sim.warn(warning.naming(seed).naming(reseed));
        }
    }

    /// Runs until the experiment has finished or failed, or `watch` breaks off. It can be taken up again.
    pub fn run_to_end(&mut self, watch: &mut Watch) {
        self.run_up_to((u64::MAX, 0), watch);
    }

    /// Runs until this edition and replication, or a later one, has just started.
    pub fn run_up_to(&mut self, target: (u64, u64), watch: &mut Watch) {
        loop {
            if self.state() == State::Running {
                if (self.sim.edition(), self.sim.replication()) >= target {
                    return;
                }
                self.advance(SLICE, f64::INFINITY);
            } else if let Some(totals) = self.open_edition(watch) {
                let last = self.sim.plan.get().replications - 1;
                let last = if self.sim.edition() < target.0 { last } else { last.min(target.1.saturating_sub(1)) };
                match self.threads_for(last.saturating_sub(totals.replications) + 1) {
                    1 => self.start_next_run(),
                    threads if self.run_in_parallel(last, threads, watch).is_break() => return,
                    _ => {}
                }
            } else {
                return;
            }
            if watch(self).is_break() {
                return;
            }
        }
    }

    pub fn progress(&self) -> Progress {
        let (sim, plan) = (&self.sim, self.sim.plan.get());
        let state = if self.awaits_first_pilot() { State::Fresh } else { self.state() };
        let of_run = if state == State::Running && plan.duration > 0.0 { sim.now() / plan.duration } else { 0.0 };
        let of_edition =
            (self.merged() as f64 + self.work_elsewhere.unwrap_or(0.0) + of_run) / plan.replications as f64;
        let fraction = (self.finished.len() as f64 + of_edition) / plan.editions as f64;
        let is_amid_edition = state == State::BetweenRuns && self.totals.is_some();
        Progress {
            state,
            seed: plan.seed,
            edition: sim.edition(),
            editions: plan.editions,
            replication: if is_amid_edition { self.merged().saturating_sub(1) } else { sim.replication() },
            replications: plan.replications,
            events: sim.event_count(),
            time: sim.now(),
            duration: plan.duration,
            fraction: if state == State::Finished { 1.0 } else { fraction.min(1.0) },
            is_elsewhere: state == State::BetweenRuns && self.work_elsewhere.is_some(),
        }
    }

    /// The results so far.
    pub fn outcome(&self) -> Outcome {
        Outcome {
            seed: self.first_seed.unwrap_or(self.sim.plan.get().seed),
            editions: self.finished.iter().cloned().chain(self.current_edition()).collect(),
            is_partial: self.state() != State::Finished,
            warnings: self.sim.warnings(),
        }
    }

    /// Of the finished replications of the latest edition; until there is one, of the run under way. `None` unless the
    /// options ask for it.
    pub fn overview(&self) -> Option<Overview> {
        let (diagram, settings) = (self.model.diagram(), self.overview?);
        if self.state != State::Running || self.merged() > 0 {
            return Some(self.figures.overview(diagram, settings, self.sim.plan.get().cut.is_unsettled));
        }
        let mut so_far = Gathered::default();
        so_far.add(&replication::figures(&self.sim));
        Some(so_far.overview(diagram, settings, self.sim.plan.get().cut.is_unsettled))
    }

    fn current_edition(&self) -> Option<EditionResult> {
        let (sim, totals) = (&self.sim, self.totals?);
        sim.inspect();
        let result = |(index, block): (usize, &crate::graph::Block)| {
            let measures = block.ports(Side::Measure).iter().enumerate();
            BlockResult {
                id: block.id.clone(),
                measures: measures.map(|(port, measure)| (measure.name(), sim.measure_value(index, port))).collect(),
                view: sim.behaviour(index).recorder().map(|recorder| recorder.view(sim)),
            }
        };
        Some(EditionResult {
            edition: sim.edition(),
            replications: totals.replications,
            events: totals.events,
            entities_inside: totals.entities_inside,
            stopped_at: totals.stopped_at,
            cut: sim.plan.get().cut,
            finding: self.finding.clone(),
            overview: self.overview(),
            blocks: sim.graph.written().iter().enumerate().map(result).collect(),
        })
    }
}
