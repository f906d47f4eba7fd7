//! Who depends on whom: the order of evaluation, and the loops and dependencies that are not allowed.

use std::collections::HashSet;

use super::sites::site_error;
use super::{Bindings, Target};
use crate::base::diagnostic::Diagnostic;
use crate::blocks::types;
use crate::declaration::{Role, Side};
use crate::graph::{End, Graph};
use crate::script::library::{Action, Function, Past, Reading};
use crate::script::{Part, Site};

/// Each block after those that it leads to, and the first loop that stood in the way.
fn depth_first(edges: &[Vec<End>]) -> (Vec<usize>, Option<Vec<usize>>) {
    let (mut order, mut first_loop) = (Vec::new(), None);
    let (mut is_seen, mut is_done) = (vec![false; edges.len()], vec![false; edges.len()]);
    let mut path = Vec::new();
    for root in 0..edges.len() {
        if !std::mem::replace(&mut is_seen[root], true) {
            path.push((root, edges[root].iter()));
        }
        while let Some((block, onwards)) = path.last_mut() {
            match onwards.next().map(|end| end.block) {
                None => {
                    is_done[*block] = true;
                    order.push(*block);
                    path.pop();
                }
                Some(next) if !std::mem::replace(&mut is_seen[next], true) => path.push((next, edges[next].iter())),
                Some(next) if !is_done[next] && first_loop.is_none() => {
                    first_loop = Some(path.iter().map(|step| step.0).skip_while(|&block| block != next).collect());
                }
                Some(_) => {}
            }
        }
    }
    (order, first_loop)
}

/// The measures reached from `starts`, going on only from the blocks that `passes`.
pub(crate) fn reach(
    edges: &[Vec<End>],
    starts: impl IntoIterator<Item = End>,
    passes: impl Fn(usize) -> bool,
) -> Vec<End> {
    let mut reached: Vec<End> = starts.into_iter().collect();
    let (mut passed, mut next) = (HashSet::new(), 0);
    while let Some(&End { block, .. }) = reached.get(next) {
        if passes(block) && passed.insert(block) {
            reached.extend(&edges[block]);
        }
        next += 1;
    }
    reached
}

impl Bindings {
    pub fn resolved(&self, block: usize) -> impl Iterator<Item = (&Site, &Target)> {
        self.sites(block).iter().zip(&self.targets[block]).filter_map(|(site, target)| Some((site, target.as_ref()?)))
    }

    pub(super) fn order_blocks(&mut self, text: &str, graph: &Graph, errors: &mut Vec<Diagnostic>) {
        let blocks = 0..graph.blocks.len();
        let sources = |block: usize| {
            let wires = graph.blocks[block].ports(Side::Input).iter().flat_map(|port| &port.links);
            let named = self.resolved(block).flat_map(|(_, target)| target.ends());
            wires.map(|&wire| graph.links[wire].from).chain(named).collect()
        };
        let edges: Vec<Vec<End>> = blocks.map(sources).collect();
        errors.extend(self.loop_of_names(text, graph));
        self.order = depth_first(&edges).0;
        self.ranks = vec![0; graph.blocks.len()];
        self.order.iter().enumerate().for_each(|(rank, &block)| self.ranks[block] = rank);
        self.sources = edges;
    }

    /// Whether one of the `readers` may depend on a block that `is_meant`.
    pub fn may_read_any(&self, readers: impl Iterator<Item = usize>, is_meant: impl Fn(usize) -> bool) -> bool {
        let computes_names = |block: usize| {
            let mut sites = self.sites(block).iter().zip(&self.targets[block]);
            sites.any(|(site, target)| site.function.subject.is_some() && target.is_none())
        };
        let reached = reach(&self.sources, readers.map(|block| End { block, port: 0 }), |_| true);
        reached.iter().any(|end| is_meant(end.block) || computes_names(end.block))
    }

    /// The names whose values a block's own follows at once.
    fn instant_sources(&self, graph: &Graph, block: usize) -> impl Iterator<Item = (&Site, End)> {
        let is_instant = matches!(graph.blocks[block].role(), Role::Function | Role::Flow)
            && !self.uses(block, Function::is_delay)
            && !self.is_event_flow(block);
        let reads_now = move |(site, _): &(&Site, &Target)| {
            let action = site.function.action;
            let reads = matches!(
                action,
                Action::Read(Reading::Current | Reading::Fresh | Reading::FlowSum) | Action::Past(Past::Statistic(_))
            );
            is_instant && reads && site.part != Part::Init && site.text(1).or(site.text(3)).is_none()
        };
        let sources =
            self.resolved(block).filter(reads_now).flat_map(|(site, target)| target.ends().map(move |end| (site, end)));
        // A total is as good as a Stock.
        let sources = sources.filter(|(_, end)| !(graph.blocks[end.block].role() == Role::Flow && end.port > 0));
        let is_result = |block: usize| graph.blocks[graph.owner(block)].is(types::RESULT);
        // To another Result, a Result is its formula.
        sources.map(move |(site, end)| match graph.formulas_of(end.block).next() {
            Some((wire, _)) if is_result(block) && is_result(end.block) => (site, graph.links[wire].from),
            _ => (site, end),
        })
    }

    fn loop_of_names(&self, text: &str, graph: &Graph) -> Option<Diagnostic> {
        let sources = |block| self.instant_sources(graph, block).map(|(_, end)| end).collect();
        let mut circle = depth_first(&(0..graph.blocks.len()).map(sources).collect::<Vec<_>>()).1?;
        circle.push(circle[0]);
        let (site, _) = self.instant_sources(graph, circle[0]).find(|(_, end)| end.block == circle[1])?;
        let ids: Vec<&str> = circle.iter().take(12).map(|&block| &*graph.blocks[block].id).collect();
        let complaint = format!("closes a loop of names, {}", ids.join(" → "));
        let error = site_error(text, &graph.blocks[circle[0]], site, &complaint);
        Some(error.help(match graph.blocks[graph.owner(circle[0])].is(types::RESULT) {
            true => "a Result cannot rest on itself; write one of them without the others",
            false => "let the loop pass a Stock, a delay, a smoothing or HISTORY",
        }))
    }
}
