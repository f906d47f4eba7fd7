//! Why an entity is waiting. Nothing here offers, reads or draws, so asking changes nothing.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{BlockId, Driver, Entity, EntityTag, Outlet, Sim};
use crate::base::wording::listed;
use crate::declaration::Side;

const MOST_CAUSES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// The entity waits in a line or a packet.
    Waiting {
        since: f64,
    },
    /// Out of patience, but with no way out yet.
    Overdue {
        since: f64,
    },
    Running {
        duration: f64,
        ends: f64,
    },
    Halted {
        duration: f64,
        remaining: f64,
    },
    /// Ready to go on, but nothing takes it.
    Blocked,
    /// It stands ready in a supply, or is a packet being filled or emptied.
    Standing,
}

/// The entities in a block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub count: usize,
    /// The first few, in the order they would leave.
    pub entities: Vec<(EntityTag, Activity)>,
}

/// One link in the chain of causes. Each is caused by the deeper ones that follow it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub block: usize,
    pub depth: usize,
    pub text: String,
}

/// Why a holder still has an entity.
pub(crate) enum HoldUp {
    /// The root cause, in words that name the block.
    Because(String),
    /// It waits for another entity of the same block.
    Behind(String, Entity),
    /// It waits for units, as in [`Entry::Claimed`].
    Claim(String, Vec<(BlockId, Entity)>),
    /// Nothing behind these outlets takes it.
    Outlets(Vec<Outlet>),
    /// It goes together with others, each by its outlet.
    Group(String, Vec<(Entity, Outlet)>),
}

/// What an entity meets at an inlet.
pub(crate) enum Entry {
    Open,
    /// The root cause, in words that name the block.
    Closed(String),
    /// It opens when this entity of the block has gone.
    Occupied(String, Entity),
    /// It waits for units, which come free when one of these tenants has moved on. With none, time alone may do.
    Claimed(String, Vec<(BlockId, Entity)>),
    /// It depends on what is behind these outlets.
    Leads(Option<String>, Vec<Outlet>),
}

/// An entity's wait for the units that one entity holds, which may be itself.
#[derive(Clone, Copy)]
struct Wait {
    claimant: Entity,
    resource: BlockId,
    tenant: Entity,
}

/// Blocks whose entities wait for each other.
pub(crate) struct Deadlock {
    pub blocks: Vec<BlockId>,
    /// The steps of the circle that are for units. The others are for room.
    waits: Vec<Wait>,
}

impl Deadlock {
    /// It names no entity, and so is the same in every replication.
    pub fn summary(&self, sim: &Sim) -> String {
        let ids: Vec<String> = self.blocks.iter().map(|&block| sim.title(block)).collect();
        let resources: BTreeSet<String> = self.waits.iter().map(|wait| sim.title(wait.resource)).collect();
        let over = (!resources.is_empty()).then(|| format!(" over {}", listed(&Vec::from_iter(resources))));
        let verb = if ids.len() > 1 { "wait for each other" } else { "waits for itself" };
        format!("{} {verb}{}", listed(&ids), over.unwrap_or_default())
    }

    /// Who needs what from whom. `None` if it is only about room.
    pub fn claims(&self, sim: &Sim) -> Option<String> {
        let sentence = |wait: &Wait| {
            let [claimant, tenant] = [wait.claimant, wait.tenant].map(|entity| sim.entities.number(entity));
            match claimant == tenant {
                true => format!("#{claimant} needs more of {}, which it holds itself", sim.title(wait.resource)),
                false => format!("#{claimant} needs {}, which #{tenant} holds", sim.title(wait.resource)),
            }
        };
        (!self.waits.is_empty()).then(|| Vec::from_iter(self.waits.iter().map(sentence)).join(", and "))
    }

    pub fn advice(&self) -> &'static str {
        match &self.waits[..] {
            [] => "give the loop more room, or let fewer entities into it",
            waits if waits.iter().any(|wait| wait.claimant == wait.tenant) => {
                "a Seize or a Perform's uses takes units on top of those that are held, so name the Resource only \
                 once, or release it first"
            }
            waits if waits.len() < self.blocks.len() => {
                "release the units sooner, or give those who hold them room to go on"
            }
            [_] => "let those who hold the units go first, or release them before this line",
            _ => "take the Resources in the same order everywhere, or all in one Seize",
        }
    }
}

struct Inquiry<'a> {
    sim: &'a Sim,
    causes: Vec<Cause>,
    /// The block of each cause, also of those that have been dropped as beside the point.
    visited: Vec<BlockId>,
    /// The holders that the current line of inquiry has come through, each with the wait for units that leads on.
    trail: Vec<(BlockId, Option<Wait>)>,
    asked: HashSet<(u32, usize, u32)>,
    cycle: Option<Deadlock>,
    /// Some cause is not another waiting entity, so it may pass.
    has_way_out: bool,
}

impl Inquiry<'_> {
    fn say(&mut self, block: BlockId, depth: usize, text: String) -> usize {
        self.causes.push(Cause { block: block.index(), depth, text });
        self.visited.push(block);
        depth + 1
    }

    fn conclude(&mut self, block: BlockId, depth: usize, text: String) {
        self.has_way_out = true;
        self.say(block, depth, text);
    }

    fn held(&mut self, block: BlockId, entity: Entity, depth: usize) {
        let Some(holder) = self.sim.node(block).behaviour.sender() else { return };
        self.trail.push((block, None));
        match holder.hold_up(self.sim, entity) {
            HoldUp::Because(text) => self.conclude(block, depth, text),
            HoldUp::Behind(text, other) => {
                let depth = self.say(block, depth, text);
                self.trail.pop();
                return self.held(block, other, depth);
            }
            HoldUp::Claim(text, tenants) => self.claim(block, entity, text, tenants, depth),
            HoldUp::Outlets(outlets) => self.outlets(block, &outlets, entity, depth),
            HoldUp::Group(text, members) => {
                let depth = self.say(block, depth, text);
                for (member, outlet) in members {
                    self.outlets(block, &[outlet], member, depth);
                }
            }
        }
        self.trail.pop();
    }

    fn outlets(&mut self, block: BlockId, outlets: &[Outlet], entity: Entity, depth: usize) {
        let sim = self.sim;
        for outlet in outlets {
            if !outlet.is_piped() {
                let port = &sim.graph.blocks[block.index()].ports(Side::Outlet)[outlet.port as usize];
                self.conclude(block, depth, format!("no pipe leaves {} at {}", sim.title(block), port.label()));
            }
            for pipe in &sim.pipes[outlet.start as usize..outlet.end as usize] {
                if self.visited.len() >= MOST_CAUSES {
                    self.has_way_out = true;
                } else if self.asked.insert((entity.0, pipe.to.index(), pipe.inlet)) {
                    self.inlet(pipe.to, pipe.inlet as usize, entity, depth);
                }
            }
        }
    }

    fn inlet(&mut self, block: BlockId, inlet: usize, entity: Entity, depth: usize) {
        let Some(entrance) = self.sim.node(block).behaviour.entrance() else { return };
        match entrance.entry(self.sim, inlet, entity) {
            Entry::Open => {}
            Entry::Closed(text) => self.conclude(block, depth, text),
            Entry::Leads(text, outlets) => {
                let depth = text.map_or(depth, |text| self.say(block, depth, text));
                if self.asked.len() < crate::base::limits::CHAIN as usize {
                    self.outlets(block, &outlets, entity, depth);
                }
            }
            Entry::Occupied(text, occupant) => {
                let depth = self.say(block, depth, text);
                self.wait_for(block, occupant, depth);
            }
            Entry::Claimed(text, tenants) => self.claim(block, entity, text, tenants, depth),
        }
    }

    /// Any tenant may end the wait, so all are asked. Only one is told of: the first that can move on, else the first.
    fn claim(&mut self, block: BlockId, claimant: Entity, text: String, tenants: Vec<(BlockId, Entity)>, depth: usize) {
        let had_way_out = std::mem::replace(&mut self.has_way_out, tenants.is_empty());
        let (sim, depth) = (self.sim, self.say(block, depth, text));
        let (start, here, has_several) = (self.causes.len(), self.trail.len() - 1, tenants.len() > 1);
        for (holder, tenant) in tenants {
            self.has_way_out |= self.visited.len() >= MOST_CAUSES;
            if self.has_way_out {
                break;
            } else if self.cycle.is_some()
                && self.trail.iter().any(|step| step.0 == holder)
                && self.causes.len() > start
            {
                continue;
            }
            let before = self.causes.len();
            let whom = has_several.then(|| format!("#{} waits in {}", sim.entities.number(tenant), sim.title(holder)));
            let depth = whom.map_or(depth, |text| self.say(holder, depth, text));
            self.trail[here].1 = sim.owed_by(tenant, claimant).map(|resource| Wait { claimant, resource, tenant });
            self.wait_for(holder, tenant, depth);
            if self.has_way_out || before == start {
                self.causes.drain(start..before);
            } else {
                self.causes.truncate(before);
            }
        }
        self.trail[here].1 = None;
        self.has_way_out |= had_way_out;
    }

    fn wait_for(&mut self, holder: BlockId, entity: Entity, depth: usize) {
        let Some(start) = self.trail.iter().position(|earlier| earlier.0 == holder) else {
            return self.held(holder, entity, depth);
        };
        let steps = self.trail[start..].iter();
        let cycle =
            Deadlock { blocks: steps.clone().map(|it| it.0).collect(), waits: steps.filter_map(|it| it.1).collect() };
        self.say(holder, depth, cycle.summary(self.sim));
        self.cycle.get_or_insert(cycle);
    }
}

impl Sim {
    fn inquire(&self, block: BlockId, entity: Entity) -> Inquiry<'_> {
        let (causes, visited, trail, asked) = Default::default();
        let mut inquiry = Inquiry { sim: self, causes, visited, trail, asked, cycle: None, has_way_out: false };
        self.without_failing(|| inquiry.held(block, entity, 0));
        inquiry
    }
}

impl Driver {
    pub fn explain(&self, block: BlockId, entity: Entity) -> Vec<Cause> {
        let mut inquiry = self.inquire(block, entity);
        if inquiry.causes.is_empty() {
            inquiry.say(block, 0, format!("the way on from {} only leads round in a circle", self.title(block)));
        }
        inquiry.causes
    }

    /// Blocks whose entities wait for each other and for nothing else.
    pub fn deadlock(&self) -> Option<Deadlock> {
        if !self.has_loop {
            return None;
        }
        let first_entity = |block: BlockId| Some(self.held(block.index(), 1).1.first()?.0);
        let mut cleared = HashSet::new();
        for block in (0..self.nodes.len()).map(BlockId::new).filter(|&block| self.node(block).is_waiting.get()) {
            let Some(entity) = first_entity(block).filter(|_| !cleared.contains(&block.index())) else { continue };
            let inquiry = self.inquire(block, entity);
            match inquiry.cycle {
                Some(cycle) if !inquiry.has_way_out => return Some(cycle),
                Some(_) => {}
                None => cleared.extend(inquiry.visited.iter().map(|block| block.index())),
            }
        }
        None
    }

    /// How many entities a block holds, and the first `limit` in the order they would leave.
    pub fn held(&self, block: usize, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.nodes[block].held(self, limit)
    }

    pub fn holding(&self, block: usize, limit: usize) -> Holding {
        let (count, entities) = self.held(block, limit);
        Holding {
            count,
            entities: entities.into_iter().map(|(entity, activity)| (self.tag(entity), activity)).collect(),
        }
    }
}
