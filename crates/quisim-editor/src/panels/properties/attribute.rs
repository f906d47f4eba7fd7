//! One row for each attribute, with a control that suits its type.

use quisim_core::base::value::rounded;
use std::sync::Arc;

use egui::{Popup, PopupCloseBehavior, Role, Sense, Ui, vec2};
use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Change, ENTITY_ATTRIBUTES, Kind};
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::model::Draft;
use quisim_picture::Color;

use super::field::{Field, Lines};
use super::form::word;
use super::form::{Form, VARY_WIDTH, beside_reset, small_button};
use super::menu::{self, Entry, square_button};
use super::submodel;
use super::{duration, named_blocks, reading, roster, statements};
use crate::document::edit::{self, Refusal};
use crate::document::formula::Piece;
use crate::document::{Document, Part};
use crate::widgets;

impl Form<'_> {
    pub fn attribute(&mut self, ui: &mut Ui, attribute: &'static Attribute) {
        let Some(part) = self.part() else { return };
        let block = self.block();
        ui.push_id(attribute.name, |ui| match &block {
            Some(_) if let Some(written) = submodel::binding(self, attribute) => {
                submodel::bound_attribute(ui, self, attribute, &written)
            }
            Some(_) if attribute.kind == Kind::Members => named_blocks::members(ui, self, attribute),
            Some(_) if attribute.name == "confidence" => self.confidence(ui, part, attribute),
            Some((level, block)) if duration::is_one(&level.diagram.blocks[*block], attribute) => {
                duration::show(ui, self, attribute)
            }
            Some((level, block)) if level.diagram.blocks[*block].is(types::ASSIGN) && attribute.kind == Kind::Code => {
                statements::show(ui, self, attribute)
            }
            Some(_) if matches!(attribute.kind, Kind::Blocks(..)) => named_blocks::resources(ui, self, attribute),
            Some((level, block))
                if matches!(attribute.kind, Kind::Block(..))
                    && !level.diagram.blocks[*block].role().is_decoration() =>
            {
                named_blocks::target(ui, self, attribute)
            }
            _ => self.plain_attribute(ui, part, attribute),
        });
    }

    pub fn plain_attribute(&mut self, ui: &mut Ui, part: Part, attribute: &'static Attribute) {
        let (level, name) = (self.session.document.level().clone(), attribute.name);
        let (value, block) = match part {
            Part::Block(block) => (level.diagram.blocks[block].setting(name), Some(&level.diagram.blocks[block])),
            Part::Link(link) => (level.diagram.links[link].setting(name), None),
        };
        let (value, wire) = (value.map(|setting| &setting.value), block.and_then(|block| block.wire_into(name)));
        let is_tall = matches!(attribute.kind, Kind::Code | Kind::Expression | Kind::MultiLineText) && wire.is_none();
        let can_have_roster = block.is_some_and(|block| roster::fits(block, attribute));
        self.attribute_row(ui, attribute, |ui, form| {
            if can_have_roster {
                roster::menu(ui, form, attribute);
            }
            if let Some(wire) = wire.filter(|_| Arc::ptr_eq(&level, form.session.document.level())) {
                return form.source(ui, wire);
            }
            let is_formula = block.is_some_and(|block| block.formula(name).is_some()) && !is_tall;
            let can_vary =
                block.is_some() && attribute.kind.takes_numbers() && attribute.change != Change::Repaint && !is_formula;
            beside_reset(ui, if can_vary { VARY_WIDTH } else { 0.0 }, |ui| {
                if !is_tall {
                    form.control(ui, part, attribute, value);
                }
            });
            if can_vary {
                form.vary_button(ui, name, name, Piece::Whole);
            }
            form.reset_button(ui, part, attribute);
        });
        if is_tall {
            self.control(ui, part, attribute, value);
        }
        self.refusal(ui, name);
        if let Part::Block(block) = part
            && !(can_have_roster && roster::show(ui, self, attribute))
        {
            self.error(ui, block, name);
        }
    }

    /// The text has the chance of missing, and people know the chance of covering.
    fn confidence(&mut self, ui: &mut Ui, part: Part, attribute: &'static Attribute) {
        let Some((level, block)) = self.block() else { return };
        let percent = rounded(100.0 * (1.0 - level.diagram.blocks[block].number(attribute.name)));
        self.attribute_row(ui, attribute, |ui, form| {
            beside_reset(ui, 18.0, |ui| {
                form.input(ui, (attribute.name, Lines::One), percent, |document, typed| {
                    let level = reading::share(typed).ok().filter(|level| (0.01..1.0).contains(level));
                    let miss = 1.0 - level.ok_or("This must be a percentage such as 95, from 1 to below 100.")?;
                    edit::set(document, part, attribute.name, Some(&((miss * 1e12).round() / 1e12).into()))
                });
            });
            word(ui, 14.0, "%");
            form.reset_button(ui, part, attribute);
        });
        self.refusal(ui, attribute.name);
    }

    pub fn source(&mut self, ui: &mut Ui, wire: usize) {
        let diagram = self.session.document.diagram();
        let (block, port) = diagram.source(wire);
        let (text, index) = (format!("from {} {}", block.id, port.label()), diagram.links[wire].from.block);
        self.link_to(ui, index, &text);
    }

    /// What an attribute is while it is not set, which may follow from others.
    pub fn default_text(&self, attribute: &Attribute) -> String {
        let implied = self.block().map(|(level, block)| level.diagram.blocks[block].default_of(attribute.name));
        match implied.filter(|implied| *implied != attribute.default_value()) {
            Some(implied) => reading::shown(attribute.kind, &implied),
            None => reading::default_text(attribute),
        }
    }

    pub fn reset_button(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute) {
        let is_written =
            self.session.document.item(part).properties.iter().any(|property| attribute.answers_to(&property.key.text));
        let name = match self.default_text(attribute) {
            default if default.is_empty() => format!("Clear {}", attribute.name),
            default => format!("Reset {} to {default}", attribute.name),
        };
        // Tab goes from field to field; emptying one resets it too.
        if is_written && widgets::symbol_button(ui, "↺", &name, Sense::CLICK).clicked() {
            self.fields.forget();
            self.set_flag(ui, attribute.name, false);
            self.session.attempt(|document| edit::set(document, part, attribute.name, None));
        }
    }

    pub fn control(&mut self, ui: &mut Ui, part: Part, attribute: &'static Attribute, value: Option<&Datum>) {
        let takes_formula = takes_formula(self.session.document.diagram(), part, attribute);
        let is_formula = matches!(value, Some(Datum::Text(_))) || self.flag(ui, attribute.name);
        let lines = match attribute.kind {
            // A switch could not show that one without a default is unset.
            Kind::Bool if !is_formula && attribute.default_value() != Datum::Undefined => {
                return self.switch(ui, part, attribute, takes_formula);
            }
            Kind::Numbers | Kind::Labels | Kind::Keys => Lines::List,
            Kind::MultiLineText => Lines::Paragraphs,
            Kind::Code => Lines::Script,
            Kind::Expression => Lines::Formula,
            _ if takes_formula => Lines::Value,
            _ => Lines::One,
        };
        if attribute.kind == Kind::Color {
            self.swatch(ui, part, attribute, value);
        } else if attribute.kind == Kind::Symbol {
            if let Some(symbol) = menu::pictures(ui, &format!("Choose {}", attribute.name)) {
                self.session.attempt(|document| edit::set(document, part, attribute.name, Some(&symbol.name.into())));
            }
        } else if matches!(attribute.kind, Kind::AttributeName | Kind::OneOf(..)) {
            self.choices(ui, part, attribute);
        }
        let default = self.default_text(attribute);
        let (unset, hint) = if lines == Lines::Script { (default, String::new()) } else { (String::new(), default) };
        let value = value.map_or(unset, |value| reading::shown(attribute.kind, value));
        let field = Field { id: self.field_id(attribute.name), name: attribute.name, value, hint, lines };
        self.fields.show(ui, &mut self.session.document, field, |document, typed| {
            edit::set(document, part, attribute.name, read(document, part, attribute, typed)?.as_ref())
        });
    }

    fn switch(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute, takes_formula: bool) {
        let (diagram, name) = (self.session.document.diagram(), attribute.name);
        let (is_on, default) = match part {
            Part::Block(block) => (diagram.blocks[block].flag(name), diagram.blocks[block].default_of(name)),
            Part::Link(link) => (diagram.links[link].flag(name), attribute.default_value()),
        };
        if widgets::switch(ui, is_on, name).clicked() {
            let flipped = Some(Datum::Bool(!is_on)).filter(|flipped| *flipped != default);
            self.session.attempt(|document| edit::set(document, part, name, flipped.as_ref()));
        }
        if takes_formula && small_button(ui, "Formula", &format!("Give {name} a formula")).clicked() {
            self.set_flag(ui, name, true);
            self.fields.focus(name);
        }
    }

    /// A menu of likely texts.
    fn choices(&mut self, ui: &mut Ui, part: Part, attribute: &Attribute) {
        let choice = menu::chevron(ui, &format!("Choose {}", attribute.name), || {
            let choices: Vec<Arc<str>> = match attribute.kind {
                Kind::OneOf(words, _) => words.iter().map(|&word| word.into()).collect(),
                _ => entity_attributes(self.session.document.draft(), attribute),
            };
            choices.into_iter().map(|choice| Entry::new(Datum::Text(choice.clone()), &*choice, "")).collect()
        });
        if let Some(choice) = choice {
            self.session.attempt(|document| edit::set(document, part, attribute.name, Some(&choice)));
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
                    let hues = [Color([0xe0, 0x1b, 0x1b, 0xff])].into_iter().chain((0..8).map(|hue| light.series(hue)));
                    for choice in hues.map(|hue| hue.faded(opacity).over(light.block)) {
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

fn takes_formula(diagram: &Diagram, part: Part, attribute: &Attribute) -> bool {
    matches!(part, Part::Block(block) if diagram.blocks[block].declaration.evaluation(attribute).is_some())
}

/// What a text that is typed for an attribute stands for.
pub(super) fn read(
    document: &Document,
    part: Part,
    attribute: &Attribute,
    typed: &str,
) -> Result<Option<Datum>, Refusal> {
    match takes_formula(document.diagram(), part, attribute) {
        true => reading::read_with_formulas(attribute, typed),
        false => reading::read(attribute, typed),
    }
}

/// Those that the model writes, then the ones that every entity has.
fn entity_attributes(draft: &Draft, attribute: &Attribute) -> Vec<Arc<str>> {
    let own = draft.entity_attributes().into_iter().filter(|name| !ENTITY_ATTRIBUTES.contains(&name.as_str()));
    let default: Arc<str> = reading::default_text(attribute).into();
    let mut names: Vec<Arc<str>> = Vec::new();
    for name in [default].into_iter().chain(own.map(Arc::from)).chain(ENTITY_ATTRIBUTES.map(Arc::from)) {
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
