//! Warnings about the classic mistakes, in models that would run but not as meant.

mod attributes;
mod averages;
mod flow;
mod formulas;
mod parameters;
mod randomness;
mod resources;
mod results;
mod steps;
#[cfg(test)]
mod tests;
mod values;
mod wires;

use std::cell::OnceCell;
use std::collections::HashSet;

use self::wires::{Use, is_constant};
use super::Draft;
use crate::base::diagnostic::{Diagnostic, Splice};
use crate::base::limits;
use crate::blocks::types;
use crate::declaration::{Declaration, Side};
use crate::graph::{Attributes, Block, Diagram, Port, walk};
use crate::lang::{self, Syntax};

pub(super) fn advise(draft: &Draft) -> Vec<Diagnostic> {
    let model = &Subject::new(draft);
    let warnings = (flow::missing_queues(model))
        .chain(flow::loops_without_holders(model))
        .chain(flow::missing_choices(model))
        .chain(flow::missing_packets(model))
        .chain(flow::dead_ends(model))
        .chain(resources::mistakes(model))
        .chain(resources::stranded_repairs(model))
        .chain(attributes::unwritten(model))
        .chain(attributes::early_gets(model))
        .chain(attributes::unread_times(model))
        .chain(attributes::unwritten_group(model))
        .chain(parameters::unused(model))
        .chain(formulas::slips(model))
        .chain(formulas::misspelt_texts(model))
        .chain(averages::wrong_averages(model))
        .chain(results::last_values(model))
        .chain(values::double_evaluations(model))
        .chain(values::capacities_by_the_clock(model))
        .chain(steps::times_between_steps(model))
        .chain(randomness::negative_durations(model))
        .chain(randomness::equal_seeds(model));
    warnings.take(limits::DIAGNOSTICS).collect()
}

impl Draft {
    /// Whether anything in the model may give an entity this attribute.
    pub(crate) fn may_write(&self, attribute: &str) -> bool {
        self.bindings.writable(&self.graph).iter().any(|name| name.as_deref().is_none_or(|name| name == attribute))
    }

    /// For the inputs, by block and port, at which a run has read a negative duration. Leaves out those that the text
    /// is warned of already, and those without chance: a time until a moment that has passed is meant to count as 0.
    pub(crate) fn negative_draws(&self, inputs: impl IntoIterator<Item = (usize, usize)>) -> Vec<Diagnostic> {
        let model = &Subject::new(self);
        let warnings = inputs.into_iter().filter_map(|(block, port)| {
            let input = &self.graph.blocks[block].ports(Side::Input)[port];
            let (block, source) = (&self.diagram.blocks[block], self.graph.links[*input.links.first()?].from.block);
            if let Some(origin) = self.graph.blocks[source].origin {
                let has_chance = self.bindings.programs[source].as_ref().is_some_and(|program| program.may_draw());
                return (has_chance && randomness::negative_formula(model, block, origin.attribute).is_none())
                    .then(|| randomness::negative_draw_in(block, origin.attribute));
            }
            let name = input.socket.attribute?;
            let (source, _) = model.origin(block, name)?;
            let has_chance = model.contributors(source).into_iter().any(|block| model.draws(block));
            (has_chance && !randomness::can_be_negative(source))
                .then(|| randomness::negative_duration(source, block, name))
        });
        warnings.collect()
    }
}

/// The model that is looked at, and the edits that fixes are made of.
struct Subject<'a> {
    draft: &'a Draft,
    text: &'a str,
    syntax: &'a Syntax,
    diagram: &'a Diagram,
    ids: OnceCell<HashSet<&'a str>>,

    /// For each block, those that name it.
    users: OnceCell<Vec<Vec<usize>>>,
}

impl<'a> Subject<'a> {
    fn new(draft: &'a Draft) -> Self {
        let Draft { text, syntax, diagram, .. } = draft;
        Self { draft, text, syntax, diagram, ids: OnceCell::new(), users: OnceCell::new() }
    }

    /// Those that are not switched off for good.
    fn blocks(&self) -> impl Iterator<Item = (usize, &'a Block)> + use<'a> {
        self.diagram.blocks.iter().enumerate().filter(|(_, block)| block.flag("active") || block.varies("active"))
    }

    /// The blocks that a source socket leads to.
    fn targets(&self, port: &'a Port) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let links = &self.diagram.links;
        port.links.iter().map(move |&link| links[link].to.block)
    }

    /// The blocks from which entities can come to a block.
    fn upstream(&self, block: usize) -> HashSet<usize> {
        let senders = |block| self.diagram.neighbours(block, Side::Inlet);
        walk::depth_first(senders(block), senders).collect()
    }

    /// The block that a wire brings an attribute's value from, past a few Numbers that only show it.
    fn origin(&self, block: &Block, attribute: &str) -> Option<(&'a Block, &'a Port)> {
        let first = block.wire_into(attribute).map(|wire| self.diagram.source(wire));
        let shown = |(block, _): &(&Block, &Port)| block.wire_into("value").filter(|_| block.is(types::NUMBER));
        std::iter::successors(first, |source| shown(source).map(|wire| self.diagram.source(wire))).take(8).last()
    }

    fn set(&self, item: usize, key: &str, value: &str) -> Vec<Splice> {
        lang::set_property(self.text, &self.syntax.items[item], key, value)
    }

    /// An id for a new block of a type.
    fn fresh_id(&self, kind: &str) -> String {
        let ids = self.ids.get_or_init(|| {
            let written = self.syntax.items.iter().filter_map(|item| item.property("id"));
            let written = written.map(|id| self.text[id.value_span.clone()].trim_matches(['"', '\'']));
            written.chain(self.diagram.blocks.iter().map(|block| &*block.id)).collect()
        });
        let kind = kind.to_lowercase();
        let mut candidates = (1..=ids.len() + 1).map(|number| format!("{kind}{number}"));
        candidates.find(|id| !ids.contains(&**id)).expect("there are more candidates than ids")
    }

    /// Adds a block after another, and a link at the end. The other gets its id written if it has none.
    fn attach(&self, to: &Block, block: (&Declaration, &[(&str, &str)]), link: (&str, [&str; 2])) -> Vec<Splice> {
        let mut splices = if to.has_id { Vec::new() } else { self.set(to.item, "id", &to.id) };
        let (kind, [from, target]) = link;
        let link = lang::write_item(kind, &[("from", from), ("to", target)]);
        splices.push(lang::insert_after(
            self.text,
            Some(&self.syntax.items[to.item]),
            &lang::write_item(block.0.name, block.1),
        ));
        splices.push(lang::insert_after(
            self.text,
            self.syntax.items.iter().rfind(|item| item.parent.is_none()),
            &link,
        ));
        splices
    }
}

fn warning(block: &Block, message: String) -> Diagnostic {
    Diagnostic::warning(message).at(block.span.clone())
}

/// As a link names it.
fn socket(block: &Block, port: &Port) -> String {
    format!("{}.{}", block.id, port.name())
}
