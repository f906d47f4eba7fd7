//! The form of "Scenarios…": the model's Scenario blocks, and the fields for one more.

use egui::{Sense, TextEdit, Ui};
use quisim_core::blocks::types;
use quisim_core::experiment::study::{Factor, Scenario};
use quisim_core::lang;
use quisim_picture::{Picture, Point};

use crate::document::session::Session;
use crate::document::{Document, Part, edit};
use crate::panels::study::data_origin::drop_down;
use crate::widgets;

const MOST_LISTED: usize = 100;
/// Between the model and a new Scenario below it.
const GAP: f32 = 30.0;

pub(super) struct ScenarioForm {
    name: String,
    changes: String,
    pub has_overview: bool,
}

impl Default for ScenarioForm {
    fn default() -> Self {
        Self { name: String::new(), changes: String::new(), has_overview: true }
    }
}

impl ScenarioForm {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, factors: &[Factor]) {
        let scenarios: Vec<Scenario> = Scenario::all(&session.document.draft().diagram).take(MOST_LISTED).collect();
        (!scenarios.is_empty()).then(|| widgets::section(ui, "In the model"));
        for Scenario { id, name, changes, is_active, .. } in &scenarios {
            ui.horizontal(|ui| {
                if widgets::symbol_button(ui, "×", &format!("Remove {name}"), Sense::click()).clicked() {
                    remove(session, id);
                }
                ui.add_enabled(*is_active, egui::Label::new(widgets::bold(name)).truncate());
            });
            widgets::note(ui, changes.trim());
        }
        widgets::section(ui, "A new scenario");
        ui.add(widgets::field(TextEdit::singleline(&mut self.name).hint_text("name")))
            .accessible_name("Name of the scenario");
        let changes = TextEdit::multiline(&mut self.changes)
            .desired_rows(2)
            .hint_text("desk.capacity = 2, one change on each line");
        ui.add(widgets::field(changes)).accessible_name("Changes of the scenario");
        ui.horizontal(|ui| {
            let (mut added, names) = (None, factors.iter().map(Factor::name).collect::<Vec<_>>());
            let offers = [(None, "add a change…")]
                .into_iter()
                .chain(names.iter().enumerate().map(|(index, name)| (Some(index), &**name)));
            drop_down(ui, "Add a change", 170.0, &mut added, offers);
            if let Some(index) = added {
                let line = format!("{} = {}", names[index], lang::write_constant(&factors[index].value));
                self.changes = format!("{}\n{line}", self.changes.trim_end()).trim_start().to_owned();
            }
            let is_kept =
                ui.add_enabled(!self.changes.trim().is_empty(), egui::Button::new("Add the scenario")).clicked();
            if is_kept && session.attempt(|document| self.add(document)).is_some() {
                (self.name, self.changes) = Default::default();
            }
        });
    }

    fn add(&self, document: &mut Document) -> Result<(), edit::Refusal> {
        document.enter(None);
        let bounds = Picture::of(document.diagram()).bounds().unwrap_or_default();
        let block = edit::add_block(document, types::SCENARIO, Point::new(bounds.min.x, bounds.max.y + GAP).snapped())?;
        edit::set(document, Part::Block(block), "changes", Some(&self.changes.trim().into()))?;
        edit::give_name(document, block, self.name.trim())
    }
}

fn remove(session: &mut Session, id: &str) {
    session.document.enter(None);
    let block = session.document.diagram().find(id).map(Part::Block);
    edit::delete(&mut session.document, block.as_slice());
}
