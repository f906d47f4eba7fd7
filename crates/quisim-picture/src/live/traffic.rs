//! Entities on the pipes and values on the wires.

use crate::{Detail, LinkView, Picture, Point, Shape, Stroke, Theme};
use quisim_core::declaration::Side;
use quisim_runner::message::Frame;

use super::flights::Flights;
use super::token::{self, ValueTag, pill};
use super::{Sight, words};

pub(super) struct Traffic<'a> {
    pub sight: &'a Sight<'a>,
    pub flights: &'a Flights,
    pub frame: &'a Frame,
    pub picture: &'a Picture,
    pub zoom: f32,
}

impl Traffic<'_> {
    pub fn shapes(&self, theme: &Theme, shapes: &mut Vec<Shape>) {
        let is_close = Detail::at_zoom(self.zoom) == Detail::Full;
        for (pipe, view) in self.flights.busy_pipes.iter().filter_map(|&pipe| Some((pipe, self.view(pipe)?))) {
            shapes.push(Shape::Curve { curve: view.curve.clone(), stroke: Stroke::new(8.0, theme.pipe.faded(0.25)) });
            if let Some(count) = self.count(pipe).filter(|_| is_close) {
                pill(view.curve.point_at(0.5), &words::count(count as u64), 9.5, theme.success_fill, theme, shapes);
            }
        }
        for (view, value, share) in self
            .flights
            .pulses()
            .filter(|_| is_close)
            .filter_map(|(wire, value, share)| Some((self.view(wire)?, value, share)))
        {
            shapes.push(Shape::Curve {
                curve: view.curve.clone(),
                stroke: Stroke::new(2.5, theme.accent.faded(0.6 * (1.0 - share))),
            });
            let tag = ValueTag::of(value);
            let margin = ((tag.rect(Point::default()).width() / 2.0 + 2.0) / view.curve.length()).min(0.5);
            let center = view.curve.point_at(margin + (1.0 - 2.0 * margin) * eased(share));
            let (rect, blocks) = (tag.rect(center), &self.picture.blocks);
            if self
                .picture
                .blocks_in(rect)
                .all(|block| blocks[block].is_backdrop() || !blocks[block].rect.intersects(rect))
            {
                tag.shapes(center, theme.accent, theme, shapes);
            }
        }
        for (pipes, share) in &self.flights.firings {
            let (diagram, views) =
                (&self.sight.draft.diagram, Vec::from_iter(pipes.iter().filter_map(|&pipe| self.view(pipe))));
            let Some(center) = along(&views, eased(*share)) else { continue };
            let ends = pipes.iter().flat_map(|&pipe| [diagram.links[pipe].from.block, diagram.links[pipe].to.block]);
            let states =
                Vec::from_iter(ends.filter(|&block| diagram.blocks[block].is(quisim_core::blocks::types::STATE)));
            let fill = if *share < 0.5 { states.first() } else { states.last() }
                .map_or(theme.entity, |&it| super::agents::color(diagram, it, theme));
            shapes.push(Shape::Circle {
                center,
                radius: (4.0 / self.zoom).clamp(6.0, 30.0),
                fill,
                stroke: Stroke::new(1.5, theme.canvas),
            });
        }
        for (flight, share) in self.flights.under_way() {
            let pipes: Vec<&LinkView> = flight.pipes.iter().filter_map(|&pipe| self.view(pipe)).collect();
            let Some(center) = along(&pipes, eased(share)) else { continue };
            let is_followed = self.frame.followed() == Some(flight.entity.number);
            if is_close {
                shapes.push(Shape::dot(center, 13.0, theme.canvas.faded(0.85)));
                let token = self.sight.token(&flight.entity, center, 11.0);
                token.shapes(theme, shapes);
                token.number(theme, shapes);
            } else {
                let stroke = if is_followed { Stroke::new(2.0 / self.zoom, theme.highlight) } else { Stroke::NONE };
                shapes.push(Shape::Circle {
                    center,
                    radius: (4.5 / self.zoom).min(30.0),
                    fill: token::fill(&flight.entity, theme),
                    stroke,
                });
            }
        }
    }

    /// For a link of the whole diagram that is drawn.
    fn view(&self, link: usize) -> Option<&LinkView> {
        Some(&self.picture.links[self.sight.level.link_place(link)?]).filter(|view| view.is_visible)
    }

    /// How many have passed a pipe in this run. Only a counting block at one end that has no other pipe there can tell.
    fn count(&self, pipe: usize) -> Option<f64> {
        let link = &self.sight.level.whole.links[pipe];
        [(link.from.block, Side::Outlet), (link.to.block, Side::Inlet)].into_iter().find_map(|(index, side)| {
            let block = &self.sight.level.whole.blocks[index];
            let is_alone = block.ports(side).iter().map(|port| port.links.len()).sum::<usize>() == 1;
            let (port, _) = block.port("measureNumPassed").filter(|_| is_alone)?;
            Some(self.frame.block(index)?.measures[port].number())
        })
    }
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// A point of the way along the pipes, which leads straight across the blocks between them.
fn along(pipes: &[&LinkView], share: f32) -> Option<Point> {
    let curve = |leg: usize| &pipes[leg].curve;
    let crossing =
        |leg: usize| if leg + 1 < pipes.len() { curve(leg).end().distance(curve(leg + 1).start()) } else { 0.0 };
    let mut left = share * (0..pipes.len()).map(|leg| curve(leg).length() + crossing(leg)).sum::<f32>();
    for leg in 0..pipes.len() {
        if left < curve(leg).length() {
            return Some(curve(leg).point_at(left / curve(leg).length()));
        }
        left -= curve(leg).length();
        if left < crossing(leg) {
            return Some(curve(leg).end().lerp(curve(leg + 1).start(), left / crossing(leg)));
        }
        left -= crossing(leg);
    }
    Some(pipes.last()?.curve.end())
}
