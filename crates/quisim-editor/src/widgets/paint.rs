//! Paints the picture crate's shapes with egui, at any pan and zoom. Text is set at its real size, so it stays crisp.

use egui::{Align2, CornerRadius, Painter, Pos2, StrokeKind, vec2};
use quisim_picture::{Anchor, Point, Rect, Shape, Stroke, Text};
use std::cell::LazyCell;
use std::ops::Deref;

use super::textures::{self, Atlas};
use crate::widgets::style;
pub(crate) use crate::widgets::style::color;

/// Smaller text is a smudge.
const SMALLEST_TEXT: f32 = 3.0;
/// Larger glyphs would not fit the font texture.
const LARGEST_TEXT: f32 = 300.0;

/// The mapping from canvas units to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// Where the canvas's zero is on the screen.
    pub origin: Pos2,
    pub zoom: f32,
}

impl Transform {
    /// The transform for shapes that are made in screen coordinates.
    pub const IDENTITY: Self = Self { origin: Pos2::ZERO, zoom: 1.0 };

    /// Puts `point` at `place`.
    pub fn pinned(point: Point, place: Pos2, zoom: f32) -> Self {
        Self { origin: place - vec2(point.x, point.y) * zoom, zoom }
    }

    /// Shows all of `content` in the middle of `area`.
    pub fn fitting(content: Rect, area: egui::Rect, zooms: std::ops::RangeInclusive<f32>) -> Self {
        let zoom = (area.width() / content.width().max(1.0)).min(area.height() / content.height().max(1.0));
        Self::pinned(content.center(), area.center(), zoom.clamp(*zooms.start(), *zooms.end()))
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.zoom
    }

    pub fn to_canvas(self, place: Pos2) -> Point {
        let offset = (place - self.origin) / self.zoom;
        Point::new(offset.x, offset.y)
    }

    pub fn rect_to_screen(self, rect: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    pub fn rect_to_canvas(self, rect: egui::Rect) -> Rect {
        Rect { min: self.to_canvas(rect.min), max: self.to_canvas(rect.max) }
    }

    pub fn paint(self, painter: &Painter, shapes: &[Shape]) {
        // Setting text locks the context, as adding shapes does.
        let atlas = LazyCell::new(|| Atlas::of(painter.ctx()));
        let converted: Vec<_> = shapes.iter().map(|shape| self.convert(painter, &atlas, shape)).collect();
        painter.extend(converted);
    }

    fn convert(self, painter: &Painter, atlas: &impl Deref<Target = Atlas>, shape: &Shape) -> egui::Shape {
        let places = |points: &[Point]| points.iter().map(|&point| self.to_screen(point)).collect();
        match shape {
            Shape::Rect { rect, radii, fill, stroke } => {
                let [nw, ne, se, sw] = radii.map(|radius| (radius * self.zoom).round() as u8);
                let (rect, corners) = (self.rect_to_screen(*rect), CornerRadius { nw, ne, sw, se });
                egui::epaint::RectShape::new(rect, corners, color(*fill), self.stroke(*stroke), StrokeKind::Middle)
                    .into()
            }
            Shape::Circle { center, radius, fill, stroke } => {
                let (center, radius) = (self.to_screen(*center), radius * self.zoom);
                egui::epaint::CircleShape { center, radius, fill: color(*fill), stroke: self.stroke(*stroke) }.into()
            }
            Shape::Line { points, stroke } => egui::Shape::line(places(points), self.stroke(*stroke)),
            Shape::Curve { curve, stroke } => egui::Shape::line(places(&curve.points(self.zoom)), self.stroke(*stroke)),
            Shape::Polygon { points, fill } => {
                egui::Shape::convex_polygon(places(points), color(*fill), egui::Stroke::NONE)
            }
            Shape::Symbol { symbol, rect, color: ink, pose } => {
                atlas.mesh(symbol, *pose, self.rect_to_screen(*rect), color(*ink)).into()
            }
            Shape::Image { image, rect } => textures::image(painter.ctx(), image, self.rect_to_screen(*rect)),
            Shape::Text(text) => self.text(painter, text),
        }
    }

    fn stroke(self, Stroke { width, color: ink }: Stroke) -> egui::Stroke {
        egui::Stroke::new(if width > 0.0 { (width * self.zoom).max(0.6) } else { 0.0 }, color(ink))
    }

    fn text(self, painter: &Painter, text: &Text) -> egui::Shape {
        // Few distinct sizes keep the glyph cache small while zooming.
        let size = (text.size * self.zoom * 4.0).round() / 4.0;
        if !(SMALLEST_TEXT..=LARGEST_TEXT).contains(&size) {
            return egui::Shape::Noop;
        }
        let galley = painter.layout_no_wrap(text.text.clone(), style::font(text.font, size), color(text.color));
        let align = match text.anchor {
            Anchor::Left => Align2::LEFT_CENTER,
            Anchor::Center => Align2::CENTER_CENTER,
            Anchor::Right => Align2::RIGHT_CENTER,
        };
        egui::Shape::galley(align.anchor_size(self.to_screen(text.at), galley.size()).min, galley, color(text.color))
    }
}
