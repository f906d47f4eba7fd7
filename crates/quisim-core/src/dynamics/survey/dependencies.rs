//! Who depends on whom: the order of evaluation, and the loops and dependencies that are not allowed.

use std::collections::HashSet;

use super::sites::site_error;
use super::{Survey, Target};
use crate::declaration::{Group, Side};
use crate::diagnostic::Diagnostic;
use crate::graph::{End, Graph};
use crate::library::{Action, Function, Past, Reading};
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
fn reach(edges: &[Vec<End>], starts: impl IntoIterator<Item = End>, passes: impl Fn(usize) -> bool) -> Vec<End> {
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

pub(super) fn ends(target: &Target) -> impl Iterator<Item = End> {
    target.named.into_iter().chain(target.related.iter().map(|&block| End { block, port: 0 }))
}

impl Survey {
    pub(super) fn resolved(&self, block: usize) -> impl Iterator<Item = (&Site, &Target)> {
        self.sites(block).iter().zip(&self.targets[block]).filter_map(|(site, target)| Some((site, target.as_ref()?)))
    }

    pub(super) fn order_blocks(&mut self, text: &str, graph: &Graph, errors: &mut Vec<Diagnostic>) {
        let blocks = 0..graph.blocks.len();
        let sources = |block: usize| {
            let wires = graph.blocks[block].ports(Side::Input).iter().flat_map(|port| &port.links);
            let named = self.resolved(block).flat_map(|(_, target)| ends(target));
            wires.map(|&wire| graph.links[wire].from).chain(named).collect()
        };
        let edges: Vec<Vec<End>> = blocks.clone().map(sources).collect();
        errors.extend(self.loop_of_names(text, graph));
        for block in blocks.clone() {
            for (site, target) in self.resolved(block).filter(|(_, target)| target.rate.is_some()) {
                let complaint = self.check_journey(graph, &edges, target).err();
                errors.extend(complaint.map(|complaint| site_error(text, &graph.blocks[block], site, &complaint)));
            }
        }
        self.order = depth_first(&edges).0;
        self.ranks = vec![0; graph.blocks.len()];
        self.order.iter().enumerate().for_each(|(rank, &block)| self.ranks[block] = rank);
        self.feeds_rates = vec![false; graph.blocks.len()];
        let with_rates = blocks.filter(|&block| graph.blocks[block].is("Flow")).chain(self.stepping.iter().copied());
        for end in
            reach(&edges, with_rates.map(|block| End { block, port: 0 }), |block| !graph.blocks[block].is("Stock"))
        {
            self.feeds_rates[end.block] = true;
        }
        self.sources = edges;
    }

    /// Whether one of the `readers` may depend on a block that `is_meant`.
    pub(in crate::dynamics) fn may_read_any(
        &self,
        readers: impl Iterator<Item = usize>,
        is_meant: impl Fn(usize) -> bool,
    ) -> bool {
        let computes_names = |block: usize| {
            let mut sites = self.sites(block).iter().zip(&self.targets[block]);
            sites.any(|(site, target)| site.function.subject.is_some() && target.is_none())
        };
        let reached = reach(&self.sources, readers.map(|block| End { block, port: 0 }), |_| true);
        reached.iter().any(|end| is_meant(end.block) || computes_names(end.block))
    }

    /// The names whose values a block's own follows at once.
    fn instant_sources(&self, graph: &Graph, block: usize) -> impl Iterator<Item = (&Site, End)> {
        let is_instant = matches!(graph.blocks[block].declaration.name, "Function" | "Flow")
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
            self.resolved(block).filter(reads_now).flat_map(|(site, target)| ends(target).map(move |end| (site, end)));
        // A total is as good as a Stock.
        sources.filter(|(_, end)| !(graph.blocks[end.block].is("Flow") && end.port > 0))
    }

    fn loop_of_names(&self, text: &str, graph: &Graph) -> Option<Diagnostic> {
        let sources = |block| self.instant_sources(graph, block).map(|(_, end)| end).collect();
        let mut circle = depth_first(&(0..graph.blocks.len()).map(sources).collect::<Vec<_>>()).1?;
        circle.push(circle[0]);
        let (site, _) = self.instant_sources(graph, circle[0]).find(|(_, end)| end.block == circle[1])?;
        let ids: Vec<&str> = circle.iter().take(12).map(|&block| &*graph.blocks[block].id).collect();
        let complaint = format!("closes a loop of names, {}", ids.join(" → "));
        let error = site_error(text, &graph.blocks[circle[0]], site, &complaint);
        Some(error.help("let the loop pass a Stock, a delay, a smoothing or HISTORY"))
    }

    /// What `TIMETOTARGET` asks of its Stock and its rate.
    fn check_journey(&self, graph: &Graph, edges: &[Vec<End>], target: &Target) -> Result<(), String> {
        let (stock, id) = (target.end(), |end: End| &graph.blocks[end.block].id);
        let draws = |end: &End| {
            let is_variate = graph.blocks[end.block].declaration.group == Group::Random && end.port == 0;
            is_variate || self.programs[end.block].as_ref().is_some_and(|program| program.may_draw())
        };
        if let Some(random) = reach(edges, [stock], |_| true).into_iter().find(draws) {
            return Err(format!("needs a fixed starting level, but that of {} is drawn by {}", id(stock), id(random)));
        }
        let is_steady = |end: &End| {
            let block = &graph.blocks[end.block];
            let is_fixed = |(site, target): (&Site, &Option<Target>)| {
                let reads = matches!(site.function.action, Action::Read(Reading::Current | Reading::Fresh));
                site.function.is_constant() || reads && target.is_some()
            };
            match block.declaration.name {
                "Number" | "NumberInput" | "Table" | "Explorer" | "BrentOptimize" => true,
                "Steering" => matches!(block.ports(Side::Measure)[end.port].socket.meaning, "edition" | "replication"),
                "Flow" if end.port > 0 => false,
                "Function" | "Flow" => {
                    !draws(end) && self.sites(end.block).iter().zip(&self.targets[end.block]).all(is_fixed)
                }
                _ => *end == stock || block.declaration.group == Group::Random && end.port > 0,
            }
        };
        let computes = |block: usize| matches!(graph.blocks[block].declaration.name, "Function" | "Flow" | "Number");
        match reach(edges, target.rate, computes).into_iter().find(|end| !is_steady(end)) {
            Some(other) => Err(format!(
                "needs a rate that reads only {}, constants and Tables, but {} changes in other ways",
                id(stock),
                id(other)
            )),
            None => Ok(()),
        }
    }
}
