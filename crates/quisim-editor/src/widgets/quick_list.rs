//! A small list at the pointer: type a few letters, press Enter.

use egui::{Align, Context, Frame, Id, Key, Modal, Modifiers, Pos2, ScrollArea, TextEdit, Ui, vec2};
use quisim_core::declaration::Declaration;

use crate::widgets::search::{self, Terms};
use crate::widgets::{self, Row};

const WIDTH: f32 = 440.0;
const VISIBLE_ROWS: f32 = 10.5;
const MOST_ROWS: usize = 200;

pub(crate) struct Choice<T> {
    value: T,
    title: String,
    detail: String,
    shortcut: String,
    icon: Option<&'static Declaration>,
    terms: Terms,
}

impl<T> Choice<T> {
    pub fn new(value: T, title: impl Into<String>, detail: impl Into<String>) -> Self {
        let (title, detail) = (title.into(), detail.into());
        Self { value, terms: Terms::new(&title, &detail), title, detail, shortcut: String::new(), icon: None }
    }

    pub fn block_type(value: T, declaration: &'static Declaration) -> Self {
        let plain = Self::new(value, search::display_name(declaration), declaration.summary);
        Self { terms: Terms::of_block(declaration), ..plain.icon(declaration) }
    }

    pub fn icon(self, declaration: &'static Declaration) -> Self {
        Self { icon: Some(declaration), ..self }
    }

    pub fn shortcut(self, shortcut: String) -> Self {
        Self { shortcut, ..self }
    }
}

pub(crate) enum Outcome<T> {
    Open,
    Dismissed,
    Chosen(T),
}

pub(crate) struct QuickList<T> {
    prompt: &'static str,
    /// The top left corner; without one it stands at the top of the window.
    place: Option<Pos2>,
    choices: Vec<Choice<T>>,
    query: String,
    matches: Vec<usize>,
    current: usize,
}

impl<T: Clone> QuickList<T> {
    pub fn new(prompt: &'static str, place: Option<Pos2>, choices: impl IntoIterator<Item = Choice<T>>) -> Self {
        let choices: Vec<_> = choices.into_iter().collect();
        Self {
            prompt,
            place,
            matches: (0..choices.len().min(MOST_ROWS)).collect(),
            choices,
            query: String::new(),
            current: 0,
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome<T> {
        let id = Id::unique(("quick list", self.prompt));
        let place = self.place.unwrap_or(ctx.content_rect().center_top() + vec2(-WIDTH / 2.0, 80.0));
        let area = egui::Area::new(id).kind(egui::UiKind::Modal).order(egui::Order::Foreground).fixed_pos(place);
        let modal = Modal::new(id).area(area).backdrop_color(egui::Color32::TRANSPARENT);
        let response = modal.frame(Frame::popup(&ctx.global_style())).show(ctx, |ui| self.contents(ui));
        match response.inner {
            Some(index) => Outcome::Chosen(self.choices[index].value.clone()),
            None if response.should_close() => Outcome::Dismissed,
            None => Outcome::Open,
        }
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.set_width(WIDTH);
        let mut has_moved = widgets::step_with_arrows(ui, &mut self.current, self.matches.len());
        let is_confirmed = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let field = Id::unique("quick list query");
        ui.memory_mut(|memory| {
            if !memory.has_focus(field) {
                memory.request_focus(field);
            }
        });
        let query = TextEdit::singleline(&mut self.query).id(field).hint_text(self.prompt);
        if ui.add(widgets::field(query)).accessible_name(self.prompt).changed() {
            self.matches = search::find(&self.query, self.choices.iter().map(|choice| &choice.terms));
            self.matches.truncate(MOST_ROWS);
            (self.current, has_moved) = (0, true);
        }
        let mut chosen = self.matches.get(self.current).copied().filter(|_| is_confirmed);
        let height = widgets::ROW_HEIGHT * VISIBLE_ROWS.min(self.choices.len() as f32);
        let list =
            ScrollArea::vertical().auto_shrink(false).animated(false).min_scrolled_height(height).max_height(height);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if self.matches.is_empty() {
                ui.weak("Nothing matches.");
            }
            for (position, &index) in self.matches.iter().enumerate() {
                let Choice { title, detail, shortcut, icon, .. } = &self.choices[index];
                let is_current = position == self.current;
                let response = Row { icon: *icon, title, detail, shortcut, is_current }.show(ui, egui::Sense::CLICK);
                if is_current && has_moved {
                    response.scroll_to_me(None::<Align>);
                }
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen
    }
}
