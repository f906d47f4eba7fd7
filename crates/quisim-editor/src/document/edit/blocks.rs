//! Adding, moving and deleting blocks.

use quisim_core::base::limits;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Side};
use quisim_core::graph::Attributes;
use quisim_core::lang;
use quisim_picture::Point;

use super::Refusal;
use super::attributes::{number_splices, whole};
use super::names::Names;
use crate::document::{Document, Part};

/// Adds the block after all others, and gives its index.
pub(crate) fn add_block(
    document: &mut Document,
    declaration: &Declaration,
    Point { x, y }: Point,
) -> Result<usize, Refusal> {
    let blocks = &document.diagram().blocks;
    if declaration == types::STEERING && document.diagram().steering().is_some() {
        return Err("A model has one Steering block, and this one has it already.".into());
    }
    let index = blocks.len();
    if index >= limits::BLOCKS {
        return Err(format!("A model has at most {} blocks.", limits::BLOCKS));
    }
    let id = Names::of(document.draft()).fresh(&declaration.title().to_lowercase());
    let settings = declaration.attributes.iter().filter_map(|it| Some((it.name, it.when_added?.to_owned())));
    let properties: Vec<_> =
        [("id", id)].into_iter().chain(settings).chain([("x", whole(x)), ("y", whole(y))]).collect();
    let item = lang::write_item(declaration.name, &properties);
    let last = index.checked_sub(1).map(|last| document.item(Part::Block(last)));
    document.edit(&[lang::insert_after(document.text(), last, &item)]);
    if document.diagram().blocks.len() == index + 1 { Ok(index) } else { Err(MEND_FIRST.into()) }
}

pub(super) const MEND_FIRST: &str = "An error in the model's text is in the way. See Problems.";

pub(crate) fn place(document: &mut Document, positions: impl IntoIterator<Item = (usize, Point)>) {
    let splices = (positions.into_iter())
        .flat_map(|(block, Point { x, y })| number_splices(document, Part::Block(block), &[("x", x), ("y", y)]));
    document.edit(&splices.collect::<Vec<_>>());
}

/// Writes an automatic layout down. Bends were meant for the old one, so they go.
pub(crate) fn lay_out(document: &mut Document, positions: &[Point]) {
    let blocks = document.diagram().blocks.iter().zip(positions).enumerate();
    let moved =
        blocks.filter(|(_, (block, _))| !block.flag("offLayout")).map(|(index, (_, &position))| (index, position));
    place(document, moved.collect::<Vec<_>>());
    straighten(document, 0..document.diagram().links.len());
}

pub(crate) fn straighten(document: &mut Document, links: impl IntoIterator<Item = usize>) {
    let items = links.into_iter().map(|link| document.item(Part::Link(link)));
    let splices = items
        .flat_map(|item| lang::remove_properties(document.text(), item, &["bend", "debend", "incline", "decline"]));
    document.edit(&splices.collect::<Vec<_>>());
}

/// A block takes its links with it.
pub(crate) fn delete(document: &mut Document, parts: &[Part]) {
    let mut doomed = parts.to_vec();
    for part in parts {
        if let Part::Block(block) = *part {
            let ports = Side::ALL.into_iter().flat_map(|side| document.diagram().blocks[block].ports(side));
            doomed.extend(ports.flat_map(|port| &port.links).map(|&link| Part::Link(link)));
        }
    }
    document.edit(&lang::remove_items(document.text(), doomed.into_iter().map(|part| document.item(part))));
}
