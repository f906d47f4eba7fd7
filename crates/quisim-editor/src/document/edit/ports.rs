//! The Ports of the Submodel that is shown. Each is known by its index in the syntax tree.

use std::collections::BTreeSet;

use quisim_core::base::diagnostic::{Span, Splice};
use quisim_core::graph::{Block, Opening, Port, walk};
use quisim_core::lang::{self, Expression, Item, Name, Reference};
use quisim_core::model::Draft;

use super::names::{NO_ID, capitalised, ensure_id, first_free, places};
use super::{Plug, Refusal};
use crate::document::Document;

pub(super) fn openings(document: &Document) -> &[Opening] {
    document.level().instance().map_or(&[], |instance| &instance.ports)
}

pub(super) fn leading_to<'a>(document: &'a Document, blocks: &'a BTreeSet<usize>) -> impl Iterator<Item = usize> + 'a {
    let leads_there =
        |port: &&Opening| document.level().place(port.end.named.block).is_some_and(|it| blocks.contains(&it));
    openings(document).iter().filter(leads_there).map(|port| port.item)
}

/// The links and the Ports of other Submodels that name a Port, each with the place of its id.
fn users(draft: &Draft, port: usize) -> Vec<(usize, Span)> {
    let items = &draft.syntax.items;
    let (Some(id), Some(submodel)) = (items[port].id(), items[port].parent.and_then(|parent| items[parent].id()))
    else {
        return Vec::new();
    };
    let blocks = places(draft);
    let is_instance = |id: &Name| blocks.get(&id.span.start).is_some_and(|it| items[it.0].kind.text == submodel.text);
    let properties =
        items.iter().enumerate().flat_map(|(index, item)| item.properties.iter().map(move |it| (index, it)));
    let places = properties.filter_map(|(index, property)| match &property.value {
        Expression::Reference(Reference { id: block, socket: Some(socket), .. }) if socket.text == id.text => {
            is_instance(block).then(|| (index, socket.span.clone()))
        }
        _ => None,
    });
    places.collect()
}

/// A Port, and the items that would lead nowhere without it.
pub(super) fn with_dependents(draft: &Draft, port: usize) -> Vec<usize> {
    let is_port = |item: usize| draft.syntax.items[item].kind.text == Item::PORT;
    let dependents =
        |item: usize| if is_port(item) { users(draft, item) } else { Vec::new() }.into_iter().map(|(user, _)| user);
    walk::depth_first([port], dependents).collect()
}

/// The socket's own name where that is free, and else the block's before it.
pub(super) fn port_id(block: &Block, port: &Port, is_free: impl Fn(&str) -> bool) -> String {
    let name = port.short_name().replace(['[', ']'], "");
    let name = name
        .strip_prefix("parameter")
        .filter(|rest| rest.starts_with(char::is_uppercase))
        .map_or(name.clone(), str::to_lowercase);
    if is_free(&name) { name } else { first_free(&format!("{}{}", block.id, capitalised(&name)), is_free) }
}

pub(super) fn write_port(id: &str, socket: &str) -> String {
    lang::write_item(Item::PORT, &[("id", id), ("socket", socket)])
}

pub(crate) fn add_port(document: &mut Document, plug: Plug) -> Result<(), Refusal> {
    ensure_id(document, plug.block)?;
    let diagram = document.diagram();
    let port = plug.port(diagram).ok_or("There is no such socket.")?;
    let id = port_id(&diagram.blocks[plug.block], port, |id| openings(document).iter().all(|port| port.name != id));
    document.edit(&[document.appending(&write_port(&id, &plug.name(diagram)))]);
    Ok(())
}

pub(crate) fn rename_port(document: &mut Document, port: usize, id: &str) -> Result<(), Refusal> {
    if !lang::is_id(id) {
        return Err(NO_ID.into());
    } else if openings(document).iter().any(|other| other.item != port && other.name == id) {
        return Err(format!("Another Port is called {id}."));
    }
    let own = document.draft().syntax.items[port].id().map(|own| own.span.clone());
    let places = users(document.draft(), port).into_iter().map(|(_, span)| span).chain(own);
    document.edit(&Vec::from_iter(places.map(|span| Splice { span, text: id.to_owned() })));
    Ok(())
}

/// The links to it go too. Gives the number of items that did.
pub(crate) fn remove_port(document: &mut Document, port: usize) -> usize {
    let (draft, items) = (document.draft(), with_dependents(document.draft(), port));
    document.edit(&lang::remove_items(document.text(), items.iter().map(|&item| &draft.syntax.items[item])));
    items.len() - 1
}
