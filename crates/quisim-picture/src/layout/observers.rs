//! Sets what only observes a flow in columns below it.

use std::collections::HashMap;

use quisim_core::graph::LinkKind;

use super::board::{Placed, bounds};
use super::network::Network;
use super::{ASPECT, COLUMN_GAP, ROW_GAP, rows};
use crate::geometry::{Point, Rect, snap_up};

/// A small flow leaves this much width for its observers.
const LEAST_WIDTH: f32 = 900.0;
const LEAST_HEIGHT: f32 = 100.0;

struct Column {
    blocks: Vec<usize>,
    size: Point,
    /// Just right of what its first block observes.
    wanted: f32,
}

pub(super) fn add(network: &Network, observers: &[usize], layout: &mut Placed) {
    let flow = bounds(layout);
    let width = snap_up(flow.width().max(LEAST_WIDTH).max(ASPECT * (flow.height() + 2.0 * LEAST_HEIGHT)));
    let wishes = wishes(network, observers, layout);
    let total = |columns: &[Column]| columns.iter().map(|column| column.size.x + COLUMN_GAP).sum::<f32>() - COLUMN_GAP;
    let mut height = LEAST_HEIGHT;
    let mut columns = columns(network, &wishes, height);
    // Columns grow until they fit side by side, or until they are as tall as all are wide.
    while total(&columns) > width && height < total(&columns) {
        height *= 1.2;
        let taller = self::columns(network, &wishes, height);
        columns = if taller.len() < columns.len() { taller } else { columns };
    }
    let mut right = flow.min.x + width.max(total(&columns));
    let mut lefts: Vec<f32> = (columns.iter())
        .scan(flow.min.x, |free, column| {
            let left = column.wanted.max(*free);
            *free = left + column.size.x + COLUMN_GAP;
            Some(left)
        })
        .collect();
    for (left, column) in lefts.iter_mut().zip(&columns).rev() {
        *left = left.min(right - column.size.x);
        right = *left - COLUMN_GAP;
    }
    let tops = tops(network, &columns, &lefts, layout);
    for ((left, top), column) in lefts.into_iter().zip(tops).zip(columns) {
        let mut at = Point::new(left, top).snapped();
        for block in column.blocks {
            layout.push((block, network.rect(block, at)));
            at.y += snap_up(network.size(block).y) + ROW_GAP;
        }
    }
}

/// Each column begins below what it reads, and below all that is above it.
fn tops(network: &Network, columns: &[Column], lefts: &[f32], layout: &Placed) -> Vec<f32> {
    let rects: HashMap<usize, Rect> = layout.iter().copied().collect();
    let mut bottoms: Vec<f32> = Vec::new();
    for column in columns {
        let read =
            column.blocks.iter().flat_map(|&block| network.incoming(block)).filter_map(|edge| rects.get(&edge.from));
        bottoms.push(read.map(|rect| rect.max.y).reduce(f32::max).or(bottoms.last().copied()).unwrap_or(0.0));
    }
    for (_, rect) in layout {
        let first = lefts.partition_point(|&left| left <= rect.min.x).saturating_sub(1);
        for index in first..lefts.partition_point(|&left| left < rect.max.x + COLUMN_GAP) {
            if lefts[index] + columns[index].size.x + COLUMN_GAP > rect.min.x {
                bottoms[index] = bottoms[index].max(rect.max.y);
            }
        }
    }
    // Neighbours that are nearly level become level.
    let last = bottoms.len().saturating_sub(1);
    for (index, other) in
        (1..=last).map(|index| (index, index - 1)).chain((0..last).rev().map(|index| (index, index + 1)))
    {
        if (0.0..LEAST_HEIGHT).contains(&(bottoms[other] - bottoms[index])) {
            bottoms[index] = bottoms[other];
        }
    }
    bottoms.into_iter().map(|bottom| bottom + 2.0 * ROW_GAP).collect()
}

/// Where each would like its left edge: right of all that it reads. Sorted by that, then by the socket that it reads.
fn wishes(network: &Network, observers: &[usize], layout: &Placed) -> Vec<(usize, f32)> {
    let mut rights: HashMap<usize, f32> = layout.iter().map(|&(block, rect)| (block, rect.max.x)).collect();
    let mut cells = rows::cells(network, observers, LinkKind::Wire);
    cells.sort_by_key(|cell| cell.column);
    let mut wishes = Vec::new();
    for block in cells.iter().map(|cell| cell.block) {
        let read = network.incoming(block).iter().filter_map(|edge| rights.get(&edge.from).copied()).reduce(f32::max);
        if let Some(right) = read {
            rights.insert(block, right + COLUMN_GAP + network.size(block).x);
            wishes.push((block, right + COLUMN_GAP));
        } else {
            wishes.push((block, f32::NAN));
        }
    }
    // What reads nothing goes just before its reader.
    let mut lefts: HashMap<usize, f32> = HashMap::new();
    for (block, wish) in wishes.iter_mut().rev() {
        if wish.is_nan() {
            let reader = network.outgoing(*block).iter().find_map(|edge| lefts.get(&edge.to));
            *wish = reader.map_or(0.0, |left| left - COLUMN_GAP - network.size(*block).x);
        }
        lefts.insert(*block, *wish);
    }
    wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
    wishes
}

/// Fills columns up to a height. A block does not share one with a block that it reads.
fn columns(network: &Network, wishes: &[(usize, f32)], height: f32) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    let mut column_of = HashMap::new();
    for &(block, wanted) in wishes {
        let size = Point::new(snap_up(network.size(block).x), network.size(block).y);
        let count = columns.len();
        let reads_last = network.incoming(block).iter().any(|edge| column_of.get(&edge.from) == Some(&count));
        match columns.last_mut() {
            Some(last) if !reads_last && last.size.y + ROW_GAP + size.y <= height => {
                last.blocks.push(block);
                last.size = Point::new(last.size.x.max(size.x), last.size.y + ROW_GAP + size.y);
            }
            _ => columns.push(Column { blocks: vec![block], size, wanted }),
        }
        column_of.insert(block, columns.len());
    }
    columns
}
