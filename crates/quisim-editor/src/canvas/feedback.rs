//! What is painted over the model to show what the pointer can do, or is doing.

use quisim_core::declaration::Declaration;
use quisim_picture::{Anchor, BlockView, Color, Detail, Font, Point, Rect, SOCKET_RADIUS, Shape, Stroke, link_preview};

use super::draw::Drawing;
use super::gesture::{Drag, Gesture};
use super::target::{self, Landing, Target};
use super::{moving, offer};
use crate::document::Part;
use crate::document::edit::{self, Plug, Slot};

impl Drawing<'_> {
    /// The handles of the selection and of what the pointer is near.
    pub fn handles(&self, hovered: Target, pointer: Option<Point>) {
        let mut shapes = Vec::new();
        let mut growing: Vec<Plug> =
            pointer.into_iter().flat_map(|pointer| target::growing_near(self.board, pointer)).collect();
        match self.session.sole() {
            Some(Part::Block(block)) => {
                let corner = self.board.rect(block).max - Point::new(1.0, 1.0);
                let rect = Rect::between(corner, corner).expand(self.viewport.reach(3.5));
                shapes.push(Shape::Rect { rect, radii: [1.5; 4], fill: self.theme.block, stroke: self.accent(1.5) });
                growing.extend(self.board.plugs(block).filter(|plug| plug.slot == Slot::New));
            }
            Some(Part::Link(link)) => shapes.extend(Plug::ends(self.board.diagram(), link).map(|end| self.ring(end))),
            None => {}
        }
        growing.retain(|plug| self.detail() == Detail::Full && self.board.picture.blocks[plug.block].is_visible);
        growing.into_iter().for_each(|plug| self.new_socket(plug, &mut shapes));
        match hovered {
            Target::Socket(plug) => shapes.push(self.ring(plug)),
            Target::Link(link) => shapes.push(self.glow(link, 0.15)),
            Target::LinkEnd(link, kept) => {
                shapes.push(self.glow(link, 0.15));
                shapes.extend(
                    Plug::ends(self.board.diagram(), link)
                        .into_iter()
                        .filter(|&end| end != kept)
                        .map(|end| self.ring(end)),
                );
            }
            _ => {}
        }
        self.paint(&shapes);
    }

    pub fn drag(&self, drag: &Drag) {
        match &drag.gesture {
            Gesture::Marquee { .. } => {
                let (rect, fill) = (Rect::between(drag.origin, drag.pointer), self.theme.accent.faded(0.08));
                let caught = self.board.caught_by(rect);
                let outlines = caught
                    .map(|block| Shape::outline(self.board.rect(block), BlockView::CORNER_RADIUS, self.accent(1.5)));
                self.paint(
                    &outlines
                        .chain([Shape::Rect { rect, radii: [0.0; 4], fill, stroke: self.accent(1.0) }])
                        .collect::<Vec<_>>(),
                );
            }
            Gesture::Move(moving) => {
                let stroke = Stroke { color: self.theme.accent.faded(0.5), ..self.accent(1.0) };
                let guides = moving.guides.iter().map(|&[from, to]| Shape::segment(from, to, stroke));
                self.paint(&guides.chain(moving.pipe.map(|pipe| self.glow(pipe, 0.4))).collect::<Vec<_>>());
                self.paint(&Vec::from_iter(moving.user.map(|user| self.halo(user))));
            }
            Gesture::Link { start, landing, .. } => {
                self.fitting_sockets(*start);
                match landing {
                    Landing::Fits(end) => {
                        self.loose_link(*start, self.board.center(*end));
                        self.paint(&[self.ring(*end)]);
                    }
                    _ => self.loose_link(*start, drag.pointer),
                }
            }
            Gesture::Resize { .. } | Gesture::Bend { .. } => {}
        }
    }

    pub fn loose_link(&self, start: Plug, end: Point) {
        let center = self.board.center(start);
        let curve = if start.side.is_source() { link_preview(center, end) } else { link_preview(end, center) };
        let stroke = Stroke::new(if start.side.carries_entities() { 2.8 } else { 1.6 }, self.ink(start));
        self.paint(&[Shape::Curve { curve, stroke }, Shape::dot(end, 3.5, stroke.color)]);
    }

    /// Lights up the sockets that fit, and dims the others.
    fn fitting_sockets(&self, start: Plug) {
        let mut shapes = Vec::new();
        let blocks = self
            .board
            .picture
            .blocks_in(self.viewport.visible())
            .filter(|&block| self.board.picture.blocks[block].is_visible);
        for plug in blocks.flat_map(|block| self.board.plugs(block)).filter(|&plug| plug != start) {
            let center = self.board.center(plug);
            if plug.side == start.side.counterpart() && edit::misfit(self.board.diagram(), start, plug).is_none() {
                let glow = if plug.side.carries_entities() { self.theme.pipe } else { self.theme.accent };
                shapes.push(Shape::dot(center, SOCKET_RADIUS + 4.5, glow.faded(0.28)));
                if plug.slot == Slot::New {
                    self.new_socket(plug, &mut shapes);
                }
            } else if plug.slot != Slot::New && self.detail() == Detail::Full {
                shapes.push(Shape::dot(center, SOCKET_RADIUS + 1.0, self.theme.block.faded(0.75)));
            }
        }
        self.paint(&shapes);
    }

    /// A block on its way from the palette.
    pub fn newcomer(&self, declaration: &Declaration, center: Point) {
        let (rect, colors) = (offer::rect_for(declaration, center), self.theme.group(declaration.group));
        let pipe = moving::pipe_near(self.board, center).filter(|_| edit::can_splice(declaration));
        let mut shapes = Vec::from_iter(pipe.map(|pipe| self.glow(pipe, 0.5)));
        shapes.extend(moving::user_at(self.board, declaration, center).map(|user| self.halo(user)));
        shapes.push(Shape::Rect {
            rect,
            radii: [BlockView::CORNER_RADIUS; 4],
            fill: colors.fill.faded(0.7),
            stroke: self.accent(1.5),
        });
        quisim_picture::icon(
            declaration,
            Rect::at(rect.min + Point::new(7.0, 5.0), Point::new(14.0, 14.0)),
            colors.icon,
            &mut shapes,
        );
        shapes.push(Shape::text(
            rect.min + Point::new(25.0, 12.0),
            Anchor::Left,
            declaration.title(),
            Font::Bold,
            12.0,
            self.theme.text,
        ));
        self.paint(&shapes);
    }

    fn new_socket(&self, plug: Plug, shapes: &mut Vec<Shape>) {
        let (center, stroke) = (self.board.center(plug), Stroke::new(1.2, self.ink(plug)));
        shapes.push(Shape::Circle { center, radius: SOCKET_RADIUS + 1.0, fill: self.theme.block, stroke });
        shapes.extend(
            [Point::new(3.0, 0.0), Point::new(0.0, 3.0)].map(|arm| Shape::segment(center - arm, center + arm, stroke)),
        );
    }

    /// Marks the block that takes what is being dragged.
    fn halo(&self, block: usize) -> Shape {
        let (rect, radii) = (self.board.rect(block).expand(6.0), [BlockView::CORNER_RADIUS + 6.0; 4]);
        Shape::Rect { rect, radii, fill: self.theme.accent.faded(0.12), stroke: self.accent(2.5) }
    }

    fn ring(&self, plug: Plug) -> Shape {
        Shape::Circle {
            center: self.board.center(plug),
            radius: SOCKET_RADIUS + 2.5,
            fill: Color::NONE,
            stroke: self.accent(1.8),
        }
    }

    fn ink(&self, plug: Plug) -> Color {
        if plug.side.carries_entities() { self.theme.pipe } else { self.theme.wire }
    }

    fn accent(&self, pixels: f32) -> Stroke {
        Stroke::new(self.viewport.reach(pixels), self.theme.accent)
    }
}
