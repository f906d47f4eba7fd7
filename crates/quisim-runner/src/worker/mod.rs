//! The worker owns the timeline, and with it all of the model's code. It speaks only in messages.

mod mailbox;
mod observe;
mod study;
mod wording;

use quisim_core::experiment::State;
use std::path::Path;
use std::time::Duration;

use quisim_core::Options;
use quisim_core::experiment::{Detail, EntityDetails, Experiment};
use web_time::Instant;

use self::mailbox::Mailbox;
use self::observe::TrafficLog;
use crate::meaning::actors;
use crate::message::{Followed, ModelText, Motion, Order};
use crate::pace::{self, Speed};
use crate::profiling::profiled;
use crate::timeline::{Moment, RunNumber, Timeline};
use crate::transport::Line;

/// What one frame of animation may take to work out. A speed that needs more is not reached.
const FRAME_BUDGET: Duration = Duration::from_millis(14);
/// Of more steps than this in one frame, nobody reads the account.
const STEPS_TOLD: usize = 16;
/// The steps of a film's frame beyond these are taken at full speed, and unseen.
const STEPS_FILMED: usize = 200;
/// How long a skip looks for something that moves.
const LONGEST_SKIP: Duration = Duration::from_millis(500);

pub(crate) enum Server {
    /// Before the first order.
    New(Box<Mailbox>),
    Running(Box<Worker>),
    Done,
}

impl Server {
    pub fn new(line: Box<dyn Line>) -> Self {
        Self::New(Box::new(Mailbox::new(line)))
    }

    /// Serves requests until the line has no more to give, for now or for good.
    pub fn serve(&mut self) {
        if let Self::New(mailbox) = self
            && let Some(order) = mailbox.next_order(None)
            && let Self::New(mailbox) = std::mem::replace(self, Self::Done)
            && let Some(worker) = Worker::start(order, *mailbox)
        {
            *self = Self::Running(Box::new(worker));
        }
        if let Self::Running(worker) = self {
            while worker.serve_one().is_some() {}
        }
    }
}

pub(crate) struct Worker {
    timeline: Timeline,
    options: Options,
    /// Where the timeline stood before the first of several loads in a row.
    reloading_to: Option<Moment>,
    /// What has made way for a request that the line held up.
    put_aside: Option<Order>,
    /// That in which the order under way was given.
    ordered_in: RunNumber,
    mailbox: Mailbox,
}

impl Worker {
    /// `None` if the first order is all that there is to do.
    fn start(order: Order, mut mailbox: Mailbox) -> Option<Self> {
        let (source, options) = match order {
            Order::Load(source, options) => (source, *options),
            Order::Study(order) => {
                study::serve(*order, mailbox.line);
                return None;
            }
            _ => return None,
        };
        // A Table's file may have changed since the window read it.
        let model = source.load().map_err(|error| mailbox.tell(format!("The model cannot run: {error}."))).ok()?;
        mailbox.adopt(&model);
        let timeline = Timeline::new(&model, &options);
        mailbox.finish_order(&timeline, Motion::Jump);
        Some(Self { timeline, options, reloading_to: None, put_aside: None, ordered_in: (0, 0), mailbox })
    }

    fn serve_one(&mut self) -> Option<()> {
        let order = match self.put_aside.take() {
            Some(_) if self.mailbox.is_called_off(true) => {
                self.mailbox.finish_order(&self.timeline, Motion::Jump);
                return Some(());
            }
            Some(order) => order,
            None => {
                self.ordered_in = self.timeline.present_run();
                self.mailbox.next_order(Some(&self.timeline))?
            }
        };
        let again = order.if_yielding();
        let motion = self.carry_out(order, again.is_some());
        self.put_aside = again.filter(|_| self.mailbox.has_made_way);
        self.put_aside.is_none().then(|| self.mailbox.finish_order(&self.timeline, motion))
    }

    /// Any other order ends one that `yields`. Stepping back does not, so that it is not cut short by the next step back.
    fn carry_out(&mut self, order: Order, yields: bool) -> Motion {
        if !matches!(order, Order::Halt | Order::Breakpoints(_) | Order::Follow(_) | Order::ShareRaw) {
            self.mailbox.breakpoint = None;
        }
        self.reloading_to.take_if(|_| !matches!(order, Order::Load(..) | Order::Breakpoints(_)));
        self.mailbox.has_made_way = false;
        let (timeline, mailbox) = (&mut self.timeline, &mut self.mailbox);
        let watch = &mut |experiment: &Experiment| mailbox.attend(experiment, yields);
        match order {
            Order::Load(source, options) => self.reload(&source, *options),
            Order::SaveRun(path) => {
                self.save_run(path.as_ref());
                return Motion::Still;
            }
            Order::Breakpoints(breakpoints) => {
                timeline.set_breakpoints(&breakpoints);
                return Motion::Still;
            }
            Order::ShareRaw => {
                self.mailbox.share_raw();
                return Motion::Still;
            }
            Order::Step => {
                timeline.step();
                return self.last_step();
            }
            Order::Edit { block, value } => {
                timeline.edit(block, value);
                return self.last_step();
            }
            Order::Animate { seconds, speed } => return self.animate(seconds, speed),
            Order::SkipIdle => return self.skip_idle(),
            Order::Film(until) => return self.film(until),
            Order::Back => timeline.step_back(watch),
            Order::ToEnd => {
                let model = timeline.model().clone();
                let (breakpoint, timing) = profiled(&model, || timeline.run_to_end(watch));
                (self.mailbox.breakpoint, self.mailbox.timing) = (breakpoint, timing.remarks(&model));
            }
            Order::ToTime(time) => timeline.go_to_time_in(self.ordered_in, time, watch),
            Order::ToRun(run) => timeline.go_to(Moment::after(run, 0), watch),
            Order::Halt => {
                timeline.retell();
                return Motion::Still;
            }
            Order::Study(_) => return Motion::Still,
            Order::Follow(followed) => {
                match followed {
                    Some(followed) => timeline.follow(followed.number, creation_time(timeline, followed), watch),
                    None => timeline.stop_following(),
                }
                return Motion::Still;
            }
        }
        Motion::Jump
    }

    fn last_step(&self) -> Motion {
        let mut log = TrafficLog::with_values();
        log.add(self.timeline.last_step());
        Motion::Step(log.into_traffic())
    }

    fn natural_pace(&mut self) -> f64 {
        *self.mailbox.natural_pace.get_or_insert_with(|| self.timeline.natural_pace())
    }

    fn skip_idle(&mut self) -> Motion {
        let (mut log, began) = (TrafficLog::default(), Instant::now());
        self.mailbox.breakpoint = self.timeline.pass_time(f64::INFINITY, |step| {
            log.add(step);
            (!pace::has_moves(step) && began.elapsed() < LONGEST_SKIP).then_some(Detail::All)
        });
        Motion::Animation(log.into_traffic())
    }

    fn film(&mut self, until: f64) -> Motion {
        let (mut log, mut steps) = (TrafficLog::default(), 0);
        // After the run's end, passing time would begin the next run.
        if self.timeline.experiment().state() == State::Running {
            self.timeline.pass_time(until - self.timeline.clock(), |step| {
                log.add(step);
                steps += 1;
                (steps < STEPS_FILMED).then_some(Detail::Moves)
            });
        }
        if steps == STEPS_FILMED {
            self.timeline.go_to_time(until, &mut |experiment| self.mailbox.attend(experiment, false));
        }
        self.mailbox.hurry_results();
        Motion::Animation(log.into_traffic())
    }

    fn animate(&mut self, seconds: f64, speed: Speed) -> Motion {
        let pace = speed.pace(self.timeline.model().diagram().unit(), || Some(self.natural_pace())).unwrap_or(1.0);
        let (mut log, mut steps, began) = (TrafficLog::default(), 0, Instant::now());
        self.mailbox.breakpoint = self.timeline.pass_time(seconds * pace, |step| {
            log.add(step);
            steps += 1;
            (began.elapsed() < FRAME_BUDGET).then_some(if steps < STEPS_TOLD { Detail::All } else { Detail::Moves })
        });
        Motion::Animation(log.into_traffic())
    }

    /// Sampling every measure takes time, so only a replay of the run does.
    fn save_run(&mut self, path: &Path) {
        let mut options = self.options.clone();
        options.saves_run = true;
        let mut replay = self.timeline.transplanted(self.timeline.model(), &options, |block| block);
        let moment = self.timeline.moment();
        moment
            .into_iter()
            .for_each(|moment| replay.go_to(moment, &mut |experiment| self.mailbox.attend(experiment, false)));
        let experiment = replay.experiment();
        let saved = match (experiment.failure(), experiment.saved_run().filter(|_| replay.moment() == moment)) {
            (Some(failure), _) => Err(wording::spelled(failure.diagnostic).to_string()),
            (None, Some(run)) => self.mailbox.line.save(&run, path).map_err(|error| error.to_string()),
            (None, None) => Err("it was stopped".to_owned()),
        };
        self.mailbox
            .tell(saved.map_or_else(|cause| format!("Not saved: {cause}."), |()| format!("Saved {}.", path.display())));
    }

    fn reload(&mut self, source: &ModelText, options: Options) {
        let Ok(model) = source.load() else { return };
        let old = self.timeline.model().diagram();
        let renumber = |block| {
            actors(old).zip(actors(model.diagram())).find(|(old, _)| old.0 == block).map_or(block, |(_, new)| new.0)
        };
        let timeline = self.timeline.transplanted(&model, &options, renumber);
        let moment = std::mem::replace(&mut self.timeline, timeline).moment();
        self.mailbox.adopt(&model);
        self.options = options;
        self.reloading_to = self.reloading_to.or(moment);
        if let Some(moment) = self.reloading_to {
            self.timeline.go_to(moment, &mut |experiment| self.mailbox.attend(experiment, false));
        }
    }
}

fn creation_time(timeline: &Timeline, followed: Followed) -> f64 {
    fn find(entities: &[EntityDetails], number: u64) -> Option<f64> {
        entities.iter().find_map(|entity| {
            (entity.tag.number == number).then_some(entity.created).or_else(|| find(&entity.contents, number))
        })
    }
    find(&timeline.experiment().entities(followed.block, observe::LISTED_ENTITIES), followed.number).unwrap_or(0.0)
}
