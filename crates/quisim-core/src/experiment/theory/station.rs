//! A Perform with the Queue in front of it, and the formula that fits it.

use super::formulas::{self, Markov, Means};
use super::inputs::{Flaw, Time};
use super::network::{Exit, Network, Node};
use crate::declaration::Side;
use crate::graph::Attributes;

#[derive(Clone, Debug)]
pub(super) struct Station {
    pub line: Option<usize>,
    pub server: usize,
    pub servers: f64,
    pub service: Time,
    pub room: f64,
    pub patience: Option<Time>,
    /// The blocks that take those who find it full.
    pub spills: Vec<usize>,
}

impl Station {
    pub fn all(network: &Network) -> Vec<Self> {
        let (mut lines, mut spills) = (vec![None; network.nodes.len()], vec![Vec::new(); network.nodes.len()]);
        for &block in &network.order {
            if let Node::Line { room, patience } = &network.nodes[block]
                && let Some(server) = network.server_behind(block)
            {
                lines[server] = Some((block, *room, patience.clone()));
            }
            for outlet in 0..network.diagram.blocks[block].ports(Side::Outlet).len() {
                if let Exit::Overflow { station, spill, .. } = network.exit(block, outlet) {
                    spills[station].push(spill);
                }
            }
        }
        let station = |&server: &usize| {
            let Node::Server { servers, service } = network.nodes[server].clone() else { return None };
            let (line, room, patience) =
                lines[server].take().map_or((None, 0.0, None), |(line, room, patience)| (Some(line), room, patience));
            Some(Self { line, server, servers, service, room, patience, spills: std::mem::take(&mut spills[server]) })
        };
        network.order.iter().filter_map(station).collect()
    }

    pub fn entrance(&self) -> usize {
        self.line.unwrap_or(self.server)
    }

    /// Whether all who come are served in the end.
    pub fn serves_all(&self) -> bool {
        self.servers.is_infinite() || (self.room.is_infinite() && self.patience.is_none())
    }

    pub fn keeps_poisson(&self) -> bool {
        self.servers.is_infinite() || (self.serves_all() && self.service.unlike_exponential.is_none())
    }

    /// The blocks that get the served, the impatient and the turned away.
    pub fn followers(&self, network: &Network) -> Vec<usize> {
        let impatient = self.line.filter(|_| self.patience.is_some()).map(|line| network.targets(line, 1));
        [network.receivers(self.server), impatient.unwrap_or_default(), self.spills.clone()].concat()
    }

    pub fn load(&self, rate: f64) -> f64 {
        rate * self.service.mean / self.servers
    }

    /// Allows for the rounding of rates such as 1/3.
    pub fn is_overloaded(&self, rate: f64) -> bool {
        self.load(rate) >= 1.0 - 1e-12
    }

    /// In Kendall's notation.
    pub fn kind(&self, has_poisson_arrivals: bool) -> String {
        let letter = |is_markov| if is_markov { 'M' } else { 'G' };
        let servers = if self.servers.is_finite() { self.servers.to_string() } else { "∞".to_owned() };
        let places = self.servers + self.room;
        let places = if places.is_finite() && !self.spills.is_empty() { format!("/{places}") } else { String::new() };
        let patience = self.patience.as_ref().map(|time| format!("+{}", letter(time.unlike_exponential.is_none())));
        let service = letter(self.service.unlike_exponential.is_none());
        format!("{}/{service}/{servers}{places}{}", letter(has_poisson_arrivals), patience.unwrap_or_default())
    }

    /// What keeps the order of service from being one that the formulas assume.
    pub fn order_flaw(&self, network: &Network) -> Option<Flaw> {
        let line = &network.diagram.blocks[self.line?];
        let criterion = line.text("criterion");
        (&*criterion != "lastEntryTime").then(|| format!("{} serves by {criterion}, not by order of arrival", line.id))
    }

    /// Why no exact formula holds even for Poisson arrivals.
    pub fn flaw(&self, network: &Network) -> Option<Flaw> {
        if self.servers.is_infinite() {
            return None;
        }
        let takes_any_service = self.servers == 1.0 && self.serves_all() && !self.service.is_truncated_exponential;
        let service = self.service.unlike_exponential.as_ref().filter(|_| !takes_any_service);
        let patience = self.patience.as_ref().and_then(|time| time.unlike_exponential.as_ref());
        (service.map(|how| format!("the service times of {} are {how}, not exponential", network.id(self.server))))
            .or(patience
                .map(|how| format!("the patience in {} is {how}, not exponential", network.id(self.entrance()))))
            .or_else(|| self.order_flaw(network))
    }

    /// Exact where the station has no flaw and `gap_variability` is that of a Poisson stream, 1. `None` if the numbers
    /// are beyond computing.
    pub fn means(&self, rate: f64, gap_variability: f64) -> Option<Means> {
        let (servers, service) = (self.servers, self.service.mean);
        let means = if rate == 0.0 || service == 0.0 || servers.is_infinite() {
            Means { busy: rate * service, served: 1.0, ..Means::default() }
        } else if self.serves_all() {
            let waiting = formulas::waiting(rate * service, servers, gap_variability, self.service.variability)?;
            Means { waiting, busy: rate * service, served: 1.0, wait_until_served: waiting / rate, ..Means::default() }
        } else {
            let patience = self.patience.as_ref().map_or(f64::INFINITY, |time| time.mean);
            Markov { rate, service, servers, room: self.room, patience }.means()?
        };
        (means.waiting + means.busy + means.served).is_finite().then_some(means)
    }
}
