//! The Code tab: the model's text, edited in place.

mod completion;
mod marks;
mod search;
mod view_text;

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Area, EventFilter, Frame, Id, Key, Margin, Modifiers, Order, ScrollArea, Sense, Shape, TextBuffer, TextEdit, Ui,
};
use quisim_core::base::diagnostic::{Span, Splice};
use quisim_core::model::Draft;

use self::completion::Completion;
use self::marks::Marks;
use self::search::Search;
use crate::document::Gesture;
use crate::document::session::Session;
use crate::widgets::highlight;
use crate::widgets::{self, Row};

/// Keys that follow each other within this many seconds undo together.
const TYPING_PAUSE: f64 = 1.0;
/// egui lays out the whole text at once.
const MOST_MEGABYTES: usize = 2;
const VISIBLE_SUGGESTIONS: usize = 8;

#[derive(Default)]
pub(crate) struct CodeView {
    /// The draft that `buffer` and `offsets` stand for.
    draft: Arc<Draft>,
    buffer: String,
    offsets: Vec<usize>,
    /// The coloured text, with whether it is coloured for the dark theme.
    highlighted: (LayoutJob, bool),
    cursor: Option<usize>,
    last_typed: Option<(Gesture, f64)>,
    completion: Completion,
    suggested: usize,
    search: Search,
}

fn editor_id() -> Id {
    Id::unique("code")
}

impl CodeView {
    pub fn begin_search(&mut self) {
        self.search.begin();
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.document.text().len() > MOST_MEGABYTES * 1_000_000 {
            let words =
                format!("This tab shows up to {MOST_MEGABYTES} MB. A text editor's changes to the file are reloaded.");
            Frame::new().inner_margin(14).show(ui, |ui| widgets::note(ui, &words));
            return ui.take_available_space();
        }
        if self.follow(session) {
            self.completion = Completion::default();
        }
        let is_asked = ui.memory(|memory| memory.has_focus(editor_id()))
            && ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        self.steer_completion(ui, session);
        let shows_hit = self.search.is_open && self.search_bar(ui);
        let height = ui.available_height();
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            let backdrop = ui.painter().add(Shape::Noop);
            let output = self.editor(ui, height);
            let has_changed = output.response.changed();
            if has_changed {
                self.type_in(ui, session, view_text::splice(session.document.text(), &self.buffer));
            }
            self.track_cursor(&output, session, has_changed, is_asked);
            let marks = Marks { output: &output, offsets: &self.offsets };
            marks.paint(ui, backdrop, session);
            let hit = self.search.hit().filter(|_| self.search.is_open);
            hit.into_iter().for_each(|hit| marks.hits(ui, &self.search.hits, hit));
            if let Some(span) = session.wanted_in_code.take().or(hit.filter(|_| shows_hit).cloned()) {
                ui.scroll_to_rect(marks.lines(&span).expand2(egui::vec2(0.0, 30.0)), None);
            }
            self.suggestions(ui, &output, session);
        });
    }

    /// Tells whether the hit is to be brought into sight. Closing the bar selects the hit, ready to be typed over.
    fn search_bar(&mut self, ui: &mut Ui) -> bool {
        let shows_hit = self.search.show(ui, &self.draft.text);
        if let Some(hit) = self.search.hit().filter(|_| !self.search.is_open) {
            self.select(ui, hit.clone());
            ui.memory_mut(|memory| memory.request_focus(editor_id()));
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        shows_hit
    }

    fn select(&self, ui: &Ui, span: Span) {
        let mut state = TextEdit::load_state(ui.ctx(), editor_id()).unwrap_or_default();
        let cursor = |at| CCursor::new(self.offsets.partition_point(|&offset| offset < at));
        state.cursor.set_char_range(Some(CCursorRange::two(cursor(span.start), cursor(span.end))));
        state.store(ui.ctx(), editor_id());
    }

    /// Tells whether the document had changed.
    fn follow(&mut self, session: &Session) -> bool {
        let has_changed = !Arc::ptr_eq(&self.draft, session.document.draft());
        if has_changed {
            self.draft = session.document.draft().clone();
            self.buffer = view_text::shown(&self.draft.text);
            self.offsets = view_text::offsets(&self.draft.text);
        }
        has_changed
    }

    fn editor(&mut self, ui: &mut Ui, height: f32) -> TextEditOutput {
        let highlighted = &mut self.highlighted;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let is_dark = ui.visuals().dark_mode;
            if highlighted.0.sections.is_empty() || highlighted.0.text != text.as_str() || highlighted.1 != is_dark {
                *highlighted = (highlight::model(ui, text.as_str()), is_dark);
            }
            highlighted.0.wrap.max_width = width;
            ui.painter().layout_job(highlighted.0.clone())
        };
        let escape = !self.completion.suggestions.is_empty();
        let output = TextEdit::multiline(&mut self.buffer)
            .id(editor_id())
            .code_editor()
            .event_filter(EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape })
            .frame(Frame::NONE.inner_margin(Margin { left: marks::GUTTER, right: 10, top: 6, bottom: 6 }))
            .desired_width(f32::INFINITY)
            .min_size(egui::vec2(0.0, height))
            .layouter(&mut layouter)
            .show(ui);
        output.response.response.clone().accessible_name("Model text");
        output
    }

    fn type_in(&mut self, ui: &Ui, session: &mut Session, splice: Splice) {
        let now = ui.input(|input| input.time);
        let recent = self.last_typed.filter(|(_, then)| now - then < TYPING_PAUSE);
        let gesture = recent.map_or_else(|| session.document.begin_gesture(), |(gesture, _)| gesture);
        session.document.resume(gesture);
        session.document.edit(&[splice]);
        self.last_typed = Some((gesture, now));
        self.follow(session);
    }

    fn track_cursor(&mut self, output: &TextEditOutput, session: &mut Session, has_changed: bool, is_asked: bool) {
        let range = output.cursor_range.filter(|_| output.response.has_focus());
        let cursor = range.and_then(|range| self.offsets.get(range.primary.index.0).copied());
        let has_moved = std::mem::replace(&mut self.cursor, cursor) != cursor;
        let Some(cursor) = cursor.filter(|_| has_moved || has_changed || is_asked) else { return };
        let completion = completion::complete(&self.draft, cursor);
        let is_begun = !completion.typed.is_empty() || self.draft.text[..cursor].ends_with('.');
        self.completion = if is_asked || has_changed && is_begun { completion } else { Completion::default() };
        self.suggested = 0;
        if !session.go_to_text(cursor, "") {
            session.select([]);
        }
        session.wanted_in_code = None;
    }

    fn steer_completion(&mut self, ui: &Ui, session: &mut Session) {
        let count = self.completion.suggestions.len();
        if count == 0 || self.cursor.is_none() {
            return;
        }
        widgets::step_with_arrows(ui, &mut self.suggested, count);
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_pressed(Key::Enter) || is_pressed(Key::Tab) {
            self.accept(ui, session, self.suggested);
        } else if is_pressed(Key::Escape) {
            self.completion = Completion::default();
        }
    }

    fn accept(&mut self, ui: &Ui, session: &mut Session, index: usize) {
        let Completion { typed, suggestions } = std::mem::take(&mut self.completion);
        let suggestion = &suggestions[index];
        let is_there = self.draft.text[typed.end..].trim_start().starts_with(suggestion.suffix.trim());
        let text = format!("{}{}", suggestion.word, if is_there { "" } else { suggestion.suffix });
        let end = typed.start + text.len();
        self.type_in(ui, session, Splice { span: typed, text });
        self.select(ui, end..end);
        self.cursor = Some(end);
        if suggestion.suffix == "." && !is_there {
            (self.completion, self.suggested) = (completion::complete(&self.draft, end), 0);
        }
    }

    fn suggestions(&mut self, ui: &Ui, output: &TextEditOutput, session: &mut Session) {
        if self.completion.suggestions.is_empty() {
            return;
        }
        let letter = Marks { output, offsets: &self.offsets }.letter(self.completion.typed.start);
        let height = widgets::ROW_HEIGHT * self.completion.suggestions.len().min(VISIBLE_SUGGESTIONS) as f32 + 16.0;
        let fits_below = letter.bottom() + height < ui.ctx().content_rect().bottom();
        let place = egui::pos2(letter.left(), if fits_below { letter.bottom() } else { letter.top() - height });
        let first = (self.suggested + 1).saturating_sub(VISIBLE_SUGGESTIONS);
        let mut clicked = None;
        let area =
            Area::new(editor_id().with("completion")).order(Order::Foreground).fixed_pos(place).show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(360.0);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, it) in
                        self.completion.suggestions.iter().enumerate().skip(first).take(VISIBLE_SUGGESTIONS)
                    {
                        let row = Row {
                            icon: None,
                            title: &it.word,
                            detail: &it.detail,
                            shortcut: "",
                            is_current: index == self.suggested,
                        };
                        if row.show(ui, Sense::CLICK).clicked() {
                            clicked = Some(index);
                        }
                    }
                });
            });
        if let Some(index) = clicked {
            self.accept(ui, session, index);
            output.response.request_focus();
        } else if self.cursor.is_none() && !area.response.contains_pointer() {
            self.completion = Completion::default();
        }
    }
}
