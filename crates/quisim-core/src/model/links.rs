//! Turns Pipe and Wire items into links.

use super::resolver::Resolver;
use super::suggestions::{or_help, replace, suggest};
use crate::declaration::Side;
use crate::diagnostic::{Diagnostic, nearest};
use crate::graph::{Block, End, Graph, Link, LinkKind, Port};
use crate::lang::{Expression, Item, Name, Reference};

pub(super) fn connect(resolver: &mut Resolver, graph: &mut Graph, kind: LinkKind, item: &Item, index: usize) {
    let owner = format!("this {}", kind.name());
    let settings = resolver.settings(item, &owner, &["from", "to", "id"], || kind.attributes());
    let from = end(resolver, graph, kind, item, "from", kind.source_side());
    let to = end(resolver, graph, kind, item, "to", kind.target_side());
    let (Some(from), Some(to)) = (from, to) else { return };
    for (end, side) in [(from, kind.source_side()), (to, kind.target_side())] {
        graph.blocks[end.block].ports[side as usize][end.port].links.push(graph.links.len());
    }
    graph.links.push(Link { kind, from, to, item: index, span: item.span.clone(), settings });
}

fn end(resolver: &mut Resolver, graph: &Graph, kind: LinkKind, item: &Item, key: &str, side: Side) -> Option<End> {
    let form = || format!("write {key}: id.socket, naming {}", side.noun());
    let Some(property) = item.property(key) else {
        resolver
            .report(Diagnostic::error(format!("this {} has no {key}", kind.name())).at(item.span.clone()).help(form()));
        return None;
    };
    let (reference, socket) = match &property.value {
        Expression::Reference(reference @ Reference { socket: Some(socket), .. }) => (reference, socket),
        Expression::Broken => return None,
        _ => {
            let error = Diagnostic::error(format!("{key} of this {} names no socket", kind.name()));
            resolver.report(error.at(property.value_span.clone()).help(form()));
            return None;
        }
    };
    let block = find_block(resolver, graph, &reference.id)?;
    let ports = graph.blocks[block].ports(side);
    let first = ports.iter().position(|port| port.socket.name == socket.text);
    let port = first.and_then(|first| first.checked_add(reference.index.unwrap_or(0))).filter(|&port| {
        ports.get(port).is_some_and(|port| port.socket.name == socket.text && port.index == reference.index)
    });
    if port.is_none() {
        let error = no_such_socket(&graph.blocks[block], kind, side, socket, reference.index);
        resolver.report(if error.span.is_some() { error } else { error.at(property.value_span.clone()) });
    }
    Some(End { block, port: port? })
}

fn find_block(resolver: &mut Resolver, graph: &Graph, id: &Name) -> Option<usize> {
    let found = resolver.ids.get(id.text.as_str()).copied();
    if found.is_none() && !resolver.has_said_enough() {
        let ids = graph.blocks.iter().filter(|block| block.has_id).map(|block| block.id.as_str());
        let error = suggest(Diagnostic::error(format!("no block has the id {}", id.text)), id, nearest(&id.text, ids));
        resolver.report(or_help(error, || "add the block, or remove this link".to_owned()));
    }
    found?
}

fn no_such_socket(block: &Block, kind: LinkKind, side: Side, socket: &Name, index: Option<usize>) -> Diagnostic {
    let (id, name) = (&block.id, &socket.text);
    let sockets = || block.declaration.sockets.iter().filter(|socket| socket.side == side);
    let choices = || {
        let mut names: Vec<String> = block.ports(side).iter().take(12).map(Port::name).collect();
        if names.is_empty() {
            names.push("none".to_owned());
        }
        format!("here a {} needs {}; {id} has {}", kind.name(), side.noun(), names.join(", "))
    };
    let Some(declared) = block.declaration.sockets.iter().find(|socket| socket.name == name) else {
        let is_meant = |words: [&str; 2]| words.iter().any(|word| word.eq_ignore_ascii_case(name));
        let meant = sockets().find(|socket| is_meant([socket.label, socket.meaning])).map(|socket| socket.name);
        let meant = meant.or_else(|| nearest(name, sockets().map(|socket| socket.name)));
        return or_help(suggest(Diagnostic::error(format!("{id} has no socket {name}")), socket, meant), choices);
    };
    if declared.side != side {
        let verb = if side.is_source() { "start" } else { "end" };
        let what = declared.side.noun();
        return Diagnostic::error(format!("a {} cannot {verb} at {id}.{name}, which is {what}", kind.name()))
            .help(choices());
    }
    let count = block.ports(side).iter().filter(|port| port.socket.name == name).count();
    match (declared.count, index) {
        (Some(attribute), Some(index)) => Diagnostic::error(format!("{id} has no {name}[{index}]"))
            .help(format!("it has {count}, counted from 0; raise {attribute} for more")),
        (Some(_), None) => {
            let error = Diagnostic::error(format!("{id}.{name} needs an index")).help(format!("write {name}[0]"));
            replace(error, socket.span.clone(), &format!("{name}[0]"))
        }
        (None, _) => Diagnostic::error(format!("{id}.{name} takes no index")).help("remove the brackets"),
    }
}
