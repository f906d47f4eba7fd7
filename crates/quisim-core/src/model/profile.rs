//! Where the time of a model's runs goes.

use std::collections::BTreeMap;

use super::Model;
use crate::engine::Cursor;
use crate::names::Compiled;

/// How often each block was found at work. An event counts for its block, with the moves that it causes up to the next
/// holder's turn; code counts for the block that has it.
#[derive(Default)]
pub struct Profile(BTreeMap<usize, u64>);

pub struct Cost {
    /// Of the diagram.
    pub block: usize,
    pub share: f64,
    /// What has kept its code from the fast machine.
    pub obstacle: Option<String>,
}

impl Profile {
    /// Is called at even intervals, from any thread, while the model runs.
    pub fn sample(&mut self, model: &Model) {
        let graph = &model.draft().graph;
        Cursor::all_in(graph).into_iter().for_each(|block| *self.0.entry(graph.owner(block)).or_default() += 1);
    }

    /// The costliest first. A block whose code needs boa is listed even if it was never found at work.
    pub fn costs(&self, model: &Model) -> Vec<Cost> {
        let (draft, total) = (model.draft(), self.0.values().sum::<u64>().max(1) as f64);
        let mut costs =
            BTreeMap::from_iter(self.0.iter().map(|(&block, &count)| (block, (count as f64 / total, None))));
        for (block, prepared) in draft.prepared.iter().enumerate() {
            if let Some(obstacle) = prepared.as_ref().and_then(|it| it.downcast_ref::<Compiled>()?.program.obstacle()) {
                costs.entry(draft.graph.owner(block)).or_default().1.get_or_insert(obstacle);
            }
        }
        let mut costs =
            Vec::from_iter(costs.into_iter().map(|(block, (share, obstacle))| Cost { block, share, obstacle }));
        costs.sort_by(|a, b| b.share.total_cmp(&a.share));
        costs
    }
}
