//! A Decide's way of choosing, with a row for each outlet.

use std::collections::BTreeMap;

use egui::Ui;
use quisim_core::base::value::rounded;
use quisim_core::blocks::types;
use quisim_core::declaration::{Role, Side};
use quisim_core::graph::Attributes;
use quisim_core::graph::{Block, Diagram};
use quisim_core::lang;

use super::field::Lines;
use super::form::{Form, VARY_WIDTH, beside_reset, inner_line, inner_row, remove_button, row, word};
use super::menu::{self, Entry};
use super::reading;
use crate::document::Document;
use crate::document::edit::{self, Rule};
use crate::document::formula::{Outcomes, Statement};
use crate::document::formula::{Piece, shares};

const MOST_ROWS: usize = 100;

/// Where an outlet leads. A Queue stands for the station that it feeds.
pub(super) fn destination(diagram: &Diagram, block: &Block, outlet: usize) -> String {
    let next =
        |block: &Block, outlet: usize| Some(diagram.target(*block.ports(Side::Outlet).get(outlet)?.links.first()?).0);
    let station = next(block, outlet).map(|first| {
        next(first, 0).filter(|second| first.role() == Role::Line && second.role() == Role::Server).unwrap_or(first)
    });
    station.map_or_else(|| format!("outlet {outlet}"), |station| station.name().to_owned())
}

pub(super) fn show(ui: &mut Ui, form: &mut Form) {
    let Some((level, index)) = form.block() else { return };
    let (diagram, block) = (&level.diagram, &level.diagram.blocks[index]);
    let Some(rule) = Rule::of(block) else { return };
    let mut choice = None;
    row(ui, "chooses", rule.help(), |ui| {
        let entries = || rule.alternatives().map(|it| Entry::new(it.clone(), it.name(), it.help())).into();
        beside_reset(ui, 0.0, |ui| choice = menu::dropdown(ui, "Way of choosing", rule.name(), entries));
    });
    let (outlets, mut removed) = (rule.outlets(), None);
    let own_rows = if matches!(rule, Rule::Selector(_)) { 0 } else { outlets.min(MOST_ROWS) };
    for outlet in 0..own_rows {
        let (place, name) = (format!("to {}", destination(diagram, block, outlet)), field_name(&rule, outlet));
        inner_row(ui, &place, rule.help(), |ui| {
            branch(ui, form, (index, outlet), &rule, &name);
            if outlets > 2 && remove_button(ui, &format!("outlet {outlet}")) {
                removed = Some(outlet);
            }
        });
        form.refusal(ui, &name);
    }
    if own_rows > 0 {
        ["chances", "conditions"].iter().for_each(|name| form.error(ui, index, name));
        inner_line(ui, |ui| {
            if ui.button("Add an outlet").clicked() {
                let longer = rule.clone().with_another_outlet();
                form.session.attempt(|document| edit::set_rule(document, index, &longer));
                form.fields.focus(&field_name(&longer, outlets - usize::from(matches!(rule, Rule::Conditions(_)))));
            }
        });
    }
    if let Some(outlet) = removed {
        form.session.attempt(|document| edit::remove_branch(document, index, outlet));
    } else if let Some(choice) = choice.filter(|choice| choice.name() != rule.name()) {
        form.session.attempt(|document| edit::set_rule(document, index, &choice));
        form.fields.focus(&field_name(&choice, 0));
    }
}

pub(super) fn field_name(rule: &Rule, outlet: usize) -> String {
    match rule {
        Rule::Chances(_) => format!("chance of outlet {outlet}"),
        Rule::Conditions(_) => format!("condition of outlet {outlet}"),
        Rule::Selector(_) => edit::SELECTOR.to_owned(),
    }
}

/// A condition for each class that an Assign gives, and a few to go on from.
fn class_tests(diagram: &Diagram) -> Vec<Entry<String>> {
    let assigns = diagram.blocks.iter().filter(|block| block.is(types::ASSIGN));
    let statements = assigns.filter_map(|block| Statement::read_all(&block.text("code"))).flatten();
    let mut tests = BTreeMap::new();
    for statement in statements.filter(|statement| statement.name() != statement.target) {
        let constant = || Vec::from_iter(lang::parse_constant(&statement.value).ok().map(|_| statement.value.clone()));
        for value in Outcomes::read(&statement.value).map_or_else(constant, |outcomes| outcomes.values) {
            tests.insert(
                format!("{} is {}", statement.name(), value.trim_matches(['"', '\''])),
                format!("{} == {value}", statement.target),
            );
        }
    }
    let lines = diagram.blocks.iter().filter(|block| block.role() == Role::Line && block.has_id).take(MOST_ROWS);
    let lengths = lines.map(|line| (format!("fewer than 5 wait in {}", line.name()), format!("{}.load < 5", line.id)));
    let others = lengths.chain([("in the model for more than 60".to_owned(), "AGE() > 60".to_owned())]);
    tests.into_iter().chain(others).map(|(words, formula)| Entry::new(formula, words, "")).collect()
}

fn branch(ui: &mut Ui, form: &mut Form, (block, outlet): (usize, usize), rule: &Rule, name: &str) {
    match rule {
        Rule::Chances(chances) => {
            beside_reset(ui, VARY_WIDTH + 18.0, |ui| {
                form.input(ui, (name, Lines::One), rounded(100.0 * chances[outlet]), |document, typed| {
                    let Some(Rule::Chances(mut chances)) = Rule::of(&document.diagram().blocks[block]) else {
                        return Err("The chances are gone.".into());
                    };
                    shares::set(&mut chances, outlet, reading::share(typed)?);
                    edit::set_rule(document, block, &Rule::Chances(chances))
                });
            });
            word(ui, 14.0, "%");
            form.vary_button(ui, name, "chances", Piece::Chance(outlet));
        }
        Rule::Conditions(conditions) if outlet < conditions.len() => {
            let write = |document: &mut Document, typed: &str| {
                let mut conditions = conditions.clone();
                conditions[outlet] = reading::item(typed)?;
                edit::set_rule(document, block, &Rule::Conditions(conditions))
            };
            let whole = form.session.document.level().whole.clone();
            if let Some(chosen) = menu::chevron(ui, &format!("Choose {name}"), || class_tests(&whole)) {
                form.session.attempt(|document| write(document, &chosen));
            }
            beside_reset(ui, 0.0, |ui| form.input(ui, (name, Lines::Value), &conditions[outlet], write));
        }
        _ => beside_reset(ui, 0.0, |ui| word(ui, ui.available_width(), "otherwise")),
    }
}
