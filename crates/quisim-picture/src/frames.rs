//! Which Group frames which blocks.

use std::collections::BTreeMap;

use quisim_core::declaration::Role;
use quisim_core::graph::{Diagram, walk};

use crate::block::size::HEADER_HEIGHT;
use crate::geometry::{Point, Rect};

/// Between a frame and its members: room for their sockets, and for a link that turns.
const PADDING: f32 = 20.0;

/// A block is in the first Group that names it, and no Group is in itself.
#[derive(Clone, Debug, Default)]
pub struct Frames {
    /// Only the Groups that have any.
    members: BTreeMap<usize, Vec<usize>>,
    pub(crate) innermost_first: Vec<usize>,
}

impl Frames {
    pub fn of(diagram: &Diagram) -> Self {
        let is_here = |block: &usize| diagram.blocks[*block].is_on_canvas();
        let groups =
            (0..diagram.blocks.len()).filter(|&block| diagram.blocks[block].role() == Role::Frame).filter(is_here);
        let named = |group: usize| diagram.blocks[group].named("members").filter(is_here);
        let order = walk::post_order(groups.clone(), named);
        let mut free: BTreeMap<usize, usize> = order.iter().enumerate().map(|(rank, &block)| (block, rank)).collect();
        let (ranks, mut members) = (free.clone(), BTreeMap::new());
        for group in groups {
            let own: Vec<usize> =
                named(group).filter(|member| ranks[member] < ranks[&group] && free.remove(member).is_some()).collect();
            members.extend((!own.is_empty()).then_some((group, own)));
        }
        Self { innermost_first: order.into_iter().filter(|block| members.contains_key(block)).collect(), members }
    }

    pub fn members(&self, group: usize) -> &[usize] {
        self.members.get(&group).map_or(&[], Vec::as_slice)
    }

    /// Whether its place follows from that of its members.
    pub fn has_members(&self, block: usize) -> bool {
        self.members.contains_key(&block)
    }

    /// The blocks, and all that is in those that are Groups.
    pub fn with_contents(&self, blocks: impl IntoIterator<Item = usize>) -> Vec<usize> {
        walk::breadth_first(blocks, |block| self.members(block).iter().copied()).collect()
    }

    pub(crate) fn around(members: Rect) -> Rect {
        Rect {
            min: members.min - Point::new(PADDING, PADDING + HEADER_HEIGHT - 4.0),
            max: members.max + Point::new(PADDING, PADDING),
        }
    }
}
