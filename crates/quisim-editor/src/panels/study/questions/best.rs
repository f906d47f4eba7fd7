//! The form of "Find the best…".

use egui::{CollapsingHeader, DragValue, Sense, TextEdit, Ui};
use quisim_core::base::value::rounded;
use quisim_core::experiment::study::optimize::{Constraint, Goal};
use quisim_core::experiment::study::{Factor, Variation};

use super::Offers;
use crate::panels::study::data_origin::{drop_down, row};
use crate::widgets;

const LIST_WIDTH: f32 = 165.0;

pub(super) struct BestForm {
    maximizes: bool,
    objective: String,
    /// Each with its values as typed.
    varied: Vec<(Factor, String)>,
    limits: Vec<Limit>,
    requirement: String,
    budget: u64,
    tolerance: String,
}

struct Limit {
    figure: String,
    sign: &'static str,
    value: String,
}

impl Default for BestForm {
    fn default() -> Self {
        let (objective, varied, limits, requirement) = Default::default();
        Self {
            maximizes: false,
            objective,
            varied,
            limits,
            requirement,
            budget: Goal::BUDGET,
            tolerance: Goal::TOLERANCE.to_string(),
        }
    }
}

/// A range around the present value.
fn suggestion(factor: &Factor) -> String {
    match factor.value.number() {
        count @ 0.0..=20.0 if count.fract() == 0.0 => format!("1:{}:1", (2.0 * count).max(10.0)),
        count if count.fract() == 0.0 && count > 0.0 => {
            format!("{}:{}:{}", (count / 2.0).round(), (1.5 * count).round(), (count / 20.0).round())
        }
        number => [0.5, 1.5, 0.1].map(|share| rounded(share * number)).join(":"),
    }
}

fn text_field(ui: &mut Ui, name: &str, hint: &str, text: &mut String) -> egui::Response {
    ui.add(widgets::field(TextEdit::singleline(text).id_salt(name).hint_text(hint))).accessible_name(name)
}

impl BestForm {
    pub fn show(&mut self, ui: &mut Ui, offers: &Offers) {
        widgets::section(ui, "Goal");
        ui.horizontal(|ui| {
            drop_down(ui, "Direction", 100.0, &mut self.maximizes, [(false, "Lowest"), (true, "Highest")]);
            offers.pick_figure(ui, "Objective", 200.0, &mut self.objective);
        });
        widgets::section(ui, "By changing");
        self.variations(ui, offers);
        widgets::section(ui, "As long as");
        self.constraints(ui, offers);
        ui.add_space(6.0);
        CollapsingHeader::new("More choices").show_unindented(ui, |ui| {
            row(ui, "Only where", "A formula of the attributes. It rules designs out before any run.", |ui| {
                text_field(ui, "Requirement", "a.capacity + b.capacity <= 17", &mut self.requirement)
            });
            row(ui, "Budget", "The most replications, of all designs together.", |ui| {
                ui.add(DragValue::new(&mut self.budget).range(Goal::BUDGETS).speed(100).suffix(" runs"))
                    .accessible_name("Budget")
            });
            row(ui, "Tolerance", "A difference in the goal that is too small to matter, such as 1% or 0.5.", |ui| {
                text_field(ui, "Tolerance", "1%", &mut self.tolerance)
            });
        });
    }

    fn variations(&mut self, ui: &mut Ui, offers: &Offers) {
        self.varied.retain_mut(|(factor, values)| {
            let name = factor.name();
            let contents = |ui: &mut Ui| {
                let is_removed =
                    widgets::symbol_button(ui, "×", &format!("Do not change {name}"), Sense::click()).clicked();
                ui.allocate_ui(egui::vec2(LIST_WIDTH, ui.available_height()), |ui| {
                    ui.set_width(LIST_WIDTH);
                    ui.add(egui::Label::new(&name).truncate());
                });
                text_field(ui, &format!("Values of {name}"), "1:10:1", values)
                    .on_hover_text("A list such as 1, 2, 4, or FROM:TO:STEP.");
                !is_removed
            };
            ui.horizontal(contents).inner
        });
        let is_free =
            |it: &Factor| !it.value.number().is_nan() && self.varied.iter().all(|(used, _)| used.name() != it.name());
        let free: Vec<(usize, String)> = offers
            .factors
            .iter()
            .enumerate()
            .filter(|(_, it)| is_free(it))
            .map(|(index, it)| (index, it.name()))
            .collect();
        let (mut added, free) = (None, free.iter().map(|(index, name)| (Some(*index), &**name)));
        drop_down(
            ui,
            "Add a parameter",
            LIST_WIDTH + 28.0,
            &mut added,
            [(None, "add a parameter…")].into_iter().chain(free),
        );
        self.varied.extend(added.map(|index| (offers.factors[index].clone(), suggestion(&offers.factors[index]))));
    }

    fn constraints(&mut self, ui: &mut Ui, offers: &Offers) {
        let mut number = 0;
        self.limits.retain_mut(|Limit { figure, sign, value }| {
            number += 1;
            let contents = |ui: &mut Ui| {
                let is_removed =
                    widgets::symbol_button(ui, "×", &format!("Remove limit {number}"), Sense::click()).clicked();
                offers.pick_figure(ui, &format!("Figure of limit {number}"), LIST_WIDTH, figure);
                drop_down(ui, &format!("Sign of limit {number}"), 44.0, sign, ["≤", "≥"].map(|sign| (sign, sign)));
                text_field(ui, &format!("Limit {number}"), "value", value);
                !is_removed
            };
            ui.horizontal(contents).inner
        });
        let (mut added, figures) = (None, offers.figures.iter().map(|figure| (Some(figure), &**figure)));
        drop_down(
            ui,
            "Add a limit",
            LIST_WIDTH + 28.0,
            &mut added,
            [(None, "add a limit…")].into_iter().chain(figures),
        );
        self.limits.extend(added.map(|figure| {
            let is_wanted_high = [".servedWithin", ".throughput"].iter().any(|key| figure.ends_with(key));
            Limit { figure: figure.clone(), sign: if is_wanted_high { "≥" } else { "≤" }, value: String::new() }
        }));
    }

    pub fn goal(&self) -> Result<Goal, String> {
        if self.varied.is_empty() {
            return Err("Add a parameter that the search may change".to_owned());
        }
        let variation = |(factor, values): &(Factor, String)| {
            Variation::new(&factor.id, &factor.attribute, values)
                .map_err(|refusal| format!("For {}, {refusal}", factor.name()))
        };
        let constraint = |Limit { figure, sign, value }: &Limit| {
            let refusal = |_| format!("Write the limit of {figure} as a number, such as 1.5 or 80%");
            format!("{figure}{sign}{value}").parse::<Constraint>().map_err(refusal)
        };
        Ok(Goal {
            variations: self.varied.iter().map(variation).collect::<Result<_, _>>()?,
            objective: self.objective.clone(),
            maximizes: self.maximizes,
            constraints: self.limits.iter().map(constraint).collect::<Result<_, _>>()?,
            requirements: Vec::from_iter(
                Some(self.requirement.trim().to_owned()).filter(|formula| !formula.is_empty()),
            ),
            budget: self.budget,
            tolerance: self
                .tolerance
                .parse()
                .map_err(|_| "Write the tolerance as a share such as 1%, or a difference such as 0.5")?,
        })
    }
}
