//! Blocks travel over the clipboard as model text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use quisim_core::base::diagnostic::{Diagnostic, Splice};
use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Block, Level};
use quisim_core::lang::{self, Item};
use quisim_core::model::Draft;
use quisim_picture::Point;

use super::Refusal;
use super::attributes::whole;
use super::blocks::{CONTAINS_ITSELF, placing};
use super::names::{Names, first_free, places};
use super::seeds::Seeds;
use super::submodels::{is_free_type, renaming, submodels};
use crate::document::Document;

/// The blocks at their positions, with the links among them and the Submodels that they are instances of.
pub(crate) fn copy(document: &Document, blocks: &[(usize, Point)]) -> String {
    let (draft, diagram) = (document.draft(), document.diagram());
    let chosen: HashSet<usize> = blocks.iter().map(|(block, _)| *block).collect();
    let placed = |&(block, corner): &(usize, Point)| (diagram.blocks[block].item, placing(document, block, corner));
    let links = diagram.links.iter().filter(|link| [link.from, link.to].iter().all(|end| chosen.contains(&end.block)));
    let instances = blocks.iter().filter_map(|&(block, _)| diagram.blocks[block].instance.as_ref());
    let definitions = instances.flat_map(|instance| {
        let inner = draft.diagram.blocks[instance.contents.clone()].iter().filter_map(|block| block.instance.as_ref());
        inner.chain([instance]).map(|instance| instance.definition)
    });
    let unchanged = links.map(|link| link.item).chain(definitions).map(|item| (item, Vec::new()));
    let items: BTreeMap<usize, Vec<Splice>> = blocks.iter().map(placed).chain(unchanged).collect();
    items.iter().map(|(&item, splices)| lang::edited(&draft.text, &draft.syntax.items[item], splices) + "\n").collect()
}

/// Adds the blocks of `text`, whose top left corner `aim` moves, and gives their indices. Ids and seeds that the
/// model uses already are replaced by fresh ones.
pub(crate) fn paste(
    document: &mut Document,
    text: &str,
    aim: impl FnOnce(Point) -> Point,
) -> Result<Range<usize>, Refusal> {
    let has_no_room_for_steering = document.diagram().steering().is_some() || document.level().scope.is_some();
    let clip = without_strays(text, has_no_room_for_steering)?;
    let (top, first) = (Level::of(&clip.diagram, None).diagram, document.diagram().blocks.len());
    let position = |block: &Block| Point::new(block.number("x") as f32, block.number("y") as f32);
    let positions = top.blocks.iter().map(position).filter(|at| at.x.is_finite() && at.y.is_finite());
    let corner = positions.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let offset = aim(corner) - corner;

    let mut splices = fresh_ids(document.draft(), &clip);
    let mut seeds = Seeds::new(&document.diagram().blocks, &top.blocks);
    for block in &top.blocks {
        let Point { x, y } = position(block) + offset;
        let mut properties: Vec<_> = [("x", x), ("y", y)]
            .into_iter()
            .filter(|(_, edge)| edge.is_finite())
            .map(|(name, edge)| (name, whole(edge)))
            .collect();
        properties.extend(seeds.replacement(block).map(|seed| ("seed", seed.to_string())));
        splices.extend(lang::set_properties(&clip.text, &clip.syntax.items[block.item], &properties));
    }
    let new_definitions = new_definitions(document.draft(), &clip, &mut splices);
    splices.extend(lang::remove_items(&clip.text, submodels(&clip).map(|(item, _)| &clip.syntax.items[item])));
    splices.retain(|splice| splice.text.is_empty() || !is_in_definition(&clip, splice.span.start));
    new_definitions.iter().for_each(|text| document.edit(&[lang::insert_after(document.text(), None, text)]));
    let scope = document.level().scope.is_some();
    document.edit(&[document.appending(lang::apply(&clip.text, &splices).trim())]);
    match document.level().scope.is_some() == scope {
        true => Ok(first..document.diagram().blocks.len()),
        false => Err(CONTAINS_ITSELF.into()),
    }
}

fn is_in_definition(clip: &Draft, offset: usize) -> bool {
    let item = clip.syntax.item_at(offset).map(|item| &clip.syntax.items[item]);
    item.is_some_and(|item| item.parent.is_some() || item.kind.text == Item::SUBMODEL && offset < item.span.end)
}

/// The texts of the clip's Submodels that the model lacks. One whose id stands for something else there gets another.
fn new_definitions(model: &Draft, clip: &Draft, splices: &mut Vec<Splice>) -> Vec<String> {
    let words = |text: &str| Vec::from_iter(lang::tokens(text).into_iter().map(|token| text[token.span].to_owned()));
    let known: HashSet<_> =
        submodels(model).map(|(item, _)| words(&model.text[model.syntax.items[item].span.clone()])).collect();
    let text = |item: usize, splices: &[Splice]| lang::edited(&clip.text, &clip.syntax.items[item], splices);
    let (mut new, mut ids) = (BTreeSet::new(), HashSet::new());
    // Another id for one changes the text of those that hold its instances.
    while let Some((item, id)) =
        submodels(clip).find(|(item, _)| !new.contains(item) && !known.contains(&words(&text(*item, splices))))
    {
        let is_free = |other: &str| {
            is_free_type(model, other) && (other == id || is_free_type(clip, other)) && !ids.contains(other)
        };
        let id = first_free(id, is_free);
        splices.extend(renaming(clip, item, &id));
        ids.insert(id);
        new.insert(item);
    }
    new.into_iter().map(|item| text(item, splices)).collect()
}

/// Leaves out a second Steering block, and links to blocks that did not come along.
fn without_strays(text: &str, drops_steering: bool) -> Result<Draft, Refusal> {
    let clip = Draft::new(text.trim_start_matches('\u{feff}'));
    if clip.diagram.blocks.is_empty() {
        return Err("The clipboard holds no blocks.".into());
    }
    if let Some(Diagnostic { message, .. }) = clip.syntax.errors.first() {
        return Err(format!("The text on the clipboard has an error: {message}. Paste it into Code to mend it."));
    }
    let is_kept = |block: &Block| !(drops_steering && block.is(types::STEERING));
    let blocks = &clip.diagram.blocks;
    let links =
        clip.diagram.links.iter().filter(|link| is_kept(&blocks[link.from.block]) && is_kept(&blocks[link.to.block]));
    let kept: HashSet<usize> = blocks
        .iter()
        .filter(|block| is_kept(block))
        .map(|block| block.item)
        .chain(links.map(|link| link.item))
        .collect();
    if kept.is_empty() {
        return Err("A model has one Steering block, and this one has it already.".into());
    }
    let items = clip
        .syntax
        .items
        .iter()
        .enumerate()
        .filter(|(_, item)| item.parent.is_none() && item.kind.text != Item::SUBMODEL);
    let strays = items.filter(|(index, _)| !kept.contains(index)).map(|(_, item)| item);
    Ok(Draft::new(&lang::apply(&clip.text, &lang::remove_items(&clip.text, strays))))
}

fn fresh_ids(model: &Draft, clip: &Draft) -> Vec<Splice> {
    let mut names = Names::of(model);
    let places = places(clip).into_values().filter(|(item, _)| clip.syntax.items[*item].parent.is_none());
    let clashing: Vec<_> =
        places.map(|(_, span)| (&clip.text[span.clone()], span)).filter(|(name, _)| names.has(name)).collect();
    names.reserve(clip);
    let mut renamed = HashMap::new();
    let splice = |(name, span)| Splice { span, text: renamed.entry(name).or_insert_with(|| names.fresh(name)).clone() };
    clashing.into_iter().map(splice).collect()
}
