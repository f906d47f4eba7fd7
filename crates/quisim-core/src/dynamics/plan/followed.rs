//! Finds the Functions that nobody would ask again as the time goes by, such as one that sets a capacity.

use crate::declaration::{Evaluation, Role, Side};
use crate::graph::{Attributes, Block, Graph, Port, walk};
use crate::names::Bindings;
use crate::script::library::{Action, Interpolation, Pattern};
use crate::script::{Part, Site};

/// Whether what is sent to an input holds until the next send, whatever becomes of its block's own measures.
fn follows(block: &Block, input: &Port) -> bool {
    match (block.role(), input.socket.name) {
        (_, "parameterActive" | "parameterReset") | (Role::Flow, _) | (Role::Transition, "parameterRate") => true,
        (Role::Observer, _) => block.flag("timeAverage") || block.flag("cumulative"),
        // Code that ends a run by sending the time as its duration must not be evaluated more often for that.
        (Role::Steering, _) => false,
        (role, _) => role.handles_entities() && !input.socket.is_read_per_use,
    }
}

/// The Functions whose results reach such an input, in the order of the text. `named` gives the blocks that a
/// block's code reads by name.
fn functions(graph: &Graph, named: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let source = |wire: usize| graph.links[wire].from.block;
    let mut open = Vec::new();
    for (index, block) in graph.blocks.iter().enumerate() {
        let inputs = block.ports(Side::Input).iter().filter(|input| follows(block, input));
        open.extend(
            inputs.flat_map(|input| &input.links).filter(|&&wire| graph.is_written(wire)).map(|&wire| source(wire)),
        );
        open.extend(
            block
                .origin
                .filter(|origin| matches!(origin.evaluation, Evaluation::Followed | Evaluation::KeptUp))
                .map(|_| index),
        );
        if block.role() == Role::Flow {
            open.extend(named(index));
        }
    }
    let mut is_followed = vec![false; graph.blocks.len()];
    let computes = |block: &usize| matches!(graph.blocks[*block].role(), Role::Function | Role::Relay);
    let sources = |block| graph.neighbours(block, Side::Input).chain(named(block)).filter(computes);
    walk::depth_first(open.into_iter().filter(computes), sources).for_each(|block| is_followed[block] = true);
    let may_be_active = |block: &Block| block.flag("active") || block.wire_into("active").is_some();
    let functions =
        graph.blocks.iter().enumerate().filter(|(_, block)| block.role() == Role::Function && may_be_active(block));
    functions.map(|(index, _)| index).filter(|&index| is_followed[index]).collect()
}

fn is_evaluated(site: &Site) -> bool {
    site.part == Part::Code || site.is_in_function
}

/// The followed Functions whose results change as the time goes by.
pub(super) fn timed_functions(graph: &Graph, bindings: &Bindings) -> Vec<usize> {
    let named = |block| bindings.resolved(block).flat_map(|(_, target)| target.ends()).map(|end| end.block).collect();
    let is_linear =
        |table: usize| bindings.tables[table].as_ref().is_some_and(|it| it.interpolation == Interpolation::Linear);
    let slopes = |block: usize| {
        bindings.sites(block).iter().zip(&bindings.targets[block]).any(|(site, target)| match site.function.action {
            Action::Pattern(Pattern::Ramp) => is_evaluated(site),
            Action::Series if is_evaluated(site) && site.argument(1).is_none() => match target {
                Some(target) => is_linear(target.end().block),
                None => (0..bindings.tables.len()).any(is_linear),
            },
            Action::Time => is_evaluated(site),
            _ => false,
        })
    };
    functions(graph, named).into_iter().filter(|&block| slopes(block)).collect()
}
