//! A text field that edits the document with every key, as one gesture.

use std::sync::Arc;

use egui::{Id, Key, Modifiers, ScrollArea, TextBuffer, TextEdit, Ui};
use quisim_core::model::Draft;

use super::completion_list::CompletionList;
use super::reading;
use crate::document::edit::Refusal;
use crate::document::{Document, Gesture};
use crate::widgets;
use crate::widgets::highlight;
use crate::widgets::style;

/// A longer list scrolls, so that what follows it stays within reach.
const LIST_HEIGHT: f32 = 76.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lines {
    One,
    /// A number or a formula. It is one line for as long as it fits.
    Value,
    /// Starts as one line, but keeps the line breaks of a pasted column.
    List,
    Paragraphs,
    Script,
    /// Code that wraps, but has no line breaks.
    Formula,
}

pub(super) struct Field<'a> {
    pub id: Id,
    pub name: &'a str,
    pub value: String,
    pub hint: String,
    pub lines: Lines,
}

struct Typing {
    field: Id,
    text: String,
    gesture: Gesture,
    refusal: Option<Refusal>,
    /// The typed text is void once something else changes the document.
    draft: Arc<Draft>,
}

/// The state of all fields, of which only one is typed into at a time.
#[derive(Default)]
pub(super) struct Fields {
    typing: Option<Typing>,
    /// Its text is selected when the click that gave it the focus ends.
    just_entered: Option<Id>,
    completion_list: Option<CompletionList>,
    /// The name of the field that takes the focus in this frame, and in the next.
    wanted: [Option<String>; 2],
}

impl Fields {
    pub fn refusal(&self, field: Id) -> Option<&str> {
        self.typing.as_ref().filter(|typing| typing.field == field)?.refusal.as_deref()
    }

    /// Gives the focus to a field in the next frame, by when an edit may have brought it about.
    pub fn focus(&mut self, name: &str) {
        self.wanted[1] = Some(name.to_owned());
    }

    pub fn begin_frame(&mut self) {
        self.wanted = [self.wanted[1].take(), None];
    }

    pub fn end_frame(&self, ui: &Ui) {
        if self.wanted[1].is_some() {
            ui.ctx().request_repaint();
        }
    }

    pub fn forget(&mut self) {
        self.typing = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        field: Field,
        apply: impl FnOnce(&mut Document, &str) -> Result<(), Refusal>,
    ) {
        self.typing.take_if(|typing| !Arc::ptr_eq(&typing.draft, document.draft()));
        if self.wanted[0].take_if(|name| name == field.name).is_some() {
            ui.memory_mut(|memory| memory.request_focus(field.id));
        }
        let typing = self.typing.as_ref().filter(|typing| typing.field == field.id);
        let gesture = typing.map(|typing| typing.gesture);
        let mut text = typing.map_or_else(|| field.value.clone(), |typing| typing.text.clone());
        let response = self.text_edit_with_hints(ui, document, &field, &mut text);

        let is_entered = response.gained_focus() || response.clicked() && self.just_entered.take() == Some(field.id);
        let is_short = matches!(field.lines, Lines::One | Lines::Value | Lines::List);
        if is_entered && is_short && !response.changed() {
            widgets::select_all(ui.ctx(), field.id, &text);
            self.just_entered = Some(field.id).filter(|_| !response.clicked());
        }
        if response.changed() {
            // Starting over from the old value keeps a half-typed one from being left behind.
            let gesture = gesture.unwrap_or_else(|| document.begin_gesture());
            document.cancel(gesture);
            document.resume(gesture);
            let refusal = apply(document, &text).inspect_err(|_| document.cancel(gesture)).err();
            self.typing = Some(Typing { field: field.id, text, gesture, refusal, draft: document.draft().clone() });
        } else if let Some(gesture) = gesture.filter(|_| response.lost_focus()) {
            // A long text is too much to lose to one key.
            let is_cancelled = is_short && ui.input(|input| input.key_pressed(Key::Escape));
            if is_cancelled {
                document.cancel(gesture);
            }
            self.typing.take_if(|typing| is_cancelled || typing.refusal.is_none());
        }
    }

    fn text_edit_with_hints(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        field: &Field,
        text: &mut String,
    ) -> egui::Response {
        let is_code = matches!(field.lines, Lines::Script | Lines::Formula | Lines::Value);
        let is_asked = is_code
            && ui.memory(|memory| memory.has_focus(field.id))
            && ui.input_mut(|input| input.consume_key(Modifiers::CTRL, Key::Space));
        let is_completed = self.completion_list.take_if(|it| it.is_for(field.id) && it.steer(ui, text)).is_some();
        let mut response = text_edit(ui, field, text, self.refusal(field.id).is_some());
        if is_code && (response.changed() || is_asked) {
            let is_constant = reading::has_unit(text)
                || reading::number(text).is_some()
                || ["auto", "true", "false"].contains(&text.trim());
            self.completion_list = CompletionList::new(ui, field.id, text, document, is_asked).filter(|_| !is_constant);
        } else if is_completed {
            response.mark_changed();
        }
        self.completion_list
            .take_if(|completion_list| completion_list.is_for(field.id) && !completion_list.show(ui, &response, text));
        response
    }
}

fn text_edit(ui: &mut Ui, field: &Field, text: &mut String, is_refused: bool) -> egui::Response {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = highlight::script(ui, text.as_str());
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let width = quisim_picture::text::width(text, quisim_picture::Font::Regular, 13.0);
    let wraps = field.lines == Lines::Value && width + 16.0 > ui.available_width() && reading::number(text).is_none();
    let editor = match field.lines {
        Lines::Value if wraps => TextEdit::multiline(text).return_key(None).desired_rows(1),
        Lines::One | Lines::Value => TextEdit::singleline(text),
        Lines::List => TextEdit::multiline(text).desired_rows(1),
        Lines::Paragraphs => TextEdit::multiline(text).desired_rows(4),
        Lines::Script => TextEdit::multiline(text).code_editor().desired_rows(3).layouter(&mut layouter),
        Lines::Formula => TextEdit::multiline(text).return_key(None).desired_rows(1).layouter(&mut layouter),
    };
    let editor = widgets::field(editor).id(field.id).hint_text(field.hint.clone());
    let (response, rect) = if field.lines == Lines::List {
        let area = ScrollArea::vertical().id_salt(field.id).min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        let shown = area.show(ui, |ui| ui.add(editor));
        (shown.inner, shown.inner_rect)
    } else {
        let response = ui.add(editor);
        (response.clone(), response.rect)
    };
    if wraps && response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
    }
    if is_refused {
        ui.painter().rect_stroke(rect, style::RADIUS, (1.5, ui.visuals().error_fg_color), egui::StrokeKind::Inside);
    }
    response.accessible_name(field.name)
}
