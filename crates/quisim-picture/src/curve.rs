//! The path of a link.

use crate::geometry::{Point, Rect};

/// Cubic Bézier segments, end to end. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    segments: Vec<[Point; 4]>,
}

/// How far a quarter circle's control points lie towards its corner.
const ROUNDNESS: f32 = 0.5523;

impl Curve {
    pub(crate) fn cubic(points: [Point; 4]) -> Self {
        Self { segments: vec![points] }
    }

    /// Straight runs through at least two points, with corners rounded up to `radius`.
    pub(crate) fn rounded(points: &[Point], radius: f32) -> Self {
        let straight = |from: Point, to: Point| [from, from, to, to];
        let mut segments = Vec::with_capacity(2 * points.len());
        let mut at = points[0];
        for (index, corner) in points.windows(3).enumerate() {
            let (before, after) = (corner[1].distance(corner[0]), corner[1].distance(corner[2]));
            // A run between two corners is shared by them.
            let room_before = if index == 0 { before } else { before / 2.0 };
            let room_after = if index + 3 == points.len() { after } else { after / 2.0 };
            let entry = corner[1].lerp(corner[0], radius.min(room_before) / before.max(f32::EPSILON));
            let exit = corner[1].lerp(corner[2], radius.min(room_after) / after.max(f32::EPSILON));
            segments.push(straight(at, entry));
            segments.push([entry, entry.lerp(corner[1], ROUNDNESS), exit.lerp(corner[1], ROUNDNESS), exit]);
            at = exit;
        }
        segments.push(straight(at, points[points.len() - 1]));
        Self { segments }
    }

    pub(crate) fn segments(&self) -> &[[Point; 4]] {
        &self.segments
    }

    pub fn start(&self) -> Point {
        self.segments[0][0]
    }

    pub fn end(&self) -> Point {
        self.segments[self.segments.len() - 1][3]
    }

    /// A polyline that looks smooth when magnified by `zoom`. No point repeats.
    pub fn points(&self, zoom: f32) -> Vec<Point> {
        let mut points = vec![self.start()];
        for segment in &self.segments {
            let steps = steps(segment, zoom);
            points.extend((1..=steps).map(|step| evaluate(segment, step as f32 / steps as f32)));
        }
        points.dedup_by(|a, b| a.distance(*b) < 0.01);
        points
    }

    pub fn length(&self) -> f32 {
        length(&self.points(1.0))
    }

    /// The point after a share of the length, from 0 to 1.
    pub fn point_at(&self, share: f32) -> Point {
        let points = self.points(1.0);
        let mut left = length(&points) * share.clamp(0.0, 1.0);
        for pair in points.windows(2) {
            let step = pair[0].distance(pair[1]);
            if left < step {
                return pair[0].lerp(pair[1], left / step);
            }
            left -= step;
        }
        self.end()
    }

    /// How far the nearest point is, and after what share of the length it comes.
    pub fn nearest(&self, to: Point) -> (f32, f32) {
        let points = self.points(1.0);
        let (mut nearest, mut passed) = ((to.distance(self.start()), 0.0), 0.0);
        for pair in points.windows(2) {
            let (along, step) = (pair[1] - pair[0], pair[0].distance(pair[1]));
            let share = ((to - pair[0]).dot(along) / (step * step)).clamp(0.0, 1.0);
            let distance = to.distance(pair[0].lerp(pair[1], share));
            if distance < nearest.0 {
                nearest = (distance, passed + share * step);
            }
            passed += step;
        }
        (nearest.0, nearest.1 / passed.max(f32::EPSILON))
    }

    pub(crate) fn bounds(&self) -> Rect {
        let around = |point| Rect::between(point, point);
        self.points(0.25).into_iter().map(around).fold(around(self.start()), Rect::union)
    }
}

fn length(points: &[Point]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Wang's bound on the steps that keep within a fifth of a pixel.
fn steps(&[a, b, c, d]: &[Point; 4], zoom: f32) -> usize {
    let is_level = a.y == b.y && b.y == c.y && c.y == d.y;
    if is_level || (a == b && c == d) {
        return 1;
    }
    let curvature = (a - b).distance(b - c).max((b - c).distance(c - d));
    ((curvature * zoom * 3.75).sqrt().ceil() as usize).clamp(1, 96)
}

fn evaluate(&[a, b, c, d]: &[Point; 4], t: f32) -> Point {
    let u = 1.0 - t;
    a * (u * u * u) + b * (3.0 * u * u * t) + c * (3.0 * u * t * t) + d * (t * t * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_moves_along_a_curve_at_an_even_pace() {
        let curve = Curve::rounded(&[Point::new(0.0, 0.0), Point::new(300.0, 0.0), Point::new(300.0, 100.0)], 10.0);
        let middle = curve.point_at(0.5);
        assert!(middle.distance(Point::new(curve.length() / 2.0, 0.0)) < 0.01);
        assert!(curve.point_at(1.0).distance(curve.end()) < 0.01);
        let (distance, share) = curve.nearest(middle + Point::new(0.0, 7.0));
        assert!((distance - 7.0).abs() < 0.01 && (share - 0.5).abs() < 0.01);
    }
}
