//! The worker owns the timeline, and with it all of the model's code. It speaks only in messages.

mod mailbox;
mod observe;
mod study;
mod wording;

use quisim_core::experiment::State;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{process, thread};

use quisim_core::Options;
use quisim_core::experiment::{Detail, EntityDetails, Experiment};
use quisim_core::host::stack;

use self::mailbox::Mailbox;
use self::observe::TrafficLog;
use crate::meaning::actors;
use crate::message::{self, Followed, ModelText, Motion, Order};
use crate::pace::{self, Speed};
use crate::profiling::profiled;
use crate::timeline::{Moment, Timeline};

/// What one frame of animation may take to work out. A speed that needs more is not reached.
const FRAME_BUDGET: Duration = Duration::from_millis(14);
/// Of more steps than this in one frame, nobody reads the account.
const STEPS_TOLD: usize = 16;
/// The steps of a film's frame beyond these are taken at full speed, and unseen.
const STEPS_FILMED: usize = 200;
/// How long a skip looks for something that moves.
const LONGEST_SKIP: Duration = Duration::from_millis(500);

/// Serves the window that started this process, over standard input and output, and ends when that window does.
pub fn serve_worker() {
    serve(io::stdin(), io::stdout(), || process::exit(0));
}

/// `hung_up` is called as soon as the input ends, also while the model's code is running.
pub(super) fn serve(input: impl Read + Send + 'static, mut output: impl Write + Send + 'static, hung_up: fn()) {
    if crate::link::greet(&mut output).is_err() {
        return hung_up();
    }
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        while message::read(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        hung_up();
    });
    stack::with_large_stack(move || work(Mailbox::new(requests, Box::new(output))));
}

fn work(mut mailbox: Mailbox) -> Option<()> {
    let (source, options) = match mailbox.next_order(None)? {
        Order::Load(source, options) => (source, options),
        Order::Study(order) => {
            study::serve(*order, mailbox.into_line());
            return None;
        }
        _ => return None,
    };
    // A Table's file may have changed since the window read it.
    let model = source.load().map_err(|error| mailbox.tell(format!("The model cannot run: {error}."))).ok()?;
    mailbox.adopt(&model);
    let mut worker =
        Worker { timeline: Timeline::new(&model, &options), options: *options, reloading_to: None, mailbox };
    let mut motion = Motion::Jump;
    loop {
        worker.mailbox.finish_order(&worker.timeline, motion);
        let order = worker.mailbox.next_order(Some(&worker.timeline))?;
        motion = worker.carry_out(order);
    }
}

struct Worker {
    timeline: Timeline,
    options: Options,
    /// Where the timeline stood before the first of several loads in a row.
    reloading_to: Option<Moment>,
    mailbox: Mailbox,
}

impl Worker {
    fn carry_out(&mut self, order: Order) -> Motion {
        // Stepping back is not cut short by the next step back.
        let yields = matches!(order, Order::ToEnd | Order::ToTime(_) | Order::ToRun(_));
        if !matches!(order, Order::Halt | Order::Breakpoints(_) | Order::Follow(_) | Order::ShareRaw) {
            self.mailbox.breakpoint = None;
        }
        self.reloading_to.take_if(|_| !matches!(order, Order::Load(..) | Order::Breakpoints(_)));
        self.mailbox.begin_order();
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
            Order::ToTime(time) => timeline.go_to_time(time, watch),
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
            (None, Some(run)) => run.write(path).map_err(|error| error.to_string()),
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
