//! Values that are used as what they are not.

use super::{Subject, warning};
use crate::declaration::{Aggregation, Side};
use crate::diagnostic::Diagnostic;
use crate::graph::{Attributes, Block, Graph, Port};

fn is_level(port: &Port) -> bool {
    port.socket.aggregation == Aggregation::TimeWeighted
}

/// A Number, or a Function without memory, that reads levels and constants alone.
fn relays_levels(graph: &Graph, block: &Block) -> bool {
    let has_memory = block.setting("context").or(block.setting("init")).is_some();
    let mut sources = block.links(Side::Input).map(|wire| graph.source(wire));
    let is_constant =
        |block: &Block| block.is("NumberInput") || (block.is("Number") && block.wire_into("value").is_none());
    (block.is("Number") || (block.is("Function") && !has_memory && block.count("numParameters") > 0))
        && sources.clone().all(|(source, port)| is_level(port) || is_constant(source))
        && sources.any(|(_, port)| is_level(port))
}

pub(super) fn unweighted_levels<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let graph = model.graph;
    let relays: Vec<bool> = graph.blocks.iter().map(|block| relays_levels(graph, block)).collect();
    let unweighted = model.blocks().filter(|(_, block)| {
        // The least and the greatest value are the same with any weights.
        let is_extreme = [0.0, 1.0].contains(&block.number("quantile"));
        block.attribute("timeAverage").is_some()
            && !block.flag("timeAverage")
            && !block.flag("cumulative")
            && !is_extreme
    });
    unweighted.filter_map(move |(_, block)| {
        let inputs = block.ports(Side::Input).iter().filter(|port| port.index.is_some());
        let mut wires =
            inputs.flat_map(|port| port.links.iter().copied()).filter(|&wire| !graph.links[wire].flag("noPush"));
        let carries_level = |&wire: &usize| is_level(graph.source(wire).1) || relays[graph.links[wire].from.block];
        let (source, port) = graph.source(wires.clone().find(carries_level)?);
        let (id, level) = (&block.id, format!("{} of {}", port.label(), source.id));
        let warning =
            warning(block, format!("{id} counts each change of the level {level} once, however long it holds"));
        Some(if wires.all(|wire| carries_level(&wire)) {
            let splices = model.set(block.item, "timeAverage", "true");
            warning.help("set timeAverage: true").fix("Weight by time", splices)
        } else {
            warning.help(format!("wire the level to a {} of its own, with timeAverage: true", block.declaration.name))
        })
    })
}

/// Whether a value that arrives here makes the block send a new one.
fn triggers(block: &Block, input: &Port) -> bool {
    block.is("Number")
        || (block.is("Function") && input.index.is_some_and(|index| index < block.count("numParameters")))
}

pub(super) fn capacities_by_the_clock<'a>(model: &'a Subject<'a>) -> impl Iterator<Item = Diagnostic> {
    let graph = model.graph;
    let clock = graph.steering().and_then(|(_, block)| block.port("measureCurrentVirtualTime"));
    let mut open: Vec<usize> = clock.map(|(_, port)| port.links.clone()).unwrap_or_default();
    let mut is_seen = vec![false; graph.blocks.len()];
    let mut found = Vec::new();
    while let Some(wire) = open.pop() {
        let (block, input) = graph.target(wire);
        let is_capacity = input.socket.attribute == Some("capacity")
            && matches!(block.declaration.name, "Perform" | "Queue" | "Meter");
        let matters = (is_capacity || triggers(block, input)) && !graph.links[wire].flag("noPush");
        if matters && !std::mem::replace(&mut is_seen[graph.links[wire].to.block], true) {
            if is_capacity {
                found.push(block);
            } else {
                open.extend(block.links(Side::Measure));
            }
        }
    }
    found.into_iter().map(|block| {
        warning(
            block,
            format!("the capacity of {} follows Steering's T, so it changes only at the next event", block.id),
        )
        .help("write the plan in the Function with STEP, PULSETRAIN or TS, which act exactly on time")
    })
}
