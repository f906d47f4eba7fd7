//! The ways from place to place. Blocks that entities only pass through are part of them.

use std::collections::HashMap;

use quisim_core::blocks::types;
use quisim_core::declaration::Side;
use quisim_core::graph::walk;

use super::{Place, Scene, way};
use crate::spatial::Spatial;
use crate::{Point, Rect};

/// From one place. Entities go straight to any others.
const MOST_WAYS_OUT: usize = 24;
/// Blocks looked at for the ways out of one place.
const LONGEST_SEARCH: usize = 500;
/// Of more walkways than this, none looks for a detour.
const MOST_WITH_DETOURS: usize = 400;
const LONGEST_WITH_DETOURS: f32 = 4000.0;
/// From a place to a walkway that passes it.
const CLEARANCE: f32 = 25.0;
// Costs, in units of length.
const CORNER: f32 = 40.0;
const CROSSING: f32 = 3000.0;
const PAST_THE_NAME: f32 = 30.0;
const AGAINST_THE_FLOW: f32 = 150.0;

pub struct Walkway {
    /// The blocks whose places it joins.
    pub ends: [usize; 2],
    /// The SceneWalk that bends it.
    pub item: Option<usize>,
    /// From the edge of one place to that of the other. There are at least two.
    pub corners: Vec<Point>,
}

/// The pairs of places between which entities or amounts can move.
pub(super) fn links(scene: &Scene) -> Vec<[usize; 2]> {
    let (diagram, mut links) = (&scene.diagram, Vec::new());
    let onwards = |block: usize| diagram.neighbours(block, Side::Outlet);
    for (from, place) in scene.places.iter().enumerate() {
        let through = |block: usize| onwards(block).filter(move |_| !scene.by_block.contains_key(&block));
        let reached = walk::breadth_first(onwards(place.block), through).take(LONGEST_SEARCH);
        let others = reached.filter_map(|block| scene.by_block.get(&block).copied()).filter(|&to| to != from);
        links.extend(others.take(MOST_WAYS_OUT).map(|to| [from, to]));
    }
    links
}

pub(super) fn lay(scene: &Scene, links: &[[usize; 2]]) -> Vec<Walkway> {
    let blocks = &scene.diagram.blocks;
    let ends = |item: usize| Some(([blocks[item].named("from").next()?, blocks[item].named("to").next()?], item));
    let items: HashMap<[usize; 2], usize> =
        (0..blocks.len()).filter(|&it| blocks[it].is(types::SCENE_WALK)).filter_map(ends).collect();
    let mut cards = Spatial::default();
    let is_card = |place: &&Place| place.purpose != super::Purpose::Room && !place.is_open_track(&scene.diagram);
    scene.places.iter().filter(is_card).for_each(|place| cards.insert(place.rect, ()));
    let lay = |link: &[usize; 2]| {
        let [from, to] = link.map(|place| &scene.places[place]);
        let (ends, area) = ([from.block, to.block], from.rect.union(to.rect).expand(8.0 * CLEARANCE));
        let item = items.get(&ends).copied();
        let via = item.map(|item| way::points(&blocks[item], "via")).unwrap_or_default();
        let end = |place: &Place, is_start: bool| {
            place.is_open_track(&scene.diagram).then(|| place.path[if is_start { place.path.len() - 1 } else { 0 }])
        };
        let fixed = [end(from, true), end(to, false)];
        let corners = if let (Some(&first), Some(&last)) = (via.first(), via.last()) {
            [fixed[0].unwrap_or(from.rect.clamp(first))]
                .into_iter()
                .chain(via)
                .chain([fixed[1].unwrap_or(to.rect.clamp(last))])
                .collect()
        } else {
            let looks_around =
                links.len() <= MOST_WITH_DETOURS && area.width().max(area.height()) <= LONGEST_WITH_DETOURS;
            let obstacles = if looks_around {
                cards.within(area).map(|(rect, _)| *rect).collect()
            } else {
                vec![from.rect, to.rect]
            };
            let facing =
                |place: &Place, fixed: Option<Point>| fixed.map_or(place.floor(), |point| Rect::between(point, point));
            route(
                [doors(from, facing(to, fixed[1]), fixed[0], 1.0), doors(to, facing(from, fixed[0]), fixed[1], -1.0)],
                &obstacles,
            )
        };
        Walkway { ends, item, corners }
    };
    links.iter().map(lay).collect()
}

/// Where a walkway may meet a place.
#[derive(Clone, Copy)]
struct Door {
    at: Point,
    outwards: Point,
    cost: f32,
}

/// They are in line with the `other` end if they can be. `sense` is 1 for the ways out, and -1 for the ways in.
fn doors(place: &Place, other: Rect, fixed: Option<Point>, sense: f32) -> Vec<Door> {
    if let Some(at) = fixed {
        return vec![Door { at, outwards: Point::default(), cost: 0.0 }];
    }
    let (Rect { min, max }, own) = (place.rect, place.floor());
    let shared = |[low, high]: [f32; 2], [other_low, other_high]: [f32; 2]| {
        let (from, to) = (low.max(other_low), high.min(other_high));
        if to >= from { from.midpoint(to) } else { low.midpoint(high) }
    };
    let (x, y) = (
        shared([own.min.x, own.max.x], [other.min.x, other.max.x]),
        shared([own.min.y, own.max.y], [other.min.y, other.max.y]),
    );
    let door = |[x, y, right, down]: [f32; 4]| {
        let is_against_flow = place.purpose != super::Purpose::Gate && right * sense * place.direction() < 0.0;
        let cost = AGAINST_THE_FLOW * f32::from(is_against_flow) + PAST_THE_NAME * f32::from(down < 0.0);
        Door { at: Point::new(x, y), outwards: Point::new(right, down), cost }
    };
    [[max.x, y, 1.0, 0.0], [min.x, y, -1.0, 0.0], [x, max.y, 0.0, 1.0], [x, min.y, 0.0, -1.0]].map(door).into()
}

/// The cheapest way of level and upright runs: a plain one if that is clear, or else one along some obstacle.
fn route([starts, ends]: [Vec<Door>; 2], obstacles: &[Rect]) -> Vec<Point> {
    let mut best = (f32::INFINITY, Vec::new());
    for seeks_detours in [false, true] {
        for (out, back) in starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end))) {
            let (start, end) = (out.at, back.at);
            let reach = CLEARANCE.min(start.distance(end) / 2.0);
            let (a, b) = (start + out.outwards * reach, end + back.outwards * reach);
            let (mut xs, mut ys) = (vec![a.x, b.x, a.x.midpoint(b.x)], vec![a.y, b.y, a.y.midpoint(b.y)]);
            if seeks_detours {
                xs = lanes(obstacles.iter().map(|it| [it.min.x, it.max.x]), xs[2]);
                ys = lanes(obstacles.iter().map(|it| [it.min.y, it.max.y]), ys[2]);
            }
            let upright = xs.into_iter().map(|x| [Point::new(x, a.y), Point::new(x, b.y)]);
            for [c, d] in upright.chain(ys.into_iter().map(|y| [Point::new(a.x, y), Point::new(b.x, y)])) {
                let all = [start, a, c, d, b, end];
                let length = way::length(&all) + out.cost + back.cost;
                if length < best.0 {
                    let corners = turns(&all);
                    let crossed = |leg: &[Point]| {
                        obstacles
                            .iter()
                            .filter(|it| it.expand(-1.0).intersects(Rect::between(leg[0], leg[1]).expand(0.5)))
                            .count()
                    };
                    let cost = length
                        + CORNER * corners.len() as f32
                        + CROSSING * corners.windows(2).map(crossed).sum::<usize>() as f32;
                    best = if cost < best.0 { (cost, corners) } else { best };
                }
            }
        }
        if best.0 < CROSSING {
            break;
        }
    }
    if best.1.len() < 2 { vec![starts[0].at, ends[0].at] } else { best.1 }
}

/// Beside the obstacles on one axis, the nearest to `middle`.
fn lanes(spans: impl Iterator<Item = [f32; 2]>, middle: f32) -> Vec<f32> {
    let mut lanes: Vec<f32> = spans.flat_map(|[low, high]| [low - CLEARANCE, high + CLEARANCE]).collect();
    lanes.sort_by(|a, b| (a - middle).abs().total_cmp(&(b - middle).abs()));
    lanes.dedup();
    lanes.truncate(12);
    lanes
}

/// Without the points at which the way goes straight on.
fn turns(points: &[Point]) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for &point in points {
        if let [.., a, b] = kept[..]
            && ((b.x - a.x) * (point.y - b.y) - (b.y - a.y) * (point.x - b.x)).abs() < 0.5
        {
            kept.pop();
        }
        kept.extend(kept.last().is_none_or(|last| last.distance(point) > 0.1).then_some(point));
    }
    kept
}
