//! The question, duration, warm-up, replications and seed, beside the Run button. They are the Steering block's.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Ui};
use quisim_core::Datum;
use quisim_core::results::warmup::Warmup;

use crate::document::Part;
use crate::document::edit;
use crate::document::session::Session;
use crate::panels::properties::Properties;
use crate::run::Runner;
use crate::widgets;

impl Runner {
    pub(super) fn setup_button(&mut self, ui: &mut Ui, session: &mut Session, button: Button) {
        let config =
            MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside).style(|_: &mut egui::Style| {});
        let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
            ui.set_width(270.0);
            self.setup_form(ui, session);
        });
        response.accessible_name("Setup").on_hover_text("Duration, warm-up, replications and random numbers");
        self.sync(session);
    }

    /// Also what Properties shows while nothing is selected.
    pub fn setup_form(&mut self, ui: &mut Ui, session: &mut Session) {
        question(ui, session);
        ui.separator();
        steering(ui, &mut self.setup, session);
        ui.separator();
        self.random_numbers(ui, session);
    }

    fn random_numbers(&mut self, ui: &mut Ui, session: &mut Session) {
        let ctx = &ui.ctx().clone();
        ui.horizontal(|ui| {
            if ui.button("New random numbers").clicked() {
                self.set_reseed(ctx, session, self.reseed + 1);
            }
            if self.reseed > 0 && ui.button("Original").clicked() {
                self.set_reseed(ctx, session, 0);
            }
        });
        let note = match self.reseed {
            0 => "For every block, also those with a seed of their own. The model stays as it is.".to_owned(),
            reseed => format!("quisim run --reseed {reseed} gives these numbers too."),
        };
        ui.vertical(|ui| widgets::note(ui, &note));
    }
}

fn steering(ui: &mut Ui, form: &mut Properties, session: &mut Session) {
    if let Some((steering, _)) = session.document.diagram().steering() {
        return ui
            .push_id("setup", |ui| {
                form.show_some(
                    ui,
                    session,
                    steering,
                    &["duration", "warmup", "replications", "seed", "unit", "start", "groupBy"],
                )
            })
            .inner;
    }
    widgets::note(ui, "Without a Steering block the model runs once, until 10 000, with a new seed each time.");
    if ui.button("Add a Steering block").clicked() {
        let added = session.attempt(edit::ensure_steering);
        session.wanted_on_canvas.extend(added.map(|block| session.document.key(Part::Block(block))));
    }
}

fn question(ui: &mut Ui, session: &mut Session) {
    let is_long_run = Warmup::of(session.document.diagram()) != Warmup::NONE;
    ui.label(widgets::bold("What do you want to know?"));
    let answers = [
        (true, "The long run", "As in a plant that never stops. The start, while the model fills up, is left out."),
        (false, "One period from empty", "As in a shop's day from opening to closing. All of each run counts."),
    ];
    for (answer, name, help) in answers {
        if ui.radio(answer == is_long_run, name).on_hover_text(help).clicked() && answer != is_long_run {
            steer(session, "warmup", answer.then(|| Warmup::AUTO.into()).as_ref());
        }
    }
}

/// Sets an attribute of Steering. `None` if that was refused.
pub(in crate::run) fn steer(session: &mut Session, attribute: &str, value: Option<&Datum>) -> Option<()> {
    session.attempt(|document| {
        let steering = edit::ensure_steering(document)?;
        edit::set(document, Part::Block(steering), attribute, value)
    })
}
