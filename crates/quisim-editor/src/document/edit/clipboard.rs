//! Blocks travel over the clipboard as model text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use quisim_core::base::diagnostic::{Diagnostic, Splice};
use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::lang;
use quisim_core::model::Draft;
use quisim_picture::Point;

use super::Refusal;
use super::attributes::{number_splices, whole};
use super::names::{Names, places};
use crate::document::{Document, Part};

/// The blocks at their positions, with the links among them.
pub(crate) fn copy(document: &Document, blocks: &[(usize, Point)]) -> String {
    let chosen: HashSet<usize> = blocks.iter().map(|(block, _)| *block).collect();
    let mut lines = Vec::new();
    for &(block, Point { x, y }) in blocks {
        let span = &document.item(Part::Block(block)).span;
        let mut splices = number_splices(document, Part::Block(block), &[("x", x), ("y", y)]);
        splices.retain(|splice| splice.span.end <= span.end);
        for splice in &mut splices {
            splice.span = splice.span.start - span.start..splice.span.end - span.start;
        }
        lines.push((span.start, lang::apply(&document.text()[span.clone()], &splices)));
    }
    let is_inner = |ends: [usize; 2]| ends.iter().all(|end| chosen.contains(end));
    let links = document.diagram().links.iter().filter(|link| is_inner([link.from.block, link.to.block]));
    lines.extend(links.map(|link| (link.span.start, document.text()[link.span.clone()].to_owned())));
    lines.sort();
    lines.into_iter().map(|(_, line)| line + "\n").collect()
}

/// Adds the blocks of `text`, whose top left corner `aim` moves, and gives their indices. Ids and seeds that the
/// model uses already are replaced by fresh ones.
pub(crate) fn paste(
    document: &mut Document,
    text: &str,
    aim: impl FnOnce(Point) -> Point,
) -> Result<Range<usize>, Refusal> {
    let clip = without_strays(document.diagram(), text)?;
    let position = |block: &Block| Point::new(block.number("x") as f32, block.number("y") as f32);
    let positions = clip.diagram.blocks.iter().map(position).filter(|at| at.x.is_finite() && at.y.is_finite());
    let corner = positions.reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let offset = aim(corner) - corner;

    let mut splices = fresh_ids(document.draft(), &clip);
    let mut seeds = Seeds::new(document.diagram(), &clip.diagram);
    for block in &clip.diagram.blocks {
        let Point { x, y } = position(block) + offset;
        let mut properties: Vec<_> = [("x", x), ("y", y)]
            .into_iter()
            .filter(|(_, edge)| edge.is_finite())
            .map(|(name, edge)| (name, whole(edge)))
            .collect();
        properties.extend(seeds.replacement(block).map(|seed| ("seed", seed.to_string())));
        splices.extend(lang::set_properties(&clip.text, &clip.syntax.items[block.item], &properties));
    }
    let first = document.diagram().blocks.len();
    document.edit(&[lang::insert_after(document.text(), None, lang::apply(&clip.text, &splices).trim())]);
    Ok(first..document.diagram().blocks.len())
}

/// Leaves out a second Steering block, and links to blocks that did not come along.
fn without_strays(model: &Diagram, text: &str) -> Result<Draft, Refusal> {
    let clip = Draft::new(text.trim_start_matches('\u{feff}'));
    if clip.diagram.blocks.is_empty() {
        return Err("The clipboard holds no blocks.".into());
    }
    if let Some(Diagnostic { message, .. }) = clip.syntax.errors.first() {
        return Err(format!("The text on the clipboard has an error: {message}. Paste it into Code to mend it."));
    }
    let has_steering = model.steering().is_some();
    let is_kept = |block: &Block| !(has_steering && block.is(types::STEERING));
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
    let strays = clip.syntax.items.iter().enumerate().filter(|(index, _)| !kept.contains(index)).map(|(_, item)| item);
    Ok(Draft::new(&lang::apply(&clip.text, &lang::remove_items(&clip.text, strays))))
}

fn fresh_ids(model: &Draft, clip: &Draft) -> Vec<Splice> {
    let mut names = Names::of(model);
    let clashing: Vec<_> = places(clip).filter(|(name, _)| names.has(name)).collect();
    names.reserve(clip);
    let mut renamed = HashMap::new();
    let splice = |(name, span)| Splice { span, text: renamed.entry(name).or_insert_with(|| names.fresh(name)).clone() };
    clashing.into_iter().map(splice).collect()
}

/// Gives pasted blocks streams that the model does not draw from yet.
struct Seeds {
    used: HashSet<u64>,
    highest: u64,
    replaced: HashMap<u64, u64>,
}

impl Seeds {
    fn new(model: &Diagram, clip: &Diagram) -> Self {
        Self {
            used: model.blocks.iter().filter_map(own_seed).collect(),
            highest: model.blocks.iter().chain(&clip.blocks).filter_map(own_seed).max().unwrap_or(0),
            replaced: HashMap::new(),
        }
    }

    /// Equal seeds get equal replacements, which keeps common random numbers common.
    fn replacement(&mut self, block: &Block) -> Option<u64> {
        let seed = own_seed(block).filter(|seed| self.used.contains(seed))?;
        Some(*self.replaced.entry(seed).or_insert_with(|| {
            self.highest = self.highest.saturating_add(1);
            self.highest
        }))
    }
}

fn own_seed(block: &Block) -> Option<u64> {
    Some(block.number("seed") as u64).filter(|&seed| seed != 0 && !block.is(types::STEERING))
}
