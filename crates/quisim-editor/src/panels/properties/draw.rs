//! A value that may be random: the ways to give it, and the fields of each.

use egui::Ui;
use quisim_core::base::value::{Datum, rounded};
use quisim_core::declaration::Attribute;

use super::field::Lines;
use super::form::{self, Form, VARY_WIDTH, beside_reset, inner_line, inner_row, remove_button, sized, word};
use super::menu::Entry;
use super::{density, reading};
use crate::document::Document;
use crate::document::edit::Refusal;
use crate::document::formula::{Draw, LAWS, Law, Outcomes, Piece, shares};
use crate::widgets;

pub(super) const UNIT_WIDTH: f32 = 24.0;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Fixed,
    Law(&'static Law),
    Outcomes,
    Formula,
}

impl Way {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Law(law) => law.name,
            Self::Outcomes => "by chance",
            Self::Formula => "formula",
        }
    }

    /// For a menu, each turned into what that gives.
    pub fn entries<T>(wrap: impl Fn(Self) -> T) -> Vec<Entry<T>> {
        let laws = LAWS.iter().map(|law| (Self::Law(law), law.help));
        let ways = [(Self::Fixed, "The same every time.")].into_iter().chain(laws).chain([
            (Self::Outcomes, "One of a few values, each with its percentage."),
            (Self::Formula, "Worked out from the entity, other blocks and the time."),
        ]);
        ways.map(|(way, help)| Entry::new(wrap(way), way.name(), help)).collect()
    }
}

/// A number or a formula, wherever in the model it is kept.
pub(super) struct Value<'a> {
    /// That of its field.
    pub name: &'a str,
    pub text: String,
    /// The symbol of the unit of time, or nothing.
    pub unit: &'static str,
    /// Where it is an attribute of its own, so that a sweep can vary its parameters.
    pub attribute: Option<&'static Attribute>,
    pub write: &'a Write<'a>,
}

pub(super) type Write<'a> = dyn Fn(&mut Document, &str) -> Result<(), Refusal> + 'a;

impl Value<'_> {
    pub fn way(&self, ui: &Ui, form: &Form) -> Way {
        match Draw::read(&self.text) {
            Some(draw) => Way::Law(draw.law),
            None if Outcomes::read(&self.text).is_some() => Way::Outcomes,
            None if reading::number(&self.text).is_some() && !form.flag(ui, self.name) => Way::Fixed,
            None => Way::Formula,
        }
    }

    /// Of its values, if that is known and of use as a scale.
    pub fn mean(&self) -> Option<f64> {
        let of_draw = || Some(Draw::read(&self.text)?.distribution()?.moments().mean);
        reading::number(&self.text).or_else(of_draw).filter(|mean| mean.is_finite() && *mean > 0.0)
    }

    /// Keeps the mean, and gives the focus to what is to be typed next.
    pub fn choose(&self, ui: &Ui, form: &mut Form, way: Way) {
        let mean = self.mean().unwrap_or(1.0);
        let (text, field) = match (way, self.way(ui, form)) {
            (Way::Law(law), Way::Law(old)) if law.name == old.name => (self.text.clone(), self.part(law.parameters[0])),
            (Way::Law(law), Way::Law(old))
                if law.parameters == old.parameters && !law.parameters.contains(&"shape") =>
            {
                let arguments = Draw::read(&self.text).map(|draw| draw.arguments).unwrap_or_default();
                (Draw { law, arguments }.formula(), self.part(law.parameters[0]))
            }
            (Way::Law(law), _) => (law.with_mean(mean).formula(), self.part(law.parameters[0])),
            (Way::Outcomes, Way::Outcomes) => (self.text.clone(), self.part("chance 1")),
            (Way::Outcomes, _) => {
                let values = vec![rounded(mean), rounded(2.0 * mean)];
                (Outcomes { values, chances: vec![0.5; 2] }.formula(), self.part("chance 1"))
            }
            (Way::Fixed, _) => (rounded(mean), self.name.to_owned()),
            (Way::Formula, _) => (self.text.clone(), self.name.to_owned()),
        };
        form.session.attempt(|document| (self.write)(document, &text));
        form.set_flag(ui, self.name, matches!(way, Way::Formula));
        form.fields.focus(&field);
    }

    fn part(&self, part: &str) -> String {
        format!("{part} of {}", self.name)
    }

    /// Offers the draw that was probably meant, and tells whether there is one.
    pub fn offer_correction(&self, ui: &mut Ui, form: &mut Form) -> bool {
        let Some(meant) = Draw::meant_by(&self.text) else { return false };
        form::card(ui, false, |ui| {
            let words = format!(
                "{} draws nothing at random. For {} values, write {}.",
                self.text, meant.law.name, meant.law.function
            );
            ui.colored_label(ui.visuals().warn_fg_color, words);
            if ui.button(format!("Use {}", meant.formula())).clicked() {
                form.session.attempt(|document| (self.write)(document, &meant.formula()));
            }
        });
        true
    }

    /// What stands below its own field.
    pub fn details(&self, ui: &mut Ui, form: &mut Form) {
        if let Some(draw) = Draw::read(&self.text) {
            self.parameters(ui, form, &draw);
        } else if let Some(outcomes) = Outcomes::read(&self.text) {
            self.outcomes(ui, form, &outcomes);
        } else if form.flag(ui, self.name) {
            widgets::note(ui, "Type the name of a block or a function, or entity and a dot. Ctrl+Space lists them.");
        }
    }

    fn parameters(&self, ui: &mut Ui, form: &mut Form, draw: &Draw) {
        for (index, &parameter) in draw.law.parameters.iter().enumerate() {
            let name = self.part(parameter);
            inner_row(ui, parameter, draw.law.help, |ui| {
                sized(ui, ui.available_width() - UNIT_WIDTH - VARY_WIDTH - 6.0, |ui| {
                    form.input(ui, (&name, Lines::Value), &draw.arguments[index], |document, typed| {
                        let mut draw = draw.clone();
                        draw.arguments[index] = reading::item(typed)?.to_string();
                        (self.write)(document, &draw.formula())
                    });
                });
                word(ui, UNIT_WIDTH, if ["shape", "phases"].contains(&parameter) { "" } else { self.unit });
                if let Some(attribute) = self.attribute {
                    form.vary_button(ui, &name, attribute.name, Piece::Parameter(index));
                }
            });
            form.refusal(ui, &name);
        }
        match draw.distribution() {
            Some(distribution) => density::small(ui, &distribution, self.unit),
            None if draw.numbers().is_some() => form::complaint(ui, draw.law.rule),
            None => {}
        }
    }

    fn outcomes(&self, ui: &mut Ui, form: &mut Form, outcomes: &Outcomes) {
        let change = |document: &mut Document, alter: &dyn Fn(&mut Outcomes)| {
            let mut outcomes = outcomes.clone();
            alter(&mut outcomes);
            (self.write)(document, &outcomes.formula())
        };
        for (index, (value, chance)) in outcomes.values.iter().zip(&outcomes.chances).enumerate() {
            let [value_name, chance_name] = ["value", "chance"].map(|what| self.part(&format!("{what} {}", index + 1)));
            inner_line(ui, |ui| {
                beside_reset(ui, 100.0, |ui| {
                    form.input(ui, (&value_name, Lines::Value), value, |document, typed| {
                        let value = outcome(document, typed)?;
                        change(document, &|it| it.values[index].clone_from(&value))
                    });
                });
                word(ui, 20.0, "for");
                sized(ui, 52.0, |ui| {
                    form.input(ui, (&chance_name, Lines::One), rounded(100.0 * chance), |document, typed| {
                        let share = reading::share(typed)?;
                        change(document, &|it| shares::set(&mut it.chances, index, share))
                    });
                });
                word(ui, 14.0, "%");
                if outcomes.values.len() > 2 && remove_button(ui, &value_name) {
                    let remove = |it: &mut Outcomes| {
                        it.values.remove(index);
                        shares::remove(&mut it.chances, index);
                    };
                    form.session.attempt(|document| change(document, &remove));
                }
            });
            [value_name, chance_name].iter().for_each(|name| form.refusal(ui, name));
        }
        inner_line(ui, |ui| {
            if ui.button("Add a value").accessible_name(format!("Add a value to {}", self.name)).clicked() {
                let add = |it: &mut Outcomes| {
                    it.values.push((it.values.len() + 1).to_string());
                    shares::add(&mut it.chances);
                };
                form.session.attempt(|document| change(document, &add));
                form.fields.focus(&self.part(&format!("value {}", outcomes.values.len() + 1)));
            }
        });
    }
}

/// A plain word that names no block is taken as a text, so that classes can be typed without quotes.
fn outcome(document: &Document, typed: &str) -> Result<String, Refusal> {
    let word = typed.trim();
    let is_word = word.starts_with(char::is_alphabetic) && word.chars().all(|it| it.is_alphanumeric() || it == ' ');
    let is_known = document.diagram().find(word).is_some()
        || quisim_core::script::library::find(word).is_some_and(|it| it.name == word)
        || matches!(quisim_core::lang::parse_constant(word), Ok(Datum::Bool(_)));
    if is_word && !is_known { Ok(format!("'{word}'")) } else { Ok(reading::item(typed)?.to_string()) }
}
