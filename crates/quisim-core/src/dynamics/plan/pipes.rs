//! Pipes join Flows to Stocks, and nothing else to either.

use crate::base::diagnostic::Diagnostic;
use crate::declaration::{Role, Side};
use crate::graph::{Diagram, LinkKind};

pub(crate) fn check(graph: &Diagram) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for link in graph.links.iter().filter(|link| link.kind == LinkKind::Pipe) {
        let [from, to] = [link.from, link.to].map(|end| &graph.blocks[end.block]);
        let help = match (from.role(), to.role()) {
            (Role::Stock, Role::Stock) => "put a Flow between them".to_owned(),
            (Role::Flow, Role::Flow) => "put a Stock between them".to_owned(),
            (from, to) if from.is_continuous() == to.is_continuous() => continue,
            (_, Role::Stock | Role::Flow) => {
                format!("to have entities fill a Stock, give a Flow into it the rate EVENTFLOW(\"{}\", 1)", from.id)
            }
            _ => "a Pipe joins a Flow to a Stock; to let a level steer entities, use a Wire".to_owned(),
        };
        let [from, to] = [from, to].map(|block| format!("the {} {}", block.declaration.name, block.id));
        errors.push(
            Diagnostic::error(format!("a Pipe cannot lead from {from} to {to}")).at(link.span.clone()).help(help),
        );
    }
    for flow in graph.blocks.iter().filter(|block| block.role() == Role::Flow) {
        for port in [Side::Inlet, Side::Outlet].into_iter().flat_map(|side| flow.ports(side)) {
            if let [last, _, ..] = port.links[..] {
                let error = Diagnostic::error(format!("the {} of {} has more than one Pipe", port.name(), flow.id));
                errors.push(error.at(graph.links[last].span.clone()).help("give each Stock a Flow of its own"));
            }
        }
    }
    errors
}
