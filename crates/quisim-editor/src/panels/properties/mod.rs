//! The Properties tab.

mod attribute;
mod branches;
mod cells;
mod completion_list;
mod density;
mod draw;
mod duration;
mod field;
mod form;
mod links;
mod menu;
mod named_blocks;
mod parameters;
mod placement;
mod reading;
mod real_moments;
mod roster;
mod routes;
mod statements;
mod submodel;

use egui::{CollapsingHeader, Ui};
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Group, Kind, Shown};
use quisim_core::graph::Attributes as _;
use quisim_core::graph::Block;

use self::field::{Field, Fields, Lines};
use self::form::Form;
pub(crate) use self::links::link_summary;
use self::placement::Place;
pub(crate) use self::reading::default_text;
use crate::document::Part;
use crate::document::edit;
use crate::document::session::{Session, StudyRequest};
use crate::widgets;

#[derive(Default)]
pub(crate) struct Properties {
    fields: Fields,
}

impl Properties {
    /// Gives the focus to the field of this name.
    pub fn focus(&mut self, name: &str) {
        self.fields.focus(name);
    }

    /// Gives the focus to the attribute that one most likely came to change.
    pub fn focus_main_attribute(&mut self, block: &Block) {
        if let Some(rule) = edit::Rule::of(block) {
            return self.focus(&branches::field_name(&rule, 0));
        } else if block.is(types::ASSIGN) {
            return self.focus("value 1");
        }
        let is_typed = |attribute: &&Attribute| {
            !matches!(attribute.kind, Kind::Bool | Kind::Block(..) | Kind::Blocks(..))
                && block.wire_into(attribute.name).is_none()
                && placement::of(block, attribute) == Place::Main
        };
        let names = || block.declaration.attributes.iter().filter(is_typed).map(|attribute| attribute.name);
        let main = names().find(|name| ["code", "duration"].contains(name)).or(names().find(|name| *name != "seed"));
        main.into_iter().for_each(|name| self.focus(name));
    }

    /// Only these attributes of a block.
    pub fn show_some(&mut self, ui: &mut Ui, session: &mut Session, block: usize, names: &[&str]) {
        let (key, declaration) =
            (session.document.key(Part::Block(block)), session.document.diagram().blocks[block].declaration);
        let mut form = Form::new(ui, &mut self.fields, session, key);
        names.iter().filter_map(|name| declaration.attribute(name)).for_each(|attribute| form.attribute(ui, attribute));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.fields.begin_frame();
        let Some(part) = session.sole() else {
            match session.selected().count() {
                0 if let Some(instance) = session.document.level().scope => {
                    let key = session.document.whole_key(instance);
                    submodel::definition(ui, &mut Form::new(ui, &mut self.fields, session, key));
                }
                0 => {}
                count => _ = ui.heading(format!("{count} selected")),
            }
            return;
        };
        let key = session.document.key(part);
        let mut form = Form::new(ui, &mut self.fields, session, key);
        ui.push_id(key, |ui| match part {
            Part::Block(index) => block(ui, &mut form, index),
            Part::Link(index) => links::link(ui, &mut form, index),
        });
        warnings(ui, &mut form);
        self.fields.end_frame(ui);
    }
}

fn block(ui: &mut Ui, form: &mut Form, index: usize) {
    let level = form.session.document.level().clone();
    let block = &level.diagram.blocks[index];
    let declaration = block.declaration;
    widgets::block_heading(ui, declaration, block.type_name());
    ui.add_space(4.0);
    let label = block.setting("label").filter(|label| label.expansion.is_some()).map(|label| label.attribute);
    match label {
        Some(bound) => form.attribute(ui, bound),
        None => name(ui, form, (index, block)),
    }
    let value = if block.has_id { block.id.clone() } else { String::new() };
    let field = Field { id: form.field_id("id"), name: "id", value, hint: block.id.clone(), lines: Lines::One };
    form.text_row(ui, field, "What links, formulas and exported tables call it.", |document, typed| {
        edit::rename(document, index, typed.trim())
    });

    let is_own = |attribute: &Attribute| declaration.attributes.iter().any(|own| own.name == attribute.name);
    let (mut main, mut rest): (Vec<_>, Vec<_>) = declaration.all_attributes().partition(|attribute| is_own(attribute));
    let more: Vec<_> = main.extract_if(.., |attribute| placement::of(block, attribute) == Place::More).collect();
    main.retain(|attribute| placement::of(block, attribute) == Place::Main);
    let parameters = block.instance.as_ref().map_or(&[][..], |instance| &instance.parameters);
    rest.retain(|attribute| {
        attribute.name != "label" && parameters.iter().all(|parameter| parameter.name != attribute.name)
    });
    main.sort_by_key(|attribute| declaration.group == Group::Random && attribute.name == "seed");
    parameters.iter().for_each(|parameter| submodel::argument(ui, form, parameter));
    branches::show(ui, form);
    main.into_iter().for_each(|attribute| form.attribute(ui, attribute));
    if block.is(types::ROUTE) {
        routes::show(ui, form);
    }
    if declaration.group == Group::Random {
        if ui.button("Fit to data…").on_hover_text("Finds the distribution of your measurements.").clicked() {
            form.session.wanted_study = Some(StudyRequest::Fit(form.key, None));
        }
        real_moments::show(ui, form, index);
        density::show(ui, &form.session.document.diagram().blocks[index]);
    }
    if edit::can_attach(types::DOWNTIME, block) {
        named_blocks::breakdowns(ui, form);
    }
    if block.is(types::TABLE) {
        cells::show(ui, form, index);
    }
    links::priorities(ui, form);
    submodel::offers(ui, form);
    ui.add_space(4.0);
    if !more.is_empty() {
        let is_used = more.iter().any(|it| block.setting(it.name).is_some() || block.wire_into(it.name).is_some());
        let header = CollapsingHeader::new("More settings").default_open(is_used);
        header.show_unindented(ui, |ui| more.iter().for_each(|attribute| form.attribute(ui, attribute)));
    }
    if declaration.sockets.iter().any(|socket| socket.shown != Shown::Always) {
        form::row(ui, "all sockets", "Shows the seldom used sockets too, so that they can be linked.", |ui| {
            if widgets::switch(ui, form.session.shows_all_sockets(), "all sockets").clicked() {
                form.session.toggle_sockets();
            }
        });
    }
    let is_open_id = egui::Id::unique("appearance is open");
    let is_open = ui.data(|data| data.get_temp(is_open_id)).unwrap_or(false);
    let header = CollapsingHeader::new("Appearance and more").open(Some(is_open));
    if header
        .show_unindented(ui, |ui| rest.iter().for_each(|attribute| form.attribute(ui, attribute)))
        .header_response
        .clicked()
    {
        ui.data_mut(|data| data.insert_temp(is_open_id, !is_open));
    }
}

fn name(ui: &mut Ui, form: &mut Form, (index, block): (usize, &Block)) {
    let value = if block.has_id || block.label().is_some() { block.name().to_owned() } else { String::new() };
    let field = Field { id: form.field_id("name"), name: "name", value, hint: block.id.clone(), lines: Lines::One };
    let help = "What the canvas and the results call it. A name such as Bank teller sets the label, and an id to fit.";
    form.text_row(ui, field, help, |document, typed| edit::give_name(document, index, typed.trim()));
}

/// The problems of the selected item that stand beside no field. They come last, so that none jumps while it is typed into.
fn warnings(ui: &mut Ui, form: &mut Form) {
    let Some(part) = form.part() else { return };
    let (draft, span) = (form.session.document.draft().clone(), form.session.document.item(part).span.clone());
    let reported = std::mem::take(&mut form.reported);
    let own = draft.diagnostics.iter().filter(|it| it.span.as_ref().is_some_and(|at| span.contains(&at.start)));
    own.filter(|problem| !reported.contains(problem)).take(5).for_each(|problem| form.problem(ui, problem));
}
