//! The foot of a block, below its sockets: its times in words, and a chip for each Resource that it uses.

use quisim_core::declaration::{Kind, Role};
use quisim_core::graph::{Attributes, Block, Diagram};
use quisim_core::script::library::Unit;

use super::wording::{self, Phrase};
use super::{BlockView, written_color};
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text;
use crate::theme::Theme;

const TEXT_SIZE: f32 = 10.0;
const LINE_PITCH: f32 = 12.0;
const CHIP_PITCH: f32 = 18.0;
const CHIP_HEIGHT: f32 = 15.0;
const CHIP_PADDING: f32 = 6.0;
const CHIP_GAP: f32 = 4.0;
const INSET: f32 = 4.0;
const MOST_LINES_OF_A_PART: usize = 3;
const MOST_CHIPS: usize = 6;

/// The colour that a Resource shares with its chips.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tint {
    Own(Color),
    /// By its place among the model's Resources.
    Nth(usize),
}

impl Tint {
    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Self::Own(color) => color,
            Self::Nth(place) => theme.resource(place),
        }
    }
}

/// What blocks show of the model around them.
pub(crate) struct Legend<'a> {
    diagram: &'a Diagram,
    unit: Option<Unit>,
    resources: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Footer {
    lines: Vec<String>,
    /// Row by row.
    chips: Vec<Vec<Chip>>,
}

#[derive(Clone, Debug)]
struct Chip {
    label: String,
    /// `None` for a word between chips.
    tint: Option<Tint>,
}

impl<'a> Legend<'a> {
    pub fn of(diagram: &'a Diagram) -> Self {
        let resources = (0..diagram.blocks.len()).filter(|&block| diagram.blocks[block].role() == Role::Resource);
        Self { diagram, unit: diagram.unit(), resources: resources.collect() }
    }

    pub fn view(&self, index: usize, position: Point, is_expanded: bool) -> BlockView {
        let block = &self.diagram.blocks[index];
        let mut view = BlockView::new(block, position, is_expanded);
        let room = view.rect.width() - 2.0 * INSET;
        let lines = wording::phrases(block, self.unit).into_iter().flat_map(|phrase| lines(phrase, room)).collect();
        view.tint = self.tint(index);
        view.add_footer(block, Footer { lines, chips: rows(self.chips(block), room) });
        if block.has_dimensions() {
            view.add_rows(block, self.diagram.copy_names(index, super::MOST_ROWS).len());
        }
        view
    }

    pub fn tint(&self, block: usize) -> Option<Tint> {
        let place = self.resources.binary_search(&block).ok()?;
        Some(written_color(&self.diagram.blocks[block], "color").map_or(Tint::Nth(place), Tint::Own))
    }

    fn chips(&self, block: &Block) -> Vec<Chip> {
        let is_listed = |name: &str| {
            block.attribute(name).is_some_and(|it| name != "dimensions" && matches!(it.kind, Kind::Blocks(..)))
        };
        let used: Vec<_> = block.namings.iter().filter(|naming| is_listed(naming.attribute)).collect();
        let (amounts, mut chips) = (block.list("amounts"), Vec::new());
        for (place, naming) in used.iter().enumerate().take(MOST_CHIPS) {
            let id = self.diagram.blocks[naming.block].name();
            let amount = amounts.get(place).filter(|amount| amount.number() != 1.0);
            let label = amount.map_or(id.to_owned(), |amount| format!("{id} × {}", wording::written(amount)));
            chips.extend((place > 0 && block.flag("any")).then(|| Chip { label: "or".to_owned(), tint: None }));
            chips.push(Chip { label, tint: self.tint(naming.block) });
        }
        let rest = used.len().saturating_sub(MOST_CHIPS);
        chips.extend((rest > 0).then(|| Chip { label: format!("{rest} more"), tint: None }));
        chips
    }
}

fn lines(phrase: Phrase, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in phrase {
        match lines.last_mut().map(|line| (format!("{line} {part}"), line)) {
            Some((longer, line)) if text::width(&longer, Font::Regular, TEXT_SIZE) <= room => *line = longer,
            _ => lines.extend(text::wrap(&part, Font::Regular, TEXT_SIZE, room, MOST_LINES_OF_A_PART)),
        }
    }
    lines
}

fn rows(chips: Vec<Chip>, room: f32) -> Vec<Vec<Chip>> {
    let mut rows: Vec<Vec<Chip>> = Vec::new();
    for chip in chips {
        let chip = Chip { label: text::elide(&chip.label, Font::Bold, TEXT_SIZE, room - 2.0 * CHIP_PADDING), ..chip };
        match rows.last_mut() {
            Some(row) if row_width(row) + CHIP_GAP + chip.width() <= room => row.push(chip),
            _ => rows.push(vec![chip]),
        }
    }
    rows
}

fn row_width(row: &[Chip]) -> f32 {
    row.iter().map(|chip| chip.width() + CHIP_GAP).sum::<f32>() - CHIP_GAP
}

impl Chip {
    fn width(&self) -> f32 {
        text::width(&self.label, Font::Bold, TEXT_SIZE) + if self.tint.is_some() { 2.0 * CHIP_PADDING } else { 0.0 }
    }
}

impl Footer {
    /// So much of it fits between the last socket and the lower edge.
    pub const FREE_HEIGHT: f32 = LINE_PITCH;

    pub fn height(&self) -> f32 {
        let chips = if self.chips.is_empty() { 0.0 } else { CHIP_PITCH * self.chips.len() as f32 + 2.0 };
        LINE_PITCH * self.lines.len() as f32 + chips
    }

    /// At the lower edge of a block's rectangle.
    pub fn shapes(&self, rect: Rect, theme: &Theme, shapes: &mut Vec<Shape>) {
        let mut at = Point::new(rect.center().x, rect.max.y - 3.0 - self.height());
        for line in &self.lines {
            let line = text::elide(line, Font::Regular, TEXT_SIZE, rect.width() - INSET);
            let middle = at + Point::new(0.0, LINE_PITCH / 2.0);
            shapes.push(Shape::text(middle, Anchor::Center, line, Font::Regular, TEXT_SIZE, theme.text));
            at.y += LINE_PITCH;
        }
        for row in &self.chips {
            let mut corner = at + Point::new(-row_width(row) / 2.0, CHIP_PITCH - CHIP_HEIGHT);
            for chip in row {
                let rect = Rect::at(corner, Point::new(chip.width(), CHIP_HEIGHT));
                let color = chip.tint.map(|tint| tint.color(theme));
                shapes.extend(color.map(|color| Shape::Rect {
                    rect,
                    radii: [CHIP_HEIGHT / 2.0; 4],
                    fill: color.faded(0.16),
                    stroke: Stroke::new(1.0, color),
                }));
                let ink = if color.is_some() { theme.text } else { theme.muted_text };
                shapes.push(Shape::text(rect.center(), Anchor::Center, &*chip.label, Font::Bold, TEXT_SIZE, ink));
                corner.x += chip.width() + CHIP_GAP;
            }
            at.y += CHIP_PITCH;
        }
    }
}
