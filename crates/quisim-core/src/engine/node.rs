//! What the engine keeps for each block and each pipe.

use std::cell::Cell;

use super::{Activity, Behaviour, BlockId, Door, Entity, Sim, Verdict};
use crate::base::value::Value;

#[derive(Clone)]
pub(super) struct Node {
    pub behaviour: Box<dyn Behaviour>,
    /// The blocks that feed it, by inlet, then by priority.
    pub senders: Box<[BlockId]>,
    /// The sender, if there is exactly one, seen through passages that have exactly one too.
    pub only_sender: BlockId,
    /// The holders that feed it, seen through passages. `None` if there are many blocks on those ways.
    pub feeders: Option<Box<[BlockId]>>,
    /// For a passage with a single way on: the holder at its end, if that alone decides whether the way is open.
    pub leads_to: BlockId,
    /// For a passage: a Leave that it reaches with nothing in between that could close. No search is needed then.
    pub drains_into: BlockId,
    pub is_passage: bool,
    pub door: Cell<Door>,
    /// Whether the block has something to do when it is woken.
    pub is_waiting: Cell<bool>,
    /// What opens behind it may open it too, so a wake goes on to its senders.
    pub relays: Cell<bool>,
    /// An offer is passing through it right now.
    pub is_passing: Cell<bool>,
    pub last_offer: Cell<u64>,
    pub last_search: Cell<u64>,
}

impl Node {
    pub fn store(&self, sim: &Sim, input: usize, value: Value) {
        if let Some(listener) = self.behaviour.listener() {
            listener.store(sim, input, value);
        }
    }

    pub fn is_cloneable(&self) -> bool {
        self.behaviour.stateful().is_none_or(|stateful| stateful.is_cloneable())
    }

    pub fn resume(&self, sim: &Sim) {
        self.behaviour.resumer().expect("a block that asks to resume is a Resumer").resume(sim);
    }

    pub fn held(&self, sim: &Sim, limit: usize) -> (usize, Vec<(Entity, Activity)>) {
        self.behaviour.sender().map(|sender| sender.held(sim, limit)).unwrap_or_default()
    }
}

#[derive(Clone)]
pub(super) struct Pipe {
    pub to: BlockId,
    pub inlet: u32,
    pub link: u32,
    /// The answer to the last offer it accepted. These chain up to a way.
    pub verdict: Cell<Verdict>,
}
