//! Turns Pipe and Wire items into links.

use super::items::ItemReader;
use super::suggestions::{or_help, replace, suggest};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::declaration::Side;
use crate::graph::{Block, End, Link, LinkKind, Port, Structure, WrittenEnd};
use crate::lang::{Expression, Item, Name, Property, Reference};

pub(super) fn connect(
    reader: &mut ItemReader,
    diagram: &mut Structure,
    kind: LinkKind,
    (index, item): (usize, &Item),
    scope: Option<usize>,
) {
    let owner = format!("this {}", kind.name());
    let settings = reader.settings(item, (&owner, scope), &["from", "to", "id"], None, || kind.attributes());
    let from = end(reader, diagram, (item, scope), "from", kind.source_side());
    let to = end(reader, diagram, (item, scope), "to", kind.target_side());
    let (Some(from), Some(to)) = (from, to) else { return };
    let (named, from, to) = ([from.named, to.named], from.real, to.real);
    for (end, side) in [(from, kind.source_side()), (to, kind.target_side())] {
        diagram.blocks[end.block].ports[side as usize][end.port].links.push(diagram.links.len());
    }
    diagram.links.push(Link { kind, from, to, named, scope, item: index, span: item.span.clone(), settings });
}

fn end(
    reader: &mut ItemReader,
    diagram: &Structure,
    (item, scope): (&Item, Option<usize>),
    key: &str,
    side: Side,
) -> Option<WrittenEnd> {
    let (kind, form) = (&item.kind.text, || format!("write {key}: id.socket, naming {}", side.noun()));
    let Some(property) = item.property(key) else {
        reader.report(Diagnostic::error(format!("this {kind} has no {key}")).at(item.span.clone()).help(form()));
        return None;
    };
    match &property.value {
        Expression::Reference(reference @ Reference { socket: Some(_), .. }) => {
            let block = find_block(reader, diagram, &reference.id, scope)?;
            find_socket(reader, diagram, (block, Some(side)), reference, property)
        }
        Expression::Broken => None,
        _ => {
            let error = Diagnostic::error(format!("{key} of this {kind} names no socket"));
            reader.report(error.at(property.value_span.clone()).help(form()));
            None
        }
    }
}

pub(super) fn find_block(
    reader: &mut ItemReader,
    diagram: &Structure,
    id: &Name,
    scope: Option<usize>,
) -> Option<usize> {
    let found = reader.ids.get(&reader.scopes.whole_id(scope, &id.text)).copied();
    if found.is_none() && !reader.has_said_enough() {
        let ids = diagram.blocks.iter().filter(|block| block.has_id && block.scope == scope).map(Block::own_id);
        let error = suggest(Diagnostic::error(format!("no block has the id {}", id.text)), id, nearest(&id.text, ids));
        reader.report(or_help(error, || "add the block, or remove this link".to_owned()));
    }
    found?
}

/// The names of a block's sockets on a side, without their indices. An instance has its Ports.
pub(super) fn sockets(block: &Block, side: Side) -> impl Iterator<Item = &str> {
    let openings = block.instance.iter().flat_map(move |instance| instance.ports_on(side));
    block.ports(side).iter().map(|port| port.socket.name).chain(openings.map(|opening| &*opening.name))
}

/// `side` is `None` for a Port whose socket is on no side of the block.
pub(super) fn find_socket(
    reader: &mut ItemReader,
    diagram: &Structure,
    (index, side): (usize, Option<Side>),
    reference: &Reference,
    property: &Property,
) -> Option<WrittenEnd> {
    let (block, socket) = (&diagram.blocks[index], reference.socket.as_ref()?);
    let found = side.and_then(|side| {
        let first = sockets(block, side).position(|name| name == socket.text)?;
        let named = End { block: index, port: first.checked_add(reference.index.unwrap_or(0))? };
        let real = match &block.instance {
            Some(instance) => instance.ports_on(side).nth(first).filter(|_| reference.index.is_none())?.end.real,
            None => {
                let port = block.ports(side).get(named.port)?;
                (port.socket.name == socket.text && port.index == reference.index).then_some(named)?
            }
        };
        Some(WrittenEnd { named, real })
    });
    if found.is_none() {
        let error = match (&block.instance, side) {
            (None, Some(side)) => no_such_socket(block, side, socket, reference.index),
            _ => no_such_port(block, side, socket),
        };
        reader.report(if error.span.is_some() { error } else { error.at(property.value_span.clone()) });
    }
    found
}

/// For an instance, or for any block that a Port names.
fn no_such_port(block: &Block, side: Option<Side>, socket: &Name) -> Diagnostic {
    let (id, name) = (&block.id, &socket.text);
    let actual = Side::ALL.into_iter().find(|&side| sockets(block, side).any(|other| other == name));
    let sides = Side::ALL.into_iter().filter(|&other| side.is_none_or(|side| side == other));
    let mut names: Vec<&str> = sides.flat_map(|side| sockets(block, side)).collect();
    names.dedup();
    let choices = match &block.instance {
        Some(instance) if names.is_empty() => {
            format!("give {} a Port that names {}", instance.submodel, side.map_or("a socket", Side::noun))
        }
        _ => format!("choose from {}", names[..names.len().min(12)].join(", ")),
    };
    match (actual, side) {
        (Some(actual), Some(side)) if actual != side => {
            Diagnostic::error(format!("{id}.{name} is {}, and this link needs {}", actual.noun(), side.noun()))
                .help(choices)
        }
        (Some(_), _) => Diagnostic::error(format!("{id}.{name} takes no index")).help("remove the brackets"),
        (None, _) => or_help(
            suggest(Diagnostic::error(format!("{id} has no socket {name}")), socket, nearest(name, names)),
            || choices,
        ),
    }
}

fn no_such_socket(block: &Block, side: Side, socket: &Name, index: Option<usize>) -> Diagnostic {
    let kind = if side.carries_entities() { LinkKind::Pipe } else { LinkKind::Wire };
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
