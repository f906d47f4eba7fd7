//! Puts the number of a link's priority where it is clear whose it is.

use quisim_core::graph::Graph;

use super::link::{BADGE_RADIUS, LinkView};
use crate::geometry::Rect;
use crate::spatial::Spatial;

const FIRST_PLACE: f32 = 20.0;
const STEP: f32 = 12.0;
const MOST_PLACES: usize = 40;
const MOST_COMPARED: usize = 4;

/// Each goes to the first place from its socket where the link has parted from the others of that socket.
pub(super) fn place_numbers(graph: &Graph, views: &mut [LinkView], links: &[usize]) {
    let mut taken = Spatial::default();
    for &index in links {
        for (end, (_, port)) in [graph.source(index), graph.target(index)].into_iter().enumerate() {
            if port.links.len() < 2 {
                continue;
            }
            let curve = &views[index].curve;
            let length = curve.length().max(1.0);
            let step = STEP.max(length / MOST_PLACES as f32);
            let places = (0..MOST_PLACES).map(|place| FIRST_PLACE + step * place as f32);
            let shares =
                places.take_while(|&place| place < length - STEP).map(|place| (end as f32 - place / length).abs());
            let spot = |share: f32| Rect::between(curve.point_at(share), curve.point_at(share)).expand(BADGE_RADIUS);
            let mut free =
                shares.map(|share| (share, spot(share))).filter(|(_, spot)| taken.within(*spot).next().is_none());
            let others = port.links.iter().filter(|&&other| other != index).take(MOST_COMPARED);
            let is_apart = |spot: &Rect| {
                others.clone().all(|&other| views[other].curve.nearest(spot.center()).0 > BADGE_RADIUS + 2.0)
            };
            let first = free.next();
            let found = first.into_iter().chain(free).find(|(_, spot)| is_apart(spot)).or(first);
            let (share, spot) = found.unwrap_or_else(|| (0.5, spot(0.5)));
            taken.insert(spot, ());
            views[index].set_number_place(end, share);
        }
    }
}
