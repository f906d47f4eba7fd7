//! Entities on the pipes and values on the wires.

use quisim_picture::{Picture, Point, Shape, Stroke, Theme};

use super::token::{Token, pill, value_tag};
use crate::run::flights::Flights;
use crate::run::words;

pub(super) fn shapes(
    flights: &Flights,
    followed: Option<u64>,
    picture: &Picture,
    theme: &Theme,
    shapes: &mut Vec<Shape>,
) {
    let visible = |link: usize| Some(&picture.links[link]).filter(|view| view.is_visible);
    for (view, count) in flights.counts.iter().filter_map(|(&pipe, count)| Some((visible(pipe)?, count))) {
        pill(view.curve.point_at(0.5), &words::count(*count), 9.5, theme.success_fill, theme, shapes);
    }
    for (view, value, share) in flights.pulses().filter_map(|(wire, value, share)| Some((visible(wire)?, value, share)))
    {
        shapes.push(Shape::Curve {
            curve: view.curve.clone(),
            stroke: Stroke::new(2.5, theme.accent.faded(0.6 * (1.0 - share))),
        });
        value_tag(view.curve.point_at(eased(share)), value, theme.accent, theme, shapes);
    }
    for (flight, share) in
        flights.under_way().filter(|(flight, _)| flight.pipes.iter().any(|&pipe| visible(pipe).is_some()))
    {
        let center = along(picture, &flight.pipes, eased(share));
        shapes.push(Shape::dot(center, 10.0, theme.canvas));
        Token { tag: &flight.entity, center, radius: 8.5, is_followed: followed == Some(flight.entity.number) }
            .shapes(theme, shapes);
    }
}

/// From so far away that no number could be read.
pub(super) fn dots(flights: &Flights, picture: &Picture, theme: &Theme, shapes: &mut Vec<Shape>) {
    let seen =
        flights.under_way().filter(|(flight, _)| flight.pipes.iter().any(|&pipe| picture.links[pipe].is_visible));
    shapes.extend(
        seen.map(|(flight, share)| Shape::dot(along(picture, &flight.pipes, eased(share)), 10.0, theme.accent)),
    );
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// A point of the way along the pipes, which leads straight across the blocks between them.
fn along(picture: &Picture, pipes: &[usize], share: f32) -> Point {
    let curve = |leg: usize| &picture.links[pipes[leg]].curve;
    let crossing =
        |leg: usize| if leg + 1 < pipes.len() { curve(leg).end().distance(curve(leg + 1).start()) } else { 0.0 };
    let mut left = share * (0..pipes.len()).map(|leg| curve(leg).length() + crossing(leg)).sum::<f32>();
    for leg in 0..pipes.len() {
        if left < curve(leg).length() {
            return curve(leg).point_at(left / curve(leg).length());
        }
        left -= curve(leg).length();
        if left < crossing(leg) {
            return curve(leg).end().lerp(curve(leg + 1).start(), left / crossing(leg));
        }
        left -= crossing(leg);
    }
    curve(pipes.len() - 1).end()
}
