//! Whether a model's inputs follow the clock, so that it has no long run.

use std::collections::HashMap;
use std::sync::Arc;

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
    draft.readings().for_each(|reference| users[reference.used].push(reference.user));
    // By entity attribute: the blocks that get to see its value.
    let mut readers: HashMap<Option<Arc<str>>, Vec<usize>> = HashMap::new();
    for (index, block) in blocks.iter().enumerate() {
        draft.attributes_read_by(index).for_each(|name| readers.entry(name).or_default().push(index));
        if block.is(types::GET) {
            readers.entry(Some(block.text("attribute"))).or_default().extend(&users[index]);
        }
    }
    for reference in draft.readings().filter(|it| blocks[it.user].is(types::ASSIGN)) {
        users[reference.user].extend(blocks[reference.used].is(types::VARIABLE).then_some(reference.used));
    }
    let stamps = |block: &Block| block.is(types::SET) || block.is(types::ASSIGN);
    let onwards = |index: usize| match &blocks[index] {
        block if stamps(block) => {
            let names = draft.attributes_written_by(index).into_iter().chain([None]);
            names.filter_map(|name| readers.get(&name)).flatten().chain(&users[index]).copied().collect()
        }
        block if block.is(types::TALLY) || matches!(block.role(), Role::Steering | Role::Observer) => Vec::new(),
        _ => users[index].clone(),
    };
    let is_steered = |block: &&Block| {
        !stamps(block)
            && !block.is(types::TALLY)
            && (block.role().is_continuous() || block.declaration.group == Group::Entity)
    };
    walk::depth_first((0..blocks.len()).filter(reads_time), onwards).map(|index| &blocks[index]).find(is_steered)
}
