//! Spaces and the counts of States, on the canvas and in the scene alike.

use std::sync::Arc;

use quisim_core::agents::Dot;
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_runner::message::AgentKey;

use super::{Sight, raster};
use crate::block::written_color;
use crate::geometry::{Point, Rect};
use crate::{Color, Shape, Stroke, Theme};

/// Of the agents in a State, or in a Population without States: the written one, or else one of the theme's.
pub(crate) fn color(diagram: &Diagram, block: usize, theme: &Theme) -> Color {
    let has_own = |it: &&Block| {
        it.role() == Role::State
            || it.role() == Role::Population && it.port("outlet").is_some_and(|(_, it)| it.links.is_empty())
    };
    let nth = || diagram.blocks[..block].iter().filter(has_own).count();
    written_color(&diagram.blocks[block], "color").unwrap_or_else(|| theme.series(nth()))
}

pub(crate) fn size_of(space: &Block) -> Point {
    match space.numbers("size")[..] {
        [width, height] if width > 0.0 && height > 0.0 => Point::new(width as f32, height as f32),
        _ => Point::new(1.0, 1.0),
    }
}

/// Where a Space is drawn.
struct Field {
    rect: Rect,
    size: Point,
    /// On a grid a coordinate means the middle of its cell.
    shift: f32,
}

impl Field {
    fn new(space: &Block, area: Rect) -> Self {
        let size = size_of(space);
        let fitted = size * (area.width() / size.x).min(area.height() / size.y);
        let half = Point::new(fitted.x.max(8.0), fitted.y.max(8.0)) * 0.5;
        Self { rect: Rect::around(area.center(), half), size, shift: if space.flag("grid") { 0.5 } else { 0.0 } }
    }

    fn point(&self, [x, y]: [f32; 2]) -> Point {
        let Self { rect, size, shift } = self;
        Point::new(rect.min.x + rect.width() * (x + shift) / size.x, rect.max.y - rect.height() * (y + shift) / size.y)
    }
}

impl Sight<'_> {
    /// `None` before a run.
    pub fn space_shapes(&self, space: usize, area: Rect, theme: &Theme, shapes: &mut Vec<Shape>) -> Option<()> {
        let ((frame, playback), diagram) = (self.live?, &self.draft.diagram);
        let (view, field) = (frame.block(space)?.space.as_ref()?, Field::new(&diagram.blocks[space], area));
        let paint = || {
            let colors = Vec::from_iter(view.kinds.iter().map(|&[_, state]| color(diagram, state, theme)));
            Arc::new(raster::paint(view, &diagram.blocks[space], &colors, theme))
        };
        let image = playback.spaces.borrow_mut().entry((space, theme.is_dark)).or_insert_with(paint).clone();
        shapes.push(Shape::Image { image, rect: field.rect });
        shapes.push(Shape::outline(field.rect, 0.0, Stroke::new(1.0, theme.block_border)));
        if let Some((_, at)) = frame.agent.as_ref().and_then(|agent| agent.place).filter(|(block, _)| *block == space) {
            let radius = (field.rect.width().max(field.rect.height()) / 45.0)
                .max(field.shift * 1.6 * field.rect.width() / field.size.x);
            let ring = |width, color| Shape::Circle {
                center: field.point(at),
                radius,
                fill: Color::NONE,
                stroke: Stroke::new(width, color),
            };
            shapes.extend([ring(0.5 * radius, theme.block), ring(0.28 * radius, theme.highlight)]);
        }
        Some(())
    }

    /// The agent that is drawn at a point of a Space, or else the cell there if cells have attributes.
    pub fn agent_at(&self, space: usize, area: Rect, point: Point) -> Option<AgentKey> {
        let (view, block) = (self.live?.0.block(space)?.space.as_ref()?, &self.draft.diagram.blocks[space]);
        let field = Some(Field::new(block, area)).filter(|field| field.rect.contains(point))?;
        let reach =
            (field.rect.width().max(field.rect.height()) / 50.0).max(field.shift * field.rect.width() / field.size.x);
        let near = view
            .agents
            .iter()
            .map(|dot| (field.point(dot.at).distance(point), dot))
            .filter(|(distance, _)| *distance <= reach);
        let agent = near
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .and_then(|(_, &Dot { kind, index, .. })| Some((view.kinds.get(usize::from(kind))?[0], index)));
        let cell = |share: f32, cells: f32| (share * cells).min(cells - 1.0) as u32;
        let x = cell((point.x - field.rect.min.x) / field.rect.width(), field.size.x);
        let y = cell((field.rect.max.y - point.y) / field.rect.height(), field.size.y);
        agent.or((!view.shades.is_empty()).then(|| (space, y * field.size.x as u32 + x)))
    }

    /// The same for any Space on the canvas.
    pub fn agent_on_canvas(&self, picture: &crate::Picture, point: Point) -> Option<AgentKey> {
        let block = picture.block_at(point).filter(|&block| picture.blocks[block].is_visible)?;
        self.agent_at(self.level.blocks[block], picture.blocks[block].body, point)
    }

    /// A bar for the share of its Population that a State has. `None` before a run.
    pub(crate) fn share_shapes(&self, state: usize, bar: Rect, theme: &Theme, shapes: &mut Vec<Shape>) -> Option<()> {
        let (frame, diagram) = (self.live?.0, &self.draft.diagram);
        let count = |block: usize| Some(frame.block(block)?.measures.first()?.number());
        let share = (count(state)? / count(diagram.population_of(state)?)?.max(1.0)).min(1.0) as f32;
        let (radius, ink) = (bar.height() / 2.0, color(diagram, state, theme));
        shapes.push(Shape::filled(bar, radius, ink.faded(0.2)));
        shapes.extend((share > 0.0).then(|| {
            Shape::filled(
                Rect::at(bar.min, Point::new((bar.width() * share).max(bar.height()), bar.height())),
                radius,
                ink,
            )
        }));
        Some(())
    }
}
