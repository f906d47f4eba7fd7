//! The toolbar.

mod setup;
mod time_line;

use egui::{Align, Button, Layout, Response, Slider, Ui, vec2};
use quisim_picture::{Color, text};

pub(super) use self::setup::steer;
use super::Runner;
use super::current::Mode;
use crate::command::{self, Command, RunCommand};
use crate::document::session::Session;
use crate::widgets;
use crate::widgets::paint::color;
use crate::widgets::style;

const HEIGHT: f32 = 28.0;

impl Runner {
    /// Gives the command whose button was clicked.
    pub fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) -> Option<RunCommand> {
        self.sync(session);
        let mut has_one_row = false;
        let row = |ui: &mut Ui, layout, contents: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, contents);
        };
        let mut clicked = None;
        row(ui, Layout::left_to_right(Align::Center), &mut |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            clicked = self.buttons(ui, session);
            ui.add_space(10.0);
            self.speed_control(ui);
            has_one_row = ui.available_width() >= self.least_time_line_width();
            if has_one_row {
                ui.add_space(10.0);
                row(ui, Layout::right_to_left(Align::Center), &mut |ui| self.time_line(ui, session));
            }
        });
        if !has_one_row {
            row(ui, Layout::right_to_left(Align::Center), &mut |ui| self.time_line(ui, session));
        }
        ui.add_space(2.0);
        clicked
    }

    fn buttons(&mut self, ui: &mut Ui, session: &mut Session) -> Option<RunCommand> {
        let is_animating = self.run.as_ref().is_some_and(|run| matches!(run.mode, Mode::Animating(_)));
        let (symbol, name) = if is_animating { ("⏸", "Pause") } else { ("▶", "Animate") };
        let main = widgets::main_button(ui.ctx(), &format!("{symbol}  {name}")).min_size(vec2(98.0, HEIGHT));
        let plain = |name| Button::new(name).min_size(vec2(0.0, HEIGHT));
        let mut clicked = self.button(ui, session, RunCommand::Animate, name, main);
        for (command, name) in
            [(RunCommand::Back, "Back"), (RunCommand::Step, "Step"), (RunCommand::ToEnd, "Run to end")]
        {
            clicked = clicked.or(self.button(ui, session, command, name, plain(name)));
        }
        self.setup_button(ui, session, plain("Setup ▾"));
        for (command, name) in [(RunCommand::Stop, "Stop"), (RunCommand::Reset, "Reset")] {
            clicked = clicked.or(self.button(ui, session, command, name, plain(name)));
        }
        clicked
    }

    fn button(
        &self,
        ui: &mut Ui,
        session: &Session,
        command: RunCommand,
        name: &str,
        button: Button,
    ) -> Option<RunCommand> {
        let entry = command::entries().find(|entry| entry.command == Command::Run(command))?;
        let response = ui.add_enabled(self.can(command, session), button).accessible_name(name);
        response
            .on_hover_text(format!("{}    {}", entry.label, entry.shortcut_text(ui.ctx())))
            .clicked()
            .then_some(command)
    }

    fn speed_control(&mut self, ui: &mut Ui) {
        ui.weak("Speed");
        ui.spacing_mut().slider_width = 90.0;
        let slider = Slider::new(&mut self.speed, 1.0 / 16.0..=1024.0).logarithmic(true).show_value(false);
        let response = add_slider(ui, slider, style::theme(ui.ctx()).accent).accessible_name("Speed");
        let steering = self.run.as_ref().and_then(|run| run.steering_pace());
        let pace = steering.or_else(|| self.live()?.1.natural_pace);
        let pace =
            pace.map(|pace| format!("{} time units a second. ", text::number(pace * self.speed))).unwrap_or_default();
        response.on_hover_text(format!(
            "{pace}×1 is Steering's speed or, if the model sets none, one that the eye can follow."
        ));
        let multiple = if self.speed < 10.0 {
            text::number((self.speed * 100.0).round() / 100.0)
        } else {
            text::fixed(self.speed, 0)
        };
        let button =
            Button::new(egui::RichText::new(format!("×{multiple}")).weak()).frame(false).min_size(vec2(40.0, HEIGHT));
        if ui.add(button).accessible_name("Normal speed").on_hover_text("Back to the normal speed").clicked() {
            self.speed = 1.0;
        }
    }
}

/// A thin rail that fills with a colour, and a round handle.
fn add_slider(ui: &mut Ui, slider: Slider, ink: Color) -> Response {
    let scope = ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().slider_rail_height) = (18.0, 6.0);
        let visuals = ui.visuals_mut();
        (visuals.selection.bg_fill, visuals.handle_shape) = (color(ink), egui::style::HandleShape::Circle);
        for state in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active] {
            state.fg_stroke = (1.5, color(ink)).into();
        }
        let response = ui.add(slider);
        // A slider senses only drags, so it would miss a tap that begins and ends within one frame.
        _ = response.interact(egui::Sense::CLICK);
        response
    });
    scope.inner
}
