//! `EVENTFLOW`: amounts that move at once, when an entity does.

use super::Dynamics;
use super::network::{Flow, Place};
use crate::base::value::Value;
use crate::declaration::Side;
use crate::engine::Sim;
use crate::names::Names;

impl Dynamics {
    pub(super) fn note_move(&self, sim: &Sim, block: usize, is_entering: bool) {
        let flows = &self.plan.event_flows[block];
        // Entering counts only where there is no leaving.
        if !flows.is_empty() && is_entering == sim.graph.blocks[block].ports(Side::Outlet).is_empty() {
            self.transfers.borrow_mut().extend(flows);
            Names::expect(sim).ask_to_catch_up(sim);
        }
    }

    /// For a Transition that is firing, while its agent is still at hand.
    pub fn transfer_for(&self, sim: &Sim, transition: usize) {
        self.plan.event_flows[transition].iter().for_each(|&flow| self.transfer(sim, flow));
    }

    pub(super) fn transfer(&self, sim: &Sim, block: usize) {
        let Place::Flow(index) = self.network.places[block] else { return };
        let (flow, quantity) = (&self.network.flows[index], self.wish(sim, index));
        if !quantity.number().is_finite() {
            return self.refuse_value(sim, block, "rate", quantity);
        }
        let mut amount = self.movable(flow, quantity.number(), self.elapsed(sim));
        if amount == 0.0 {
            return;
        }
        self.open_step(sim, || {
            amount = self.movable(flow, quantity.number(), 0.0);
            self.network.shift(flow, amount);
        });
        self.sample_transfer(sim, block, amount);
        let [rate, total] = [0, 1].map(|port| sim.measure(block, port));
        sim.store(total, flow.total.value.get().into());
        sim.emit(rate, amount.into());
        sim.send(total);
        sim.emit(rate, Value::ZERO);
    }

    /// Gives as much of the quantity as the bounds allow.
    fn movable(&self, flow: &Flow, quantity: f64, elapsed: f64) -> f64 {
        let [from, to] = flow.directed(quantity).map(|stock| Some(&self.network.stocks[stock?]));
        let supply = from.map_or(f64::INFINITY, |stock| stock.level_after(elapsed) - stock.lower);
        let room = to.map_or(f64::INFINITY, |stock| stock.upper - stock.level_after(elapsed));
        quantity.abs().min(supply).min(room).copysign(quantity)
    }
}
