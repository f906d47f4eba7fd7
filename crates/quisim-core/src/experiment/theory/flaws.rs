//! Finds the assumptions that a model breaks, and how far downstream that matters.
//!
//! A block without a flaw is fed by Poisson sources through random routes and stations of a product-form network.
//! Outside of loops, such a stream is a Poisson stream itself.

use crate::graph::walk;
use std::collections::HashMap;

use super::inputs::Flaw;
use super::network::{Exit, Network, Node};
use super::station::Station;
use crate::declaration::Role;

pub(super) struct Flaws {
    /// What is wrong with the stream that enters a block.
    pub of_arrivals: Vec<Option<Flaw>>,
    /// What is wrong with the block itself.
    pub own: Vec<Option<Flaw>>,
}

impl Flaws {
    pub fn new(network: &Network, stations: &[Station]) -> Self {
        let count = network.nodes.len();
        let mut flaws = Self { of_arrivals: vec![None; count], own: vec![None; count] };
        for &block in &network.order {
            flaws.own[block] = own_flaw(network, block);
        }
        flaws.note_shared_seeds(network);
        for &block in &network.order {
            let irregular = match &network.nodes[block] {
                Node::Source(gap) => gap.unlike_exponential.as_ref(),
                _ => None,
            };
            let irregular = irregular
                .map(|how| format!("the gaps of {} are {how}, so its arrivals are not Poisson", network.id(block)));
            if let Some(flaw) = flaws.own[block].clone().or(irregular) {
                flaws.spread(network, network.receivers(block), &flaw);
            }
        }
        for station in stations {
            flaws.spread_departures(network, station);
        }
        flaws
    }

    pub fn of(&self, block: usize) -> Option<&Flaw> {
        self.own[block].as_ref().or(self.of_arrivals[block].as_ref())
    }

    pub fn spread(&mut self, network: &Network, starts: Vec<usize>, flaw: &Flaw) {
        let is_flawless = |block: &usize| self.of_arrivals[*block].is_none();
        let onwards = |block| network.receivers(block).into_iter().filter(is_flawless);
        let reached: Vec<usize> = walk::depth_first(starts.into_iter().filter(is_flawless), onwards).collect();
        reached.into_iter().for_each(|block| self.of_arrivals[block] = Some(flaw.clone()));
    }

    fn spread_departures(&mut self, network: &Network, station: &Station) {
        if !station.keeps_poisson() {
            let flaw = format!("what comes from {} is no Poisson stream", network.id(station.server));
            self.spread(network, station.followers(network), &flaw);
        }
    }

    fn note_shared_seeds(&mut self, network: &Network) {
        let parts = network.parts();
        let (mut first_with_seed, mut flaw_of_part) = (HashMap::new(), HashMap::new());
        for &block in &network.order {
            let Some((random, seed)) = network.nodes[block].seeded() else { continue };
            let other = *first_with_seed.entry((parts[block], seed as u64)).or_insert(random);
            if other != random {
                let (one, other) = (network.id(other), network.id(random));
                let flaw = format!("{one} and {other} share the seed {seed}, so their draws are not independent");
                flaw_of_part.insert(parts[block], flaw);
            }
        }
        for &block in &network.order {
            self.own[block] = self.own[block].take().or_else(|| flaw_of_part.get(&parts[block]).cloned());
        }
    }
}

fn own_flaw(network: &Network, block: usize) -> Option<Flaw> {
    const RENEGE_OUTLET: usize = 1;
    let id = network.id(block);
    let held_up =
        |outlet: usize| (network.exit(block, outlet) == Exit::Blocked).then(|| blocking(network, block, outlet));
    let server = (network.diagram.blocks[block].role() == Role::Line).then(|| network.server_behind(block)).flatten();
    if let Some(Node::Unknown(flaw)) = server.map(|server| &network.nodes[server]) {
        return Some(flaw.clone());
    }
    match &network.nodes[block] {
        Node::Unknown(flaw) => Some(flaw.clone()),
        Node::Source(gap) if !gap.mean.is_normal() => Some(format!("the mean gap of {id} is 0 or endless")),
        Node::Server { service, .. } if !service.mean.is_finite() => Some(format!("the service of {id} never ends")),
        Node::Source(_) | Node::Server { .. } => held_up(0),
        Node::Line { .. } if server.is_none() && !matches!(network.exit(block, 0), Exit::Free(_)) => {
            Some(format!("{id} does not lead to one Perform that serves it alone"))
        }
        Node::Line { patience: Some(_), .. } if !matches!(network.exit(block, RENEGE_OUTLET), Exit::Free(_)) => {
            Some(format!("those who give up in {id} cannot always leave by R"))
        }
        Node::Line { .. } | Node::Route { .. } | Node::Sink => None,
    }
}

fn blocking(network: &Network, block: usize, outlet: usize) -> Flaw {
    let id = network.id(block);
    let Some(next) = network.targets(block, outlet).first().map(|&next| network.end_of_corridor(next)) else {
        return format!("{id} has no pipe to pass entities on");
    };
    match (&network.nodes[next], network.id(next)) {
        (Node::Unknown(flaw), _) => flaw.clone(),
        (Node::Line { .. }, next) => format!("{next} has limited room, and blocks {id} when it is full"),
        (Node::Server { .. }, next) => format!("{next} has no Queue of its own, and blocks {id} when it is busy"),
        (_, next) => format!("what lies behind {next} can block {id}"),
    }
}
