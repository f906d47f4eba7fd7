//! Finds each link a way that passes behind no block and along no other link.

use quisim_core::graph::{Diagram, End, Link, LinkKind};

use super::Picture;
use super::link::{Bends, Detour, LinkView, Route};
use crate::block::BlockView;
use crate::geometry::{Point, Rect};
use crate::spatial::Spatial;

/// From a block to the first track beside it.
const CLEARANCE: f32 = 16.0;
/// Between links that run side by side.
const TRACK: f32 = 7.0;
/// How far a detour may stray from the rectangle between its ends.
const REACH: f32 = 170.0;
/// A longer link takes the plain way.
const LONGEST_SEARCHED: f32 = 3000.0;

// Costs, in units of length.
const HIDING: f32 = 2000.0;
const COINCIDING: f32 = 150.0;
const CROSSING: f32 = 45.0;
const CORNER: f32 = 20.0;

/// A level or upright piece of a link. The wires of one socket may join.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    kind: LinkKind,
    from: End,
    to: End,
}

struct Surroundings {
    kind: LinkKind,
    route: Route,
    blocks: Vec<Rect>,
    runs: Vec<Rect>,
}

/// Short links choose first, so that longer ones go around them.
pub(super) fn route(
    diagram: &Diagram,
    (blocks, shown_as): (&[BlockView], &[usize]),
    views: &mut [LinkView],
    mut links: Vec<usize>,
) {
    let plain = |link: &Link| Route {
        from: Picture::anchor(blocks, shown_as, link.from, link.kind.source_side()),
        to: Picture::anchor(blocks, shown_as, link.to, link.kind.target_side()),
        detour: None,
    };
    links.sort_by_cached_key(|&index| {
        let (link, route) = (&diagram.links[index], plain(&diagram.links[index]));
        (link.kind == LinkKind::Wire, route.from.distance(route.to) as u32)
    });
    let mut obstacles = Spatial::default();
    blocks
        .iter()
        .filter(|block| block.is_visible && !block.is_frame)
        .for_each(|block| obstacles.insert(block.rect, block.is_note));
    let mut runs = Spatial::default();
    let effort = (20_000 / links.len().max(1)).clamp(12, 60);
    for index in links {
        let link = &diagram.links[index];
        let mut route = plain(link);
        if route.from.distance(route.to) <= LONGEST_SEARCHED && views[index].is_visible {
            let own = Run { kind: link.kind, from: link.from, to: link.to };
            if !is_clear(route, &obstacles) {
                route.detour = Surroundings::new(route, own, &obstacles, &runs, effort).best_detour(effort);
            }
            pieces(route).for_each(|piece| runs.insert(piece, own));
        } else if route.to.x < route.from.x {
            let lane = blocks[shown_as[link.from.block]].rect.max.y + CLEARANCE;
            route.detour = Some(Detour { exit: route.from.x + CLEARANCE, lane, entry: route.to.x - CLEARANCE });
        }
        views[index].set_route(route);
    }
}

/// A Note around an end of the link is a backdrop.
fn obstacles_in(area: Rect, route: Route, obstacles: &Spatial<bool>) -> impl Iterator<Item = Rect> {
    let is_backdrop = move |rect: &Rect| rect.contains(route.from) || rect.contains(route.to);
    obstacles.within(area).filter(move |(rect, is_note)| !(*is_note && is_backdrop(rect))).map(|(rect, _)| *rect)
}

/// Whether a single curve runs forwards, not too steeply, and past all blocks.
fn is_clear(route: Route, obstacles: &Spatial<bool>) -> bool {
    let span = route.to - route.from;
    if span.x <= 0.0 || (span.x < 2.0 * CLEARANCE && span.y.abs() > 2.0 * span.x) || span.y.abs() > 20.0 + 1.6 * span.x
    {
        return false;
    }
    let is_own = |rect: &Rect| rect.contains(route.from) || rect.contains(route.to);
    let area = Rect::between(route.from, route.to).expand(CLEARANCE);
    let others: Vec<Rect> = obstacles_in(area, route, obstacles).filter(|rect| !is_own(rect)).take(64).collect();
    others.is_empty()
        || route.curve(Bends::default()).points(4.0).windows(2).all(|pair| {
            let piece = Rect::between(pair[0], pair[1]).expand(7.0);
            others.iter().all(|rect| !rect.intersects(piece))
        })
}

/// The straight runs of a route.
fn pieces(route: Route) -> impl Iterator<Item = Rect> {
    let corners = route.detour.map(|detour| route.corners(detour));
    let runs =
        corners.into_iter().flat_map(|corners| (0..5).map(move |at| Rect::between(corners[at], corners[at + 1])));
    let level = (corners.is_none() && route.from.y == route.to.y).then(|| Rect::between(route.from, route.to));
    runs.chain(level).filter(|run| run.width() + run.height() > 0.0)
}

impl Surroundings {
    fn new(route: Route, own: Run, obstacles: &Spatial<bool>, runs: &Spatial<Run>, effort: usize) -> Self {
        let between = Rect::between(route.from, route.to);
        let area = between.expand(REACH);
        let mut blocks: Vec<Rect> = obstacles_in(area, route, obstacles).take(8 * effort).collect();
        blocks.sort_by_key(|rect| rect.center().distance(route.from).min(rect.center().distance(route.to)) as u32);
        blocks.truncate(2 * effort);
        let is_foreign = |run: &Run| {
            own.kind == LinkKind::Pipe || run.kind == LinkKind::Pipe || (run.from != own.from && run.to != own.to)
        };
        let runs =
            runs.within(area).filter(|(_, run)| is_foreign(run)).map(|(rect, _)| *rect).take(3 * effort).collect();
        Self { kind: own.kind, route, blocks, runs }
    }

    fn cost(&self, from: Point, to: Point) -> f32 {
        let piece = Rect::between(from, to);
        let is_level = from.y == to.y;
        let (length, across) =
            if is_level { (piece.width(), Point::new(0.0, 1.0)) } else { (piece.height(), Point::new(1.0, 0.0)) };
        let widened = |by: f32| Rect { min: piece.min - across * by, max: piece.max + across * by };
        let (lane, track) = (widened(CLEARANCE - 6.0), widened(TRACK - 1.0));
        let hidden = self.blocks.iter().filter(|block| block.intersects(lane)).count();
        let met = self.runs.iter().filter(|run| run.intersects(track));
        let meetings = met.map(|run| if (run.height() == 0.0) == is_level { COINCIDING } else { CROSSING });
        length + HIDING * hidden as f32 + meetings.sum::<f32>()
    }

    /// Where the link may turn after leaving a socket in a direction along the x axis, nearest first.
    fn turns(&self, socket: Point, direction: f32) -> Vec<f32> {
        let beside = self.blocks.iter().map(|block| if direction > 0.0 { block.max.x } else { block.min.x });
        let mut edges: Vec<f32> = beside.map(|edge| (edge - socket.x) * direction).filter(|&out| out > 0.0).collect();
        edges.push(0.0);
        edges.sort_by(f32::total_cmp);
        edges.dedup();
        let tracks =
            |edge: f32| (0..4).map(move |track| socket.x + direction * (edge + CLEARANCE + TRACK * track as f32));
        edges.into_iter().take(3).flat_map(tracks).collect()
    }

    /// The heights at which the link may run, those that need the least climbing first.
    fn lanes(&self) -> Vec<f32> {
        let Route { from, to, .. } = self.route;
        let mut lanes = Vec::new();
        for block in &self.blocks {
            for track in 0..3 {
                let away = CLEARANCE + TRACK * track as f32;
                lanes.extend([block.max.y + away, block.min.y - away]);
            }
        }
        lanes.retain(|lane| (lane - from.y).abs() >= CLEARANCE && (lane - to.y).abs() >= CLEARANCE);
        let middle = from.y.midpoint(to.y);
        let is_blocked = |lane: f32| {
            let run = Rect::between(Point::new(from.x, lane), Point::new(to.x, lane));
            self.blocks.iter().any(|block| block.intersects(run))
        };
        lanes.sort_by_cached_key(|&lane| (is_blocked(lane), (lane - middle).abs() as u32, lane as i32));
        lanes.dedup();
        lanes
    }

    /// The cheapest of the `turns` for getting from a socket to a lane, on the way `towards` an x.
    fn best_turn(&self, socket: Point, turns: &[f32], lane: f32, towards: f32) -> (f32, f32) {
        let mut best = (f32::INFINITY, socket.x);
        for &x in turns {
            let (corner, rest) = (Point::new(x, socket.y), (towards - x).abs());
            if (x - socket.x).abs() + (lane - socket.y).abs() + rest < best.0 {
                let onwards = Point::new(x + (towards - x).clamp(-4.0 * TRACK, 4.0 * TRACK), lane);
                let cost = self.cost(socket, corner) + self.cost(corner, Point::new(x, lane)) + rest;
                let cost = cost + self.cost(Point::new(x, lane), onwards) - (onwards.x - x).abs();
                if cost < best.0 {
                    best = (cost, x);
                }
            }
        }
        best
    }

    fn best_detour(&self, effort: usize) -> Option<Detour> {
        let Route { from, to, .. } = self.route;
        let (exits, entries) = (self.turns(from, 1.0), self.turns(to, -1.0));
        let price = |detour: Detour| {
            let corners = self.route.corners(detour);
            let runs = corners.windows(2).filter(|pair| pair[0] != pair[1]);
            // Above a row are the wires of its values, so a pipe would rather go below.
            let is_above = self.kind == LinkKind::Pipe && detour.lane < from.y.min(to.y);
            runs.map(|pair| CORNER + self.cost(pair[0], pair[1])).sum::<f32>()
                + if is_above { 3.0 * CROSSING } else { 0.0 }
        };
        let steps = (exits.iter().chain(&entries).copied().chain([from.x.midpoint(to.x)]))
            .filter(|x| (from.x + TRACK..=to.x - TRACK).contains(x))
            .map(|x| Detour { exit: x, lane: from.y, entry: x });
        let mut best = steps.map(|detour| (price(detour), detour)).min_by(|a, b| a.0.total_cmp(&b.0));
        for lane in self.lanes().into_iter().take(effort / 2) {
            let least = (to.x - from.x).abs() + (lane - from.y).abs() + (lane - to.y).abs() + 5.0 * CORNER;
            if best.is_some_and(|(cost, _)| cost <= least) {
                continue;
            }
            let exit = self.best_turn(from, &exits, lane, to.x - CLEARANCE).1;
            let detour = Detour { exit, lane, entry: self.best_turn(to, &entries, lane, exit).1 };
            let cost = price(detour);
            if best.is_none_or(|(lowest, _)| cost < lowest) {
                best = Some((cost, detour));
            }
        }
        best.map(|(_, detour)| detour)
    }
}
