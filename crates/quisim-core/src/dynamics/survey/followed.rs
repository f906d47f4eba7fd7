//! Finds the Functions that nobody would ask again as the time goes by, such as one that sets a capacity.

use super::Survey;
use super::dependencies::ends;
use crate::declaration::{Group, Side};
use crate::graph::{Attributes, Block, Graph, Port};
use crate::library::{Action, Interpolation, Pattern};
use crate::script::{Part, Site};

/// Whether what is sent to an input holds until the next send, whatever becomes of its block's own measures.
fn follows(block: &Block, input: &Port) -> bool {
    match (block.declaration.group, input.socket.name) {
        (_, "parameterActive" | "parameterReset") => true,
        (Group::Entity, _) => !input.socket.is_read_per_use,
        (Group::Report, _) => block.flag("timeAverage") || block.flag("cumulative"),
        // Code that ends a run by sending the time as its duration must not be evaluated more often for that.
        (Group::Experiment, _) => false,
        (Group::Value | Group::Random, _) => block.is("Flow"),
    }
}

/// The Functions whose results reach such an input, in the order of the text. `named` gives the blocks that a
/// block's code reads by name.
pub(super) fn functions(graph: &Graph, named: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let source = |wire: usize| graph.links[wire].from.block;
    let mut open = Vec::new();
    for (index, block) in graph.blocks.iter().enumerate() {
        let inputs = block.ports(Side::Input).iter().filter(|input| follows(block, input));
        open.extend(inputs.flat_map(|input| &input.links).map(|&wire| source(wire)));
        if block.is("Flow") {
            open.extend(named(index));
        }
    }
    let mut is_followed = vec![false; graph.blocks.len()];
    while let Some(index) = open.pop() {
        let block = &graph.blocks[index];
        if (block.is("Function") || block.is("Number")) && !std::mem::replace(&mut is_followed[index], true) {
            open.extend(block.links(Side::Input).map(source).chain(named(index)));
        }
    }
    let may_be_active = |block: &Block| block.flag("active") || block.wire_into("active").is_some();
    let functions = graph.blocks.iter().enumerate().filter(|(_, block)| block.is("Function") && may_be_active(block));
    functions.map(|(index, _)| index).filter(|&index| is_followed[index]).collect()
}

fn is_evaluated(site: &Site) -> bool {
    site.part == Part::Code || site.is_in_function
}

pub(super) fn reads_time(site: &Site) -> bool {
    is_evaluated(site) && matches!(site.function.action, Action::Time)
}

impl Survey {
    pub(super) fn timed_functions(&self, graph: &Graph) -> Vec<usize> {
        let named = |block| self.resolved(block).flat_map(|(_, target)| ends(target)).map(|end| end.block).collect();
        let is_linear =
            |table: usize| self.tables[table].as_ref().is_some_and(|it| it.interpolation == Interpolation::Linear);
        let slopes = |block: usize| {
            self.sites(block).iter().zip(&self.targets[block]).any(|(site, target)| match site.function.action {
                Action::Pattern(Pattern::Ramp) => is_evaluated(site),
                Action::Series if is_evaluated(site) && site.argument(1).is_none() => match target {
                    Some(target) => is_linear(target.end().block),
                    None => (0..self.tables.len()).any(is_linear),
                },
                _ => reads_time(site),
            })
        };
        functions(graph, named).into_iter().filter(|&block| slopes(block)).collect()
    }
}
