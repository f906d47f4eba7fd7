//! The Entities tab: those in the selected block, and the journey of the one that is followed.

use egui::Ui;
use quisim_core::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::experiment::{EntityDetails, Happening};
use quisim_core::graph::Diagram;
use quisim_picture::live::{Sight, Token};
use quisim_picture::{Font, text};
use quisim_runner::message::{Followed, Frame, Order};

use super::{Cell, columns, list, list_in, row, show_block};
use crate::document::session::Session;
use crate::run::{Runner, words};
use crate::widgets;
use crate::widgets::paint::Transform;
use crate::widgets::style;

const INDENT: f32 = 16.0;

impl Runner {
    pub fn entities_tab(&mut self, ui: &mut Ui, session: &mut Session) {
        self.sync(session);
        let [mut left, mut right] = columns(ui, [0.52, 0.48]);
        let Some((run, frame)) = self.live() else {
            widgets::section(&mut left, "Entities");
            widgets::note(&mut left, "Step or animate the model, and select a block to see the entities in it.");
            return widgets::section(&mut right, "Journey");
        };
        let is_of_agents =
            |block: &usize| matches!(run.diagram().blocks[*block].role(), Role::Population | Role::State);
        if session
            .sole_in_whole()
            .filter(is_of_agents)
            .is_some_and(|block| frame.inspection.as_ref().is_some_and(|it| it.block == block))
        {
            let clicked = super::agents::listed(&mut left, run.diagram(), frame, self.agents.picked);
            egui::ScrollArea::vertical().id_salt("agent").show(&mut right, |ui| {
                if !self.picked_agent(ui) {
                    widgets::section(ui, "Agent");
                    widgets::note(ui, "Click an agent, here or in its Space, to see what it is waiting for.");
                }
            });
            return clicked.into_iter().for_each(|agent| self.pick(agent));
        }
        let picked = held(&mut left, &self.sight(), frame, session.sole_in_whole());
        let is_let_go = journey(&mut right, run.diagram(), frame, session);
        if picked.is_some() || is_let_go {
            let followed = frame.followed();
            self.order(Order::Follow(picked.filter(|picked| Some(picked.number) != followed)));
        }
    }
}

fn flatten<'a>(entities: &'a [EntityDetails], depth: u8, rows: &mut Vec<(u8, &'a EntityDetails)>) {
    for entity in entities {
        rows.push((depth, entity));
        flatten(&entity.contents, depth + 1, rows);
    }
}

/// Gives the entity that was clicked.
fn held(ui: &mut Ui, sight: &Sight, frame: &Frame, selected: Option<usize>) -> Option<Followed> {
    let diagram = &*sight.draft.diagram;
    let Some(inspection) = frame.inspection.as_ref().filter(|inspection| Some(inspection.block) == selected) else {
        widgets::section(ui, "Entities");
        widgets::note(ui, "Select a block to see the entities in it.");
        return None;
    };
    let (block, listed) = (inspection.block, inspection.entities.len());
    let count = frame.block(block).map_or(0, |state| state.holding.count).max(listed);
    let relation = if diagram.blocks[block].role() == Role::Resource { "with units of" } else { "in" };
    let part = if listed < count { format!(", the first {listed}") } else { String::new() };
    widgets::section(ui, &format!("{} {relation} {}{part}", words::count(count as u64), diagram.title(block)));
    let mut entities = Vec::new();
    flatten(&inspection.entities, 0, &mut entities);
    let room = ui.available_width() - 40.0 - INDENT;
    let lines = |(depth, entity): (u8, _)| {
        let details = attributes(diagram, entity, room - INDENT * f32::from(depth)).into_iter().map(Some);
        [None].into_iter().chain(details).map(move |details| (depth, entity, details))
    };
    let rows: Vec<_> = entities.into_iter().flat_map(lines).collect();
    let (theme, mut picked) = (style::theme(ui.ctx()), None);
    list(ui, rows.len(), |ui, index| {
        let (depth, entity, details) = &rows[index];
        let (indent, number) = (INDENT * f32::from(*depth), entity.tag.number);
        let activity =
            if *depth > 0 { "packed".to_owned() } else { words::activity(diagram, entity.activity, frame.clock) };
        let place = entity.whereabouts.map(|block| format!("in {}, ", diagram.title(block))).unwrap_or_default();
        let heading =
            format!("#{number}  {place}{activity}, created at {}", diagram.moment(entity.created, frame.clock));
        let cell =
            details.as_ref().map_or(Cell::last(&heading, theme.text), |details| Cell::last(details, theme.muted_text));
        let is_marked = frame.followed() == Some(number) && details.is_none();
        let response = row(ui, &[Cell::new("", theme.text, 10.0 + indent), cell], is_marked);
        if details.is_none() {
            let center = Transform::IDENTITY.to_canvas(response.rect.left_center() + egui::vec2(11.0 + indent, 0.0));
            let mut shapes = Vec::new();
            Token { is_followed: false, ..sight.token(&entity.tag, center, 7.0) }.shapes(theme, &mut shapes);
            Transform::IDENTITY.paint(ui.painter(), &shapes);
        }
        picked = picked.or(response.clicked().then_some(Followed { block, number }));
    });
    picked
}

/// The built-in attributes say nothing at their defaults, and the number is in the heading.
fn is_worth_listing(name: &str, value: &Datum) -> bool {
    match name {
        _ if [Datum::Undefined, "".into()].contains(value) => false,
        "number" => false,
        "innerEntitiesLength" => value.number() != 0.0,
        "color" => types::ARRIVE.attribute(name).is_none_or(|color| color.default_value() != *value),
        _ => true,
    }
}

/// In lines of a width: the units that it holds, then the model's own attributes, then the rest.
fn attributes(diagram: &Diagram, entity: &EntityDetails, width: f32) -> Vec<String> {
    let holds = entity.holds.iter().map(|&(block, amount)| format!("holds {amount} of {}", diagram.title(block)));
    let set = entity.attributes.iter().rev().filter(|(name, value)| is_worth_listing(name, value));
    let mut lines: Vec<String> = Vec::new();
    for attribute in holds.chain(set.map(|(name, value)| format!("{name} = {}", words::value(value)))) {
        match lines.last_mut().map(|line| (format!("{line},  {attribute}"), line)) {
            Some((longer, line)) if text::width(&longer, Font::Regular, 13.0) <= width => *line = longer,
            _ => lines.push(attribute),
        }
    }
    lines
}

/// Tells whether the entity is no longer to be followed.
fn journey(ui: &mut Ui, diagram: &Diagram, frame: &Frame, session: &mut Session) -> bool {
    let Some((number, legs)) = &frame.journey else {
        widgets::section(ui, "Journey");
        widgets::note(ui, "Click an entity, here or on the canvas, to follow it.");
        return false;
    };
    widgets::section(ui, &format!("Journey of #{number}"));
    let corner =
        egui::Rect::from_min_size(ui.max_rect().right_top() + egui::vec2(-108.0, 3.0), egui::vec2(108.0, 22.0));
    let is_let_go = ui.place(corner, egui::Button::new("Stop following").small()).clicked();
    if legs.is_empty() {
        widgets::note(ui, "It has not been created yet.");
    }
    let theme = style::theme(ui.ctx());
    let width = super::time_width(diagram, legs.iter().map(|leg| leg.0), frame.clock);
    list_in(egui::ScrollArea::vertical().stick_to_bottom(true), ui, legs.len(), |ui, index| {
        let (time, leg) = &legs[index];
        let (block, sentence) = words::happening(diagram, leg, frame.clock);
        let next_move = legs[index + 1..].iter().find(|(_, leg)| !matches!(leg, Happening::Units { .. }));
        let stay = next_move.map_or(frame.clock, |next| next.0) - time;
        let is_arrival = matches!(leg, Happening::Created { .. } | Happening::Moved { .. });
        let is_here = is_arrival && next_move.is_none();
        let sentence = match (is_arrival && stay > 0.0, is_here) {
            (true, true) => format!("{sentence}, there for {} now", diagram.span(stay)),
            (true, false) => format!("{sentence}, stays {}", diagram.span(stay)),
            _ => sentence,
        };
        let (time, sentence) =
            (diagram.moment(*time, frame.clock), sentence.trim_start_matches(&format!("#{number} ")));
        if row(ui, &[Cell::time(&time, theme.muted_text, width), Cell::last(sentence, theme.text)], is_here).clicked() {
            show_block(session, block);
        }
    });
    is_let_go
}
