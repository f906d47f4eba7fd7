//! Whether a model's inputs follow the clock, so that it has no long run.

use crate::blocks::types;
use crate::declaration::{Group, Role, Side};
use crate::graph::{Attributes, Block};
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
    let mut users: Vec<Vec<usize>> = (blocks.iter())
        .map(|block| block.links(Side::Measure).map(|wire| diagram.links[wire].to.block).collect())
        .collect();
    draft.references().iter().for_each(|reference| users[reference.used].push(reference.user));
    let mut open: Vec<usize> = (0..blocks.len()).filter(reads_time).collect();
    let mut is_seen = vec![false; blocks.len()];
    while let Some(index) = open.pop() {
        let block = &blocks[index];
        match block.role() {
            _ if std::mem::replace(&mut is_seen[index], true) => {}
            _ if block.is(types::TALLY) => {}
            _ if block.is(types::SET) => {
                let reads_it =
                    |other: &Block| other.is(types::GET) && other.text("attribute") == block.text("attribute");
                open.extend((0..blocks.len()).filter(|&other| reads_it(&blocks[other])).flat_map(|get| &users[get]));
            }
            role if role.is_continuous() || block.declaration.group == Group::Entity => return Some(block),
            Role::Steering | Role::Observer => {}
            _ => open.extend(&users[index]),
        }
    }
    None
}
