//! The geometry and the shapes of one link.

use quisim_core::graph::{Attributes, Diagram, LinkKind, Port};

use super::paint::Detail;
use crate::block::{FARTHEST, written_color};
use crate::curve::Curve;
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::theme::Theme;

/// How far the middle of a cubic curve follows both its control points.
const SAG: f32 = 0.75;
const CORNER_RADIUS: f32 = 16.0;
pub(super) const BADGE_RADIUS: f32 = 6.0;

#[derive(Clone, Debug)]
pub struct LinkView {
    pub kind: LinkKind,
    /// From the source's socket to the target's.
    pub curve: Curve,
    pub bounds: Rect,
    pub bends: Bends,
    /// Its rank at its source and at its target, from 1, where it shares that socket.
    pub(crate) priorities: [Option<usize>; 2],
    /// False for one that leads out of the instance that is shown, or lies within a collapsed Group.
    pub is_present: bool,
    /// Whether both its blocks are, and it is of a kind that is not hidden.
    pub is_visible: bool,
    color: Option<Color>,
    route: Route,
    /// After what share of the curve the priorities are written.
    number_places: [f32; 2],
}

/// A link's attributes that shape it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bends {
    pub bend: f32,
    pub debend: f32,
    pub incline: Option<f32>,
    pub decline: Option<f32>,
}

/// The way that a link takes before it is bent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    pub from: Point,
    pub to: Point,
    /// Without one, the link is a single curve.
    pub detour: Option<Detour>,
}

/// Out to `exit` on the x axis, up or down to `lane`, along it to `entry`, and on to the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    pub exit: f32,
    pub lane: f32,
    pub entry: f32,
}

impl Route {
    pub fn corners(&self, Detour { exit, lane, entry }: Detour) -> [Point; 6] {
        let (from, to, at) = (self.from, self.to, Point::new);
        [from, at(exit, from.y), at(exit, lane), at(entry, lane), at(entry, to.y), to]
    }

    /// How far the link runs out of its source.
    fn incline(&self) -> f32 {
        let span = self.to - self.from;
        match self.detour {
            Some(detour) => detour.exit - self.from.x,
            None => (span.x.abs() / 2.0).max((span.y.abs() / 3.0).min(36.0)),
        }
    }

    pub fn curve(&self, bends: Bends) -> Curve {
        let incline = bends.incline.unwrap_or(self.incline());
        let approach = bends.decline.map_or(incline, |decline| decline - incline);
        let Some(detour) = self.detour else {
            let first = self.from + Point::new(incline, bends.bend);
            return Curve::cubic([
                self.from,
                first,
                self.to + Point::new(-approach, bends.bend - bends.debend),
                self.to,
            ]);
        };
        let entry = if bends.incline.or(bends.decline).is_some() { self.to.x - approach } else { detour.entry };
        let mut corners =
            self.corners(Detour { exit: self.from.x + incline, lane: detour.lane + SAG * bends.bend, entry });
        corners[3].y -= SAG * bends.debend;
        Curve::rounded(&without_straight_corners(corners), CORNER_RADIUS)
    }
}

fn without_straight_corners(corners: [Point; 6]) -> Vec<Point> {
    let mut kept = vec![corners[0]];
    for pair in corners[1..].windows(2) {
        let (before, after) = (pair[0] - kept[kept.len() - 1], pair[1] - pair[0]);
        if (before.x * after.y - before.y * after.x).abs() > 0.01 {
            kept.push(pair[0]);
        }
    }
    kept.push(corners[5]);
    kept
}

/// The curve of a link that is being drawn, from a source socket or to a target socket.
pub fn link_preview(from: Point, to: Point) -> Curve {
    Route { from, to, detour: None }.curve(Bends::default())
}

impl LinkView {
    /// It has no route yet.
    pub(super) fn new(diagram: &Diagram, index: usize, is_present: bool, is_visible: bool) -> Self {
        let link = &diagram.links[index];
        let written =
            |name| link.setting(name).map(|setting| (setting.value.number() as f32).clamp(-FARTHEST, FARTHEST));
        let priority =
            |port: &Port| (port.links.len() > 1).then(|| port.links.partition_point(|&other| other >= index));
        Self {
            kind: link.kind,
            curve: Curve::cubic(Default::default()),
            bounds: Rect::default(),
            bends: Bends {
                bend: written("bend").unwrap_or(0.0),
                debend: written("debend").unwrap_or(0.0),
                incline: written("incline"),
                decline: written("decline"),
            },
            priorities: [priority(diagram.source(index).1), priority(diagram.target(index).1)],
            is_present,
            is_visible: is_present && is_visible,
            color: written_color(link, "color"),
            route: Route::default(),
            number_places: [0.45, 0.55],
        }
    }

    pub(super) fn set_route(&mut self, route: Route) {
        self.route = route;
        self.set_bends(self.bends);
    }

    pub(super) fn set_bends(&mut self, bends: Bends) {
        self.bends = bends;
        self.curve = self.route.curve(bends);
        self.bounds = self.curve.bounds().expand(BADGE_RADIUS + 2.0);
    }

    pub(super) fn set_number_place(&mut self, end: usize, share: f32) {
        self.number_places[end] = share;
    }

    /// The bends, in whole units, after the line was taken at `grabbed` and dragged by `offset`. Call it on the link
    /// as it was when the gesture began.
    pub fn dragged(&self, grabbed: Point, offset: Point) -> Bends {
        let share = self.curve.nearest(grabbed).1.clamp(0.2, 0.8);
        let mut bends = self.bends;
        let follows = if self.route.detour.is_some() { SAG } else { 3.0 * share * (1.0 - share) };
        if self.route.detour.is_none() && share > 0.7 {
            bends.debend = (bends.debend - offset.y / (follows * share)).round();
        } else {
            bends.bend = (bends.bend + offset.y / follows).round();
        }
        if offset.x.abs() > 8.0 {
            let incline = bends.incline.unwrap_or(self.route.incline());
            let approach = match (self.route.detour, bends.incline, bends.decline) {
                (_, _, Some(decline)) => decline - incline,
                (Some(detour), None, None) => self.route.to.x - detour.entry,
                _ => incline,
            };
            let (out, back) = match self.route.detour {
                None => (offset.x / follows, offset.x / follows),
                Some(_) if share < 0.5 => (offset.x, 0.0),
                Some(_) => (0.0, offset.x),
            };
            bends.incline = Some((incline + out).round());
            bends.decline = Some((incline + out + approach - back).round());
        }
        bends
    }

    pub fn stroke(&self, theme: &Theme) -> Stroke {
        match self.kind {
            LinkKind::Pipe => Stroke::new(2.8, self.color.unwrap_or(theme.pipe)),
            LinkKind::Wire => Stroke::new(1.3, self.color.unwrap_or(theme.wire)),
        }
    }

    /// The line, with an arrow where it runs backwards. It belongs behind the blocks.
    pub fn shapes(&self, theme: &Theme, detail: Detail, shapes: &mut Vec<Shape>) {
        let stroke = self.stroke(theme);
        shapes.push(Shape::Curve { curve: self.curve.clone(), stroke });
        if detail == Detail::Full && self.route.to.x < self.route.from.x - 140.0 {
            let (tip, ahead) = (self.curve.point_at(0.5), self.curve.point_at(0.501));
            let along = (ahead - tip) * ((2.6 + stroke.width) / ahead.distance(tip).max(f32::EPSILON));
            let across = Point::new(-along.y, along.x) * 0.9;
            let points = vec![tip + along, tip - along + across, tip - along - across];
            shapes.push(Shape::Polygon { points, fill: stroke.color });
        }
    }

    /// The numbers of [`LinkView::priorities`]. They belong in front of all lines.
    pub fn priority_shapes(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        let stroke = Stroke::new(1.0, self.stroke(theme).color);
        for (priority, share) in self.priorities.into_iter().zip(self.number_places) {
            if let Some(priority) = priority {
                let center = self.curve.point_at(share);
                shapes.push(Shape::Circle { center, radius: BADGE_RADIUS, fill: theme.canvas, stroke });
                shapes.push(Shape::text(
                    center,
                    Anchor::Center,
                    priority.to_string(),
                    Font::Bold,
                    8.0,
                    theme.muted_text,
                ));
            }
        }
    }
}
