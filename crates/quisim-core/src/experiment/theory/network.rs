//! Sees a model's entity blocks as sources, stations and routes, and finds where entities can be held up.

use super::inputs::{Feed, Flaw, Time, is_always_active};
use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::graph::{Attributes, Block, Diagram, LinkKind, walk};

/// What a block is to queueing theory.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Source(Time),
    Line {
        room: f64,
        patience: Option<Time>,
    },
    Server {
        servers: f64,
        service: Time,
    },
    /// Lets every entity through at once, to each outlet with its probability.
    Route {
        shares: Vec<f64>,
        seeded: Option<(usize, f64)>,
    },
    Sink,
    Unknown(Flaw),
}

/// Where the entities of an outlet go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exit {
    /// To a block that takes every one at once.
    Free(usize),
    /// Towards a station, or to `spill` while that is full.
    Overflow { next: usize, station: usize, spill: usize },
    /// They may have to wait here.
    Blocked,
}

/// Blocks are known by their indices in the diagram.
pub(super) struct Network<'a> {
    pub diagram: &'a Diagram,
    /// The entity blocks, each after those that feed it unless they form a loop.
    pub order: Vec<usize>,
    pub nodes: Vec<Node>,
    always_takes: Vec<bool>,
}

impl Node {
    fn of(diagram: &Diagram, block: &Block) -> Result<Self, Flaw> {
        let id = &block.id;
        let Some(capacity) = diagram.fixed(block, "capacity") else {
            let how = if block.wire_into("capacity").is_some() { "wired" } else { "a formula" };
            return Err(format!("the capacity of {id} is {how}, so it may change"));
        };
        if !is_always_active(block) {
            return Err(format!("{id} is not always active"));
        } else if block.named_by.iter().any(|&user| diagram.blocks[user].flag("active")) {
            return Err(format!("{id} can fail"));
        } else if block.flag("preemptive") {
            return Err(format!("{id} is preemptive"));
        }
        let is_corridor = block.ports(Side::Outlet).len() == 1 && !block.is(types::SELECT);
        Ok(match block.role() {
            Role::Source if block.is(types::ARRIVE) => Self::Source(Time::between_arrivals(diagram, block)?),
            Role::Line => {
                let patience = Some(Time::of(diagram, block, "renegeDuration")?).filter(|time| time.mean.is_finite());
                Self::Line { room: capacity, patience }
            }
            Role::Server => match capacity.min(jobs_staffed(diagram, block)?) {
                0.0 => return Err(format!("{id} has no servers")),
                servers => Self::Server { servers, service: Time::of(diagram, block, "duration")? },
            },
            Role::Passage if block.is(types::SEIZE) => return Err(format!("{id} takes units for several steps")),
            Role::Passage if !block.list("conditions").is_empty() => return Err(format!("{id} routes by conditions")),
            Role::Passage if !block.list("chances").is_empty() => {
                Self::Route { shares: block.numbers("chances"), seeded: None }
            }
            Role::Passage if block.is(types::DECIDE) => {
                let (choice, outlets) = (Feed::of(diagram, block, "selectedOutlet")?, block.ports(Side::Outlet).len());
                let share = |outlet: usize| choice.below(outlet as f64 + 1.0) - choice.below(outlet as f64);
                let shares = (0..outlets).map(share).map(|share| if share < 1e-14 { 0.0 } else { share });
                let shares: Vec<f64> = shares.collect();
                if shares.iter().sum::<f64>() < 1.0 - 1e-11 {
                    return Err(format!("{id} does not always select an outlet"));
                }
                Self::Route { shares, seeded: choice.seeded() }
            }
            Role::Passage if capacity.is_finite() => return Err(format!("{id} closes at its capacity")),
            Role::Passage if is_corridor => Self::Route { shares: vec![1.0], seeded: None },
            Role::Sink => Self::Sink,
            _ => return Err(format!("{id} is a block that no formula covers ({})", block.declaration.name)),
        })
    }

    /// The random block with a seed of its own that it draws from.
    pub fn seeded(&self) -> Option<(usize, f64)> {
        match self {
            Self::Source(time) | Self::Server { service: time, .. } => time.seeded,
            Self::Line { patience, .. } => patience.as_ref()?.seeded,
            Self::Route { seeded, .. } => *seeded,
            Self::Sink | Self::Unknown(_) => None,
        }
    }
}

/// For how many jobs at once a Perform's Resources suffice, if they serve nothing else.
fn jobs_staffed(diagram: &Diagram, perform: &Block) -> Result<f64, Flaw> {
    let amounts = perform.numbers("amounts");
    let jobs = |(index, resource): (usize, usize)| {
        let (resource, amount) = (&diagram.blocks[resource], amounts.get(index).copied().unwrap_or(1.0));
        let (id, capacity) = (&resource.id, diagram.fixed(resource, "capacity"));
        let mut others = resource.named_by.iter().map(|&user| &diagram.blocks[user]).filter(|it| it.id != perform.id);
        match (others.find(|other| other.flag("active")), capacity) {
            (Some(other), _) => Err(format!("{id} is not there for {} alone: {} names it too", perform.id, other.id)),
            _ if !is_always_active(resource) => Err(format!("{id} is not always active")),
            _ if resource.flag("preemptive") => Err(format!("{id} is preemptive")),
            _ if amount.is_nan() => Err(format!("the amount of {id} that {} needs is a formula", perform.id)),
            (None, None) => Err(format!("the capacity of {id} may change")),
            (None, Some(_)) if amount == 0.0 => Ok(f64::INFINITY),
            (None, Some(capacity)) => Ok((capacity.floor() / amount).floor()),
        }
    };
    let each: Vec<f64> = perform.named("uses").enumerate().map(jobs).collect::<Result<_, _>>()?;
    let is_any = perform.flag("any") && !each.is_empty();
    Ok(if is_any { each.iter().sum() } else { each.into_iter().fold(f64::INFINITY, f64::min) })
}

pub(super) fn carries_entities(block: &Block) -> bool {
    !block.ports(Side::Inlet).is_empty() || !block.ports(Side::Outlet).is_empty()
}

impl<'a> Network<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let node = |block| {
            if carries_entities(block) { Node::of(diagram, block).unwrap_or_else(Node::Unknown) } else { Node::Sink }
        };
        let nodes = diagram.blocks.iter().map(node).collect();
        let mut network = Self { diagram, order: Vec::new(), nodes, always_takes: vec![false; diagram.blocks.len()] };
        network.order = network.flow_order();
        // Starting from "no" leaves a loop of routes, which refuses entities, at that.
        let mut unsettled = network.order.clone();
        while let Some(block) = unsettled.pop() {
            if !network.always_takes[block] && network.takes_all(block) {
                network.always_takes[block] = true;
                unsettled.extend(network.senders(block));
            }
        }
        network
    }

    pub fn id(&self, block: usize) -> &str {
        &self.diagram.blocks[block].id
    }

    /// In priority order.
    pub fn targets(&self, block: usize, outlet: usize) -> Vec<usize> {
        let pipes = &self.diagram.blocks[block].ports(Side::Outlet)[outlet].links;
        pipes.iter().map(|&pipe| self.diagram.links[pipe].to.block).collect()
    }

    pub fn receivers(&self, block: usize) -> Vec<usize> {
        (0..self.diagram.blocks[block].ports(Side::Outlet).len())
            .flat_map(|outlet| self.targets(block, outlet))
            .collect()
    }

    pub fn senders(&self, block: usize) -> Vec<usize> {
        self.diagram.blocks[block].links(Side::Inlet).map(|pipe| self.diagram.links[pipe].from.block).collect()
    }

    fn flow_order(&self) -> Vec<usize> {
        let blocks = &self.diagram.blocks;
        let mut roots: Vec<usize> = (0..blocks.len()).filter(|&block| carries_entities(&blocks[block])).collect();
        roots.sort_by_key(|&block| blocks[block].ports(Side::Inlet).is_empty());
        let mut finished = walk::post_order(roots.into_iter().rev(), |block| self.receivers(block).into_iter().rev());
        finished.reverse();
        finished
    }

    fn takes_all(&self, block: usize) -> bool {
        let is_open = |outlet| self.targets(block, outlet).iter().any(|&target| self.always_takes[target]);
        let is_unlimited = |block: &Block| {
            let is_on_its_own = block.namings.is_empty() && block.named_by.is_empty();
            let has_room = self.diagram.fixed(block, "capacity").is_some_and(f64::is_infinite) && is_on_its_own;
            matches!(block.role(), Role::Line | Role::Server) && has_room && is_always_active(block)
        };
        match &self.nodes[block] {
            Node::Route { shares, .. } => (0..shares.len()).all(|outlet| shares[outlet] == 0.0 || is_open(outlet)),
            Node::Sink => true,
            _ => is_unlimited(&self.diagram.blocks[block]),
        }
    }

    pub fn exit(&self, block: usize, outlet: usize) -> Exit {
        match self.targets(block, outlet)[..] {
            [first, ..] if self.always_takes[first] => Exit::Free(first),
            [next, spill, ..] if self.always_takes[spill] => {
                let end = self.end_of_corridor(next);
                let station =
                    if matches!(self.nodes[end], Node::Line { .. }) { self.server_behind(end) } else { Some(end) };
                let station = station.filter(|&station| matches!(self.nodes[station], Node::Server { .. }));
                station.map_or(Exit::Blocked, |station| Exit::Overflow { next, station, spill })
            }
            _ => Exit::Blocked,
        }
    }

    /// The first block from this one on that does more than hand the entities of one pipe on to one pipe.
    pub fn end_of_corridor(&self, mut block: usize) -> usize {
        for _ in 0..self.order.len() {
            match (&self.nodes[block], &self.receivers(block)[..]) {
                (Node::Route { .. }, [next]) if self.senders(block).len() == 1 && !self.always_takes[block] => {
                    block = *next
                }
                _ => break,
            }
        }
        block
    }

    /// The Perform that serves this Queue and nothing else.
    pub fn server_behind(&self, line: usize) -> Option<usize> {
        let [next] = self.targets(line, 0)[..] else { return None };
        let end = self.end_of_corridor(next);
        (self.diagram.blocks[end].role() == Role::Server && self.senders(end).len() == 1).then_some(end)
    }

    /// For each block, one block that stands for all that it is joined to by pipes.
    pub fn parts(&self) -> Vec<usize> {
        let pipes = self.diagram.links.iter().filter(|link| link.kind == LinkKind::Pipe);
        walk::components(self.diagram.blocks.len(), pipes.map(|pipe| (pipe.from.block, pipe.to.block)))
    }
}
