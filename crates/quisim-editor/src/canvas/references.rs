//! Dashed arrows from what code reads by name to its reader, for the selected blocks.

use std::collections::BTreeSet;

use quisim_picture::{Point, Rect, Shape, Stroke};

use super::draw::Drawing;
use crate::document::Part;

const DASH: f32 = 6.0;
const MOST_DASHES: f32 = 200.0;
const MOST_ARROWS: usize = 200;
/// How far an arrow bows to its left, as a share of its length. It keeps clear of a pipe, and of its opposite.
const BOW: f32 = 0.3;
const WIDEST_BOW: f32 = 110.0;

impl Drawing<'_> {
    pub(super) fn references(&self) {
        let (level, picture) = (&self.board.level, &self.board.picture);
        let drawn = |block: usize| Some(picture.shown_as(level.stand_in(block)?));
        let references =
            self.session.document.draft().readings().filter_map(|it| Some([drawn(it.used)?, drawn(it.user)?]));
        let is_shown = |ends: &[usize; 2]| {
            ends[0] != ends[1] && ends.iter().any(|&end| self.session.is_selected(Part::Block(end)))
        };
        let (mut shapes, stroke) = (Vec::new(), Stroke::new(self.viewport.reach(1.6), self.theme.accent));
        for ends in references.filter(is_shown).take(MOST_ARROWS).collect::<BTreeSet<_>>() {
            if let [Some(from), Some(to)] = ends.map(|end| self.board.picture.blocks.get(end)) {
                arrow(from.rect, to.rect, stroke, &mut shapes);
            }
        }
        self.paint(&shapes);
    }
}

fn arrow(from: Rect, to: Rect, stroke: Stroke, shapes: &mut Vec<Shape>) {
    let (start, way) = (from.center(), to.center() - from.center());
    let length = way.distance(Point::default());
    let bow = BOW.min(WIDEST_BOW / length);
    let dashes = (length / DASH).clamp(2.0, MOST_DASHES) as u16;
    let at = |share: f32| start + way * share + Point::new(way.y, -way.x) * (4.0 * bow * share * (1.0 - share));
    let points = (0..=dashes).map(|dash| at(f32::from(dash) / f32::from(dashes)));
    let points: Vec<Point> = points.filter(|&point| !from.contains(point) && !to.contains(point)).collect();
    shapes.extend(points.chunks_exact(2).map(|dash| Shape::segment(dash[0], dash[1], stroke)));
    if let [.., before, tip] = points[..] {
        let back = (before - tip) * (5.5 * stroke.width / before.distance(tip));
        let side = Point::new(back.y, -back.x) * 0.45;
        shapes.push(Shape::Polygon { points: vec![tip, tip + back + side, tip + back - side], fill: stroke.color });
    }
}
