//! A Route as a table of stations and times.

use egui::Ui;
use quisim_core::graph::Attributes;

use super::branches::destination;
use super::field::Lines;
use super::form::{Form, beside_reset, inner_line, remove_button, sized, word};
use super::menu::{self, Entry};
use super::reading;
use crate::document::edit::{self, Visit};
use crate::widgets;

/// Larger routes are edited in the Code tab.
const MOST_STEPS: usize = 300;

pub(super) fn show(ui: &mut Ui, form: &mut Form) {
    let Some((level, index)) = form.block() else { return };
    let routes = edit::routes(&level.diagram.blocks[index]);
    if routes.iter().map(|route| route.len() + 1).sum::<usize>() > MOST_STEPS {
        widgets::note(ui, &format!("These routes have more than {MOST_STEPS} steps. Edit them in the Code tab."));
        return;
    }
    let block = &level.diagram.blocks[index];
    let stations: Vec<String> =
        (0..block.count("numOutlets")).map(|it| destination(&level.diagram, block, it)).collect();
    for (number, route) in routes.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(widgets::bold(format!("Route {number}")));
            if routes.len() > 1 && remove_button(ui, &format!("route {number}")) {
                edit::change_routes(&mut form.session.document, index, |routes| drop(routes.remove(number)));
            }
        });
        for (step, visit) in route.iter().enumerate() {
            visit_row(ui, form, (index, number, step), visit, &stations);
        }
        inner_line(ui, |ui| {
            if ui.button("Add a step").accessible_name(format!("Add a step to route {number}")).clicked() {
                let outlet = route.last().map_or(0, |last| (last.outlet + 1) % stations.len().max(1));
                let visit = Visit { outlet, time: None };
                edit::change_routes(&mut form.session.document, index, |routes| routes[number].push(visit));
            }
        });
    }
    if ui.button("Add a route").clicked() {
        let first = Visit { outlet: 0, time: None };
        edit::change_routes(&mut form.session.document, index, |routes| routes.push(vec![first]));
    }
    if block.setting("times").is_some() {
        widgets::note(ui, "A station takes its step's time if the kind of its duration is “from the route”.");
    }
    ["routes", "times"].iter().for_each(|name| form.error(ui, index, name));
}

fn visit_row(
    ui: &mut Ui,
    form: &mut Form,
    (block, route, step): (usize, usize, usize),
    visit: &Visit,
    stations: &[String],
) {
    let place = format!("step {} of route {route}", step + 1);
    let time = format!("time of {place}");
    inner_line(ui, |ui| {
        sized(ui, 0.38 * ui.available_width(), |ui| {
            let entries = || stations.iter().enumerate().map(|(outlet, name)| Entry::new(outlet, name, "")).collect();
            let current = stations.get(visit.outlet).map_or("", String::as_str);
            if let Some(outlet) = menu::dropdown(ui, &format!("Station of {place}"), current, entries) {
                edit::change_routes(&mut form.session.document, block, |routes| routes[route][step].outlet = outlet);
            }
        });
        let unit = form.session.document.diagram().unit().map_or("", |unit| unit.symbol());
        beside_reset(ui, if unit.is_empty() { 0.0 } else { 28.0 }, |ui| {
            let shown = visit.time.as_ref().map(ToString::to_string).unwrap_or_default();
            form.input(ui, (&time, Lines::Value), shown, |document, typed| {
                let time = Some(typed).filter(|typed| !typed.trim().is_empty()).map(reading::item).transpose()?;
                edit::change_routes(document, block, |routes| routes[route][step].time = time);
                Ok(())
            });
        });
        if !unit.is_empty() {
            word(ui, 24.0, unit);
        }
        if remove_button(ui, &place) {
            edit::change_routes(&mut form.session.document, block, |routes| drop(routes[route].remove(step)));
        }
    });
    form.refusal(ui, &time);
}
