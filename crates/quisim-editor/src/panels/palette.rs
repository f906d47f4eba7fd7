//! The list of block types at the left.

use egui::{CursorIcon, Key, ScrollArea, Sense, TextEdit, Ui};
use quisim_core::blocks;
use quisim_core::declaration::Declaration;

use crate::widgets::search::{self, Terms};
use crate::widgets::{self, Row};

/// What is dragged from the palette.
pub(crate) struct Dragged(pub &'static Declaration);

pub(crate) struct Palette {
    query: String,
    entries: Vec<(&'static Declaration, Terms)>,
}

impl Palette {
    pub fn new() -> Self {
        let mut entries: Vec<_> =
            blocks::declarations().map(|declaration| (declaration, Terms::of_block(declaration))).collect();
        entries.sort_by_key(|(declaration, _)| declaration.group as usize);
        Self { query: String::new(), entries }
    }

    /// Gives the type that was chosen by a click or a key.
    pub fn show(&mut self, ui: &mut Ui) -> Option<&'static Declaration> {
        let field = TextEdit::singleline(&mut self.query).hint_text("Search blocks");
        let field = ui.add(widgets::field(field)).accessible_name("Search blocks");
        let is_searching = !self.query.trim().is_empty();
        let found = search::find(&self.query, self.entries.iter().map(|(_, terms)| terms));
        let is_confirmed = is_searching && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = found.first().filter(|_| is_confirmed).map(|&index| self.entries[index].0);
        let mut is_done = chosen.is_some();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() {
                ui.weak("No block matches.");
            }
            let mut group = None;
            for declaration in found.iter().map(|&index| self.entries[index].0) {
                if !is_searching && group.replace(declaration.group) != Some(declaration.group) {
                    widgets::section(ui, &format!("{:?}", declaration.group));
                    ui.add_space(4.0);
                }
                let response = entry(ui, declaration);
                is_done |= response.clicked() || response.drag_stopped();
                chosen = chosen.or(response.clicked().then_some(declaration));
            }
        });
        if is_done {
            self.query.clear();
        }
        chosen
    }
}

fn entry(ui: &mut Ui, declaration: &'static Declaration) -> egui::Response {
    let row = Row {
        icon: Some(declaration),
        title: search::display_name(declaration),
        detail: "",
        shortcut: "",
        is_current: false,
    };
    let response = ui.push_id(declaration.name, |ui| row.show(ui, Sense::click_and_drag())).inner;
    response.dnd_set_drag_payload(Dragged(declaration));
    response.on_hover_cursor(CursorIcon::Grab).on_hover_text(declaration.summary)
}
