//! Turns the items of the syntax tree into a diagram.

use std::collections::HashMap;

use super::items::ItemReader;
use super::{links, naming};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::blocks;
use crate::graph::{Block, Diagram, LinkKind, Structure};
use crate::lang::Syntax;

pub(super) fn read(text: &str, syntax: &Syntax, diagnostics: &mut Vec<Diagnostic>) -> Diagram {
    let mut reader = ItemReader::new(diagnostics);
    let mut diagram = Structure::default();
    let mut link_items = Vec::new();
    for (index, item) in syntax.items.iter().enumerate() {
        if let Some(kind) = [LinkKind::Pipe, LinkKind::Wire].into_iter().find(|kind| kind.name() == item.kind.text) {
            link_items.push((index, kind));
        } else if diagram.blocks.len() == limits::BLOCKS {
            let message = format!("this {} is past the limit of {} blocks", item.kind.text, limits::BLOCKS);
            reader.report(Diagnostic::error(message).at(item.kind.span.clone()).help("split the model"));
            return Diagram::default();
        } else if let Some(block_type) = blocks::find(&item.kind.text) {
            let block = reader.block(block_type, item, index, diagram.blocks.len());
            diagram.blocks.push(block);
        } else {
            reader.unknown_type(item);
        }
    }
    name_the_nameless(&mut diagram.blocks, &reader.ids);
    reader.allow_one_steering(&diagram.blocks);
    for (index, kind) in link_items {
        links::connect(&mut reader, &mut diagram, kind, &syntax.items[index], index);
    }
    for port in diagram.blocks.iter_mut().flat_map(|block| block.ports.iter_mut().flatten()) {
        port.links.reverse();
    }
    naming::resolve(text, &mut reader, &mut diagram);
    Diagram(diagram)
}

fn name_the_nameless(blocks: &mut [Block], ids: &HashMap<&str, Option<usize>>) {
    let mut next: HashMap<&str, usize> = HashMap::new();
    for block in blocks.iter_mut().filter(|block| !block.has_id) {
        let number = next.entry(block.declaration.name).or_default();
        while block.id.is_empty() || ids.contains_key(block.id.as_str()) {
            block.id = format!("{}{number}", block.declaration.name.to_lowercase());
            *number += 1;
        }
    }
}
