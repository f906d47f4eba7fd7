//! Puts the number of a link's priority where it is clear whose it is.

use quisim_core::graph::Diagram;

use super::link::{BADGE_RADIUS, LinkView};
use crate::curve::Curve;
use crate::geometry::Rect;
use crate::spatial::Spatial;

const FIRST_PLACE: f32 = 20.0;
const STEP: f32 = 12.0;
const MOST_PLACES: usize = 40;
/// The numbers of a larger bundle go to the middles of their links.
const LARGEST_BUNDLE: usize = 8;

pub(super) fn place_numbers(diagram: &Diagram, views: &mut [LinkView], links: &[usize]) {
    let mut taken = Spatial::default();
    for &index in links {
        for (end, (_, port)) in [diagram.source(index), diagram.target(index)].into_iter().enumerate() {
            if (2..=LARGEST_BUNDLE).contains(&port.links.len()) {
                let others = port.links.iter().filter(|&&other| other != index).map(|&other| &views[other].curve);
                if let Some((share, spot)) = place(&views[index].curve, end, &Vec::from_iter(others), &taken) {
                    taken.insert(spot, ());
                    views[index].set_number_place(end, share);
                }
            }
        }
    }
}

/// The first free place from an end, 0 or 1, where the curve has parted from the others, or else the first free one.
fn place(curve: &Curve, end: usize, others: &[&Curve], taken: &Spatial<()>) -> Option<(f32, Rect)> {
    let length = curve.length();
    let step = STEP.max(length / MOST_PLACES as f32);
    let places = (0..MOST_PLACES).map(|place| FIRST_PLACE + step * place as f32).take_while(|&at| at < length - STEP);
    let spots = places.map(|at| (end as f32 - at / length).abs()).map(|share| {
        let center = curve.point_at(share);
        (share, Rect::between(center, center).expand(BADGE_RADIUS))
    });
    let mut free = spots.filter(|(_, spot)| taken.within(*spot).next().is_none()).peekable();
    let first = free.peek().copied();
    free.find(|(_, spot)| others.iter().all(|other| other.nearest(spot.center()).0 > BADGE_RADIUS + 2.0)).or(first)
}
