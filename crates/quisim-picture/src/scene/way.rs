//! Lines through points, as figures walk them.

use quisim_core::graph::{Attributes, Block};

use crate::Point;
use crate::block::FARTHEST;

/// Those of an attribute that lists x and y in turn.
pub fn points(block: &Block, attribute: &str) -> Vec<Point> {
    let near = |number: f64| (number as f32).clamp(-FARTHEST, FARTHEST);
    let numbers = block.numbers(attribute);
    let pairs = numbers.as_chunks().0.iter().take(quisim_core::base::limits::POINTS_OF_A_PATH);
    pairs.map(|&[x, y]| Point::new(near(x), near(y))).collect()
}

pub fn length(points: &[Point]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point after a share of the length. There is at least one point.
pub fn along(points: &[Point], share: f32) -> Point {
    let mut left = length(points) * share.max(0.0);
    for leg in points.windows(2) {
        let whole = leg[0].distance(leg[1]);
        if left < whole {
            return leg[0].lerp(leg[1], left / whole);
        }
        left -= whole;
    }
    points[points.len() - 1]
}

/// How far the nearest leg is, and its index.
pub fn nearest(points: &[Point], to: Point) -> (f32, usize) {
    let distance = |leg: &[Point]| {
        let way = leg[1] - leg[0];
        to.distance(leg[0].lerp(leg[1], ((to - leg[0]).dot(way) / way.dot(way).max(f32::EPSILON)).clamp(0.0, 1.0)))
    };
    points.windows(2).map(distance).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::INFINITY, 0))
}
