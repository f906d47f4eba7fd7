//! Lays out blocks that are all linked together: the rows of the flow, each with the values that feed it.

use std::collections::{HashMap, HashSet, VecDeque};

use quisim_core::declaration::{Group, Role};
use quisim_core::graph::LinkKind;

use super::board::{self, Board, Placed, bounds};
use super::network::{Edge, Network};
use super::{COLUMN_GAP, ROW_GAP, observers, rows};
use crate::geometry::{GRID, Point, Rect, snap_up};

/// Room for the pipes that lead back to the start of the next band.
const BAND_GAP: f32 = 20.0;

/// A flow that is longer than `width` goes on further down.
pub(super) fn lay_out(network: &Network, members: &[usize], width: f32) -> Placed {
    let is_piped = |&block: &usize| network.edges(block).any(|edge| edge.kind == LinkKind::Pipe);
    let flow: Vec<usize> =
        members.iter().copied().filter(|block| is_piped(block) || network.group(*block) == Group::Entity).collect();
    let (flow, kind) = if flow.is_empty() { (members.to_vec(), LinkKind::Wire) } else { (flow, LinkKind::Pipe) };
    let mut unplaced: HashSet<usize> =
        members.iter().copied().filter(|block| flow.binary_search(block).is_err()).collect();
    let (mut layout, mut bottom) = (Placed::new(), 0.0);
    for band in bands(network, rows::cells(network, &flow, kind), kind, width) {
        for mut strip in band {
            add_feeders(network, &mut strip, &mut unplaced);
            let around = bounds(&strip);
            let drop = Point::new(0.0, bottom - around.min.y);
            layout.extend(strip.into_iter().map(|(block, rect)| (block, rect.translate(drop))));
            bottom += snap_up(around.height()) + ROW_GAP + 10.0;
        }
        bottom += BAND_GAP;
    }
    let rest: Vec<usize> = members.iter().copied().filter(|block| unplaced.contains(block)).collect();
    observers::add(network, &rest, &mut layout);
    layout
}

/// Cuts a flow between its columns. Each band has its rows, each with its top at 0.
fn bands(network: &Network, mut cells: Vec<rows::Cell>, kind: LinkKind, width: f32) -> Vec<Vec<Placed>> {
    let columns = cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0);
    let (mut widths, mut links) = (vec![0.0f32; columns], vec![0; columns + 1]);
    let mut has_line = vec![false; columns + 1];
    for cell in &cells {
        has_line[cell.column] |= network.role(cell.block) == Role::Line;
        widths[cell.column] = widths[cell.column].max(snap_up(network.size(cell.block).x));
        links[cell.column + 1] += network.outgoing(cell.block).len();
        links[cell.column] += network.incoming(cell.block).iter().filter(|edge| edge.kind != kind).count();
    }
    // For each column, its band and its left edge.
    let (mut places, mut band, mut left) = (Vec::new(), 0, 0.0);
    // A line stays beside its server.
    let keeps_next = |column: usize| has_line[column] && !has_line[column + 1];
    for (column, &own) in widths.iter().enumerate() {
        let next = widths.get(column + 1).filter(|_| keeps_next(column)).map_or(0.0, |next| COLUMN_GAP + next);
        if left > 0.0 && left + own + next > width && !keeps_next(column - 1) {
            (band, left) = (band + 1, 0.0);
        }
        places.push((band, left));
        // A gap widens for the links that it has to hold.
        left += own + COLUMN_GAP + GRID * links[column + 1].saturating_sub(3).min(6) as f32;
    }
    cells.sort_by_key(|cell| (places[cell.column].0, cell.row, cell.column));
    let place = |cell: &rows::Cell| (cell.block, network.rect(cell.block, Point::new(places[cell.column].1, 0.0)));
    let strips =
        |band: &[rows::Cell]| band.chunk_by(|a, b| a.row == b.row).map(|row| row.iter().map(place).collect()).collect();
    cells.chunk_by(|a, b| places[a.column].0 == places[b.column].0).map(strips).collect()
}

/// Adds the blocks that feed a row, and those that feed them, above it or in front of it.
fn add_feeders(network: &Network, strip: &mut Placed, unplaced: &mut HashSet<usize>) {
    let row: HashMap<usize, Rect> = strip.iter().copied().collect();
    let mut board = Board::of(strip.iter().map(|&(_, rect)| rect));
    // From the right, so that a block that has to give way moves left, and its wire still runs forwards.
    let mut waiting: VecDeque<_> = strip.iter().rev().copied().collect();
    while let Some((block, rect)) = waiting.pop_front() {
        for edge in network.incoming(block).iter().rev() {
            if network.group(edge.from) != Group::Report && unplaced.remove(&edge.from) {
                let rect = board.put_near(feeder_place(network, edge, rect, &row), board::UP_OR_LEFT);
                strip.push((edge.from, rect));
                waiting.push_back((edge.from, rect));
            }
        }
    }
}

fn feeder_place(network: &Network, edge: &Edge, fed: Rect, row: &HashMap<usize, Rect>) -> Rect {
    let size = network.size(edge.from);
    let before = fed.min.x - COLUMN_GAP - size.x;
    let above = -ROW_GAP - size.y;
    let is_piped_into = network.incoming(edge.to).iter().any(|edge| edge.kind == LinkKind::Pipe);
    let read = network.incoming(edge.from).iter().find_map(|edge| row.get(&edge.from));
    let position = match read.filter(|read| read.max.x > before && row.contains_key(&edge.to)) {
        // It reads the row too, so it goes over the two blocks, with room for a wire each way.
        Some(read) => Point::new((read.max.x.min(fed.max.x) + fed.min.x - size.x) / 2.0, above - 2.0 * GRID),
        None if is_piped_into => Point::new(before, above),
        None => Point::new(before, fed.min.y + (edge.depths[1] - edge.depths[0]).min(0.0)),
    };
    Rect::at(position.snapped(), size)
}
