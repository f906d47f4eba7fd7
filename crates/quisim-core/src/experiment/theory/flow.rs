//! Solves the traffic equations: how many entities reach each block per unit of time, and how old they are.

use super::formulas::Means;
use super::network::{Exit, Network, Node};
use super::station::Station;
use crate::graph::Attributes;

/// Visits of blocks before a loop counts as one that entities never leave.
const MOST_VISITS: usize = 3_000_000;

/// NaN where it is not known.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flow {
    pub rate: f64,
    /// The rate times the mean time since the entities were created.
    pub age: f64,
}

impl Flow {
    const UNKNOWN: Self = Self { rate: f64::NAN, age: f64::NAN };

    fn share(self, share: f64) -> Self {
        if share == 0.0 { Self::default() } else { Self { rate: self.rate * share, age: self.age * share } }
    }

    fn delayed(self, time: f64) -> Self {
        if self.rate == 0.0 { self } else { Self { age: self.age + self.rate * time, ..self } }
    }

    fn is_same(self, other: Self) -> bool {
        [(self.rate, other.rate), (self.age, other.age)].iter().all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
    }
}

/// What becomes of a station's arrivals.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Exact(Means),
    /// All are served, as fast as the servers can.
    Served,
    Unknown,
}

enum Step {
    Create(f64),
    /// The outlet's share of the block's entities.
    Pass(f64),
    Serve(usize),
    Renege(usize),
    Spill(usize),
    Unknown,
}

/// Entities that go from `from` to the block that holds the term. Those of a station come from its entrance.
struct Term {
    from: usize,
    step: Step,
}

pub(super) struct Traffic<'a> {
    network: &'a Network<'a>,
    stations: &'a [Station],
    terms: Vec<Vec<Term>>,
}

impl<'a> Traffic<'a> {
    pub fn new(network: &'a Network, stations: &'a [Station]) -> Self {
        let mut traffic = Self { network, stations, terms: network.nodes.iter().map(|_| Vec::new()).collect() };
        let mut station_of = vec![None; network.nodes.len()];
        for (index, station) in stations.iter().enumerate() {
            (station_of[station.entrance()], station_of[station.server]) = (Some(index), Some(index));
        }
        for &block in &network.order {
            match (&network.nodes[block], station_of[block]) {
                (Node::Source(gap), _) => traffic.add(block, 0, block, Step::Create(1.0 / gap.mean)),
                (Node::Route { shares, .. }, _) => {
                    for (outlet, &share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                        traffic.add(block, outlet, block, Step::Pass(share));
                    }
                }
                (Node::Server { .. }, Some(index)) => {
                    traffic.add(block, 0, stations[index].entrance(), Step::Serve(index))
                }
                (Node::Line { patience: Some(_), .. }, Some(index)) => {
                    traffic.add(block, 1, block, Step::Renege(index))
                }
                (Node::Line { .. }, Some(_)) => {}
                (Node::Line { .. }, None) => traffic.add(block, 0, block, Step::Pass(1.0)),
                _ => traffic.add_unknown(network.receivers(block)),
            }
        }
        for (index, station) in stations.iter().enumerate() {
            // With several ways past a station, each gets a part that depends on where its entities came from.
            match station.spills[..] {
                [first, ..] if station.spills.iter().all(|&spill| spill == first) => {
                    traffic.terms[first].push(Term { from: station.entrance(), step: Step::Spill(index) });
                }
                _ => traffic.add_unknown(station.spills.clone()),
            }
        }
        traffic
    }

    fn add(&mut self, block: usize, outlet: usize, from: usize, step: Step) {
        let targets = self.network.targets(block, outlet);
        match self.network.exit(block, outlet) {
            Exit::Free(next) | Exit::Overflow { next, .. } => self.terms[next].push(Term { from, step }),
            // What is offered still tells the load.
            Exit::Blocked if targets.len() == 1 => self.terms[targets[0]].push(Term { from, step }),
            Exit::Blocked => self.add_unknown(targets),
        }
        if matches!(self.network.nodes[block], Node::Server { .. }) && self.network.exit(block, outlet) == Exit::Blocked
        {
            self.add_unknown(self.network.targets(block, outlet));
        }
    }

    fn add_unknown(&mut self, blocks: Vec<usize>) {
        blocks.into_iter().for_each(|block| self.terms[block].push(Term { from: block, step: Step::Unknown }));
    }

    /// The flow that is offered to each block. `fates` has one for each station.
    pub fn solve(&self, fates: &[Fate]) -> Vec<Flow> {
        let order = &self.network.order;
        let mut flows = vec![Flow::default(); self.terms.len()];
        let rounds = MOST_VISITS / self.terms.iter().map(|terms| terms.len() + 1).sum::<usize>().max(1);
        for round in 0.. {
            let mut has_changed = false;
            for &block in order {
                let parts = self.terms[block].iter().map(|term| self.part(&term.step, flows[term.from], fates));
                let sum = parts.fold(Flow::default(), |a, b| Flow { rate: a.rate + b.rate, age: a.age + b.age });
                if !sum.is_same(flows[block]) && (round <= rounds || !flows[block].rate.is_nan()) {
                    (flows[block], has_changed) = (if round > rounds { Flow::UNKNOWN } else { sum }, true);
                }
            }
            if !has_changed {
                break;
            }
        }
        flows
    }

    fn part(&self, step: &Step, flow: Flow, fates: &[Fate]) -> Flow {
        let index = match *step {
            Step::Create(rate) => return Flow { rate, age: 0.0 },
            Step::Pass(share) => return flow.share(share),
            Step::Unknown => return Flow::UNKNOWN,
            Step::Serve(index) | Step::Renege(index) | Step::Spill(index) => index,
        };
        let station = &self.stations[index];
        let means = match (fates[index], step) {
            (Fate::Exact(means), _) => means,
            (Fate::Served, Step::Serve(_)) if station.is_overloaded(flow.rate) => {
                return Flow { rate: station.servers / station.service.mean, age: f64::NAN };
            }
            (Fate::Served, Step::Serve(_)) => return Flow { age: f64::NAN, ..flow },
            _ => return Flow::UNKNOWN,
        };
        // Who is turned away or gives up may depend on how long they took to get here, and on the order of service.
        let is_last_first = station.line.is_some_and(|line| !self.network.diagram.blocks[line].flag("ascending"));
        let is_fair = station.serves_all() || (flow.age == 0.0 && !(is_last_first && station.patience.is_some()));
        let flow = if is_fair { flow } else { Flow { age: f64::NAN, ..flow } };
        match step {
            Step::Serve(_) => flow.share(means.served).delayed(means.wait_until_served + station.service.mean),
            Step::Renege(_) => {
                let waited = means.waiting / flow.rate - means.served * means.wait_until_served;
                flow.share(means.reneged).delayed(waited / means.reneged)
            }
            _ => flow.share(means.lost),
        }
    }
}
