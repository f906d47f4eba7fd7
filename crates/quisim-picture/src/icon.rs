//! A small drawing for each type of block.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use kurbo::{BezPath, PathEl};
use quisim_core::blocks;
use quisim_core::declaration::{Declaration, Look};

use crate::geometry::{Point, Rect};
use crate::shape::{Color, Shape, Stroke};

/// The side of the square that the drawings are made in.
const SIDE: f32 = 16.0;

/// How far the lines may stray from a drawing's curves.
const TOLERANCE: f64 = 0.1;

type Lines = Vec<Vec<Point>>;

/// The lines of the listed types' icons, by their paths.
static TRACED: LazyLock<HashMap<&str, Lines>> =
    LazyLock::new(|| blocks::declarations().map(|it| (it.look.lines, lines(it.look.lines))).collect());

fn lines(path: &str) -> Lines {
    let mut lines = Lines::new();
    kurbo::flatten(BezPath::from_svg(path).expect("the drawings are sound"), TOLERANCE, |step| {
        match (step, lines.last_mut()) {
            (PathEl::MoveTo(point), _) => lines.push(vec![point.into()]),
            (_, Some(line)) => line.push(step.end_point().map_or(line[0], Point::from)),
            (_, None) => {}
        }
    });
    lines.iter_mut().for_each(|line| line.dedup_by(|a, b| a.distance(*b) < 0.01));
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
