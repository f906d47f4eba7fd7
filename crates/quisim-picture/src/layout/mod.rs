//! Automatic layout: the flow runs left to right, with the values that feed it above and what observes it below.

mod backstage;
pub(crate) mod board;
mod cluster;
mod network;
mod observers;
pub(crate) mod rows;

use std::collections::{HashMap, HashSet, VecDeque};

use quisim_core::declaration::{Group, Role};
use quisim_core::graph::{Attributes, Diagram, LinkKind};

use self::board::{Board, Placed, bounds};
use self::network::{Edge, Network};
use crate::block::written_position;
use crate::frames::Frames;
use crate::geometry::{GRID, Point, Rect, snap_up};

/// Between blocks side by side: room for an entity and a few wires.
const COLUMN_GAP: f32 = 50.0;
/// Between blocks above each other.
const ROW_GAP: f32 = 30.0;
/// Width to height, as of a window.
const ASPECT: f32 = 1.8;
/// Unlinked blocks stand side by side up to this width, however small the model.
const LEAST_SHELF: f32 = 700.0;
/// A flow up to this length can be read in one row.
const LONGEST_UNFOLDED: f32 = 1250.0;
const ORIGIN: Point = Point::new(40.0, 40.0);

/// Every block's top left corner: where the text puts it, else where it is `remembered` (which may be shorter than
/// the blocks), else at a free place that suits it.
pub fn complete(diagram: &Diagram, remembered: &[Option<Point>]) -> Vec<Point> {
    let known = |(index, block)| written_position(block).or(remembered.get(index).copied().flatten());
    let mut positions: Vec<Option<Point>> = diagram.blocks.iter().enumerate().map(known).collect();
    if positions.contains(&None) {
        let network = Network::new(diagram);
        // A few placed blocks should not decide the shape of a whole model.
        if placed(&network, &positions).len() * 2
            >= (0..positions.len()).filter(|&block| !network.is_placeless(block)).count()
        {
            grow(&network, &mut positions);
        }
        fill(network, &mut positions);
    }
    positions.into_iter().map(Option::unwrap_or_default).collect()
}

/// Lays the whole model out anew. Blocks with `offLayout` stay at their `current` position.
pub fn arrange(diagram: &Diagram, current: &[Point]) -> Vec<Point> {
    let kept = diagram.blocks.iter().zip(current).map(|(block, &position)| block.flag("offLayout").then_some(position));
    let mut positions: Vec<Option<Point>> = kept.collect();
    fill(Network::new(diagram), &mut positions);
    positions.into_iter().map(Option::unwrap_or_default).collect()
}

fn placed(network: &Network, positions: &[Option<Point>]) -> Placed {
    positions
        .iter()
        .enumerate()
        .filter(|&(block, _)| !network.is_placeless(block))
        .filter_map(|(block, &at)| Some((block, network.rect(block, at?))))
        .collect()
}

/// Puts blocks beside the placed ones that they are linked to.
fn grow(network: &Network, positions: &mut [Option<Point>]) {
    let mut waiting = VecDeque::from(placed(network, positions));
    let mut board = Board::of(waiting.iter().map(|&(_, rect)| rect));
    while let Some((block, rect)) = waiting.pop_front() {
        for edge in network.edges(block) {
            let other = edge.other(block);
            if positions[other].is_none() {
                let ways = if edge.to == other { board::NOT_UP } else { board::ANY_WAY };
                let rect = board.put_near(beside(network, edge, other, rect), ways);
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
fn fill(mut network: Network, positions: &mut [Option<Point>]) {
    let fixed = placed(&network, positions);
    let mut is_loose: Vec<bool> =
        (0..positions.len()).map(|block| positions[block].is_none() && !network.is_placeless(block)).collect();
    // A Group is laid out by itself, and then as one block among the others.
    let mut insides = HashMap::new();
    for group in network.frames.innermost_first.clone() {
        let mut members = network.frames.members(group).to_vec();
        members.sort_unstable();
        if members.iter().all(|&member| is_loose[member]) {
            let mut inside = best_folded(&network, &members);
            let frame = Frames::around(bounds(&inside));
            inside.iter_mut().for_each(|(_, rect)| *rect = rect.translate(Point::default() - frame.min));
            network.merge(group, frame.size(), &inside);
            members.into_iter().for_each(|member| is_loose[member] = false);
            is_loose[group] = true;
            insides.insert(group, inside);
        }
    }
    let layout = best_folded(&network, &Vec::from_iter((0..positions.len()).filter(|&block| is_loose[block])));
    let offset = clear_offset(&layout, &fixed);
    let mut open: Vec<_> = layout.into_iter().map(|(block, rect)| (block, rect.min + offset)).collect();
    while let Some((block, corner)) = open.pop() {
        positions[block] = Some(corner);
        open.extend(insides.remove(&block).into_iter().flatten().map(|(member, rect)| (member, corner + rect.min)));
    }
}

/// Of several widths to fold long flows at, takes the one that a window shows largest.
fn best_folded(network: &Network, blocks: &[usize]) -> Placed {
    const MOST_BLOCKS_FOR_MANY_TRIES: usize = 300;
    let straight = folded(network, blocks, f32::INFINITY);
    let size = bounds(&straight).size();
    if size.x <= LONGEST_UNFOLDED.max(ASPECT * size.y) {
        return straight;
    }
    let likely = (size.x * size.y * ASPECT).sqrt();
    let factors: &[f32] = if blocks.len() > MOST_BLOCKS_FOR_MANY_TRIES {
        &[1.0]
    } else {
        &[1.5, 1.35, 1.2, 1.1, 1.0, 0.9, 0.8, 0.7, 0.6]
    };
    let tries = factors.iter().map(|factor| folded(network, blocks, (factor * likely).max(LEAST_SHELF)));
    let window_for = |layout: &Placed| bounds(layout).width().max(ASPECT * bounds(layout).height());
    [straight].into_iter().chain(tries).min_by(|a, b| window_for(a).total_cmp(&window_for(b))).unwrap_or_default()
}

/// `blocks` are in rising order.
fn folded(network: &Network, blocks: &[usize], longest: f32) -> Placed {
    let (heading, members): (Vec<usize>, Vec<usize>) = blocks.iter().partition(|&&block| network.is_heading(block));
    let serves_steering = |members: &Vec<usize>| {
        let is_value = |&block: &usize| matches!(network.group(block), Group::Value | Group::Random);
        let mut edges = members.iter().flat_map(|&block| network.edges(block));
        members.iter().all(is_value) && edges.any(|edge| network.is_heading(edge.from) || network.is_heading(edge.to))
    };
    let (aides, clusters): (Vec<_>, Vec<_>) = network.clusters(&members).into_iter().partition(serves_steering);
    let has_entities_or_units =
        |&block: &usize| network.role(block).handles_entities() || network.role(block) == Role::Resource;
    let has_backstage = members.iter().any(has_entities_or_units);
    let (backstage, clusters): (Vec<_>, Vec<_>) =
        clusters.into_iter().partition(|cluster| has_backstage && backstage::belongs(network, cluster));
    let lay_out = |members: &Vec<usize>| cluster::lay_out(network, members, longest);
    let clusters: Vec<Placed> = clusters.iter().map(lay_out).collect();
    let area: f32 =
        clusters.iter().map(bounds).map(|rect| (rect.width() + COLUMN_GAP) * (rect.height() + COLUMN_GAP)).sum();
    let widest = clusters.iter().map(|cluster| bounds(cluster).width()).fold(0.0, f32::max);
    let width = widest.max((area * ASPECT).sqrt()).max(LEAST_SHELF);
    let mut layout = shelve(clusters, width);
    backstage::add(network, backstage.iter().map(lay_out).collect(), &mut layout);
    add_heading(network, heading, aides.iter().map(lay_out).collect(), &mut layout);
    layout
}

/// Sets groups of blocks side by side from the origin, in rows of a given width.
pub(crate) fn shelve(groups: Vec<Placed>, width: f32) -> Placed {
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

/// Notes go to the top left and Steering to the top right, after its `aides`: the values that serve it alone. A
/// Steering that feeds the model comes first instead, so that its wires run forwards.
fn add_heading(network: &Network, heading: Vec<usize>, mut aides: Vec<Placed>, layout: &mut Placed) {
    let width = bounds(layout).width().max(LEAST_SHELF);
    let alone = |block: usize| vec![(block, network.rect(block, Point::default()))];
    let (steering, notes): (Vec<usize>, Vec<usize>) =
        heading.into_iter().partition(|&block| network.group(block) == Group::Experiment);
    let aiding: HashSet<usize> = aides.iter().flatten().map(|&(block, _)| block).collect();
    let is_first = steering.iter().flat_map(|&block| network.outgoing(block)).any(|edge| !aiding.contains(&edge.to));
    aides.extend(steering.into_iter().map(alone));
    let (control, notes) = (shelve(aides, width), shelve(notes.into_iter().map(alone).collect(), width));
    let (left, right) = if is_first { (control, notes) } else { (notes, control) };
    let after_left = if left.is_empty() { 0.0 } else { bounds(&left).width() + COLUMN_GAP };
    let shift = if is_first { after_left } else { after_left.max(bounds(layout).width() - bounds(&right).width()) };
    let moved = right.into_iter().map(|(block, rect)| (block, rect.translate(Point::new(snap_up(shift), 0.0))));
    let heading: Placed = left.into_iter().chain(moved).collect();
    // The heading comes down until it meets the model, but stays above the model's first row.
    let (above, height) = (Board::of(heading.iter().map(|&(_, rect)| rect)), snap_up(bounds(&heading).height()));
    let is_clear = |lift: &f32| {
        layout.iter().all(|(_, rect)| above.blocker(rect.translate(Point::new(0.0, lift - GRID))).is_none())
    };
    let first_row =
        layout.iter().filter(|(block, _)| network.group(*block) == Group::Entity).map(|(_, rect)| rect.min.y);
    let deepest = first_row.reduce(f32::min).unwrap_or(0.0).min(height + ROW_GAP).min(200.0);
    let lifts = (0..=(deepest / GRID) as usize).map(|step| height + ROW_GAP - GRID * step as f32);
    let lift = lifts.take_while(is_clear).last().unwrap_or(height + ROW_GAP);
    layout.extend(heading.into_iter().map(|(block, rect)| (block, rect.translate(Point::new(0.0, -lift)))));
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
