//! Running a model in the window. The [`Runner`] gives orders to a worker and shows what comes back; it never waits.

mod breakpoints;
mod command_line;
mod controls;
mod current;
mod digest;
mod export;
mod for_scene;
mod for_study;
mod monitor;
mod plans;
mod problems;
mod recording;
mod results;
mod saved;
mod stage;
mod studying;

use quisim_core::Options;
use quisim_core::graph::Level;
use quisim_picture::Cast;
use quisim_picture::live::words;
use quisim_runner::pace::Speed;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use egui::Context;
use quisim_core::experiment::State;
use quisim_core::model::Draft;
use quisim_core::results::overview;
use quisim_core::results::precision::Precision;
use quisim_core::results::saved_run::SavedRun;
use quisim_runner::Worker;
use quisim_runner::message::{Frame, Interest, Order};
use quisim_runner::timeline::Timeline;
use web_time::{Instant, SystemTime};

use self::breakpoints::Breakpoints;
use self::current::{Mode, Run};
use self::export::Exports;
use self::results::ResultsPanels;
pub(crate) use self::results::{export_menus, show_table};
pub(crate) use self::stage::Stage;
pub(crate) use self::studying::{Asked, Scope, Studying};
use crate::command::RunCommand;
use crate::document::session::Session;
use crate::panels::properties::Properties;

/// Of a model up to this size, all blocks are kept track of, so that none is blank as it comes into sight.
const SMALL_MODEL: usize = 200;

pub(crate) struct Runner {
    worker: Worker,
    draft: Arc<Draft>,
    level: Arc<Level>,
    /// None of the model's code runs until there is one.
    run: Option<Run>,
    cast: Cast,
    plans: plans::PlanFiles,
    /// Of the animation: how many round paces faster than normal.
    speed: i32,
    reseed: u64,
    precision: Option<Precision>,
    /// For a model that has none.
    kept_seed: Option<u64>,
    /// With their names.
    saved_runs: Vec<(String, Arc<SavedRun>)>,
    breakpoints: Breakpoints,
    panels: ResultsPanels,
    pub exports: Exports,
    setup: Properties,
    /// Blocks of the whole diagram whose state is drawn.
    in_sight: Vec<usize>,
    /// What the scene and the tiles need besides, while they are shown.
    for_scene: Interest,
    agents: monitor::agents::AgentViews,
    recording: Option<recording::Form>,
}

impl Runner {
    pub fn new(worker: Worker) -> Self {
        Self {
            worker,
            draft: Arc::default(),
            level: Arc::default(),
            run: None,
            cast: Cast::default(),
            plans: Default::default(),
            speed: 0,
            reseed: 0,
            precision: None,
            kept_seed: None,
            saved_runs: Vec::new(),
            breakpoints: Breakpoints::default(),
            panels: ResultsPanels::default(),
            exports: Exports::default(),
            setup: Properties::default(),
            in_sight: Vec::new(),
            for_scene: Interest::default(),
            agents: Default::default(),
            recording: None,
        }
    }

    /// For another model.
    pub fn clear(&mut self) {
        *self = Self { exports: std::mem::take(&mut self.exports), ..Self::new(self.worker.clone()) };
    }

    /// Has to follow every edit before anything is shown, as blocks are known by their indices.
    pub fn sync(&mut self, session: &Session) {
        let draft = session.document.draft();
        self.level = session.document.level().clone();
        if !Arc::ptr_eq(&self.draft, draft) {
            (self.draft, self.cast) = (draft.clone(), Cast::of(&draft.diagram));
            self.run.iter_mut().for_each(|run| run.adopt(draft));
        }
    }

    /// At the start of each frame. Tells whether a run at full speed has just reached the end.
    pub fn update(&mut self, ctx: &Context, session: &Session) -> bool {
        self.sync(session);
        self.plans.update(ctx, &self.draft);
        let Some(run) = &mut self.run else { return false };
        let was_rushing = run.is_rushing();
        run.update(ctx, self.speed);
        was_rushing && run.mode == Mode::Paused && run.state() == State::Finished
    }

    /// At the end of each frame: tells the worker what is in sight, and where to pause.
    pub fn brief(&mut self, session: &Session) {
        self.sync(session);
        let enlarged = self.enlarged_space(session);
        let Some(run) = self.run.as_mut().filter(|run| run.is_usable()) else { return self.agents.picked = None };
        let (all, selected) = (&self.draft.diagram.blocks, session.sole_in_whole());
        let mut blocks = if all.len() <= SMALL_MODEL { (0..all.len()).collect() } else { self.in_sight.clone() };
        blocks.extend(selected.into_iter().chain(self.draft.diagram.steering().map(|(index, _)| index)));
        blocks.extend(self.for_scene.blocks.iter().copied().chain(enlarged));
        // A State shows its share of its Population.
        let states =
            blocks.iter().filter(|&&block| all.get(block).is_some_and(|it| it.is(quisim_core::blocks::types::STATE)));
        blocks.extend(Vec::from_iter(states.filter_map(|&state| self.draft.diagram.population_of(state))));
        blocks.sort_unstable();
        blocks.dedup();
        run.look_at(Interest { blocks, selected, agent: self.agents.picked, ..self.for_scene.clone() });
        run.pause_at(self.breakpoints.resolved(&session.document));
    }

    /// Nothing more is going to change by itself.
    pub fn is_settled(&self) -> bool {
        self.run.as_ref().is_none_or(Run::is_settled) && self.exports.is_idle() && !self.plans.is_loading()
    }

    /// The run and its state, while they belong to the model as it is shown.
    fn live(&self) -> Option<(&Run, &Frame)> {
        let run = self.run.as_ref().filter(|run| !run.is_stale)?;
        Some((run, run.frame.as_ref().filter(|frame| frame.progress.state != State::Fresh)?))
    }

    fn usable(&mut self) -> Option<&mut Run> {
        self.run.as_mut().filter(|run| run.is_usable())
    }

    /// Pauses first, as a rush would be ended by the order anyway.
    fn order(&mut self, order: Order) {
        if let Some(run) = self.usable() {
            if run.is_rushing() {
                run.pause();
            }
            run.order(order);
        }
    }

    pub fn can(&self, command: RunCommand, session: &Session) -> bool {
        let usable = self.run.as_ref().filter(|run| run.is_usable());
        match command {
            RunCommand::Animate | RunCommand::ToEnd | RunCommand::NewNumbers => true,
            RunCommand::Faster => self.speed < *Speed::STEPS.end(),
            RunCommand::Slower => self.speed > *Speed::STEPS.start(),
            RunCommand::Step | RunCommand::SkipIdle => usable.is_none_or(|run| !run.is_at_end()),
            RunCommand::Back => usable.and_then(|run| run.frame.as_ref()).is_some_and(|frame| {
                let progress = frame.progress;
                progress.events + progress.replication + progress.edition > 0 || progress.state == State::Finished
            }),
            RunCommand::Stop => self.run.as_ref().is_some_and(|run| run.mode != Mode::Paused || run.is_busy()),
            RunCommand::Reset => self.run.is_some(),
            RunCommand::ToggleBreakpoint => {
                session.sole_in_whole().is_some_and(|block| breakpoints::can_be_entered(&session.document, block))
            }
        }
    }

    pub fn command(&mut self, ctx: &Context, command: RunCommand, session: &mut Session) {
        self.sync(session);
        let is_animating = self.usable().is_some_and(|run| matches!(run.mode, Mode::Animating(_)));
        match command {
            RunCommand::Animate if is_animating => self.run.iter_mut().for_each(Run::pause),
            RunCommand::Animate => self.go(ctx, session, |run| run.mode = Mode::Animating(0.0)),
            RunCommand::Step => self.go(ctx, session, |run| run.order(Order::Step)),
            RunCommand::SkipIdle if is_animating => self.order(Order::SkipIdle),
            RunCommand::SkipIdle => self.go(ctx, session, |run| run.order(Order::SkipIdle)),
            RunCommand::Faster => self.speed += 1,
            RunCommand::Slower => self.speed -= 1,
            RunCommand::Back => {
                self.run.iter_mut().for_each(Run::pause);
                self.order(Order::Back);
            }
            RunCommand::ToEnd => self.go(ctx, session, |run| {
                run.order(Order::ToEnd);
                run.mode =
                    Mode::Rushing(Instant::now(), run.frame.as_ref().map_or(0.0, |frame| frame.progress.fraction));
            }),
            RunCommand::Stop => self.run.iter_mut().for_each(Run::stop),
            RunCommand::Reset => self.run = None,
            RunCommand::NewNumbers => self.set_reseed(ctx, session, self.reseed + 1),
            RunCommand::ToggleBreakpoint => self.breakpoints.toggle_entry(session),
        }
    }

    /// Results that were there are made again with the new numbers.
    fn set_reseed(&mut self, ctx: &Context, session: &mut Session, reseed: u64) {
        self.reseed = reseed;
        if self.run.take().is_some_and(|run| run.state() == State::Finished) {
            self.command(ctx, RunCommand::ToEnd, session);
        }
    }

    fn fresh_options(&self) -> Options {
        // Short enough to copy by eye.
        let mut options =
            Timeline::options(self.kept_seed.unwrap_or(RandomState::new().hash_one(SystemTime::now()) % 999_999 + 1));
        (options.precision, options.runs) = (self.precision, self.saved_runs.clone());
        (options.reseed, options.overview) = (self.reseed, Some(overview::Settings::of(&self.draft.diagram)));
        options
    }

    /// Those with which another worker repeats the run that is shown.
    fn same_options(&self) -> Options {
        self.run.as_ref().map_or_else(|| self.fresh_options(), |run| run.options.clone())
    }

    /// Goes on from a pause, in a new run if the last one is at its end or out of date.
    fn go(&mut self, ctx: &Context, session: &mut Session, how: impl FnOnce(&mut Run)) {
        if self.draft.has_errors() {
            return session.notice = Some("The model cannot run until its errors are mended. See Problems.".into());
        }
        if self.usable().is_none_or(|run| run.is_at_end()) {
            let started = Run::start(ctx, &self.worker, &self.draft, self.fresh_options());
            self.run = started
                .map_err(|error| session.notice = Some(format!("The simulation cannot be started: {error}.")))
                .ok();
        }
        self.brief(session);
        if let Some(run) = &mut self.run {
            run.pause();
            how(run);
        }
    }
}
