//! What the controls for one block or link share: their layout, their fields, and errors in place.

use std::sync::Arc;

use egui::{Align, Button, Frame, Id, Label, Layout, Response, RichText, Sense, Ui, vec2};
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::declaration::Attribute;
use quisim_core::graph::Attributes;
use quisim_core::graph::Level;

use super::field::{Field, Fields, Lines};
use crate::document::edit::Refusal;
use crate::document::formula::Piece;
use crate::document::session::{Session, StudyRequest};
use crate::document::{Document, Key, Part};
use crate::panels::problems;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

/// Of a button with one symbol, and the gap before it.
pub(super) const SYMBOL_WIDTH: f32 = 26.0;
pub(super) const VARY_WIDTH: f32 = 34.0;
/// Of a row that belongs to the one above.
const INDENT: f32 = 12.0;

pub(super) struct Form<'a> {
    pub fields: &'a mut Fields,
    pub session: &'a mut Session,
    pub key: Key,
    /// Sets its fields apart from those of another form for the same part.
    home: Id,
    /// The problems that have been shown beside their fields.
    pub reported: Vec<Diagnostic>,
    /// Stands in place of the attributes' own, in a list of several blocks.
    pub caption: Option<String>,
}

/// A name at the left and a control at the right.
pub(super) fn row(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    labelled(ui, 0.0, name, help, control);
}

/// A [`row`] that belongs to the one above.
pub(super) fn inner_row(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    labelled(ui, INDENT, name, help, control);
}

fn labelled(ui: &mut Ui, indent: f32, name: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let size = vec2((ui.available_width() * 0.38).round() - indent, 24.0);
        ui.add_space(indent);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            // Long names shrink rather than lose their telling ends.
            let width = quisim_picture::text::width(name, quisim_picture::Font::Regular, 13.0);
            let text = RichText::new(name).size((13.0 * (size.x - 2.0) / width).clamp(9.5, 13.0));
            ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_text(help);
        });
        control(ui);
    });
}

/// Controls without a name, which belong to the row above.
pub(super) fn inner_line(ui: &mut Ui, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_space(INDENT);
        controls(ui);
    });
}

pub(super) fn sized(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui)) {
    let size = vec2(width.max(20.0), 24.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
        ui.set_min_size(size);
        control(ui);
    });
}

/// Takes the rest of a row but for the place of the reset button, and `more`.
pub(super) fn beside_reset(ui: &mut Ui, more: f32, control: impl FnOnce(&mut Ui)) {
    sized(ui, ui.available_width() - SYMBOL_WIDTH - more, control);
}

/// A quiet word beside a field, such as its unit.
pub(super) fn word(ui: &mut Ui, width: f32, text: &str) {
    ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(vec2(width, 24.0));
        ui.add(Label::new(RichText::new(text).size(12.0).weak()).truncate());
    });
}

/// Tab passes it by.
pub(super) fn small_button(ui: &mut Ui, text: &str, name: &str) -> Response {
    let button = Button::new(RichText::new(text).size(11.0).weak()).frame_when_inactive(false).sense(Sense::CLICK);
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.add(button.min_size(vec2(VARY_WIDTH - 4.0, 24.0))).accessible_name(name)
    })
    .inner
}

/// Tells whether it was clicked.
pub(super) fn remove_button(ui: &mut Ui, what: &str) -> bool {
    widgets::symbol_button(ui, "✕", &format!("Remove {what}"), Sense::CLICK).clicked()
}

pub(super) fn complaint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.0).color(ui.visuals().error_fg_color));
}

/// A tinted box for an error or a warning.
pub(super) fn card(ui: &mut Ui, is_error: bool, contents: impl FnOnce(&mut Ui)) {
    let theme = style::theme(ui.ctx());
    let fill = if is_error { theme.error_fill } else { theme.warning_fill };
    Frame::new().fill(color(fill)).corner_radius(style::RADIUS).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
        contents(ui);
    });
}

impl<'a> Form<'a> {
    pub fn new(ui: &Ui, fields: &'a mut Fields, session: &'a mut Session, key: Key) -> Self {
        Self { fields, session, key, home: ui.scope_id(), reported: Vec::new(), caption: None }
    }

    pub fn part(&self) -> Option<Part> {
        self.session.document.part(self.key)
    }

    /// The level as it is now, and the block's index in it.
    pub fn block(&self) -> Option<(Arc<Level>, usize)> {
        Some((self.session.document.level().clone(), self.session.document.block(self.key)?))
    }

    pub fn field_id(&self, name: &str) -> Id {
        self.home.with(("property", self.key, name))
    }

    /// What the form remembers beyond the model, such as that a value is being edited as a formula.
    pub fn flag(&self, ui: &Ui, name: &str) -> bool {
        ui.data(|data| data.get_temp(self.field_id(name).with("flag"))).unwrap_or(false)
    }

    pub fn set_flag(&self, ui: &Ui, name: &str, is_set: bool) {
        ui.data_mut(|data| data.insert_temp(self.field_id(name).with("flag"), is_set));
    }

    /// A field for what is no attribute of its own. [`Form::refusal`] with its name belongs below it.
    pub fn input(
        &mut self,
        ui: &mut Ui,
        (name, lines): (&str, Lines),
        value: impl ToString,
        apply: impl FnOnce(&mut Document, &str) -> Result<(), Refusal>,
    ) {
        let field = Field { id: self.field_id(name), name, value: value.to_string(), hint: String::new(), lines };
        self.fields.show(ui, &mut self.session.document, field, apply);
    }

    /// A row for a text that is no attribute.
    pub fn text_row(
        &mut self,
        ui: &mut Ui,
        field: Field,
        help: &str,
        apply: impl FnOnce(&mut Document, &str) -> Result<(), Refusal>,
    ) {
        let name = field.name;
        row(ui, name, help, |ui| {
            beside_reset(ui, 0.0, |ui| self.fields.show(ui, &mut self.session.document, field, apply));
        });
        self.refusal(ui, name);
    }

    pub fn refusal(&self, ui: &mut Ui, field: &str) {
        self.fields.refusal(self.field_id(field)).into_iter().for_each(|refusal| complaint(ui, refusal));
    }

    /// Takes on the first error in an attribute's value, so that it is not shown again at the end.
    pub fn take_error(&mut self, block: usize, attribute: &str) -> Option<Diagnostic> {
        let (draft, level) = (self.session.document.draft(), self.session.document.level());
        let value = &level.diagram.blocks.get(block)?.setting(attribute)?.span;
        let is_here = |it: &&Diagnostic| it.is_error() && it.span.as_ref().is_some_and(|at| value.contains(&at.start));
        let error = draft.diagnostics.iter().find(is_here)?.clone();
        self.reported.push(error.clone());
        Some(error)
    }

    pub fn error(&mut self, ui: &mut Ui, block: usize, attribute: &str) {
        self.take_error(block, attribute).iter().for_each(|error| self.problem(ui, error));
    }

    pub fn problem(&mut self, ui: &mut Ui, problem: &Diagnostic) {
        card(ui, problem.is_error(), |ui| {
            ui.colored_label(widgets::severity_color(ui, problem), &problem.message);
            problem.help.iter().for_each(|help| _ = widgets::note(ui, help));
            problems::fix_button(ui, self.session, problem);
        });
    }

    /// The row of an attribute. Its name in the model's text shows on hover.
    pub fn attribute_row(&mut self, ui: &mut Ui, attribute: &Attribute, control: impl FnOnce(&mut Ui, &mut Self)) {
        let (caption, help) = (
            self.caption.clone().unwrap_or_else(|| attribute.caption()),
            format!("{}: {}", attribute.name, attribute.help),
        );
        row(ui, &caption, &help, |ui| control(ui, self));
    }

    pub fn vary_button(&mut self, ui: &mut Ui, name: &str, attribute: &str, piece: Piece) {
        let button = small_button(ui, "Vary", &format!("Vary {name}…"));
        if button.on_hover_text("Runs the model with several values of it, and plots the results.").clicked() {
            self.session.wanted_study = Some(StudyRequest::Vary(self.key, attribute.to_owned(), piece));
        }
    }

    /// A block's name, which leads to it.
    pub fn link_to(&mut self, ui: &mut Ui, block: usize, text: &str) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if ui.horizontal(|ui| ui.link(text)).inner.on_hover_text("Click to go there.").clicked() {
            self.session.go_to(Part::Block(block));
        }
    }
}
