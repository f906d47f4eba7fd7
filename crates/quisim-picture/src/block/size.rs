//! How large a block is unless its text says otherwise.

use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Role, Shown};
use quisim_core::graph::{Attributes, Block};

use crate::geometry::{Point, snap_up};
use crate::shape::Font;
use crate::text::{self, LINE_HEIGHT};

pub(crate) const HEADER_HEIGHT: f32 = 24.0;
pub(crate) const HEADER_INSET: f32 = 7.0;
pub(crate) const ICON_SIZE: f32 = 14.0;
pub(crate) const ICON_GAP: f32 = 4.0;
pub(crate) const TITLE_SIZE: f32 = 12.0;
pub(crate) const CAPTION_SIZE: f32 = 9.5;
pub(crate) const CAPTION_GAP: f32 = 7.0;
pub(crate) const FIRST_SOCKET: f32 = 40.0;
pub(crate) const SOCKET_PITCH: f32 = 20.0;
pub(crate) const LABEL_INSET: f32 = 9.0;
pub(crate) const LABEL_SIZE: f32 = 9.5;
pub(crate) const CODE_SIZE: f32 = 9.5;
pub(crate) const NOTE_PADDING: f32 = 10.0;

/// A block grows up to this width for its caption.
const WIDEST_FOR_CAPTION: f32 = 200.0;
const WIDEST_CODE: f32 = 160.0;
const MOST_CODE_LINES: usize = 5;
const WIDEST_NOTE_IN_EMS: f32 = 44.0;
const MOST_NOTE_LINES: usize = 200;

/// About the size of a fresh block of this type.
pub fn default_size(declaration: &Declaration) -> Point {
    let shown = declaration.sockets.iter().filter(|socket| socket.shown == Shown::Always);
    let right = shown.clone().filter(|socket| socket.side.is_source()).count();
    let (least, usual) = (least(declaration, right.max(shown.count() - right), 0.0), usual(declaration));
    Point::new(usual.x.max(least.x), usual.y.max(least.y))
}

fn usual(declaration: &Declaration) -> Point {
    let [width, height] = declaration.look.size;
    Point::new(width.into(), height.into())
}

/// `margins` is the width that the sockets' labels take.
pub(crate) fn least(declaration: &Declaration, rows: usize, margins: f32) -> Point {
    match declaration.role {
        Role::Note => Point::new(30.0, 30.0),
        _ => Point::new(snap_up(margins + 10.0).max(60.0), FIRST_SOCKET + SOCKET_PITCH * rows as f32),
    }
}

pub(crate) fn natural(block: &Block, margins: f32, width: Option<f32>) -> Point {
    if block.is(types::NOTE) {
        return note_size(block, width);
    }
    let title = text::width(type_title(block), Font::Regular, CAPTION_SIZE);
    let caption = if name(block) == type_title(block) { 0.0 } else { text::width(name(block), Font::Bold, TITLE_SIZE) };
    let header = 2.0 * HEADER_INSET + ICON_SIZE + ICON_GAP + title + CAPTION_GAP + caption;
    let usual = usual(block.declaration);
    let mut size = Point::new(usual.x.max(header.min(WIDEST_FOR_CAPTION.max(title + 130.0))), usual.y);
    if let Some(code) = code(block) {
        let room = width.map_or(WIDEST_CODE.max(size.x - margins), |width| width - margins);
        let lines = text::wrap(&code, Font::Mono, CODE_SIZE, room, MOST_CODE_LINES);
        let widest = lines.iter().map(|line| text::width(line, Font::Mono, CODE_SIZE)).fold(0.0, f32::max);
        size.x = size.x.max(margins + widest + 1.0);
        size.y = size.y.max(HEADER_HEIGHT + 12.0 + CODE_SIZE * LINE_HEIGHT * lines.len() as f32);
    } else if block.is(types::STATISTICS) {
        size.y = size.y.max(30.0 + 36.0 * block.count("numParameters").min(8) as f32);
    } else if block.is(types::RANDOM_DISCRETE) && !block.list("labels").is_empty() {
        size.x = size.x.max(160.0);
        size.y = size.y.max(36.0 + 14.0 * block.list("labels").len().min(6) as f32);
    }
    Point::new(snap_up(size.x), snap_up(size.y))
}

/// What a block is called on the canvas. Without a label or an id of its own, that is its type.
pub(crate) fn name(block: &Block) -> &str {
    block.label().or(block.has_id.then_some(&block.id)).unwrap_or_else(|| type_title(block))
}

pub(crate) fn type_title(block: &Block) -> &str {
    if block.instance.is_some() { block.type_name() } else { block.declaration.title() }
}

/// The start of a block's code, without its indentation and empty lines.
pub(crate) fn code(block: &Block) -> Option<String> {
    let is_formula = block.role() == Role::Flow && !block.text("rate").is_empty() && !block.varies("rate");
    let code =
        block.text(if is_formula { "rate" } else { block.attribute("code").or(block.attribute("changes"))?.name });
    Some(code.lines().map(str::trim).filter(|line| !line.is_empty()).take(50).collect::<Vec<_>>().join("\n"))
}

pub(crate) fn note_font_size(block: &Block) -> f32 {
    (block.number("fontSize") as f32).clamp(1.0, 200.0)
}

/// A Note's label is its heading.
pub(crate) fn note_lines(block: &Block, width: f32, most: usize) -> Vec<(String, Font)> {
    let font = if block.flag("fontBold") { Font::Bold } else { Font::Regular };
    let mut lines = Vec::new();
    for (attribute, font) in [("label", Font::Bold), ("text", font)] {
        let room = most.min(MOST_NOTE_LINES) - lines.len();
        let wrapped = text::wrap(&block.text(attribute), font, note_font_size(block), width, room);
        lines.extend(wrapped.into_iter().map(|line| (line, font)));
    }
    lines
}

fn note_size(block: &Block, width: Option<f32>) -> Point {
    let size = note_font_size(block);
    let room = width.map_or(WIDEST_NOTE_IN_EMS * size, |width| width - 2.0 * NOTE_PADDING);
    let lines = note_lines(block, room, MOST_NOTE_LINES);
    let Some(widest) = lines.iter().map(|(line, font)| text::width(line, *font, size)).reduce(f32::max) else {
        return usual(block.declaration);
    };
    let height = size * LINE_HEIGHT * lines.len() as f32;
    Point::new(snap_up(widest + 2.0 * NOTE_PADDING + 1.0), snap_up(height + 1.5 * NOTE_PADDING))
}
