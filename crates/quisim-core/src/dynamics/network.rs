//! The Stocks and Flows of a run, as numbers.

use std::cell::{Cell, RefCell};

use super::divergence::Swings;
use super::plan::StepPlan;
use super::release::Release;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, Graph};
use crate::names::Bindings;
use crate::script::library::Integral;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Stock(usize),
    Flow(usize),
    Elsewhere,
}

#[derive(Clone, Default)]
pub(super) struct Stock {
    pub block: usize,
    pub lower: f64,
    pub upper: f64,
    /// The level is NaN until it has started.
    pub level: Integral,
    pub start: Cell<f64>,
    pub is_starting: Cell<bool>,
    /// By component: how much of the level it is.
    contents: Box<[Integral]>,
    /// By component: the shares that hold while the level is 0.
    shares: Box<[Cell<f64>]>,
    starting_shares: Box<[f64]>,
    pub flows: Vec<usize>,
    /// What is left of the Flows that push it past its lower and its upper bound: 1 if they are not cut.
    pub scales: [Cell<f64>; 2],
    /// When it reaches a bound at the held rates.
    pub bound_due: Cell<f64>,
    pub has_changed: Cell<bool>,
    pub swings: RefCell<Swings>,
}

#[derive(Clone, Default)]
pub(super) struct Flow {
    pub block: usize,
    /// The Stocks at its inlet and its outlet.
    pub ends: [Option<usize>; 2],
    /// It moves amounts at events, and has no rate.
    pub is_event: bool,
    /// It is piped to a Stock that is switched off.
    pub is_cut_off: bool,
    pub priority: f64,
    shares: Box<[f64]>,
    /// The rate before and after limiting.
    pub wish: Cell<f64>,
    pub rate: Cell<f64>,
    pub total: Integral,
    pub is_stale: Cell<bool>,
    pub is_busy: Cell<bool>,
    /// A bound may yet cut its rate.
    pub is_provisional: Cell<bool>,
    pub release: Option<RefCell<Release>>,
}

#[derive(Clone)]
pub(super) struct Network {
    pub stocks: Box<[Stock]>,
    /// The Flows, each after those that it depends on.
    pub flows: Box<[Flow]>,
    /// The Flows' numbers in the order of the text.
    pub written_order: Box<[usize]>,
    pub places: Box<[Place]>,
    pub components: usize,
}

fn shares(block: &Block, plan: &StepPlan) -> Box<[f64]> {
    let mut shares = vec![0.0; plan.components.len()];
    for (name, share) in block.list("components").iter().zip(block.numbers("shares")) {
        shares[plan.components[&name.to_string()]] = share;
    }
    shares.into()
}

impl Stock {
    fn new(index: usize, block: &Block, plan: &StepPlan) -> Self {
        let starting_shares = shares(block, plan);
        Self {
            block: index,
            lower: block.number("lower"),
            upper: block.number("upper"),
            contents: vec![Integral::default(); starting_shares.len()].into(),
            shares: starting_shares.iter().map(|&share| share.into()).collect(),
            starting_shares,
            ..Self::default()
        }
    }

    pub fn start_at(&self, level: f64) {
        let level = level.clamp(self.lower, self.upper);
        self.start.set(level);
        self.level.restart(level);
        for ((content, share), &start) in self.contents.iter().zip(&self.shares).zip(&self.starting_shares) {
            content.restart(level * start);
            share.set(start);
        }
    }

    #[inline]
    pub fn level_after(&self, elapsed: f64) -> f64 {
        self.level.after(elapsed).clamp(self.lower, self.upper)
    }

    /// Whether it stands at its lower and at its upper bound.
    #[inline]
    pub fn at_bounds(&self) -> [bool; 2] {
        [self.level.value.get() <= self.lower, self.level.value.get() >= self.upper]
    }

    pub fn share(&self, component: usize, elapsed: f64) -> f64 {
        match self.level.after(elapsed) {
            0.0 => self.shares[component].get(),
            level => (self.contents[component].after(elapsed) / level).clamp(0.0, 1.0),
        }
    }

    /// Changes the level by hand, or takes rounding out of it. The mix stays.
    pub fn set_level(&self, level: f64) {
        self.level.value.set(level);
        if level == 0.0 {
            self.contents.iter().for_each(|content| content.value.set(0.0));
        }
    }

    fn remember_shares(&self) {
        self.shares.iter().enumerate().for_each(|(component, share)| share.set(self.share(component, 0.0)));
    }
}

impl Flow {
    /// The Stocks that an amount of this sign leaves and enters.
    #[inline]
    pub fn directed(&self, sign: f64) -> [Option<usize>; 2] {
        if sign < 0.0 { [self.ends[1], self.ends[0]] } else { self.ends }
    }
}

impl Network {
    pub fn new(graph: &Graph, bindings: &Bindings, plan: &StepPlan) -> Self {
        let mut places = vec![Place::Elsewhere; graph.blocks.len()];
        let (mut stocks, mut flows) = (Vec::new(), Vec::new());
        for (index, block) in
            graph.blocks.iter().enumerate().filter(|(_, it)| it.role() == Role::Stock && it.flag("active"))
        {
            places[index] = Place::Stock(stocks.len());
            stocks.push(Stock::new(index, block, plan));
        }
        for (index, block) in
            bindings.order.iter().map(|&index| (index, &graph.blocks[index])).filter(|it| it.1.role() == Role::Flow)
        {
            let pipe = |side| block.ports(side)[0].links.first().map(|&pipe| &graph.links[pipe]);
            let piped = [pipe(Side::Inlet).map(|pipe| pipe.from.block), pipe(Side::Outlet).map(|pipe| pipe.to.block)];
            let ends = piped.map(|block| if let Place::Stock(stock) = places[block?] { Some(stock) } else { None });
            // What goes straight back where it came from changes nothing there.
            for stock in ends.into_iter().flatten().filter(|_| ends[0] != ends[1]) {
                stocks[stock].flows.push(flows.len());
            }
            let curve = bindings.curve(block).and_then(|table| bindings.tables[table].clone());
            places[index] = Place::Flow(flows.len());
            flows.push(Flow {
                block: index,
                ends: if ends[0] == ends[1] { [None; 2] } else { ends },
                is_event: bindings.is_event_flow(index),
                is_cut_off: piped.map(|end| end.is_some()) != ends.map(|end| end.is_some()),
                priority: block.number("priority"),
                shares: shares(block, plan),
                release: curve.map(|curve| Release::new(curve, plan.grid).into()),
                ..Flow::default()
            });
        }
        let written_order =
            places.iter().filter_map(|place| if let Place::Flow(flow) = place { Some(*flow) } else { None }).collect();
        let components = plan.components.len();
        let network =
            Self { stocks: stocks.into(), flows: flows.into(), written_order, places: places.into(), components };
        network.reset();
        network
    }

    pub fn reset(&self) {
        for stock in &self.stocks {
            stock.start_at(f64::NAN);
            stock.bound_due.set(f64::INFINITY);
            stock.swings.take();
        }
        for flow in &self.flows {
            flow.wish.set(0.0);
            flow.rate.set(if flow.is_event { 0.0 } else { f64::NAN });
            flow.total.restart(0.0);
            flow.release.iter().for_each(|release| release.borrow_mut().reset());
        }
        self.outdate_rates();
    }

    pub fn outdate_rates(&self) {
        self.flows.iter().for_each(|flow| flow.is_stale.set(!flow.is_event));
    }

    #[inline]
    pub fn flow_of(&self, block: usize) -> &Flow {
        let Place::Flow(flow) = self.places[block] else { unreachable!("only a Flow is asked for as one") };
        &self.flows[flow]
    }

    pub fn for_each_integral(&self, visit: impl Fn(&Integral)) {
        for stock in &self.stocks {
            visit(&stock.level);
            stock.contents.iter().for_each(&visit);
        }
        self.flows.iter().for_each(|flow| visit(&flow.total));
    }

    /// Moves on at the held rates. Stocks that are due at a bound by `time` stand exactly on it.
    pub fn advance(&self, elapsed: f64, time: f64) {
        self.stocks.iter().for_each(Stock::remember_shares);
        self.for_each_integral(|integral| integral.advance(elapsed));
        for stock in &self.stocks {
            let bound = if stock.level.slope.get() < 0.0 { stock.lower } else { stock.upper };
            stock.set_level(if stock.bound_due.get() <= time { bound } else { stock.level_after(0.0) });
        }
    }

    /// The Stock that reaches a bound first, with the time.
    pub fn foresee_bounds(&self, now: f64) -> Option<(f64, usize)> {
        let mut first = None;
        for stock in &self.stocks {
            let slope = stock.level.slope.get();
            let room = if slope < 0.0 { stock.lower } else { stock.upper } - stock.level.value.get();
            let due = if slope == 0.0 || room.is_infinite() {
                f64::INFINITY
            } else {
                (now + room / slope).max(now.next_up())
            };
            stock.bound_due.set(due);
            if due < first.map_or(f64::INFINITY, |(time, _)| time) {
                first = Some((due, stock.block));
            }
        }
        first
    }

    /// A component's share of what a Flow carries in the direction of `sign`.
    pub fn carried(&self, flow: &Flow, sign: f64, component: usize, elapsed: f64) -> f64 {
        flow.directed(sign)[0].map_or_else(|| flow.shares[component], |it| self.stocks[it].share(component, elapsed))
    }

    /// Moves an amount at once.
    pub fn shift(&self, flow: &Flow, amount: f64) {
        let ends =
            || flow.ends.iter().zip([-amount, amount]).filter_map(|(end, gain)| Some((&self.stocks[(*end)?], gain)));
        ends().for_each(|(stock, _)| stock.remember_shares());
        for component in 0..self.components {
            let share = self.carried(flow, amount, component, 0.0);
            ends().for_each(|(stock, gain)| stock.contents[component].add(gain * share));
        }
        for (stock, gain) in ends() {
            let level = stock.level.value.get();
            let bound = [stock.lower, stock.upper].into_iter().find(|bound| bound - level == gain);
            stock.set_level(bound.unwrap_or(level + gain).clamp(stock.lower, stock.upper));
        }
        flow.total.add(amount);
    }

    /// Sets the slopes from the rates, with the mixes as they are after `elapsed`.
    pub fn derive(&self, elapsed: f64) {
        let carried = (self.components > 0).then(|| self.mixes(elapsed));
        self.for_each_integral(|integral| integral.slope.set(0.0));
        for (index, flow) in self.flows.iter().enumerate() {
            let rate = flow.rate.get();
            flow.total.slope.set(rate);
            for (end, gain) in flow.ends.iter().zip([-rate, rate]) {
                let Some(stock) = end.map(|stock| &self.stocks[stock]) else { continue };
                stock.level.add_slope(gain);
                for (content, share) in stock.contents.iter().zip(carried.iter().flat_map(|mixes| &mixes[index])) {
                    content.add_slope(gain * share);
                }
            }
        }
        // Rounding must not lift a Stock off the bound that holds it.
        for stock in self.stocks.iter().filter(|stock| stock.at_bounds() != [false; 2]) {
            let (slope, [is_low, is_high]) = (stock.level.slope.get(), stock.at_bounds());
            let turnover: f64 = stock.flows.iter().map(|&flow| self.flows[flow].rate.get().abs()).sum();
            if is_low && slope < 0.0 || is_high && slope > 0.0 || slope.abs() <= turnover * 4.0 * f64::EPSILON {
                stock.level.slope.set(0.0);
            }
        }
    }

    /// The mixes, by Flow and component. An empty Stock hands on the mix that comes in.
    fn mixes(&self, elapsed: f64) -> Vec<Vec<f64>> {
        let carried = |flow: &Flow, component| self.carried(flow, flow.rate.get(), component, elapsed);
        let empty: Vec<usize> =
            (0..self.stocks.len()).filter(|&it| self.stocks[it].level.after(elapsed) == 0.0).collect();
        for _ in 0..empty.len() {
            let mut has_changed = false;
            for (&index, stock) in empty.iter().map(|index| (index, &self.stocks[*index])) {
                let flows = stock.flows.iter().map(|&flow| &self.flows[flow]);
                let inflows = flows.filter(|flow| flow.directed(flow.rate.get())[1] == Some(index));
                let inflow: f64 = inflows.clone().map(|flow| flow.rate.get().abs()).sum();
                for (component, share) in stock.shares.iter().enumerate().filter(|_| inflow > 0.0) {
                    let mixed =
                        inflows.clone().map(|flow| flow.rate.get().abs() * carried(flow, component)).sum::<f64>()
                            / inflow;
                    has_changed |= share.replace(mixed) != mixed;
                }
            }
            if !has_changed {
                break;
            }
        }
        self.flows.iter().map(|flow| (0..self.components).map(|component| carried(flow, component)).collect()).collect()
    }
}
