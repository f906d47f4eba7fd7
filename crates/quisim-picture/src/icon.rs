//! A small drawing for each type of block.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use quisim_core::blocks;
use quisim_core::declaration::{Declaration, Look};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::curve::Curve;
use crate::geometry::{Point, Rect};
use crate::shape::{Color, Shape, Stroke};

/// The side of the square that the drawings are made in.
const SIDE: f32 = 16.0;

type Lines = Vec<Vec<Point>>;

/// The lines of the listed types' icons, by their paths.
static TRACED: LazyLock<HashMap<&str, Lines>> =
    LazyLock::new(|| blocks::declarations().map(|it| (it.look.lines, lines(it.look.lines))).collect());

fn lines(path: &str) -> Lines {
    let point = |x: f64, y: f64| Point::new(x as f32, y as f32);
    let mut lines = Lines::new();
    for segment in SimplifyingPathParser::from(path).map(|segment| segment.expect("the drawings are sound")) {
        if let SimplePathSegment::MoveTo { x, y } = segment {
            lines.push(vec![point(x, y)]);
        }
        let line = lines.last_mut().expect("a path begins with a move");
        let at = line[line.len() - 1];
        let cubic = |a, b, end| Curve::cubic([at, a, b, end]).points(2.0).split_off(1);
        line.extend(match segment {
            SimplePathSegment::MoveTo { .. } => Vec::new(),
            SimplePathSegment::LineTo { x, y } => vec![point(x, y)],
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => cubic(point(x1, y1), point(x2, y2), point(x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                let towards_control = |end: Point| end.lerp(point(x1, y1), 2.0 / 3.0);
                cubic(towards_control(at), towards_control(point(x, y)), point(x, y))
            }
            SimplePathSegment::ClosePath => vec![line[0]],
        });
        line.dedup_by(|a, b| a.distance(*b) < 0.01);
    }
    lines
}

/// Draws the icon of a block type into a square.
pub fn icon(declaration: &Declaration, area: Rect, color: Color, shapes: &mut Vec<Shape>) {
    let Look { lines: path, dots, .. } = declaration.look;
    let lines = TRACED.get(path).map_or_else(|| Cow::Owned(lines(path)), Cow::Borrowed);
    let scale = area.width() / SIDE;
    let place = |&point: &Point| area.min + point * scale;
    let stroke = Stroke::new(1.45 * scale, color);
    shapes.extend(lines.iter().map(|line| Shape::Line { points: line.iter().map(place).collect(), stroke }));
    shapes.extend(dots.iter().map(|&[x, y, radius]| Shape::dot(place(&Point::new(x, y)), radius * scale, color)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_has_an_icon_of_its_own() {
        let mut seen = Vec::new();
        for declaration in blocks::declarations() {
            let mut shapes = Vec::new();
            icon(declaration, Rect::new(0.0, 0.0, 18.0, 18.0), Color::NONE, &mut shapes);
            assert!(!shapes.is_empty() && !seen.contains(&shapes), "{}", declaration.name);
            seen.push(shapes);
        }
    }
}
