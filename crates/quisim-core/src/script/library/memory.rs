//! The state behind one call of a function with memory.

use std::cell::Cell;
use std::collections::VecDeque;

use super::arithmetic::{numbers, quotient_or};
use super::integral::Integral;
use super::normal::standard_normal;
use super::short_stages::ShortStages;
use crate::base::limits;
use crate::base::value::{Survivors, Value, rounded};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recall {
    /// With its number of stages.
    Smooth(u8),
    /// `None` takes the number of stages from the arguments.
    Delay(Option<u8>),
    Pipeline,
    Trend,
    Forecast,
    PresentValue,
    SampleIfTrue,
    Noise,
    Initial,
}

/// When a memory is asked.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub time: f64,
    /// Jumps up to this time have happened.
    pub jumps_until: f64,
    /// Since the last step.
    pub elapsed: f64,
    pub dt: f64,
    /// The number of the last grid point.
    pub point: u64,
}

#[derive(Clone)]
pub(crate) struct Memory {
    recall: Recall,
    /// The latest input, and the time or rate that goes with it.
    input: [f64; 2],
    /// The input of the last step, while Runge-Kutta's stages try others.
    taken: [f64; 2],
    has_been_taken: bool,
    stages: Box<[Integral]>,
    /// While the stages are shorter than a step.
    short: Cell<Option<ShortStages>>,
    state: State,
}

#[derive(Clone)]
enum State {
    InStages,
    /// What comes out from which time on. The first is on its way out now.
    Pipeline {
        delay: f64,
        queue: VecDeque<(f64, f64)>,
    },
    Sample {
        before: Value,
        taken: Value,
        taken_at: f64,
        latest: Value,
    },
    Noise {
        point: Option<u64>,
        variate: f64,
    },
    Fixed(Value),
}

impl Recall {
    /// An error follows the function's name.
    pub fn check(self, arguments: &[Value]) -> Result<(), String> {
        let number = |index: usize| arguments[index].number();
        let (is_valid, wanted, found) = match self {
            Self::Initial | Self::SampleIfTrue | Self::PresentValue => return Ok(()),
            Self::Noise if number(2) > number(3) => (false, "low at most high", number(2)),
            Self::Noise => (number(1) >= 0.0, "a deviation from 0 up", number(1)),
            Self::Pipeline => (number(1) >= 0.0 || number(1).is_nan(), "a time from 0 up", number(1)),
            // What is no number may be the passing value of a loop that is still starting.
            _ => (number(1) > 0.0 || number(1).is_nan(), "a time above 0", number(1)),
        };
        if is_valid { Ok(()) } else { Err(format!("needs {wanted}, not {}", rounded(found))) }
    }
}

fn stage_count(order: f64) -> Result<usize, String> {
    if order.fract() == 0.0 && (1.0..=limits::DELAY_STAGES as f64).contains(&order) {
        return Ok(order as usize);
    }
    Err(format!("needs a whole number of stages from 1 to {}, not {}", limits::DELAY_STAGES, rounded(order)))
}

impl Memory {
    pub fn keep_values(&self, survivors: &mut Survivors) {
        match self.state {
            State::Sample { before, taken, latest, .. } => {
                [before, taken, latest].into_iter().for_each(|value| survivors.keep(value));
            }
            State::Fixed(value) => survivors.keep(value),
            _ => {}
        }
    }

    /// `None` while the arguments give it nothing to start from.
    pub fn start(recall: Recall, arguments: &[Value]) -> Result<Option<Self>, String> {
        let optional = |index: usize, otherwise: f64| arguments.get(index).map_or(otherwise, |value| value.number());
        let (x, time) = (optional(0, 0.0), optional(1, 0.0));
        let (stages, state) = match recall {
            Recall::Smooth(count) => (vec![optional(2, x); count.into()], State::InStages),
            Recall::Delay(count) => {
                let init = optional(if count.is_some() { 2 } else { 3 }, x);
                let count = count.map_or_else(|| stage_count(optional(2, 0.0)), |count| Ok(count.into()))?;
                (vec![init * time / count as f64; count], State::InStages)
            }
            Recall::Trend => (vec![x / (1.0 + optional(2, 0.0) * time)], State::InStages),
            Recall::Forecast => (vec![x], State::InStages),
            Recall::PresentValue => (vec![optional(2, 0.0), 1.0], State::InStages),
            Recall::Pipeline if time.is_nan() => return Ok(None),
            Recall::Pipeline => (vec![], State::Pipeline { delay: time, queue: [(0.0, optional(2, 0.0))].into() }),
            Recall::SampleIfTrue => {
                let init = arguments[2];
                (vec![], State::Sample { before: init, taken: init, taken_at: -1.0, latest: init })
            }
            Recall::Noise => (vec![], State::Noise { point: None, variate: 0.0 }),
            Recall::Initial if arguments[0].is_missing() => return Ok(None),
            Recall::Initial => (vec![], State::Fixed(arguments[0])),
        };
        let has_start = stages.iter().all(|content| content.is_finite());
        let stages = stages.into_iter().map(Integral::new).collect();
        Ok(has_start.then_some(Self {
            recall,
            input: [f64::NAN; 2],
            taken: [f64::NAN; 2],
            has_been_taken: recall == Recall::Initial,
            stages,
            short: Cell::new(None),
            state,
        }))
    }

    /// The result, and whether the arguments differ from the last ones in a way that the next step has to take.
    pub fn call(&mut self, arguments: &[Value], moment: Moment, draw: impl FnOnce() -> f64) -> (Value, bool) {
        let mut given = numbers(arguments);
        let [x, y, z, w] = [(); 4].map(|()| given.next().unwrap_or(0.0));
        match &mut self.state {
            State::Fixed(value) => return (*value, false),
            State::Noise { point, variate } => {
                if point.replace(moment.point) != Some(moment.point) {
                    *variate = standard_normal(draw());
                }
                return ((x + y * *variate).max(z).min(w).into(), false);
            }
            State::Sample { before, taken, taken_at, latest } => {
                let previous = if moment.time > *taken_at { *taken } else { *before };
                let result = if x.abs() > 0.0 { arguments[1] } else { previous };
                return (result, !std::mem::replace(latest, result).same(result));
            }
            State::InStages | State::Pipeline { .. } => {}
        }
        // What is no number is no observation, so the last input stands.
        let input = [(x, self.input[0]), (y, self.input[1])].map(|(new, old)| if new.is_nan() { old } else { new });
        let has_changed = std::mem::replace(&mut self.input, input).map(f64::to_bits) != input.map(f64::to_bits);
        let content = |stage: usize| self.content(stage, moment.elapsed);
        let trend = || quotient_or(input[0] - content(0), input[1] * content(0), 0.0);
        let result = match self.recall {
            Recall::Trend => trend(),
            Recall::Forecast => input[0] * (1.0 + z * trend()),
            Recall::PresentValue => (content(0) + x * content(1) * moment.dt) * w,
            _ => self.output(moment),
        };
        (result.into(), has_changed)
    }

    #[inline]
    fn content(&self, stage: usize, elapsed: f64) -> f64 {
        match self.short.get() {
            Some(short) => short.content(&self.stages, stage, elapsed),
            None => self.stages[stage].after(elapsed),
        }
    }

    pub fn advance(&self, elapsed: f64) {
        match self.short.take() {
            Some(short) => short.advance(&self.stages, elapsed),
            None => self.stages.iter().for_each(|stage| stage.advance(elapsed)),
        }
    }

    /// Of a smoothing or a delay.
    pub fn output(&self, moment: Moment) -> f64 {
        let last = || self.content(self.stages.len() - 1, moment.elapsed);
        match (&self.state, self.recall) {
            (State::Pipeline { delay, .. }, _) if *delay == 0.0 => self.input[0],
            (State::Pipeline { queue, .. }, _) => queue[arrived(queue, moment) - 1].1,
            (_, Recall::Delay(_)) => last() * self.stages.len() as f64 / self.input[1],
            _ => last(),
        }
    }

    /// When its output next jumps.
    pub fn next_jump(&self, moment: Moment) -> f64 {
        let State::Pipeline { queue, .. } = &self.state else { return f64::INFINITY };
        queue.get(arrived(queue, moment)).map_or(f64::INFINITY, |(time, _)| *time)
    }

    pub fn stages(&self) -> &[Integral] {
        &self.stages
    }

    /// A step ends with these arguments.
    pub fn take(&mut self, moment: Moment) {
        (self.taken, self.has_been_taken) = (self.input, true);
        match &mut self.state {
            State::Pipeline { delay, queue } if *delay > 0.0 => {
                queue.drain(..arrived(queue, moment) - 1);
                let entry = (moment.time + *delay, self.input[0]);
                if queue.len() > 1 && queue.back().is_some_and(|last| last.0 == entry.0) {
                    queue.pop_back();
                }
                if !entry.1.is_nan() && queue.back().is_some_and(|last| last.1 != entry.1) {
                    queue.push_back(entry);
                }
            }
            State::Sample { before, taken, taken_at, latest } => {
                if moment.time > std::mem::replace(taken_at, moment.time) {
                    *before = *taken;
                }
                *taken = *latest;
            }
            _ => {}
        }
    }

    pub fn has_been_taken(&self) -> bool {
        self.has_been_taken
    }

    /// Goes back to the arguments of the last [`Self::take`].
    pub fn forget_trials(&mut self) {
        self.input = self.taken;
        if let State::Sample { taken, latest, .. } = &mut self.state {
            *latest = *taken;
        }
    }

    /// Sets the slopes from the latest arguments and the contents at that moment.
    pub fn derive(&self, moment: Moment) {
        let [mut inflow, time] = self.input;
        if inflow.is_nan() || time.is_nan() || self.stages.is_empty() {
            return;
        }
        if let (Recall::PresentValue, [value, discount]) = (self.recall, &*self.stages) {
            let (factor, rate) = (discount.after(moment.elapsed), time);
            value.slope.set(inflow * factor);
            return discount.slope.set(-factor * rate / (1.0 + rate * moment.dt));
        }
        let stage_time = time / self.stages.len() as f64;
        // Runge-Kutta's later stages go on as the step began.
        if moment.elapsed == 0.0 {
            self.short.set(ShortStages::new(stage_time, moment.dt));
        }
        if let Some(short) = self.short.get() {
            let is_delay = matches!(self.recall, Recall::Delay(_));
            return short.aim(&self.stages, if is_delay { inflow * stage_time } else { inflow });
        }
        for stage in &self.stages {
            let content = stage.after(moment.elapsed);
            let (slope, outflow) = match self.recall {
                Recall::Delay(_) => (inflow - content / stage_time, content / stage_time),
                _ => ((inflow - content) / stage_time, content),
            };
            stage.slope.set(slope);
            inflow = outflow;
        }
    }
}

/// How many entries have reached the pipeline's end: at least the first.
fn arrived(queue: &VecDeque<(f64, f64)>, moment: Moment) -> usize {
    queue.partition_point(|(time, _)| *time <= moment.jumps_until).max(1)
}
