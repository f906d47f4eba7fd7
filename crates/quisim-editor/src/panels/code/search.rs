//! The bar that finds words in the model's text.

use egui::{Align, Frame, Id, Key, Layout, Sense, TextEdit, Ui};
use quisim_core::base::diagnostic::Span;

use crate::widgets;

#[derive(Default)]
pub(super) struct Search {
    pub is_open: bool,
    wants_focus: bool,
    query: String,
    current: usize,
    pub hits: Vec<Span>,
}

impl Search {
    pub fn begin(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    pub fn hit(&self) -> Option<&Span> {
        self.hits.get(self.current)
    }

    /// Tells whether the current hit is to be brought into sight.
    pub fn show(&mut self, ui: &mut Ui, text: &str) -> bool {
        let (id, mut has_moved) = (Id::unique("find in the code"), false);
        // A dialog that has just closed keeps the focus away for another frame.
        if self.wants_focus && ui.memory(|memory| memory.top_modal_layer().is_some()) {
            ui.ctx().request_repaint();
        } else if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
            widgets::select_all(ui.ctx(), id, &self.query);
            has_moved = true;
        }
        let row = |ui: &mut Ui| {
            let mut button = |symbol, name| widgets::symbol_button(ui, symbol, name, Sense::click()).clicked();
            let [close, mut next, mut previous] =
                [button("×", "Close the search"), button("↓", "Next match"), button("↑", "Previous match")];
            ui.weak(match self.hits.len() {
                0 if self.query.is_empty() => String::new(),
                0 => "no match".to_owned(),
                count => format!("{} of {count}", self.current + 1),
            });
            let field = TextEdit::singleline(&mut self.query).id(id).hint_text("Find").return_key(None);
            let field = ui.add(widgets::field(field)).accessible_name("Find in the code");
            let is_pressed =
                |key| (field.has_focus() || field.lost_focus()) && ui.input(|input| input.key_pressed(key));
            let step = if ui.input(|input| input.modifiers.shift) { &mut previous } else { &mut next };
            *step |= is_pressed(Key::Enter);
            self.is_open = !close && !is_pressed(Key::Escape);
            let (hits, count) = (hits(text, &self.query), self.hits.len());
            self.hits = hits;
            let all = self.hits.len().max(1);
            let kept = if field.changed() { 0 } else { self.current };
            self.current = (kept + usize::from(next) + all - usize::from(previous)) % all;
            has_moved |= field.changed() || next || previous;
            if has_moved || count != self.hits.len() {
                ui.ctx().request_repaint();
            }
        };
        Frame::new().inner_margin(6).show(ui, |ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 26.0),
                Layout::right_to_left(Align::Center),
                row,
            )
        });
        has_moved
    }
}

/// Only the case of ASCII letters is ignored, as that keeps the offsets.
fn hits(text: &str, query: &str) -> Vec<Span> {
    let (text, query) = (text.to_ascii_lowercase(), query.to_ascii_lowercase());
    text.match_indices(&query).take_while(|_| !query.is_empty()).map(|(start, _)| start..start + query.len()).collect()
}
