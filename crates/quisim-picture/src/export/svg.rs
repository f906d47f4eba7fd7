//! Shapes as SVG.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use std::fmt::{self, Display, Formatter};

use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke, Text};
use crate::{Image, Symbol};

/// From the middle of a line down to its baseline, in ems.
const BASELINE: f32 = 0.36;

pub(super) fn write<'a>(bounds: Rect, background: Color, shapes: impl Iterator<Item = &'a Shape>) -> String {
    let (Point { x, y }, Point { x: width, y: height }) = (bounds.min, bounds.size());
    let [x, y, width, height] = [x.floor(), y.floor(), width.ceil(), height.ceil()];
    let background = Shape::filled(Rect::at(Point::new(x, y), Point::new(width, height)), 0.0, background);
    let shapes: String = [Element(&background).to_string()]
        .into_iter()
        .chain(shapes.map(|shape| Element(shape).to_string()))
        .map(|line| line + "\n")
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\" font-family=\"Inter, Helvetica, Arial, sans-serif\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n{shapes}</svg>\n"
    )
}

/// Text that stays text in SVG and HTML. What XML cannot hold becomes a space.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(letter),
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

fn rounded(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}

struct At(Point);

impl Display for At {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rounded(self.0.x), rounded(self.0.y))
    }
}

/// A `fill` or `stroke` attribute.
struct Paint(&'static str, Color);

impl Display for Paint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(name, Color([red, green, blue, alpha])) = *self;
        if alpha == 0 {
            return write!(f, " {name}=\"none\"");
        }
        write!(f, " {name}=\"#{red:02x}{green:02x}{blue:02x}\"")?;
        if alpha < u8::MAX {
            write!(f, " {name}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)?;
        }
        Ok(())
    }
}

struct Element<'a>(&'a Shape);

impl Display for Element<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (fill, stroke) = match self.0 {
            Shape::Text(text) => return write_text(f, text),
            Shape::Image { image, rect } => return write_image(f, image, *rect),
            Shape::Symbol { symbol, rect, color, pose } => {
                let (scale, path) = (rect.width() / Symbol::SIDE, symbol.path(pose.is_striding));
                let (across, x) = if pose.is_mirrored { (-scale, rect.max.x) } else { (scale, rect.min.x) };
                let corner = At(Point::new(x, rect.max.y));
                write!(f, "<path transform=\"matrix({across:.5} 0 0 {scale:.5} {corner})\" d=\"{path}\"")?;
                (*color, Stroke::NONE)
            }
            Shape::Rect { rect, radii, fill, stroke } => write_rect(f, *rect, *radii).map(|()| (*fill, *stroke))?,
            Shape::Circle { center, radius, fill, stroke } => {
                write!(
                    f,
                    "<circle cx=\"{}\" cy=\"{}\" r=\"{}\"",
                    rounded(center.x),
                    rounded(center.y),
                    rounded(*radius)
                )?;
                (*fill, *stroke)
            }
            Shape::Line { points, stroke } => write_points(f, "polyline", points).map(|()| (Color::NONE, *stroke))?,
            Shape::Polygon { points, fill } => write_points(f, "polygon", points).map(|()| (*fill, Stroke::NONE))?,
            Shape::Curve { curve, stroke } => {
                write!(f, "<path d=\"M{}", At(curve.start()))?;
                curve
                    .segments()
                    .iter()
                    .try_for_each(|&[_, a, b, end]| write!(f, "C{} {} {}", At(a), At(b), At(end)))?;
                f.write_str("\"").map(|()| (Color::NONE, *stroke))?
            }
        };
        Paint("fill", fill).fmt(f)?;
        if stroke.width > 0.0 {
            write!(f, "{} stroke-width=\"{}\"", Paint("stroke", stroke.color), rounded(stroke.width))?;
        }
        f.write_str("/>")
    }
}

fn write_rect(f: &mut Formatter<'_>, rect: Rect, radii: [f32; 4]) -> fmt::Result {
    let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(rounded);
    let [a, b, c, d] = radii.map(rounded);
    if radii == [radii[0]; 4] {
        let (width, height) = (rounded(rect.width()), rounded(rect.height()));
        return write!(f, "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{a}\"");
    }
    // Some viewers misdraw arcs without a radius, so the corners are parabolas.
    write!(f, "<path d=\"M{left} {}q0 -{a} {a} -{a}H{}q{b} 0 {b} {b}", top + a, right - b)?;
    write!(f, "V{}q0 {c} -{c} {c}H{}q-{d} 0 -{d} -{d}Z\"", bottom - c, left + d)
}

/// As our own PNG, so that nothing of the user's file gets into a page but its pixels.
fn write_image(f: &mut Formatter<'_>, image: &Image, rect: Rect) -> fmt::Result {
    let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()].map(rounded);
    let png = image.pixels.encode_png().unwrap_or_default();
    write!(f, "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" ")?;
    write!(f, "href=\"data:image/png;base64,{}\"/>", Base64Display::new(&png, &STANDARD))
}

fn write_points(f: &mut Formatter<'_>, element: &str, points: &[Point]) -> fmt::Result {
    write!(f, "<{element} points=\"")?;
    points.iter().try_for_each(|&point| write!(f, "{} ", At(point)))?;
    f.write_str("\"")
}

fn write_text(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let anchor = match text.anchor {
        Anchor::Left => "",
        Anchor::Center => " text-anchor=\"middle\"",
        Anchor::Right => " text-anchor=\"end\"",
    };
    let font = match text.font {
        Font::Regular => "",
        Font::Bold => " font-weight=\"600\"",
        Font::Mono => " font-family=\"Hack, Menlo, Consolas, monospace\"",
    };
    let (x, y, size) = (rounded(text.at.x), rounded(text.at.y + BASELINE * text.size), rounded(text.size));
    let fill = Paint("fill", text.color);
    write!(f, "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{anchor}{font}{fill}>{}</text>", escape(&text.text))
}
