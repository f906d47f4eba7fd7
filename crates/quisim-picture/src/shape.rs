//! What there is to draw with.

use crate::curve::Curve;
use crate::geometry::{Point, Rect};
use crate::{Image, Pose, Symbol};
use std::sync::Arc;

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const NONE: Self = Self([0; 4]);

    /// From `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// As a model writes it.
    pub fn parse(text: &str) -> Option<Self> {
        quisim_core::declaration::parse_color(text).map(Self)
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }

    /// How it looks on an opaque background.
    pub fn over(self, background: Self) -> Self {
        let share = f32::from(self.0[3]) / 255.0;
        let mix =
            |at: usize| (f32::from(self.0[at]) * share + f32::from(background.0[at]) * (1.0 - share)).round() as u8;
        Self([mix(0), mix(1), mix(2), u8::MAX])
    }

    /// The ratio of luminances as WCAG defines it, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f32 {
        let linear = |at: usize| (f32::from(self.0[at]) / 255.0).powf(2.2);
        0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub color: Color,
}

impl Stroke {
    pub const NONE: Self = Self::new(0.0, Color::NONE);

    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Regular,
    Bold,
    Mono,
}

/// Which point of a line of text is at its position. Vertically it is always the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Left,
    Center,
    Right,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub at: Point,
    pub anchor: Anchor,
    pub text: String,
    pub font: Font,
    /// The size of the em square.
    pub size: f32,
    pub color: Color,
}

/// Strokes are centred on the outline.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// `radii` go clockwise from the top left corner.
    Rect {
        rect: Rect,
        radii: [f32; 4],
        fill: Color,
        stroke: Stroke,
    },
    Circle {
        center: Point,
        radius: f32,
        fill: Color,
        stroke: Stroke,
    },
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    Curve {
        curve: Curve,
        stroke: Stroke,
    },
    /// Convex.
    Polygon {
        points: Vec<Point>,
        fill: Color,
    },
    Text(Text),
    /// A built-in picture that fills a square.
    Symbol {
        symbol: &'static Symbol,
        rect: Rect,
        color: Color,
        pose: Pose,
    },
    /// A picture from a file. In a drawing it lies behind all other shapes.
    Image {
        image: Arc<Image>,
        rect: Rect,
    },
}

impl Text {
    /// Around its letters, without their descenders.
    pub fn bounds(&self) -> Rect {
        let width = crate::text::width(&self.text, self.font, self.size);
        let left = self.at.x - width * self.anchor as u8 as f32 / 2.0;
        Rect::at(Point::new(left, self.at.y - 0.45 * self.size), Point::new(width, 0.9 * self.size))
    }
}

impl Shape {
    /// Magnified about the origin, and then moved.
    pub fn placed(mut self, scale: f32, offset: Point) -> Self {
        let place = |point: &mut Point| *point = *point * scale + offset;
        match &mut self {
            Self::Rect { rect, .. } | Self::Symbol { rect, .. } | Self::Image { rect, .. } => {
                [&mut rect.min, &mut rect.max].into_iter().for_each(place)
            }
            Self::Circle { center, .. } | Self::Text(Text { at: center, .. }) => place(center),
            Self::Line { points, .. } | Self::Polygon { points, .. } => points.iter_mut().for_each(place),
            Self::Curve { curve, .. } => curve.points_mut().for_each(place),
        }
        match &mut self {
            Self::Rect { radii, .. } => *radii = radii.map(|radius| radius * scale),
            Self::Circle { radius: size, .. } | Self::Text(Text { size, .. }) => *size *= scale,
            _ => {}
        }
        if let Self::Rect { stroke, .. }
        | Self::Circle { stroke, .. }
        | Self::Line { stroke, .. }
        | Self::Curve { stroke, .. } = &mut self
        {
            stroke.width *= scale;
        }
        self
    }

    pub(crate) fn fade(&mut self, opacity: f32) {
        let colors = match self {
            Self::Rect { fill, stroke, .. } | Self::Circle { fill, stroke, .. } => {
                [Some(fill), Some(&mut stroke.color)]
            }
            Self::Line { stroke, .. } | Self::Curve { stroke, .. } => [Some(&mut stroke.color), None],
            Self::Polygon { fill: color, .. } | Self::Text(Text { color, .. }) | Self::Symbol { color, .. } => {
                [Some(color), None]
            }
            Self::Image { .. } => [None, None],
        };
        colors.into_iter().flatten().for_each(|color| *color = color.faded(opacity));
    }

    pub fn filled(rect: Rect, radius: f32, fill: Color) -> Self {
        Self::Rect { rect, radii: [radius; 4], fill, stroke: Stroke::NONE }
    }

    pub fn outline(rect: Rect, radius: f32, stroke: Stroke) -> Self {
        Self::Rect { rect, radii: [radius; 4], fill: Color::NONE, stroke }
    }

    pub fn dot(center: Point, radius: f32, fill: Color) -> Self {
        Self::Circle { center, radius, fill, stroke: Stroke::NONE }
    }

    pub fn segment(from: Point, to: Point, stroke: Stroke) -> Self {
        Self::Line { points: vec![from, to], stroke }
    }

    pub fn text(at: Point, anchor: Anchor, text: impl Into<String>, font: Font, size: f32, color: Color) -> Self {
        Self::Text(Text { at, anchor, text: text.into(), font, size, color })
    }
}
