//! What stands in the scene without standing for a block: floor plans, walls and captions.

use std::collections::BTreeMap;
use std::sync::Arc;

use quisim_core::Diagnostic;
use quisim_core::blocks::types;
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::model::Draft;

use crate::block::size::default_size;
use crate::block::written_position;
use crate::text::LINE_HEIGHT;
use crate::{Font, Image, Point, Rect, text};

/// Different files of floor plans in a model.
const MOST_PLANS: usize = 8;
const MOST_CAPTION_LINES: usize = 20;

pub struct Prop {
    pub item: usize,
    pub rect: Rect,
    /// That of a floor plan, if it could be read.
    pub image: Option<Arc<Image>>,
}

/// The pictures of a model's floor plans, by the names of their files.
#[derive(Clone, Default)]
pub struct Plans(BTreeMap<Arc<str>, Result<Arc<Image>, Diagnostic>>);

fn plans(diagram: &Diagram) -> impl Iterator<Item = &Block> {
    diagram.blocks.iter().filter(|block| block.is(types::SCENE_PLAN) && !block.text("file").is_empty())
}

impl Plans {
    pub fn names(diagram: &Diagram) -> Vec<Arc<str>> {
        plans(diagram).map(|plan| plan.text("file")).collect()
    }

    /// Leaves out the files that are missing, which the model's own warnings tell of.
    pub fn read(draft: &Draft) -> Self {
        let mut images = BTreeMap::new();
        for name in Self::names(&draft.diagram).into_iter().filter(|name| draft.folder.locate(name).is_ok()) {
            let has_room = images.len() < MOST_PLANS;
            images.entry(name).or_insert_with_key(|name| match has_room {
                true => Image::read(&draft.folder, name).map(Arc::new),
                false => {
                    Err(Diagnostic::error(format!("{name} is past the limit of {MOST_PLANS} files")).help("use fewer"))
                }
            });
        }
        Self(images)
    }

    /// For those that could not be read.
    pub fn warnings(&self, diagram: &Diagram) -> Vec<Diagnostic> {
        let warning = |plan: &Block| {
            let error = self.0.get(&plan.text("file"))?.as_ref().err()?;
            let warning =
                Diagnostic::warning(format!("the floor plan is left out: {}", error.message)).at(plan.span_of("file"));
            Some(error.help.iter().fold(warning, |warning, help| warning.help(help.clone())))
        };
        plans(diagram).filter_map(warning).collect()
    }
}

pub(super) fn caption_lines(caption: &Block) -> (Vec<String>, f32) {
    let size = (caption.number("fontSize") as f32).clamp(1.0, 200.0);
    let width = caption.setting("width").map_or(f32::INFINITY, |width| width.value.number() as f32);
    (text::wrap(&caption.text("text"), Font::Bold, size, width, MOST_CAPTION_LINES), size)
}

/// A floor plan without a position or a size lies behind all `places`.
pub(super) fn of(diagram: &Diagram, plans: &Plans, places: Rect) -> Vec<Prop> {
    let prop = |(item, block): (usize, &Block)| {
        let image = plans.0.get(&block.text("file")).and_then(|image| image.clone().ok());
        let [width, height] = ["width", "height"]
            .map(|name| block.setting(name).map(|it| (it.value.number() as f32).min(super::LARGEST)));
        let mut size = default_size(block.declaration);
        if let Some([across, down]) = image.as_ref().map(|image| image.size().map(|side| side as f32)) {
            let covering = (places.width() / across).max(places.height() / down).max(0.2);
            size = Point::new(across, down)
                * width.map(|it| it / across).or(height.map(|it| it / down)).unwrap_or(covering);
        } else if block.is(types::SCENE_CAPTION) {
            let (lines, type_size) = caption_lines(block);
            let widest = lines.iter().map(|line| text::width(line, Font::Bold, type_size)).fold(type_size, f32::max);
            size = Point::new(widest, LINE_HEIGHT * type_size * lines.len().max(1) as f32);
        }
        let size = Point::new(width.unwrap_or(size.x), height.unwrap_or(size.y));
        Prop { item, rect: Rect::at(written_position(block).unwrap_or(places.min), size), image }
    };
    let of_type =
        |declaration| diagram.blocks.iter().enumerate().filter(move |(_, it)| it.is(declaration) && it.flag("visible"));
    let is_shown = |prop: &Prop| prop.image.is_some() || !diagram.blocks[prop.item].is(types::SCENE_PLAN);
    [types::SCENE_PLAN, types::SCENE_ROOM, types::SCENE_CAPTION]
        .into_iter()
        .flat_map(of_type)
        .map(prop)
        .filter(is_shown)
        .collect()
}
