//! The window's side of one experiment: what it has ordered, and what it has heard back.

use quisim_picture::live::{Playback, Results};
use quisim_picture::scene::Scene;
use quisim_runner::pace::Speed;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;
use quisim_core::Options;
use quisim_core::experiment::State;
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::model::Draft;
use quisim_runner::meaning::{self, Effect};
use quisim_runner::message::{Frame, Interest, ModelText, Motion, Order, Reply, Request};
use quisim_runner::timeline::Breakpoint;
use quisim_runner::{Link, Worker};
use web_time::Instant;

use super::digest::{Digest, News};

/// A worker that has not stopped by then is ended.
const PATIENCE: Duration = Duration::from_millis(1500);
/// A slow frame does not make the animation leap.
const LONGEST_FRAME: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Paused,
    /// With the seconds that have passed since the last order.
    Animating(f64),
    /// At full speed since then, from that fraction of the experiment.
    Rushing(Instant, f64),
    Stopping(Instant),
}

pub(super) struct Run {
    /// The error says why the worker is gone.
    link: Result<Link, String>,
    digest: Digest,
    /// The latest text that means what is running.
    draft: Arc<Draft>,
    /// The text that the worker has, to which the places in its messages refer.
    pub loaded: Arc<Draft>,
    pub options: Options,
    /// The text has since come to mean something else.
    pub is_stale: bool,
    /// A NumberInput has been edited, so the text alone does not give these results.
    pub has_edits: bool,
    pub mode: Mode,
    pub frame: Option<Frame>,
    pub results: Option<Arc<Results>>,
    pub playback: Playback,
    /// The seconds that this frame of the window stands for.
    seconds: f64,
    /// From the worker, until it is shown.
    pub notice: Option<String>,
    /// The latest time that the present replication has reached.
    pub horizon: f64,
    /// Where the time line is being dragged to, until the worker is free.
    pub wanted_time: Option<f64>,
    /// The number of the order that loaded the model. Earlier frames have other indices.
    loaded_by: u64,
    /// The window's time in the last frame, if anything was moving then.
    last_moved: Option<f64>,
    /// The name of the file that the run was last to be saved to, and the number of that order.
    saved_by: Option<(String, u64)>,
    orders_sent: u64,
    looks_sent: u64,
    interest: Interest,
    breakpoints: Vec<Breakpoint>,
}

impl Run {
    pub fn start(ctx: &Context, worker: &Worker, draft: &Arc<Draft>, options: Options) -> io::Result<Self> {
        let ctx = ctx.clone();
        let mut run = Self {
            link: Ok(Link::start(worker, move || ctx.request_repaint())?),
            digest: Digest::default(),
            draft: draft.clone(),
            loaded: draft.clone(),
            options,
            is_stale: false,
            has_edits: false,
            mode: Mode::Paused,
            frame: None,
            results: None,
            playback: Playback::default(),
            seconds: 0.0,
            notice: None,
            horizon: 0.0,
            wanted_time: None,
            loaded_by: 0,
            last_moved: None,
            saved_by: None,
            orders_sent: 0,
            looks_sent: 0,
            interest: Interest::default(),
            breakpoints: Vec::new(),
        };
        run.load();
        Ok(run)
    }

    pub fn diagram(&self) -> &Diagram {
        &self.draft.diagram
    }

    /// Hands the worker the present text and options, with which it replays to where it stands.
    pub fn load(&mut self) {
        (self.loaded_by, self.loaded) = (self.orders_sent + 1, self.draft.clone());
        self.interject(Order::Load(ModelText::of(&self.draft), Box::new(self.options.clone())));
        if self.state() == State::Finished {
            self.mode = Mode::Rushing(Instant::now(), 0.0);
        }
        (self.frame, self.playback) = (None, Playback::default());
        self.breakpoints.clear();
        self.digest.tell(News::Diagram(self.loaded_by, self.draft.diagram.clone()));
    }

    /// Follows an edit of the text.
    pub fn adopt(&mut self, draft: &Arc<Draft>) {
        let effect = if draft.has_errors() { Effect::Meaning } else { meaning::effect(&self.draft, draft) };
        self.is_stale = effect == Effect::Meaning || effect == Effect::Names && self.link.is_err();
        if self.is_stale {
            return self.stop();
        }
        if effect == Effect::Views && meaning::needs_recalculation(self.diagram(), &draft.diagram) {
            self.interject(Order::ShareRaw);
        }
        self.draft = draft.clone();
        match effect {
            Effect::Names => self.load(),
            _ => self.digest.tell(News::Diagram(self.loaded_by, draft.diagram.clone())),
        }
    }

    pub fn order(&mut self, order: Order) {
        self.orders_sent += 1;
        if let Order::SaveRun(path) = &order {
            let name = Path::new(path).file_name().unwrap_or_default().display().to_string();
            self.saved_by = Some((name, self.orders_sent));
        }
        if let Ok(link) = &self.link {
            link.send(Request::Order(order));
        }
    }

    /// Any order ends a rush, which then goes on.
    pub fn interject(&mut self, order: Order) {
        self.order(order);
        if self.is_rushing() {
            self.order(Order::ToEnd);
        }
    }

    /// Gives a NumberInput a new value.
    pub fn edit(&mut self, block: usize, value: f64) {
        self.has_edits = true;
        self.interject(Order::Edit { block, value });
    }

    pub fn look_at(&mut self, interest: Interest) {
        if let Some(link) = self.link.as_ref().ok().filter(|_| interest != self.interest) {
            link.send(Request::Look(interest.clone()));
            (self.interest, self.looks_sent) = (interest, self.looks_sent + 1);
        }
    }

    pub fn pause_at(&mut self, breakpoints: Vec<Breakpoint>) {
        if breakpoints != self.breakpoints {
            self.interject(Order::Breakpoints(breakpoints.clone()));
            self.breakpoints = breakpoints;
        }
    }

    pub fn pause(&mut self) {
        if matches!(self.mode, Mode::Rushing(..) | Mode::Animating(_)) {
            self.order(Order::Halt);
        }
        self.mode = Mode::Paused;
    }

    /// Like a pause, but ends a worker that does not answer.
    pub fn stop(&mut self) {
        self.wanted_time = None;
        if !self.is_busy() {
            self.mode = Mode::Paused;
        } else if !matches!(self.mode, Mode::Stopping(_)) {
            self.order(Order::Halt);
            self.mode = Mode::Stopping(Instant::now());
        }
    }

    pub fn state(&self) -> State {
        self.frame.as_ref().map_or(State::Fresh, |frame| frame.progress.state)
    }

    /// The name of a file that the worker has yet to save the run to.
    pub fn unfinished_file(&self) -> Option<&str> {
        let (name, order) = self.saved_by.as_ref().filter(|_| self.link.is_ok())?;
        self.frame.as_ref().is_some_and(|frame| frame.orders_done < *order).then_some(name.as_str())
    }

    /// Why it cannot go on, in a sentence.
    pub fn demise(&self) -> Option<&str> {
        self.link.as_ref().err().map(String::as_str)
    }

    pub fn is_rushing(&self) -> bool {
        matches!(self.mode, Mode::Rushing(..))
    }

    pub fn is_usable(&self) -> bool {
        !self.is_stale && self.link.is_ok()
    }

    pub fn is_at_end(&self) -> bool {
        !self.is_busy() && matches!(self.state(), State::Finished | State::Failed)
    }

    pub fn is_busy(&self) -> bool {
        self.link.is_ok() && self.frame.as_ref().is_none_or(|frame| frame.orders_done < self.orders_sent)
    }

    /// Nothing more is going to change by itself.
    pub fn is_settled(&self) -> bool {
        let has_looked = self.frame.as_ref().is_some_and(|frame| frame.looks_done == self.looks_sent);
        let is_digested = |results: &Arc<Results>| {
            results.orders_done == self.orders_sent && Arc::ptr_eq(&results.diagram, &self.draft.diagram)
        };
        let is_answered = !self.is_busy() && has_looked && self.results.as_ref().is_some_and(is_digested);
        self.mode == Mode::Paused && !self.playback.is_moving() && (is_answered || self.link.is_err())
    }

    /// Model time per second, if the model sets Steering's speed.
    pub fn steering_pace(&self) -> Option<f64> {
        let (index, steering) = self.diagram().steering()?;
        let speed = match steering.wire_into("speed") {
            None => &steering.setting("speed")?.value,
            Some(_) => {
                let (port, _) = steering.input_for("speed")?;
                &self.frame.as_ref()?.block(index)?.inputs[port]
            }
        };
        Some(1000.0 * speed.number()).filter(|pace| *pace > 0.0)
    }

    /// Takes in what the worker has sent, and keeps an animation going so many steps faster than normal.
    pub fn update(&mut self, ctx: &Context, steps: i32) {
        self.receive();
        self.results = self.digest.update(ctx).map(Arc::new).or(self.results.take());
        let now = ctx.input(|input| input.time);
        let seconds = self.last_moved.map_or(0.0, |then| (now - then).min(LONGEST_FRAME));
        self.playback.pass(seconds as f32, matches!(self.mode, Mode::Animating(_)));
        self.seconds = seconds;
        let is_halted = self.is_at_end() || self.link.is_err();
        match self.mode {
            _ if is_halted => self.mode = Mode::Paused,
            Mode::Animating(owed) if self.is_busy() => self.mode = Mode::Animating(owed + seconds),
            Mode::Animating(owed) => {
                let seconds = (owed + seconds).min(LONGEST_FRAME);
                self.order(Order::Animate { seconds, speed: Speed { normal: self.steering_pace(), steps } });
                self.mode = Mode::Animating(0.0);
            }
            _ if !self.is_busy() => self.mode = Mode::Paused,
            Mode::Stopping(since) if since.elapsed() >= PATIENCE => {
                self.link = Err(
                    "The model did not answer, so it has been ended. An endless loop in its code can be the cause."
                        .into(),
                );
                self.mode = Mode::Paused;
            }
            Mode::Stopping(since) => ctx.request_repaint_after(PATIENCE.saturating_sub(since.elapsed())),
            Mode::Paused | Mode::Rushing(..) => {}
        }
        if !self.is_busy()
            && let Some(time) = self.wanted_time.take()
        {
            self.order(Order::ToTime(time));
        }
        self.keep_moving(ctx);
    }

    /// Has the figures of the scene catch up with the run.
    pub fn lead_crowd(&mut self, ctx: &Context, scene: &Scene) {
        let seconds = if self.is_rushing() { f32::INFINITY } else { std::mem::take(&mut self.seconds) as f32 };
        self.frame.iter().for_each(|frame| self.playback.crowd.follow(scene, frame, seconds));
        self.keep_moving(ctx);
    }

    fn keep_moving(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.last_moved = (matches!(self.mode, Mode::Animating(_)) || self.playback.is_moving()).then_some(now);
        if self.last_moved.is_some() {
            ctx.request_repaint_after(Duration::from_millis(16));
        }
    }

    fn receive(&mut self) {
        while let Ok(link) = &mut self.link {
            match link.receive() {
                Ok(None) => return,
                Ok(Some(Reply::Results(orders_done, delta))) => self.digest.tell(News::Results(orders_done, delta)),
                Ok(Some(Reply::Frame(frame))) if frame.loaded_by == self.loaded_by => self.show(*frame),
                Ok(Some(Reply::Notice(notice))) => self.notice = Some(notice),
                Ok(Some(Reply::Frame(_) | Reply::Study(_))) => {}
                Err(gone) => {
                    self.link = Err(format!("The simulation has ended unexpectedly. {}", gone.cause(&self.draft)));
                }
            }
        }
    }

    fn show(&mut self, mut frame: Frame) {
        let run_of = |frame: &Frame| (frame.progress.edition, frame.progress.replication);
        if self.frame.as_ref().map(run_of) != Some(run_of(&frame)) {
            self.playback.start_over();
            self.horizon = 0.0;
        }
        self.horizon = self.horizon.max(frame.clock);
        if frame.breakpoint.is_some()
            && matches!((&frame.motion, self.mode), (Motion::Animation(_), Mode::Animating(_)))
        {
            self.mode = Mode::Paused;
        }
        self.playback.take(&self.draft.diagram, &mut frame);
        self.frame = Some(frame);
    }
}
