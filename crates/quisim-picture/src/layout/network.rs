//! What the layout needs to know of a model: sizes, and who is linked to whom.

use std::collections::{HashMap, HashSet};

use quisim_core::blocks::types;
use quisim_core::declaration::{Group, Role};
use quisim_core::graph::{Diagram, LinkKind, walk};

use crate::block::Legend;
use crate::frames::Frames;
use crate::geometry::{Point, Rect};

pub(super) struct Network<'a> {
    diagram: &'a Diagram,
    sizes: Vec<Point>,
    /// For each block, the one whose role counts: a Group that has been merged is laid out as its foremost member.
    leads: Vec<usize>,
    pub frames: Frames,
    /// Each block's, from its top socket down.
    incoming: Vec<Vec<Edge>>,
    outgoing: Vec<Vec<Edge>>,
}

/// A link between two different blocks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub kind: LinkKind,
    pub from: usize,
    pub to: usize,
    /// How far its sockets are below the tops of its source and its target.
    pub depths: [f32; 2],
}

impl Edge {
    pub fn other(&self, block: usize) -> usize {
        if self.from == block { self.to } else { self.from }
    }
}

impl<'a> Network<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let legend = Legend::of(diagram);
        let views: Vec<_> =
            (0..diagram.blocks.len()).map(|block| legend.view(block, Point::default(), false)).collect();
        let (mut incoming, mut outgoing) = (vec![Vec::new(); views.len()], vec![Vec::new(); views.len()]);
        for link in diagram.links.iter().filter(|link| {
            link.from.block != link.to.block && views[link.from.block].is_present && views[link.to.block].is_present
        }) {
            let ends = [(link.from, link.kind.source_side()), (link.to, link.kind.target_side())];
            let depths = ends.map(|(end, side)| views[end.block].anchor(side, end.port).y);
            let edge = Edge { kind: link.kind, from: link.from.block, to: link.to.block, depths };
            outgoing[edge.from].push(edge);
            incoming[edge.to].push(edge);
        }
        outgoing.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.depths[0].total_cmp(&b.depths[0])));
        incoming.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.depths[1].total_cmp(&b.depths[1])));
        Self {
            diagram,
            leads: (0..views.len()).collect(),
            frames: Frames::of(diagram),
            sizes: views.iter().map(|view| view.rect.size()).collect(),
            incoming,
            outgoing,
        }
    }

    /// Whether it needs no place of its own.
    pub fn is_placeless(&self, block: usize) -> bool {
        !self.diagram.blocks[block].is_on_canvas() || self.frames.has_members(block)
    }

    /// Has a Group stand for its members, which lie at these places in its frame of this size.
    pub fn merge(&mut self, group: usize, size: Point, members: &[(usize, Rect)]) {
        let tops: HashMap<usize, f32> = members.iter().map(|&(member, rect)| (member, rect.min.y)).collect();
        let weight = |&member: &usize| (!self.role(member).handles_entities(), self.group(member) as usize, member);
        let lead = tops.keys().copied().min_by_key(weight).map_or(group, |member| self.leads[member]);
        (self.sizes[group], self.leads[group]) = (size, lead);
        let redirect = |edge: &mut Edge| {
            for (end, depth) in [&mut edge.from, &mut edge.to].into_iter().zip(&mut edge.depths) {
                if let Some(top) = tops.get(end) {
                    (*end, *depth) = (group, *depth + top);
                }
            }
        };
        let outer = members.iter().flat_map(|&(member, _)| self.edges(member).map(move |edge| edge.other(member)));
        let outer: HashSet<usize> = outer.filter(|other| !tops.contains_key(other)).collect();
        for edges in [&mut self.incoming, &mut self.outgoing] {
            let mut own: Vec<Edge> =
                members.iter().flat_map(|&(member, _)| std::mem::take(&mut edges[member])).collect();
            own.iter_mut().for_each(redirect);
            own.retain(|edge| edge.from != edge.to);
            edges[group] = own;
            outer.iter().for_each(|&other| edges[other].iter_mut().for_each(redirect));
        }
    }

    pub fn size(&self, block: usize) -> Point {
        self.sizes[block]
    }

    pub fn rect(&self, block: usize, position: Point) -> Rect {
        Rect::at(position, self.sizes[block])
    }

    pub fn group(&self, block: usize) -> Group {
        self.diagram.blocks[self.leads[block]].declaration.group
    }

    pub fn role(&self, block: usize) -> Role {
        self.diagram.blocks[self.leads[block]].role()
    }

    /// The blocks that its attributes name, and those that name it.
    pub fn tied_by_name(&self, block: usize) -> impl Iterator<Item = usize> {
        let block = &self.diagram.blocks[self.leads[block]];
        block.namings.iter().map(|naming| naming.block).chain(block.named_by.iter().copied())
    }

    /// Whether it belongs above the model.
    pub fn is_heading(&self, block: usize) -> bool {
        [types::NOTE, types::SCENARIO, types::STEERING].contains(&self.diagram.blocks[block].declaration)
    }

    pub fn incoming(&self, block: usize) -> &[Edge] {
        &self.incoming[block]
    }

    pub fn outgoing(&self, block: usize) -> &[Edge] {
        &self.outgoing[block]
    }

    pub fn edges(&self, block: usize) -> impl Iterator<Item = &Edge> {
        self.outgoing[block].iter().chain(&self.incoming[block])
    }

    /// Splits blocks into the sets that links among them hold together, all in the order of the text.
    pub fn clusters(&self, members: &[usize]) -> Vec<Vec<usize>> {
        let mut is_left = vec![false; self.sizes.len()];
        members.iter().for_each(|&block| is_left[block] = true);
        let mut clusters = Vec::new();
        for &start in members {
            let neighbours = |block| self.edges(block).map(move |edge| edge.other(block)).filter(|&it| is_left[it]);
            let mut cluster: Vec<usize> = walk::depth_first(is_left[start].then_some(start), neighbours).collect();
            cluster.iter().for_each(|&block| is_left[block] = false);
            cluster.sort_unstable();
            clusters.extend((!cluster.is_empty()).then_some(cluster));
        }
        clusters
    }
}
