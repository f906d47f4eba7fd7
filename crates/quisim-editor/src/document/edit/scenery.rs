//! Dressing the scene. Blocks are indices into the whole diagram, as scenery stands at the top level whichever is shown.

use std::collections::BTreeSet;

use quisim_core::Datum;
use quisim_core::base::diagnostic::Splice;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Figure, Role};
use quisim_core::graph::Block;
use quisim_core::lang;
use quisim_picture::{Point, Rect};

use super::attributes::whole;
use crate::document::Document;

/// Attributes with their values as they are written.
pub(crate) type Properties = Vec<(&'static str, String)>;

/// What an item of scenery is about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subject {
    /// The place of a block.
    Place(usize),
    /// The walkway between the places of two blocks.
    Walkway([usize; 2]),
    /// A room, a caption, a floor plan or a tile.
    Item(usize),
}

impl Subject {
    fn naming(self) -> (&'static Declaration, Vec<(&'static str, usize)>) {
        match self {
            Self::Place(block) => (types::SCENE_PLACE, vec![("of", block)]),
            Self::Walkway([from, to]) => (types::SCENE_WALK, vec![("from", from), ("to", to)]),
            Self::Item(_) => (types::SCENE_ROOM, Vec::new()),
        }
    }

    /// The last one counts, if there are several.
    fn item(self, document: &Document) -> Option<&Block> {
        let (blocks, (declaration, names)) = (&document.draft().diagram.blocks, self.naming());
        let is_it = |item: &&Block| {
            item.is(declaration) && names.iter().all(|&(attribute, block)| item.named(attribute).eq([block]))
        };
        if let Self::Item(item) = self { blocks.get(item) } else { blocks.iter().rfind(is_it) }
    }
}

pub(crate) fn position(corner: Point) -> Properties {
    vec![("x", whole(corner.x)), ("y", whole(corner.y))]
}

pub(crate) fn area(rect: Rect) -> Properties {
    [position(rect.min), vec![("width", whole(rect.width())), ("height", whole(rect.height()))]].concat()
}

pub(crate) fn points(points: &[Point]) -> String {
    format!("[{}]", Vec::from_iter(points.iter().flat_map(|point| [whole(point.x), whole(point.y)])).join(", "))
}

pub(crate) fn text(words: &str) -> String {
    lang::write_constant(&Datum::from(words))
}

/// Writes down the made-up ids in a block's dotted one, so that it can be named.
fn name(document: &mut Document, block: usize) -> String {
    let draft = document.draft().clone();
    let parts =
        std::iter::successors(Some(&draft.diagram.blocks[block]), |part| Some(&draft.diagram.blocks[part.scope?]));
    let written = |part: &Block| lang::set_property(&draft.text, &draft.syntax.items[part.item], "id", part.own_id());
    document.edit(&Vec::from_iter(parts.filter(|part| !part.has_id).flat_map(written)));
    text(&draft.diagram.blocks[block].id)
}

/// Sets attributes of each subject's item, which is added if there is none. No block changes its index.
pub(crate) fn dress(document: &mut Document, changes: &[(Subject, Properties)]) {
    let mut added = Vec::new();
    for (subject, properties) in changes {
        if subject.item(document).is_none() {
            let (declaration, names) = subject.naming();
            let names: Properties =
                names.into_iter().map(|(attribute, block)| (attribute, name(document, block))).collect();
            added.push(lang::write_item(declaration.name, &[names, properties.clone()].concat()));
        }
    }
    let changed = |(subject, properties): &(Subject, Properties)| {
        Some(lang::set_properties(
            document.text(),
            &document.draft().syntax.items[subject.item(document)?.item],
            properties,
        ))
    };
    let mut splices: Vec<Splice> = changes.iter().filter_map(changed).flatten().collect();
    splices.extend((!added.is_empty()).then(|| lang::insert_after(document.text(), None, &added.join("\n"))));
    document.edit(&splices);
}

/// Takes attributes out of a subject's item, and the item itself if that then says nothing or none are given.
pub(crate) fn undress(document: &mut Document, subject: Subject, attributes: &[&str]) {
    let Some(item) = subject.item(document).map(|block| &document.draft().syntax.items[block.item]) else { return };
    let says_more = |key: &str| !attributes.contains(&key) && subject.naming().1.iter().all(|(name, _)| *name != key);
    document.edit(&match attributes.is_empty() || !item.properties.iter().any(|it| says_more(&it.key.text)) {
        true => lang::remove_items(document.text(), [item]),
        false => lang::remove_properties(document.text(), item, attributes),
    });
}

/// Gives its index.
pub(crate) fn add(document: &mut Document, declaration: &Declaration, properties: &Properties) -> Option<usize> {
    let index = document.draft().diagram.blocks.len();
    document.edit(&[lang::insert_after(document.text(), None, &lang::write_item(declaration.name, properties))]);
    (document.draft().diagram.blocks.len() > index).then_some(index)
}

pub(crate) fn pin(document: &mut Document, block: Option<usize>, figure: Option<Figure>) {
    let of = block.map(|block| ("of", name(document, block)));
    add(
        document,
        types::SCENE_TILE,
        &of.into_iter().chain(figure.map(|figure| ("figure", text(figure.key())))).collect(),
    );
}

/// Removes the scenery that names blocks of the level which are about to go, in any instance, or what is inside them.
pub(super) fn forget(document: &Document, gone: &BTreeSet<usize>) -> Vec<Splice> {
    let items: BTreeSet<usize> = gone.iter().map(|&block| document.diagram().blocks[block].item).collect();
    let blocks = &document.draft().diagram.blocks;
    let goes = |block: usize| {
        std::iter::successors(Some(block), |&it| blocks[it].scope).any(|it| items.contains(&blocks[it].item))
    };
    remove(document, |scenery| {
        !items.contains(&scenery.item) && scenery.namings.iter().any(|naming| goes(naming.block))
    })
}

/// The same for an instance that is unpacked, whose blocks stay.
pub(super) fn forget_instance(document: &Document, item: usize) -> Vec<Splice> {
    remove(document, |scenery| {
        scenery.namings.iter().any(|naming| document.draft().diagram.blocks[naming.block].item == item)
    })
}

pub(crate) fn remove(document: &Document, is_doomed: impl Fn(&Block) -> bool) -> Vec<Splice> {
    let doomed =
        document.draft().diagram.blocks.iter().filter(|block| block.role() == Role::Scenery && is_doomed(block));
    lang::remove_items(document.text(), doomed.map(|block| &document.draft().syntax.items[block.item]))
}
