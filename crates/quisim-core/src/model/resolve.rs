//! Turns the items of the syntax tree into a graph.

use std::collections::HashMap;

use super::links;
use super::resolver::Resolver;
use crate::diagnostic::Diagnostic;
use crate::graph::{Block, Graph, LinkKind};
use crate::lang::Syntax;
use crate::{blocks, limits};

pub(super) fn graph(syntax: &Syntax, diagnostics: &mut Vec<Diagnostic>) -> Graph {
    let mut resolver = Resolver::new(diagnostics);
    let mut graph = Graph::default();
    let mut link_items = Vec::new();
    for (index, item) in syntax.items.iter().enumerate() {
        if let Some(kind) = [LinkKind::Pipe, LinkKind::Wire].into_iter().find(|kind| kind.name() == item.kind.text) {
            link_items.push((index, kind));
        } else if graph.blocks.len() == limits::BLOCKS {
            let message = format!("this {} is past the limit of {} blocks", item.kind.text, limits::BLOCKS);
            resolver.report(Diagnostic::error(message).at(item.kind.span.clone()).help("split the model"));
            return Graph::default();
        } else if let Some(block_type) = blocks::find(&item.kind.text) {
            let block = resolver.block(block_type, item, index, graph.blocks.len());
            graph.blocks.push(block);
        } else {
            resolver.unknown_type(item);
        }
    }
    name_the_nameless(&mut graph.blocks, &resolver.ids);
    resolver.allow_one_steering(&graph.blocks);
    for (index, kind) in link_items {
        links::connect(&mut resolver, &mut graph, kind, &syntax.items[index], index);
    }
    for port in graph.blocks.iter_mut().flat_map(|block| block.ports.iter_mut().flatten()) {
        port.links.reverse();
    }
    graph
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
