//! Finds the warm-up of `"auto"` in pilot runs, which have random numbers of their own and leave no results.
//!
//! They sample every level of the entity blocks and all that is averaged. They go on until a *horizon*, which doubles
//! until all of that has settled or the runs' duration is reached. A precision lets the duration double as well.

use std::ops::ControlFlow;

use super::{SLICE, clock, replication};
use crate::blocks::types;
use crate::declaration::{Aggregation, Group, Role, Side};
use crate::engine::options::Options;
use crate::engine::{Driver, Pause, Stage};
use crate::graph::{Attributes, Diagram, End, Graph};
use crate::math::random::Stream;
use crate::math::stats::{Course, SAMPLES, Settling};
use crate::model::{Draft, Model};
use crate::names::Target;
use crate::results::warmup::{Cut, Finding};
use crate::script::Site;
use crate::script::library::{Action, Reading};

const RUNS: u64 = 20;
const MOST_WATCHED: usize = 1000;
/// The first horizon lies where a run has had this many events, unless it ends before.
const FIRST_EVENTS: u64 = 200_000;
/// Runs with more events than this are not lengthened.
const MOST_EVENTS: u64 = 2_000_000;
const MOST_LENGTHENING: f64 = 4096.0;
/// How many memories a run has to last after its warm-up, to count as settled.
const SETTLED: f64 = 8.0;
/// The same for a precision. Many replications narrow the interval, but leave the bias of each as it is.
const SETTLED_FOR_PRECISION: f64 = 64.0;
/// Arrivals have ended when so many mean gaps have passed without one, in every run.
const GAPS_OF_SILENCE: f64 = 5.0;
/// Sets the pilot runs' streams apart from those of any `--reseed` that people type.
const SALT: u64 = 0x9e37_79b9_7f4a_7c15;

enum Halt {
    Interrupted,
    NoLongRun(String),
    Failed(String),
}

struct Pilot<'a> {
    sim: Driver,
    reseed: u64,
    watched: Vec<End>,
    /// The counters of the entities that have been created, and of those that have left.
    created: Vec<End>,
    gone: Vec<End>,
    watch: &'a mut dyn FnMut() -> ControlFlow<()>,
}

/// For the edition that `main` has planned. `None` if `watch` has broken off.
pub(super) fn find(model: &Model, main: &Driver, watch: &mut dyn FnMut() -> ControlFlow<()>) -> Option<(Cut, Finding)> {
    let found = match clock::follower(model.draft()) {
        Some(block) => Err(Halt::NoLongRun(format!("the clock steers {}", block.id))),
        None => Pilot::new(model, main, watch).search(main.options.precision.is_some() && !reads_totals(model.draft())),
    };
    let reason = match found {
        Ok(found) => return Some(found),
        Err(Halt::Interrupted) => return None,
        Err(Halt::NoLongRun(reason)) => reason,
        Err(Halt::Failed(failure)) => format!("a pilot run failed ({failure})"),
    };
    Some((Cut::default(), Finding::NoLongRun(reason)))
}

/// Whether a Result takes the clock or a measure as a run ends, such as a count, which a longer run would change.
fn reads_totals(draft: &Draft) -> bool {
    let (graph, bindings) = (&draft.graph, &draft.bindings);
    let is_total = |(site, target): (&Site, &Target)| {
        let Some(source) = target.named.map(|end| &graph.blocks[end.block]) else { return false };
        let is_settled = source.is(types::RESULT) || matches!(source.role(), Role::Constant | Role::Relay);
        matches!(site.function.action, Action::Read(Reading::Current | Reading::Fresh | Reading::FlowSum))
            && !is_settled
    };
    (0..graph.blocks.len()).any(|block| {
        let owner = &graph.blocks[graph.owner(block)];
        let reads_time = || bindings.uses(block, |function| matches!(function.action, Action::Time));
        owner.is(types::RESULT)
            && !owner.flag("timeAverage")
            && (reads_time() || bindings.resolved(block).any(is_total))
    })
}

fn watched(diagram: &Graph) -> Vec<End> {
    let averaging = diagram.blocks.iter().filter(|block| {
        [types::STATISTICS, types::SUMMARY_STATISTICS, types::HISTOGRAM].contains(&block.declaration)
            && !block.flag("cumulative")
            || block.is(types::RESULT) && block.flag("timeAverage")
    });
    let averaged = averaging.flat_map(|block| block.links(Side::Input)).map(|wire| diagram.links[wire].from);
    let holders = diagram.blocks.iter().enumerate().filter(|(_, block)| block.declaration.group == Group::Entity);
    let levels = holders.flat_map(|(block, it)| {
        let ports = it.ports(Side::Measure).iter().enumerate();
        ports
            .filter(move |(_, port)| port.socket.aggregation == Aggregation::TimeWeighted || it.is(types::TALLY))
            .map(move |(port, _)| End { block, port })
    });
    // Results are sent too seldom to have a course.
    let has_course = |end: &End| diagram.blocks[end.block].declaration.group != Group::Report;
    let mut seen = std::collections::HashSet::new();
    averaged.filter(has_course).chain(levels).filter(|end| seen.insert(*end)).take(MOST_WATCHED).collect()
}

fn counters(diagram: &Diagram, role: Role) -> Vec<End> {
    let blocks = diagram.blocks.iter().enumerate().filter(|(_, block)| block.role() == role);
    blocks.filter_map(|(block, it)| Some(End { block, port: it.port("measureNumPassed")?.0 })).collect()
}

/// Upwards to two digits, as it is no more exact than that.
fn rounded_up(time: f64) -> f64 {
    let nearest = |time: f64| format!("{time:.1e}").parse().unwrap_or(time);
    if nearest(time) >= time { nearest(time) } else { nearest(time + 0.05 * 10_f64.powf(time.log10().floor())) }
}

impl<'a> Pilot<'a> {
    fn new(model: &Model, main: &Driver, watch: &'a mut dyn FnMut() -> ControlFlow<()>) -> Self {
        let options =
            Options { keep_charts: false, keep_raw: false, overview: None, saves_run: false, ..main.options.clone() };
        let sim = replication::new_sim(model, &options, main.plan.get());
        sim.stage_and_settle(Stage::Experiment);
        sim.set_edition(main.edition());
        sim.set_lasting_values(&main.lasting_values());
        let diagram = model.diagram();
        let (created, gone) = (counters(diagram, Role::Source), counters(diagram, Role::Sink));
        Self { sim, reseed: options.reseed, watched: watched(&model.draft().graph), created, gone, watch }
    }

    fn search(&mut self, may_lengthen: bool) -> Result<(Cut, Finding), Halt> {
        let (period, mut horizon) = self.scout()?;
        let wanted = if may_lengthen { SETTLED_FOR_PRECISION } else { SETTLED };
        let mut latest = None;
        loop {
            let mut cut =
                Cut { period: Some(period), lengthened: (horizon > period).then_some(horizon), ..Cut::default() };
            self.sim.set_cut(cut);
            let all = match (self.try_runs(horizon), latest) {
                // Only the lengthening has taken the model past a limit, as it does with a line that grows for ever.
                (Err(Halt::Failed(_)), Some(shorter)) if horizon > period => return Ok(shorter),
                (all, _) => all?,
            };
            let slowest = self.watched.iter().zip(&all).min_by(|a, b| a.1.memories.total_cmp(&b.1.memories));
            let memories = slowest.map_or(f64::INFINITY, |(_, settling)| settling.memories);
            let warmup = horizon * all.iter().map(|settling| settling.warmup).fold(0.0, f64::max);
            (cut.time, cut.is_unsettled) = (rounded_up(warmup).min(horizon / 2.0), memories < SETTLED);
            let finding = match slowest.filter(|_| cut.is_unsettled) {
                Some((&end, _)) => Finding::Unsettled(self.name(end)),
                None => Finding::Settled,
            };
            let can_lengthen =
                may_lengthen && self.sim.event_count() < MOST_EVENTS && horizon < MOST_LENGTHENING * period;
            horizon = match horizon < period {
                // A horizon short of the duration has to be ample, as it is to speak for all the rest.
                true if memories < SETTLED_FOR_PRECISION => period.min(2.0 * horizon),
                false if memories < wanted && can_lengthen => 2.0 * horizon,
                _ => return Ok((cut, finding)),
            };
            latest = Some((cut, finding));
        }
    }

    fn name(&self, end: End) -> String {
        let block = &self.sim.graph.blocks[end.block];
        format!("the {} of {}", block.ports(Side::Measure)[end.port].socket.meaning, block.id)
    }

    /// Gives the runs' duration, and the first horizon.
    fn scout(&mut self) -> Result<(f64, f64), Halt> {
        self.start(0);
        let period = self.sim.plan.get().duration;
        if !period.is_normal() {
            return Err(Halt::NoLongRun("the runs have no set length".to_owned()));
        }
        while self.sim.event_count() < FIRST_EVENTS || self.sim.now() == 0.0 {
            if self.advance(f64::INFINITY)? == Pause::RunIsOver {
                return Ok((period, period));
            }
        }
        Ok((period, self.sim.now()))
    }

    fn start(&mut self, run: u64) {
        self.sim.options_mut().reseed = self.reseed ^ SALT.wrapping_mul(run + 1);
        // The model may look things up by the replication's number, so that stays within its range.
        self.sim.start_run(run % self.sim.plan.get().replications);
    }

    fn advance(&mut self, until: f64) -> Result<Pause, Halt> {
        let slices = self.sim.event_count() / SLICE;
        let pause = self.sim.advance(SLICE, until);
        match self.sim.failure() {
            Some((_, failure)) => Err(Halt::Failed(failure.message)),
            None if self.sim.event_count() / SLICE > slices && (self.watch)().is_break() => Err(Halt::Interrupted),
            None => Ok(pause),
        }
    }

    fn run_until(&mut self, time: f64) -> Result<(), Halt> {
        loop {
            if self.advance(time)? == Pause::RunIsOver {
                return Err(Halt::NoLongRun("the model ends its runs by a rule of its own".to_owned()));
            } else if self.sim.next_time() > time {
                return Ok(());
            }
        }
    }

    /// 0 while the measure has no finite number.
    fn read(&self, end: End) -> f64 {
        Some(self.sim.measure_value(end.block, end.port).number()).filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    fn total(&self, counters: &[End]) -> f64 {
        counters.iter().map(|&end| self.read(end)).sum()
    }

    fn is_at_limit(&self, source: End) -> bool {
        self.read(source) >= self.sim.graph.blocks[source.block].number("limit")
    }

    /// How each of the watched measures settles in runs up to the horizon.
    fn try_runs(&mut self, horizon: f64) -> Result<Vec<Settling>, Halt> {
        let seed = self.sim.plan.get().seed;
        let mut courses = vec![Course::default(); self.watched.len()];
        let mut samples = vec![[0.0; SAMPLES]; self.watched.len()];
        // Samples at even steps could keep time with a cycle of the model.
        let mut jitter = Stream::global(seed, 0, self.reseed ^ SALT.rotate_left(1));
        let (mut created, mut gone, mut last_arrival) = (0.0, 0.0, 0);
        let mut has_run_out = false;
        for run in 0..RUNS {
            self.start(run);
            let mut so_far = 0.0;
            for sample in 0..SAMPLES {
                self.run_until(horizon * (sample as f64 + jitter.uniform()) / SAMPLES as f64)?;
                samples.iter_mut().zip(&self.watched).for_each(|(samples, &end)| samples[sample] = self.read(end));
                if std::mem::replace(&mut so_far, self.total(&self.created)) < so_far {
                    last_arrival = last_arrival.max(sample + 1);
                }
            }
            has_run_out |= self.created.iter().all(|&end| self.is_at_limit(end));
            (created, gone) = (created + so_far, gone + self.total(&self.gone));
            courses.iter_mut().zip(&samples).for_each(|(course, samples)| course.add_run(samples));
            (self.watch)().continue_value().ok_or(Halt::Interrupted)?;
        }
        let mean_gap = last_arrival as f64 / (created / RUNS as f64);
        let is_silent = (SAMPLES - last_arrival) as f64 > (GAPS_OF_SILENCE * mean_gap).max(1.0);
        // Entities that circle for ever have a long run, however few they are.
        if gone > 0.0 && (is_silent || has_run_out) {
            return Err(Halt::NoLongRun("the arrivals are limited".to_owned()));
        }
        Ok(courses.iter().map(Course::settling).collect())
    }
}
