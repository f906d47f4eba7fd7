//! Whether a model's inputs follow the clock, so that it has no long run.

use crate::blocks::types;
use crate::declaration::{Group, Role, Side};
use crate::graph::{Attributes, Block, walk};
use crate::model::Draft;
use crate::script::library::Action;

/// The block that the time of day steers, if there is one. A time that only stamps entities, to sort them or to be
/// recorded, steers nothing.
pub(super) fn follower(draft: &Draft) -> Option<&Block> {
    let (diagram, blocks) = (&draft.diagram, &draft.diagram.blocks);
    let tells_time =
        |wire: &usize| matches!(diagram.source(*wire).1.socket.name, "measureCurrentVirtualTime" | "measureLastTime");
    let reads_time = |block: &usize| {
        let mut actions = draft.functions_of(*block).map(|function| function.action);
        actions.any(|action| matches!(action, Action::Time | Action::Pattern(_) | Action::Series))
            || blocks[*block].links(Side::Input).any(|wire| tells_time(&wire))
    };
    let mut users: Vec<Vec<usize>> =
        (0..blocks.len()).map(|block| diagram.neighbours(block, Side::Measure).collect()).collect();
    draft.references().iter().for_each(|reference| users[reference.used].push(reference.user));
    let onwards = |index: usize| match &blocks[index] {
        block if block.is(types::SET) => {
            let reads_it = |other: &Block| other.is(types::GET) && other.text("attribute") == block.text("attribute");
            (0..blocks.len()).filter(|&other| reads_it(&blocks[other])).flat_map(|get| &users[get]).copied().collect()
        }
        block if block.is(types::TALLY) || matches!(block.role(), Role::Steering | Role::Observer) => Vec::new(),
        _ => users[index].clone(),
    };
    let is_steered = |block: &&Block| {
        !block.is(types::SET)
            && !block.is(types::TALLY)
            && (block.role().is_continuous() || block.declaration.group == Group::Entity)
    };
    walk::depth_first((0..blocks.len()).filter(reads_time), onwards).map(|index| &blocks[index]).find(is_steered)
}
