//! Dressing the scene. Blocks are indices into the whole diagram, as scenery stands at the top level whichever is shown.

use quisim_core::lang::Item;
use std::collections::BTreeSet;
use std::collections::{BTreeMap, HashMap};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// The index of the item of each place and walkway that has one. The last one counts, if there are several.
struct Items(HashMap<Subject, usize>);

impl Items {
    fn of(document: &Document) -> Self {
        let subject = |item: &Block| match item.declaration {
            it if it == types::SCENE_PLACE => item.named("of").next().map(Subject::Place),
            it if it == types::SCENE_WALK => {
                Some(Subject::Walkway([item.named("from").next()?, item.named("to").next()?]))
            }
            _ => None,
        };
        Self(
            document
                .draft()
                .diagram
                .blocks
                .iter()
                .zip(0..)
                .filter_map(|(it, index)| Some((subject(it)?, index)))
                .collect(),
        )
    }

    fn written<'a>(&self, document: &'a Document, subject: Subject) -> Option<&'a Item> {
        let index = if let Subject::Item(item) = subject { item } else { *self.0.get(&subject)? };
        Some(&document.draft().syntax.items[document.draft().diagram.blocks.get(index)?.item])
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

/// Writes down the made-up ids in the blocks' dotted ones, so that they can be named.
fn write_ids(document: &mut Document, blocks: impl Iterator<Item = usize>) {
    let draft = document.draft().clone();
    let all = &draft.diagram.blocks;
    let parts = blocks.flat_map(|block| std::iter::successors(Some(&all[block]), |part| Some(&all[part.scope?])));
    let unnamed: BTreeMap<usize, &str> =
        parts.filter(|part| !part.has_id).map(|part| (part.item, part.own_id())).collect();
    let written = |(item, id): (usize, &str)| lang::set_property(&draft.text, &draft.syntax.items[item], "id", id);
    document.edit(&Vec::from_iter(unnamed.into_iter().flat_map(written)));
}

fn name(document: &Document, block: usize) -> String {
    text(&document.draft().diagram.blocks[block].id)
}

/// Sets attributes of each subject's item, which is added for a place or a walkway that has none. No block changes its
/// index.
pub(crate) fn dress(document: &mut Document, changes: &[(Subject, Properties)]) {
    write_ids(document, changes.iter().flat_map(|(subject, _)| subject.naming().1).map(|(_, block)| block));
    let (items, mut splices, mut added) = (Items::of(document), Vec::new(), Vec::new());
    for (subject, properties) in changes {
        match (items.written(document, *subject), subject.naming()) {
            (Some(item), _) => splices.extend(lang::set_properties(document.text(), item, properties)),
            (None, (_, names)) if names.is_empty() => {}
            (None, (declaration, names)) => {
                let names = names.into_iter().map(|(attribute, block)| (attribute, name(document, block)));
                added.push(lang::write_item(declaration.name, &Vec::from_iter(names.chain(properties.clone()))));
            }
        }
    }
    splices.extend((!added.is_empty()).then(|| lang::insert_after(document.text(), None, &added.join("\n"))));
    document.edit(&splices);
}

/// Takes attributes out of a subject's item, and the item itself if that then says nothing or none are given.
pub(crate) fn undress(document: &mut Document, subject: Subject, attributes: &[&str]) {
    undress_all(document, &[subject], attributes);
}

pub(crate) fn undress_all(document: &mut Document, subjects: &[Subject], attributes: &[&str]) {
    let (items, mut splices, mut emptied) = (Items::of(document), Vec::new(), Vec::new());
    for (subject, item) in subjects.iter().filter_map(|&it| Some((it, items.written(document, it)?))) {
        let says_more =
            |key: &str| !attributes.contains(&key) && subject.naming().1.iter().all(|(name, _)| *name != key);
        match attributes.is_empty() || !item.properties.iter().any(|it| says_more(&it.key.text)) {
            true => emptied.push(item),
            false => splices.extend(lang::remove_properties(document.text(), item, attributes)),
        }
    }
    splices.extend(lang::remove_items(document.text(), emptied));
    document.edit(&splices);
}

/// Gives its index.
pub(crate) fn add(document: &mut Document, declaration: &Declaration, properties: &Properties) -> Option<usize> {
    let index = document.draft().diagram.blocks.len();
    document.edit(&[lang::insert_after(document.text(), None, &lang::write_item(declaration.name, properties))]);
    (document.draft().diagram.blocks.len() > index).then_some(index)
}

/// Adds a tile for each block and figure.
pub(crate) fn pin(document: &mut Document, tiles: &[(Option<usize>, Option<Figure>)]) {
    write_ids(document, tiles.iter().filter_map(|(block, _)| *block));
    let item = |&(block, figure): &(Option<usize>, Option<Figure>)| {
        let (of, figure) = (block.map(|it| ("of", name(document, it))), figure.map(|it| ("figure", text(it.key()))));
        lang::write_item(types::SCENE_TILE.name, &Vec::from_iter(of.into_iter().chain(figure)))
    };
    document.edit(&[lang::insert_after(document.text(), None, &Vec::from_iter(tiles.iter().map(item)).join("\n"))]);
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
