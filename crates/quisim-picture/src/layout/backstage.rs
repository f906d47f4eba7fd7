//! Sets what a flow uses by name in rows below it: Resources and Downtimes under their steps, then values and figures.

use std::collections::HashMap;

use quisim_core::declaration::Role;

use super::board::{Placed, bounds};
use super::network::Network;
use super::{COLUMN_GAP, LEAST_SHELF, ROW_GAP, shelve};
use crate::geometry::{Point, snap, snap_up};

/// No pipes run between these blocks, so they stand closer than steps do.
const GAP: f32 = 40.0;

/// Whether linked blocks belong below a flow of entities rather than beside it.
pub(super) fn belongs(network: &Network, cluster: &[usize]) -> bool {
    let is_flow = |&block: &usize| network.role(block).handles_entities() || network.role(block).is_continuous();
    !cluster.iter().any(is_flow) && (cluster.len() == 1 || has_units(network, cluster.iter().copied()))
}

fn has_units(network: &Network, mut blocks: impl Iterator<Item = usize>) -> bool {
    blocks.any(|block| matches!(network.role(block), Role::Resource | Role::Downtime))
}

pub(super) fn add(network: &Network, groups: Vec<Placed>, layout: &mut Placed) {
    let width = bounds(layout).width().max(LEAST_SHELF);
    let (units, mut values): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| has_units(network, group.iter().map(|&(block, _)| block)));
    let row = spread(wishes(network, units, layout), width);
    append(row, layout);
    // Figures come last, as they are read last.
    values.sort_by_key(|group| network.role(group[0].0) == Role::Observer);
    append(shelve(values, width), layout);
}

/// Leaves room above the new blocks for a pipe that loops back.
fn append(blocks: Placed, layout: &mut Placed) {
    let drop = Point::new(0.0, snap_up(bounds(layout).max.y) + if layout.is_empty() { 0.0 } else { COLUMN_GAP });
    layout.extend(blocks.into_iter().map(|(block, rect)| (block, rect.translate(drop))));
}

/// Where each group would like its middle, in rising order: amid the blocks that it is tied to by name.
fn wishes(network: &Network, groups: Vec<Placed>, layout: &Placed) -> Vec<(f32, Placed)> {
    let mut middles: HashMap<usize, f32> = layout.iter().map(|&(block, rect)| (block, rect.center().x)).collect();
    let mut wishes: Vec<(Option<f32>, Placed)> = groups.into_iter().map(|group| (None, group)).collect();
    // A Downtime follows its Resource, and a repair crew its Downtime.
    for _ in 0..3 {
        for (wish, group) in wishes.iter_mut().filter(|(wish, _)| wish.is_none()) {
            let tied = group.iter().flat_map(|&(block, _)| network.tied_by_name(block));
            let tied: Vec<f32> = tied.filter_map(|block| middles.get(&block).copied()).collect();
            *wish = (!tied.is_empty()).then(|| tied.iter().sum::<f32>() / tied.len() as f32);
            middles.extend(wish.iter().flat_map(|&wish| group.iter().map(move |&(block, _)| (block, wish))));
        }
    }
    let mut wishes: Vec<_> = wishes.into_iter().map(|(wish, group)| (wish.unwrap_or(0.0), group)).collect();
    wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
    wishes
}

/// Each as near to its wish as the others allow, in as many rows of this width as it takes.
fn spread(wishes: Vec<(f32, Placed)>, width: f32) -> Placed {
    let span = |group: &Placed| snap_up(bounds(group).width()) + GAP;
    let (mut rows, mut filled) = (Vec::<Vec<(f32, Placed)>>::new(), f32::INFINITY);
    for (wish, group) in wishes {
        if filled + span(&group) > width + GAP {
            rows.push(Vec::new());
            filled = 0.0;
        }
        filled += span(&group);
        rows.last_mut().expect("the first group begins a row").push((wish, group));
    }
    let (mut placed, mut top) = (Placed::new(), 0.0);
    for row in rows {
        let (mut left, mut rest, mut height) = (0.0, row.iter().map(|(_, group)| span(group)).sum::<f32>(), 0.0);
        for (wish, group) in row {
            let around = bounds(&group);
            let x = snap((wish - around.width() / 2.0).min(width + GAP - rest)).max(left);
            (left, rest, height) = (x + span(&group), rest - span(&group), around.height().max(height));
            placed.extend(group.iter().map(|&(block, rect)| (block, rect.translate(Point::new(x, top) - around.min))));
        }
        top += snap_up(height) + ROW_GAP;
    }
    placed
}
