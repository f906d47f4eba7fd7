//! The list of block types at the left.

use std::collections::HashSet;

use egui::{Align, CursorIcon, Key, Layout, RichText, ScrollArea, Sense, TextEdit, Ui};
use quisim_core::blocks::{self, types};
use quisim_core::declaration::{Declaration, Group};

use crate::widgets::search::{self, Terms};
use crate::widgets::{self, Row};

/// What is dragged from the palette.
pub(crate) struct Dragged(pub &'static Declaration);

pub(crate) struct Palette {
    query: String,
    /// The groups that show all their types.
    unfolded: HashSet<Group>,
    entries: Vec<(&'static Declaration, Terms)>,
}

impl Palette {
    pub fn new() -> Self {
        let mut entries: Vec<_> =
            blocks::declarations().map(|declaration| (declaration, Terms::of_block(declaration))).collect();
        entries.sort_by_key(|(declaration, _)| declaration.group as usize);
        Self { query: String::new(), unfolded: HashSet::new(), entries }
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
            for &index in &found {
                let declaration = self.entries[index].0;
                if !is_searching && group.replace(declaration.group) != Some(declaration.group) {
                    self.heading(ui, declaration.group);
                }
                if !(is_searching || is_common(declaration) || self.unfolded.contains(&declaration.group)) {
                    continue;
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

    /// With the button that shows the rest of the group.
    fn heading(&mut self, ui: &mut Ui, group: Group) {
        let rest = self.entries.iter().filter(|(it, _)| it.group == group && !is_common(it)).count();
        let (name, is_unfolded) = (format!("{group:?}"), self.unfolded.contains(&group));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label(widgets::section_title(&name));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let text = if is_unfolded { "fewer".to_owned() } else { format!("{rest} more") };
                let link = ui.link(RichText::new(text).size(11.5));
                let verb = if is_unfolded { "Fewer" } else { "More" };
                if link.accessible_name(format!("{verb} {name} blocks")).clicked() && !self.unfolded.remove(&group) {
                    self.unfolded.insert(group);
                }
            });
        });
    }
}

/// These are enough for most models, and fit on a small screen.
fn is_common(declaration: &Declaration) -> bool {
    use types::*;
    let steps = [ARRIVE, QUEUE, PERFORM, DECIDE, LEAVE, RESOURCE];
    let others = [FUNCTION, STOCK, FLOW, TABLE, NOTE, STATISTICS, CHART, HISTOGRAM, STEERING];
    steps.contains(&declaration) || others.contains(&declaration)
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
