//! Gives pasted and unpacked blocks streams that the model does not draw from yet.

use std::collections::{HashMap, HashSet};

use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Block};

pub(super) struct Seeds {
    used: HashSet<u64>,
    highest: u64,
    replaced: HashMap<u64, u64>,
}

impl Seeds {
    pub fn new<'a>(others: impl IntoIterator<Item = &'a Block>, newcomers: &[Block]) -> Self {
        let used: HashSet<u64> = others.into_iter().filter_map(own_seed).collect();
        let highest = newcomers.iter().filter_map(own_seed).chain(used.iter().copied()).max().unwrap_or(0);
        Self { used, highest, replaced: HashMap::new() }
    }

    /// Equal seeds get equal replacements, which keeps common random numbers common.
    pub fn replacement(&mut self, block: &Block) -> Option<u64> {
        let seed = own_seed(block).filter(|seed| self.used.contains(seed))?;
        Some(*self.replaced.entry(seed).or_insert_with(|| {
            self.highest = self.highest.saturating_add(1);
            self.highest
        }))
    }
}

fn own_seed(block: &Block) -> Option<u64> {
    Some(block.number("seed") as u64).filter(|&seed| seed != 0 && !block.is(types::STEERING))
}
