//! An entity as it is drawn.

use std::f32::consts::TAU;

use crate::{Anchor, Color, Font, Point, Pose, Rect, Shape, Stroke, Symbol, Theme, text};
use quisim_core::Datum;
use quisim_core::experiment::{Activity, EntityTag};

use super::words;

pub struct Token<'a> {
    pub tag: &'a EntityTag,
    pub symbol: &'static Symbol,
    pub center: Point,
    pub radius: f32,
    pub pose: Pose,
    pub is_followed: bool,
    /// Its number is shown, as a sentence speaks of it.
    pub is_numbered: bool,
    /// The size of the type on its badges.
    pub type_size: f32,
}

impl Token<'_> {
    /// Its picture, or else its letter on a disc. A packet has its count at a corner.
    pub fn shapes(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        let Self { tag, center, radius, .. } = *self;
        let fill = fill(tag, theme);
        if self.is_followed {
            let stroke = Stroke::new(1.5, theme.highlight);
            shapes.push(Shape::Circle {
                center,
                radius: radius * 1.3 + 1.5,
                fill: theme.highlight.faded(0.35),
                stroke,
            });
        }
        if tag.symbol.is_empty() || Symbol::named(&tag.symbol).is_some() {
            let color = if fill.contrast(theme.block) < 1.3 { theme.muted_text.faded(0.4).over(fill) } else { fill };
            shapes.push(self.symbol.shape(center, 2.2 * radius, color, self.pose));
        } else {
            let stroke =
                if fill.contrast(theme.block) < 1.6 { Stroke::new(1.0, theme.muted_text) } else { Stroke::NONE };
            let inscription: String = tag.symbol.chars().take(3).collect();
            let size = (1.7 * radius / text::width(&inscription, Font::Bold, 1.0)).min(1.15 * radius);
            shapes.push(Shape::Circle { center, radius, fill, stroke });
            shapes.push(Shape::text(center, Anchor::Center, inscription, Font::Bold, size, theme.on(fill).text));
        }
        if tag.inner > 0 {
            let corner = center + Point::new(radius, -radius) * 0.85;
            pill(corner, &tag.inner.to_string(), self.type_size, theme.block, theme, shapes);
        }
    }

    /// Above its head. It belongs in front of all entities.
    pub fn number(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.number_below(f32::NEG_INFINITY, theme, shapes);
    }

    /// Under its feet, where above its head it would reach past `top`.
    pub fn number_below(&self, top: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        if self.is_numbered || self.is_followed {
            let away = 1.1 * self.radius + 0.6 * self.type_size;
            let at = self.center
                + Point::new(0.0, if self.center.y - away - 0.4 * self.type_size < top { away } else { -away });
            let fill = if self.is_followed { theme.highlight } else { theme.block };
            pill(at, &format!("#{}", self.tag.number), self.type_size, fill, theme, shapes);
        }
    }

    /// How far a job has come, or that it is stuck.
    pub fn ring(&self, activity: Activity, now: f64, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (share, color) = match activity {
            Activity::Running { duration, ends } => (1.0 - (ends - now) / duration, theme.pipe),
            Activity::Halted { duration, remaining } => (1.0 - remaining / duration, theme.highlight),
            Activity::Blocked | Activity::Overdue { .. } => (1.0, theme.error),
            Activity::Waiting { .. } | Activity::Standing => return,
        };
        let (center, radius, width) = (self.center, self.radius * 1.36, (self.radius * 0.34).min(4.5));
        shapes.push(Shape::Circle { center, radius, fill: Color::NONE, stroke: Stroke::new(width, color.faded(0.2)) });
        if share > 0.0 {
            let angles = (0..=32_u8).map(|step| TAU * share.min(1.0) as f32 * f32::from(step) / 32.0);
            let points = angles.map(|angle| center + Point::new(angle.sin(), -angle.cos()) * radius).collect();
            shapes.push(Shape::Line { points, stroke: Stroke::new(width, color) });
        }
        let sign = match activity {
            Activity::Halted { .. } => "II",
            Activity::Running { .. } => return,
            _ => "!",
        };
        pill(center + Point::new(radius, radius) * 0.75, sign, self.type_size, color, theme, shapes);
    }
}

pub(crate) fn fill(tag: &EntityTag, theme: &Theme) -> Color {
    // Black is what an entity has until it is given a colour.
    let own = Color::parse(&tag.color).filter(|color| *color != Color::hex(0));
    own.or(tag.group.map(|group| theme.series(group))).unwrap_or(theme.entity).over(theme.block)
}

/// A value on a wire or a block. It is square and pale, so that nobody takes it for an entity.
pub(super) struct ValueTag(String);

impl ValueTag {
    const SIZE: f32 = 9.5;

    pub fn of(value: &Datum) -> Self {
        Self(text::elide(&words::short_value(value), Font::Bold, Self::SIZE, 100.0))
    }

    pub fn rect(&self, center: Point) -> Rect {
        let half = Point::new(text::width(&self.0, Font::Bold, Self::SIZE) / 2.0 + 4.0, 7.0);
        Rect::between(center - half, center + half)
    }

    pub fn shapes(self, center: Point, edge: Color, theme: &Theme, shapes: &mut Vec<Shape>) {
        shapes.push(Shape::Rect {
            rect: self.rect(center),
            radii: [2.0; 4],
            fill: theme.accent_fill,
            stroke: Stroke::new(1.0, edge),
        });
        shapes.push(Shape::text(center, Anchor::Center, self.0, Font::Bold, Self::SIZE, theme.text));
    }
}

/// A few letters on a rounded patch.
pub fn pill(center: Point, label: &str, size: f32, fill: Color, theme: &Theme, shapes: &mut Vec<Shape>) {
    let label = text::elide(label, Font::Bold, size, 14.0 * size);
    let half = Point::new((text::width(&label, Font::Bold, size) / 2.0 + 0.4 * size).max(0.72 * size), 0.72 * size);
    let stroke = Stroke::new(1.0, if fill.contrast(theme.block) < 1.6 { theme.block_border } else { theme.block });
    shapes.push(Shape::Rect { rect: Rect::between(center - half, center + half), radii: [half.y; 4], fill, stroke });
    shapes.push(Shape::text(center, Anchor::Center, label, Font::Bold, size, theme.on(fill).text));
}
