//! Sorts a flow into columns, and its unbranched stretches into straight rows.

use std::collections::HashMap;

use quisim_core::graph::{LinkKind, walk};

use super::network::{Edge, Network};

/// A row is kept free for this many columns of a long link, and no more, to keep the time linear.
const LONGEST_RESERVED: usize = 16;

pub(crate) struct Cell {
    pub block: usize,
    pub column: usize,
    pub row: usize,
}

/// The links of one kind among some blocks, which are known by their place in the list, without those that close a
/// loop. Neighbours are listed from the top socket down.
struct Flow {
    before: Vec<Vec<usize>>,
    after: Vec<Vec<usize>>,
    /// Each comes after all that lead to it.
    order: Vec<usize>,
}

pub(super) fn cells(network: &Network, members: &[usize], kind: LinkKind) -> Vec<Cell> {
    let nodes: HashMap<usize, usize> = members.iter().enumerate().map(|(node, &block)| (block, node)).collect();
    let neighbours = |block: usize, edges: &[Edge]| -> Vec<usize> {
        edges
            .iter()
            .filter(|edge| edge.kind == kind)
            .filter_map(|edge| nodes.get(&edge.other(block)).copied())
            .collect()
    };
    let before = members.iter().map(|&block| neighbours(block, network.incoming(block))).collect();
    let after = members.iter().map(|&block| neighbours(block, network.outgoing(block))).collect();
    cells_of(members, before, after)
}

/// `before` and `after` have each member's neighbours, by their places among the members.
pub(crate) fn cells_of(members: &[usize], before: Vec<Vec<usize>>, after: Vec<Vec<usize>>) -> Vec<Cell> {
    let flow = Flow::new(before, after);
    let columns = flow.columns();
    let rows = flow.rows(&columns);
    members.iter().enumerate().map(|(node, &block)| Cell { block, column: columns[node], row: rows[node] }).collect()
}

impl Flow {
    fn new(mut before: Vec<Vec<usize>>, mut after: Vec<Vec<usize>>) -> Self {
        let order = depth_first_order(&before, &after);
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);
        // Two blocks that pass things to each other and share a source are peers, neither before the other.
        let are_peers = |a: usize, b: usize, before: &[Vec<usize>]| {
            let is_small = before[a].len().max(before[b].len()) <= LONGEST_RESERVED;
            is_small && before[a].contains(&b) && before[a].iter().any(|source| before[b].contains(source))
        };
        let all = before.clone();
        for node in 0..order.len() {
            before[node].retain(|&other| ranks[other] < ranks[node] && !are_peers(other, node, &all));
            after[node].retain(|&other| ranks[other] > ranks[node] && !are_peers(node, other, &all));
        }
        Self { before, after, order }
    }

    /// As far left as can be, except that a tributary ends just before the block that it feeds.
    fn columns(&self) -> Vec<usize> {
        let mut columns = vec![0; self.order.len()];
        let mut is_tributary = vec![false; self.order.len()];
        for &node in &self.order {
            columns[node] = self.before[node].iter().map(|&other| columns[other] + 1).max().unwrap_or(0);
            is_tributary[node] =
                self.before[node].iter().all(|&other| is_tributary[other] && self.after[other].len() == 1);
        }
        for &node in self.order.iter().rev().filter(|&&node| is_tributary[node]) {
            columns[node] = self.after[node].iter().map(|&other| columns[other] - 1).min().unwrap_or(columns[node]);
        }
        columns
    }

    /// Stretches in which each block is the first neighbour of the next, both ways, where that is to be had.
    fn stretches(&self) -> Vec<Vec<usize>> {
        let mut next = vec![None; self.order.len()];
        let mut has_previous = vec![false; self.order.len()];
        for is_choosy in [true, false] {
            for &node in &self.order {
                let suits = |&other: &usize| !has_previous[other] && (!is_choosy || self.before[other][0] == node);
                let choices = self.after[node].iter().copied().take(if is_choosy { 1 } else { usize::MAX });
                if let Some(other) = { choices }.find(suits).filter(|_| next[node].is_none()) {
                    (next[node], has_previous[other]) = (Some(other), true);
                }
            }
        }
        let heads = (0..next.len()).filter(|&node| !has_previous[node]);
        heads.map(|head| std::iter::successors(Some(head), |&node| next[node]).collect()).collect()
    }

    /// A stretch goes below the one that it joins or leaves, in an order that nests them without crossings.
    fn rows(&self, columns: &[usize]) -> Vec<usize> {
        let stretches = self.stretches();
        let mut stretch_of = vec![0; columns.len()];
        for (index, stretch) in stretches.iter().enumerate() {
            stretch.iter().for_each(|&node| stretch_of[node] = index);
        }
        let (mut rows, mut is_done) = (vec![0; columns.len()], vec![false; stretches.len()]);
        let mut free_from = vec![0; columns.len()];
        let mut roots: Vec<usize> = (0..stretches.len()).collect();
        roots.sort_by_key(|&index| !self.before[stretches[index][0]].is_empty());
        let mut open: Vec<(usize, Option<usize>)> = roots.into_iter().rev().map(|index| (index, None)).collect();
        let mut depth = 0;
        while let Some((index, least)) = open.pop() {
            if std::mem::replace(&mut is_done[index], true) {
                continue;
            }
            let stretch = &stretches[index];
            let spanned = &mut free_from[self.span(stretch, columns)];
            let row = spanned.iter().copied().fold(least.unwrap_or(depth), usize::max);
            spanned.fill(row + 1);
            depth = depth.max(row + 1);
            stretch.iter().for_each(|&node| rows[node] = row);
            let joining = stretch.iter().flat_map(|&node| &self.before[node]);
            let leaving = stretch.iter().rev().flat_map(|&node| &self.after[node]);
            open.extend(joining.chain(leaving).rev().map(|&other| (stretch_of[other], Some(row + 1))));
        }
        rows
    }

    /// The columns that a stretch takes, with those that its first and last links cross.
    fn span(&self, stretch: &[usize], columns: &[usize]) -> std::ops::RangeInclusive<usize> {
        let (head, tail) = (stretch[0], stretch[stretch.len() - 1]);
        let first = self.before[head].iter().map(|&other| columns[other] + 1).fold(columns[head], usize::min);
        let last = self.after[tail].iter().map(|&other| columns[other] - 1).fold(columns[tail], usize::max);
        first.max(columns[head].saturating_sub(LONGEST_RESERVED))..=last.min(columns[tail] + LONGEST_RESERVED)
    }
}

/// Reverse postorder from the sources, in which only links that close a loop point backwards.
fn depth_first_order(before: &[Vec<usize>], after: &[Vec<usize>]) -> Vec<usize> {
    let starts = (0..after.len()).filter(|&node| before[node].is_empty()).chain(0..after.len());
    let mut order = walk::post_order(starts, |node| after[node].iter().copied());
    order.reverse();
    order
}
