//! The places that are taken.

use super::ROW_GAP;
use crate::geometry::{Point, Rect, snap_up};
use crate::spatial::Spatial;

/// Blocks with their rectangles.
pub(crate) type Placed = Vec<(usize, Rect)>;

pub(crate) fn bounds(placed: &Placed) -> Rect {
    placed.iter().map(|&(_, rect)| rect).reduce(Rect::union).unwrap_or_default()
}

/// What a unit of moving left, right, up and down costs.
pub(crate) type Reluctance = [f32; 4];

pub(crate) const ANY_WAY: Reluctance = [1.0, 1.0, 1.2, 1.0];
pub(crate) const NOT_UP: Reluctance = [1.0, 1.0, f32::INFINITY, 1.0];
pub(crate) const UP_OR_LEFT: Reluctance = [1.0, 2.0, 2.5, f32::INFINITY];

/// Sockets and their links need more room at the sides.
const SIDE_GAP: f32 = 40.0;
const MOST_TRIED: usize = 30;

#[derive(Default)]
pub(crate) struct Board {
    taken: Spatial<()>,
    top: f32,
}

impl Board {
    pub fn of(rects: impl IntoIterator<Item = Rect>) -> Self {
        let mut board = Self::default();
        rects.into_iter().for_each(|rect| board.put(rect));
        board
    }

    fn put(&mut self, rect: Rect) {
        self.top = self.top.min(rect.min.y);
        self.taken.insert(rect, ());
    }

    /// Something that is too close to a rectangle.
    pub fn blocker(&self, rect: Rect) -> Option<Rect> {
        let gap = Point::new(SIDE_GAP - 1.0, ROW_GAP - 11.0);
        self.taken.within(Rect { min: rect.min - gap, max: rect.max + gap }).next().map(|(rect, _)| *rect)
    }

    /// Takes the nearest free place, found by stepping past whatever is in the way, or else one above everything.
    pub fn put_near(&mut self, wanted: Rect, reluctance: Reluctance) -> Rect {
        let cost = |rect: &Rect| {
            let moved = rect.min - wanted.min;
            let ways = [-moved.x, moved.x, -moved.y, moved.y].into_iter().zip(reluctance);
            ways.filter(|(way, _)| *way > 0.0).map(|(way, price)| way * price).sum::<f32>()
        };
        let (mut open, mut seen) = (vec![(0.0f32, wanted)], vec![wanted]);
        let mut found = wanted.translate(Point::new(0.0, -snap_up(wanted.max.y + ROW_GAP - self.top)));
        for _ in 0..MOST_TRIED {
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            let Some((_, rect)) = open.pop() else { break };
            let Some(blocker) = self.blocker(rect) else {
                found = rect;
                break;
            };
            for next in steps_past(rect, blocker) {
                if cost(&next).is_finite() && !seen.contains(&next) {
                    open.push((cost(&next), next));
                    seen.push(next);
                }
            }
        }
        self.put(found);
        found
    }
}

fn steps_past(rect: Rect, blocker: Rect) -> [Rect; 4] {
    [
        Point::new(-snap_up(rect.max.x + SIDE_GAP - blocker.min.x), 0.0),
        Point::new(snap_up(blocker.max.x + SIDE_GAP - rect.min.x), 0.0),
        Point::new(0.0, -snap_up(rect.max.y + ROW_GAP - blocker.min.y)),
        Point::new(0.0, snap_up(blocker.max.y + ROW_GAP - rect.min.y)),
    ]
    .map(|step| rect.translate(step))
}
