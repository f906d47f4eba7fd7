//! The shapes of a block, without what it shows inside.

use quisim_core::declaration::Role;
use quisim_core::graph::Attributes;
use quisim_core::graph::Block;

use crate::block::size::{
    self, CAPTION_SIZE, HEADER_INSET, ICON_SIZE, LABEL_INSET, LABEL_SIZE, NOTE_PADDING, TITLE_SIZE,
};
use crate::block::{BlockView, SOCKET_RADIUS, SocketView, written_color};
use crate::geometry::{Point, Rect};
use crate::icon::icon;
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text::{self, LINE_HEIGHT};
use crate::theme::Theme;
use crate::{Pose, Symbol};

/// How much is worth drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// One patch of colour for each block.
    Patches,
    /// Names and figures at a readable size, without sockets and wires; see [`BlockView::card_shapes`].
    Cards,
    Full,
}

impl Detail {
    /// What can still be made out at a magnification.
    pub fn at_zoom(zoom: f32) -> Self {
        match zoom {
            ..0.14 => Self::Patches,
            ..0.58 => Self::Cards,
            _ => Self::Full,
        }
    }
}

impl BlockView {
    pub const CORNER_RADIUS: f32 = 7.0;

    /// Frame, title bar, sockets and footer, or a Note with its text. A hidden block has them too.
    pub fn shapes(&self, block: &Block, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.frame(block, theme, shapes);
        let (fill, header) = (self.fill(block, theme), self.header_fill(block, theme));
        if self.is_note {
            self.note_text(block, theme.on(fill), shapes);
        } else if self.is_frame {
            self.frame_title(block, theme, TITLE_SIZE + 1.0, shapes);
        } else {
            self.title(block, theme.on(header), shapes);
            self.sockets.iter().for_each(|socket| socket.shapes(theme, theme.on(fill).muted_text, shapes));
            self.footer.shapes(self.rect, theme.on(fill), shapes);
        }
    }

    /// The frame and the name alone, in type of at least a given size.
    pub(crate) fn bare_shapes(&self, block: &Block, least: f32, theme: &Theme, shapes: &mut Vec<Shape>) {
        self.frame(block, theme, shapes);
        let (size, ink) = (least.max(TITLE_SIZE + 2.0), theme.on(self.header_fill(block, theme)).text);
        if self.is_frame {
            return self.frame_title(block, theme, size, shapes);
        }
        let name = text::elide(size::name(block), Font::Bold, size, self.header.width() - 4.0);
        shapes.push(Shape::text(self.header.center(), Anchor::Center, name, Font::Bold, size, ink));
    }

    fn frame(&self, block: &Block, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (radius, fill, border) = (Self::CORNER_RADIUS, self.fill(block, theme), self.border(block, theme));
        if self.is_backdrop() {
            return shapes.push(Shape::Rect { rect: self.rect, radii: [radius; 4], fill, stroke: border });
        }
        if matches!(block.role(), Role::Instance | Role::Frame) {
            shapes.push(Shape::Rect {
                rect: self.rect.translate(Point::new(5.0, 5.0)),
                radii: [radius; 4],
                fill,
                stroke: border,
            });
        } else if fill.0[3] == u8::MAX {
            shapes.push(Shape::filled(
                self.rect.expand(0.5).translate(Point::new(0.0, 1.5)),
                radius + 1.0,
                theme.shadow,
            ));
        }
        let header = self.header_fill(block, theme);
        shapes.push(Shape::filled(self.rect, radius, fill));
        shapes.push(Shape::Rect {
            rect: self.header,
            radii: [radius, radius, 0.0, 0.0],
            fill: header,
            stroke: Stroke::NONE,
        });
        shapes.push(Shape::outline(self.rect, radius, border));
    }

    pub fn patch(&self, block: &Block, theme: &Theme) -> Shape {
        let solid = || self.header_fill(block, theme).faded(0.7).over(theme.group(block.declaration.group).icon);
        Shape::filled(self.rect, 0.0, if self.is_backdrop() { self.fill(block, theme) } else { solid() })
    }

    pub(super) fn border(&self, block: &Block, theme: &Theme) -> Stroke {
        let usual = match () {
            () if self.is_note => theme.note_border,
            () if self.is_frame => frame_color(block, theme).faded(0.45),
            () => theme.block_border,
        };
        Stroke::new(1.0, written_color(block, "borderColor").unwrap_or(usual))
    }

    pub(super) fn frame_title(&self, block: &Block, theme: &Theme, size: f32, shapes: &mut Vec<Shape>) {
        let name = text::elide(size::name(block), Font::Bold, size, self.header.width() - 2.0 * HEADER_INSET);
        let (at, color) =
            (Point::new(self.header.min.x + 10.0, self.header.center().y + 3.0), frame_color(block, theme));
        let ink = if color.contrast(theme.canvas) < 3.0 { theme.text } else { color };
        shapes.push(Shape::text(at, Anchor::Left, name, Font::Bold, size, ink));
    }

    /// The colour behind its body; see [`Theme::on`].
    pub fn fill(&self, block: &Block, theme: &Theme) -> Color {
        let own = written_color(block, "fillColor");
        if self.is_note {
            own.or(written_color(block, "color")).unwrap_or(theme.note)
        } else if self.is_frame {
            own.unwrap_or(frame_color(block, theme).faded(0.06))
        } else {
            own.unwrap_or(theme.block)
        }
    }

    pub(super) fn header_fill(&self, block: &Block, theme: &Theme) -> Color {
        let tint = self.tint.map(|tint| tint.color(theme).faded(0.16).over(theme.block));
        own_header_fill(block).or(tint).unwrap_or(theme.group(block.declaration.group).fill)
    }

    /// The name comes first. The type has what room is left.
    fn title(&self, block: &Block, theme: &Theme, shapes: &mut Vec<Shape>) {
        let (middle, right) = (self.header.center().y, self.header.max.x - HEADER_INSET);
        let (start, is_colored) = (self.header.min.x + HEADER_INSET, own_header_fill(block).is_some());
        let usual = self.tint.map_or(theme.group(block.declaration.group).icon, |tint| tint.color(theme));
        let area = Rect::at(Point::new(start, middle - ICON_SIZE / 2.0), Point::new(ICON_SIZE, ICON_SIZE));
        let ink = if is_colored { theme.text } else { usual };
        match Symbol::named(&block.text("symbol")) {
            Some(symbol) => shapes.push(symbol.shape(area.center(), ICON_SIZE + 3.0, ink, Pose::default())),
            None => icon(block.declaration, area, ink, shapes),
        }
        let (left, kind) = (start + ICON_SIZE + size::ICON_GAP, size::type_title(block));
        let name = text::elide(size::name(block), Font::Bold, TITLE_SIZE, right - left);
        let room = right - left - text::width(&name, Font::Bold, TITLE_SIZE) - size::CAPTION_GAP;
        if name != kind && text::width(kind, Font::Regular, CAPTION_SIZE) <= room + 0.5 {
            let color = if is_colored { theme.text } else { theme.muted_text };
            shapes.push(Shape::text(
                Point::new(right, middle),
                Anchor::Right,
                kind,
                Font::Regular,
                CAPTION_SIZE,
                color,
            ));
        }
        shapes.push(Shape::text(Point::new(left, middle), Anchor::Left, name, Font::Bold, TITLE_SIZE, theme.text));
    }

    fn note_text(&self, block: &Block, theme: &Theme, shapes: &mut Vec<Shape>) {
        let area = self.rect.expand(-NOTE_PADDING);
        let size = size::note_font_size(block);
        let pitch = size * LINE_HEIGHT;
        let lines = size::note_lines(block, area.width(), (((area.height() + NOTE_PADDING) / pitch) as usize).max(1));
        let spare = (area.height() - pitch * lines.len() as f32).min(NOTE_PADDING);
        let color = written_color(block, "fontColor").unwrap_or(theme.text);
        for (row, (line, font)) in lines.into_iter().enumerate() {
            let at = area.min + Point::new(0.0, spare / 2.0 + pitch * (row as f32 + 0.5));
            shapes.push(Shape::text(at, Anchor::Left, line, font, size, color));
        }
    }
}

fn frame_color(block: &Block, theme: &Theme) -> Color {
    written_color(block, "color").unwrap_or(theme.accent)
}

/// The `color` of a block that creates entities is theirs, not its own.
fn own_header_fill(block: &Block) -> Option<Color> {
    let is_for_entities = block.declaration.attributes.iter().any(|attribute| attribute.name == "color");
    written_color(block, "color").filter(|_| !is_for_entities)
}

impl SocketView {
    fn shapes(&self, theme: &Theme, ink: Color, shapes: &mut Vec<Shape>) {
        let center = self.center;
        if let Some((tag, rect)) = self.tag.as_ref().zip(self.tag_rect()) {
            let stroke = Stroke::new(1.2, if self.side.carries_entities() { theme.pipe } else { theme.wire });
            shapes.push(Shape::segment(center, rect.center(), stroke));
            shapes.push(Shape::Rect { rect, radii: [rect.height() / 2.0; 4], fill: theme.block, stroke });
            shapes.push(Shape::text(rect.center(), Anchor::Center, &**tag, Font::Bold, LABEL_SIZE, theme.text));
        }
        shapes.push(match self.side.carries_entities() {
            true => Shape::dot(center, SOCKET_RADIUS + 0.3, theme.pipe),
            false => {
                let stroke = Stroke::new(1.0, theme.wire);
                Shape::Circle { center, radius: SOCKET_RADIUS - 0.5, fill: theme.data_socket, stroke }
            }
        });
        let (inset, anchor) =
            if self.side.is_source() { (-LABEL_INSET, Anchor::Right) } else { (LABEL_INSET, Anchor::Left) };
        shapes.push(Shape::text(center + Point::new(inset, 0.0), anchor, &*self.label, Font::Regular, LABEL_SIZE, ink));
    }
}
