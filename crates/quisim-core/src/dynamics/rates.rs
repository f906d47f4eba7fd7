//! Works out the Flows' rates, and the slopes that hold until the next step.

use std::collections::HashSet;

use super::Dynamics;
use super::silent::Mode;
use crate::base::value::Value;
use crate::engine::{BlockId, Sim};
use crate::names::{Names, Reaction};
use crate::script::library::Integral;

/// Runge-Kutta's stages after the first: how far into the step each looks, and its weight.
const STAGES: [(f64, f64); 3] = [(0.5, 2.0), (0.5, 2.0), (1.0, 1.0)];

const ROUNDING: f64 = 1e-14;

impl Dynamics {
    /// A Flow's rate after limiting. While rates are being worked out, this one is if need be.
    pub(super) fn rate(&self, sim: &Sim, index: usize) -> f64 {
        let flow = &self.network.flows[index];
        match self.mode.get() {
            Mode::Supposing { .. } => return self.wish(sim, index).number(),
            Mode::Real if !self.steps.has_rates.get() => {
                return self.in_mode(sim, Mode::Starting, || self.rate(sim, index));
            }
            Mode::Real if !self.steps.is_computing.get() => return flow.rate.get(),
            _ => {}
        }
        self.refresh_wish(sim, index);
        if flow.is_provisional.get() && !flow.is_stale.get() {
            self.limit_around(sim, index);
        }
        flow.rate.get()
    }

    pub(super) fn wish(&self, sim: &Sim, index: usize) -> Value {
        let flow = &self.network.flows[index];
        let formula = || sim.integrand(flow.block);
        if flow.is_cut_off { Value::ZERO } else { sim.nested(BlockId::new(flow.block), formula).unwrap_or(Value::ZERO) }
    }

    pub(super) fn refresh_wish(&self, sim: &Sim, index: usize) {
        let flow = &self.network.flows[index];
        if !flow.is_stale.get() {
            return;
        } else if flow.is_busy.replace(true) {
            return self.note_loop(BlockId::new(flow.block));
        }
        let (value, loop_at) = self.noting_loops(|| self.wish(sim, index));
        flow.is_busy.set(false);
        let (wish, is_starting) = (value.number(), self.mode.get() == Mode::Starting);
        if !wish.is_finite() && !is_starting {
            self.refuse_value(sim, flow.block, "rate", value);
        }
        flow.wish.set(if wish.is_finite() { wish } else { 0.0 });
        flow.rate.set(if is_starting { wish } else { flow.wish.get() });
        flow.is_stale.set(is_starting && (loop_at.is_some() || !wish.is_finite()));
        flow.is_provisional.set(true);
    }

    /// Works out the Flows that compete with this one at a bound, and cuts them all.
    fn limit_around(&self, sim: &Sim, index: usize) {
        let network = &self.network;
        network.flows[index].is_provisional.set(false);
        let is_bounded = |&stock: &usize| {
            let stock = &network.stocks[stock];
            if (stock.lower.is_finite() || stock.upper.is_finite()) && !stock.is_starting.get() {
                self.start_stock(sim, stock);
            }
            stock.at_bounds() != [false; 2]
        };
        let mut open: Vec<usize> = network.flows[index].ends.into_iter().flatten().filter(is_bounded).collect();
        let mut seen: HashSet<usize> = HashSet::new();
        while let Some(stock) = open.pop() {
            if !seen.insert(stock) {
                continue;
            }
            for &rival in network.stocks[stock].flows.iter().filter(|&&rival| !network.flows[rival].is_busy.get()) {
                self.refresh_wish(sim, rival);
                network.flows[rival].is_provisional.set(false);
                open.extend(network.flows[rival].ends.into_iter().flatten().filter(is_bounded));
            }
        }
        if !seen.is_empty() {
            network.limit();
        }
    }

    pub(super) fn compute_rates(&self, sim: &Sim) {
        if !self.steps.has_rates.replace(true) {
            self.network.outdate_rates();
            // A loop of wires has no starting rate, and begins from 0.
            self.network.flows.iter().filter(|flow| flow.rate.get().is_nan()).for_each(|flow| flow.rate.set(0.0));
        }
        self.steps.is_computing.set(true);
        (0..self.network.flows.len()).for_each(|flow| self.refresh_wish(sim, flow));
        self.steps.is_computing.set(false);
        self.network.limit();
    }

    /// Whether they differ by more than rounding from those that were sent last.
    pub(super) fn have_rates_moved(&self, sim: &Sim) -> bool {
        let flows = &self.network.flows;
        let largest = flows.iter().map(|flow| flow.wish.get().abs()).fold(0.0, f64::max);
        flows
            .iter()
            .any(|flow| (flow.rate.get() - sim.value(sim.measure(flow.block, 0)).raw()).abs() > ROUNDING * largest)
    }

    pub(super) fn send_rates(&self, sim: &Sim) {
        for flow in self.network.written_order.iter().map(|&flow| &self.network.flows[flow]) {
            let measures = [(0, flow.rate.get()), (1, flow.total.value.get())].map(|(port, number)| {
                let measure = sim.measure(flow.block, port);
                let has_changed = sim.value(measure).raw() != number;
                sim.store(measure, Value::plain(number));
                has_changed.then_some(measure)
            });
            measures.into_iter().flatten().for_each(|measure| sim.send(measure));
            // What was read of it on the way may differ from the outcome, even if that is the old rate.
            Names::expect(sim).note_change(sim, flow.block);
        }
    }

    pub(super) fn for_each_integral(&self, visit: impl Fn(&Integral)) {
        self.network.for_each_integral(&visit);
        self.for_each_memory(|memory| memory.stages().iter().for_each(&visit));
    }

    pub(super) fn derive(&self, sim: &Sim) {
        let moment = self.moment(sim);
        self.network.derive(moment.elapsed);
        self.for_each_memory(|memory| memory.derive(moment));
    }

    /// Replaces the slopes of this instant with the classical Runge-Kutta mean up to the time `until`.
    pub(super) fn hold_mean_slopes(&self, sim: &Sim, until: f64) {
        let (now, flows) = (sim.now(), &self.network.flows);
        let instant: Vec<[f64; 2]> = flows.iter().map(|flow| [flow.wish.get(), flow.rate.get()]).collect();
        self.for_each_integral(|integral| integral.weigh_slope(1.0));
        for (share, weight) in STAGES {
            let mode = Mode::Stage { time: now + share * (until - now), middle: now.midpoint(until) };
            let pass = || self.in_mode(sim, mode, || self.noting_loops(|| self.evaluate_stage(sim)).1);
            // In a loop through a memory, the first pass gets the outputs right and the second the inputs.
            if pass().is_some() {
                pass();
            }
            self.in_mode(sim, mode, || self.derive(sim));
            self.for_each_integral(|integral| integral.weigh_slope(weight));
        }
        self.for_each_integral(|integral| integral.hold_mean_slope(6.0));
        self.for_each_memory(|memory| memory.forget_trials());
        for (flow, [wish, rate]) in flows.iter().zip(instant) {
            flow.wish.set(wish);
            flow.rate.set(rate);
        }
    }

    fn evaluate_stage(&self, sim: &Sim) {
        self.network.outdate_rates();
        self.compute_rates(sim);
        for &block in self.plan.stepping.iter().filter(|&&block| self.callers[block].reaction == Reaction::Sends) {
            let mut has_stages = false;
            self.callers[block].for_each_memory(|memory| has_stages |= !memory.stages().is_empty());
            if has_stages {
                sim.preview_measure(block, 0);
            }
        }
    }
}
