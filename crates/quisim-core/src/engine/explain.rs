//! Why an entity is waiting. Nothing here offers, reads or draws, so asking changes nothing.

use std::collections::HashSet;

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

struct Inquiry<'a> {
    sim: &'a Sim,
    causes: Vec<Cause>,
    /// The holders that the current line of inquiry has come through.
    trail: Vec<BlockId>,
    asked: HashSet<(u32, usize, u32)>,
    cycle: Option<Vec<BlockId>>,
    /// Some cause is not another waiting entity, so it may pass.
    has_way_out: bool,
}

impl Inquiry<'_> {
    fn say(&mut self, block: BlockId, depth: usize, text: String) -> usize {
        self.causes.push(Cause { block: block.index(), depth, text });
        depth + 1
    }

    fn conclude(&mut self, block: BlockId, depth: usize, text: String) {
        self.has_way_out = true;
        self.say(block, depth, text);
    }

    fn held(&mut self, block: BlockId, entity: Entity, depth: usize) {
        let Some(holder) = self.sim.node(block).behaviour.sender() else { return };
        self.trail.push(block);
        match holder.hold_up(self.sim, entity) {
            HoldUp::Because(text) => self.conclude(block, depth, text),
            HoldUp::Behind(text, other) => {
                let depth = self.say(block, depth, text);
                self.trail.pop();
                return self.held(block, other, depth);
            }
            HoldUp::Claim(text, tenants) => self.claim(block, text, tenants, depth),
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
                self.conclude(block, depth, format!("no pipe leaves {} at {}", sim.id(block), port.label()));
            }
            for pipe in &sim.pipes[outlet.start as usize..outlet.end as usize] {
                if self.causes.len() >= MOST_CAUSES {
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
            Entry::Claimed(text, tenants) => self.claim(block, text, tenants, depth),
        }
    }

    fn claim(&mut self, block: BlockId, text: String, tenants: Vec<(BlockId, Entity)>, depth: usize) {
        self.has_way_out |= tenants.is_empty();
        let depth = self.say(block, depth, text);
        for (holder, tenant) in tenants {
            if self.causes.len() >= MOST_CAUSES {
                self.has_way_out = true;
            } else if self.cycle.is_none() || !self.trail.contains(&holder) {
                self.wait_for(holder, tenant, depth);
            }
        }
    }

    fn wait_for(&mut self, holder: BlockId, entity: Entity, depth: usize) {
        let Some(start) = self.trail.iter().position(|&earlier| earlier == holder) else {
            return self.held(holder, entity, depth);
        };
        let cycle = self.trail[start..].to_vec();
        self.say(holder, depth, self.sim.describe_deadlock(&cycle));
        self.cycle = Some(cycle);
    }
}

impl Sim {
    fn inquire(&self, block: BlockId, entity: Entity) -> Inquiry<'_> {
        let (causes, trail, asked) = Default::default();
        let mut inquiry = Inquiry { sim: self, causes, trail, asked, cycle: None, has_way_out: false };
        self.without_failing(|| inquiry.held(block, entity, 0));
        inquiry
    }

    pub fn describe_deadlock(&self, cycle: &[BlockId]) -> String {
        let ids: Vec<&str> = cycle.iter().map(|&block| self.id(block)).collect();
        format!("{} {}", listed(&ids), if ids.len() > 1 { "wait for each other" } else { "waits for itself" })
    }
}

impl Driver {
    pub fn explain(&self, block: BlockId, entity: Entity) -> Vec<Cause> {
        let mut inquiry = self.inquire(block, entity);
        if inquiry.causes.is_empty() {
            inquiry.say(block, 0, format!("the way on from {} only leads round in a circle", self.id(block)));
        }
        inquiry.causes
    }

    /// Blocks whose entities wait for each other and for nothing else.
    pub fn deadlock(&self) -> Option<Vec<BlockId>> {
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
                None => cleared.extend(inquiry.causes.iter().map(|cause| cause.block)),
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
