//! Duration, replications and seed, beside the Run button. They are the Steering block's.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Ui};
use quisim_core::blocks;
use quisim_picture::{Picture, Point};

use crate::document::Part;
use crate::properties::Properties;
use crate::run::Runner;
use crate::session::Session;
use crate::{edit, widgets};

impl Runner {
    pub(super) fn setup_button(&mut self, ui: &mut Ui, session: &mut Session, button: Button) {
        let config =
            MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside).style(|_: &mut egui::Style| {});
        let (response, _) = MenuButton::from_button(button).config(config).ui(ui, |ui| {
            ui.set_width(270.0);
            steering(ui, &mut self.setup, session);
            ui.separator();
            self.random_numbers(ui, session);
        });
        response.accessible_name("Setup").on_hover_text("Duration, replications and random numbers");
        self.sync(session);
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
    if let Some((steering, _)) = session.document.graph().steering() {
        return ui
            .push_id("setup", |ui| form.show_some(ui, session, steering, &["duration", "replications", "seed"]))
            .inner;
    }
    widgets::note(ui, "Without a Steering block the model runs once, until 10 000, with a new seed each time.");
    if let Some(declaration) = blocks::declaration("Steering").filter(|_| ui.button("Add a Steering block").clicked()) {
        let corner = Picture::of(session.document.graph()).bounds().map(|all| Point::new(all.max.x + 40.0, all.min.y));
        let added =
            session.attempt(|document| edit::add_block(document, declaration, corner.unwrap_or_default().snapped()));
        session.wanted_on_canvas.extend(added.map(|block| session.document.key(Part::Block(block))));
    }
}
