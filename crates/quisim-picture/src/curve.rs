//! The path of a link.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveExtrema, ParamCurveNearest, PathEl, PathSeg};

use crate::geometry::{Point, Rect};

/// Cubic Bézier segments, end to end. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    segments: Vec<[Point; 4]>,
}

/// How far a quarter circle's control points lie towards its corner.
const ROUNDNESS: f32 = 0.5523;

/// How far a polyline may stray from its curve, in pixels.
const TOLERANCE: f64 = 0.2;
/// How far off a length may be, in canvas units.
const ACCURACY: f64 = 0.001;
/// No segment is worked out more finely than to this share of its extent, so that a huge one takes no longer.
const FINEST: f64 = 1e-5;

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

    pub(crate) fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        self.segments.iter_mut().flatten()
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
        for piece in self.pieces() {
            let (path, tolerance) = ([PathEl::MoveTo(piece.start()), piece.as_path_el()], TOLERANCE / f64::from(zoom));
            kurbo::flatten(path, coarsened(tolerance, piece), |step| points.extend(step.end_point().map(Point::from)));
        }
        points.dedup_by(|a, b| a.distance(*b) < 0.01);
        points
    }

    pub fn length(&self) -> f32 {
        self.pieces().map(length).sum::<f64>() as f32
    }

    /// The point after a share of the length, from 0 to 1.
    pub fn point_at(&self, share: f32) -> Point {
        let mut left = f64::from(self.length() * share.clamp(0.0, 1.0));
        for piece in self.pieces() {
            let whole = length(piece);
            if left < whole {
                return piece.eval(piece.inv_arclen(left, coarsened(ACCURACY, piece))).into();
            }
            left -= whole;
        }
        self.end()
    }

    /// How far the nearest point is, and after what share of the length it comes.
    pub fn nearest(&self, to: Point) -> (f32, f32) {
        let (mut nearest, mut passed) = ((to.distance(self.start()), 0.0), 0.0);
        for piece in self.pieces() {
            let found = piece.nearest(to.into(), ACCURACY);
            let distance = found.distance_sq.sqrt() as f32;
            if distance < nearest.0 {
                nearest = (distance, passed + length(piece.subsegment(0.0..found.t)));
            }
            passed += length(piece);
        }
        (nearest.0, (nearest.1 / passed.max(f64::EPSILON)) as f32)
    }

    pub(crate) fn bounds(&self) -> Rect {
        let boxes = self.pieces().map(|piece| piece.bounding_box());
        let rects = boxes.map(|it| Rect::new(it.x0 as f32, it.y0 as f32, it.x1 as f32, it.y1 as f32));
        rects.fold(Rect::between(self.start(), self.end()), Rect::union)
    }

    /// The segments as kurbo has them. Straight ones are lines, which are quicker to measure.
    fn pieces(&self) -> impl Iterator<Item = PathSeg> {
        self.segments.iter().map(|&[a, b, c, d]| {
            let is_level = a.y == b.y && b.y == c.y && c.y == d.y;
            if is_level || (a == b && c == d) { Line::new(a, d).into() } else { CubicBez::new(a, b, c, d).into() }
        })
    }
}

fn length(piece: PathSeg) -> f64 {
    piece.arclen(coarsened(ACCURACY, piece))
}

fn coarsened(accuracy: f64, piece: PathSeg) -> f64 {
    let CubicBez { p0, p1, p2, p3 } = piece.to_cubic();
    accuracy.max(FINEST * (p0.distance(p1) + p1.distance(p2) + p2.distance(p3)))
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

    #[test]
    fn curves_of_any_size_have_few_points_and_sound_measures() {
        for size in [0.0, 1e-3, 100.0, 1e7, 1e15] {
            let curve =
                Curve::cubic([(0.0, 0.0), (2.0, 0.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, y)| Point::new(x, y) * size));
            assert!(curve.points(8.0).len() < 1000);
            assert!(curve.point_at(0.5).distance(Point::new(size, size) * 0.5) <= 0.01 + size * 1e-3, "{size}");
            assert!(curve.bounds().contains(curve.point_at(0.3)), "{size}");
            assert!(curve.nearest(curve.end()).0 <= size * 1e-3, "{size}");
        }
    }
}
