//! The toolbar.

mod presenter;
mod setup;
mod time_line;

use egui::{Align, Button, Layout, Response, Slider, Ui, vec2};
use egui::{RichText, TextStyle};
use quisim_core::graph::Attributes;
use quisim_picture::{Color, text};
use quisim_picture::{Font, live::words};
use quisim_runner::pace::Speed;

pub(super) use self::setup::steer;
use super::Runner;
use crate::command::{self, Command, RunCommand};
use crate::document::session::Session;
use crate::widgets;
use crate::widgets::paint::color;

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
            clicked = clicked.or(self.speed_control(ui, session, 13.0));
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
        let (symbol, name) = if self.is_animating() { ("❚❚", "Pause") } else { ("▶", "Animate") };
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
        let tip = RichText::new(format!("{}    {}", entry.label, entry.shortcut_text(ui.ctx())));
        response.on_hover_text(tip.font(TextStyle::Button.resolve(ui.style()))).clicked().then_some(command)
    }

    /// In type of a given size.
    fn speed_control(&mut self, ui: &mut Ui, session: &Session, size: f32) -> Option<RunCommand> {
        let (normal, unit) = (self.normal_pace(), self.draft.diagram.unit());
        let pace = Speed { normal, steps: self.speed }.pace(unit, || None);
        let told = pace.map(|pace| words::pace(pace, unit)).unwrap_or_else(|| match self.speed {
            0 => "normal speed".to_owned(),
            steps => format!(
                "{} {}",
                text::counted(steps.unsigned_abs().into(), "step"),
                if steps > 0 { "faster" } else { "slower" }
            ),
        });
        let height = HEIGHT.max(ui.spacing().interact_size.y);
        let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 0.0);
        let sign = |sign| Button::new(sign).min_size(vec2(1.7 * size, height));
        let slower = self.button(ui, session, RunCommand::Slower, "Slower", sign("−"));
        let widest = text::width(
            if unit.is_some() { "1 second = 30 minutes" } else { "1 second = 500 units" },
            Font::Regular,
            size,
        );
        let label = Button::new(egui::RichText::new(&told).weak()).frame(false);
        if ui
            .add_sized(vec2(widest, height), label)
            .accessible_name(format!("Back to the normal speed from {told}"))
            .clicked()
        {
            self.speed = 0;
        }
        let faster = self.button(ui, session, RunCommand::Faster, "Faster", sign("+"));
        ui.spacing_mut().button_padding.x = padding;
        slower.or(faster)
    }

    /// Model time per second. Unless Steering sets it, only an animation finds it out.
    pub(super) fn normal_pace(&self) -> Option<f64> {
        let written = self
            .planned("speed")
            .filter(|_| self.draft.diagram.steering().is_some_and(|(_, it)| it.setting("speed").is_some()));
        let of_run = self.live().and_then(|(run, frame)| run.steering_pace().or(frame.natural_pace));
        of_run.or(written.map(|speed| 1000.0 * speed).filter(|pace| pace.is_normal()))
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
