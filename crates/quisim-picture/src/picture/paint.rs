//! The shapes of a block, without what it shows inside.

use quisim_core::graph::{Attributes, Block};

use crate::block::size::{
    self, CAPTION_SIZE, HEADER_INSET, ICON_SIZE, LABEL_INSET, LABEL_SIZE, NOTE_PADDING, TITLE_SIZE,
};
use crate::block::{BlockView, SOCKET_RADIUS, SocketView, written_color};
use crate::geometry::{Point, Rect};
use crate::icon::icon;
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text::{self, LINE_HEIGHT};
use crate::theme::Theme;

/// How much is worth drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// One patch of colour for each block.
    Patches,
    /// Blocks with their titles.
    Titles,
    Full,
}

impl Detail {
    /// What can still be made out at a magnification.
    pub fn at_zoom(zoom: f32) -> Self {
        match zoom {
            ..0.25 => Self::Patches,
            ..0.45 => Self::Titles,
            _ => Self::Full,
        }
    }
}

impl BlockView {
    pub const CORNER_RADIUS: f32 = 7.0;

    /// Frame, title bar, sockets and footer, or a Note with its text. A hidden block has them too.
    pub fn shapes(&self, block: &Block, theme: &Theme, detail: Detail, shapes: &mut Vec<Shape>) {
        let radius = Self::CORNER_RADIUS;
        let border = if self.is_note { theme.note_border } else { theme.block_border };
        let border = Stroke::new(1.0, written_color(block, "borderColor").unwrap_or(border));
        let fill = self.fill(block, theme);
        if self.is_note {
            shapes.push(Shape::Rect { rect: self.rect, radii: [radius; 4], fill, stroke: border });
            if detail > Detail::Patches {
                self.note_text(block, theme.on(fill), shapes);
            }
            return;
        }
        let header = self.header_fill(block, theme);
        if detail == Detail::Patches {
            let edge = theme.group(block.declaration.group).icon;
            shapes.push(Shape::filled(self.rect, 0.0, header.faded(0.7).over(edge)));
            return;
        }
        if detail == Detail::Full && fill.0[3] == u8::MAX {
            shapes.push(Shape::filled(
                self.rect.expand(0.5).translate(Point::new(0.0, 1.5)),
                radius + 1.0,
                theme.shadow,
            ));
        }
        shapes.push(Shape::filled(self.rect, radius, fill));
        shapes.push(Shape::Rect {
            rect: self.header,
            radii: [radius, radius, 0.0, 0.0],
            fill: header,
            stroke: Stroke::NONE,
        });
        shapes.push(Shape::outline(self.rect, radius, border));
        self.title(block, theme.on(header), detail, shapes);
        if detail == Detail::Full {
            let ink = theme.on(fill).muted_text;
            self.sockets.iter().for_each(|socket| socket.shapes(theme, ink, shapes));
            self.footer.shapes(self.rect, theme.on(fill), shapes);
        }
    }

    /// The colour behind its body; see [`Theme::on`].
    pub fn fill(&self, block: &Block, theme: &Theme) -> Color {
        let own = written_color(block, "fillColor");
        if self.is_note {
            own.or(written_color(block, "color")).unwrap_or(theme.note)
        } else {
            own.unwrap_or(theme.block)
        }
    }

    fn header_fill(&self, block: &Block, theme: &Theme) -> Color {
        let tint = self.tint.map(|tint| tint.color(theme).faded(0.16).over(theme.block));
        own_header_fill(block).or(tint).unwrap_or(theme.group(block.declaration.group).fill)
    }

    fn title(&self, block: &Block, theme: &Theme, detail: Detail, shapes: &mut Vec<Shape>) {
        let (middle, right) = (self.header.center().y, self.header.max.x - HEADER_INSET);
        let mut left = self.header.min.x + HEADER_INSET;
        let is_colored = own_header_fill(block).is_some();
        if detail == Detail::Full {
            let usual = self.tint.map_or(theme.group(block.declaration.group).icon, |tint| tint.color(theme));
            let color = if is_colored { theme.text } else { usual };
            let area = Rect::at(Point::new(left, middle - ICON_SIZE / 2.0), Point::new(ICON_SIZE, ICON_SIZE));
            icon(block.declaration, area, color, shapes);
            left += ICON_SIZE + size::ICON_GAP;
        }
        let title = text::elide(block.declaration.title(), Font::Bold, TITLE_SIZE, right - left);
        let room = right - left - text::width(&title, Font::Bold, TITLE_SIZE) - size::CAPTION_GAP;
        shapes.push(Shape::text(Point::new(left, middle), Anchor::Left, title, Font::Bold, TITLE_SIZE, theme.text));
        let caption = text::elide(&size::caption(block), Font::Regular, CAPTION_SIZE, room);
        if !caption.is_empty() {
            let color = if is_colored || block.setting("label").is_some() { theme.text } else { theme.muted_text };
            shapes.push(Shape::text(
                Point::new(right, middle),
                Anchor::Right,
                caption,
                Font::Regular,
                CAPTION_SIZE,
                color,
            ));
        }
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

/// The `color` of a block that creates entities is theirs, not its own.
fn own_header_fill(block: &Block) -> Option<Color> {
    let is_for_entities = block.declaration.attributes.iter().any(|attribute| attribute.name == "color");
    written_color(block, "color").filter(|_| !is_for_entities)
}

impl SocketView {
    fn shapes(&self, theme: &Theme, ink: Color, shapes: &mut Vec<Shape>) {
        let center = self.center;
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
