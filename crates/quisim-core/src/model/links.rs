//! Turns Pipe and Wire items into links.

use super::items::ItemReader;
use super::suggestions::{or_help, replace, suggest};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::declaration::Side;
use crate::graph::{Block, End, Link, LinkKind, Port, Structure};
use crate::lang::{Expression, Item, Name, Reference};

pub(super) fn connect(reader: &mut ItemReader, diagram: &mut Structure, kind: LinkKind, item: &Item, index: usize) {
    let owner = format!("this {}", kind.name());
    let settings = reader.settings(item, &owner, &["from", "to", "id"], None, || kind.attributes());
    let from = end(reader, diagram, kind, item, "from", kind.source_side());
    let to = end(reader, diagram, kind, item, "to", kind.target_side());
    let (Some(from), Some(to)) = (from, to) else { return };
    for (end, side) in [(from, kind.source_side()), (to, kind.target_side())] {
        diagram.blocks[end.block].ports[side as usize][end.port].links.push(diagram.links.len());
    }
    diagram.links.push(Link { kind, from, to, item: index, span: item.span.clone(), settings });
}

fn end(
    reader: &mut ItemReader,
    diagram: &Structure,
    kind: LinkKind,
    item: &Item,
    key: &str,
    side: Side,
) -> Option<End> {
    let form = || format!("write {key}: id.socket, naming {}", side.noun());
    let Some(property) = item.property(key) else {
        reader
            .report(Diagnostic::error(format!("this {} has no {key}", kind.name())).at(item.span.clone()).help(form()));
        return None;
    };
    let (reference, socket) = match &property.value {
        Expression::Reference(reference @ Reference { socket: Some(socket), .. }) => (reference, socket),
        Expression::Broken => return None,
        _ => {
            let error = Diagnostic::error(format!("{key} of this {} names no socket", kind.name()));
            reader.report(error.at(property.value_span.clone()).help(form()));
            return None;
        }
    };
    let block = find_block(reader, diagram, &reference.id)?;
    let ports = diagram.blocks[block].ports(side);
    let first = ports.iter().position(|port| port.socket.name == socket.text);
    let port = first.and_then(|first| first.checked_add(reference.index.unwrap_or(0))).filter(|&port| {
        ports.get(port).is_some_and(|port| port.socket.name == socket.text && port.index == reference.index)
    });
    if port.is_none() {
        let error = no_such_socket(&diagram.blocks[block], kind, side, socket, reference.index);
        reader.report(if error.span.is_some() { error } else { error.at(property.value_span.clone()) });
    }
    Some(End { block, port: port? })
}

fn find_block(reader: &mut ItemReader, diagram: &Structure, id: &Name) -> Option<usize> {
    let found = reader.ids.get(id.text.as_str()).copied();
    if found.is_none() && !reader.has_said_enough() {
        let ids = diagram.blocks.iter().filter(|block| block.has_id).map(|block| block.id.as_str());
        let error = suggest(Diagnostic::error(format!("no block has the id {}", id.text)), id, nearest(&id.text, ids));
        reader.report(or_help(error, || "add the block, or remove this link".to_owned()));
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
