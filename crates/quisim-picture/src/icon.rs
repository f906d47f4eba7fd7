//! A small drawing for each type of block.

use std::collections::HashMap;
use std::sync::LazyLock;

use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::curve::Curve;
use crate::geometry::{Point, Rect};
use crate::shape::{Color, Shape, Stroke};

/// The side of the square that the drawings are made in.
const SIDE: f32 = 16.0;

/// A type's name, the SVG path of its lines, and its dots as x, y and radius.
type Drawing = (&'static str, &'static str, Dots);
type Dots = &'static [[f32; 3]];

const DRAWINGS: &[Drawing] = &[
    ("Arrive", "M7 8H14.5 M11 4.5L14.5 8L11 11.5", &[[3.2, 8.0, 2.4]]),
    ("Provide", "M7 8H14.5 M11 4.5L14.5 8L11 11.5", &[[3.0, 3.2, 1.8], [3.0, 8.0, 1.8], [3.0, 12.8, 1.8]]),
    ("Leave", "M1 8H10 M6.5 4.5L10 8L6.5 11.5 M10.5 2H14V14H10.5", &[]),
    ("Queue", "M1 3.5H15V12.5H1", &[[3.0, 8.0, 1.6], [7.1, 8.0, 1.6], [11.2, 8.0, 1.6]]),
    ("Perform", "M8 1.8A6.2 6.2 0 1 1 2.2 5.8", &[[8.0, 8.0, 2.7]]),
    ("Meter", "M2.7 13A6.6 6.6 0 1 1 13.3 13 M8 9.5L11 5.5", &[[8.0, 9.5, 1.7]]),
    ("Decide", "M1 8H6L13.5 2.8 M6 8L13.5 13.2 M9.5 2H14V6.2 M9.5 14H14V9.8", &[]),
    ("Select", "M1 3H3.5L8 8H14.5 M1 13H3.5L8 8 M11.5 5L14.5 8L11.5 11", &[]),
    ("Pack", "M2.5 7.5V14H13.5V7.5 M8 1V10 M5 7L8 10L11 7", &[]),
    ("Unpack", "M2.5 7.5V14H13.5V7.5 M8 11V1.8 M5 4.8L8 1.8L11 4.8", &[]),
    ("Set", "M2 14L2.8 10.2L11 2L14 5L5.8 13.2Z M9 4L12 7", &[]),
    ("Get", "M1 8C4.5 2 11.5 2 15 8C11.5 14 4.5 14 1 8Z", &[[8.0, 8.0, 2.0]]),
    ("Lineup", "M13.5 1V15 M1 3.2H6 M1 8H6 M1 12.8H6", &[[9.4, 3.2, 1.8], [9.4, 8.0, 1.8], [9.4, 12.8, 1.8]]),
    ("Number", "M6.5 2L4.8 14 M11.2 2L9.5 14 M2.5 5.8H14 M2 10.2H13.5", &[]),
    ("NumberInput", "M1 5H15 M1 11H15", &[[10.5, 5.0, 2.3], [5.5, 11.0, 2.3]]),
    ("Function", "M13 2.4C9 .8 8.7 4 8 8C7.3 12 7 15.2 3 13.6 M4.5 6.8H12", &[]),
    ("Aggregate", "M12.5 4.8V2.5H3.5L8.5 8L3.5 13.5H12.5V11.2", &[]),
    ("Note", "M2.5 2H13.5V10L9.5 14H2.5Z M5 5.5H11 M5 8.7H9", &[]),
    ("Explorer", "M2 6.8A4.8 4.8 0 0 1 11.6 6.8A4.8 4.8 0 0 1 2 6.8Z M10.2 10.2L14.5 14.5", &[]),
    ("BrentOptimize", "M1.5 2Q8 22 14.5 2", &[[8.0, 12.0, 2.4]]),
    ("RandomUniform", "M.5 13H3.5V5H12.5V13H15.5", &[]),
    ("RandomExponential", "M2.5 2C3.5 10 7 13 15 13.5", &[]),
    ("RandomPoisson", "M2 14V9 M5 14V3 M8 14V5 M11 14V9.5 M14 14V12", &[]),
    ("RandomDiscrete", "M2 2H14V14H2Z", &[[5.2, 10.8, 1.25], [8.0, 8.0, 1.25], [10.8, 5.2, 1.25]]),
    ("RandomContinuous", "M1.5 14V9H5.5V3H9.5V7H14.5V14", &[]),
    ("RandomPiecewiseLinear", "M1 13.5L5.5 3L9.5 9.5L12 7L15 13.5", &[]),
    ("RandomGamma", "M1 13.5C2 8 2.5 3 4.5 3C7 3 7 13 15.5 13.5", &[]),
    ("RandomWeibull", "M.5 13.5C7.5 13 8 3 11 3C13.3 3 13.3 12 15.5 13.5", &[]),
    ("RandomNormal", "M.5 13.5C5.5 13.5 5.2 3 8 3C10.8 3 10.5 13.5 15.5 13.5", &[]),
    ("RandomLognormal", "M.5 13.5C3 13.5 2 2 3.6 2C5.2 2 4 11.5 15.5 12 M8 14.5H15.5", &[]),
    ("RandomTriangular", "M1.5 13.5L6 2.5L14.5 13.5Z", &[]),
    ("RandomPERT", "M2 13C3 1 9 -1 14 13", &[[2.0, 13.0, 1.6], [6.6, 3.4, 1.6], [14.0, 13.0, 1.6]]),
    ("Chart", "M2 1.5V14H15 M4.5 10.5H7.5V4.5H11V8H14.5", &[]),
    ("Histogram", "M1.5 14V8H5.8V2.5H10.2V6H14.5V14Z M5.8 8V14 M10.2 6V14", &[]),
    ("Report", "M5.5 3.5H14.5 M5.5 8H14.5 M5.5 12.5H14.5", &[[2.3, 3.5, 1.2], [2.3, 8.0, 1.2], [2.3, 12.5, 1.2]]),
    ("Statistics", "M8 2V14 M4 2H12 M4 14H12", &[[8.0, 8.0, 2.5]]),
    ("SummaryStatistics", "M8 1.5V10.5 M3 6H13 M3 13.8H13", &[]),
    ("EnsemblePlot", "M1 14C4 4 7 4 15 4 M8.5 7V10 M8.5 12V15 M8.5 .5V2.5", &[]),
    ("Steering", "M1.7 8A6.3 6.3 0 0 1 14.3 8A6.3 6.3 0 0 1 1.7 8Z M1.7 7.5H14.3 M8 8V14.3", &[[8.0, 8.0, 2.2]]),
    ("Stock", "M2.5 1.5V14H13.5V1.5 M2.5 7Q5.2 4.5 8 7T13.5 7", &[]),
    ("Flow", "M2 6V14L14 6V14Z M8 10V2.5 M5 2.5H11", &[]),
    ("Table", "M1.5 2.5H14.5V13.5H1.5Z M1.5 6.2H14.5 M1.5 9.8H14.5 M6.2 2.5V13.5", &[]),
];

type Lines = Vec<Vec<Point>>;

static ICONS: LazyLock<HashMap<&str, (Lines, Dots)>> =
    LazyLock::new(|| DRAWINGS.iter().map(|&(name, path, dots)| (name, (lines(path), dots))).collect());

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
pub fn icon(type_name: &str, area: Rect, color: Color, shapes: &mut Vec<Shape>) {
    let Some((lines, dots)) = ICONS.get(type_name) else { return };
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
        for declaration in quisim_core::blocks::declarations() {
            let mut shapes = Vec::new();
            icon(declaration.name, Rect::new(0.0, 0.0, 18.0, 18.0), Color::NONE, &mut shapes);
            assert!(!shapes.is_empty() && !seen.contains(&shapes), "{}", declaration.name);
            seen.push(shapes);
        }
    }
}
