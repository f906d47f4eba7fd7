//! The list of block types at the left.

use quisim_core::model::Draft;
use quisim_picture::Point;
use std::collections::HashSet;

use egui::{Align, CursorIcon, Key, Layout, RichText, ScrollArea, Sense, TextEdit, Ui};
use quisim_core::blocks::{self, types};
use quisim_core::declaration::{Declaration, Group};

use crate::document::Document;
use crate::document::edit::{self, Refusal};
use crate::widgets::search::{self, Terms};
use crate::widgets::{self, Row};

/// What is chosen or dragged from the palette.
#[derive(Clone)]
pub(crate) struct NewBlock {
    pub declaration: &'static Declaration,
    /// For an instance.
    pub submodel: Option<String>,
}

impl From<&'static Declaration> for NewBlock {
    fn from(declaration: &'static Declaration) -> Self {
        Self { declaration, submodel: None }
    }
}

impl NewBlock {
    pub fn instance_of(submodel: &str) -> Self {
        Self { declaration: types::INSTANCE, submodel: Some(submodel.to_owned()) }
    }

    /// The block types, and then the model's Submodels.
    pub fn all(draft: &Draft) -> impl Iterator<Item = Self> {
        on_canvas().map(Self::from).chain(edit::submodels(draft).map(|(_, id)| Self::instance_of(id)))
    }

    /// Gives its index.
    pub fn add(&self, document: &mut Document, corner: Point) -> Result<usize, Refusal> {
        match &self.submodel {
            Some(submodel) => edit::add_instance(document, submodel, corner),
            None => edit::add_block(document, self.declaration, corner),
        }
    }
}

pub(crate) struct Palette {
    query: String,
    /// The groups that show all their types.
    unfolded: HashSet<Group>,
    /// Those that show none.
    closed: HashSet<Group>,
    entries: Vec<(&'static Declaration, Terms)>,
}

impl Palette {
    pub fn new() -> Self {
        let mut entries: Vec<_> = on_canvas().map(|declaration| (declaration, Terms::of_block(declaration))).collect();
        entries.sort_by_key(|(declaration, _)| declaration.group as usize);
        Self { query: String::new(), unfolded: HashSet::new(), closed: HashSet::new(), entries }
    }

    /// Gives the type that was chosen by a click or a key.
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) -> Option<NewBlock> {
        let field = TextEdit::singleline(&mut self.query).hint_text("Search blocks");
        let field = ui.add(widgets::field(field)).accessible_name("Search blocks");
        let is_searching = !self.query.trim().is_empty();
        let found = search::find(&self.query, self.entries.iter().map(|(_, terms)| terms));
        let is_confirmed = is_searching && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let draft = document.draft().clone();
        let own: Vec<&str> = edit::submodels(&draft)
            .map(|(_, id)| id)
            .filter(|id| id.to_lowercase().contains(&self.query.trim().to_lowercase()))
            .collect();
        let first = own
            .first()
            .map(|id| NewBlock::instance_of(id))
            .or(found.first().map(|&index| self.entries[index].0.into()));
        let mut chosen = first.filter(|_| is_confirmed);
        let mut is_done = chosen.is_some();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() && own.is_empty() {
                ui.weak("No block matches.");
            }
            let mut show_entry = |ui: &mut Ui, new: NewBlock| {
                let response = entry(ui, &new);
                is_done |= response.clicked() || response.drag_stopped();
                chosen = chosen.take().or(response.clicked().then_some(new));
                response
            };
            if !own.is_empty() {
                widgets::section(ui, "Submodels");
                ui.add_space(4.0);
            }
            for id in own {
                show_entry(ui, NewBlock::instance_of(id)).context_menu(|ui| {
                    let removal = ui.add_enabled(
                        edit::instances(&draft, id).next().is_none(),
                        egui::Button::new("Remove from the model"),
                    );
                    if removal.on_disabled_hover_text("Delete its instances first.").clicked() {
                        edit::remove_submodel(document, id);
                    }
                });
            }
            let mut group = None;
            for &index in &found {
                let declaration = self.entries[index].0;
                if !is_searching && group.replace(declaration.group) != Some(declaration.group) {
                    self.heading(ui, declaration.group);
                }
                let is_listed = is_common(declaration) || self.unfolded.contains(&declaration.group);
                if is_searching || is_listed && !self.closed.contains(&declaration.group) {
                    show_entry(ui, declaration.into());
                }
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
            let is_closed = self.closed.contains(&group);
            let title =
                egui::Label::new(widgets::section_title(&format!("{} {name}", if is_closed { "▸" } else { "▾" })))
                    .sense(Sense::click());
            if ui
                .add(title)
                .accessible_name(format!("{} {name} blocks", if is_closed { "Show" } else { "Hide" }))
                .clicked()
                && !self.closed.remove(&group)
            {
                self.closed.insert(group);
            }
            if is_closed {
                return;
            }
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

pub(crate) fn entry(ui: &mut Ui, new: &NewBlock) -> egui::Response {
    let declaration = new.declaration;
    let row = Row {
        icon: Some(declaration),
        title: new.submodel.as_deref().unwrap_or(search::display_name(declaration)),
        detail: "",
        shortcut: "",
        is_current: false,
    };
    let response = ui.push_id(row.title, |ui| row.show(ui, Sense::click_and_drag())).inner;
    response.dnd_set_drag_payload(new.clone());
    response.on_hover_cursor(CursorIcon::Grab).on_hover_text(declaration.summary)
}

fn on_canvas() -> impl Iterator<Item = &'static Declaration> {
    blocks::declarations().filter(|declaration| declaration.group != Group::Scene)
}
