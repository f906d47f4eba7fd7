//! The Properties tab.

mod attribute;
mod cells;
mod completion_list;
mod density;
mod field;
mod links;
mod reading;
mod real_moments;

use egui::{CollapsingHeader, Frame, Ui};
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Group, Kind, Shown};
use quisim_core::graph::Attributes as _;
use quisim_core::graph::Block;

use self::attribute::Form;
use self::field::{Field, Fields, Lines};
pub(crate) use self::links::link_summary;
pub(crate) use self::reading::default_text;
use crate::document::Part;
use crate::document::edit;
use crate::document::session::{Session, StudyRequest};
use crate::panels::problems;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

#[derive(Default)]
pub(crate) struct Properties {
    fields: Fields,
    /// The name of the field that should take the focus.
    pub wanted_focus: Option<&'static str>,
}

impl Properties {
    /// Gives the focus to the attribute that one most likely came to change.
    pub fn focus_main_attribute(&mut self, block: &Block) {
        let is_typed =
            |attribute: &&Attribute| attribute.kind != Kind::Bool && block.wire_into(attribute.name).is_none();
        let names = || block.declaration.attributes.iter().filter(is_typed).map(|attribute| attribute.name);
        self.wanted_focus =
            names().find(|name| ["code", "duration"].contains(name)).or(names().find(|name| *name != "seed"));
    }

    /// Only these attributes of a block.
    pub fn show_some(&mut self, ui: &mut Ui, session: &mut Session, block: usize, names: &[&str]) {
        let (key, declaration) =
            (session.document.key(Part::Block(block)), session.document.diagram().blocks[block].declaration);
        let mut form = Form { fields: &mut self.fields, session, key, home: ui.scope_id() };
        names.iter().filter_map(|name| declaration.attribute(name)).for_each(|attribute| form.attribute(ui, attribute));
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let wanted_focus = self.wanted_focus.take();
        let Some(part) = session.sole() else {
            match session.selected().count() {
                0 => widgets::note(
                    ui,
                    "Select a block or a link to see its properties. The Info tab tells how to build a model.",
                ),
                count => ui.heading(format!("{count} selected")),
            };
            return;
        };
        let key = session.document.key(part);
        let mut form = Form { fields: &mut self.fields, session, key, home: ui.scope_id() };
        if let Some(name) = wanted_focus {
            ui.memory_mut(|memory| memory.request_focus(form.field_id(name)));
        }
        ui.push_id(key, |ui| match part {
            Part::Block(index) => block(ui, &mut form, index),
            Part::Link(index) => links::link(ui, &mut form, index),
        });
        warnings(ui, &mut form);
    }
}

fn block(ui: &mut Ui, form: &mut Form, index: usize) {
    let draft = form.session.document.draft().clone();
    let block = &draft.diagram.blocks[index];
    let declaration = block.declaration;
    widgets::block_heading(ui, declaration);
    ui.add_space(4.0);
    let value = if block.has_id { block.id.clone() } else { String::new() };
    let field = Field { id: form.field_id("id"), name: "id", value, hint: block.id.clone(), lines: Lines::One };
    form.text_row(ui, field, "The name by which links and results refer to the block.", |document, typed| {
        edit::rename(document, index, typed.trim())
    });

    let is_own = |attribute: &Attribute| declaration.attributes.iter().any(|own| own.name == attribute.name);
    let (mut main, mut rest): (Vec<_>, Vec<_>) = declaration.all_attributes().partition(|attribute| is_own(attribute));
    if block.is(types::TABLE) && block.text("file").is_empty() {
        main.retain(|attribute| {
            !cells::FILE_OPTIONS.contains(&attribute.name) || block.setting(attribute.name).is_some()
        });
    }
    let label = rest.extract_if(.., |attribute| attribute.name == "label");
    main.sort_by_key(|attribute| declaration.group == Group::Random && attribute.name == "seed");
    label.chain(main).for_each(|attribute| form.attribute(ui, attribute));
    if declaration.group == Group::Random {
        if ui.button("Fit to data…").on_hover_text("Finds the distribution of your measurements.").clicked() {
            form.session.wanted_study = Some(StudyRequest::Fit(form.key));
        }
        real_moments::show(ui, form, index);
        density::show(ui, &form.session.document.diagram().blocks[index]);
    }
    if edit::can_replay(block)
        && ui.button("Replay data…").on_hover_text("Takes the durations from measurements, in their order.").clicked()
    {
        form.session.wanted_study = Some(StudyRequest::Replay);
    }
    if block.is(types::TABLE) {
        cells::show(ui, form, index);
    }
    links::priorities(ui, form);
    ui.add_space(4.0);
    if declaration.sockets.iter().any(|socket| socket.shown != Shown::Always) {
        attribute::row(ui, "all sockets", "Shows the seldom used sockets too, so that they can be linked.", |ui| {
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

/// The problems of the selected item. They stand last, so that no field jumps while it is typed into.
fn warnings(ui: &mut Ui, form: &mut Form) {
    let Some(part) = form.part() else { return };
    let (draft, span) = (form.session.document.draft().clone(), form.session.document.item(part).span.clone());
    let theme = style::theme(ui.ctx());
    for problem in
        draft.diagnostics.iter().filter(|it| it.span.as_ref().is_some_and(|at| span.contains(&at.start))).take(5)
    {
        let fill = if problem.is_error() { theme.error_fill } else { theme.warning_fill };
        Frame::new().fill(color(fill)).corner_radius(style::RADIUS).inner_margin(8).show(ui, |ui| {
            ui.take_available_width();
            ui.colored_label(widgets::severity_color(ui, problem), &problem.message);
            problem.help.iter().for_each(|help| _ = widgets::note(ui, help));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            problems::fix_button(ui, form.session, problem);
        });
    }
}
