//! A capacity or an arrival rate by the hour of the day or the week, with its curve.

use egui::{Align2, Rect, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use quisim_core::base::value::rounded;
use quisim_core::declaration::{Attribute, Role};
use quisim_core::graph::{Attributes, Block};
use quisim_core::script::library::{Calendar, Unit};

use super::field::Lines;
use super::form::{self, Form, beside_reset, inner_line, remove_button, sized, word};
use super::menu::{self, Entry};
use super::reading;
use crate::document::edit::{self, Refusal, Roster, Round};
use crate::document::{Document, Part};
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

pub(super) fn fits(block: &Block, attribute: &Attribute) -> bool {
    matches!((block.role(), attribute.name), (Role::Resource | Role::Server, "capacity") | (Role::Source, "rate"))
}

pub(super) fn entries<T>(wrap: impl Fn(Round) -> T) -> [Entry<T>; 2] {
    [
        Entry::new(wrap(Round::Day), "by hour of the day", "It changes at set times, the same every day."),
        Entry::new(wrap(Round::Week), "by hour of the week", "It changes at set times, the same every week."),
    ]
}

pub(super) fn menu(ui: &mut Ui, form: &mut Form, attribute: &Attribute) {
    let Some((level, index)) = form.block() else { return };
    let name = attribute.name;
    let choices = || [Entry::new(None, "fixed", "The same at all times.")].into_iter().chain(entries(Some)).collect();
    let Some(choice) = menu::chevron(ui, &format!("Kind of {name}"), choices) else { return };
    let present = Some(level.diagram.blocks[index].number(name)).filter(|it| it.is_finite() && *it > 0.0);
    match choice {
        Some(round) => add(form, index, name, round, present),
        None => {
            let hour = level.diagram.unit().map_or(1.0, hour_in);
            let peak = |roster: Roster| {
                roster.steps.iter().map(|step| step.1).fold(0.0, f64::max) / if roster.is_hourly { hour } else { 1.0 }
            };
            let value = present.or(Roster::of(&level.diagram, index, name).map(peak)).unwrap_or(1.0);
            form.session.attempt(|document| edit::set_unwired(document, index, name, Some(&value.into())));
            form.fields.focus(name);
        }
    }
}

fn hour_in(unit: Unit) -> f64 {
    Unit::Hour.seconds() / unit.seconds()
}

/// `present` is what the attribute has been so far.
pub(super) fn add(form: &mut Form, block: usize, attribute: &str, round: Round, present: Option<f64>) {
    let unit = form.session.document.diagram().unit();
    let value = match attribute {
        "rate" => present.zip(unit).map_or(10.0, |(rate, unit)| rate * hour_in(unit)),
        _ => present.unwrap_or(1.0),
    };
    form.session.attempt(|document| edit::add_roster(document, block, attribute, round, value));
    form.fields.focus(&format!("{attribute} 1"));
}

/// Tells whether the attribute goes by the hour.
pub(super) fn show(ui: &mut Ui, form: &mut Form, attribute: &Attribute) -> bool {
    let Some((level, index)) = form.block() else { return false };
    let Some(roster) = Roster::of(&level.diagram, index, attribute.name) else { return false };
    let unit = level.diagram.unit();
    if unit.is_none() {
        form.take_error(index, attribute.name);
        ask_for_unit(ui, form);
    }
    curve(ui, &roster);
    let is_rate = attribute.name == "rate";
    let per = match unit.filter(|_| !roster.is_hourly) {
        _ if !is_rate => String::new(),
        unit => format!("per {}", unit.unwrap_or(Unit::Hour).symbol()),
    };
    let change = |document: &mut Document, alter: &dyn Fn(&mut Roster) -> Result<(), Refusal>| {
        let mut roster = Roster::of(document.diagram(), index, attribute.name).ok_or("The hours are gone.")?;
        alter(&mut roster)?;
        roster.write(document)
    };
    for (step, &(hour, value)) in roster.steps.iter().enumerate() {
        let [from, name] = ["from", attribute.name].map(|what| format!("{what} {}", step + 1));
        inner_line(ui, |ui| {
            word(ui, 30.0, "from");
            sized(ui, 84.0, |ui| {
                form.input(ui, (&from, Lines::One), roster.round.label(hour), |document, typed| {
                    change(document, &|roster| read_hour(roster, step, typed).map(|hour| roster.steps[step].0 = hour))
                });
            });
            beside_reset(ui, 48.0, |ui| {
                form.input(ui, (&name, Lines::One), value, |document, typed| {
                    let fits = |it: &f64| it.is_finite() && *it >= 0.0 && (is_rate || it.fract() == 0.0);
                    let wanted = if is_rate { "a number from 0 up" } else { "a whole number from 0 up" };
                    let value = reading::number(typed).filter(fits).ok_or_else(|| format!("This must be {wanted}."));
                    change(document, &|roster| value.clone().map(|value| roster.steps[step].1 = value))
                });
            });
            word(ui, 44.0, &per);
            if roster.steps.len() > 1 && remove_button(ui, &format!("the change at {}", roster.round.label(hour))) {
                let remove = |roster: &mut Roster| {
                    roster.steps.remove(step);
                    Ok(())
                };
                form.session.attempt(|document| change(document, &remove));
            }
        });
        [from, name].iter().for_each(|name| form.refusal(ui, name));
    }
    inner_line(ui, |ui| {
        if ui.button("Add a change").clicked() {
            form.session.attempt(|document| change(document, &add_step));
            form.fields.focus(&format!("from {}", roster.steps.len() + 1));
        }
    });
    if unit.is_some() {
        form.error(ui, roster.table, "keys");
        form.error(ui, index, attribute.name);
    }
    true
}

/// At the next free hour after the last.
fn add_step(roster: &mut Roster) -> Result<(), Refusal> {
    let (round, (last, value)) = (roster.round.hours(), roster.steps[roster.steps.len() - 1]);
    let mut hours = (1..=round as u8).map(|later| (last + f64::from(later)) % round);
    let free = hours.find(|hour| roster.steps.iter().all(|step| step.0 != *hour)).unwrap_or((last + 0.5) % round);
    roster.steps.push((free, value));
    Ok(())
}

/// `9` means 9:00, and in a week a time without a day stays on its day.
fn read_hour(roster: &Roster, step: usize, typed: &str) -> Result<f64, Refusal> {
    let typed = typed.trim();
    let read = Calendar::hour_of(&if typed.contains(':') { typed.to_owned() } else { format!("{typed}:00") });
    let hour = match read {
        Some((hour, round)) if round == roster.round.hours() => hour % round,
        Some((hour, _)) if roster.round == Round::Week => (hour + 24.0 * (roster.steps[step].0 / 24.0).floor()) % 168.0,
        _ => return Err(format!("This must be a time such as {}.", roster.round.label(8.5))),
    };
    let is_taken = roster.steps.iter().enumerate().any(|(other, it)| other != step && it.0 == hour);
    if is_taken { Err(format!("Another row is for {}.", roster.round.label(hour))) } else { Ok(hour) }
}

fn ask_for_unit(ui: &mut Ui, form: &mut Form) {
    form::card(ui, true, |ui| {
        ui.colored_label(ui.visuals().error_fg_color, "Hours need a clock. What are the model's other times in?");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            for plural in Unit::ALL.map(Unit::plural) {
                if ui.button(plural).clicked() {
                    form.session.attempt(|document| {
                        let steering = Part::Block(edit::ensure_steering(document)?);
                        edit::set(document, steering, "unit", Some(&plural.trim_end_matches('s').into()))
                    });
                }
            }
        });
    });
}

fn curve(ui: &mut Ui, roster: &Roster) {
    let mut steps = roster.steps.clone();
    steps.retain(|step| step.0 < roster.round.hours());
    steps.sort_by(|one, other| one.0.total_cmp(&other.0));
    // The last value holds past midnight.
    steps.splice(0..0, steps.last().map(|last| (0.0, last.1)));
    let (round, peak) = (roster.round.hours(), steps.iter().map(|step| step.1).fold(0.0, f64::max));
    widgets::well(ui).inner_margin(8).show(ui, |ui| {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 70.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Curve with a peak of {peak}")));
        let (painter, theme, font) = (ui.painter(), style::theme(ui.ctx()), TextStyle::Small.resolve(ui.style()));
        let muted = color(theme.muted_text);
        let left = painter.text(area.left_top(), Align2::LEFT_TOP, rounded(peak), font.clone(), muted).right() + 6.0;
        let plot = Rect::from_min_max(pos2(left, area.top() + 6.0), area.max - vec2(0.0, 16.0));
        let at = |hour: f64, value: f64| {
            plot.left_bottom() + plot.size() * vec2((hour / round) as f32, -(value / peak.max(1e-300)).max(0.0) as f32)
        };
        let ends = steps.iter().skip(1).map(|step| step.0).chain([round]);
        let tops: Vec<_> =
            steps.iter().zip(ends).map(|(&(from, value), to)| [at(from, value), at(to, value)]).collect();
        for [from, to] in &tops {
            painter.rect_filled(Rect::from_min_max(*from, pos2(to.x, plot.bottom())), 0.0, color(theme.accent_fill));
        }
        let marks: &[&str] =
            if roster.round == Round::Day { &["0:00", "6:00", "12:00", "18:00"] } else { &Round::DAYS };
        for (index, mark) in marks.iter().enumerate() {
            let foot = at(round * index as f64 / marks.len() as f64, 0.0);
            painter.vline(foot.x, plot.top()..=foot.y + 4.0, (1.0, color(theme.border)));
            painter.text(foot + vec2(2.0, 3.0), Align2::LEFT_TOP, mark, font.clone(), muted);
        }
        painter.hline(plot.x_range(), plot.bottom(), (1.0, color(theme.block_border)));
        painter.line(tops.concat(), (1.6, color(theme.accent)));
    });
}
