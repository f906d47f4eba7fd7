//! Who depends on whom: the order of evaluation, and the loops and dependencies that are not allowed.

use super::sites::site_error;
use super::{Bindings, Target};
use crate::base::diagnostic::Diagnostic;
use crate::declaration::{Role, Side};
use crate::graph::{End, Graph, walk};
use crate::script::library::{Action, Function, Past, Reading};
use crate::script::{Part, Site};

/// The measures reached from `starts`, going on only from the blocks that `passes`.
pub(crate) fn reach(
    edges: &[Vec<End>],
    starts: impl IntoIterator<Item = End>,
    passes: impl Fn(usize) -> bool,
) -> Vec<End> {
    let mut reached: Vec<End> = starts.into_iter().collect();
    let onwards = |block: usize| if passes(block) { &edges[block][..] } else { &[] };
    let starts: Vec<usize> = reached.iter().map(|end| end.block).collect();
    reached.extend(walk::breadth_first(starts, |block| onwards(block).iter().map(|end| end.block)).flat_map(onwards));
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
        self.order = walk::post_order(0..edges.len(), |block| edges[block].iter().map(|end| end.block));
        self.ranks = vec![0; graph.blocks.len()];
        self.order.iter().enumerate().for_each(|(rank, &block)| self.ranks[block] = rank);
        self.sources = edges;
    }

    /// Whether one of the `readers` may depend on a block that `is_meant`.
    pub fn may_read_any(&self, readers: impl Iterator<Item = usize>, is_meant: impl Fn(usize) -> bool) -> bool {
        let computes_names = |block: usize| {
            let mut sites = self.sites(block).iter().zip(&self.targets[block]);
            sites.any(|(site, target)| {
                site.function.subject.is_some() && site.function.agent_call().is_none() && target.is_none()
            })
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
        let is_result = |block: usize| graph.blocks[graph.owner(block)].declaration.reads_figures;
        // To another Result, a Result is its formula.
        sources.map(move |(site, end)| match graph.formulas_of(end.block).next() {
            Some((wire, _)) if is_result(block) && is_result(end.block) => (site, graph.links[wire].from),
            _ => (site, end),
        })
    }

    fn loop_of_names(&self, text: &str, graph: &Graph) -> Option<Diagnostic> {
        let sources = |block| self.instant_sources(graph, block).map(|(_, end)| end.block).collect::<Vec<_>>();
        let mut circle = walk::first_loop(graph.blocks.len(), sources)?;
        circle.push(circle[0]);
        let (site, _) = self.instant_sources(graph, circle[0]).find(|(_, end)| end.block == circle[1])?;
        let ids: Vec<&str> = circle.iter().take(12).map(|&block| &*graph.blocks[block].id).collect();
        let complaint = format!("closes a loop of names, {}", ids.join(" → "));
        let error = site_error(text, &graph.blocks[circle[0]], site, &complaint);
        Some(error.help(match graph.blocks[graph.owner(circle[0])].declaration.reads_figures {
            true => "a Result cannot rest on itself; write one of them without the others",
            false => "let the loop pass a Stock, a delay, a smoothing or HISTORY",
        }))
    }
}
