//! An Assign as rows of a name and a value, or as code for those who want it.

use egui::Ui;
use quisim_core::declaration::Attribute;
use quisim_core::graph::Attributes;
use quisim_core::lang;

use super::draw::{Value, Way};
use super::field::Lines;
use super::form::{Form, beside_reset, inner_line, remove_button, sized};
use super::menu::{self, Entry};
use super::reading;
use crate::document::edit::{self, Refusal};
use crate::document::formula::Statement;
use crate::document::{Document, Part};
use crate::widgets;

const AS_CODE: &str = "edited as code";
const MOST_ROWS: usize = 40;

pub(super) fn show(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute) {
    let Some((level, index)) = form.block() else { return };
    let rows = Statement::read_all(&level.diagram.blocks[index].text(attribute.name));
    let rows = rows.filter(|rows| rows.len() <= MOST_ROWS);
    // Code that is being typed passes through plain shapes, and must not turn into rows meanwhile.
    form.set_flag(ui, AS_CODE, rows.is_none() || form.flag(ui, AS_CODE));
    let Some(rows) = rows.clone().filter(|_| !form.flag(ui, AS_CODE)) else {
        form.plain_attribute(ui, Part::Block(index), attribute);
        if rows.is_some() && ui.button("Edit as rows").clicked() {
            form.set_flag(ui, AS_CODE, false);
        }
        return;
    };
    widgets::section(ui, "For each entity");
    for (place, statement) in rows.iter().enumerate() {
        ui.push_id(place, |ui| row(ui, form, (index, place), statement));
    }
    form.error(ui, index, attribute.name);
    ui.horizontal(|ui| {
        if ui.button("Add a row").clicked() {
            let target = Statement::attribute(&format!("value{}", rows.len() + 1));
            let added = Statement { target, operator: "=", value: "1".into() };
            form.session.attempt(|document| change(document, index, |rows| rows.push(added)));
            form.fields.focus(&format!("name {}", rows.len() + 1));
        }
        if ui.button("Edit as code").clicked() {
            form.set_flag(ui, AS_CODE, true);
            form.fields.focus(attribute.name);
        }
    });
}

fn change(document: &mut Document, block: usize, alter: impl FnOnce(&mut Vec<Statement>)) -> Result<(), Refusal> {
    let rows = Statement::read_all(&document.diagram().blocks[block].text("code"));
    let mut rows = rows.ok_or("The code is no longer a list of assignments.")?;
    alter(&mut rows);
    let code = Statement::code(&rows);
    if Statement::read_all(&code).is_none_or(|read| read.len() != rows.len()) {
        return Err("This does not fit into a row. Edit it as code.".into());
    }
    edit::set(document, Part::Block(block), "code", Some(&code.as_str().into()))
}

/// A Variable's id means that Variable, and any other name an attribute of the entity.
fn target(document: &Document, typed: &str) -> Result<String, Refusal> {
    let name = typed.trim();
    match () {
        () if document.level().variables().any(|variable| variable.id == name) => Ok(name.to_owned()),
        () if lang::is_id(name.trim_start_matches("entity.")) => Ok(Statement::attribute(name)),
        () => Err("A name begins with a letter or _ and goes on with letters, digits or _.".into()),
    }
}

fn row(ui: &mut Ui, form: &mut Form, (block, place): (usize, usize), statement: &Statement) {
    let [name, value_name] = ["name", "value"].map(|what| format!("{what} {}", place + 1));
    let write = |document: &mut Document, text: &str| {
        let value = reading::item(text)?.to_string();
        change(document, block, |rows| rows[place].value = value)
    };
    let value = Value { name: &value_name, text: statement.value.clone(), unit: "", attribute: None, write: &write };
    let mut way = None;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        sized(ui, 0.34 * ui.available_width(), |ui| {
            form.input(ui, (&name, Lines::One), statement.name(), |document, typed| {
                let target = target(document, typed)?;
                change(document, block, |rows| rows[place].target = target)
            });
        });
        sized(ui, 50.0, |ui| {
            let helps = ["Sets it.", "Adds to it.", "Takes from it."];
            let entries =
                || Statement::OPERATORS.into_iter().zip(helps).map(|(it, help)| Entry::new(it, it, help)).collect();
            if let Some(operator) = menu::dropdown(ui, &format!("Operator {}", place + 1), statement.operator, entries)
            {
                form.session.attempt(|document| change(document, block, |rows| rows[place].operator = operator));
            }
        });
        let current = value.way(ui, form).name();
        beside_reset(ui, 0.0, |ui| {
            way = menu::dropdown(ui, &format!("Kind of {value_name}"), current, || Way::entries(|it| it))
        });
        if remove_button(ui, &format!("row {}", place + 1)) {
            form.session.attempt(|document| change(document, block, |rows| drop(rows.remove(place))));
        }
    });
    form.refusal(ui, &name);
    inner_line(ui, |ui| beside_reset(ui, 0.0, |ui| form.input(ui, (&value_name, Lines::Value), &value.text, write)));
    form.refusal(ui, &value_name);
    value.offer_correction(ui, form);
    value.details(ui, form);
    way.into_iter().for_each(|way| value.choose(ui, form, way));
}
