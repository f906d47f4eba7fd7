//! The user's breakpoints, which stay with their blocks through edits, and the list that edits them.

use egui::{Button, ComboBox, DragValue, ScrollArea, Sense, Ui};
use quisim_core::declaration::{Role, Side};
use quisim_core::graph::Diagram;
use quisim_runner::timeline::{Breakpoint, Comparison};

use super::words;
use crate::document::session::Session;
use crate::document::{Document, Key};
use crate::widgets;

const CONDITION_WIDTH: f32 = 130.0;

struct Entry {
    /// Stands in for the breakpoint's own block index.
    block: Option<Key>,
    breakpoint: Breakpoint,
    is_on: bool,
}

#[derive(Default)]
pub(super) struct Breakpoints {
    entries: Vec<Entry>,
}

impl Entry {
    /// `None` while its block or measure is gone.
    fn resolved(&self, document: &Document) -> Option<Breakpoint> {
        let block = || document.whole_block(self.block?);
        match self.breakpoint {
            Breakpoint::Time(time) => Some(Breakpoint::Time(time)),
            Breakpoint::Entry(_) => block().map(Breakpoint::Entry),
            Breakpoint::Measure { port, comparison, limit, .. } => {
                let block = block()
                    .filter(|&block| port < document.draft().diagram.blocks[block].ports(Side::Measure).len())?;
                Some(Breakpoint::Measure { block, port, comparison, limit })
            }
        }
    }
}

pub(super) fn can_be_entered(document: &Document, block: usize) -> bool {
    let role = document.draft().diagram.blocks[block].role();
    role.handles_entities() || role.is_in_chart() || matches!(role, Role::Instance | Role::Resource | Role::Downtime)
}

pub(super) fn block_of(breakpoint: Breakpoint) -> Option<usize> {
    match breakpoint {
        Breakpoint::Time(_) => None,
        Breakpoint::Entry(block) | Breakpoint::Measure { block, .. } => Some(block),
    }
}

/// What has happened when it is met.
pub(super) fn describe(diagram: &Diagram, breakpoint: Breakpoint) -> String {
    match breakpoint {
        Breakpoint::Time(time) => format!("the time is {}", diagram.span(time)),
        Breakpoint::Entry(block) => match (diagram.blocks[block].role(), diagram.title(block)) {
            (Role::Resource, id) => format!("a unit of {id} is taken"),
            (Role::Downtime, id) => format!("{id} takes a unit down"),
            (Role::Population | Role::State, id) => format!("an agent enters {id}"),
            (Role::Transition, id) => format!("{id} fires"),
            (_, id) => format!("an entity enters {id}"),
        },
        Breakpoint::Measure { block, port, comparison, limit } => {
            format!("{} {} {}", measure_name(diagram, block, port), comparison.symbol(), words::time(limit))
        }
    }
}

fn measure_name(diagram: &Diagram, block: usize, port: usize) -> String {
    let port = &diagram.blocks[block].ports(Side::Measure)[port];
    format!(
        "{} {}",
        diagram.title(block),
        if port.index.is_some() { port.label() } else { port.socket.meaning.to_owned() }
    )
}

impl Breakpoints {
    pub fn resolved(&self, document: &Document) -> Vec<Breakpoint> {
        self.entries.iter().filter(|entry| entry.is_on).filter_map(|entry| entry.resolved(document)).collect()
    }

    fn add(&mut self, document: &Document, breakpoint: Breakpoint) {
        let block = block_of(breakpoint).map(|block| document.whole_key(block));
        self.entries.push(Entry { block, breakpoint, is_on: true });
    }

    /// For the selected block.
    pub fn toggle_entry(&mut self, session: &Session) {
        let Some(breakpoint) = session.sole_in_whole().map(Breakpoint::Entry) else { return };
        match self.entries.iter().position(|entry| entry.resolved(&session.document) == Some(breakpoint)) {
            Some(index) => drop(self.entries.remove(index)),
            None => self.add(&session.document, breakpoint),
        }
    }

    /// `time` is proposed for a new breakpoint.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, time: f64) {
        let document = &session.document;
        ScrollArea::vertical().id_salt("breakpoints").auto_shrink(false).show(ui, |ui| {
            let mut index = 0;
            self.entries.retain_mut(|entry| {
                index += 1;
                entry.resolved(document).is_none_or(|resolved| {
                    ui.push_id(index, |ui| row(ui, entry, resolved, &document.draft().diagram)).inner
                })
            });
            ui.menu_button("Add a breakpoint", |ui| {
                offers(ui, session, time).into_iter().for_each(|breakpoint| self.add(document, breakpoint));
            });
        });
    }
}

fn offers(ui: &mut Ui, session: &Session, time: f64) -> Option<Breakpoint> {
    let diagram = &session.document.draft().diagram;
    let mut offers = vec![("At a time".to_owned(), Breakpoint::Time(time))];
    if let Some(block) = session.sole_in_whole() {
        if can_be_entered(&session.document, block) {
            offers.push((format!("When {}", describe(diagram, Breakpoint::Entry(block))), Breakpoint::Entry(block)));
        }
        offers.extend((0..diagram.blocks[block].ports(Side::Measure).len()).take(20).map(|port| {
            let breakpoint = Breakpoint::Measure { block, port, comparison: Comparison::Above, limit: 10.0 };
            (format!("When {} meets a condition", measure_name(diagram, block, port)), breakpoint)
        }));
    }
    let mut chosen = None;
    for (label, breakpoint) in offers {
        chosen =
            chosen.or(ui.add(Button::new(label).wrap_mode(egui::TextWrapMode::Extend)).clicked().then_some(breakpoint));
    }
    if session.sole_in_whole().is_none() {
        ui.set_min_width(230.0);
        widgets::note(
            ui,
            "Select a block to pause when an entity enters it, or when one of its measures meets a condition.",
        );
    }
    chosen
}

/// Tells whether the entry stays.
fn row(ui: &mut Ui, entry: &mut Entry, resolved: Breakpoint, diagram: &Diagram) -> bool {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.checkbox(&mut entry.is_on, "").accessible_name(format!("Pause when {}", describe(diagram, resolved)));
        match (&mut entry.breakpoint, block_of(resolved)) {
            (Breakpoint::Time(time), _) => {
                ui.label("at time");
                let field = DragValue::new(time).range(f64::MIN_POSITIVE..=f64::MAX).update_while_editing(false);
                ui.add(field).accessible_name("Time to pause at");
            }
            (Breakpoint::Measure { port, comparison, limit, .. }, Some(block)) => {
                ui.label(measure_name(diagram, block, *port));
                // A combo box does not wrap by itself, and the condition reads best on one line.
                if ui.available_size_before_wrap().x < CONDITION_WIDTH {
                    ui.end_row();
                }
                let choice = ComboBox::from_id_salt("comparison").width(40.0).selected_text(comparison.symbol());
                let choice =
                    choice.show_ui(ui, |ui| Comparison::ALL.map(|it| ui.selectable_value(comparison, it, it.symbol())));
                choice.response.accessible_name("Comparison");
                ui.add(DragValue::new(limit).update_while_editing(false)).accessible_name("Limit to pause at");
            }
            _ => drop(ui.label(describe(diagram, resolved))),
        }
        !widgets::symbol_button(ui, "✕", "Remove the breakpoint", Sense::click()).clicked()
    });
    row.inner
}
