//! Adding, moving and deleting blocks.

use quisim_core::base::diagnostic::Splice;
use quisim_core::base::limits;
use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Side};
use quisim_core::graph::Attributes;
use quisim_core::graph::{Block, Diagram};
use quisim_core::lang;
use quisim_picture::Frames;
use quisim_picture::{Picture, Point, Rect, default_size};

use super::Refusal;
use super::attributes::{number_splices, whole};
use super::names::Names;
use super::resources;
use super::scenery;
use super::{Plug, groups, misfit, ports};
use crate::document::{Document, Part};

/// Adds the block after all others, and gives its index.
pub(crate) fn add_block(document: &mut Document, declaration: &Declaration, corner: Point) -> Result<usize, Refusal> {
    let id = Names::of(document.draft()).fresh(&declaration.title().to_lowercase());
    insert(document, (declaration, declaration.name), id, Vec::new(), Some(corner))
}

/// The same for an instance of one of the model's Submodels.
pub(crate) fn add_instance(document: &mut Document, submodel: &str, corner: Point) -> Result<usize, Refusal> {
    let id = Names::of(document.draft()).fresh(&submodel.to_lowercase());
    let block = insert(document, (types::INSTANCE, submodel), id, Vec::new(), None).map_err(|_| CONTAINS_ITSELF)?;
    place(document, [(block, corner)]);
    Ok(block)
}

pub(super) const CONTAINS_ITSELF: &str = "A Submodel cannot contain itself, nor more than the limits allow.";

/// Adds a block that serves another, at a free place below it. It is called `like` if that id is free.
pub(super) fn add_below(
    document: &mut Document,
    served: usize,
    (declaration, like): (&Declaration, &str),
    settings: &[(&'static str, Datum)],
) -> Result<usize, Refusal> {
    const GAP: f32 = 60.0;
    let mut names = Names::of(document.draft());
    let id = if names.has(like) { names.fresh(like) } else { like.to_owned() };
    let is_placed = document.diagram().blocks[served].setting("x").is_some();
    let corner = is_placed.then(|| {
        let (picture, size) = (Picture::of(document.diagram()), default_size(declaration));
        let above = picture.blocks[served].rect;
        let mut rect = Rect::at(Point::new(above.min.x, above.max.y + GAP).snapped(), size);
        for _ in 0..picture.blocks.len() {
            let Some(other) = picture.blocks.iter().find(|it| it.rect.intersects(rect.expand(10.0))) else { break };
            rect = Rect::at(Point::new(rect.min.x, other.rect.max.y + GAP / 2.0).snapped(), size);
        }
        rect.min
    });
    let settings = settings.iter().map(|(name, value)| (*name, lang::write_constant(value)));
    insert(document, (declaration, declaration.name), id, settings.collect(), corner)
}

fn insert(
    document: &mut Document,
    (declaration, type_name): (&Declaration, &str),
    id: String,
    mut settings: Vec<(&'static str, String)>,
    corner: Option<Point>,
) -> Result<usize, Refusal> {
    if declaration == types::STEERING && document.diagram().steering().is_some() {
        return Err("A model has one Steering block, and this one has it already.".into());
    }
    if declaration == types::STEERING && document.level().scope.is_some() {
        return Err("Steering belongs to the top level, not into a Submodel.".into());
    }
    let index = document.diagram().blocks.len();
    if document.draft().diagram.blocks.len() >= limits::BLOCKS {
        return Err(format!("A model has at most {} blocks.", limits::BLOCKS));
    }
    if settings.is_empty() {
        settings.extend(declaration.attributes.iter().filter_map(|it| Some((it.name, it.when_added?.to_owned()))));
    }
    let place = corner.into_iter().flat_map(|Point { x, y }| [("x", whole(x)), ("y", whole(y))]);
    let properties: Vec<_> = [("id", id)].into_iter().chain(settings).chain(place).collect();
    append_block(document, &lang::write_item(type_name, &properties));
    if document.diagram().blocks.len() == index + 1 { Ok(index) } else { Err(MEND_FIRST.into()) }
}

/// Writes an item after the level's last block.
pub(super) fn append_block(document: &mut Document, item: &str) {
    let last = document.diagram().blocks.last().filter(|last| !last.is_outside);
    let after =
        |last: &Block| lang::insert_after(document.text(), Some(&document.draft().syntax.items[last.item]), item);
    document.edit(&[last.map_or_else(|| document.appending(item), after)]);
}

/// Gives the index of the model's Steering block, which is added if it has none.
pub(crate) fn ensure_steering(document: &mut Document) -> Result<usize, Refusal> {
    if let Some((steering, _)) = document.diagram().steering() {
        return Ok(steering);
    }
    document.enter(None);
    let corner = Picture::of(document.diagram()).bounds().map(|all| Point::new(all.max.x + 40.0, all.min.y));
    add_block(document, types::STEERING, corner.unwrap_or_default().snapped())
}

pub(super) const MEND_FIRST: &str = "An error in the model's text is in the way. See Problems.";

pub(crate) fn place(document: &mut Document, positions: impl IntoIterator<Item = (usize, Point)>) {
    let frames = Frames::of(document.diagram());
    let own = positions
        .into_iter()
        .filter(|&(block, _)| document.diagram().blocks[block].is_on_canvas() && !frames.has_members(block));
    document.edit(&Vec::from_iter(own.flat_map(|(block, corner)| placing(document, block, corner))));
}

pub(super) fn placing(document: &Document, block: usize, Point { x, y }: Point) -> Vec<Splice> {
    number_splices(document, Part::Block(block), &[("x", x), ("y", y)])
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

/// A block takes its links, its Ports and its breakdowns with it, and goes out of the lists that name it.
pub(crate) fn delete(document: &mut Document, parts: &[Part]) {
    let diagram = document.diagram();
    let chosen = parts.iter().filter_map(|part| if let Part::Block(block) = *part { Some(block) } else { None });
    let blocks = resources::with_breakdowns(diagram, chosen);
    let ports =
        blocks.iter().flat_map(|&block| Side::ALL.into_iter().flat_map(move |side| diagram.blocks[block].ports(side)));
    let rejoined = if let [Part::Block(block)] = *parts { rejoined(diagram, block) } else { None };
    let links = ports.flat_map(|port| &port.links).filter(|&&link| rejoined.is_none_or(|(kept, _)| link != kept));
    let doomed = parts
        .iter()
        .copied()
        .chain(blocks.iter().map(|&block| Part::Block(block)))
        .chain(links.map(|&link| Part::Link(link)));
    let with_ports =
        ports::leading_to(document, &blocks).flat_map(|port| ports::with_dependents(document.draft(), port));
    let items = with_ports.map(|item| &document.draft().syntax.items[item]);
    let mut splices = lang::remove_items(document.text(), doomed.map(|part| document.item(part)).chain(items));
    splices.extend(scenery::forget(document, &blocks));
    splices.extend(resources::forget(document, &blocks));
    splices.extend(groups::replace_members(document, &blocks, &[]));
    if let Some((pipe, end)) = rejoined {
        splices.extend(lang::set_property(document.text(), document.item(Part::Link(pipe)), "to", &end.name(diagram)));
    }
    document.edit(&splices);
}

/// For a block that sits in one pipe: the part that leads to it, and where that goes without the block.
fn rejoined(diagram: &Diagram, block: usize) -> Option<(usize, Plug)> {
    let only = |side| {
        let mut pipes = diagram.blocks[block].ports(side).iter().flat_map(|port| &port.links).copied();
        pipes.next().filter(|_| pipes.next().is_none())
    };
    let (before, after) = (only(Side::Inlet)?, only(Side::Outlet)?);
    let (start, end) = (Plug::ends(diagram, before)[0], Plug::ends(diagram, after)[1]);
    (start.block != end.block && misfit(diagram, start, end).is_none()).then_some((before, end))
}
