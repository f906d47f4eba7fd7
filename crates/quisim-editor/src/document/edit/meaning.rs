//! Whether the names in a model still mean the same blocks after an edit of ids.

use std::collections::BTreeSet;

use quisim_core::declaration::Role;
use quisim_core::graph::Block;
use quisim_core::model::Draft;

use super::Refusal;

/// Which block names which, in code or by a link, in every instance.
pub(super) struct Meaning(BTreeSet<(String, String)>);

/// What a block adds to the dotted ids of itself and of what is inside it. Made-up ids change with any edit.
pub(super) fn own_part(block: &Block) -> Option<&str> {
    Some(if block.has_id { block.own_id() } else { block.type_name() })
}

impl Meaning {
    /// `part` is like [`own_part`], and gives `None` for an instance that is as good as unpacked.
    pub fn of<'a>(draft: &'a Draft, part: impl Fn(&'a Block) -> Option<&'a str>) -> Self {
        let blocks = &draft.diagram.blocks;
        let id = |block: usize| {
            let outwards = std::iter::successors(Some(&blocks[block]), |block| Some(&blocks[block.scope?]));
            outwards.filter_map(&part).fold(String::new(), |inner, part| format!("{part}.{inner}"))
        };
        let in_code = draft.references().iter().map(|it| [it.user, it.used]);
        let linked = draft.diagram.links.iter().map(|link| [link.from.block, link.to.block]);
        let acts = |block: &usize| !matches!(blocks[*block].role(), Role::Instance | Role::Frame);
        Self(
            in_code
                .chain(linked)
                .filter(|pair| pair.iter().all(acts))
                .map(|[user, used]| (id(user), id(used)))
                .collect(),
        )
    }

    pub fn is_kept_in(&self, edited: &Self) -> Result<(), Refusal> {
        self.0.difference(&edited.0).next().map_or(Ok(()), |pair| {
            let [user, used] = [&pair.0, &pair.1].map(|id| id.trim_end_matches('.'));
            Err(format!("{user} names {used}, and that would mean something else there. Choose another id for it."))
        })
    }
}
