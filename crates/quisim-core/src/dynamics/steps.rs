//! When steps fall, and what happens in one.
//!
//! A step opens before its instant's events: Stocks and memories advance, and Stocks send. It closes after them:
//! rates are worked out, sent and held.

use std::cell::Cell;

use super::Dynamics;
use super::silent::Mode;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::{Value, rounded};
use crate::declaration::Role;
use crate::engine::{BlockId, Phase, Sim};
use crate::names::{Names, Reaction};
use crate::script::library::Moment;

/// Rates that still change each other after this many rounds may be going round in their last digits.
const PLAIN_ROUNDS: u32 = 100;

#[derive(Clone, Default)]
pub(super) struct Steps {
    /// The time of the last step.
    since: Cell<f64>,
    /// The number of the next grid point.
    next_point: Cell<u64>,
    /// The times of the last grid point and of the next.
    grid_times: Cell<[f64; 2]>,
    is_open: Cell<bool>,
    /// The block for whose sake a step is due at once.
    requester: Cell<Option<usize>>,
    /// When a Stock next reaches a bound, and which.
    bound_due: Cell<Option<(f64, usize)>>,
    /// How often a bound was reached since the last grid point.
    bounds_reached: Cell<u32>,
    /// How often the rates have been worked out in this step.
    rounds: Cell<u32>,
    pub needs_rates: Cell<bool>,
    pub has_rates: Cell<bool>,
    pub is_computing: Cell<bool>,
}

impl Steps {
    pub fn reset(&self) {
        self.since.take();
        self.next_point.take();
        self.grid_times.take();
        self.is_open.take();
        self.requester.take();
        self.bound_due.take();
        self.has_rates.take();
    }

    pub fn request(&self, block: usize) {
        if !self.is_open.get() {
            self.requester.set(Some(block));
        }
    }

    fn bound_time(&self) -> f64 {
        self.bound_due.get().map_or(f64::INFINITY, |(time, _)| time)
    }
}

impl Dynamics {
    /// What `TIME` is. A step that an event has drawn a hair off the grid still reads as the grid point.
    #[inline]
    pub fn time(&self, sim: &Sim) -> f64 {
        let time = self.instant(sim);
        self.steps
            .grid_times
            .get()
            .into_iter()
            .find(|point| (time - point).abs() <= self.plan.tolerance)
            .unwrap_or(time)
    }

    /// The clock's time, or the one that a Runge-Kutta stage looks ahead to.
    #[inline]
    pub(super) fn instant(&self, sim: &Sim) -> f64 {
        if let Mode::Stage { time, .. } = self.mode.get() { time } else { sim.now() }
    }

    #[inline]
    pub(super) fn elapsed(&self, sim: &Sim) -> f64 {
        self.instant(sim) - self.steps.since.get()
    }

    pub(super) fn moment(&self, sim: &Sim) -> Moment {
        let present = sim.now() + self.plan.tolerance;
        let jumps_until = if let Mode::Stage { middle, .. } = self.mode.get() { middle } else { present };
        let point = self.steps.next_point.get() - u64::from(self.grid_time() > present);
        Moment { time: self.instant(sim), jumps_until, elapsed: self.elapsed(sim), dt: self.plan.grid.dt, point }
    }

    fn grid_time(&self) -> f64 {
        self.steps.grid_times.get()[1]
    }

    pub(super) fn require_an_end(&self, sim: &Sim) {
        let leader = &sim.graph.blocks[self.plan.leader];
        let can_stop =
            leader.role() == Role::Steering && (leader.wire_into("active").is_some() || leader.varies("until"));
        if self.plan.has_steps && sim.plan.get().duration == f64::INFINITY && !can_stop && !sim.is_stopped() {
            let error =
                Diagnostic::error(format!("the steps of {} would never end, as the duration is Infinity", leader.id));
            let error = error.at(leader.span_of("duration")).help("give Steering a duration, or an until");
            sim.fail(BlockId::new(self.plan.leader), error);
        }
    }

    pub(super) fn time_of_next_step(&self, sim: &Sim, next_event: f64) -> f64 {
        let (steps, now, tolerance) = (&self.steps, sim.now(), self.plan.tolerance);
        let due = self.dues.first(f64::INFINITY, |_| true).map_or(f64::INFINITY, |(time, _)| time);
        if steps.requester.get().is_some() || due <= now + tolerance || steps.is_open.get() && next_event > now {
            return now;
        }
        // The last step stands for a round at the run's end.
        let round = Some(self.time_of_next_round()).filter(|&round| round < sim.plan.get().duration - tolerance);
        let (due, grid) = (due.min(steps.bound_time()).min(round.unwrap_or(f64::INFINITY)), self.grid_time());
        let time = match () {
            () if !self.plan.has_steps || due < grid - tolerance => due,
            // The last step stands for this one.
            () if grid > 0.0 && grid >= sim.plan.get().duration - tolerance => f64::INFINITY,
            () if (next_event - grid).abs() <= tolerance => next_event,
            () => grid,
        };
        time.max(now)
    }

    pub(super) fn reason_for_step(&self, time: f64) -> (usize, String) {
        let (steps, until) = (&self.steps, time + self.plan.tolerance);
        if let Some(round) = self.reason_for_round(until) {
            round
        } else if self.plan.has_steps && self.grid_time() <= until {
            (self.plan.leader, format!("step {} of length {}", steps.next_point.get(), rounded(self.plan.grid.dt)))
        } else if let Some((_, stock)) = steps.bound_due.get().filter(|(due, _)| *due <= until) {
            (stock, "step, as it reaches a bound".to_owned())
        } else if let Some((_, block)) = self.dues.first(until, |_| true) {
            let is_gate = self.callers[block].reaction == Reaction::Reopens && !self.callers[block].is_for_many;
            (
                block,
                if is_gate { "looks again at whom it has refused" } else { "its pattern or delay changes" }.to_owned(),
            )
        } else {
            (steps.requester.get().unwrap_or(self.plan.leader), "step, as a value that it reads jumps".to_owned())
        }
    }

    pub(super) fn take_step(&self, sim: &Sim, is_last: bool) {
        let (steps, until) = (&self.steps, sim.now() + self.plan.tolerance);
        let meets_foreseen_jump = self.wake_the_due(sim) && self.plan.is_rk4;
        let is_due = self.grid_time().min(steps.bound_time()).min(self.time_of_next_round()) <= until
            || steps.requester.get().is_some();
        if self.plan.has_steps && (is_due || meets_foreseen_jump || is_last && sim.now() > steps.since.get()) {
            self.open_step(sim, || {});
            self.take_rounds(sim, until);
        }
    }

    /// `change` may alter the levels before they are sent.
    pub(super) fn open_step(&self, sim: &Sim, change: impl FnOnce()) {
        let is_new = !self.steps.is_open.replace(true);
        if is_new {
            self.advance(sim);
            self.steps.requester.take();
            self.steps.rounds.set(0);
        }
        change();
        self.steps.needs_rates.set(true);
        self.network.outdate_rates();
        if is_new {
            let sloping = self.plan.patterned.iter().filter(|&&block| self.callers[block].is_sloping.get());
            for &block in self.plan.stepping.iter().chain(&self.plan.timed).chain(sloping) {
                Names::expect(sim).wake(sim, block);
            }
        }
        self.send_levels(sim);
    }

    fn advance(&self, sim: &Sim) {
        let (steps, until) = (&self.steps, sim.now() + self.plan.tolerance);
        let elapsed = sim.now() - steps.since.replace(sim.now());
        self.network.advance(elapsed, until);
        self.for_each_memory(|memory| memory.advance(elapsed));
        let reached = steps.bound_due.take().filter(|(due, _)| *due <= until);
        if self.grid_time() <= until {
            for flow in self.network.flows.iter().filter(|_| steps.next_point.get() > 0) {
                flow.release.iter().for_each(|release| release.borrow_mut().end_interval(flow.total.value.get()));
            }
            steps.next_point.set(steps.next_point.get() + 1);
            steps.grid_times.set([self.grid_time(), self.plan.grid.time(steps.next_point.get() as f64)]);
            steps.bounds_reached.set(0);
            if !self.plan.is_dt_written {
                self.watch_for_divergence(sim);
            }
        } else if let Some((_, stock)) = reached {
            steps.bounds_reached.set(steps.bounds_reached.get() + 1);
            if steps.bounds_reached.get() > limits::BOUNDS_IN_A_STEP {
                let (id, limit) = (&sim.graph.blocks[stock].id, limits::BOUNDS_IN_A_STEP);
                let error =
                    Diagnostic::error(format!("{id} and others reach a bound more than {limit} times within one dt"));
                sim.fail(
                    BlockId::new(stock),
                    error.help("look for rates that flip at a bound, and let them fade instead"),
                );
            }
        }
    }

    fn send_levels(&self, sim: &Sim) {
        for stock in &self.network.stocks {
            let (measure, level) = (sim.measure(stock.block, 0), stock.level.value.get());
            if !level.is_finite() {
                let error =
                    Diagnostic::error(format!("the level of {} is no longer finite", sim.graph.blocks[stock.block].id));
                sim.fail(BlockId::new(stock.block), error.help("look for growth without limit, or make dt smaller"));
            }
            stock.has_changed.set(sim.value(measure).raw() != level);
            sim.store(measure, Value::from(level));
        }
        for stock in &self.network.stocks {
            if stock.has_changed.take() {
                sim.send(sim.measure(stock.block, 0));
            } else if self.network.components > 0 {
                Names::expect(sim).note_change(sim, stock.block);
            }
        }
    }

    /// Whether it has sent anything, and so has to be called again.
    pub(super) fn conclude_step(&self, sim: &Sim) -> bool {
        let steps = &self.steps;
        if !steps.is_open.get() || sim.has_failed() {
            return false;
        } else if !steps.needs_rates.take() {
            self.hold(sim);
            return false;
        }
        steps.rounds.set(steps.rounds.get() + 1);
        if steps.rounds.get() > limits::ROUNDS_IN_A_STEP
            && let Some(flow) = self.network.flows.iter().find(|flow| flow.is_stale.get())
        {
            let (block, limit) = (&sim.graph.blocks[flow.block], limits::ROUNDS_IN_A_STEP);
            let error = Diagnostic::error(format!(
                "the rate of {} depends on itself, and has not settled in {limit} rounds",
                block.id
            ));
            sim.fail(BlockId::new(flow.block), error.help("let the loop pass a Stock, a delay or a smoothing"));
        }
        self.compute_rates(sim);
        if steps.rounds.get() > PLAIN_ROUNDS && !self.have_rates_moved(sim) {
            self.hold(sim);
            return false;
        }
        self.send_rates(sim);
        true
    }

    fn hold(&self, sim: &Sim) {
        self.take_arguments(sim);
        self.derive(sim);
        // A mean over a rate that turns round can toss a last drop to and fro between two bounds without end.
        let is_chattering = self.steps.bounds_reached.get() as usize > 4 * self.network.stocks.len();
        if self.plan.is_rk4 && !is_chattering && sim.phase() == Phase::Running && !sim.is_stopped() {
            self.network.stocks.iter().for_each(|stock| stock.swings.borrow_mut().expect(stock.level.slope.get()));
            let end = self.grid_time().min(sim.plan.get().duration);
            let jump = self.dues.first(end - self.plan.tolerance, |block| self.plan.feeds_rates[block]);
            self.hold_mean_slopes(sim, jump.map_or(end, |(time, _)| time).max(sim.now()));
        }
        self.steps.bound_due.set(self.network.foresee_bounds(sim.now()));
        self.steps.is_open.set(false);
    }
}
