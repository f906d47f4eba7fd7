//! A Resource's units, each as a square: filled while it works, empty while it is idle, crossed while it is down.

use quisim_core::experiment::{UnitState, UnitStates};
use quisim_core::graph::{Attributes, Block};

use super::body::Body;
use crate::block::BlockView;
use crate::geometry::{Point, Rect};
use crate::shape::{Color, Font, Shape, Stroke};
use crate::text;
use crate::theme::Theme;
use crate::{Pose, Symbol};

const CAPTION_SIZE: f32 = 10.5;
const CAPTION_HEIGHT: f32 = 15.0;
/// The distances between squares that are tried, the widest first.
const PITCHES: [f32; 4] = [22.0, 17.0, 13.0, 10.0];

impl BlockView {
    /// The most units that are drawn one by one. More are counted.
    pub const MOST_UNITS: usize = 48;

    /// A Resource in a run.
    pub fn unit_shapes(&self, block: &Block, units: &UnitStates, theme: &Theme, shapes: &mut Vec<Shape>) {
        let mut body = self.inside(block, theme, shapes);
        let count = |count: usize| text::number(count as f64);
        let of = units.capacity.map(|capacity| format!(" of {}", count(capacity))).unwrap_or_default();
        let (caption, ink) = match units.down {
            0 => (format!("{}{of} working", count(units.working)), body.theme.text),
            _ if units.capacity.is_none() => ("all down".to_owned(), body.theme.error),
            down => (format!("{} working, {} down", count(units.working), count(down)), body.theme.error),
        };
        let (color, all) = (self.unit_color(theme), units.capacity.map(|all| all.max(units.working + units.down)));
        if all.is_none_or(|all| all > Self::MOST_UNITS) || !body.squares(&units.each, color, Symbol::of_block(block)) {
            body.bar([units.working, units.down], all, color);
        }
        body.caption(&caption, ink);
    }

    pub(super) fn resting_units(&self, block: &Block, body: &mut Body) {
        let capacity = block.number("capacity");
        if block.varies("capacity") {
            return body.emblem(block, &[]);
        }
        let color = self.unit_color(body.theme);
        if capacity > Self::MOST_UNITS as f64
            || !body.squares(&vec![UnitState::Idle; capacity as usize], color, Symbol::of_block(block))
        {
            body.bar([0, 0], Some(1), color);
        }
        let caption = if capacity.is_finite() { text::counted(capacity as u64, "unit") } else { "no limit".to_owned() };
        body.caption(&caption, body.theme.muted_text);
    }

    fn unit_color(&self, theme: &Theme) -> Color {
        self.tint.map_or(theme.accent, |tint| tint.color(theme))
    }
}

/// The mark of what is down, filling a square.
pub fn cross(square: Rect, theme: &Theme, shapes: &mut Vec<Shape>) {
    let (Rect { min, max }, stroke) = (square, Stroke::new((square.width() / 5.0).clamp(1.0, 2.0), theme.error));
    shapes.push(Shape::segment(min, max, stroke));
    shapes.push(Shape::segment(Point::new(min.x, max.y), Point::new(max.x, min.y), stroke));
}

impl Body<'_> {
    fn above_caption(&self) -> Rect {
        Rect { max: self.area.max - Point::new(0.0, CAPTION_HEIGHT), ..self.area }
    }

    fn caption(&mut self, caption: &str, ink: Color) {
        let size = (self.area.width() / text::width(caption, Font::Regular, 1.0) - 0.01).clamp(9.0, CAPTION_SIZE);
        self.line(self.area.max.y - 6.0, caption, Font::Regular, size, ink);
    }

    /// Tells whether they fit. With a picture, each is that.
    fn squares(&mut self, units: &[UnitState], color: Color, symbol: Option<&'static Symbol>) -> bool {
        let (area, theme) = (self.above_caption(), self.theme);
        let room = |pitch: f32| [area.width(), area.height()].map(|side| (side / pitch) as usize);
        let Some(pitch) = PITCHES.into_iter().find(|&pitch| units.len() <= room(pitch).iter().product()) else {
            return false;
        };
        let rows = units.len().div_ceil(room(pitch)[0].max(1));
        let columns = units.len().div_ceil(rows.max(1));
        for (place, state) in units.iter().enumerate() {
            let offset = |index: usize, all: usize| pitch * (index as f32 - (all - 1) as f32 / 2.0);
            let center = area.center() + Point::new(offset(place % columns, columns), offset(place / columns, rows));
            let rect = Rect::between(center, center).expand(0.36 * pitch);
            let (fill, edge) = match state {
                UnitState::Idle => (Color::NONE, color.faded(0.6)),
                UnitState::Working => (color, color),
                UnitState::Down => (theme.error_fill, theme.error),
            };
            self.shapes.push(match symbol.filter(|_| pitch > PITCHES[3]) {
                Some(symbol) => symbol.shape(
                    center,
                    pitch,
                    color.faded(if *state == UnitState::Working { 1.0 } else { 0.3 }),
                    Pose::default(),
                ),
                None => Shape::Rect { rect, radii: [pitch / 7.0; 4], fill, stroke: Stroke::new(1.2, edge) },
            });
            if *state == UnitState::Down {
                cross(rect.expand(-0.16 * pitch), theme, self.shapes);
            }
        }
        true
    }

    /// The working units fill it from the left, and those that are down from the right.
    fn bar(&mut self, [working, down]: [usize; 2], all: Option<usize>, color: Color) {
        let area = self.above_caption();
        let bar = Rect::new(area.min.x, area.center().y - 6.0, area.max.x, area.center().y + 6.0);
        let width = |count: usize| bar.width() * all.map_or(0.0, |all| count as f32 / all.max(1) as f32).min(1.0);
        let parts = [
            (Rect { max: Point::new(bar.min.x + width(working), bar.max.y), ..bar }, color),
            (Rect { min: Point::new(bar.max.x - width(down), bar.min.y), ..bar }, self.theme.error),
        ];
        let parts = parts.into_iter().filter(|(part, _)| part.width() > 0.0);
        self.shapes.extend(parts.map(|(part, fill)| Shape::filled(part, 2.0, fill)));
        self.shapes.push(Shape::outline(bar, 2.0, Stroke::new(1.2, color.faded(0.6))));
    }
}
