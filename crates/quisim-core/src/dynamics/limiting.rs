//! A Stock at a bound scales down the Flows that push past it, all by the same factor.

use std::collections::VecDeque;

use super::network::{Flow, Network};

/// Round a circle of Stocks at their bounds the scales only approach their values. Each Stock gets this many turns.
const TURNS: usize = 2_000;
/// What rounding may leave of a balance, as a share of what passes through.
const SLACK: f64 = 1e-12;

/// A Stock's bounds are numbered like a Flow's ends: what leaves it pushes at the lower one, 0.
impl Network {
    pub fn limit(&self) {
        for flow in &self.flows {
            flow.rate.set(flow.wish.get());
        }
        if self.stocks.iter().all(|stock| stock.at_bounds() == [false; 2]) {
            return;
        }
        self.stocks.iter().flat_map(|stock| &stock.scales).for_each(|scale| scale.set(1.0));
        let mut open: VecDeque<usize> = (0..self.stocks.len()).filter(|&it| self.is_at_a_bound(it)).collect();
        let mut turns = TURNS * open.len();
        while let Some(stock) = open.pop_front() {
            turns = turns.saturating_sub(1);
            for bound in (0..2).filter(|&bound| self.stocks[stock].at_bounds()[bound]) {
                let scale = if turns > 0 { self.fair_scale(stock, bound) } else { self.last_resort(stock, bound) };
                if self.stocks[stock].scales[bound].replace(scale) != scale {
                    self.apply_scales(stock, bound, &mut open);
                }
            }
        }
    }

    pub fn is_at_a_bound(&self, stock: usize) -> bool {
        self.stocks[stock].at_bounds() != [false; 2]
    }

    /// The Flows that push a Stock towards a bound.
    fn pushing(&self, stock: usize, bound: usize) -> impl Iterator<Item = &Flow> + Clone {
        let flows = self.stocks[stock].flows.iter().map(|&flow| &self.flows[flow]);
        flows.filter(move |flow| flow.directed(flow.wish.get())[bound] == Some(stock))
    }

    fn throughput(&self, stock: usize, bound: usize) -> f64 {
        self.pushing(stock, bound).map(|flow| flow.rate.get().abs()).sum()
    }

    fn scale_at(&self, flow: &Flow, end: usize) -> f64 {
        flow.directed(flow.wish.get())[end].map_or(1.0, |stock| self.stocks[stock].scales[end].get())
    }

    /// The scale at which the Flows take just what the others make room for. One that its far end cuts harder leaves
    /// more for the rest.
    fn fair_scale(&self, stock: usize, bound: usize) -> f64 {
        let room = self.throughput(stock, 1 - bound);
        let claims = self.pushing(stock, bound).map(|flow| (flow.wish.get().abs(), self.scale_at(flow, 1 - bound)));
        if claims.clone().map(|(wish, cap)| wish * cap).sum::<f64>() <= room {
            return 1.0;
        }
        let mut scale = 0.0;
        loop {
            let (capped, free) = claims.clone().fold((0.0, 0.0), |(capped, free), (wish, cap)| match cap <= scale {
                true => (capped + wish * cap, free),
                false => (capped, free + wish),
            });
            let next = (room - capped) / free;
            if !(next > scale && next.is_finite()) {
                return scale;
            }
            scale = next;
        }
    }

    /// Stops what would still make something out of nothing.
    fn last_resort(&self, stock: usize, bound: usize) -> f64 {
        let is_balanced = self.throughput(stock, bound) * (1.0 - SLACK) <= self.throughput(stock, 1 - bound);
        if is_balanced { self.stocks[stock].scales[bound].get() } else { 0.0 }
    }

    fn apply_scales(&self, stock: usize, bound: usize, open: &mut VecDeque<usize>) {
        for flow in self.pushing(stock, bound) {
            let rate = flow.wish.get() * self.scale_at(flow, 0).min(self.scale_at(flow, 1)) + 0.0;
            let has_changed = flow.rate.replace(rate) != rate;
            // Also if the rate stands: the far end shares out by our scale.
            let far = flow.directed(flow.wish.get())[1 - bound].filter(|&far| self.is_at_a_bound(far));
            let again = Some(stock).filter(|_| has_changed && self.stocks[stock].at_bounds() == [true; 2]);
            for next in far.into_iter().chain(again) {
                if !open.contains(&next) {
                    open.push_back(next);
                }
            }
        }
    }
}
