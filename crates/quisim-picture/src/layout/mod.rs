//! Automatic layout: the flow runs left to right, with the values that feed it above and what observes it below.

mod board;
mod cluster;
mod network;
mod observers;
mod rows;

use std::collections::VecDeque;

use quisim_core::declaration::Group;
use quisim_core::graph::{Attributes, Graph, LinkKind};

use self::board::{Board, Placed, bounds};
use self::network::{Edge, Network};
use crate::geometry::{Point, Rect, snap_up};
use crate::picture::written_position;

/// Between blocks side by side: room for an entity and a few wires.
const COLUMN_GAP: f32 = 50.0;
/// Between blocks above each other.
const ROW_GAP: f32 = 30.0;
const ORIGIN: Point = Point::new(40.0, 40.0);

/// Every block's top left corner: where the text puts it, else where it is `remembered` (which may be shorter than
/// the blocks), else at a free place that suits it.
pub fn complete(graph: &Graph, remembered: &[Option<Point>]) -> Vec<Point> {
    let known = |(index, block)| written_position(block).or(remembered.get(index).copied().flatten());
    let mut positions: Vec<Option<Point>> = graph.blocks.iter().enumerate().map(known).collect();
    if positions.contains(&None) {
        let network = Network::new(graph);
        // A few placed blocks should not decide the shape of a whole model.
        if positions.iter().flatten().count() * 2 >= positions.len() {
            grow(&network, &mut positions);
        }
        fill(&network, &mut positions);
    }
    positions.into_iter().flatten().collect()
}

/// Lays the whole model out anew. Blocks with `offLayout` stay at their `current` position.
pub fn arrange(graph: &Graph, current: &[Point]) -> Vec<Point> {
    let kept = graph.blocks.iter().zip(current).map(|(block, &position)| block.flag("offLayout").then_some(position));
    let mut positions: Vec<Option<Point>> = kept.collect();
    fill(&Network::new(graph), &mut positions);
    positions.into_iter().flatten().collect()
}

fn placed(network: &Network, positions: &[Option<Point>]) -> Placed {
    positions.iter().enumerate().filter_map(|(block, &at)| Some((block, network.rect(block, at?)))).collect()
}

/// Puts blocks beside the placed ones that they are linked to.
fn grow(network: &Network, positions: &mut [Option<Point>]) {
    let mut waiting = VecDeque::from(placed(network, positions));
    let mut board = Board::of(waiting.iter().map(|&(_, rect)| rect));
    while let Some((block, rect)) = waiting.pop_front() {
        for edge in network.edges(block) {
            let other = edge.other(block);
            if positions[other].is_none() {
                let rect = board.put_near(beside(network, edge, other, rect), board::ANY_WAY);
                positions[other] = Some(rect.min);
                waiting.push_back((other, rect));
            }
        }
    }
}

/// The best place for a block, given the rectangle of its neighbour across an edge.
fn beside(network: &Network, edge: &Edge, block: usize, neighbour: Rect) -> Rect {
    let size = network.size(block);
    let x = if edge.to == block { neighbour.max.x + COLUMN_GAP } else { neighbour.min.x - COLUMN_GAP - size.x };
    let y = match (edge.kind, network.group(block)) {
        (LinkKind::Pipe, _) | (_, Group::Entity) => neighbour.min.y,
        _ if edge.to == block => neighbour.max.y + COLUMN_GAP,
        _ => neighbour.min.y - ROW_GAP - size.y,
    };
    Rect::at(Point::new(x, y).snapped(), size)
}

/// Lays out all blocks that have no position, clear of those that have one.
fn fill(network: &Network, positions: &mut [Option<Point>]) {
    let fixed = placed(network, positions);
    let (heading, members): (Vec<usize>, Vec<usize>) =
        (0..positions.len()).filter(|&block| positions[block].is_none()).partition(|&block| network.is_heading(block));
    let clusters: Vec<Placed> =
        network.clusters(&members).iter().map(|members| cluster::lay_out(network, members)).collect();
    let area: f32 =
        clusters.iter().map(bounds).map(|rect| (rect.width() + COLUMN_GAP) * (rect.height() + COLUMN_GAP)).sum();
    let widest = clusters.iter().map(|cluster| bounds(cluster).width()).fold(0.0, f32::max);
    let width = widest.max((area * 1.7).sqrt()).max(700.0);
    let mut layout = shelve(clusters, width);
    add_heading(network, heading, &mut layout);
    let offset = clear_offset(&layout, &fixed);
    for (block, rect) in layout {
        positions[block] = Some(rect.min + offset);
    }
}

/// Sets groups of blocks side by side from the origin, in rows of a given width.
fn shelve(groups: Vec<Placed>, width: f32) -> Placed {
    let (mut layout, mut at, mut bottom) = (Placed::new(), Point::default(), 0.0f32);
    for group in groups {
        let around = bounds(&group);
        if at.x > 0.0 && at.x + around.width() > width {
            at = Point::new(0.0, bottom + COLUMN_GAP);
        }
        layout.extend(group.into_iter().map(|(block, rect)| (block, rect.translate(at - around.min))));
        bottom = bottom.max(snap_up(at.y + around.height()));
        at.x = snap_up(at.x + around.width() + COLUMN_GAP);
    }
    layout
}

/// Notes go to the top left, and Steering to the top right, as low as there is room for it.
fn add_heading(network: &Network, heading: Vec<usize>, layout: &mut Placed) {
    let body = bounds(layout);
    let (steering, notes): (Vec<usize>, Vec<usize>) =
        heading.into_iter().partition(|&block| network.group(block) == Group::Experiment);
    let notes = notes.into_iter().map(|note| vec![(note, network.rect(note, Point::default()))]).collect();
    let notes = shelve(notes, body.width().max(700.0));
    let lift = Point::new(0.0, -snap_up(bounds(&notes).height()) - ROW_GAP);
    layout.extend(notes.into_iter().map(|(note, rect)| (note, rect.translate(lift))));
    let top = bounds(layout).min.y;
    let mut board = Board::of(layout.iter().map(|&(_, rect)| rect));
    for block in steering {
        let wanted = network.rect(block, Point::new((body.max.x - network.size(block).x).max(0.0), top).snapped());
        layout.push((block, board.put_near(wanted, board::UP_OR_RIGHT)));
    }
}

/// The move that brings a layout to the origin, or below as many of the fixed blocks as are in its way.
fn clear_offset(layout: &Placed, fixed: &Placed) -> Point {
    const MOST_TRIED: usize = 8;
    let board = Board::of(fixed.iter().map(|&(_, rect)| rect));
    let mut offset = ORIGIN - bounds(layout).min;
    for _ in 0..MOST_TRIED {
        let Some(blocker) = layout.iter().find_map(|(_, rect)| board.blocker(rect.translate(offset))) else {
            return offset;
        };
        offset.y = snap_up(blocker.max.y + COLUMN_GAP) - bounds(layout).min.y;
    }
    Point::new(offset.x, snap_up(bounds(fixed).max.y + COLUMN_GAP) - bounds(layout).min.y)
}
