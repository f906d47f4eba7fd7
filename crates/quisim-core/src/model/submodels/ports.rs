//! Finds the sockets that the Ports of an instance lead to.

use std::collections::HashSet;

use super::Definition;
use crate::base::diagnostic::Diagnostic;
use crate::declaration::Side;
use crate::graph::{Opening, Structure};
use crate::lang::{Expression, Reference, Syntax};
use crate::model::items::ItemReader;
use crate::model::links;

/// The blocks inside the instance have been read.
pub(in crate::model) fn openings(
    reader: &mut ItemReader,
    diagram: &Structure,
    (syntax, definition): (&Syntax, &Definition),
    instance: usize,
) -> Vec<Opening> {
    let mut seen = HashSet::new();
    let opening = |&index: &usize| {
        let (item, id) = (&syntax.items[index], syntax.items[index].id()?);
        let fault = |cause: &str| Diagnostic::error(format!("the Port {} of {} {cause}", id.text, definition.name));
        let error = match item.property("socket").map(|socket| &socket.value) {
            _ if !seen.insert(&id.text) => {
                fault("is there twice").at(id.span.clone()).help("give each Port an id of its own")
            }
            Some(Expression::Broken) => return None,
            Some(Expression::Reference(reference @ Reference { socket: Some(socket), .. })) => {
                let block = links::find_block(reader, diagram, &reference.id, Some(instance))?;
                if diagram.blocks[block].scope == Some(instance) {
                    let has_it =
                        |&side: &Side| links::sockets(&diagram.blocks[block], side).any(|name| name == socket.text);
                    let side = Side::ALL.into_iter().find(has_it);
                    let end = links::find_socket(reader, diagram, (block, side), reference, item.property("socket")?)?;
                    return Some(Opening { name: id.text.clone(), item: index, side: side?, end });
                }
                fault("leads to a block outside it").at(reference.id.span.clone()).help("link to that block itself")
            }
            _ => {
                fault("names no socket").at(item.span.clone()).help("write socket: id.socket, as in socket: line.inlet")
            }
        };
        reader.report(error);
        None
    };
    definition.ports.iter().filter_map(opening).collect()
}
