//! A block from far away: its name and its state, at a size that can be read at any zoom.

use quisim_core::graph::Block;

use crate::block::{BlockView, size};
use crate::geometry::{Point, Rect};
use crate::shape::{Anchor, Color, Font, Shape, Stroke};
use crate::text;
use crate::theme::Theme;

/// From far away a step's card reaches this far into the gaps around its block, to have room for its words.
const OVERHANG: Point = Point::new(13.0, 15.0);
/// The zooms between which it grows so.
const GROWING: [f32; 2] = [0.42, 0.3];
// Sizes of type, in pixels on the screen.
const NAME_SIZES: [f32; 2] = [8.5, 11.5];
const FIGURE_SIZES: [f32; 2] = [9.0, 14.0];
const LINE_PITCH: f32 = 1.08;

/// What a card says besides the name.
#[derive(Clone, Debug, Default)]
pub struct Glance {
    /// Such as the number waiting, or `1/2` for the busy servers.
    pub figure: String,
    /// For a state that stands out, such as blocked.
    pub alert: Option<Color>,
    /// The colours of the first entities inside.
    pub entities: Vec<Color>,
}

impl BlockView {
    /// In place of [`BlockView::shapes`] and all that is drawn inside.
    pub fn card_shapes(&self, block: &Block, glance: &Glance, theme: &Theme, zoom: f32, shapes: &mut Vec<Shape>) {
        let pixel = zoom.recip();
        if self.is_note {
            return self.shapes(block, theme, shapes);
        } else if self.is_frame {
            let (fill, stroke) = (self.fill(block, theme), Stroke { width: pixel, ..self.border(block, theme) });
            shapes.push(Shape::Rect { rect: self.rect.expand(4.0), radii: [4.0 * pixel; 4], fill, stroke });
            return self.frame_title(block, theme, (NAME_SIZES[1] * pixel).min(1.3 * self.header.height()), shapes);
        }
        let (rect, is_step) = (self.card(zoom), self.is_step);
        let fill = self.header_fill(block, theme).faded(if is_step { 0.45 } else { 0.3 }).over(self.fill(block, theme));
        let stroke = glance
            .alert
            .map_or(Stroke { width: pixel, ..self.border(block, theme) }, |alert| Stroke::new(1.6 * pixel, alert));
        shapes.push(Shape::Rect { rect, radii: [4.0 * pixel; 4], fill, stroke });

        let (ink, room) = (theme.on(fill), rect.size() * zoom - Point::new(3.0, 0.0));
        let figure_size =
            fitting(&glance.figure, Font::Regular, FIGURE_SIZES, room.x).min(0.34 * room.y).max(FIGURE_SIZES[0]);
        let figure_height = if glance.figure.is_empty() { 0.0 } else { LINE_PITCH * figure_size };
        let (lines, name_size) = name_lines(size::name(block), Point::new(room.x, room.y - figure_height));
        let mut top = rect.center().y - pixel * (LINE_PITCH * name_size * lines.len() as f32 + figure_height) / 2.0;
        let mut write = |line: &str, font, size: f32, color| {
            let (line, middle) = (text::elide(line, font, size, room.x + 0.5), top + pixel * LINE_PITCH * size / 2.0);
            shapes.push(Shape::text(
                Point::new(rect.center().x, middle),
                Anchor::Center,
                line,
                font,
                size * pixel,
                color,
            ));
            top += pixel * LINE_PITCH * size;
        };
        let (font, color) = if is_step { (Font::Bold, ink.text) } else { (Font::Regular, ink.muted_text) };
        lines.iter().for_each(|line| write(line, font, name_size, color));
        if !glance.figure.is_empty() {
            write(&glance.figure, Font::Regular, figure_size, glance.alert.unwrap_or(ink.text));
        }
        // They sit on the lower edge, where they take no room from the words.
        let (radius, stroke) = (3.0 * pixel, Stroke::new(0.8 * pixel, theme.block));
        let count = glance.entities.len().min(((rect.width() / (2.0 * radius)) as usize).saturating_sub(1));
        shapes.extend(glance.entities[..count].iter().enumerate().map(|(place, &fill)| {
            let center = Point::new(
                rect.center().x + radius * ((count - 1) as f32 - 2.0 * place as f32),
                rect.max.y + 2.0 * pixel,
            );
            Shape::Circle { center, radius, fill, stroke }
        }));
    }

    pub fn card(&self, zoom: f32) -> Rect {
        let growth = ((GROWING[0] - zoom) / (GROWING[0] - GROWING[1])).clamp(0.0, 1.0);
        let overhang = OVERHANG * if self.is_step { growth } else { 0.0 };
        Rect { min: self.rect.min - overhang, max: self.rect.max + overhang }
    }
}

fn fitting(line: &str, font: Font, [least, most]: [f32; 2], width: f32) -> f32 {
    (width / text::width(line, font, 1.0)).clamp(least, most)
}

/// One line, or two if that shows more. An id breaks where its words begin.
fn name_lines(name: &str, room: Point) -> (Vec<&str>, f32) {
    let size_for = |line: &str| fitting(line, Font::Bold, NAME_SIZES, room.x);
    let fits_whole = text::width(name, Font::Bold, NAME_SIZES[0] + 1.0) <= room.x;
    let letters = name.char_indices().take(60);
    let breaks = letters.clone().zip(letters.skip(1)).filter_map(|((_, before), (at, letter))| {
        (matches!(before, ' ' | '_' | '-') || before.is_lowercase() && letter.is_uppercase()).then_some(at)
    });
    let tallest = room.y / (2.0 * LINE_PITCH);
    match breaks
        .min_by_key(|&at| at.abs_diff(name.len() - at))
        .filter(|_| !fits_whole && tallest >= NAME_SIZES[0] - 1.5)
    {
        Some(at) => {
            let lines = vec![name[..at].trim_end(), &name[at..]];
            let size = size_for(lines[0]).min(size_for(lines[1])).min(tallest.max(NAME_SIZES[0]));
            (lines, size)
        }
        None => (vec![name], size_for(name).min((2.0 * tallest).max(NAME_SIZES[0]))),
    }
}
