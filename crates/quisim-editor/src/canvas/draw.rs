//! Paints the part of the model that is in sight.

use egui::Painter;
use quisim_core::graph::Attributes;
use quisim_core::graph::LinkKind;
use quisim_picture::{Anchor, BlockView, Detail, Font, Point, Rect, Shape, Stroke, Theme};

use super::board::Board;
use crate::document::Part;
use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets::paint::color;
use crate::widgets::viewport::Viewport;

pub(super) struct Drawing<'a> {
    pub painter: &'a Painter,
    pub theme: &'a Theme,
    pub board: &'a Board,
    pub viewport: &'a Viewport,
    pub session: &'a Session,
    pub runner: &'a Runner,
}

impl Drawing<'_> {
    pub fn paint(&self, shapes: &[Shape]) {
        self.viewport.transform().paint(self.painter, shapes);
    }

    fn paint_faded(&self, shapes: &[Shape], opacity: f32) {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        self.viewport.transform().paint(&painter, shapes);
    }

    pub fn detail(&self) -> Detail {
        self.viewport.detail()
    }

    /// `hidden_link` is being drawn by a gesture instead.
    pub fn model(&self, hidden_link: Option<usize>) {
        self.painter.rect_filled(self.viewport.area, 0.0, color(self.theme.canvas));
        self.grid();
        let (picture, visible) = (&self.board.picture, self.viewport.visible());
        let blocks =
            |notes| picture.blocks_in(visible).filter(move |&block| picture.blocks[block].is_backdrop() == notes);
        let is_near_enough = |link: usize| {
            self.detail() == Detail::Full
                || picture.links[link].kind == LinkKind::Pipe
                || self.session.is_selected(Part::Link(link))
        };
        let links: Vec<_> =
            picture.links_in(visible).filter(|&link| Some(link) != hidden_link && is_near_enough(link)).collect();
        blocks(true).for_each(|block| self.block(block));
        self.links(&links);
        blocks(false).for_each(|block| self.block(block));
        self.references();
        if self.detail() == Detail::Full {
            let mut shapes = Vec::new();
            let views = links.iter().map(|&link| &picture.links[link]).filter(|view| view.is_visible);
            views.for_each(|view| view.priority_shapes(self.theme, &mut shapes));
            self.paint(&shapes);
        }
    }

    fn grid(&self) {
        let mut pitch = 20.0 * self.viewport.zoom;
        while pitch < 16.0 {
            pitch *= 2.0;
        }
        let (area, origin) = (self.viewport.area, self.viewport.transform().origin);
        let lines = |start: f32, origin: f32, length: f32| {
            (0..=(length / pitch) as u16)
                .map(move |line| (start + (origin - start).rem_euclid(pitch) + pitch * f32::from(line)).round())
        };
        let mut mesh = egui::Mesh::default();
        for y in lines(area.top(), origin.y, area.height()) {
            for x in lines(area.left(), origin.x, area.width()) {
                mesh.add_colored_rect(
                    egui::Rect::from_min_size(egui::pos2(x - 1.0, y - 1.0), egui::vec2(2.0, 2.0)),
                    color(self.theme.grid_dot.faded(0.8)),
                );
            }
        }
        self.painter.add(mesh);
    }

    fn links(&self, links: &[usize]) {
        let (mut shapes, mut ghosts) = (Vec::new(), Vec::new());
        for &link in links {
            let view = &self.board.picture.links[link];
            let is_selected = self.session.is_selected(Part::Link(link));
            if is_selected {
                shapes.push(self.glow(link, 0.4));
            }
            let ends = &self.board.diagram().links[link];
            if view.is_visible && self.detail() == Detail::Cards {
                let stroke = Stroke { width: self.viewport.reach(1.8), ..view.stroke(self.theme) };
                shapes.push(Shape::Curve { curve: view.curve.clone(), stroke });
            } else if view.is_visible {
                view.shapes(self.theme, self.detail(), &mut shapes);
            } else if [ends.from, ends.to].iter().any(|end| self.session.is_selected(Part::Block(end.block))) {
                view.shapes(self.theme, self.detail(), &mut ghosts);
            }
        }
        self.paint(&shapes);
        self.paint_faded(&ghosts, 0.35);
    }

    pub fn glow(&self, link: usize, opacity: f32) -> Shape {
        let view = &self.board.picture.links[link];
        let width = view.stroke(self.theme).width + self.viewport.reach(5.0);
        Shape::Curve { curve: view.curve.clone(), stroke: Stroke::new(width, self.theme.accent.faded(opacity)) }
    }

    /// A hidden block shows faintly while it is selected.
    fn block(&self, index: usize) {
        let (view, block) = (&self.board.picture.blocks[index], &self.board.diagram().blocks[index]);
        let is_selected = self.session.is_selected(Part::Block(index));
        if !view.is_visible && !is_selected {
            return;
        }
        let (mut shapes, rect) =
            (Vec::new(), if self.detail() == Detail::Cards { view.card(self.viewport.zoom) } else { view.rect });
        if is_selected {
            let width = self.viewport.reach(2.0).max(1.5);
            let stroke = Stroke::new(width, self.theme.accent);
            shapes.push(Shape::outline(rect.expand(width / 2.0 + 0.3), BlockView::CORNER_RADIUS + width / 2.0, stroke));
        }
        match self.detail() {
            Detail::Patches => shapes.push(view.patch(block, self.theme)),
            Detail::Cards => {
                self.runner.sight().card_shapes(index, &self.board.picture, self.viewport.zoom, self.theme, &mut shapes)
            }
            Detail::Full => {
                view.shapes(block, self.theme, &mut shapes);
                self.runner.sight().body_shapes(index, &self.board.picture, self.theme, &mut shapes);
            }
        }
        let is_switched_off =
            block.setting("active").is_some() && !block.flag("active") && block.wire_into("active").is_none();
        self.paint_faded(&shapes, if view.is_visible && !is_switched_off { 1.0 } else { 0.45 });
        self.problem_mark(index, rect);
    }

    fn problem_mark(&self, block: usize, rect: Rect) {
        let Some(is_error) = self.board.problems(block).map(|problem| problem.is_error()).max() else { return };
        let fill = if is_error { self.theme.error } else { self.theme.highlight };
        let (center, radius) = (Point::new(rect.max.x - 1.0, rect.min.y + 1.0), self.viewport.reach(5.0).max(7.5));
        self.paint(&[
            Shape::Circle { center, radius, fill, stroke: Stroke::new(1.5, self.theme.canvas) },
            Shape::text(center, Anchor::Center, "!", Font::Bold, radius * 1.4, self.theme.on(fill).text),
        ]);
    }
}
