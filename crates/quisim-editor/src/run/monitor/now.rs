//! What the selected block holds and measures now, and why its entity is waiting.

use egui::{Align, CursorIcon, Label, Layout, Sense, Ui};
use quisim_core::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{DURATIONS, Side};
use quisim_core::experiment::Activity;
use quisim_core::experiment::Cause;
use quisim_core::graph::{Attributes, Block, Diagram, Port};
use quisim_core::results::View;
use quisim_runner::message::BlockState;

use super::show_block;
use crate::document::edit;
use crate::document::session::Session;
use crate::run::{Runner, words};
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

const LISTED_MEASURES: usize = 12;
const LISTED_COPIES: usize = 200;

impl Runner {
    pub fn has_now(&self, session: &Session) -> bool {
        let block = session.sole_in_whole().and_then(|block| self.live()?.1.block(block));
        block.is_some_and(|state| {
            !state.measures.is_empty()
                || state.holding.count > 0
                || state.space.is_some() && self.agents.picked.is_some()
        })
    }

    pub fn now(&mut self, ui: &mut Ui, session: &mut Session) {
        self.sync(session);
        let (Some((run, frame)), Some(index)) = (self.live(), session.sole_in_whole()) else { return };
        let (block, Some(state)) = (&run.diagram().blocks[index], frame.block(index)) else { return };
        ui.spacing_mut().item_spacing.y = 3.0;
        if let Some(inspection) = frame.inspection.as_ref().filter(|it| it.block == index)
            && let Some((number, causes)) = &inspection.why
        {
            let is_served = (inspection.entities.iter())
                .any(|it| it.tag.number == *number && matches!(it.activity, Activity::Running { .. }));
            let question = format!("Why is #{number} {}?", if is_served { "still here" } else { "waiting" });
            show_block(session, why(ui, question, causes));
        }
        if block.declaration.group == quisim_core::declaration::Group::Agent {
            self.picked_agent(ui);
        }
        if !state.measures.is_empty() {
            widgets::section(ui, "Now");
        }
        match state.measures.first().filter(|_| block.has_dimensions()) {
            Some(Datum::List(values)) => {
                ui.spacing_mut().interact_size.y = 17.0;
                let names = run.diagram().copy_names(index, LISTED_COPIES);
                names.iter().zip(values.iter()).for_each(|(name, value)| pair(ui, name, words::value(value)));
            }
            _ => measures(ui, run.diagram(), block, state),
        }
        formulas(ui, run.diagram(), block, state);
        let found = match run.results.as_ref().and_then(|results| results.sheets.get(&index)).map(|sheet| &sheet.view) {
            Some(View::Statistics(view)) if view.settings.finds_warmup => Some(("warmupWidth", view.warmup)),
            _ => block.is(types::NUMBER_INPUT).then(|| ("initValue", state.measures[0].number())),
        };
        if let Some((name, value)) = found.filter(|&(name, value)| value != block.number(name))
            && ui.button(format!("Keep {} as {name}", words::value(&value.into()))).clicked()
        {
            edit::write(&mut session.document, block.item, name, Some(&Datum::Number(value)));
        }
    }
}

fn measures(ui: &mut Ui, diagram: &Diagram, block: &Block, state: &BlockState) {
    ui.spacing_mut().interact_size.y = 17.0;
    for (port, value) in block.ports(Side::Measure).iter().zip(&state.measures).take(LISTED_MEASURES) {
        reading(ui, block, port, port.socket.meaning, written(diagram, value, port.socket.is_time));
    }
}

/// What the formulas of its inputs last gave.
fn formulas(ui: &mut Ui, diagram: &Diagram, block: &Block, state: &BlockState) {
    for (port, value) in block.ports(Side::Input).iter().zip(&state.inputs) {
        if let Some(name) = port.socket.attribute.filter(|name| block.formula(name).is_some()) {
            reading(ui, block, port, name, written(diagram, value, DURATIONS.contains(&name)));
        }
    }
}

fn written(diagram: &Diagram, value: &Datum, is_time: bool) -> String {
    if is_time && value.number().is_finite() { diagram.span(value.number()) } else { words::value(value) }
}

fn reading(ui: &mut Ui, block: &Block, port: &Port, name: &str, value: String) {
    ui.horizontal(|ui| {
        ui.weak(port.label());
        ui.label(name).on_hover_text(block.port_help(port));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(value).truncate()));
    });
}

pub(super) fn pair(ui: &mut Ui, name: &str, value: String) {
    ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Label::new(value).truncate()));
    });
}

/// Gives the block of the cause that was clicked.
fn why(ui: &mut Ui, question: String, causes: &[Cause]) -> Option<usize> {
    let (theme, mut clicked) = (style::theme(ui.ctx()), None);
    ui.add_space(8.0);
    let frame = egui::Frame::new().fill(color(theme.warning_fill)).stroke((1.0, color(theme.highlight.faded(0.5))));
    frame.corner_radius(style::RADIUS).inner_margin(9).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().interact_size.y = 16.0;
        ui.label(widgets::bold(question));
        for cause in causes {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if cause.depth > 0 {
                    ui.add_space(7.0 * (cause.depth - 1).min(8) as f32);
                    ui.weak("↳");
                }
                let label = ui.add(Label::new(widgets::sentence(&cause.text)).wrap().sense(Sense::click()));
                clicked = clicked.or(label.on_hover_cursor(CursorIcon::PointingHand).clicked().then_some(cause.block));
            });
        }
    });
    clicked
}
