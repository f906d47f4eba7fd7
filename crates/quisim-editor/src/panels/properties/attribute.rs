//! One row for each attribute, with a control that suits its type.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::containers::menu::{self, MenuState, SubMenu};
use egui::{Align, Button, Id, Label, Layout, Popup, PopupCloseBehavior, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Change, ENTITY_ATTRIBUTES, Kind};
use quisim_core::graph::{Attributes, Diagram};
use quisim_picture::Color;

use super::field::{Field, Fields, Lines};
use super::reading;
use crate::document::edit::{self, Refusal};
use crate::document::session::{Session, StudyRequest};
use crate::document::{Document, Key, Part};
use crate::widgets;
use crate::widgets::paint;
use crate::widgets::style;

const RESET_WIDTH: f32 = 26.0;
const VARY_WIDTH: f32 = 30.0;
const SYMBOLS: &[&str] = &["●", "■", "▲", "★", "☺", "☎", "✉", "📦", "🚚", "🔧"];

/// The controls for one block or link.
pub(super) struct Form<'a> {
    pub fields: &'a mut Fields,
    pub session: &'a mut Session,
    pub key: Key,
    /// Sets its fields apart from those of another form for the same part.
    pub home: Id,
}

/// A name at the left and a control at the right.
pub(super) fn row(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let size = vec2((ui.available_width() * 0.42).round(), 24.0);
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

/// Takes the rest of a row but for the place of the reset button, and `more`.
fn beside_reset(ui: &mut Ui, more: f32, control: impl FnOnce(&mut Ui)) {
    let size = vec2((ui.available_width() - RESET_WIDTH - more).max(20.0), 24.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
        ui.set_min_size(size);
        control(ui);
    });
}

impl Form<'_> {
    pub fn part(&self) -> Option<Part> {
        self.session.document.part(self.key)
    }

    pub fn field_id(&self, name: &str) -> Id {
        self.home.with(("property", self.key, name))
    }

    /// A row for a text that is no attribute.
    pub fn text_row(
        &mut self,
        ui: &mut Ui,
        field: Field,
        help: &str,
        apply: impl FnOnce(&mut Document, &str) -> Result<(), Refusal>,
    ) {
        let id = field.id;
        row(ui, field.name, help, |ui| {
            beside_reset(ui, 0.0, |ui| self.fields.show(ui, &mut self.session.document, field, apply));
        });
        self.refusal(ui, id);
    }

    pub fn attribute(&mut self, ui: &mut Ui, attribute: &'static Attribute) {
        let Some(part) = self.part() else { return };
        let diagram = self.session.document.diagram();
        let (setting, wire) = match part {
            Part::Block(block) => {
                (diagram.blocks[block].setting(attribute.name), diagram.blocks[block].wire_into(attribute.name))
            }
            Part::Link(link) => (diagram.links[link].setting(attribute.name), None),
        };
        let value = setting.map(|setting| setting.value.clone());
        let is_tall = matches!(attribute.kind, Kind::Code | Kind::Expression | Kind::MultiLineText) && wire.is_none();
        ui.push_id(attribute.name, |ui| {
            row(ui, attribute.name, attribute.help, |ui| {
                if let Some(wire) = wire {
                    return self.source(ui, wire);
                }
                let can_vary = matches!(part, Part::Block(_))
                    && attribute.kind.takes_numbers()
                    && attribute.change != Change::Repaint;
                beside_reset(ui, if can_vary { VARY_WIDTH + 4.0 } else { 0.0 }, |ui| {
                    if !is_tall {
                        self.control(ui, part, attribute, value.as_ref());
                    }
                });
                if can_vary {
                    self.vary_button(ui, attribute);
                }
                self.reset_button(ui, part, attribute);
            });
            if is_tall {
                self.control(ui, part, attribute, value.as_ref());
            }
        });
        self.refusal(ui, self.field_id(attribute.name));
    }

    pub fn refusal(&self, ui: &mut Ui, field: Id) {
        if let Some(refusal) = self.fields.refusal(field) {
            ui.label(RichText::new(refusal).size(12.0).color(ui.visuals().error_fg_color));
        }
    }

    fn source(&mut self, ui: &mut Ui, wire: usize) {
        let diagram = self.session.document.diagram();
        let ((block, port), index) = (diagram.source(wire), diagram.links[wire].from.block);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let link = ui.horizontal(|ui| ui.link(format!("from {} {}", block.id, port.label()))).inner;
        if link.on_hover_text("A wire gives this value. Click to go to its source.").clicked() {
            self.session.go_to(Part::Block(index));
        }
    }

    fn vary_button(&mut self, ui: &mut Ui, attribute: &'static Attribute) {
        let button =
            Button::new(RichText::new("Vary").size(11.0).weak()).frame_when_inactive(false).sense(Sense::CLICK);
        let response = ui.scope(|ui| {
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            ui.add_sized(vec2(VARY_WIDTH, 24.0), button).accessible_name(format!("Vary {}…", attribute.name))
        });
        if response.inner.on_hover_text("Runs the model with several values of it, and plots the results.").clicked() {
            self.session.wanted_study = Some(StudyRequest::Vary(self.key, attribute));
        }
    }

    fn reset_button(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute) {
        let is_written =
            self.session.document.item(part).properties.iter().any(|property| attribute.answers_to(&property.key.text));
        let name = match reading::default_text(attribute) {
            default if default.is_empty() => format!("Clear {}", attribute.name),
            default => format!("Reset {} to {default}", attribute.name),
        };
        // Tab goes from field to field; emptying one resets it too.
        if is_written && widgets::symbol_button(ui, "↺", &name, Sense::CLICK).clicked() {
            self.fields.forget();
            self.session.attempt(|document| edit::set(document, part, attribute.name, None));
        }
    }

    fn control(&mut self, ui: &mut Ui, part: Part, attribute: &'static Attribute, value: Option<&Datum>) {
        let lines = match attribute.kind {
            Kind::Bool => return self.switch(ui, part, attribute, value),
            Kind::Numbers | Kind::Labels | Kind::Keys => Lines::List,
            Kind::MultiLineText => Lines::Paragraphs,
            Kind::Code => Lines::Script,
            Kind::Expression => Lines::Formula,
            _ => Lines::One,
        };
        if attribute.kind == Kind::Color {
            self.swatch(ui, part, attribute, value);
        } else if matches!(attribute.kind, Kind::AttributeName | Kind::Symbol | Kind::OneOf(..)) {
            self.choices(ui, part, attribute);
        }
        let default = reading::default_text(attribute);
        let (unset, hint) = if lines == Lines::Script { (default, String::new()) } else { (String::new(), default) };
        let value = value.map_or(unset, |value| reading::shown(attribute.kind, value));
        let field = Field { id: self.field_id(attribute.name), name: attribute.name, value, hint, lines };
        self.fields.show(ui, &mut self.session.document, field, |document, typed| {
            edit::set(document, part, attribute.name, reading::read(attribute, typed)?.as_ref())
        });
    }

    fn switch(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute, value: Option<&Datum>) {
        let default = attribute.default_value();
        let is_on = *value.unwrap_or(&default) == Datum::Bool(true);
        if widgets::switch(ui, is_on, attribute.name).clicked() {
            let flipped = Some(Datum::Bool(!is_on)).filter(|flipped| *flipped != default);
            self.session.attempt(|document| edit::set(document, part, attribute.name, flipped.as_ref()));
        }
    }

    /// A menu of likely texts.
    fn choices(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute) {
        let button =
            square_button(ui, style::theme(ui.ctx()).field, &format!("Choose {}", attribute.name), Role::ComboBox);
        let chevron = [vec2(-4.0, -2.0), vec2(0.0, 2.0), vec2(4.0, -2.0)].map(|offset| button.rect.center() + offset);
        ui.painter().line(chevron.into(), (1.5, ui.visuals().weak_text_color()));
        let list = |ui: &mut Ui| {
            let choices = match attribute.kind {
                Kind::Symbol => SYMBOLS.iter().map(|&symbol| symbol.into()).collect(),
                Kind::OneOf(words, _) => words.iter().map(|&word| word.into()).collect(),
                _ => entity_attributes(self.session.document.diagram(), attribute),
            };
            choices.into_iter().fold(None, |chosen, choice| ui.button(&*choice).clicked().then_some(choice).or(chosen))
        };
        // A popup would close the menu that this form is in.
        let is_in_menu = menu::is_in_menu(ui);
        // The list closes a frame after the choice, or the menu would take that click for one outside itself.
        if is_in_menu && ui.data_mut(|data| data.remove_temp::<bool>(button.id)).is_some() {
            MenuState::from_ui(ui, |state, _| state.open_item = None);
        }
        let shown = if is_in_menu { SubMenu::new().show(ui, &button, list) } else { Popup::menu(&button).show(list) };
        let Some(choice) = shown.and_then(|shown| shown.inner) else { return };
        self.session.attempt(|document| edit::set(document, part, attribute.name, Some(&Datum::Text(choice))));
        if is_in_menu {
            ui.data_mut(|data| data.insert_temp(button.id, true));
            ui.ctx().request_repaint();
        }
    }

    fn swatch(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute, value: Option<&Datum>) {
        let current = value.and_then(|value| Color::parse(&value.to_string())).unwrap_or(Color::NONE);
        let button = square_button(ui, current, &format!("Choose {}", attribute.name), Role::ColorWell);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClick).show(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for opacity in [1.0, 0.5, 0.2] {
                ui.horizontal(|ui| {
                    let light = quisim_picture::Theme::LIGHT;
                    for choice in (0..8).map(|hue| light.series(hue).faded(opacity).over(light.block)) {
                        let code = format!("#{:02x}{:02x}{:02x}", choice.0[0], choice.0[1], choice.0[2]);
                        if square_button(ui, choice, &code, Role::ColorWell).clicked() {
                            self.session.attempt(|document| {
                                edit::set(document, part, attribute.name, Some(&code.as_str().into()))
                            });
                        }
                    }
                });
            }
        });
    }
}

/// Those that the model's Set blocks write, then the ones that every entity has.
fn entity_attributes(diagram: &Diagram, attribute: &Attribute) -> Vec<Arc<str>> {
    let set_blocks = diagram.blocks.iter().filter(|block| block.is(types::SET));
    let own: BTreeSet<_> = set_blocks.map(|block| block.text("attribute")).collect();
    let default = reading::default_text(attribute).into();
    let mut names: Vec<Arc<str>> = Vec::new();
    for name in [default].into_iter().chain(own.into_iter().take(12)).chain(ENTITY_ATTRIBUTES.map(Arc::from)) {
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn square_button(ui: &mut Ui, color: Color, name: &str, role: Role) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    let stroke = ui.style().interact(&response).bg_stroke;
    ui.painter().rect(rect, style::RADIUS, paint::color(color), stroke, egui::StrokeKind::Inside);
    response
}
