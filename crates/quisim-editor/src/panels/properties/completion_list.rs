//! The list of hints below a field of code.

use egui::text::{CCursor, CCursorRange};
use egui::{Area, EventFilter, Frame, Id, Key, Modifiers, Order, Response, Sense, TextEdit, Ui};

use crate::document::Document;
use crate::widgets::completions::{self, Hint};
use crate::widgets::{self, Row};

const VISIBLE: usize = 6;

pub(super) struct CompletionList {
    field: Id,
    /// The bytes that a hint replaces.
    typed: std::ops::Range<usize>,
    hints: Vec<Hint>,
    current: usize,
    is_clicked: bool,
}

fn cursor(ui: &Ui, field: Id, text: &str) -> Option<usize> {
    let letters = TextEdit::load_state(ui.ctx(), field)?.cursor.char_range()?.primary.index.0;
    Some(text.char_indices().nth(letters).map_or(text.len(), |(offset, _)| offset))
}

impl CompletionList {
    /// Gives `None` if there is nothing to offer.
    pub fn new(ui: &Ui, field: Id, text: &str, document: &Document, is_asked: bool) -> Option<Self> {
        let end = cursor(ui, field, text)?;
        let (start, hints) = completions::at(text, end, (document.draft(), document.level()), is_asked);
        (!hints.is_empty()).then_some(Self { field, typed: start..end, hints, current: 0, is_clicked: false })
    }

    pub fn is_for(&self, field: Id) -> bool {
        self.field == field
    }

    /// Takes its keys before the field can, and tells whether it has put a hint into the text.
    pub fn steer(&mut self, ui: &Ui, text: &mut String) -> bool {
        widgets::step_with_arrows(ui, &mut self.current, self.hints.len());
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if text.get(self.typed.clone()).is_none()
            || !(self.is_clicked || is_pressed(Key::Enter) || is_pressed(Key::Tab))
        {
            return false;
        }
        let Hint { word, suffix, .. } = &self.hints[self.current];
        let whole = format!("{word}{}", if text[self.typed.end..].starts_with(suffix) { "" } else { suffix });
        text.replace_range(self.typed.clone(), &whole);
        let mut state = TextEdit::load_state(ui.ctx(), self.field).unwrap_or_default();
        let end = CCursor::new(text[..self.typed.start + whole.len()].chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ui.ctx(), self.field);
        ui.memory_mut(|memory| memory.request_focus(self.field));
        true
    }

    /// Tells whether it stays.
    pub fn show(&mut self, ui: &Ui, field: &Response, text: &str) -> bool {
        let keeps_tab = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(self.field, keeps_tab));
        let first = (self.current + 1).saturating_sub(VISIBLE);
        let area = Area::new(self.field.with("hints")).order(Order::Foreground).fixed_pos(field.rect.left_bottom());
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width((field.rect.width() - 14.0).max(200.0));
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, hint) in self.hints.iter().enumerate().skip(first).take(VISIBLE) {
                    let row = Row {
                        icon: None,
                        title: &hint.word,
                        detail: &hint.detail,
                        shortcut: "",
                        is_current: index == self.current,
                    };
                    if row.show(ui, Sense::CLICK).clicked() {
                        (self.current, self.is_clicked) = (index, true);
                        ui.ctx().request_repaint();
                    }
                }
            });
        });
        self.is_clicked
            || shown.response.contains_pointer()
            || field.has_focus() && cursor(ui, self.field, text) == Some(self.typed.end)
    }
}
