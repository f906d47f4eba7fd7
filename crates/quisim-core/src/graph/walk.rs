//! petgraph's walks over numbered nodes, such as blocks, whose edges a closure gives. Results depend on the orders that
//! are stated here.

use std::collections::HashSet;
use std::iter;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Bfs, Dfs, DfsPostOrder, GraphBase, IntoNeighbors, VisitMap};

/// Holds the closure that gives the nodes to which a node leads.
struct Edges<F>(F);

/// A walk that sees few nodes of a large model takes little time with this.
#[derive(Default)]
struct Seen(HashSet<usize>);

impl<F> GraphBase for Edges<F> {
    type EdgeId = (usize, usize);
    type NodeId = usize;
}

impl<F: Fn(usize) -> I, I: IntoIterator<Item = usize>> IntoNeighbors for &Edges<F> {
    type Neighbors = I::IntoIter;

    fn neighbors(self, node: usize) -> I::IntoIter {
        (self.0)(node).into_iter()
    }
}

impl VisitMap<usize> for Seen {
    fn visit(&mut self, node: usize) -> bool {
        self.0.insert(node)
    }

    fn is_visited(&self, node: &usize) -> bool {
        self.0.contains(node)
    }

    fn unvisit(&mut self, node: usize) -> bool {
        self.0.remove(&node)
    }
}

/// The starts and all that they lead to, each once. The last start and the last edge are followed first.
pub fn depth_first<I: IntoIterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> I,
) -> impl Iterator<Item = usize> {
    let (mut walk, edges) = (Dfs::from_parts(starts.into_iter().collect(), Seen::default()), Edges(next));
    iter::from_fn(move || walk.next(&edges))
}

/// The starts and all that they lead to, each once, the nearest first.
pub fn breadth_first<I: IntoIterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> I,
) -> impl Iterator<Item = usize> {
    let mut discovered = Seen::default();
    let stack = starts.into_iter().filter(|&start| discovered.visit(start)).collect();
    let (mut walk, edges) = (Bfs { stack, discovered }, Edges(next));
    iter::from_fn(move || walk.next(&edges))
}

/// Each node after those that it leads to, but for edges that close a loop. The first start and the first edge are
/// followed first.
pub fn post_order<I: IntoIterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut walk = DfsPostOrder { stack: reversed(starts), discovered: Seen::default(), finished: Seen::default() };
    let edges = Edges(|node: usize| reversed(next(node)));
    iter::from_fn(|| walk.next(&edges)).collect()
}

fn reversed(nodes: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut nodes = Vec::from_iter(nodes);
    nodes.reverse();
    nodes
}

/// The first loop that [`post_order`] meets, from the node at which it enters. petgraph's own search for one recurses,
/// which a long chain would not survive.
pub(crate) fn first_loop<I: IntoIterator<Item = usize>>(nodes: usize, next: impl Fn(usize) -> I) -> Option<Vec<usize>> {
    let mut leads_to_loop = vec![true; nodes];
    for node in post_order(0..nodes, &next) {
        leads_to_loop[node] = next(node).into_iter().any(|other| leads_to_loop[other]);
    }
    let (mut path, mut seen) = (Vec::new(), HashSet::new());
    let mut node = leads_to_loop.iter().position(|&leads| leads)?;
    while seen.insert(node) {
        path.push(node);
        node = next(node).into_iter().find(|&other| leads_to_loop[other])?;
    }
    Some(path.into_iter().skip_while(|&step| step != node).collect())
}

/// For each node, one node that stands for all that are joined to it.
pub fn components(nodes: usize, joints: impl IntoIterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut sets = UnionFind::<usize>::new(nodes);
    joints.into_iter().for_each(|(one, other)| _ = sets.union(one, other));
    sets.into_labeling()
}

/// For each node, a number that it shares with just those that it leads to and that lead back to it.
pub(crate) fn strong_components<I: IntoIterator<Item = usize>>(nodes: usize, next: impl Fn(usize) -> I) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    for node in 0..nodes {
        graph.extend_with_edges(next(node).into_iter().map(|other| (NodeIndex::new(node), NodeIndex::new(other))));
    }
    let mut numbers = vec![0; nodes];
    for (number, members) in kosaraju_scc(&graph).into_iter().enumerate() {
        members.into_iter().for_each(|node| numbers[node.index()] = number);
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1 and 3 form a loop, and 4 stands alone.
    fn next(node: usize) -> Vec<usize> {
        [&[1, 2][..], &[3], &[3], &[1], &[]][node].to_vec()
    }

    #[test]
    fn walks_keep_their_orders() {
        assert_eq!(Vec::from_iter(depth_first([4, 0], next)), [0, 2, 3, 1, 4]);
        assert_eq!(Vec::from_iter(breadth_first([0, 4, 0], next)), [0, 4, 1, 2, 3]);
        assert_eq!(post_order(0..5, next), [3, 1, 2, 0, 4]);
    }

    #[test]
    fn a_loop_is_given_without_the_way_into_it() {
        assert_eq!(first_loop(5, next), Some(vec![1, 3]));
        assert_eq!(first_loop(2, |_| [1]), Some(vec![1]));
        assert_eq!(first_loop(3, |node| node + 1..3), None);
    }

    #[test]
    fn the_longest_loop_needs_no_large_stack() {
        let nodes = crate::base::limits::BLOCKS;
        let found = first_loop(nodes, |node| [(node + 1) % nodes]);
        assert_eq!(found.map(|found| found.len()), Some(nodes));
        assert!(strong_components(nodes, |node| [(node + 1) % nodes]).iter().all(|&number| number == 0));
    }
}
