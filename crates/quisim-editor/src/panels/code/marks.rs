//! What is painted around the text: line numbers, the selected items and the underlines of problems.

use egui::layers::ShapeIdx;
use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Align2, FontId, Rect, Shape, Stroke, Ui, pos2};
use quisim_core::base::diagnostic::Span;

use crate::document::session::Session;
use crate::widgets;

pub(super) const GUTTER: i8 = 40;
/// Finding a place takes a walk through the rows.
const MOST_MARKS: usize = 100;

pub(super) struct Marks<'a> {
    pub output: &'a TextEditOutput,
    pub offsets: &'a [usize],
}

impl Marks<'_> {
    /// The left edge of the character at an offset of the document.
    pub fn letter(&self, offset: usize) -> Rect {
        let cursor = CCursor { prefer_next_row: true, ..CCursor::new(self.offsets.partition_point(|&at| at < offset)) };
        self.output.galley.pos_from_cursor(cursor).translate(self.output.galley_pos.to_vec2())
    }

    pub fn lines(&self, span: &Span) -> Rect {
        Rect::from_x_y_ranges(
            self.output.response.rect.x_range(),
            self.letter(span.start).top()..=self.letter(span.end).bottom(),
        )
    }

    pub fn paint(&self, ui: &Ui, backdrop: ShapeIdx, session: &Session) {
        let tint = ui.visuals().selection.bg_fill.gamma_multiply(0.4);
        let selected = session.selected().take(MOST_MARKS).map(|part| self.lines(&session.document.item(part).span));
        ui.painter().set(backdrop, Shape::Vec(selected.map(|rect| Shape::rect_filled(rect, 0.0, tint)).collect()));
        self.line_numbers(ui);
        for diagnostic in session.document.draft().diagnostics.iter().take(MOST_MARKS) {
            let Some(span) = &diagnostic.span else { continue };
            let (start, end) = (self.letter(span.start), self.letter(span.end));
            let right = if start.top() == end.top() { end.left() } else { self.output.response.rect.right() - 10.0 };
            let marked = Rect::from_x_y_ranges(start.left()..=right.max(start.left() + 8.0), start.y_range());
            let teeth = (0..=(marked.width() / 2.0) as u16).map(|tooth| {
                pos2(marked.left() + 2.0 * f32::from(tooth), marked.bottom() - 2.0 * f32::from(tooth % 2))
            });
            ui.painter().line(teeth.collect(), Stroke::new(1.0, widgets::severity_color(ui, diagnostic)));
            if ui.rect_contains_pointer(marked) {
                widgets::tip_at_pointer(ui, &widgets::sentence(&diagnostic.to_string()));
            }
        }
    }

    /// Those of a search, around the current one.
    pub fn hits(&self, ui: &Ui, hits: &[Span], current: &Span) {
        let ink = widgets::paint::color(widgets::style::theme(ui.ctx()).highlight);
        let first = hits.partition_point(|hit| hit.start < current.start).saturating_sub(MOST_MARKS / 2);
        for hit in hits[first..].iter().take(MOST_MARKS) {
            let rect = self.letter(hit.start).union(self.letter(hit.end));
            ui.painter().rect_filled(rect, 2.0, ink.gamma_multiply(if hit == current { 0.5 } else { 0.2 }));
        }
    }

    fn line_numbers(&self, ui: &Ui) {
        let mut number = 0;
        let mut starts_line = true;
        for row in &self.output.galley.rows {
            let place = pos2(self.output.galley_pos.x - 10.0, self.output.galley_pos.y + row.rect().center().y);
            number += usize::from(starts_line);
            if starts_line && ui.clip_rect().y_range().expand(10.0).contains(place.y) {
                let color = ui.visuals().weak_text_color();
                ui.painter().text(place, Align2::RIGHT_CENTER, number, FontId::monospace(10.5), color);
            }
            starts_line = row.ends_with_newline;
        }
    }
}
