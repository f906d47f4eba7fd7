//! What the layout needs to know of a model: sizes, and who is linked to whom.

use quisim_core::blocks::types;
use quisim_core::declaration::{Group, Role};
use quisim_core::graph::{Diagram, LinkKind, walk};

use crate::block::Legend;
use crate::geometry::{Point, Rect};

pub(super) struct Network<'a> {
    diagram: &'a Diagram,
    sizes: Vec<Point>,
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
        for link in diagram.links.iter().filter(|link| link.from.block != link.to.block) {
            let ends = [(link.from, link.kind.source_side()), (link.to, link.kind.target_side())];
            let depths = ends.map(|(end, side)| views[end.block].anchor(side, end.port).y);
            let edge = Edge { kind: link.kind, from: link.from.block, to: link.to.block, depths };
            outgoing[edge.from].push(edge);
            incoming[edge.to].push(edge);
        }
        outgoing.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.depths[0].total_cmp(&b.depths[0])));
        incoming.iter_mut().for_each(|edges| edges.sort_by(|a, b| a.depths[1].total_cmp(&b.depths[1])));
        Self { diagram, sizes: views.iter().map(|view| view.rect.size()).collect(), incoming, outgoing }
    }

    pub fn size(&self, block: usize) -> Point {
        self.sizes[block]
    }

    pub fn rect(&self, block: usize, position: Point) -> Rect {
        Rect::at(position, self.sizes[block])
    }

    pub fn group(&self, block: usize) -> Group {
        self.diagram.blocks[block].declaration.group
    }

    pub fn role(&self, block: usize) -> Role {
        self.diagram.blocks[block].role()
    }

    /// The blocks that its attributes name, and those that name it.
    pub fn tied_by_name(&self, block: usize) -> impl Iterator<Item = usize> {
        let block = &self.diagram.blocks[block];
        block.namings.iter().map(|naming| naming.block).chain(block.named_by.iter().copied())
    }

    /// Whether it belongs above the model.
    pub fn is_heading(&self, block: usize) -> bool {
        self.diagram.blocks[block].is(types::NOTE) || self.diagram.blocks[block].is(types::STEERING)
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
