//! Recognises from a model's diagram where queueing theory is exact, and gives its long-run means.

mod check;
mod flaws;
mod flow;
mod formulas;
mod inputs;
mod network;
mod station;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use check::{Agreement, Expectation};

use self::flaws::Flaws;
use self::flow::{Fate, Flow, Traffic};
use self::formulas::Means;
use self::inputs::Flaw;
use self::network::{Exit, Network, Node, carries_entities};
use self::station::Station;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::declaration::Role;
use crate::graph::{Block, Diagram};

/// Entity blocks.
pub const MOST_BLOCKS: usize = 5_000;

pub(crate) const LOAD: &str = "measureLoad";
pub(crate) const WAIT: &str = "measureWait";
pub(crate) const SOJOURN: &str = "measureSojourn";

/// Blocks are indices into the diagram.
#[derive(Clone, Debug, Default)]
pub struct Theory {
    /// In the order of the flow.
    pub stations: Vec<StationTheory>,
    /// By block and measure.
    pub predictions: BTreeMap<(usize, &'static str), Prediction>,
    pub warnings: Vec<Diagnostic>,
    /// The model has more than [`MOST_BLOCKS`], so it was not looked at.
    pub is_too_large: bool,
}

/// A Perform with its Queue.
#[derive(Clone, Debug)]
pub struct StationTheory {
    pub server: usize,
    /// Such as `M/M/3`, or `None` where the station is not understood.
    pub kind: Option<String>,
    /// The work that is offered to it, as a share of what it can do.
    pub load: Option<f64>,
    /// Its Queue, if that grows without end.
    pub(crate) endless_line: Option<usize>,
    /// The shares of its arrivals that are turned away, and that give up.
    pub(crate) lost: Option<f64>,
    pub(crate) reneged: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Prediction {
    Exact(f64),
    /// By Allen and Cunneen, with the assumption that keeps it from being exact.
    Approximate(f64, String),
    /// The broken assumption.
    None(String),
}

impl Prediction {
    pub fn value(&self) -> Option<f64> {
        if let Self::Exact(value) | Self::Approximate(value, _) = self { Some(*value) } else { None }
    }

    pub fn flaw(&self) -> Option<&str> {
        if let Self::Approximate(_, flaw) | Self::None(flaw) = self { Some(flaw) } else { None }
    }
}

impl StationTheory {
    /// Such as `M/M/2/5, load 0.8, 4.5% turned away`.
    pub fn summary(&self) -> String {
        let share = |share: Option<f64>, what| share.map(|share| format!("{}% {what}", rounded(100.0 * share)));
        let parts = [
            Some(self.kind.clone().unwrap_or_else(|| "no formula".to_owned())),
            self.load.map(|load| format!("load {}", rounded(load))),
            share(self.lost, "turned away"),
            share(self.reneged, "give up"),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Theory {
    pub fn of(diagram: &Diagram) -> Self {
        if diagram.blocks.iter().filter(|block| carries_entities(block)).count() > MOST_BLOCKS {
            return Self { is_too_large: true, ..Self::default() };
        }
        let network = Network::new(diagram);
        let stations = Station::all(&network);
        let mut analysis =
            Analysis { flaws: Flaws::new(&network, &stations), network: &network, theory: Self::default() };
        let traffic = Traffic::new(&network, &stations);
        // Exact stations have only loss-free ones upstream, so the first solution gives all their rates.
        let plain = |station: &Station| if station.serves_all() { Fate::Served } else { Fate::Unknown };
        let flows = traffic.solve(&stations.iter().map(plain).collect::<Vec<_>>());
        stations.iter().for_each(|station| analysis.note_instability(station, flows[station.entrance()].rate));
        let fate = |station| analysis.exact_means(station, &flows).map_or_else(|_| plain(station), Fate::Exact);
        let flows = traffic.solve(&stations.iter().map(fate).collect::<Vec<_>>());
        stations.iter().for_each(|station| analysis.describe(station, &flows));
        network.order.iter().for_each(|&block| analysis.describe_rest(block, &flows));
        analysis.theory
    }
}

/// The warning that more come than can be served, whether a formula or a run has shown it. The figures stand in the
/// help, so that one message serves all combinations of a sweep.
pub(crate) fn overload(block: &Block, message: String, evidence: &str) -> Diagnostic {
    let help = format!("{evidence}; keeping up takes more servers, shorter service or fewer arrivals");
    Diagnostic::warning(message).at(block.span.clone()).help(help)
}

pub(crate) fn growth_of(line: &str) -> String {
    format!("{line} grows without end, and results depend on the length of the run")
}

struct Analysis<'a> {
    network: &'a Network<'a>,
    flaws: Flaws,
    theory: Theory,
}

impl Analysis<'_> {
    fn note_instability(&mut self, station: &Station, rate: f64) {
        if station.serves_all() && station.is_overloaded(rate) {
            let flaw = format!("{} is overloaded, so there is no steady state", self.network.id(station.server));
            self.flaws.own[station.server].get_or_insert_with(|| flaw.clone());
            self.flaws.spread(self.network, station.followers(self.network), &flaw);
        }
    }

    fn own_flaw(&self, station: &Station) -> Option<Flaw> {
        let own = |block: usize| self.flaws.own[block].clone();
        own(station.entrance()).or_else(|| own(station.server))
    }

    fn exact_means(&self, station: &Station, flows: &[Flow]) -> Result<Means, Flaw> {
        let (id, rate) = (self.network.id(station.server), flows[station.entrance()].rate);
        let of_arrivals = || self.flaws.of_arrivals[station.entrance()].clone();
        match self.own_flaw(station).or_else(of_arrivals).or_else(|| station.flaw(self.network)) {
            Some(flaw) => Err(flaw),
            None if rate.is_nan() => Err(format!("entities hardly ever leave the loop that feeds {id}")),
            None => {
                station.means(rate, 1.0).ok_or_else(|| format!("the numbers of {id} are too large to compute with"))
            }
        }
    }

    fn approximate_means(&self, station: &Station, rate: f64) -> Option<Means> {
        let is_plain = station.serves_all() && station.line.is_some() && station.order_flaw(self.network).is_none();
        let is_sound = is_plain && self.own_flaw(station).is_none() && !station.is_overloaded(rate);
        let is_poisson = self.flaws.of_arrivals[station.entrance()].is_none();
        let variability = if is_poisson { 1.0 } else { self.renewal_variability(station.entrance())? };
        is_sound.then(|| station.means(rate, variability))?
    }

    /// Of the gaps between a block's arrivals, if they all come straight from one Arrive.
    fn renewal_variability(&self, mut block: usize) -> Option<f64> {
        let (network, mut share) = (self.network, 1.0);
        for _ in &network.order {
            let [sender] = network.senders(block)[..] else { return None };
            let leads_here = |outlet| network.exit(sender, outlet) == Exit::Free(block);
            match &network.nodes[sender] {
                _ if self.flaws.own[sender].is_some() => return None,
                Node::Source(gap) if leads_here(0) => return Some(share * gap.variability + 1.0 - share),
                Node::Route { shares, .. } => share *= shares[(0..shares.len()).find(|&outlet| leads_here(outlet))?],
                _ => return None,
            }
            block = sender;
        }
        None
    }

    fn describe(&mut self, station: &Station, flows: &[Flow]) {
        let (rate, exact) = (flows[station.entrance()].rate, self.exact_means(station, flows));
        let means = exact.clone().ok().or_else(|| self.approximate_means(station, rate));
        let predict = |value: Option<f64>| match (value.filter(|value| value.is_finite()), exact.clone()) {
            (Some(value), Ok(_)) => Prediction::Exact(value),
            (Some(value), Err(flaw)) => Prediction::Approximate(value, flaw),
            (None, Err(flaw)) => Prediction::None(flaw),
            (None, Ok(_)) => Prediction::None(format!("nothing reaches {}", self.network.id(station.server))),
        };
        let predictions = &mut self.theory.predictions;
        predictions.insert((station.server, LOAD), predict(means.map(|means| means.busy)));
        if let Some(line) = station.line {
            let wait = |means: Means| means.waiting / (rate * (means.served + means.reneged));
            predictions.insert((line, LOAD), predict(means.map(|means| means.waiting)));
            predictions.insert((line, WAIT), predict(means.map(wait)));
        }
        let load = Some(station.load(rate)).filter(|load| load.is_finite() && station.servers.is_finite());
        let overload = load.filter(|_| station.is_overloaded(rate));
        let exact_means = exact.as_ref().ok();
        self.theory.stations.push(StationTheory {
            server: station.server,
            kind: means.map(|_| station.kind(self.flaws.of_arrivals[station.entrance()].is_none())),
            load,
            endless_line: overload.and(station.line).filter(|_| station.serves_all()),
            lost: exact_means.filter(|_| !station.spills.is_empty()).map(|means| means.lost),
            reneged: exact_means.filter(|_| station.patience.is_some()).map(|means| means.reneged),
        });
        if let Some(load) = overload {
            self.warn_of_load(station, load);
        }
    }

    fn warn_of_load(&mut self, station: &Station, load: f64) {
        let server = &self.network.diagram.blocks[station.server];
        let outcome = match station.line {
            Some(line) if station.serves_all() => growth_of(self.network.id(line)),
            _ => "it cannot serve all who come".to_owned(),
        };
        let message = format!("{} has a load of 1 or more: {outcome}", server.id);
        self.theory.warnings.push(overload(server, message, &format!("{} has a load of {}", server.id, rounded(load))));
    }

    /// Leaves, and the Queues and Performs that are no part of a station.
    fn describe_rest(&mut self, index: usize, flows: &[Flow]) {
        let (block, Flow { rate, age }) = (&self.network.diagram.blocks[index], flows[index]);
        let flaw = self.flaws.of(index).cloned();
        let (measures, prediction): (&[&str], _) = match block.role() {
            Role::Sink if (age / rate).is_finite() && self.is_reached_freely(index) => {
                (&[SOJOURN], Prediction::Exact(age / rate))
            }
            Role::Sink => (&[SOJOURN], Prediction::None(self.sojourn_flaw(index))),
            Role::Line => (&[LOAD, WAIT], flaw.map_or(Prediction::Exact(0.0), Prediction::None)),
            Role::Server => (&[LOAD], Prediction::None(flaw.unwrap_or_default())),
            _ => return,
        };
        for measure in measures {
            self.theory.predictions.entry((index, measure)).or_insert_with(|| prediction.clone());
        }
    }

    /// The block and all that feed it, nearest first.
    fn upstream(&self, block: usize) -> Vec<usize> {
        let (mut found, mut is_found, mut next) = (vec![block], vec![false; self.network.nodes.len()], 0);
        while let Some(&block) = found.get(next) {
            let senders = self.network.senders(block).into_iter();
            found.extend(senders.filter(|&sender| !std::mem::replace(&mut is_found[sender], true)));
            next += 1;
        }
        found
    }

    fn is_reached_freely(&self, leave: usize) -> bool {
        self.upstream(leave).iter().all(|&block| self.flaws.own[block].is_none())
    }

    fn sojourn_flaw(&self, leave: usize) -> Flaw {
        let flaw = |&block: &usize| match self.theory.predictions.get(&(block, LOAD)) {
            Some(Prediction::Approximate(_, flaw) | Prediction::None(flaw)) => Some(flaw.clone()),
            _ => self.flaws.own[block].clone(),
        };
        let id = self.network.id(leave);
        self.upstream(leave).iter().find_map(flaw).unwrap_or_else(|| format!("no formula tells who ends up in {id}"))
    }
}
